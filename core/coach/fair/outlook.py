"""In how many of the ways that the unseen cards could lie a game can be won. It is an estimate, and no verdict."""

from collections import deque
from dataclasses import replace
from typing import NamedTuple

from core.coach.jobs import in_time, scaled, verdict_of
from core.intervals import wilson
from core.rules import Rules, View
from core.rules.play.view import with_blanks
from core.solver import Budget, Verdict
from core.solver.engine.arrangement import Sampler
from core.solver.solver import Solver
from core.solver.worker import Job

_NODES_A_SAMPLE = 25_000
# Once there are 12 samples, none is added while over a fifth are undecided. Those are retried, four times as long.
_MOST_UNDECIDED, _FEWEST_SAMPLES, _GROWTH = 0.2, 12, 4
# Sets these samples apart from those by which a line is chosen.
_FIRST_SEED = 1 << 40


class Outlook(NamedTuple):
    """How many samples of the unseen cards the solver won, lost and left undecided."""

    won: int
    lost: int
    undecided: int
    # The cards can lie in only one way.
    is_exact: bool = False

    @staticmethod
    def of(verdicts: list[Verdict], is_exact: bool = False) -> "Outlook":
        won, lost = verdicts.count(Verdict.WINNABLE), verdicts.count(Verdict.UNWINNABLE)
        return Outlook(won, lost, len(verdicts) - won - lost, is_exact)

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


def outlook(rules: Rules, view: View, budget: Budget = Budget(), samples: int = 200) -> Job[Outlook]:  # noqa: B008
    """At most this many samples, which share the budget."""
    position, is_in_time = with_blanks(view, 0), in_time(budget)
    effort = budget.nodes or scaled(_NODES_A_SAMPLE * samples)
    if view.is_certain:
        return Outlook.of([(yield from verdict_of(rules, position, replace(budget, nodes=effort)))], is_exact=True)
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
    return Outlook.of(found)
