"""What the building spaces derive from the rule fields."""

from array import array
from functools import lru_cache
from typing import NamedTuple

from core.rules import Rules
from core.rules.choices import Build, Direction, Lift, Passes, Refill, Stock

NEVER = 99


class SafeGaps(NamedTuple):
    """How far each suit may lag for a card to go home safely: a card at height h needs h - gap cards home there.

    A safe card is of no use as a parent: whatever could be built on it could as well go home, and so could
    whatever could be built on that.
    """

    opposite: int
    twin: int
    # Whether it is also enough that both suits of the other colour are level with the card.
    or_opposite_level: bool = False


def safe_gaps(rules: Rules) -> SafeGaps | None:
    """None where no move home is known to be safe."""
    # Where any card lifts, a card on top can ride to a better place, and one left behind can be a parent for it.
    if rules.lift is Lift.ANY or rules.suits_leave or rules.refill is Refill.WASTE:
        return None
    if rules.direction is Direction.UP_OR_DOWN:
        # In suit, the one card that can be built on it is the next to go home; a run would cover that card.
        single_file = rules.build is Build.SUIT and rules.lift is Lift.ONE and len(set(rules.deck)) == len(rules.deck)
        return SafeGaps(NEVER, NEVER) if single_file else None
    if rules.build is Build.SUIT:
        return SafeGaps(NEVER, NEVER)
    return SafeGaps(1, 1) if rules.build is Build.ANY else SafeGaps(1, 2, not rules.take_back)


def stock_is_free(rules: Rules) -> bool:
    """Whether every card of the stock can be played at any time, without changing which others can."""
    return (
        rules.stock is Stock.WASTE
        and rules.draw == 1
        and rules.passes is Passes.UNLIMITED
        and rules.refill is not Refill.WASTE
    )


def pass_limit(rules: Rules) -> int:
    return 0 if rules.passes is Passes.UNLIMITED else rules.passes


@lru_cache(maxsize=64)
def faces_by_card(base: int, ranks: int) -> tuple[int, ...]:
    """A face is 16 times the suit, plus the height above the base rank."""
    return tuple(card // 13 * 16 + (card % 13 + 1 - base) % ranks for card in range(52))


@lru_cache(maxsize=64)
def parent_masks(build: str, direction: str, ranks: int) -> "array[int]":
    """For each face, the faces that it may be built on."""
    masks = array("Q", [0] * 64)
    steps = (1, -1) if direction == "up-or-down" else (1,)
    for face in range(64):
        suit, height = divmod(face, 16)
        suits = {"suit": [suit], "any": range(4), "alternate": [suit ^ 1, suit ^ 3]}[build]
        heights = [height + step for step in steps if height < ranks and 0 <= height + step < ranks]
        masks[face] = sum(1 << (16 * other + above) for other in suits for above in heights)
    return masks
