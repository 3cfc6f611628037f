"""Turns clicks and keys into moves. The defaults suit a game in which top cards move singly from pile to pile."""

from collections.abc import Container, Sequence
from contextlib import suppress

from core.cards import Card, Pile, suit_of
from core.errors import IllegalMoveError
from core.game.shorthand import MoveSequence, cards_moved, is_pointless
from core.rules import ANY_FOUNDATION, DISCARD, DRAW, STOCK, Area, Move, Place, Position, Referee, Removal, Transfer
from core.rules.model.words import Start
from core.text.offers import Offer

# Keys or gestures, each with what it does.
Controls = list[tuple[str, str]]


class Interaction:
    """A method that cannot give what is asked for raises IllegalMoveError, with the reason."""

    # As in "discard 7♠" and "7♠ to 3?".
    verb_for_discarding, word_before_targets = "discard", "to"
    # A card that goes to a foundation is said to go home, and not onto the card there.
    speaks_of_home = False
    # No card is ever picked up: a click anywhere makes the move that is due.
    holds_no_cards = False
    # Where two cards belong to several sets, the player goes on to pick a third.
    gathers_sets = False
    # There are more piles than keys, so each has a number.
    numbers_piles = False
    # The player sometimes has to name the foundation or the discards as a target.
    names_homes = True

    def __init__(self, referee: Referee) -> None:
        self.referee, self.rules, self.piles = referee, referee.rules, referee.piles

    def draws_when_touched(self, position: Position, place: Place) -> bool:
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
        """The cards that an empty place takes, in a game where that depends on its neighbour; otherwise None."""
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
        return [] if self.piles.collects or not self.names_homes else position.places(Area.FOUNDATION) or [DISCARD]

    def move_sequences(
        self, position: Position, source: Place, target: Place, count: int | None = None
    ) -> list[MoveSequence]:
        """Each choice of moves from one pile to another, likeliest first. `count` fixes how many cards are held.

        A full cell as the target means the first free one, and a foundation means whichever takes the card.
        """
        for place in (source, target):
            if not position.has(place):
                raise IllegalMoveError(f"there is no pile {place}")
        return self._sequences(position, source, target, count)

    def legal_targets(self, position: Position, source: Place, count: int | None = None) -> list[Place]:
        """The piles to highlight while cards from `source` are held."""
        targets = []
        for target in (place for area in Area for place in position.places(area) if place != source):
            with suppress(IllegalMoveError):
                sequences = self.move_sequences(position, source, target, count)
                if any(self._lands_on(position, moves[-1], target) for moves in sequences):
                    targets.append(target)
        return targets

    def play_obvious(self, position: Position, place: Place, count: int | None = None) -> MoveSequence:
        """What a double click or a key pressed twice does: go home, else onto a card, else to a space, else to a cell.

        It never chooses the base, which decides too much to be done by accident.
        """
        if place == STOCK or self.draws_when_touched(position, place):
            return self.checked(position, DRAW)
        if reason := self.lift_refusal(position, place, 1):
            raise IllegalMoveError(reason)
        sequences = [
            moves
            for target in self.legal_targets(position, place, count)
            if not (target.area is Area.FOUNDATION and self.piles.awaits_base(position))
            for moves in self.move_sequences(position, place, target, count)
            if not is_pointless(self.piles, position, moves)
        ]
        if sequences:
            return max(sequences, key=lambda moves: _preference(position, moves))
        if self.piles.awaits_base(position):
            self.checked(position, Transfer(place, ANY_FOUNDATION))
            raise IllegalMoveError("to choose that card's rank as the base, move it to a foundation")
        raise IllegalMoveError("that card has nowhere to go")

    def carried_runs(self, position: Position, source: Place) -> list[MoveSequence]:
        """For each run of a pile that can be carried elsewhere one card at a time, the moves that do it."""
        return []

    def checked(self, position: Position, move: Move) -> MoveSequence:
        """The move as a sequence of one, if it is legal and changes something."""
        if reason := self.referee.refusal(position, move):
            raise IllegalMoveError(reason)
        if move == DRAW and self.piles.redeal and self.referee.perform(position, move) == position:
            raise IllegalMoveError("a redeal would change nothing until a card has moved")
        return (move,)

    def sources_and_target(self, position: Position, moves: Sequence[Move]) -> tuple[dict[Place, int], Place | None]:
        """How many cards the moves take from which piles, and the pile where they land. A draw takes from the stock.

        Automatic moves at the end are left out.
        """
        first = moves[0]
        if isinstance(first, Transfer):
            target = Place(Area.FOUNDATION, 0) if first.target == ANY_FOUNDATION else first.target
            return {first.source: first.count}, target
        return dict.fromkeys(first.places if isinstance(first, Removal) else [STOCK], 1), None

    def watched(self, position: Position) -> tuple[Place, ...]:
        """In a game without choices, the cards that the rules are looking at: one to turn, or two to compare."""
        return ()

    def missed(self, position: Position) -> MoveSequence:
        """The move that the player has overlooked, to point out when another has been refused."""
        return ()

    def automatic_move(self, position: Position, left_alone: Container[Card]) -> Move | None:
        """A move that cannot lose a win, which the table may make for the player."""
        return None

    def next_finishing_move(self, position: Position) -> Move | None:
        """The next move of an ending that needs no thought."""
        legal = self.referee.legal_moves(position)
        return legal[0] if len(legal) == 1 and not self.piles.has_redeal_left(position) else None

    def prompt(self, draw_key: str, home_key: str, position: Position | None = None) -> str:
        """How to play, in one line. Given a position in which the base is still to be chosen, how to choose it."""
        if position is None or not self.piles.awaits_base(position):
            return self._how_to_play(draw_key, home_key)
        if self.piles.deal.start is Start.OPENING_CHOICE:
            return f"Choose the base: press a card's key and then {home_key}, or drag it to a foundation."
        return f"The first card home sets the base: press its key and then {home_key}, or drag it."

    def _how_to_play(self, draw_key: str, home_key: str) -> str:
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

    def _sequences(self, position: Position, source: Place, target: Place, count: int | None) -> list[MoveSequence]:
        return [self.checked(position, Transfer(source, self._landing_place(position, source, target), count or 1))]

    def _landing_place(self, position: Position, source: Place, target: Place) -> Place:
        if target.area is Area.CELL and (target.slot is None or position.pile(target)):
            cells = position.places(Area.CELL)
            free = [cell for cell in cells if not position.pile(cell)] or cells
            return next((cell for cell in free if not self.referee.refusal(position, Transfer(source, cell))), free[0])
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


def _preference(position: Position, moves: MoveSequence) -> tuple[int, bool, int]:
    """Higher is more obvious: by the kind of target, then by building in suit, then by the number of cards."""
    first, last = moves[0], moves[-1]
    if not isinstance(first, Transfer) or not isinstance(last, Transfer):
        # Of two removals, prefer the one that clears more of the tableau.
        return 3, False, sum(place.area is Area.TABLEAU for place in last.places) if isinstance(last, Removal) else 0
    if last.target.area is not Area.TABLEAU:
        return 0 if last.target.area is Area.CELL else 4, False, 0
    count, under = cards_moved(moves), position.pile(last.target)[-1:]
    is_in_suit = bool(under) and suit_of(under[0]) == suit_of(position.pile(first.source)[-count])
    return 2 if under else 1, is_in_suit, count
