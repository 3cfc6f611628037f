"""Where puzzles come from: the turning point of a game that the player lost, or the tight places of fresh deals."""

import asyncio
from collections.abc import Callable, Container
from dataclasses import replace
from datetime import date
from itertools import count

from core.coach.analysis import next_to_judge, turning_point
from core.coach.jobs import decide, in_time, verdict_of
from core.coach.puzzles.choice import FRESH_GAMES, PuzzleChoice
from core.coach.puzzles.puzzle import Puzzle, examine
from core.coach.reasons.mistakes import kinds_in
from core.coach.records import PuzzleStore, SavedPuzzle
from core.coach.review.grading import PastViews
from core.coach.tasks import run_job
from core.dealing import Deal
from core.game import Game, random_deal
from core.rules import Rules, built_in, piles_of
from core.solver import Budget, Verdict
from core.solver.solver import first_descent
from core.solver.worker import Job, Worker

# With no game chosen, another is tried after this many deals with no puzzle.
_DEALS_A_GAME = 40
# A search settles for the nearest puzzle after this long, and gives up after this many times as long.
_SEARCH, _PATIENCE = Budget(seconds=6), 5
_A_VERDICT = Budget(nodes=100_000)
_A_FRESH_VERDICT = Budget(nodes=5000)
# The noise that is added to the ratings of moves.
_CARELESSNESS = 30
_MOST_CARELESS_MOVES, _MOST_TURNS_EXAMINED, _FEWEST_CARDS_LEFT = 300, 60, 6
# Most losses hold no puzzle. So that a long record does not keep the player waiting, the rest are left for next time.
_MOST_LOSSES_AT_A_TIME = 40


def puzzle_at_end(game: Game) -> Job[Puzzle | None]:
    return examine(game, PastViews(game).at(game.cursor))


def _last_winnable(game: Game, budget: Budget) -> Job[int | None]:
    """The cursor of the move that lost a game, if it was lost and the solver can tell where."""
    cursor: int | None = len(game.turns)
    verdicts: dict[int, Verdict] = {}
    while cursor is not None:
        verdicts[cursor] = yield from verdict_of(game.rules, game.position_at(cursor), budget)
        if Verdict.UNWINNABLE not in verdicts.values():
            return None
        cursor = next_to_judge(verdicts)
    point = turning_point(verdicts)
    return point.last_winnable if point.is_exact else None


def _cut_at(game: Game, cursor: int) -> Game:
    before = game.unplayed_copy()
    before.turns, before.cursor = game.turns[:cursor], cursor
    return before


def puzzle_from_loss(game: Game) -> Job[Puzzle | None]:
    """The position before the move that lost a game, if that makes a puzzle."""
    cursor = yield from _last_winnable(game, _A_VERDICT)
    return None if cursor is None else (yield from puzzle_at_end(_cut_at(game, cursor)))


def _narrow_win(rules: Rules, deal: Deal) -> Job[tuple[Game, int]]:
    """A deal played carelessly for as long as it can be won, and then to its win; with the turn where that changes."""
    game = Game.dealt(rules, deal)
    for move in first_descent(rules, game.start, _CARELESSNESS, deal.number % 1000)[:_MOST_CARELESS_MOVES]:
        game.play([move])
    low, high, line = 0, len(game.turns) + 1, (yield from decide(rules, game.start, _A_FRESH_VERDICT, False)).moves
    while line and high - low > 1:
        middle = (low + high) // 2
        later = (yield from decide(rules, game.position_at(middle), _A_FRESH_VERDICT, False)).moves
        low, high, line = (middle, high, later) if later else (low, middle, line)
    game = _cut_at(game, low)
    for move in line[:_MOST_TURNS_EXAMINED]:
        game.play([move])
    return game, low


def fresh_puzzle(first: Deal, choice: PuzzleChoice = PuzzleChoice(), budget: Budget = _SEARCH) -> Job[Puzzle | None]:  # noqa: B008
    """Look through deals from `first` upwards. Its number also picks the game, if the choice does not."""
    usual = [rules for rules in map(built_in, FRESH_GAMES) if choice.kind in (None, *kinds_in(piles_of(rules)))]
    games = [choice.rules] if choice.rules else usual or list(map(built_in, FRESH_GAMES))
    is_in_time, is_patient = (
        in_time(budget),
        in_time(replace(budget, seconds=budget.seconds and budget.seconds * _PATIENCE)),
    )
    nearest: Puzzle | None = None
    for tried in count():
        rules = games[(first.number + tried // _DEALS_A_GAME) % len(games)]
        game, start = yield from _narrow_win(rules, Deal(first.number + tried))
        views = PastViews(game)
        for cursor in range(start, len(game.turns)):
            # The last few cards, or an even chance, are worth asking only of a player who has gone wrong there.
            if game.referee.cards_left(game.position_at(cursor)) < _FEWEST_CARDS_LEFT:
                break
            puzzle = yield from examine(_cut_at(game, cursor), views.at(cursor))
            if puzzle and len(puzzle.wrong) > len(puzzle.right):
                if not puzzle.mismatches(choice):
                    return puzzle
                nearest = min(nearest or puzzle, puzzle, key=lambda one: one.mismatches(choice))
        if not (is_in_time() if nearest else is_patient()):
            break
    return nearest


async def next_puzzle(
    store: PuzzleStore,
    worker: Worker,
    today: date,
    skipped: Container[str],
    say: Callable[[str], None],
    choice: PuzzleChoice = PuzzleChoice(),  # noqa: B008
) -> tuple[SavedPuzzle, Puzzle] | None:
    """A missed puzzle that is due, or else one from the player's losses, or else a fresh one. Raises WorkerLostError.

    What was proved of a puzzle is never stored, so one that comes back is examined anew.
    """
    for saved in store.due(today):
        if saved.id not in skipped and choice.rules in (None, saved.game.rules):
            if not (puzzle := await run_job(worker, puzzle_at_end, saved.game)):
                store.withdraw(saved.id)
            elif not puzzle.mismatches(choice):
                return saved, puzzle
    for number, loss in enumerate(await asyncio.to_thread(store.losses, _MOST_LOSSES_AT_A_TIME), 1):
        game = loss.game
        if game and choice.rules not in (None, game.rules):
            continue
        say(f"Looking through your lost games: {number} so far.")
        is_provable = game is not None and game.rules.has_choices and not game.remakes_turns
        if not (is_provable and (puzzle := await run_job(worker, puzzle_from_loss, game))):
            store.pass_over(loss)
            continue
        # One that is not wanted now is kept for another time.
        saved = store.add(puzzle.game, loss, today)
        if not puzzle.mismatches(choice):
            return saved, puzzle
    say("Looking for a puzzle in fresh deals.")
    fresh = await run_job(worker, fresh_puzzle, random_deal(), choice)
    return (store.add(fresh.game, None, today), fresh) if fresh else None
