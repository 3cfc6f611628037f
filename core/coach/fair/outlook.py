"""In how many of the ways that the unseen cards could lie a game can be won. It is an estimate, and no verdict."""

from collections import Counter, deque
from typing import NamedTuple

from core.coach.fair.effort import in_time, scaled
from core.coach.jobs import search
from core.intervals import wilson
from core.rules import Rules, View
from core.rules.play.view import with_blanks
from core.solver import Budget, Solver, Verdict
from core.solver.engine.arrangement import Sampler
from core.solver.worker.messages import Job

USUAL_SAMPLES = 200
_NODES_A_SAMPLE = 25_000
# While more than this share is undecided, those are searched again, for longer, and no sample is added to the fewest.
_MOST_UNDECIDED, _FEWEST_SAMPLES, _GROWTH = 0.2, 12, 4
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
    if view.is_certain:
        solver = Solver(rules, position, budget.memory_mb)
        yield from search(solver, Budget(budget.seconds, effort))
        return _counted(Counter([solver.result(shorten=False).verdict]), True)
    solver, sampler = Solver(rules, position, budget.memory_mb), Sampler(view.unseen)
    found: list[Verdict] = []
    # The undecided samples, each with the nodes of its next search.
    waiting: deque[tuple[int, int]] = deque()
    spent = 0
    while not found or (spent < effort and is_in_time() and (waiting or len(found) < samples)):
        is_hard = len(found) >= _FEWEST_SAMPLES and len(waiting) > _MOST_UNDECIDED * len(found)
        if is_hard or len(found) == samples:
            number, nodes = waiting.popleft()
        else:
            number, nodes = len(found), max(effort // (2 * samples), 1)
            found.append(Verdict.UNKNOWN)
        sampler.shuffle(_FIRST_SEED + number)
        solver.start_again(sampler)
        solver.run(budget.seconds, min(nodes, effort - spent))
        found[number] = solver.finding
        if solver.finding is Verdict.UNKNOWN and not solver.finished:
            waiting.append((number, _GROWTH * nodes))
        spent += max(solver.effort.nodes, 1)
        yield len(found)
    return _counted(Counter(found), False)


def _counted(found: Counter[Verdict], is_exact: bool) -> Outlook:
    return Outlook(found[Verdict.WINNABLE], found[Verdict.UNWINNABLE], found[Verdict.UNKNOWN], is_exact)
