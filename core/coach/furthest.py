"""The line that gets furthest, where no win is to be had: the best of many quick games, no two quite alike."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, count
from math import inf
from typing import NamedTuple

from core.coach.fair.effort import in_time
from core.errors import IllegalMoveError
from core.game.ways import MoveSequence
from core.rules import Area, Move, Position, Referee, Rules, Transfer, View, referee_for
from core.rules.play.view import shows_blank, with_blanks
from core.solver import Budget, first_descent
from core.solver.lines.stopovers import without_stopovers
from core.solver.spaces.guessing import guess_distance
from core.solver.worker import Job

# Added to the ratings of the moves, in turn: from plain play to almost random.
_NOISES = (0, 30, 100, 400, 60, 2000)
# A game is followed no further after this many moves that bring nothing.
_PATIENCE = 80
# So many games running with no better end suggest that there is none.
_MOST_FRUITLESS = 3000


class _Standing(NamedTuple):
    """Lower is better."""

    learns_nothing: bool
    cards_left: int
    distance: int


def furthest(rules: Rules, view: View, budget: Budget) -> Job[MoveSequence]:
    """The line found that leaves the fewest cards, or better, one that ends by showing an unseen card.

    It is empty if none ends better than it begins. The budget's nodes are moves.
    """
    trial, is_in_time = _Trial(referee_for(rules), view), in_time(budget)
    best: tuple[_Standing, int, MoveSequence] = (trial.standing(trial.start), 0, ())
    nodes, found_by = 0, 0
    for seed in count():
        line = first_descent(rules, trial.start, _NOISES[seed % len(_NOISES)], seed)
        for played, standing in trial.along(line):
            nodes += 1
            if (standing, played) < best[:2]:
                best, found_by = (standing, played, tuple(line[:played])), seed
        nodes += 1
        if nodes >= (budget.nodes or inf) or not is_in_time() or seed - found_by >= _MOST_FRUITLESS:
            break
        yield nodes
    return trial.shortened(best[-1])


class _Trial:
    def __init__(self, referee: Referee, view: View) -> None:
        self._referee, self._has_unseen = referee, not view.is_open
        self.start = with_blanks(view, 0)

    def standing(self, position: Position) -> _Standing:
        referee = self._referee
        learns = self._has_unseen and shows_blank(referee.piles, position)
        return _Standing(not learns, referee.cards_left(position), guess_distance(referee, position))

    def along(self, line: Sequence[Move]) -> Iterator[tuple[int, _Standing]]:
        """How things stand after each move of a line, for as long as it can be followed."""
        position, best, gained_at = self.start, self.standing(self.start), 0
        for played, move in enumerate(line, 1):
            position = self._referee.perform(position, move)
            if played - gained_at > _PATIENCE:
                return
            standing = self.standing(position)
            yield played, standing
            if not standing.learns_nothing:
                return
            if standing < best:
                best, gained_at = standing, played

    def shortened(self, line: MoveSequence) -> MoveSequence:
        """Without the moves between piles and cells that make no difference to how it ends."""
        referee = self._referee
        moves = list(line) if self._has_unseen else without_stopovers(referee, self.start, list(line))
        positions = list(accumulate(moves, referee.perform, initial=self.start))
        goal = self.standing(positions[-1])
        for index, move in reversed(list(enumerate(moves[:-1]))):
            if isinstance(move, Transfer) and move.target.area in (Area.TABLEAU, Area.CELL):
                end = self._end_of(positions[index], moves[index + 1 :])
                if end and self.standing(end) <= goal:
                    del moves[index]
        return tuple(moves)

    def _end_of(self, position: Position, moves: Sequence[Move]) -> Position | None:
        """None if the moves are not legal, or go on after showing an unseen card."""
        try:
            for move in moves:
                if self._has_unseen and shows_blank(self._referee.piles, position):
                    return None
                position = self._referee.apply(position, move)
        except IllegalMoveError:
            return None
        return position
