from collections import Counter
from itertools import pairwise, permutations
from math import comb

import pytest

from core.dealing import Shuffle, shuffle_deck
from core.intervals import chi_square_tail
from core.lab.exact import rising_sequence_law


def fit(seen, law):
    """The p-value of counts against exact chances, with the thin bins pooled."""
    total = seen.total()
    assert all(law.get(outcome) for outcome in seen)
    bins = [(seen[outcome], total * chance) for outcome, chance in law.items() if total * chance >= 5]
    rest = total - sum(count for count, _ in bins), total - sum(expected for _, expected in bins)
    bins += [rest] if rest[1] > 0.5 else []
    return chi_square_tail(float(sum((count - mean) ** 2 / mean for count, mean in bins)), len(bins) - 1)


def decks(cards, shuffle, count):
    return (shuffle_deck(range(cards), shuffle, seed) for seed in range(count))


def rising_sequences(deck):
    places = sorted(range(len(deck)), key=deck.__getitem__)
    return 1 + sum(later < earlier for earlier, later in pairwise(places))


def test_every_order_is_equally_likely():
    assert fit(Counter(decks(5, Shuffle(), 12_000)), dict.fromkeys(permutations(range(5)), 1 / 120)) > 0.001


@pytest.mark.parametrize("riffles", [4, 5, 7])
def test_riffles_follow_the_exact_law_of_rising_sequences_and_not_that_of_one_riffle_more(riffles):
    seen = Counter(map(rising_sequences, decks(52, Shuffle("riffle", riffles), 3000)))
    assert fit(seen, dict(enumerate(rising_sequence_law(52, riffles), 1))) > 0.001
    assert fit(seen, dict(enumerate(rising_sequence_law(52, riffles + 1), 1))) < 1e-9


@pytest.mark.parametrize("riffles", [1, 2])
def test_each_order_of_a_small_deck_has_its_exact_chance_after_riffles(riffles):
    packets = 2**riffles
    law = {order: comb(packets + 5 - rising_sequences(order), 5) / packets**5 for order in permutations(range(5))}
    assert fit(Counter(decks(5, Shuffle("riffle", riffles), 10_000)), law) > 0.001


def test_an_overhand_shuffle_cuts_one_gap_in_five_and_reverses_the_packets():
    law = {(0, 1, 2): 0.64, (1, 2, 0): 0.16, (2, 0, 1): 0.16, (2, 1, 0): 0.04}
    assert fit(Counter(decks(3, Shuffle("overhand", 1), 5000)), law) > 0.001
