"""Tries lines on the same samples, and drops each as soon as it is clearly behind."""

from collections.abc import Callable
from math import ceil, log2, sqrt
from operator import mul, sub
from typing import NamedTuple

from core.coach.fair.candidates import Candidate, blind_space
from core.coach.fair.methods import Hindsight, Method
from core.coach.fair.trials import PlayTrials, SearchTrials, Trials
from core.rules import Position, Rules, View
from core.rules.compiling import piles_of
from core.solver.engine.arrangement import Arrangement, Sampler
from core.solver.shortcuts import ALL_SHORTCUTS
from core.solver.spaces.registry import space_for
from core.solver.worker.messages import Job

_FIRST_SAMPLES = 12
# A line that is this many standard errors behind is dropped.
_CLEARLY = 2.5
# In thousandths of a win: lines that cannot differ by more are as good as each other.
_NEGLIGIBLE = 2.0
_ENOUGH_TO_TIE = 48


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
        count = len(differences)
        mean = sum(differences) / count
        spread = max(sum(map(mul, differences, differences)) / count - mean * mean, 0)
        return Gap(mean, sqrt(spread / max(count - 1, 1)))


class Race:
    def __init__(self, rules: Rules, view: View, field: list[Candidate], method: Method, first_seed: int = 0) -> None:
        trial = method.trial
        self._trials: Trials
        if isinstance(trial, Hindsight):
            self._trials = SearchTrials(space_for(rules, ALL_SHORTCUTS), trial)
            draws = [0] * len(field)
        else:
            self._trials = PlayTrials(blind_space(rules, field[0].after), trial)
            draws = _draws_to_one_horizon(rules, [candidate.after for candidate in field], trial.draws)
        self._sampler, self._seed = Sampler(view.unseen), first_seed
        self.runners = [Runner(one, draws[place], place * method.handicap) for place, one in enumerate(field)]
        self.samples = 0

    @property
    def nodes(self) -> int:
        return self._trials.nodes

    def sample(self, count: int) -> Job[None]:
        for runner in self.runners:
            runner.worths += self._trials.run(runner.cards, self._sampler, self._seed, count, runner.draws)
            yield self.nodes
        self._seed += count
        self.samples += count

    def run(self, effort: int, is_in_time: Callable[[], bool]) -> Job[list[Candidate]]:
        """Every line, the best first. The field is halved as the effort is spent, so the last two get the most."""
        size, dropped = len(self.runners), list[Runner]()
        halvings = ceil(log2(size))
        count = _FIRST_SAMPLES
        while len(self.runners) > 1:
            before, tried = self.nodes, count * len(self.runners)
            yield from self.sample(count)
            self.runners.sort(key=lambda runner: -runner.standing)
            places = max(size >> self.nodes * halvings // effort, 2) if self.nodes < effort and is_in_time() else 1
            kept = [self.runners[0], *filter(self._could_win, self.runners[1:places])]
            dropped[:0] = [runner for runner in self.runners if runner not in kept]
            self.runners = kept
            affordable = effort // (2 * halvings) * tried // ((self.nodes - before) * len(kept))
            count = max(min(affordable, self.samples), 1)
        return [runner.candidate for runner in self.runners + dropped]

    def _could_win(self, runner: Runner) -> bool:
        leader = self.runners[0]
        gap = leader.lead_over(runner)
        most = _CLEARLY * gap.error - (leader.standing - runner.standing)
        return most > _NEGLIGIBLE or (self.samples < _ENOUGH_TO_TIE and (most > 0 or gap.error == 0 == gap.mean))


def _draws_to_one_horizon(rules: Rules, positions: list[Position], beyond: int) -> list[int]:
    """Play-outs compare fairly only if they all stop with the same number of cards in the stock."""
    draw = piles_of(rules).draw
    size = max(len(draw.onto) * draw.at_a_time, 1)
    left = [ceil(len(position.stock) / size) for position in positions]
    horizon = min(min(left), max(left) - beyond)
    return [draws - horizon for draws in left]
