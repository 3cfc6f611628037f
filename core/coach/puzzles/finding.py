"""Where puzzles come from: the turning point of a lost game, the player's own or else a careless player's."""

from itertools import count

from core.coach.grading import PastViews
from core.coach.puzzles.examining import Puzzle, examine, verdict_of
from core.coach.turning_point import next_to_judge, turning_point
from core.dealing import Deal
from core.game import Game
from core.rules import built_in
from core.solver import Budget, Verdict, first_descent
from core.solver.worker import Job

FRESH_GAMES = ("freecell", "golf", "pyramid", "tripeaks")
# After this many deals with no puzzle, another game is tried.
_DEALS_A_GAME = 100
_A_VERDICT = Budget(nodes=100_000)
_A_FRESH_VERDICT = Budget(nodes=5000)
_CARELESSNESS = 30
_FEWEST_CARDS_LEFT = 6


def _up_to(game: Game, cursor: int) -> Game:
    shorter = game.afresh()
    shorter.turns, shorter.cursor = game.turns[:cursor], cursor
    return shorter


def puzzle_at_end(game: Game) -> Job[Puzzle | None]:
    return examine(game, PastViews(game).at(game.cursor))


def puzzle_from_loss(game: Game, budget: Budget = _A_VERDICT) -> Job[Puzzle | None]:
    """The position before the move that lost a game, if that makes a puzzle."""
    cursor: int | None = len(game.turns)
    verdicts: dict[int, Verdict] = {}
    while cursor is not None:
        verdicts[cursor] = yield from verdict_of(game.rules, game.position_at(cursor), budget)
        if Verdict.UNWINNABLE not in verdicts.values():
            return None
        cursor = next_to_judge(verdicts)
    point = turning_point(verdicts)
    if point.last_winnable is None or not point.is_exact:
        return None
    return (yield from puzzle_at_end(_up_to(game, point.last_winnable)))


def fresh_puzzle(first: Deal) -> Job[Puzzle]:
    """From where careless play loses deals that are numbered from `first`, which also picks the game."""
    for tried in count():
        rules = built_in(FRESH_GAMES[(first.number + tried // _DEALS_A_GAME) % len(FRESH_GAMES)])
        game = Game.dealt(rules, Deal(first.number + tried))
        for move in first_descent(rules, game.start, _CARELESSNESS, tried):
            game.play_turn([move])
        puzzle = yield from puzzle_from_loss(game, _A_FRESH_VERDICT)
        # An even chance, or the last few cards, are worth asking only of a player who has gone wrong there.
        is_telling = puzzle and len(puzzle.wrong) > len(puzzle.right)
        if puzzle and is_telling and game.referee.cards_left(puzzle.game.position) >= _FEWEST_CARDS_LEFT:
            return puzzle
        yield tried
    raise AssertionError("the numbers have no end")
