"""Which puzzle comes next: a missed one that is due, then one from the player's own losses, then a fresh one."""

import asyncio
from collections.abc import Callable, Container
from datetime import date

from core.coach.puzzles.examining import Puzzle
from core.coach.puzzles.finding import fresh_puzzle, puzzle_at_end, puzzle_from_loss
from core.coach.puzzles.keeping import PuzzleKeeper, SetPuzzle
from core.coach.tasks import run_job
from core.game import random_deal
from core.solver.worker import Worker

# Most losses hold no puzzle. So that a long record does not keep the player waiting, the rest are left for next time.
_MOST_LOSSES_AT_A_TIME = 40


async def next_puzzle(
    keeper: PuzzleKeeper, worker: Worker, today: date, skipped: Container[str], say: Callable[[str], None]
) -> tuple[SetPuzzle, Puzzle]:
    """Raises WorkerLostError. What was proved of a puzzle is never stored, so one that comes back is examined anew."""
    for kept in keeper.due(today):
        if kept.id not in skipped:
            if puzzle := await run_job(worker, puzzle_at_end, kept.game):
                return kept, puzzle
            keeper.withdraw(kept.id)
    for number, loss in enumerate(await asyncio.to_thread(keeper.losses, _MOST_LOSSES_AT_A_TIME), 1):
        say(f"Looking through your lost games: {number} so far.")
        game = loss.game
        is_provable = game is not None and game.rules.has_choices and not game.remakes_turns
        if is_provable and (puzzle := await run_job(worker, puzzle_from_loss, game)):
            return keeper.add(puzzle.game, loss, today), puzzle
        keeper.pass_over(loss)
    say("Looking for a puzzle in fresh deals.")
    fresh = await run_job(worker, fresh_puzzle, random_deal())
    return keeper.add(fresh.game, None, today), fresh
