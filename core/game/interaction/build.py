"""Building games by hand: runs, and cards that go home by themselves."""

from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from itertools import takewhile

from core.cards import Card
from core.errors import IllegalMoveError
from core.game.interaction.base import Controls, Interaction
from core.game.shorthand import free_places, longest_run, single_moves
from core.game.ways import MoveSequence, is_idle
from core.rules import ANY_FOUNDATION, DRAW, Area, Move, Place, Position, Transfer
from core.rules.model.words import Build
from core.rules.play.building import BuildReferee
from core.rules.play.referee import occupied
from core.rules.play.safety import is_safe
from core.text.offers import Offer

_PLAYING_AREAS = (Area.TABLEAU, Area.CELL, Area.RESERVE, Area.WASTE)


class BuildInteraction(Interaction):
    referee: BuildReferee
    speaks_of_home = True

    def lift_refusal(self, position: Position, place: Place, count: int) -> str | None:
        pile = position.pile(place)
        if pile and place.area is Area.FOUNDATION and not self.piles.at[place].gives_to:
            return self.referee.refusal(position, Transfer(place, Place(Area.TABLEAU, 0)))
        # A lone top card can always go home.
        if not pile or count == 1:
            return super().lift_refusal(position, place, count)
        if self._stands_for_singles(position, place, count) and self.referee.is_run(position, place, pile[-count:]):
            return None
        return self.referee.lift_refusal(position, place, pile[-count:])

    def liftable(self, position: Position, place: Place) -> list[int]:
        if place.area is not Area.TABLEAU:
            return [1]
        return [
            count for count in range(1, _face_up(position, place) + 1) if not self.lift_refusal(position, place, count)
        ]

    def top_run(self, position: Position, place: Place) -> int | None:
        pile = position.pile(place)
        runs = takewhile(
            lambda count: self.referee.is_run(position, place, pile[-count:]), self.liftable(position, place)
        )
        return max(runs, default=1)

    def only_target(self, position: Position, place: Place) -> Place | None:
        return ANY_FOUNDATION if self._goes_only_home(place.area) else None

    def play_obvious(self, position: Position, place: Place, count: int | None = None) -> MoveSequence:
        if place.area in _PLAYING_AREAS and position.pile(place) and self.only_target(position, place):
            return self.checked(position, Transfer(place, ANY_FOUNDATION))
        return super().play_obvious(position, place, count)

    def prompt(self, draw_key: str, home_key: str) -> str:
        if self.piles.draw.waits_for_waste:
            return f"Press {Offer.DRAW.on(draw_key)}. Then press the card's key, and that of its place."
        if self._goes_only_home(Area.WASTE):
            drawing = f" Press {Offer.DRAW.on(draw_key)}." if self.piles.has_draw else ""
            return f"Press a card's key, or click it, to send it home.{drawing}"
        return super().prompt(draw_key, home_key)

    def whole_runs(self, position: Position, source: Place) -> list[MoveSequence]:
        if source.area is not Area.TABLEAU or not self.piles.at[source].lifts.singly:
            return []
        pile, ways = position.pile(source), []
        for count in takewhile(
            lambda count: self.referee.is_run(position, source, pile[-count:]), range(2, len(pile) + 1)
        ):
            for target in position.places(Area.TABLEAU):
                with suppress(IllegalMoveError):
                    ways += self.ways_to_move(position, source, target, count)
        return ways

    def ends_of(self, position: Position, way: Sequence[Move]) -> tuple[dict[Place, int], Place | None]:
        sources, target = super().ends_of(position, way)
        first = way[0]
        if not isinstance(first, Transfer):
            return sources, target
        if run := self._run_carried(position, first.source, way):
            return {first.source: run[0]}, run[1]
        if first.target == ANY_FOUNDATION and position.pile(first.source):
            target = self.referee.foundation_for(position, first.source) or target
        return sources, target

    def automatic_move(self, position: Position, left_alone: Container[Card]) -> Move | None:
        for move, card in self._moves_home(position):
            if card not in left_alone and is_safe(self.rules, position, move.source):
                return move
        # Turning the next card takes no move away.
        return DRAW if self.piles.draw.waits_for_waste and not self.referee.draw_refusal(position) else None

    def is_in_place(self, position: Position, place: Place) -> bool:
        return self.referee.is_founded(position, place)

    def plain_move(self, position: Position) -> Move | None:
        if self.piles.collects:
            return self._suit_join(position)
        for move, _ in self._moves_home(position):
            return move
        return None if self.piles.redeal or self.referee.refusal(position, DRAW) else DRAW

    def controls(self, home_key: str) -> Controls:
        lines = super().controls(home_key)
        if self.piles.gives_back and not self.piles.needs_choice_of_foundation:
            lines.append((f"{home_key}, then a key", f"take a card back; {home_key} again picks another foundation"))
        if any(rule.build is not Build.NONE and not rule.anchored for rule in self.piles.tableau):
            lines.append(("Up, Down, wheel", "while holding a run: take more cards or fewer"))
        return lines

    def _goes_only_home(self, area: Area) -> bool:
        """Where nothing is built, no pile or cell may ever take a card from there."""
        if self.piles.needs_choice_of_foundation or area not in _PLAYING_AREAS:
            return False
        names = {rule.name for rule in self.piles.by_area[area]}
        return not any(
            (other.takes.empty and names & other.space_takes_from) or (any(other.takes.on) and names & other.takes_from)
            for other in self.piles.tableau + self.piles.cells
        )

    def _stands_for_singles(self, position: Position, source: Place, count: int) -> bool:
        """Whether moving these cards, if they are a run, would be short for moving them one by one."""
        return (
            source.area is Area.TABLEAU
            and self.piles.at[source].lifts.singly
            and 1 < count <= _face_up(position, source)
        )

    def _ways(self, position: Position, source: Place, target: Place, count: int | None) -> list[MoveSequence]:
        if not source.area is target.area is Area.TABLEAU or source == target:
            return super()._ways(position, source, target, count)
        pile = position.pile(source)
        ways, refusals = [], []
        for size in [count] if count else range(max(_face_up(position, source), 1), 0, -1):
            try:
                ways.append(self._carry(position, Transfer(source, target, size)))
            except IllegalMoveError as refusal:
                fits = size <= len(pile) and not self.referee.landing_refusal(
                    position, Transfer(source, target), pile[-size]
                )
                refusals.append((fits, -size, refusal))
        if not ways:
            # The player most likely meant the card that would fit, and wants to know why it cannot get there.
            raise max(refusals, key=lambda refused: refused[:2])[2]
        return sorted(ways, key=lambda way: is_idle(self.piles, position, way))

    def _carry(self, position: Position, move: Transfer) -> MoveSequence:
        source, target, count = move.source, move.target, move.count
        if not self._stands_for_singles(position, source, count):
            return self.checked(position, move)
        run = position.pile(source)[-count:]
        if not self.referee.is_run(position, source, run):
            raise IllegalMoveError("cards move one at a time, and these are not a run")
        if reason := self.referee.landing_refusal(position, move, run[0]):
            raise IllegalMoveError(reason)
        cells, spaces = free_places(self.piles, position, target)
        if count > (longest := longest_run(cells, spaces)):
            room = "free cells and spaces" if position.cells else "spaces"
            raise IllegalMoveError(f"the run has {count} cards, and the {room} let you move only {longest}")
        way = tuple(single_moves(source, target, count, cells, spaces))
        self.referee.replay(position, way)
        return way

    def _run_carried(self, position: Position, source: Place, way: Sequence[Move]) -> tuple[int, Place] | None:
        """If the way begins with single moves that stand for moving a run: its length, and where it lands."""
        later, carried = position, None
        for move in way if self.piles.at[source].lifts.singly else ():
            if not isinstance(move, Transfer) or self.referee.refusal(later, move):
                break
            later = self.referee.perform(later, move)
            count = len(position.pile(source)) - len(later.pile(source))
            run = position.pile(source)[-count:]
            if count > 1 and move.target.area is Area.TABLEAU and later.pile(move.target)[-count:] == run:
                carried = (count, move.target)
        return carried

    def _landing_place(self, position: Position, source: Place, target: Place) -> Place:
        if target.area is Area.FOUNDATION and self.piles.needs_choice_of_foundation:
            return target
        is_chosen = target.area is Area.FOUNDATION and not (position.pile(target) and self.piles.has_plain_foundations)
        if is_chosen and not self.referee.refusal(position, Transfer(source, target)):
            return target
        return super()._landing_place(position, source, target)

    def _moves_home(self, position: Position) -> Iterator[tuple[Transfer, Card]]:
        """Each with its card, the lowest first."""
        names, wanted = self.piles.names[position.base], self.referee.wanted(position)
        going = [
            (Place(area, None if area is Area.WASTE else slot), pile[-1])
            for area in _PLAYING_AREAS
            for slot, pile in enumerate(position.piles(area))
            if pile and names[pile[-1]] in wanted
        ]
        for source, card in sorted(going, key=lambda entry: self.referee.height(position, entry[1])):
            if not self.referee.card_refusal(position, move := Transfer(source, ANY_FOUNDATION)):
                yield move, card

    def _suit_join(self, position: Position) -> Move | None:
        """A move that lays a card on the next of its suit, from a pile in which every card is already in order."""
        piles = occupied(position, Area.TABLEAU)
        if not all(self.referee.is_run(position, place, pile) for place, pile in piles):
            return None
        tops = {pile[-1] for _, pile in piles}
        for source, pile in occupied(position, *_PLAYING_AREAS):
            for count, card in enumerate(reversed(pile), 1):
                if card + 1 in tops and pile[:-count][-1:] != (card + 1,):
                    joins = (Transfer(source, target, count) for target, under in piles if under[-1] == card + 1)
                    if move := next((move for move in joins if not self.referee.refusal(position, move)), None):
                        return move
        return None


def _face_up(position: Position, place: Place) -> int:
    return len(position.pile(place)) - position.face_down[place.slot or 0]
