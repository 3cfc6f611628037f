"""What the literal rules of every family can do, and the moves of cards that they share."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence

from core.cards import Card, Pile
from core.dealing import Deal
from core.errors import IllegalMoveError
from core.rules.model.moves import DRAW, Move, Removal, Transfer
from core.rules.model.position import DISCARD, Area, Place, Position
from core.rules.play.dealing import set_out
from core.rules.play.foreign_deals import dealt_as
from core.rules.spec.record import Rules, piles_of


class Referee(ABC):
    """The literal rules of one game. `legal_moves` and `apply` both rest on `refusal`, so they cannot disagree."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.piles = piles_of(rules)

    @abstractmethod
    def candidates(self, position: Position) -> Iterator[Move]:
        """Every legal move other than the draw, and perhaps some that are not legal."""

    @abstractmethod
    def draw_refusal(self, position: Position) -> str | None: ...

    @abstractmethod
    def card_refusal(self, position: Position, move: Transfer | Removal) -> str | None:
        """Why a move that names existing piles is illegal."""

    @abstractmethod
    def perform(self, position: Position, move: Move) -> Position:
        """The position after a move that is known to be legal."""

    @abstractmethod
    def is_won(self, position: Position) -> bool: ...

    def settle(self, position: Position) -> Position:
        """Do what the rules do by themselves: turn cards up, refill gaps, take off finished suits."""
        return position

    def cards_left(self, position: Position) -> int:
        """How many cards have not yet gone to a foundation or the discards."""
        return len(self.rules.deck) - len(position.discard) - sum(map(len, position.foundations))

    def is_covered(self, position: Position, slot: int) -> bool:
        covers = self.piles.tableau[slot].covered_by
        return bool(covers) and any(position.tableau[above] for above in covers)

    def open_places(self, position: Position) -> list[Place]:
        """The places, other than foundations, whose top card is in play."""
        return [
            place
            for place, _ in occupied(position, Area.TABLEAU, Area.CELL, Area.RESERVE, Area.STOCK, Area.WASTE)
            if self.piles.at[place].gives_to
            and not (place.area is Area.TABLEAU and self.is_covered(position, place.slot or 0))
        ]

    def refusal(self, position: Position, move: Move) -> str | None:
        """Why the move is illegal, or None if it is legal."""
        if isinstance(move, Transfer):
            places: tuple[Place, ...] = (move.source, move.target)
        elif isinstance(move, Removal):
            places = move.places
        else:
            return self.draw_refusal(position)
        for place in places:
            if not position.has(place):
                return f"there is no pile {place}"
        return self.card_refusal(position, move)

    def legal_moves(self, position: Position) -> list[Move]:
        moves = [move for move in self.candidates(position) if self.refusal(position, move) is None]
        return moves if self.draw_refusal(position) else [*moves, DRAW]

    def apply(self, position: Position, move: Move) -> Position:
        reason = self.refusal(position, move)
        if reason is not None:
            raise IllegalMoveError(reason)
        return self.perform(position, move)

    def replay(self, position: Position, moves: Iterable[Move]) -> Position:
        """The position after the moves. The error for an illegal one gives its number, counting from 1."""
        for number, move in enumerate(moves, 1):
            reason = self.refusal(position, move)
            if reason is not None:
                raise IllegalMoveError(f"move {number} ({move}) is illegal: {reason}")
            position = self.perform(position, move)
        return position

    def deal(self, deal: Deal) -> Position:
        return dealt_as(deal.scheme, self.rules, deal.arrange(self.rules.deck), self.lay_out)

    def lay_out(self, deck: Sequence[Card]) -> Position:
        """Deal a shuffled deck."""
        return self.settle(set_out(self.piles, deck))

    def waste_draw_refusal(self, position: Position) -> str | None:
        if position.waste and self.piles.draw.waits_for_waste:
            return "place the turned card first"
        if position.stock:
            return None
        if not position.waste:
            return "the stock and the waste are both empty"
        passes = self.piles.draw.passes
        if passes is not None and position.pass_number >= passes:
            return "the stock is used up" if passes == 1 else f"all {passes} passes through the stock are used"
        return None

    def draw_to_waste(self, position: Position) -> Position:
        """Turn cards onto the waste or, with the stock empty, turn the waste over."""
        stock, draw = position.stock, self.piles.draw.at_a_time
        if stock:
            return tuple.__new__(Position, (*position[:5], stock[draw:], position.waste + stock[:draw], *position[7:]))
        pass_number = position.pass_number + (self.piles.draw.passes is not None)
        return position._replace(stock=position.waste, waste=(), pass_number=pass_number)


def move_cards(position: Position, source: Place, target: Place, count: int = 1) -> Position:
    pile = position.pile(source)
    return position.with_pile(source, pile[:-count]).with_pile(target, position.pile(target) + pile[-count:])


def discard_tops(position: Position, places: Iterable[Place]) -> Position:
    for place in places:
        position = move_cards(position, place, DISCARD)
    return position


def top_card(position: Position, place: Place) -> Card:
    return position.pile(place)[-1]


def occupied(position: Position, *areas: Area) -> list[tuple[Place, Pile]]:
    """The piles of these areas that hold a card, with their places."""
    return [
        (place, pile)
        for area in areas
        for place, pile in zip(position.places(area), position.piles(area), strict=True)
        if pile
    ]
