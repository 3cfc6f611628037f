"""Where puzzles come from: the turning point of a game that the player lost, or the tight places of fresh deals."""

import asyncio
from collections.abc import Callable, Container
from datetime import date
from itertools import count

from core.coach.analysis import next_to_judge, turning_point
from core.coach.fair.advice import fair_lines
from core.coach.jobs import decide, in_time, verdict_of
from core.coach.puzzles.choice import FRESH_GAMES, Difficulty, PuzzleChoice
from core.coach.puzzles.combinations import MOST_MOVES, examine_combination, reaches_goal
from core.coach.puzzles.puzzle import Puzzle, examine
from core.coach.reasons.mistakes import kinds_in
from core.coach.reasons.trace import plays_of
from core.coach.records import PuzzleStore, SavedPuzzle
from core.coach.review.grading import PastViews
from core.coach.tasks import run_job
from core.dealing import Deal
from core.game import Game, random_deal
from core.rules import Rules, built_in, piles_of
from core.rules.model.words import Family
from core.solver import Budget, Verdict
from core.solver.solver import first_descent
from core.solver.worker import Job, Worker

# With no game chosen, another is tried after this many deals with no puzzle.
_DEALS_A_GAME = 100
# With no difficulty chosen, an easy puzzle is set only once this many deals have held no other.
_DEALS_BEFORE_EASY = 3
# A search settles for the nearest puzzle after this long, and gives up after this many times as long.
_SEARCH, _PATIENCE = Budget(seconds=5), 3
_A_VERDICT = Budget(nodes=100_000)
_A_FRESH_VERDICT = Budget(nodes=5000)
# The noise that is added to the ratings of moves.
_CARELESSNESS = 30
_MOST_CARELESS_MOVES, _FEWEST_CARDS_LEFT = 300, 6
# A building game soon opens up again after its tightest place, so only this many turns from there are examined.
_TIGHT_TURNS = 3
_QUICK_PLAY = Budget(nodes=3000)
# Most losses hold no puzzle. So that a long record does not keep the player waiting, the rest are left for next time.
_MOST_LOSSES_AT_A_TIME = 40


def puzzle_at_end(game: Game, is_fresh: bool = False) -> Job[Puzzle | None]:
    """Only a fresh one may be a combination, since one from a loss is there to show how the win was kept."""
    view, may_combine = PastViews(game).at(game.cursor), is_fresh and game.rules.family is Family.BUILD
    combination = (yield from examine_combination(game, view)) if may_combine else None
    return combination or (yield from examine(game, view))


def _last_winnable(game: Game) -> Job[int | None]:
    """The cursor of the move that lost a game, if it was lost and the solver can tell where."""
    cursor: int | None = len(game.turns)
    verdicts: dict[int, Verdict] = {}
    while cursor is not None:
        verdicts[cursor] = yield from verdict_of(game.rules, game.position_at(cursor), _A_VERDICT)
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
    cursor = yield from _last_winnable(game)
    return None if cursor is None else (yield from puzzle_at_end(_cut_at(game, cursor)))


def _narrow_win(rules: Rules, deal: Deal) -> Job[tuple[Game, list[int]]]:
    """A deal played carelessly for as long as it can be won, and then to its win; with the turns to examine."""
    game = Game.dealt(rules, deal)
    for move in first_descent(rules, game.start, _CARELESSNESS, deal.number % 1000)[:_MOST_CARELESS_MOVES]:
        game.play([move])
    low, high, line = 0, len(game.turns) + 1, (yield from decide(rules, game.start, _A_FRESH_VERDICT, False)).moves
    while line and high - low > 1:
        middle = (low + high) // 2
        later = (yield from decide(rules, game.position_at(middle), _A_FRESH_VERDICT, False)).moves
        low, high, line = (middle, high, later) if later else (low, middle, line)
    game = _cut_at(game, low)
    for move in line[: _TIGHT_TURNS if rules.family is Family.BUILD else None]:
        game.play([move])
    # The last few cards are worth asking only of a player who has gone wrong there.
    cursors = range(low, len(game.turns))
    return game, [at for at in cursors if game.referee.cards_left(game.position_at(at)) >= _FEWEST_CARDS_LEFT]


def _coached_game(rules: Rules, deal: Deal) -> Job[tuple[Game, list[int]]]:
    """A deal as the coach plays it in a hurry, with the turns that come a few moves before it reaches a goal."""
    game, cursors = Game.dealt(rules, deal), list[int]()
    for line in fair_lines(rules, game.start, _QUICK_PLAY):
        moves = list[int]()
        for play in plays_of(game.referee, game.position, line):
            moves += [] if play.is_draw else [game.cursor]
            game.play(play.moves)
            if not play.is_draw and reaches_goal(game.referee, play.before, play.after):
                cursors, moves = cursors + moves[-MOST_MOVES:-1], []
        yield game.cursor
    return game, cursors


def fresh_puzzle(first: Deal, choice: PuzzleChoice = PuzzleChoice(), budget: Budget = _SEARCH) -> Job[Puzzle | None]:  # noqa: B008
    """Look through deals from `first` upwards. Its number also picks the game, if the choice does not."""
    usual = [rules for rules in map(built_in, FRESH_GAMES) if choice.kind in (None, *kinds_in(piles_of(rules)))]
    games = [choice.rules] if choice.rules else usual or list(map(built_in, FRESH_GAMES))
    is_in_time, is_patient = in_time(budget), in_time(Budget(budget.seconds and budget.seconds * _PATIENCE))
    nearest: Puzzle | None = None
    for tried in count():
        rules = games[(first.number + tried // _DEALS_A_GAME) % len(games)]
        is_coached = rules.family is Family.BUILD and tried % 2 == 0
        game, cursors = yield from (_coached_game if is_coached else _narrow_win)(rules, Deal(first.number + tried))
        for cursor in cursors:
            puzzle = yield from puzzle_at_end(_cut_at(game, cursor), is_fresh=True)
            # An even chance teaches little.
            if puzzle and len(puzzle.wrong) > len(puzzle.right):
                is_too_easy = puzzle.difficulty is Difficulty.EASY and not choice.difficulty
                if not (puzzle.mismatches(choice) or is_too_easy):
                    return puzzle
                nearest = min(nearest or puzzle, puzzle, key=lambda one: one.mismatches(choice))
        is_good_enough = nearest and not nearest.mismatches(choice) and tried >= _DEALS_BEFORE_EASY
        if is_good_enough or not (is_in_time() if nearest else is_patient()):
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
            if not (puzzle := await run_job(worker, puzzle_at_end, saved.game, saved.lost_on is None)):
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
