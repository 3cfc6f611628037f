"""The line that gets furthest, where no win is to be had: the best of many quick games, no two quite alike."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, count
from math import inf
from typing import NamedTuple

from core.coach.jobs import in_time
from core.game.shorthand import MoveSequence
from core.rules import Area, Move, Position, Referee, Rules, Transfer, View, referee_for
from core.rules.play.view import shows_blank, with_blanks
from core.solver import Budget
from core.solver.shortening import without_stopovers
from core.solver.solver import first_descent
from core.solver.spaces.literal import guess_distance
from core.solver.worker import Job

# Added to the ratings of the moves, in turn: from plain play to almost random.
_NOISES = (0, 30, 100, 400, 60, 2000)
# A game is followed no further after this many moves that bring nothing.
_MOST_IDLE_MOVES = 80
# The search gives up after this many games in a row that end no better.
_MOST_FRUITLESS = 3000


class _Progress(NamedTuple):
    """Lower is better."""

    learns_nothing: bool
    cards_left: int
    distance: int


def furthest(rules: Rules, view: View, budget: Budget) -> Job[MoveSequence]:
    """The line found that leaves the fewest cards, or better, one that ends by showing an unseen card.

    It is empty if none ends better than it begins. The budget's nodes are moves.
    """
    rater, is_in_time = _LineRater(referee_for(rules), view), in_time(budget)
    best: tuple[_Progress, int, MoveSequence] = (rater.progress(rater.start), 0, ())
    nodes, found_by = 0, 0
    for seed in count():
        line = first_descent(rules, rater.start, _NOISES[seed % len(_NOISES)], seed)
        for played, progress in rater.along(line):
            nodes += 1
            if (progress, played) < best[:2]:
                best, found_by = (progress, played, tuple(line[:played])), seed
        nodes += 1
        if nodes >= (budget.nodes or inf) or not is_in_time() or seed - found_by >= _MOST_FRUITLESS:
            break
        yield nodes
    return rater.shortened(best[-1])


class _LineRater:
    def __init__(self, referee: Referee, view: View) -> None:
        self._referee, self._has_unseen = referee, not view.is_open
        self.start = with_blanks(view, 0)

    def progress(self, position: Position) -> _Progress:
        referee = self._referee
        learns = self._has_unseen and shows_blank(referee.piles, position)
        return _Progress(not learns, referee.cards_left(position), guess_distance(referee, position))

    def along(self, line: Sequence[Move]) -> Iterator[tuple[int, _Progress]]:
        """How things stand after each move of a line, for as long as it can be followed."""
        position, best, gained_at = self.start, self.progress(self.start), 0
        for played, move in enumerate(line, 1):
            position = self._referee.perform(position, move)
            if played - gained_at > _MOST_IDLE_MOVES:
                return
            progress = self.progress(position)
            yield played, progress
            if not progress.learns_nothing:
                return
            if progress < best:
                best, gained_at = progress, played

    def shortened(self, line: MoveSequence) -> MoveSequence:
        """Without the moves between piles and cells that make no difference to how it ends."""
        referee = self._referee
        moves = list(line) if self._has_unseen else without_stopovers(referee, self.start, list(line))
        positions = list(accumulate(moves, referee.perform, initial=self.start))
        goal = self.progress(positions[-1])
        for index, move in reversed(list(enumerate(moves[:-1]))):
            if isinstance(move, Transfer) and move.target.area in (Area.TABLEAU, Area.CELL):
                end = self._end_of(positions[index], moves[index + 1 :])
                if end and self.progress(end) <= goal:
                    del moves[index]
        return tuple(moves)

    def _end_of(self, position: Position, moves: Sequence[Move]) -> Position | None:
        """None if the moves are not legal, or go on after showing an unseen card."""
        for move in moves:
            has_shown = self._has_unseen and shows_blank(self._referee.piles, position)
            if has_shown or self._referee.refusal(position, move):
                return None
            position = self._referee.perform(position, move)
        return position
