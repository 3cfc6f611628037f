"""Bozo and One-Handed, which draw a row and discard from it; Accordion, which stacks one; and Clock."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from math import ceil

from core.cards import Card, format_card, rank_of, suit_of
from core.rules.model.moves import DRAW, Draw, Move, Removal, Transfer
from core.rules.model.piles import RowRule
from core.rules.model.position import DISCARD, Area, Place, Position
from core.rules.model.words import Effect, TopUp
from core.rules.play.referee import Referee, move_cards
from core.rules.spec.record import Rules, piles_of


def row_of(position: Position) -> list[Card]:
    return [pile[-1] for pile in position.tableau]


def effect_of(rule: RowRule, card: Card, other: Card) -> Effect:
    """What the rules do about this pair of cards."""
    if rank_of(card) == rank_of(other):
        return rule.rank_match
    return rule.suit_match if suit_of(card) == suit_of(other) else Effect.NOTHING


class DrawnRow:
    """The decisions of Bozo's rule, which the referee, the compiled play-out and the best possible score all share.

    Cards are drawn onto the end of a row. Of its last `span` cards the first and the last are compared, and a match
    discards the middle of them or all of them. In 7♠ 2♥ 9♦ K♠ the spades match, so Bozo discards 2♥ and 9♦.
    """

    def __init__(self, rules: Rules) -> None:
        piles, deck = piles_of(rules), len(rules.deck)
        self._rule, at_a_time = piles.row, piles.draw.at_a_time
        self.span = span = piles.row.distances[0] + 1
        # Whether a discard is followed by another comparison, and not by a draw.
        self.rechecks = piles.row.recheck
        self._discards = {Effect.NOTHING: 0, Effect.BETWEEN: span - 2, Effect.ALL: span}
        self.rank_discards = self._discards[piles.row.rank_match]
        self.suit_discards = self._discards[piles.row.suit_match]
        # By the size of a discard: how many cards stay at each end of the span.
        self.spared = [(span - count) // 2 for count in range(span + 1)]
        # By the length of the row: how many cards a draw takes, if the stock has that many.
        self.draw_sizes = [
            max(at_a_time, span - length) if piles.row.top_up is TopUp.ALWAYS or not length else at_a_time
            for length in range(deck + 1)
        ]
        # By the size of the stock: a limit on the discards from the next draw on. Without rechecking, each draw
        # brings only one comparison.
        self.most_discards = [
            deck if self.rechecks else min(ceil(stock / at_a_time) * span, deck) for stock in range(deck + 1)
        ]

    def discards(self, card: Card, other: Card) -> int:
        """How many cards leave when these two are compared."""
        return self._discards[effect_of(self._rule, card, other)]


drawn_row = lru_cache(maxsize=16)(DrawnRow)


class DiscardingReferee(Referee):
    """The newest card is compared with one a fixed distance before it. There are no choices."""

    def __init__(self, rules: Rules) -> None:
        super().__init__(rules)
        self._row = drawn_row(rules)

    def compared_slots(self, position: Position) -> tuple[int, int] | None:
        """The two places that are being compared, if a comparison is due."""
        length = len(position.tableau)
        return None if position.compared or length < self._row.span else (length - self._row.span, length - 1)

    def due_discard(self, position: Position) -> Transfer | Removal | None:
        """The discard that the showing match calls for."""
        slots, row = self.compared_slots(position), position.tableau
        count = self._row.discards(row[slots[0]][0], row[slots[1]][0]) if slots else 0
        if not count:
            return None
        stop = len(row) - self._row.spared[count]
        places = tuple(Place(Area.TABLEAU, slot) for slot in range(stop - count, stop))
        return Removal(places) if count > 1 else Transfer(places[0], DISCARD)

    def is_won(self, position: Position) -> bool:
        if self.piles.row.keeps_cards:
            return not (position.stock or position.discard or self.due_discard(position))
        return not position.tableau and not position.stock

    def candidates(self, position: Position) -> Iterator[Move]:
        if discard := self.due_discard(position):
            yield discard

    def legal_moves(self, position: Position) -> list[Move]:
        """The same as for any referee, but without wording a refusal at each step of a search."""
        return list(self.candidates(position)) or [DRAW] * bool(position.stock)

    def draw_refusal(self, position: Position) -> str | None:
        if self.due_discard(position):
            return f"discard first: {self._comparison(position)}"
        return None if position.stock else "the deck is used up"

    def card_refusal(self, position: Position, move: Transfer | Removal) -> str | None:
        due = self.due_discard(position)
        if move == due:
            return None
        if position.compared:
            return "draw before comparing again"
        if self.compared_slots(position) is None:
            return f"nothing is compared until {self._row.span} cards are showing"
        return f"{self._comparison(position)}, so discard {due}" if due else self._comparison(position)

    def _comparison(self, position: Position) -> str:
        first, last = (position.tableau[slot][0] for slot in self.compared_slots(position) or ())
        if not self._row.discards(first, last):
            return f"{format_card(first)} and {format_card(last)} do not match"
        shared = "rank" if rank_of(first) == rank_of(last) else "suit"
        return f"{format_card(first)} and {format_card(last)} match in {shared}"

    def perform(self, position: Position, move: Move) -> Position:
        row, stock, discard = position.tableau, position.stock, position.discard
        if isinstance(move, Draw):
            count = self._row.draw_sizes[len(row)]
            row, stock = row + tuple([(card,) for card in stock[:count]]), stock[count:]
        else:
            leaving = move.places if isinstance(move, Removal) else (move.source,)
            first = leaving[0].slot or 0
            stop = first + len(leaving)
            row, discard = row[:first] + row[stop:], discard + sum(row[first:stop], ())
        waits = not isinstance(move, Draw) and not self._row.rechecks
        return Position(row, (0,) * len(row), stock=stock, discard=discard, compared=waits)


class StackingReferee(Referee):
    """A pile moves left onto a matching one and the gap closes. Covered cards count as discarded."""

    def is_won(self, position: Position) -> bool:
        return len(position.tableau) == 1

    def cards_left(self, position: Position) -> int:
        return len(position.tableau) - 1

    def candidates(self, position: Position) -> Iterator[Move]:
        for slot in range(len(position.tableau)):
            for distance in self.piles.row.distances:
                if slot >= distance:
                    yield Transfer(Place(Area.TABLEAU, slot), Place(Area.TABLEAU, slot - distance))

    def draw_refusal(self, position: Position) -> str | None:
        return "this game has no stock"

    def card_refusal(self, position: Position, move: Transfer | Removal) -> str | None:
        if isinstance(move, Removal) or {move.source.area, move.target.area} != {Area.TABLEAU} or move.count != 1:
            return "move one pile onto another"
        if (move.source.slot or 0) - (move.target.slot or 0) not in self.piles.row.distances:
            return f"a pile moves {' or '.join(map(str, self.piles.row.distances))} places to its left"
        card, under = position.pile(move.source)[0], position.pile(move.target)[0]
        if effect_of(self.piles.row, card, under) is Effect.NOTHING:
            return f"{format_card(card)} does not match {format_card(under)}"
        return None

    def perform(self, position: Position, move: Move) -> Position:
        assert isinstance(move, Transfer)
        row = row_of(position)
        target = move.target.slot or 0
        covered = row[target]
        row[target] = row.pop(move.source.slot or 0)
        return Position(tuple([(card,) for card in row]), (0,) * len(row), discard=(*position.discard, covered))


class ClockReferee(Referee):
    """Turned cards are kept as the discards, in the order in which they were turned."""

    def next_slot(self, position: Position) -> int:
        """The pile to turn from: that of the card just turned, or at the start the last pile.

        With the turned cards of its rank counted in, that is the one pile which has five cards.
        """
        turned = Counter(rank_of(card) - 1 for card in position.discard)
        gained = (slot for slot, pile in enumerate(position.tableau) if len(pile) + turned[slot] > 4)
        return next(gained, self.rules.ranks - 1)

    def is_won(self, position: Position) -> bool:
        return not any(position.tableau)

    def candidates(self, position: Position) -> Iterator[Move]:
        return iter(())

    def draw_refusal(self, position: Position) -> str | None:
        return None if position.tableau[self.next_slot(position)] else "the clock has stopped"

    def card_refusal(self, position: Position, move: Transfer | Removal) -> str | None:
        return "the only move is to turn the next card"

    def perform(self, position: Position, move: Move) -> Position:
        position = move_cards(position, Place(Area.TABLEAU, self.next_slot(position)), DISCARD)
        return position._replace(face_down=tuple(map(len, position.tableau)))
