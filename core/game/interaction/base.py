"""The table's questions, with the answers for a game in which top cards move singly from pile to pile."""

from collections.abc import Container, Sequence
from contextlib import suppress
from itertools import pairwise

from core.cards import Card, Pile, suit_of
from core.errors import IllegalMoveError
from core.game.ways import MoveSequence, cards_moved, is_idle
from core.rules import ANY_FOUNDATION, DISCARD, DRAW, STOCK, Area, Move, Place, Position, Referee, Removal, Transfer
from core.text.offers import Offer

# Keys or gestures, each with what it does.
Controls = list[tuple[str, str]]


class Interaction:
    """A method that cannot give what is asked for raises IllegalMoveError, with the reason."""

    # As in "discard 7♠" and "7♠ to 3?".
    verb_for_discarding, word_before_targets = "discard", "to"
    # A card that goes to a foundation is said to go home, and not onto the card there.
    speaks_of_home = False
    # Nothing is ever held: a touch anywhere makes the move that is due.
    holds_no_cards = False
    # Where two cards belong to several sets, the player goes on to pick a third.
    gathers_sets = False
    # There are more piles than keys, so each has a number.
    numbers_piles = False

    def __init__(self, referee: Referee) -> None:
        self.referee, self.rules, self.piles = referee, referee.rules, referee.piles

    def is_dealer(self, position: Position, place: Place) -> bool:
        """Whether touching the place draws, rather than picks a card up."""
        return place == STOCK

    def lift_refusal(self, position: Position, place: Place, count: int) -> str | None:
        """Why the top `count` cards of a pile cannot be picked up."""
        if not position.pile(place):
            return "there is no card there"
        return None if count == 1 else "only the top card of a pile plays"

    def liftable(self, position: Position, place: Place) -> list[int]:
        """The numbers of cards that can leave a pile together, given somewhere to go."""
        return [1]

    def top_run(self, position: Position, place: Place) -> int | None:
        """How many top cards lift together and are built on each other. None where piles are not built."""
        return None

    def only_target(self, position: Position, place: Place) -> Place | None:
        """Where a card goes as soon as it is touched, because it has nothing else to do."""
        return None

    def keyed_piles(self, position: Position) -> tuple[list[Place], list[Place]]:
        """The piles that get a digit for a key, and those that get a letter."""
        return position.places(Area.TABLEAU), position.places(Area.CELL) + position.places(Area.RESERVE)

    def awaited(self, position: Position, place: Place) -> Pile | None:
        """The cards that an empty place takes, where that depends on the others."""
        return None

    def is_in_place(self, position: Position, place: Place) -> bool:
        """Whether a pile of the tableau lies where it has to end."""
        return False

    def draw_verb(self, position: Position) -> str:
        """What a draw does now."""
        if self.piles.redeal and not position.stock:
            return "redeal"
        return "close up" if self.piles.closes_on_draw else "deal" if self.piles.draw.deals_round else "draw"

    def homes(self, position: Position) -> list[Place]:
        """The piles where cards end, if the player ever has to name them."""
        return [] if self.piles.collects else position.places(Area.FOUNDATION) or [DISCARD]

    def ways_to_move(
        self, position: Position, source: Place, target: Place, count: int | None = None
    ) -> list[MoveSequence]:
        """Each way to play from one pile to another, the likeliest first. `count` fixes how many cards are held.

        A full cell stands for the first free one, and a foundation or the discards for wherever the card goes home.
        """
        for place in (source, target):
            if not position.has(place):
                raise IllegalMoveError(f"there is no pile {place}")
        if source == STOCK and target.area in (Area.WASTE, Area.FOUNDATION, Area.STOCK):
            return self._ways_from_stock(position, target)
        return self._ways(position, source, target, count)

    def legal_targets(self, position: Position, source: Place, count: int | None = None) -> list[Place]:
        """The piles to light while cards from `source` are held."""
        targets = []
        for area in Area:
            for target in position.places(area):
                with suppress(IllegalMoveError):
                    ways = self.ways_to_move(position, source, target, count)
                    if target != source and any(self._lands_on(position, way[-1], target) for way in ways):
                        targets.append(target)
        return targets

    def obvious_move(self, position: Position, source: Place, count: int | None = None) -> MoveSequence | None:
        """What one key or a double press does with a pile: home, else a card, else a space, else a cell."""
        if not position.has(source):
            return None
        if source == STOCK or self.is_dealer(position, source):
            return None if self.referee.refusal(position, DRAW) else (DRAW,)
        ways = [
            way
            for target in self.legal_targets(position, source, count)
            for way in self.ways_to_move(position, source, target, count)
            if not is_idle(self.piles, position, way)
        ]
        return max(ways, key=lambda way: _appeal(position, way), default=None)

    def play_obvious(self, position: Position, place: Place, count: int | None = None) -> MoveSequence:
        """The obvious move, for a player who wants to know why if there is none."""
        if place == STOCK or self.is_dealer(position, place):
            return self.checked(position, DRAW)
        if reason := self.lift_refusal(position, place, 1):
            raise IllegalMoveError(reason)
        if way := self.obvious_move(position, place, count):
            return way
        raise IllegalMoveError("that card has nowhere to go")

    def whole_runs(self, position: Position, source: Place) -> list[MoveSequence]:
        """The gestures from a pile that stand for several moves."""
        return []

    def checked(self, position: Position, move: Move) -> MoveSequence:
        if reason := self.referee.refusal(position, move):
            raise IllegalMoveError(reason)
        if move == DRAW and self.piles.redeal and self.referee.perform(position, move) == position:
            raise IllegalMoveError("a redeal would change nothing until a card has moved")
        return (move,)

    def ends_of(self, position: Position, way: Sequence[Move]) -> tuple[dict[Place, int], Place | None]:
        """How many cards a way takes from which piles, and the pile where they land. A draw takes from the stock.

        Automatic moves at the end of the way are left out.
        """
        first = way[0]
        if isinstance(first, Transfer):
            target = Place(Area.FOUNDATION, 0) if first.target == ANY_FOUNDATION else first.target
            return {first.source: first.count}, target
        return dict.fromkeys(first.places if isinstance(first, Removal) else [STOCK], 1), None

    def watched(self, position: Position) -> tuple[Place, ...]:
        """In a game without choices, the cards that the rules are looking at: one to turn, or two to compare."""
        return ()

    def missed(self, position: Position) -> MoveSequence:
        """The move to point out when another has been refused."""
        return ()

    def automatic_move(self, position: Position, left_alone: Container[Card]) -> Move | None:
        """A move that cannot lose a win, which the table may make for the player."""
        return None

    def plain_move(self, position: Position) -> Move | None:
        """The next move of an ending that needs no thought."""
        legal = self.referee.legal_moves(position)
        return legal[0] if len(legal) == 1 and not self.piles.has_redeal_left(position) else None

    def prompt(self, draw_key: str, home_key: str) -> str:
        """How to play, in one line."""
        if self.piles.redeal and not self.piles.draw.onto:
            return f"Press one pile's key and then another's, or one twice. Press {Offer.REDEAL.on(draw_key)}."
        return "Press one pile's key and then another's, or one twice. Or click, or drag."

    def controls(self, home_key: str) -> Controls:
        """What the piles' keys do."""
        lines = [("two piles' keys", "move from one to the other"), ("a key twice", "make the obvious move")]
        if self.piles.needs_choice_of_foundation:
            lines.append(("a key, then a foundation's", "send the card there"))
        elif not self.piles.collects:
            lines.append((f"a key, then {home_key}", "send the card home" if self.piles.foundations else "discard it"))
        return lines

    def _ways(self, position: Position, source: Place, target: Place, count: int | None) -> list[MoveSequence]:
        return [self.checked(position, Transfer(source, self._landing_place(position, source, target), count or 1))]

    def _ways_from_stock(self, position: Position, target: Place) -> list[MoveSequence]:
        return [self.checked(position, DRAW)]

    def _landing_place(self, position: Position, source: Place, target: Place) -> Place:
        if target.area is Area.CELL and (target.slot is None or position.pile(target)):
            cells = position.places(Area.CELL)
            return next((cell for cell in cells if not position.pile(cell)), cells[0])
        if target.area not in (Area.FOUNDATION, Area.DISCARD):
            return target
        return ANY_FOUNDATION if position.foundations else DISCARD

    def _lands_on(self, position: Position, move: Move, target: Place) -> bool:
        """Whether the move really ends there, and the target does not merely stand for another pile."""
        if isinstance(move, Removal):
            return target in move.places
        if not isinstance(move, Transfer):
            return False
        if move.target != ANY_FOUNDATION:
            return move.target == target
        return target.area is Area.FOUNDATION and not self.referee.refusal(position, Transfer(move.source, target))


def _appeal(position: Position, way: MoveSequence) -> tuple[int, bool, int]:
    first, last = way[0], way[-1]
    if not isinstance(first, Transfer) or not isinstance(last, Transfer):
        # A set: cards of the tableau are worth more than those of the stock and waste.
        return 3, False, sum(place.area is Area.TABLEAU for place in last.places) if isinstance(last, Removal) else 0
    if last.target.area is not Area.TABLEAU:
        return 0 if last.target.area is Area.CELL else 4, False, 0
    count, under = cards_moved(way), position.pile(last.target)[-1:]
    joint = (*under, position.pile(first.source)[-count])
    return 2 if under else 1, any(suit_of(lower) == suit_of(upper) for lower, upper in pairwise(joint)), count
