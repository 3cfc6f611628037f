"""Searches one space in one style, which a plan would reach only on deals too hard to check."""

from functools import lru_cache

from core.rules import referee_for
from core.solver import Budget, Shortcut, Verdict, solve
from core.solver.engine.depth_first import DepthFirstSearch
from core.solver.engine.memory import Account, Allowance
from core.solver.shortening import literal_line
from tests.support.catalogue import EVERYTHING

NODES = 20_000


def seeds(fuzz_round, everything, quick):
    """This round's seeds. CI takes all of them, and an ordinary run the first few."""
    return range(everything * fuzz_round, everything * fuzz_round + (everything if EVERYTHING else quick))


def searched(space, position, style):
    space.load(position, style)
    search = DepthFirstSearch(space, Account(Allowance(2**26)))
    search.run(NODES)
    return search


def refutes(space, position, style):
    return searched(space, position, style).exhausted


def verdict_in(space, position, style):
    """A win must replay."""
    search, referee = searched(space, position, style), referee_for(space.rules)
    if search.found:
        assert referee.is_won(referee.replay(position, literal_line(search, position)))
    return Verdict.WINNABLE if search.found else Verdict.UNWINNABLE if search.exhausted else Verdict.UNKNOWN


@lru_cache(maxsize=1)
def real_verdict(rules, position):
    """By exhaustive search of the generic space, which perft holds to the referee."""
    return solve(rules, position, Budget(nodes=NODES), False, Shortcut.SYMMETRY).verdict
