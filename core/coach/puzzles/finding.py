"""Where puzzles come from: the turning point of a lost game, the player's own or else a careless player's."""

import asyncio
from collections.abc import Callable, Container
from datetime import date
from itertools import count

from core.coach.analysis import next_to_judge, turning_point
from core.coach.jobs import verdict_of
from core.coach.puzzles.puzzle import Puzzle, examine
from core.coach.records import PuzzleStore, SavedPuzzle
from core.coach.review.grading import PastViews
from core.coach.tasks import run_job
from core.dealing import Deal
from core.game import Game, random_deal
from core.rules import built_in
from core.solver import Budget, Verdict
from core.solver.solver import first_descent
from core.solver.worker import Job, Worker

FRESH_GAMES = ("freecell", "golf", "pyramid", "tripeaks")
# After this many deals with no puzzle, another game is tried.
_DEALS_A_GAME = 100
_A_VERDICT = Budget(nodes=100_000)
_A_FRESH_VERDICT = Budget(nodes=5000)
# The noise that is added to the ratings of moves.
_CARELESSNESS = 30
_FEWEST_CARDS_LEFT = 6
# Most losses hold no puzzle. So that a long record does not keep the player waiting, the rest are left for next time.
_MOST_LOSSES_AT_A_TIME = 40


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
    before = game.unplayed_copy()
    before.turns, before.cursor = game.turns[: point.last_winnable], point.last_winnable
    return (yield from puzzle_at_end(before))


def fresh_puzzle(first: Deal) -> Job[Puzzle]:
    """Play deals carelessly, from `first` upwards, until a loss holds a puzzle. The number also picks the game."""
    for tried in count():
        rules = built_in(FRESH_GAMES[(first.number + tried // _DEALS_A_GAME) % len(FRESH_GAMES)])
        game = Game.dealt(rules, Deal(first.number + tried))
        for move in first_descent(rules, game.start, _CARELESSNESS, tried):
            game.play([move])
        puzzle = yield from puzzle_from_loss(game, _A_FRESH_VERDICT)
        # An even chance, or the last few cards, are worth asking only of a player who has gone wrong there.
        is_telling = puzzle and len(puzzle.wrong) > len(puzzle.right)
        if puzzle and is_telling and game.referee.cards_left(puzzle.game.position) >= _FEWEST_CARDS_LEFT:
            return puzzle
        yield tried
    raise AssertionError("the numbers have no end")


async def next_puzzle(
    store: PuzzleStore, worker: Worker, today: date, skipped: Container[str], say: Callable[[str], None]
) -> tuple[SavedPuzzle, Puzzle]:
    """A missed puzzle that is due, or else one from the player's losses, or else a fresh one. Raises WorkerLostError.

    What was proved of a puzzle is never stored, so one that comes back is examined anew.
    """
    for saved in store.due(today):
        if saved.id not in skipped:
            if puzzle := await run_job(worker, puzzle_at_end, saved.game):
                return saved, puzzle
            store.withdraw(saved.id)
    for number, loss in enumerate(await asyncio.to_thread(store.losses, _MOST_LOSSES_AT_A_TIME), 1):
        say(f"Looking through your lost games: {number} so far.")
        game = loss.game
        is_provable = game is not None and game.rules.has_choices and not game.remakes_turns
        if is_provable and (puzzle := await run_job(worker, puzzle_from_loss, game)):
            return store.add(puzzle.game, loss, today), puzzle
        store.pass_over(loss)
    say("Looking for a puzzle in fresh deals.")
    fresh = await run_job(worker, fresh_puzzle, random_deal())
    return store.add(fresh.game, None, today), fresh
