"""Turns the win that a search found into literal moves, and shortens it for a person to follow.

There is one loop: propose a change, replay it through the referee, and keep it if the line is then shorter. So a
proposal is only a guess, and need not know the rules. A wrong one costs a little time and is thrown away.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from graphlib import TopologicalSorter
from itertools import accumulate
from typing import TypeAlias

from core.cards import Card, rank_of, suit_of
from core.errors import IllegalMoveError
from core.game.auto_play import plain_ending
from core.game.interaction import interaction_for
from core.game.shorthand import is_pointless
from core.rules import DRAW, WASTE, Move, Place, Position, Referee, Transfer, referee_for
from core.rules.model.position import CELL, FOUNDATION, TABLEAU
from core.rules.model.words import Family
from core.solver.carrying import carry_line
from core.solver.engine.search import Search
from core.solver.engine.straighten import straightened

# The next move of the same cards is looked for only this far ahead, which keeps the cost linear.
_HORIZON = 80
# A change to more moves than this must rejoin the line at once. Carrying the rest along is slow, and then seldom works.
_LONGEST_CARRIED = 2
# Moves further apart than this can seldom be joined with no change to those between.
_LONGEST_UNREDIRECTED = 30


def literal_line(search: Search, position: Position) -> list[Move]:
    return search.literal_moves(position, search.choices())


def short_line(search: Search, position: Position) -> list[Move]:
    referee = referee_for(search.space.rules)
    family = referee.piles.family
    # In the other families nearly every move takes a card away for good, so there are no detours to cut.
    has_detours = family in (Family.BUILD, Family.GAPS)
    moves = search.literal_moves(position, straightened(search, position) if has_detours else search.choices())
    if family is Family.BUILD:
        return _Line(referee, position, moves).shortened(_direct_moves, _fewer_draws, _plain_ending)
    # Some matching games, such as Aces Up, move cards to empty piles. With redeals, lines are too long to shorten.
    has_stopovers = family is Family.MATCH and not referee.piles.redeal
    return without_stopovers(referee, position, moves) if has_stopovers else moves


def without_stopovers(referee: Referee, start: Position, moves: Sequence[Move]) -> list[Move]:
    """A line with the same end, which need not be a win, in which cards go straight to where they are wanted."""
    return _Line(referee, start, moves).shortened(_direct_moves)


# A change replaces `moves[first:stop]` with other moves: (first, stop, other moves).
_Changes: TypeAlias = Iterator[tuple[int, int, Sequence[Move]]]


class _Line:
    """Legal moves from a start. `positions[n]` is the position before `moves[n]`, and the last one is the end."""

    def __init__(self, referee: Referee, start: Position, moves: Sequence[Move]) -> None:
        self.referee = referee
        self.moves = list(moves)
        self.positions = list(accumulate(moves, referee.perform, initial=start))

    def shortened(self, *proposers: Callable[["_Line"], _Changes]) -> list[Move]:
        """Try each change once. After yielding one, a proposer must look at the line again, as it may have changed."""
        tried = set()
        for propose in proposers:
            for first, stop, replacement in propose(self):
                # A change that failed may work once the rest of the line is different.
                change = (self.positions[first], len(self.moves) - stop, *replacement)
                if len(replacement) < stop - first and change not in tried:
                    tried.add(change)
                    self._try_change(first, stop, list(replacement))
        return self.moves

    def _try_change(self, first: int, stop: int, moves: list[Move]) -> None:
        """Keep the new moves if they are legal, and the line either rejoins its old course or still wins."""
        try:
            positions = list(accumulate(moves, self.referee.apply, initial=self.positions[first]))
        except IllegalMoveError:
            return
        if positions[-1] != self.positions[stop]:
            if stop - first > _LONGEST_CARRIED and stop < len(self.moves):
                return
            # Cards lie in other piles than before, so the later moves have to follow them there.
            rest = carry_line(self.referee, self.moves[stop:], self.positions[stop:], positions[-1])
            if rest is None:
                return
            positions += accumulate(rest, self.referee.perform, initial=positions.pop())
            moves, stop = moves + rest, len(self.moves)
        # Carrying may add back the moves that were saved. They then come where a person can see their purpose.
        if len(moves) <= stop - first:
            self.moves[first:stop], self.positions[first : stop + 1] = moves, positions


def _direct_moves(line: _Line) -> _Changes:
    """Goes through the line from its end, again and again until that saves nothing."""
    length = len(line.moves) + 1
    while len(line.moves) < length:
        length = len(line.moves)
        for first in reversed(range(length)):
            before = len(line.moves)
            for change in _skipping_stopover(line, first) if first < before else ():
                yield change
                if len(line.moves) < before:
                    break


def _skipping_stopover(line: _Line, first: int) -> _Changes:
    """Where cards go from A to B and later on to C, move them from A to C: at the later time, or at the earlier.

    A whole pile that goes to an empty column may not need to move at all.
    """
    moves, out = line.moves, line.moves[first]
    if not isinstance(out, Transfer) or out.target.area not in (TABLEAU, CELL):
        return
    stopover, depth = out.target, len(line.positions[first].pile(out.target))
    touched: set[Place] = set()
    for last in range(first + 1, min(first + _HORIZON, len(moves))):
        onward = moves[last]
        if not isinstance(onward, Transfer):
            continue
        if onward.source == stopover and len(line.positions[last].pile(stopover)) - onward.count <= depth:
            between = moves[first + 1 : last]
            later = [] if out.source == onward.target else [Transfer(out.source, onward.target, onward.count)]
            earlier = [Transfer(out.source, onward.target, out.count)] if later else []
            if out.source not in touched:
                yield first, last + 1, [*_redirected(between, stopover, out.source), *later]
            if onward.target not in touched and later:
                yield first, last + 1, [*earlier, *_redirected(between, stopover, onward.target)]
            # The moves between may do as well without these cards, or with the cards in their way.
            if touched and out.count == onward.count and last - first <= _LONGEST_UNREDIRECTED:
                yield first, last + 1, [*between, *later]
                yield first, last + 1, [*earlier, *between]
            break
        touched.update((onward.source, onward.target))
    if not depth and is_pointless(line.referee.piles, line.positions[first], (out,)):
        yield first, first + 1, []


def _redirected(moves: list[Move], old: Place, new: Place) -> list[Move]:
    """What was built on the cards at their stopover is built on them where they are now."""
    return [
        Transfer(new if move.source == old else move.source, new if move.target == old else move.target, move.count)
        if isinstance(move, Transfer) and old in (move.source, move.target)
        else move
        for move in moves
    ]


def _fewer_draws(line: _Line) -> _Changes:
    """Where the stock can be gone round freely, reorder the plays so as to go round it fewer times.

    Plays that share a pile keep their order. Of those that are ready, the one that needs the fewest draws goes first.
    """
    referee, position = line.referee, line.positions[0]
    if not referee.piles.stock_is_free:
        return
    order: TopologicalSorter[int] = TopologicalSorter()
    plays: dict[int, tuple[Transfer, Card]] = {}
    last_use: dict[Hashable, int] = {}
    for index, move in enumerate(line.moves):
        if isinstance(move, Transfer):
            card = line.positions[index].pile(move.source)[-1]
            ends = {move.source, move.target} - {WASTE}
            shared = {suit_of(card) if place.area is FOUNDATION else place for place in ends}
            order.add(index, *(last_use[pile] for pile in shared if pile in last_use))
            last_use.update(dict.fromkeys(shared, index))
            plays[index] = move, card
    order.prepare()
    moves: list[Move] = []
    ready = set(order.get_ready())
    while ready:
        draws, index = min((_draws_before(position, *plays[index]), index) for index in ready)
        step: list[Move] = [*[DRAW] * draws, plays[index][0]]
        try:
            position = referee.replay(position, step)
        except IllegalMoveError:
            return  # A rule that ties piles together, such as a refill, has made the order matter.
        moves += step
        ready.remove(index)
        order.done(index)
        ready.update(order.get_ready())
    yield 0, len(line.moves), moves


def _draws_before(position: Position, move: Transfer, card: Card) -> int:
    if move.source != WASTE or position.waste[-1:] == (card,):
        return 0
    if card in position.stock:
        return position.stock.index(card) + 1
    return len(position.stock) + position.waste.index(card) + 2


def _plain_ending(line: _Line) -> _Changes:
    """From some point, just sending the cards home may be quicker than what the line goes on to do."""
    referee, interaction = line.referee, interaction_for(line.referee)
    for first in reversed(range(len(line.moves))):
        position, most_moves = line.positions[first], len(line.moves) - first - 1
        # If the line itself makes the plain move, this ending has been tried already from the next position.
        is_new = (
            _may_end_within(referee, position, most_moves)
            and interaction.next_finishing_move(position) != line.moves[first]
        )
        if is_new and (ending := plain_ending(referee, position, most_moves)):
            yield first, len(line.moves), ending


def _may_end_within(referee: Referee, position: Position, moves: int) -> bool:
    """A quick test that rules out most positions."""
    rules, names = referee.rules, referee.piles.names[position.base]
    if referee.piles.collects:
        return not position.stock
    if referee.cards_left(position) > moves:
        return False
    if len(position.foundations) > rules.suits or not referee.piles.has_plain_foundations:
        return True
    for pile in position.tableau:
        lowest = [rules.ranks] * rules.suits
        for card in pile:
            height = rank_of(names[card])
            if height > lowest[suit_of(card)]:
                return False  # It lies on a card that must go home before it.
            lowest[suit_of(card)] = height
    return True
