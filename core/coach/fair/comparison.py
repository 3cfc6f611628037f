"""Tries lines on the same samples, and drops each as soon as it is clearly behind."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import ceil, log2, sqrt
from operator import mul, sub
from typing import NamedTuple

from core.coach.fair.candidates import Candidate, evaluator_for
from core.coach.fair.methods import USUAL_WEIGHT, Method, Trial, quick_nodes
from core.coach.fair.trials import CERTAIN, WHOLE_GAME, PlayOutTrials, SearchTrials, Trials
from core.rules import Rules, View
from core.solver.engine.arrangement import Arrangement, Sampler
from core.solver.shortcuts import ALL_SHORTCUTS
from core.solver.spaces.registry import space_for, strategy_for
from core.solver.worker import Job

_FIRST_SAMPLES, _SAMPLES_TO_SETTLE = 12, 96
# The job yields after about this many nodes.
_NODES_AT_A_TIME = 20_000
# A line that is this many standard errors behind is dropped.
_ERRORS_TO_DROP = 2.5
# Lines that cannot differ by more than this many thousandths of a win are as good as each other.
_NEGLIGIBLE = 3
# However well two lines have agreed so far, the error allows for one sample on which they differ by this much.
# A network's estimates differ far less than wins and losses do.
_SURPRISE, _NETWORK_SURPRISE = 600, 60
# A play-out with a network plays this many lines before it takes its estimate.
NETWORK_TURNS = 2
# To replace the look ahead's favourite, a line must lead by this many standard errors, and by more for each usual
# weight of its extra cost.
_LEAST_DOUBT, _DOUBT = 0.3, 0.15
# The most lines that are tried, and for hindsight the dives on each sample. Dives that share what they prove cost less.
_PLAYED_LINES, _SEARCHED_LINES, _SHARING_LINES = 6, 10, 32
_DIVES, _SHARING_DIVES = 4, 8


class Difference(NamedTuple):
    """How much more one line was worth than another, with the standard error."""

    mean: float
    error: float

    @staticmethod
    def over(differences: Sequence[float], surprise: float) -> "Difference":
        count, total = len(differences), sum(differences)
        squares = sum(map(mul, differences, differences)) - total * total / count
        return Difference(total / count, sqrt(squares + surprise**2) / count)


class TriedLine:
    def __init__(self, candidate: Candidate, surprise: int) -> None:
        self.candidate, self._surprise = candidate, surprise
        self.cards = Arrangement(candidate.after)
        self.worths: list[int] = []

    def score_against(self, favourite: "TriedLine") -> float:
        """Its lead, less so many standard errors. The worse a line looked, the surer the samples have to be."""
        lead, error = self.lead_over(favourite)
        extra_cost = self.candidate.extra_cost - favourite.candidate.extra_cost
        return 0 if self is favourite else lead - error * (_LEAST_DOUBT + _DOUBT * extra_cost / USUAL_WEIGHT)

    def lead_over(self, other: "TriedLine") -> Difference:
        return Difference.over(list(map(sub, self.worths, other.worths)), self._surprise)


@lru_cache(maxsize=64)
def most_lines(rules: Rules, trial: Trial) -> int:
    """How many lines are worth trying."""
    if trial is not Trial.HINDSIGHT:
        return _PLAYED_LINES if trial is Trial.PLAY_OUTS else 1
    return _SHARING_LINES if space_for(rules, ALL_SHORTCUTS).has_lasting_key else _SEARCHED_LINES


class Comparison:
    def __init__(self, rules: Rules, view: View, candidates: list[Candidate], method: Method) -> None:
        self._trials: Trials
        self._estimates = bool(method.network) and method.trial is not Trial.HINDSIGHT
        if method.trial is Trial.HINDSIGHT:
            space, dive = space_for(rules, ALL_SHORTCUTS), strategy_for(rules, ALL_SHORTCUTS).short_dive
            dives = _SHARING_DIVES if space.has_lasting_key else _DIVES
            self._trials = SearchTrials(space, len(candidates), dive.nodes, dives, dive.style)
        else:
            evaluator, turns = evaluator_for(rules, method), NETWORK_TURNS if method.network else WHOLE_GAME
            space, self._trials = evaluator.space, PlayOutTrials(evaluator, quick_nodes(rules), turns)
        self._sampler, self._slowness = Sampler(view.unseen), space.slowness
        self.lines = [TriedLine(line, _NETWORK_SURPRISE if self._estimates else _SURPRISE) for line in candidates]
        self.samples = 0

    @property
    def nodes(self) -> int:
        return self._trials.nodes * self._slowness

    def sample(self, count: int, may_go_on: Callable[[], bool]) -> Job[None]:
        """Try every line on up to `count` more samples: on one at least, and on more while `may_go_on`."""
        cards = [line.cards for line in self.lines]
        last, more = self.samples + count, True
        while more:
            batch = min(self.samples * _NODES_AT_A_TIME // (self.nodes + 1) + 1, last - self.samples)
            worths = self._trials.run(cards, self._sampler, range(self.samples, self.samples + batch))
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
            favourite = min(self.lines, key=lambda line: line.candidate.extra_cost)
            scores = {line: line.score_against(favourite) for line in self.lines}
            self.lines.sort(key=scores.__getitem__, reverse=True)
            survivors = max(size >> self.nodes * halvings // effort, 2) if may_go_on() and not self._is_settled() else 1
            kept = [self.lines[0], *(line for line in self.lines[1:survivors] if self._could_win(line, scores))]
            dropped[:0] = [line for line in self.lines if line not in kept]
            self.lines = kept
            affordable = effort // (2 * halvings) * tried // ((self.nodes - before) * len(kept))
            count = max(min(affordable, self.samples), 1)
        return [line.candidate for line in self.lines + dropped]

    def _is_settled(self) -> bool:
        """Whether the leading line has won every sample, or every line has lost them all, for long enough."""
        if self.samples < _SAMPLES_TO_SETTLE or self._estimates:
            return False
        return min(self.lines[0].worths) == CERTAIN or not any(CERTAIN in line.worths for line in self.lines)

    def _could_win(self, line: TriedLine, scores: dict[TriedLine, float]) -> bool:
        leader = self.lines[0]
        return _ERRORS_TO_DROP * leader.lead_over(line).error - (scores[leader] - scores[line]) > _NEGLIGIBLE
