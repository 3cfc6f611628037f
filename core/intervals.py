"""Confidence intervals, and the chi-square test."""

from collections.abc import Mapping
from math import exp, inf, lgamma, log, sqrt
from statistics import NormalDist
from typing import NamedTuple


class Interval(NamedTuple):
    low: float
    high: float


class ChiSquare(NamedTuple):
    statistic: float
    degrees: int
    p_value: float


def z_score(confidence: float) -> float:
    return NormalDist().inv_cdf((1 + confidence) / 2)


def wilson(share: float, size: float, confidence: float = 0.95) -> Interval:
    """The Wilson score interval for a share seen in `size` independent trials."""
    if size <= 0:
        return Interval(0.0, 1.0)
    weight = z_score(confidence) ** 2 / size
    centre = share + weight / 2
    margin = sqrt(weight * share * (1 - share) + weight * weight / 4)
    low, high = (centre - margin) / (1 + weight), (centre + margin) / (1 + weight)
    return Interval(low if share > 0 else 0.0, high if share < 1 else 1.0)


def effective_size(groups: Mapping[tuple[int, int], int], confidence: float = 0.95) -> float:
    """The number of independent trials that would give as narrow an interval as these groups of trials do.

    `groups` counts the groups by their (trials, successes). Groups are independent of each other, but the trials in
    one need not be. The answer comes from the variance between groups, and is reduced by Student's t where there are
    few of them. It lies between the number of groups and the number of trials.
    """
    count = sum(groups.values())
    trials = sum(size * times for (size, _), times in groups.items())
    successes = sum(hits * times for (_, hits), times in groups.items())
    if count < 5 or successes in (0, trials):
        return count
    share = successes / trials
    squares = sum((hits - share * size) ** 2 * times for (size, hits), times in groups.items())
    variance = squares / trials**2 * count / (count - 1)
    size = min(share * (1 - share) / variance if variance else inf, trials)
    z, degrees = z_score(confidence), count - 1
    student = z + (z**3 + z) / (4 * degrees) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * degrees**2)
    return max(size * (z / student) ** 2, count)


def chi_square(first: Mapping[int, int], second: Mapping[int, int]) -> ChiSquare:
    """Tests whether two samples, each counted by value, come from one distribution."""
    ratio = sqrt(sum(second.values()) / sum(first.values()))
    pairs = [(first.get(value, 0), second.get(value, 0)) for value in first.keys() | second.keys()]
    terms = [(one * ratio - other / ratio) ** 2 / (one + other) for one, other in pairs if one + other]
    statistic, degrees = sum(sorted(terms)), len(terms) - 1
    return ChiSquare(statistic, degrees, chi_square_tail(statistic, degrees))


def chi_square_tail(statistic: float, degrees: int) -> float:
    """The chance of a statistic at least this large."""
    if statistic <= 0 or degrees <= 0:
        return 1.0
    half = statistic / 2
    odd = degrees % 2
    powers = [step + odd / 2 for step in range(degrees // 2)]
    series = sum(exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(series + odd * 2 * NormalDist().cdf(-sqrt(statistic)), 1.0)
