"""In how many of the ways that the unseen cards could lie a game can be won. It is an estimate, and no verdict."""

from collections import Counter
from typing import NamedTuple

from core.coach.fair.effort import in_time, scaled
from core.coach.jobs import search
from core.intervals import wilson
from core.rules import Rules, View
from core.rules.view import with_blanks
from core.solver import Budget, Solver, Verdict
from core.solver.engine.arrangement import Sampler
from core.solver.worker.messages import Job

USUAL_SAMPLES = 200
_NODES_A_SAMPLE = 10_000
# Hard games get fewer samples, with enough nodes to decide them, but never fewer than this.
_FEWEST_SAMPLES = 12
# Sets these samples apart from those by which a line is chosen.
_FIRST_SEED = 1 << 40


class Outlook(NamedTuple):
    """Samples, each searched with every card known."""

    won: int
    lost: int
    undecided: int
    # The cards can lie in only one way.
    is_exact: bool = False

    @property
    def samples(self) -> int:
        return self.won + self.lost + self.undecided

    @property
    def share(self) -> float:
        return self.won / self.samples

    @property
    def low(self) -> float:
        return self.share if self.is_exact else wilson(self.share, self.samples).low

    @property
    def high(self) -> float:
        """Undecided samples count as won here, and as lost for `low`."""
        most = 1 - self.lost / self.samples
        return most if self.is_exact else wilson(most, self.samples).high


def outlook(rules: Rules, view: View, budget: Budget = Budget(), samples: int = USUAL_SAMPLES) -> Job[Outlook]:  # noqa: B008
    """At most this many samples, which share the budget."""
    position, is_in_time = with_blanks(view, 0), in_time(budget)
    effort = budget.nodes or scaled(_NODES_A_SAMPLE * samples)
    if len(set(view.unseen)) <= 1:
        solver = Solver(rules, position, budget.memory_mb)
        yield from search(solver, Budget(budget.seconds, effort))
        return _counted(Counter([solver.result(shorten=False).verdict]), True)
    sampler, found, spent = Sampler(view.unseen), Counter[Verdict](), 0
    solver = Solver(rules, position, budget.memory_mb)
    while not found or (found.total() < samples and spent < effort and is_in_time()):
        sampler.shuffle(_FIRST_SEED + found.total())
        solver.start_again(sampler)
        solver.run(budget.seconds, max(effort // min(_FEWEST_SAMPLES, samples), 1))
        found[solver.finding] += 1
        spent += solver.effort.nodes
        yield found.total()
    return _counted(found, False)


def _counted(found: Counter[Verdict], is_exact: bool) -> Outlook:
    return Outlook(found[Verdict.WINNABLE], found[Verdict.UNWINNABLE], found[Verdict.UNKNOWN], is_exact)
