import random
from collections import Counter

import pytest

from core.intervals import chi_square, chi_square_tail, effective_size, wilson
from core.lab.experiment import DealTally
from core.lab.published import misses
from core.rules import Published


def test_wilson_intervals_from_newcombes_examples():
    assert wilson(81 / 263, 263) == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=5e-5)
    assert wilson(1, 20) == pytest.approx((0.8389, 1), abs=5e-5)
    assert DealTally().interval() == (0, 1)


def test_unknown_deals_widen_the_interval_at_both_ends():
    assert DealTally(100, won=50, unknown=10).interval() == (wilson(0.5, 100).low, wilson(0.6, 100).high)


@pytest.mark.parametrize(("statistic", "degrees"), [(3.841, 1), (5.991, 2), (11.070, 5), (38.885, 26)])
def test_the_five_per_cent_points_of_chi_square(statistic, degrees):
    assert chi_square_tail(statistic, degrees) == pytest.approx(0.05, abs=1e-4)


def test_chi_square_of_a_two_by_two_table():
    statistic, degrees, _ = chi_square({0: 10, 2: 20}, {0: 30, 2: 40})
    assert (statistic, degrees) == (pytest.approx(100 * (10 * 40 - 20 * 30) ** 2 / (30 * 70 * 40 * 60)), 1)


@pytest.mark.parametrize("chains", [6, 40])
def test_the_interval_for_sticky_chains_covers_the_truth_where_a_plain_one_fails(chains):
    chooser = random.Random(1)

    def wins_in_chain():
        won, wins = chooser.random() < 0.3, 0
        for _ in range(20):
            won = won if chooser.random() < 0.8 else chooser.random() < 0.3
            wins += won
        return wins

    honest = plain = 0
    for _ in range(300):
        wins = [wins_in_chain() for _ in range(chains)]
        tally = DealTally(20 * chains, sum(wins), chains=Counter((20, won, 0) for won in wins))
        honest += tally.interval().low <= 0.3 <= tally.interval().high
        low, high = wilson(tally.rate, tally.deals)
        plain += low <= 0.3 <= high
    assert honest >= 0.92 * 300
    assert plain <= 0.7 * 300


def test_chains_that_show_no_spread_count_once_each_and_none_counts_more_than_its_deals():
    assert effective_size({(20, 0): 50}) == 50
    assert effective_size({(20, 3): 1, (20, 9): 1}) == 2
    assert 900 < effective_size({(20, 10): 50}) < 1000


@pytest.mark.parametrize(
    ("tally", "published", "missed"),
    [
        (DealTally(10_000, 5000), Published(51.5, ""), False),
        (DealTally(10_000, 5000), Published(51.7, ""), True),
        (DealTally(10_000, 5000), Published(48.3, ""), True),
        (DealTally(10_000, 5000, 100), Published(51.7, ""), False),
        (DealTally(10_000, 5000, 100), Published(48.3, ""), True),
        (DealTally(10_000, 5000), Published(51.7, "", margin=0.5), False),
        (DealTally(10_000, 5000), Published(54, "", deals=1500), False),
        (DealTally(10_000, 5000), Published(55, "", deals=1500), True),
        (DealTally(1000, 1000), Published(99.99999, "", margin=0.00001), False),
        (DealTally(), Published(50, ""), False),
    ],
)
def test_a_miss_is_a_published_rate_outside_the_strict_interval(tally, published, missed):
    assert misses(tally, published) == missed
