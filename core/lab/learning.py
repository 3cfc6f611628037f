"""Fits the coach's weights to a game by playing it, and then lets fresh deals decide what is kept.

The fitting is simultaneous perturbation stochastic approximation (SPSA). A *pair* is two sets of weights, each a random
step to one side of the present ones, which play the same deals. After each round of pairs the weights move towards the
sides that did better. The games are played by the look ahead alone, which takes about a millisecond for each.
"""

from array import array
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import repeat
from math import hypot, sqrt
from random import Random
from typing import TypeVar
from zlib import crc32

from core.coach.fair import features
from core.coach.fair.advice import fair_lines, free_look
from core.coach.fair.candidates import evaluator_for
from core.coach.fair.evaluator import Evaluator
from core.coach.fair.features import FEATURES
from core.coach.fair.methods import UNFITTED, USUAL_WEIGHT, Method, Weights, quick_nodes
from core.coach.fair.pile_evaluator import PileEvaluator
from core.coach.fair.trials import CERTAIN, PlayOutTrials
from core.dealing import Deal
from core.lab.pools import Pool
from core.rules import DRAW, Rules, referee_for
from core.rules.play.view import SeenCards, with_blanks
from core.solver import Budget
from core.solver.engine.arrangement import Arrangement, Sampler

_PAIRS_A_ROUND, _GAMES_A_SIDE = 40, 2
GAMES_A_ROUND = 2 * _PAIRS_A_ROUND * _GAMES_A_SIDE
# Fitting uses this many deals, each with its unseen cards arranged anew every time.
FITTING_DEALS = 3000
# Far from each other, and from the deals that people play and measure.
FIRST_FITTING_DEAL, _FIRST_FRESH_DEAL = 1_000_000_000, 2_000_000_000
# How far a pair steps to each side, as a share of the usual weight. The difference between a feature's early and late
# weights is changed less, and the cost of a move, which must stay small, much less.
_SPREAD, _SLOPE_SCALE, _MOVE_SCALE = 0.3, 0.5, 0.1
# The first round's step is this over the square root of the number of rounds, up to a limit.
_FIRST_STEP, _LARGEST_STEP = 8, 0.4
# The last round's step is this share of the first. A game that has been fitted before starts with a smaller one.
_LAST_SHARE, _REFIT_SHARE = 0.1, 0.5
# The result is the mean of this last share of the rounds.
_AVERAGED = 0.2

_Result = TypeVar("_Result")


@dataclass
class Fit:
    """A fitting under way. It holds plain numbers, so that it can be saved and resumed."""

    rounds: int
    seed: int
    first_step: float
    # The features that the game has.
    features: list[int]
    # For each of those in turn, its mean weight and half of how much that grows over a game, in usual weights.
    point: list[float]
    rounds_done: int = 0
    # The sum of the points that go into the result.
    total: list[float] = field(default_factory=list)

    def weights(self, point: Sequence[float]) -> Weights:
        weights = list(UNFITTED)
        for feature, mean, slope in zip(self.features, point[::2], point[1::2], strict=True):
            scale = USUAL_WEIGHT / FEATURES[feature][2]
            weights[feature] = round((mean - slope) * scale), round((mean + slope) * scale)
        return tuple(weights)

    def result(self) -> Weights:
        return self.weights(_normalised(self.total))

    def direction(self, pair: int) -> list[float]:
        """Which way a pair of the present round steps."""
        signs = Random(f"{self.seed} {self.rounds_done} {pair}").getrandbits(len(self.point))
        return [scale if signs >> place & 1 else -scale for place, scale in enumerate(_scales(tuple(self.features)))]


@lru_cache(maxsize=8)
def _scales(used: tuple[int, ...]) -> list[float]:
    return [scale * (_MOVE_SCALE if one == features.MOVE else 1) for one in used for scale in (1, _SLOPE_SCALE)]


def _normalised(point: Sequence[float]) -> list[float]:
    """Only the ratios of the weights matter to the look ahead. A fixed size keeps the steps in proportion."""
    factor = sqrt(len(point) / 2) / hypot(*point)
    return [number * factor for number in point]


def has_weights(rules: Rules) -> bool:
    return rules.has_choices and isinstance(evaluator_for(rules, Method()), PileEvaluator)


def begin_fit(rules: Rules, start: Weights, rounds: int, is_refit: bool = False) -> Fit:
    """Weights from another game may be worse than unfitted ones, so it starts from whichever do better."""
    evaluator = _fitted_evaluator(rules)

    def worth(weights: Weights) -> int:
        evaluator.set_weights(weights)
        return sum(quick_game(evaluator, FIRST_FITTING_DEAL + deal, deal) for deal in range(GAMES_A_ROUND))

    start = max(start, UNFITTED, key=worth)
    used, point = [features.MOVE, features.DRAW, features.REPEAT, *evaluator.counted_features()], list[float]()
    for feature in used:
        (early, late), scale = start[feature], FEATURES[feature][2] / USUAL_WEIGHT
        point += (late + early) * scale / 2, (late - early) * scale / 2
    step = min(_FIRST_STEP / sqrt(rounds), _LARGEST_STEP) * (_REFIT_SHARE if is_refit else 1)
    return Fit(rounds, crc32(repr((start, used)).encode()), step, used, _normalised(point))


