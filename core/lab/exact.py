"""The figures that need no simulation."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import comb, factorial, perm, prod

from core.rules import Rules, piles_of
from core.rules.play.rows import DrawnRow

# Polynomials are multiplied as big integers, with this many bits to a coefficient.
_COEFFICIENT_BITS = 192


@cache
def no_discard_chance(rules: Rules) -> Fraction | None:
    """The chance that a random deal of a game like Bozo discards nothing, or None if the formula does not hold.

    With no discard, the same places of the deck are always compared. If no card is in two comparisons, the chance
    that k given comparisons all match is the same for any k of them, and inclusion and exclusion does the rest.
    """
    if not piles_of(rules).row.is_drawn:
        return None
    rule, size = DrawnRow(rules), len(rules.deck)
    length, newest = 0, []
    while length < size:
        length = min(length + rule.draw_sizes[length], size)
        if length >= rule.span:
            newest.append(length - 1)
    if any(place + 1 - rule.span in newest for place in newest):
        return None
    ways = _matching_pairs(rules.ranks, rule.rank_discards > 0, rule.suit_discards > 0)
    terms = (Fraction((-2) ** k * perm(len(newest), k) * ways[k], perm(size, 2 * k)) for k in range(len(newest) + 1))
    return sum(terms, Fraction(0))


def _matching_pairs(ranks: int, by_rank: bool, by_suit: bool) -> list[int]:
    """For each k, the ways to choose k disjoint pairs of cards that share a rank or a suit."""
    # The suits that the pairs within one rank use, and in how many ways.
    within_rank: list[tuple[tuple[int, ...], int]] = [((), 1)]
    if by_rank:
        within_rank += [*((suits, 1) for suits in combinations(range(4), 2)), ((0, 1, 2, 3), 3)]
    steps = [([int(suit not in suits) for suit in range(4)], ways) for suits, ways in within_rank]
    # How many cards of each suit those pairs leave free; which suit is which does not matter.
    free: Counter[tuple[int, ...]] = Counter({(0, 0, 0, 0): 1})
    for _ in range(ranks):
        before, free = free, Counter()
        for counts, so_far in before.items():
            for step, ways in steps:
                free[tuple(sorted(map(int.__add__, counts, step)))] += so_far * ways
    within_suit = [
        sum(perm(cards, 2 * k) // (2**k * factorial(k)) << k * _COEFFICIENT_BITS for k in range(cards // 2 + 1))
        for cards in range(ranks + 1)
    ]
    total = sum(
        ways * prod(within_suit[cards] for cards in counts if by_suit)
        << (2 * ranks - sum(counts) // 2) * _COEFFICIENT_BITS
        for counts, ways in free.items()
    )
    return [(total >> k * _COEFFICIENT_BITS) % 2**_COEFFICIENT_BITS for k in range(2 * ranks + 1)]


@cache
def _orders_by_rising_sequences(cards: int) -> list[int]:
    """The Eulerian numbers: how many orders of the deck have 1, 2, ... rising sequences."""
    counts = [1]
    for size in range(2, cards + 1):
        padded = [0, *counts, 0]
        counts = [runs * padded[runs] + (size - runs + 1) * padded[runs - 1] for runs in range(1, size + 1)]
    return counts


def rising_sequence_law(cards: int, riffles: int) -> list[Fraction]:
    """The chance of 1, 2, ... rising sequences after riffling an ordered deck (Bayer and Diaconis, 1992)."""
    packets = 2**riffles
    return [
        Fraction(orders * comb(packets + cards - runs, cards), packets**cards)
        for runs, orders in enumerate(_orders_by_rising_sequences(cards), 1)
    ]


@cache
def riffle_distance(cards: int, riffles: int) -> float:
    """The total variation distance of a riffled deck of distinct cards from a random one."""
    # From here on each riffle halves the distance, to within a float's precision, and the exact numbers are huge.
    counted = min(riffles, 72)
    laws = zip(rising_sequence_law(cards, counted), _orders_by_rising_sequences(cards), strict=True)
    distance = sum(abs(chance - Fraction(orders, factorial(cards))) for chance, orders in laws) / 2
    return float(distance) * 0.5 ** (riffles - counted)
