"""Safe moves home, in the numbers that `stacks` gives to cards."""

from array import array
from functools import lru_cache

from core.cards import rank_of, suit_of
from core.rules import Rules
from core.rules.play.safety import safety_of


@lru_cache(maxsize=64)
def spare_after(rules: Rules) -> "array[int]":
    """By twice the card: two sets, of which either, once home, makes it safe there."""
    numbers = [4 * (rank_of(card) - 1) + suit_of(card) for card in range(52)]
    table, safety = array("Q", [2**64 - 1] * 104), safety_of(rules)
    for card, choices in enumerate(safety.spare_after if safety else ()):
        for choice, needed in enumerate(choices):
            table[2 * numbers[card] + choice] = sum([1 << numbers[other] for other in needed])
    return table
