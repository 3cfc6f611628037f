"""Jobs are generators that yield their progress, so that a worker can stop them. These are the ones that all share.

Work is counted in nodes where it can be, so that an answer is the same on every machine.
"""

from collections.abc import Callable
from math import inf
from time import monotonic
from typing import NamedTuple, TypeVar

from core.coach.steps import first_gesture
from core.coach.tidying import tidy_win
from core.game.canonical import canonical_position
from core.game.interaction import interaction_for
from core.game.shorthand import MoveSequence, is_pointless
from core.rules import Area, Position, Referee, Rules, referee_for
from core.solver import COMPILED, Budget, Verdict
from core.solver.solver import Solver, rated_moves
from core.solver.worker import Job

Value = TypeVar("Value")

SLICE_SECONDS = 0.02
_INTERPRETED_SLOWNESS = 40

# The one search that was left undecided, kept so that asking again carries on from where it stopped.
_undecided: dict[tuple[Rules, Position], Solver] = {}


class Answer(NamedTuple):
    verdict: Verdict
    moves: MoveSequence = ()
    nodes: int = 0
    # Why more time would not help an unknown verdict; empty if it might.
    obstacle: str = ""


class Advice(NamedTuple):
    """What the fair player would play from a view."""

    # Up to and including the first move that shows an unseen card, or to the win; empty if nothing is worth playing.
    moves: MoveSequence = ()
    # The other lines that were weighed, best first.
    others: tuple[MoveSequence, ...] = ()
    # The line only goes through the stock, which comes round again as it was.
    is_free_look: bool = False
    # Why there is no line, if the coach could not look for one.
    obstacle: str = ""


def finish(job: Job[Value]) -> Value:
    """Run a job here and now."""
    try:
        while True:
            next(job)
    except StopIteration as end:
        value: Value = end.value
        return value


def scaled(nodes: int) -> int:
    """Fewer nodes where the solver is not compiled, so that an answer takes about as long."""
    return nodes if COMPILED else max(nodes // _INTERPRETED_SLOWNESS, 1)


def in_time(budget: Budget) -> Callable[[], bool]:
    """Says whether the budget's time, counted from now, has yet to run out."""
    deadline = monotonic() + (budget.seconds or inf)
    return lambda: monotonic() < deadline


def search(solver: Solver, budget: Budget) -> Job[Solver]:
    """Spend a budget on top of what the solver has spent, yielding its count of nodes."""
    last_second = inf if budget.seconds is None else solver.seconds + budget.seconds
    last_node = None if budget.nodes is None else solver.effort.nodes + budget.nodes
    while not solver.finished and solver.seconds < last_second:
        nodes_left = None if last_node is None else last_node - solver.effort.nodes
        if nodes_left is not None and nodes_left <= 0:
            break
        solver.run(SLICE_SECONDS, nodes_left)
        yield solver.effort.nodes
    return solver


def verdict_of(rules: Rules, position: Position, budget: Budget) -> Job[Verdict]:
    solver = yield from search(Solver(rules, position, budget.memory_mb), budget)
    return solver.result(shorten=False).verdict


def decide(rules: Rules, position: Position, budget: Budget, shorten: bool = True) -> Job[Answer]:
    if (rules, position) not in _undecided:
        _undecided.clear()
        _undecided[rules, position] = Solver(rules, position, budget.memory_mb)
    solver = yield from search(_undecided[rules, position], budget)
    result = solver.result(shorten)
    if solver.finished:
        _undecided.clear()
    moves = tidy_win(referee_for(rules), position, result.moves) if shorten else result.moves
    return Answer(result.verdict, moves, result.effort.nodes, result.obstacle)


def forget() -> Job[None]:
    """Give back the memory of an undecided search."""
    _undecided.clear()
    yield 0


def options(rules: Rules, position: Position) -> Job[list[MoveSequence]]:
    """The different things that a player can do: those that the search would try, best first, and then the rest."""
    referee = referee_for(rules)
    steps = (first_gesture(referee, position, moves) for moves in rated_moves(rules, position) if moves)
    rated = [step for step in steps if not is_pointless(referee.piles, position, step)]
    yield len(rated)
    by_outcome: dict[Position, MoveSequence] = {canonical_position(rules, position): ()}
    for step in (*rated, *run_moves(referee, position), *single_moves(referee, position)):
        by_outcome.setdefault(canonical_position(rules, referee.replay(position, step)), step)
    return list(by_outcome.values())[1:]


def single_moves(referee: Referee, position: Position) -> list[MoveSequence]:
    return [(move,) for move in referee.legal_moves(position)]


def run_moves(referee: Referee, position: Position) -> list[MoveSequence]:
    """The gestures that carry a run of cards which the rules move only one at a time."""
    carried_runs = interaction_for(referee).carried_runs
    return [run for source in position.places(Area.TABLEAU) for run in carried_runs(position, source)]
