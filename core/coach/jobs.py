"""The questions about a position that are put to a worker."""

from typing import NamedTuple

from core.game.interaction import interaction_for
from core.game.likeness import likeness
from core.game.ways import MoveSequence, is_idle
from core.rules import Area, Move, Position, Referee, Rules, Transfer, referee_for
from core.solver import Budget, Solver, Verdict, rated_moves
from core.solver.worker import Job

SLICE_SECONDS = 0.02

# The one search that was left undecided, kept so that asking again carries on from where it stopped.
_undecided: dict[tuple[Rules, Position], Solver] = {}


class Answer(NamedTuple):
    verdict: Verdict
    moves: tuple[Move, ...] = ()
    nodes: int = 0
    # Why more time would not help an unknown verdict; empty if it might.
    obstacle: str = ""


class Options(NamedTuple):
    """The different things that a player can do: those that the search would try, best first, and the rest."""

    rated: list[MoveSequence]
    others: list[MoveSequence]


def search(solver: Solver, budget: Budget) -> Job[None]:
    """Spend a budget on top of what the solver has spent, yielding its count of nodes."""
    last_second = None if budget.seconds is None else solver.seconds + budget.seconds
    last_node = None if budget.nodes is None else solver.effort.nodes + budget.nodes
    while True:
        nodes_left = None if last_node is None else last_node - solver.effort.nodes
        if solver.finished or (nodes_left is not None and nodes_left <= 0):
            return
        if last_second is not None and solver.seconds >= last_second:
            return
        solver.run(SLICE_SECONDS, nodes_left)
        yield solver.effort.nodes


def decide(rules: Rules, position: Position, budget: Budget, shorten: bool = True) -> Job[Answer]:
    if (rules, position) not in _undecided:
        _undecided.clear()
        _undecided[rules, position] = Solver(rules, position, budget.memory_mb)
    solver = _undecided[rules, position]
    yield from search(solver, budget)
    result = solver.result(shorten)
    if solver.finished:
        _undecided.clear()
    return Answer(result.verdict, result.moves, result.effort.nodes, result.obstacle)


def forget() -> Job[None]:
    """Give back the memory of an undecided search."""
    _undecided.clear()
    yield 0


def options(rules: Rules, position: Position) -> Job[Options]:
    referee = referee_for(rules)
    reached = {likeness(rules, position)}

    def distinct(ways: list[MoveSequence]) -> list[MoveSequence]:
        kept = []
        for way in ways:
            if (after := likeness(rules, referee.replay(position, way))) not in reached:
                reached.add(after)
                kept.append(way)
        return kept

    steps = (_first_gesture(referee, position, tuple(moves)) for moves in rated_moves(rules, position) if moves)
    rated = distinct([way for way in steps if not is_idle(referee.piles, position, way)])
    yield len(rated)
    singles: list[MoveSequence] = [(move,) for move in referee.legal_moves(position)]
    runs = [
        way for source in position.places(Area.TABLEAU) for way in interaction_for(referee).whole_runs(position, source)
    ]
    return Options(rated, distinct(runs + singles))


def _first_gesture(referee: Referee, position: Position, moves: MoveSequence) -> MoveSequence:
    """As much of one move of the search as a player makes at once: a whole run, or else its first literal move."""
    first = moves[0]
    if len(moves) == 1 or not isinstance(first, Transfer):
        return (first,)
    after = referee.replay(position, moves)
    runs = interaction_for(referee).whole_runs(position, first.source)
    return next((way for way in runs if referee.replay(position, way) == after), (first,))