def fit_rounds(rules: Rules, fit: Fit, pool: Pool) -> Iterator[float]:
    """Play the rounds that are left, and yield the share of games won in each. Any number of workers fit alike."""
    while fit.rounds_done < fit.rounds:
        pairs = shared_out(pool, _play_pairs, range(_PAIRS_A_ROUND), rules, fit)
        leads = [lead for lead, _ in pairs]
        step = fit.first_step * _LAST_SHARE ** (fit.rounds_done / fit.rounds)
        step /= sqrt(_PAIRS_A_ROUND) * (hypot(*leads) or 1)
        point = fit.point
        for pair, lead in enumerate(leads):
            point = _moved(point, fit.direction(pair), step * lead) if lead else point
        fit.point, fit.rounds_done = _normalised(point), fit.rounds_done + 1
        if fit.rounds_done > (1 - _AVERAGED) * fit.rounds:
            fit.total = _moved(fit.point, fit.total, 1) if fit.total else fit.point
        yield sum(wins for _, wins in pairs) / GAMES_A_ROUND


def _moved(point: Sequence[float], direction: Sequence[float], distance: float) -> list[float]:
    return [number + distance * change for number, change in zip(point, direction, strict=True)]


def quick_wins(rules: Rules, method: Method, deals: int, pool: Pool) -> int:
    """How many fresh deals the look ahead wins by itself."""
    return sum(shared_out(pool, _play_quickly, range(_FIRST_FRESH_DEAL, _FIRST_FRESH_DEAL + deals), rules, method))


def coached_games(rules: Rules, method: Method, deals: int, pool: Pool) -> Iterator[bool]:
    """Whether the coach wins each of some fresh deals."""
    numbers = range(_FIRST_FRESH_DEAL, _FIRST_FRESH_DEAL + deals)
    return pool.executor.map(_is_won_by_coach, repeat(rules), repeat(method), numbers)


def shared_out(pool: Pool, play: Callable[..., list[_Result]], numbers: range, *arguments: object) -> list[_Result]:
    size = -(-len(numbers) // pool.workers())
    parts = [pool.executor.submit(play, *arguments, numbers[at : at + size]) for at in range(0, len(numbers), size)]
    return [result for part in parts for result in part.result()]


def _play_pairs(rules: Rules, fit: Fit, pairs: range) -> list[tuple[int, int]]:
    """For each pair, how much more the games of its forward side were worth, and how many games it won."""
    evaluator, results = _fitted_evaluator(rules), []
    for pair in pairs:
        direction, random = fit.direction(pair), Random(f"deals {fit.seed} {fit.rounds_done} {pair}")
        games = [(random.randrange(FITTING_DEALS), random.getrandbits(48)) for _ in range(_GAMES_A_SIDE)]
        sides = []
        for distance in (_SPREAD, -_SPREAD):
            evaluator.set_weights(fit.weights(_moved(fit.point, direction, distance)))
            sides.append([quick_game(evaluator, FIRST_FITTING_DEAL + deal, seed) for deal, seed in games])
        results.append((sum(sides[0]) - sum(sides[1]), (sides[0] + sides[1]).count(CERTAIN)))
    return results


def _play_quickly(rules: Rules, method: Method, numbers: range) -> list[bool]:
    evaluator = evaluator_for(rules, method)
    return [quick_game(evaluator, number, number) == CERTAIN for number in numbers]


def _is_won_by_coach(rules: Rules, method: Method, number: int) -> bool:
    referee = referee_for(rules)
    position = referee.deal(Deal(number))
    for line in fair_lines(rules, position, Budget(), method):
        position = referee.replay(position, line)
    return referee.is_won(position)


@lru_cache(maxsize=1)
def _fitted_evaluator(rules: Rules) -> PileEvaluator:
    evaluator = evaluator_for(rules, Method())
    assert isinstance(evaluator, PileEvaluator)
    return evaluator


def quick_game(
    evaluator: Evaluator, deal: int, seed: int, examples: "list[array[int]] | None" = None, nodes: int | None = None
) -> int:
    """What a game is worth: a win the most, and a loss more the nearer it came."""
    rules = evaluator.space.rules
    # New ones for each game, or its result could depend on which games the same worker had played before.
    trials, (cards, sampler) = PlayOutTrials(evaluator, nodes or quick_nodes(rules)), _opening(rules, deal)
    trials.examples = examples
    return trials.run([cards], sampler, range(seed, seed + 1))[0][0]


@lru_cache(maxsize=FITTING_DEALS)
def _opening(rules: Rules, deal: int) -> tuple[Arrangement, Sampler]:
    """A deal as the coach knows it, once it has had any free look through the stock."""
    referee = referee_for(rules)
    seen_cards = SeenCards(rules, referee.deal(Deal(deal)))
    if free_look(referee, with_blanks(seen_cards.view(), 0)):
        while seen_cards.position.stock and not referee.refusal(seen_cards.position, DRAW):
            seen_cards.watch([DRAW])
    view = seen_cards.view()
    return Arrangement(with_blanks(view, 0)), Sampler(view.unseen)
