"""Tries lines on the same samples, and drops each as soon as it is clearly behind."""

from collections.abc import Callable
from math import ceil, log2, sqrt
from operator import mul, sub
from typing import NamedTuple

from core.coach.fair.candidates import Candidate, space_without_peeking
from core.coach.fair.methods import Method, SearchTrialSettings
from core.coach.fair.trials import NO_HORIZON, PlayOutTrials, SearchTrials, Trials
from core.rules import Rules, View, piles_of
from core.solver.engine.arrangement import Arrangement, Sampler
from core.solver.shortcuts import ALL_SHORTCUTS
from core.solver.spaces.registry import space_for
from core.solver.worker import Job

_FIRST_SAMPLES = 12
# The job yields after about this many nodes.
_NODES_AT_A_TIME = 20_000
# A line that is this many standard errors behind is dropped.
_ERRORS_TO_DROP = 2.5
# Lines that cannot differ by more than this many thousandths of a win are as good as each other.
_NEGLIGIBLE = 3
# However well two lines have agreed so far, the error allows for one sample on which they differ by this much.
_SURPRISE = 600


class Difference(NamedTuple):
    """How much more one line was worth than another, with the standard error."""

    mean: float
    error: float


class TriedLine:
    def __init__(self, candidate: Candidate, draws: int, handicap: float) -> None:
        self.candidate, self.draws, self.handicap = candidate, draws, handicap
        self.cards = Arrangement(candidate.after)
        self.worths: list[int] = []

    @property
    def score(self) -> float:
        return sum(self.worths) / len(self.worths) - self.handicap

    def lead_over(self, other: "TriedLine") -> Difference:
        differences = list(map(sub, self.worths, other.worths))
        count, total = len(differences), sum(differences)
        squares = sum(map(mul, differences, differences)) - total * total / count
        return Difference(total / count, sqrt(squares + _SURPRISE**2) / count)


class Comparison:
    def __init__(
        self, rules: Rules, view: View, candidates: list[Candidate], method: Method, first_seed: int = 0
    ) -> None:
        trial, draws = method.trial, [NO_HORIZON] * len(candidates)
        self._trials: Trials
        if isinstance(trial, SearchTrialSettings):
            space = space_for(rules, ALL_SHORTCUTS)
            self._trials = SearchTrials(space, trial, len(candidates))
        else:
            space = space_without_peeking(rules, candidates[0].after)
            self._trials = PlayOutTrials(space, trial)
            draws = _draws_to_one_horizon(rules, candidates) if trial.cost_of_a_win else draws
        self._sampler, self._first_seed, self._slowness = Sampler(view.unseen), first_seed, space.slowness
        self.lines = [TriedLine(one, draws[place], place * method.handicap) for place, one in enumerate(candidates)]
        self.samples = 0

    @property
    def nodes(self) -> int:
        return self._trials.nodes * self._slowness

    def sample(self, count: int, may_go_on: Callable[[], bool]) -> Job[None]:
        """Try every line on up to `count` more samples: on one at least, and on more while `may_go_on`."""
        cards, draws = [line.cards for line in self.lines], [line.draws for line in self.lines]
        last, more = self.samples + count, True
        while more:
            batch = min(self.samples * _NODES_AT_A_TIME // (self.nodes + 1) + 1, last - self.samples)
            first = self._first_seed + self.samples
            worths = self._trials.run(cards, draws, self._sampler, range(first, first + batch))
            for line, found in zip(self.lines, worths, strict=True):
                line.worths += found
            self.samples += batch
            yield self.nodes
            more = self.samples < last and may_go_on()

    def run(self, effort: int, is_in_time: Callable[[], bool]) -> Job[list[Candidate]]:
        """Every line, the best first. Their number is halved as the effort is spent, so the last two get the most."""

        def may_go_on() -> bool:
            return self.nodes < effort and is_in_time()

        size, dropped = len(self.lines), list[TriedLine]()
        halvings = ceil(log2(size))
        count = _FIRST_SAMPLES
        while len(self.lines) > 1:
            before, tried = self.nodes, count * len(self.lines)
            yield from self.sample(count, may_go_on)
            self.lines.sort(key=lambda line: -line.score)
            survivors = max(size >> self.nodes * halvings // effort, 2) if may_go_on() else 1
            kept = [self.lines[0], *filter(self._could_win, self.lines[1:survivors])]
            dropped[:0] = [line for line in self.lines if line not in kept]
            self.lines = kept
            affordable = effort // (2 * halvings) * tried // ((self.nodes - before) * len(kept))
            count = max(min(affordable, self.samples), 1)
        return [line.candidate for line in self.lines + dropped]

    def _could_win(self, line: TriedLine) -> bool:
        leader = self.lines[0]
        return _ERRORS_TO_DROP * leader.lead_over(line).error - (leader.score - line.score) > _NEGLIGIBLE


def _draws_to_one_horizon(rules: Rules, candidates: list[Candidate]) -> list[int]:
    """Play-outs compare fairly only if they all stop with the same number of cards in the stock."""
    draw = piles_of(rules).draw
    size = max(len(draw.onto) * draw.at_a_time, 1)
    left = [ceil(len(line.after.stock) / size) for line in candidates]
    return [draws - min(left) if min(left) else NO_HORIZON for draws in left]
