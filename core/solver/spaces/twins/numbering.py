"""How the twin and cell spaces number cards, so that a set of cards is one word.

A card is a bit: four times its height above the base rank, plus 0 to 3 for its suit. The suits are ordered so that
twins are neighbours, and so that a card's parents lie four bits above it and its twins. In alternate colours the two
colours therefore change sides at each rank.
"""

from array import array
from functools import lru_cache
from typing import NamedTuple

from core.cards import Card, rank_of, suit_of
from core.rules import Rules, piles_of
from core.rules.model.words import Build
from core.rules.play.safety import safety_of

# The lowest bit of each rank.
ONES = 0x1111111111111111
# The sources of the twin space's moves, to which TO_HOME may be added.
TABLEAU, TALON, RESERVE, FOUNDATION, TO_HOME = 0, 1, 2, 3, 4
_TWINS = {Build.SUIT: 1, Build.ALTERNATE: 2, Build.ANY: 4}


class TwinCards(NamedTuple):
    # How many cards take the same children: 1, 2 or 4.
    twins: int
    # The bit of each card, as the tables name it.
    bits: tuple[int, ...]
    # For each bit: its card, its suit and the set of its parents.
    cards: tuple[Card, ...]
    suits: "array[int]"
    parents: tuple[int, ...]
    safe_after: "array[int]"
    # The set of all cards, and of those that may go to a space.
    deck: int
    space_takers: int


@lru_cache(maxsize=64)
def twin_cards(rules: Rules) -> TwinCards:
    def bit_of(card: Card) -> int:
        suit, height = suit_of(card), rank_of(card) - 1
        return 4 * height + (((suit ^ height) & 1) * 2 + suit // 2 if twins == 2 else suit)

    pile = piles_of(rules).tableau[0]
    twins, deck = _TWINS[pile.build], (1 << 4 * rules.ranks) - 1
    bits = tuple(map(bit_of, range(52)))
    cards = tuple(sorted(range(52), key=bits.__getitem__))
    return TwinCards(
        twins,
        bits,
        cards,
        array("i", map(suit_of, cards)),
        tuple(deck & (2**twins - 1) << 4 + bit - bit % twins for bit in range(52)),
        safe_after_table(rules, bits),
        deck,
        deck & sum([1 << bits[card] for card in pile.takes.empty]),
    )


@lru_cache(maxsize=64)
def safe_after_table(rules: Rules, bits: tuple[int, ...]) -> "array[int]":
    """At twice a card's bit, two sets of cards. Once either set is home, the card can go home without losing a win.

    `bits` numbers the cards. The sets, and the argument for them, are those of core/rules/play/safety.py.
    """
    table, safety = array("Q", [2**64 - 1] * 104), safety_of(rules)
    for card, choices in enumerate(safety.spare_after if safety else ()):
        for choice, needed in enumerate(choices):
            table[2 * bits[card] + choice] = sum([1 << bits[other] for other in needed])
    return table
