"""Clicks and keys in the building games: moving runs, and sending cards home for the player."""

from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from itertools import takewhile

from core.cards import Card
from core.errors import IllegalMoveError
from core.game.interaction.base import Controls, Interaction
from core.game.shorthand import MoveSequence, free_places, is_pointless, longest_run, single_moves
from core.rules import ANY_FOUNDATION, DRAW, Area, Move, Place, Position, Transfer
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
        if self._is_carried_singly(position, place, count) and self.referee.is_run(position, place, pile[-count:]):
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
        return ANY_FOUNDATION if self._goes_only_home(place) and not self.piles.awaits_base(position) else None

    def play_obvious(self, position: Position, place: Place, count: int | None = None) -> MoveSequence:
        if self.only_target(position, place) and position.pile(place):
            return self.checked(position, Transfer(place, ANY_FOUNDATION))
        return super().play_obvious(position, place, count)

    def _how_to_play(self, draw_key: str, home_key: str) -> str:
        if self.piles.draw.waits_for_waste:
            return f"Press {Offer.DRAW.on(draw_key)}. Then press the card's key, and that of its place."
        if all(self._goes_only_home(place) for place, _ in self.piles.of(*_PLAYING_AREAS)):
            drawing = f" Press {Offer.DRAW.on(draw_key)}." if self.piles.has_draw else ""
            return f"Press a card's key, or click it, to send it home.{drawing}"
        return super()._how_to_play(draw_key, home_key)

    def carried_runs(self, position: Position, source: Place) -> list[MoveSequence]:
        if source.area is not Area.TABLEAU or not self.piles.at[source].lifts.singly:
            return []
        pile, sequences = position.pile(source), []
        for count in range(2, len(pile) + 1):
            if not self.referee.is_run(position, source, pile[-count:]):
                break
            for target in position.places(Area.TABLEAU):
                with suppress(IllegalMoveError):
                    sequences += self.move_sequences(position, source, target, count)
        return sequences

    def sources_and_target(self, position: Position, moves: Sequence[Move]) -> tuple[dict[Place, int], Place | None]:
        sources, target = super().sources_and_target(position, moves)
        first = moves[0]
        if not isinstance(first, Transfer):
            return sources, target
        if run := self._run_carried(position, first.source, moves):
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

    def next_finishing_move(self, position: Position) -> Move | None:
        if self.piles.collects:
            return self._move_joining_suit(position)
        for move, _ in self._moves_home(position):
            return move
        return None if self.piles.redeal or self.referee.refusal(position, DRAW) else DRAW

    def controls(self, home_key: str) -> Controls:
        lines = super().controls(home_key)
        if self.piles.gives_back and not self.piles.needs_choice_of_foundation:
            lines.append((f"{home_key}, then a key", f"take a card back; {home_key} again picks another foundation"))
        if any(rule.takes.words and Area.TABLEAU in rule.gives_to and not rule.anchored for rule in self.piles.tableau):
            lines.append(("Up, Down, wheel", "while holding a run: take more cards or fewer"))
        return lines

    def _goes_only_home(self, place: Place) -> bool:
        """Whether no pile or cell can ever take a card from there, and the player need not pick its foundation."""
        if self.piles.needs_choice_of_foundation or place.area not in _PLAYING_AREAS or place not in self.piles.at:
            return False
        name = self.piles.at[place].name
        return not any(
            (other.takes.empty and name in other.space_takes_from) or (any(other.takes.on) and name in other.takes_from)
            for other in self.piles.tableau + self.piles.cells
        )

    def _is_carried_singly(self, position: Position, source: Place, count: int) -> bool:
        """Whether moving these cards, if they are a run, would be short for moving them one by one."""
        return (
            source.area is Area.TABLEAU
            and self.piles.at[source].lifts.singly
            and 1 < count <= _face_up(position, source)
        )

    def _sequences(self, position: Position, source: Place, target: Place, count: int | None) -> list[MoveSequence]:
        if not source.area is target.area is Area.TABLEAU or source == target:
            return super()._sequences(position, source, target, count)
        pile = position.pile(source)
        sequences, refusals = [], []
        for size in [count] if count else range(max(_face_up(position, source), 1), 0, -1):
            try:
                sequences.append(self._carry(position, Transfer(source, target, size)))
            except IllegalMoveError as refusal:
                move = Transfer(source, target)
                fits = size <= len(pile) and not self.referee.landing_refusal(position, move, pile[-size])
                refusals.append((fits, -size, refusal))
        if not sequences:
            # The player most likely meant the card that would fit, and wants to know why it cannot get there.
            raise max(refusals, key=lambda refused: refused[:2])[2]
        return sorted(sequences, key=lambda moves: is_pointless(self.piles, position, moves))

    def _carry(self, position: Position, move: Transfer) -> MoveSequence:
        source, target, count = move.source, move.target, move.count
        if not self._is_carried_singly(position, source, count):
            return self.checked(position, move)
        run = position.pile(source)[-count:]
        if not self.referee.is_run(position, source, run):
            raise IllegalMoveError("cards move one at a time, and these are not a run")
        if reason := self.referee.landing_refusal(position, move, run[0]):
            raise IllegalMoveError(reason)
        if not self.referee.is_run(position, target, run):
            raise IllegalMoveError("cards move one at a time, and that pile does not build as this run is built")
        name = self.piles.at[source].name
        cells, spaces = (
            [place for place in places if name in self.piles.at[place].space_takes_from]
            for places in free_places(self.piles, position, target)
        )
        if count > (longest := longest_run(cells, spaces)):
            room = "free cells and spaces" if position.cells else "spaces"
            raise IllegalMoveError(f"the run has {count} cards, and the {room} let you move only {longest}")
        moves = tuple(single_moves(source, target, count, cells, spaces))
        self.referee.replay(position, moves)
        return moves

    def _run_carried(self, position: Position, source: Place, moves: Sequence[Move]) -> tuple[int, Place] | None:
        """If the first moves carry a run one card at a time: its length, and where it lands."""
        later, count, carried = position, 0, None
        for move in moves if self.piles.at[source].lifts.singly else ():
            if not isinstance(move, Transfer) or self.referee.refusal(later, move):
                break
            later = self.referee.perform(later, move)
            count += move.count * ((move.source == source) - (move.target == source))
            run = position.pile(source)[-count:]
            if count > 1 and move.target.area is Area.TABLEAU and later.pile(move.target)[-count:] == run:
                carried = (count, move.target)
        return carried

    def _landing_place(self, position: Position, source: Place, target: Place) -> Place:
        if target.area is Area.FOUNDATION:
            # Dropping a card on an ordinary foundation that is in use means no more than sending it home.
            means_any = position.pile(target) and self.piles.has_plain_foundations
            if self.piles.needs_choice_of_foundation or not (
                means_any or self.referee.refusal(position, Transfer(source, target))
            ):
                return target
        return super()._landing_place(position, source, target)

    def _moves_home(self, position: Position) -> Iterator[tuple[Transfer, Card]]:
        """The moves to a foundation, each with its card, lowest first. None while one would choose the base."""
        if self.piles.awaits_base(position):
            return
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

    def _move_joining_suit(self, position: Position) -> Move | None:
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
