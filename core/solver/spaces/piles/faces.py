"""A "face" is the generic space's number for a card: 16 times its suit, plus how many ranks it lies above the base.

A set of faces is a 64-bit mask.

Compiled callers get the inline C versions in faces.pxd, which give the same values.
"""

from array import array
from collections.abc import Iterable
from functools import cache

from core.cards import Card
from core.rules.model.card_tables import from_base

# The top card of an empty pile: a face that no card has.
NOTHING = 63
ONE_OF_EACH_SUIT = 0x0001000100010001


def suit(face: int) -> int:
    return face >> 4


def of_rank(rank: int) -> int:
    return ONE_OF_EACH_SUIT << rank


def ranks_of(faces: int) -> int:
    """These faces in every suit."""
    return ((faces | faces >> 16 | faces >> 32 | faces >> 48) & 0x1FFF) * ONE_OF_EACH_SUIT


def face_of(card: Card) -> int:
    return card // 13 * 16 + card % 13


@cache
def by_card(base: int, ranks: int) -> "array[int]":
    return array("i", map(face_of, from_base(base, ranks)))


def mask_of(cards: Iterable[Card]) -> int:
    return sum([1 << card // 13 * 16 + card % 13 for card in cards])
