"""Whether a position makes a puzzle, and what a try at it comes to."""

from typing import NamedTuple

from core.cards import Pile
from core.coach.fair.advice import comes_round
from core.coach.furthest import furthest
from core.coach.grading import same_prospects
from core.coach.jobs import search
from core.game import Game
from core.game.interaction import interaction_for
from core.game.likeness import likeness
from core.game.ways import MoveSequence
from core.rules import DRAW, UNSEEN, WASTE, Area, Position, Referee, Rules, View, sample
from core.rules.model.words import Family
from core.solver import Budget, Solver, Verdict
from core.solver.worker import Job

MOST_RIGHT = 3
SAMPLES, _TIMES_AS_MANY = 16, 4
# The puzzle lists cards that the table does not show, and a longer list would be no help.
_MOST_LISTED = 32
# A loss that takes the solver longer than this to prove is beyond a player to foresee.
_A_TRY = Budget(nodes=10_000)
_AMPLE = Budget(nodes=200_000)
_REFUTING = Budget(nodes=600)


class Puzzle(NamedTuple):
    """The game stands at the position to be solved. A way may begin with draws that cost nothing."""

    game: Game
    view: View
    right: tuple[MoveSequence, ...]
    wrong: tuple[MoveSequence, ...]

    def is_unchanged_by(self, position: Position) -> bool:
        """Whether moves have only gone round the stock, or shifted a card between like places."""
        return _essence(self.game.rules, position) == _essence(self.game.rules, self.game.position)


class PuzzleResult(NamedTuple):
    """The verdict after a try and, if that is a loss, the best line that was found from there."""

    verdict: Verdict
    line: MoveSequence = ()


def _essence(rules: Rules, position: Position) -> Position:
    return likeness(rules, same_prospects(rules, View(position, ())).position)


def _ways(referee: Referee, position: Position) -> list[MoveSequence]:
    """Each different thing that a player can do. Going round the stock is free, and so is no move by itself."""
    runs = interaction_for(referee).whole_runs
    ways: list[MoveSequence] = [(move,) for move in referee.legal_moves(position)]
    ways += [way for source in position.places(Area.TABLEAU) for way in runs(position, source)]
    draws: MoveSequence = ()
    turned = position
    while comes_round(referee, position) and not referee.refusal(turned, DRAW):
        draws, turned = (*draws, DRAW), referee.perform(turned, DRAW)
        if turned == position:
            break
        ends_of = interaction_for(referee).ends_of
        ways += [(*draws, move) for move in referee.legal_moves(turned) if WASTE in ends_of(turned, (move,))[0]]
    by_outcome = {_essence(referee.rules, referee.replay(position, way)): way for way in reversed(ways)}
    by_outcome.pop(_essence(referee.rules, position), None)
    return list(by_outcome.values())[::-1]


def verdict_of(rules: Rules, position: Position, budget: Budget) -> Job[Verdict]:
    solver = Solver(rules, position)
    yield from search(solver, budget)
    return solver.result(shorten=False).verdict


def unshown_cards(rules: Rules, view: View) -> dict[str, Pile]:
    """What the player knew that the table does not show, under headings. The stock is in the order of drawing."""
    position = view.position
    lists = {
        "Stock": position.stock if set(position.stock) - {UNSEEN} else (),
        "Waste": position.waste if len(position.waste) > 1 else (),
        # Foundations in suit tell which cards have gone, and a heap of discards does not.
        "Unseen": view.unseen if rules.family is Family.MATCH else (),
    }
    return {heading: cards for heading, cards in lists.items() if cards}


def _is_worth_asking(game: Game, view: View) -> bool:
    referee, position = game.referee, game.position
    has_free_look = UNSEEN in view.position.stock + view.position.waste and comes_round(referee, position)
    return (
        not (view.awaits_shuffle or has_free_look)
        and sum(map(len, unshown_cards(game.rules, view).values())) <= _MOST_LISTED
        and interaction_for(referee).automatic_move(position, ()) is None
    )


def examine(game: Game, view: View) -> Job[Puzzle | None]:
    """The puzzle at the game's cursor, if there is one. `view` is what the player knows there."""
    rules, referee, position = game.rules, game.referee, game.position
    ways = _ways(referee, position) if _is_worth_asking(game, view) else []
    right, wrong = list[MoveSequence](), list[MoveSequence]()
    for way in ways:
        verdict = yield from verdict_of(rules, referee.replay(position, way), _A_TRY)
        (right if verdict is Verdict.WINNABLE else wrong).append(way)
        if verdict is Verdict.UNKNOWN or len(right) > min(len(ways) // 2, MOST_RIGHT):
            return None
    puzzle = Puzzle(game, view, tuple(right), tuple(wrong))
    return puzzle if right and (view.is_certain or (yield from _holds_however_cards_lie(puzzle))) else None


def _holds_however_cards_lie(puzzle: Puzzle) -> Job[bool]:
    """Whether each right move wins half of some samples, and several times as many as a wrong one could."""
    rules, referee = puzzle.game.rules, puzzle.game.referee
    samples = [sample(puzzle.view, seed) for seed in range(SAMPLES)]

    def count(way: MoveSequence, *verdicts: Verdict) -> Job[int]:
        found = 0
        for alike in samples:
            found += (yield from verdict_of(rules, referee.replay(alike, way), _A_TRY)) in verdicts
        return found

    fewest_wins = SAMPLES
    for way in puzzle.right:
        fewest_wins = min(fewest_wins, (yield from count(way, Verdict.WINNABLE)))
        if 2 * fewest_wins < SAMPLES:
            return False
    for way in puzzle.wrong:
        if _TIMES_AS_MANY * (yield from count(way, Verdict.WINNABLE, Verdict.UNKNOWN)) > fewest_wins:
            return False
    return True


def reckon(rules: Rules, position: Position) -> Job[PuzzleResult]:
    """For the position that a try has led to."""
    verdict = yield from verdict_of(rules, position, _AMPLE)
    if verdict is not Verdict.UNWINNABLE:
        return PuzzleResult(verdict)
    return PuzzleResult(verdict, (yield from furthest(rules, View(position, ()), _REFUTING)))
