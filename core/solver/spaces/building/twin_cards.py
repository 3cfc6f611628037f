"""How the twin space numbers cards, and the games that it can search.

A card is a bit: four times its height above the base rank, plus a lane. Lanes are chosen so that twins, the cards
that take the same children, are neighbours, and so that a card's parents lie four bits above it and its twins.
"""

from array import array
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from core.rules import Rules
from core.rules.choices import Build, Lift, Passes, Refill, Spaces, Stock
from core.solver.spaces.building.traits import faces_by_card, safe_gaps

_TWINS = {"suit": 1, "alternate": 2, "any": 4}


def twins_fit(rules: Rules) -> bool:
    """Whether a run can always step from a parent to that parent's twin, and back."""
    return (
        (rules.lift, rules.direction, rules.decks, rules.suits, rules.cells) == ("run", "down", 1, 4, 0)
        and len(rules.reserves) <= 1
        and rules.stock is not Stock.ACROSS
        and rules.refill is not Refill.WASTE
        and rules.spaces is not Spaces.WASTE
        and not rules.suits_leave
    )


@lru_cache(maxsize=64)
def easier_rules(rules: Rules) -> Rules | None:
    """A game for the twin space that allows every move of this one, so that a loss there is a loss here.

    Any card of its stock can be played at any time. That leaves far fewer states, as the order of play stops mattering.
    """
    if rules.stock is not Stock.WASTE or rules.lift is Lift.ANY:
        return None
    spaces = Spaces.ANY if rules.spaces is Spaces.WASTE else rules.spaces
    easier = replace(rules, lift=Lift.RUN, spaces=spaces, draw=1, passes=Passes.UNLIMITED)
    return easier if easier != rules and twins_fit(easier) else None


class TwinCards(NamedTuple):
    twins: int
    # By card.
    bits: tuple[int, ...]
    # By bit.
    faces: tuple[int, ...]
    parents: tuple[int, ...]
    # By twice the bit: two sets of cards, either of which, once home, makes the card safe to send home.
    safe_after: "array[int]"
    # Masks.
    deck: int
    space_takers: int


@lru_cache(maxsize=64)
def twin_cards(rules: Rules, base: int) -> TwinCards:
    def bit_of(suit: int, height: int) -> int:
        return 4 * height + (((suit ^ height) & 1) * 2 + suit // 2 if rules.build is Build.ALTERNATE else suit)

    def mask(suits: list[int], height: int) -> int:
        return sum(1 << bit_of(suit, height) for suit in suits) if height >= 0 else 0

    twins, gaps = _TWINS[rules.build], safe_gaps(rules)
    assert gaps is not None
    deck = 16**rules.ranks - 1
    faces, safe_after = [0] * 52, array("Q", [0] * 104)
    for suit in range(4):
        for height in range(rules.ranks):
            bit, opposite = bit_of(suit, height), [suit ^ 1, suit ^ 3]
            faces[bit] = 16 * suit + height
            safe_after[2 * bit] = mask(opposite, height - 1 - gaps.opposite) | mask([suit ^ 2], height - 1 - gaps.twin)
            safe_after[2 * bit + 1] = mask(opposite, height - 1) if gaps.or_opposite_level else deck
    return TwinCards(
        twins,
        tuple(bit_of(*divmod(face, 16)) for face in faces_by_card(base, rules.ranks)),
        tuple(faces),
        tuple(deck & (2**twins - 1) << 4 + bit - bit % twins for bit in range(52)),
        safe_after,
        deck,
        {"any": deck, "king": 15 << 4 * (rules.ranks - 1), "none": 0}[rules.spaces],
    )
