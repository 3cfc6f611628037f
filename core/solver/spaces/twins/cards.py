"""How the twin space numbers cards.

A card is a bit: four times its height above the base rank, plus a lane. Lanes are chosen so that twins, the cards
that take the same children, are neighbours, and so that a card's parents lie four bits above it and its twins.
"""

from array import array
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from core.cards import Card, rank_of, suit_of
from core.rules import Rules, piles_of
from core.rules.model.words import Build
from core.rules.play.safety import safety_of

_TWINS = {Build.SUIT: 1, Build.ALTERNATE: 2, Build.ANY: 4}


class TwinCards(NamedTuple):
    twins: int
    # By card, as the tables name it.
    bits: tuple[int, ...]
    # By bit.
    cards: tuple[Card, ...]
    suits: "array[int]"
    parents: tuple[int, ...]
    # By twice the bit: two sets of cards, either of which, once home, makes the card safe to send home.
    safe_after: "array[int]"
    # Masks.
    deck: int
    space_takers: int

    def bits_from(self, names: tuple[Card, ...]) -> "array[int]":
        """By real card, given each one's name in the tables."""
        return array("i", self.bits if names[0] == 0 else [self.bits[name] for name in names])


@lru_cache(maxsize=64)
def twin_cards(rules: Rules) -> TwinCards:
    def bit_of(card: Card) -> int:
        suit, height = suit_of(card), rank_of(card) - 1
        return 4 * height + (((suit ^ height) & 1) * 2 + suit // 2 if twins == 2 else suit)

    def mask(cards: Iterable[Card]) -> int:
        return deck & sum([1 << bits[card] for card in cards])

    twins, deck, safety = _TWINS[piles_of(rules).tableau[0].build], (1 << 4 * rules.ranks) - 1, safety_of(rules)
    assert safety is not None
    bits = tuple(map(bit_of, range(52)))
    cards = tuple(sorted(range(52), key=bits.__getitem__))
    return TwinCards(
        twins,
        bits,
        cards,
        array("i", map(suit_of, cards)),
        tuple(deck & (2**twins - 1) << 4 + bit - bit % twins for bit in range(52)),
        array("Q", [mask(needed) for card in cards for needed in safety.spare_after[card]]),
        deck,
        mask(piles_of(rules).tableau[0].takes.empty),
    )
