"""Puzzles in building games, of the form "turn a card in three moves". They need no guess at the hidden cards."""

from core.coach.fair.candidates import until_card_shows
from core.coach.puzzles.choice import Difficulty
from core.coach.puzzles.puzzle import MOST_RIGHT, Puzzle, choices_from, is_worth_asking, position_key
from core.coach.steps import stock_is_endless
from core.game import Game
from core.game.shorthand import MoveSequence
from core.rules import DRAW, Position, Referee, View
from core.rules.play.view import with_blanks
from core.solver.worker import Job

_DIFFICULTIES = {2: Difficulty.EASY, 3: Difficulty.MEDIUM, 4: Difficulty.HARD}
MOST_MOVES = max(_DIFFICULTIES)
_FEWEST_WRONG, _MOST_POSITIONS = 2, 400


def reaches_goal(referee: Referee, start: Position, position: Position) -> bool:
    """The goal is to turn a card or, where none is face down, to get one more home."""
    if any(start.face_down):
        return sum(position.face_down) < sum(start.face_down)
    return referee.cards_left(position) < referee.cards_left(start)


class _TooWideError(Exception):
    """A player could not look through so many positions."""


class _Search:
    """Tries every way of playing the known cards."""

    def __init__(self, referee: Referee, start: Position, most_positions: int | None = None) -> None:
        self._referee, self._start, self._most_positions = referee, start, most_positions
        self._choices: dict[Position, list[MoveSequence]] = {}

    def choices(self, position: Position) -> list[MoveSequence]:
        if position not in self._choices:
            if len(self._choices) == self._most_positions:
                raise _TooWideError
            self._choices[position] = choices_from(self._referee, position)
        return self._choices[position]

    def line_starting(self, position: Position, first: MoveSequence, moves: int) -> MoveSequence:
        """One that reaches the goal within this many moves, or none."""
        step = until_card_shows(self._referee, position, first)
        if reaches_goal(self._referee, self._start, step.after) and step.moves[-1] != DRAW:
            return step.moves
        # A draw from a stock that comes round without end counts as no move.
        left = moves - (first != (DRAW,) or not stock_is_endless(self._referee))
        following = [] if step.is_complete or not left else self.choices(step.after)
        rest = next(filter(None, (self.line_starting(step.after, one, left) for one in following)), ())
        return rest and first + rest


def examine_combination(game: Game, view: View) -> Job[Puzzle | None]:
    """The puzzle at the game's cursor, if the quickest way to the goal is a short combination with few starts."""
    if not is_worth_asking(game, view):
        return None
    search = _Search(game.referee, position := with_blanks(view, 0), _MOST_POSITIONS)
    choices = search.choices(position)
    for moves in range(1, MOST_MOVES + 1):
        try:
            lines = {first: search.line_starting(position, first, moves) for first in choices}
        except _TooWideError:
            return None
        if right := tuple(first for first in choices if lines[first]):
            wrong = tuple(first for first in choices if not lines[first])
            if moves == 1 or (DRAW,) in right or len(right) > MOST_RIGHT or len(wrong) < max(len(right), _FEWEST_WRONG):
                return None
            return Puzzle(game, view, right, wrong, lines[right[0]], _DIFFICULTIES[moves], moves)
        yield moves
    return None


def line_after_try(puzzle: Puzzle, moves: MoveSequence) -> MoveSequence | None:
    """How the goal is reached in time after a try. None if it cannot be."""
    referee, position = puzzle.game.referee, with_blanks(puzzle.view, 0)
    right = {position_key(referee, referee.replay(position, first)) for first in puzzle.right}
    if position_key(referee, referee.replay(position, moves)) not in right:
        return None
    return _Search(referee, position).line_starting(position, moves, puzzle.moves_to_goal)[len(moves) :] or None
