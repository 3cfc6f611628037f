"""The fewest cards that a row game without choices could still leave, whatever the order of its deck."""

from collections import Counter
from itertools import permutations
from math import gcd
from typing import TypeAlias

from core.cards import Card, rank_of, suit_of
from core.rules import Position, Rules, referee_for
from core.rules.model.words import Effect, Stock, TopUp
from core.rules.play.rows import row_of

# A card that is drawn in the search. It is whichever of the deck's would suit best.
_WILD = -1
_MOST_STEPS = 800
# With this few cards to draw, every order of them is tried.
MOST_TRIED_IN_FULL = 6

_Row: TypeAlias = tuple[Card, ...]


def fewest_left(rules: Rules, position: Position) -> int:
    """No order of the cards still to be drawn leaves fewer. It knows which cards those are, but not their order."""
    if rules.stock is not Stock.ROW:
        referee = referee_for(rules)
        return 0 if referee.legal_moves(position) else referee.cards_left(position)
    hopes, in_play, reach = _Hopes(rules, position), len(position.tableau) + len(position.stock), rules.distances[0] + 1
    at_a_time = gcd(reach, reach - 2)
    return next(target for target in range(in_play % at_a_time, in_play + 1, at_a_time) if hopes.may_reach(target))


class _Hopes:
    """It errs only by hoping too much: a wild card is used up by nothing but a match of rank with a known one."""

    def __init__(self, rules: Rules, position: Position) -> None:
        self._rules, self._position, self._reach = rules, position, rules.distances[0] + 1
        self._ranks = Counter(map(rank_of, position.stock))
        self._suits = set(map(suit_of, position.stock))
        self._undrawn = set(position.stock) if len(position.stock) <= MOST_TRIED_IN_FULL else None
        self._steps = 0

    def may_reach(self, target: int) -> bool:
        self._target, position = target, self._position
        self._tried: set[tuple[object, ...]] = set()
        go_on = self._draw if position.compared else self._compare
        return go_on(tuple(row_of(position)), len(position.stock))

    def _draw(self, row: _Row, stock: int) -> bool:
        rules = self._rules
        if not stock:
            return len(row) <= self._target
        most_discards = -(-stock // rules.draw) * self._reach
        if not rules.recheck and len(row) + stock - most_discards > self._target:
            return False
        tops_up = rules.top_up is TopUp.ALWAYS or not row
        count = min(max(rules.draw, (self._reach - len(row)) * tops_up), stock)
        if (undrawn := self._undrawn) is None:
            if (state := (row, stock, *self._ranks.values())) in self._tried:
                return False
            self._tried.add(state)
            self._steps += 1
            return self._steps > _MOST_STEPS or self._compare(row + (_WILD,) * count, stock - count)
        for cards in permutations(sorted(undrawn), count):
            self._undrawn = undrawn.difference(cards)
            is_reached = self._compare(row + cards, stock - count)
            self._undrawn = undrawn
            if is_reached:
                return True
        return False

    def _compare(self, row: _Row, stock: int) -> bool:
        if len(row) < self._reach:
            return self._draw(row, stock)
        rules, older, newest = self._rules, row[-self._reach], row[-1]
        known = [card for card in (older, newest) if card != _WILD]
        if len(known) == 2:
            by_suit = rules.suit_match if suit_of(older) == suit_of(newest) else Effect.NOTHING
            return self._after(rules.rank_match if rank_of(older) == rank_of(newest) else by_suit, row, stock)
        if self._match_rank(known, row, stock):
            return True
        has_suit = not known or suit_of(known[0]) in self._suits
        return (has_suit and self._after(rules.suit_match, row, stock)) or self._draw(row, stock)

    def _match_rank(self, known: list[Card], row: _Row, stock: int) -> bool:
        if not known:
            return max(self._ranks.values()) > 1 and self._after(self._rules.rank_match, row, stock)
        rank = rank_of(known[0])
        self._ranks[rank] -= 1
        is_reached = self._ranks[rank] >= 0 and self._after(self._rules.rank_match, row, stock)
        self._ranks[rank] += 1
        return is_reached

    def _after(self, effect: Effect, row: _Row, stock: int) -> bool:
        if effect is Effect.NOTHING:
            return self._draw(row, stock)
        ends = (row[-self._reach], row[-1]) if effect is Effect.BETWEEN else ()
        return (self._compare if self._rules.recheck else self._draw)(row[: -self._reach] + ends, stock)
