"""Tries lines on the same samples, and drops each as soon as it is clearly behind."""

from collections.abc import Callable
from math import ceil, log2, sqrt
from operator import mul, sub
from typing import NamedTuple

from core.coach.fair.candidates import Candidate, blind_space
from core.coach.fair.hindsight import SearchTrials
from core.coach.fair.methods import Hindsight, Method
from core.coach.fair.play_outs import NO_HORIZON, PlayTrials
from core.coach.fair.trials import Trials
from core.rules import Rules, View, piles_of
from core.solver.engine.arrangement import Arrangement, Sampler
from core.solver.shortcuts import ALL_SHORTCUTS
from core.solver.spaces.registry import space_for
from core.solver.worker.messages import Job

_FIRST_SAMPLES = 12
# The job stops for breath after about this many nodes.
_NODES_AT_A_TIME = 20_000
# A line that is this many standard errors behind is dropped.
_CLEARLY = 2.5
# In thousandths of a win. Lines that cannot differ by more than the first are as good as each other. The next
# sample could always differ by the second, however well two lines have agreed so far.
_NEGLIGIBLE, _SURPRISE = 3, 600


class Gap(NamedTuple):
    """How much more one line was worth than another, with the standard error."""

    mean: float
    error: float


class Runner:
    def __init__(self, candidate: Candidate, draws: int, handicap: float) -> None:
        self.candidate, self.draws, self.handicap = candidate, draws, handicap
        self.cards = Arrangement(candidate.after)
        self.worths: list[int] = []

    @property
    def standing(self) -> float:
        return sum(self.worths) / len(self.worths) - self.handicap

    def lead_over(self, other: "Runner") -> Gap:
        differences = list(map(sub, self.worths, other.worths))
        count, total = len(differences), sum(differences)
        squares = sum(map(mul, differences, differences)) - total * total / count
        return Gap(total / count, sqrt(squares + _SURPRISE**2) / count)


class Race:
    def __init__(self, rules: Rules, view: View, field: list[Candidate], method: Method, first_seed: int = 0) -> None:
        trial, draws = method.trial, [NO_HORIZON] * len(field)
        self._trials: Trials
        if isinstance(trial, Hindsight):
            space = space_for(rules, ALL_SHORTCUTS)
            self._trials = SearchTrials(space, trial, len(field))
        else:
            space = blind_space(rules, field[0].after)
            self._trials = PlayTrials(space, trial)
            draws = _draws_to_one_horizon(rules, field) if trial.horizon_points else draws
        self._sampler, self._first_seed, self._slowness = Sampler(view.unseen), first_seed, space.slowness
        self.runners = [Runner(one, draws[place], place * method.handicap) for place, one in enumerate(field)]
        self.samples = 0

    @property
    def nodes(self) -> int:
        return self._trials.nodes * self._slowness

    def sample(self, count: int, may_go_on: Callable[[], bool]) -> Job[None]:
        """At least one, and the rest while it may."""
        field, draws = [runner.cards for runner in self.runners], [runner.draws for runner in self.runners]
        last, more = self.samples + count, True
        while more:
            batch = min(self.samples * _NODES_AT_A_TIME // (self.nodes + 1) + 1, last - self.samples)
            first = self._first_seed + self.samples
            worths = self._trials.run(field, draws, self._sampler, range(first, first + batch))
            for runner, found in zip(self.runners, worths, strict=True):
                runner.worths += found
            self.samples += batch
            yield self.nodes
            more = self.samples < last and may_go_on()

    def run(self, effort: int, is_in_time: Callable[[], bool]) -> Job[list[Candidate]]:
        """Every line, the best first. The field is halved as the effort is spent, so the last two get the most."""

        def may_go_on() -> bool:
            return self.nodes < effort and is_in_time()

        size, dropped = len(self.runners), list[Runner]()
        halvings = ceil(log2(size))
        count = _FIRST_SAMPLES
        while len(self.runners) > 1:
            before, tried = self.nodes, count * len(self.runners)
            yield from self.sample(count, may_go_on)
            self.runners.sort(key=lambda runner: -runner.standing)
            places = max(size >> self.nodes * halvings // effort, 2) if may_go_on() else 1
            kept = [self.runners[0], *filter(self._could_win, self.runners[1:places])]
            dropped[:0] = [runner for runner in self.runners if runner not in kept]
            self.runners = kept
            affordable = effort // (2 * halvings) * tried // ((self.nodes - before) * len(kept))
            count = max(min(affordable, self.samples), 1)
        return [runner.candidate for runner in self.runners + dropped]

    def _could_win(self, runner: Runner) -> bool:
        leader = self.runners[0]
        return _CLEARLY * leader.lead_over(runner).error - (leader.standing - runner.standing) > _NEGLIGIBLE


def _draws_to_one_horizon(rules: Rules, field: list[Candidate]) -> list[int]:
    """Play-outs compare fairly only if they all stop with the same number of cards in the stock."""
    draw = piles_of(rules).draw
    size = max(len(draw.onto) * draw.at_a_time, 1)
    left = [ceil(len(line.after.stock) / size) for line in field]
    return [draws - min(left) if min(left) else NO_HORIZON for draws in left]
