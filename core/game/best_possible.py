"""The fewest cards that a game without choices could still leave, whatever the order of its stock."""

from collections import Counter
from itertools import permutations
from math import gcd
from typing import TypeAlias

from core.cards import Card, rank_of, suit_of
from core.rules import Position, Rules, referee_for
from core.rules.play.rows import DrawnRow, row_of

# Stands for a card that the search draws. It counts as whichever card of the stock would be best.
_WILD = -1
# After this many draws the search gives up, and takes the target to be within reach.
_MOST_STEPS = 800
# With this few cards to draw, every order of them is tried, and the answer is exact.
MOST_TRIED_IN_FULL = 6

_Row: TypeAlias = tuple[Card, ...]


def fewest_left(rules: Rules, position: Position) -> int:
    """No order of the cards still to be drawn leaves fewer. It knows which cards those are, but not their order."""
    referee = referee_for(rules)
    if not referee.piles.row.is_drawn:
        return 0 if referee.legal_moves(position) else referee.cards_left(position)
    rule, in_play = DrawnRow(rules), len(position.tableau) + len(position.stock)
    search, step = _OptimisticSearch(rule, position), gcd(rule.span, rule.span - 2)
    return next(target for target in range(in_play % step, in_play + 1, step) if search.may_reach(target))


class _OptimisticSearch:
    """Plays on with wild cards. It may say that a target can be reached when it cannot, but never the reverse.

    A wild card matches 7♠ in suit if the stock has any spade, and in rank if the stock has a seven. Only the match of
    rank uses a card up, so the search may count on one spade twice, which can only make its score better.
    """

    def __init__(self, rule: DrawnRow, position: Position) -> None:
        self._rule, self._position = rule, position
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
        if not stock:
            return len(row) <= self._target
        if len(row) + stock - self._rule.most_discards[stock] > self._target:
            return False
        count = min(self._rule.draw_sizes[len(row)], stock)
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
        rule = self._rule
        if len(row) < rule.span:
            return self._draw(row, stock)
        known = [card for card in (row[-rule.span], row[-1]) if card != _WILD]
        if len(known) == 2:
            return self._discard(rule.discards(*known), row, stock)
        if self._match_rank(known, row, stock):
            return True
        has_suit = not known or suit_of(known[0]) in self._suits
        return (has_suit and self._discard(rule.suit_discards, row, stock)) or self._draw(row, stock)

    def _match_rank(self, known: list[Card], row: _Row, stock: int) -> bool:
        if not known:
            return max(self._ranks.values()) > 1 and self._discard(self._rule.rank_discards, row, stock)
        rank = rank_of(known[0])
        self._ranks[rank] -= 1
        is_reached = self._ranks[rank] >= 0 and self._discard(self._rule.rank_discards, row, stock)
        self._ranks[rank] += 1
        return is_reached

    def _discard(self, count: int, row: _Row, stock: int) -> bool:
        if not count:
            return self._draw(row, stock)
        stop, go_on = len(row) - self._rule.spared[count], self._compare if self._rule.rechecks else self._draw
        return go_on(row[: stop - count] + row[stop:], stock)
