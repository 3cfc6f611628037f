"""The styles of the column spaces, and the weights of Spider's score.

That score is a sum over the piles, so a move changes only two of its terms. The *floor* is the table under a pile.
"""

from array import array
from functools import cache
from typing import NamedTuple

# Every style from this one upwards is lossy, and each has other weights.
BOLD = 1
# From this style upwards Spider also moves a whole pile to a space. That only changes what the next deal covers, and
# looks pointless to a player, so it is tried late.
SHIFTING = BOLD + 12

_MOST_CARDS = 3 * 52


class SpiderWeights(NamedTuple):
    """What a card costs, by what it lies on. One that is built in suit costs nothing.

    A *block* is a stretch of cards that are built on each other, in any suits.
    """

    off_suit: int
    on_higher: int
    on_lower: int
    king_on_card: int
    on_floor: int
    king_on_floor: int
    face_down: int
    # A pile's first blocks cost extra, each less than the last, which draws the search to piles that it can empty.
    first_block: int
    block_decay_percent: int
    suit_left: int


WEIGHTS = [
    SpiderWeights(72, 76, 70, 70, 62, 40, 26, 14, 40, 55),
    SpiderWeights(76, 100, 104, 90, 92, 46, 32, 22, 35, 80),
    SpiderWeights(50, 80, 85, 90, 70, 40, 40, 30, 50, 60),
]


def weights_for(style: int) -> SpiderWeights:
    return WEIGHTS[style % len(WEIGHTS)]


@cache
def link_costs(weights: SpiderWeights, ranks: int) -> "array[int]":
    """The cost of a card on another, at `under * 64 + card`. A card is `suit * 16 + rank`, and the floor is 0."""
    costs = array("i")
    for under_rank in range(16):
        costs.extend([_cost_across_suits(weights, ranks, under_rank, rank) for rank in range(16)] * 4)
    costs *= 4
    for card in range(63):
        if 0 < card & 15 < 15:
            costs[(card + 1) * 64 + card] = 0
    return costs


def _cost_across_suits(weights: SpiderWeights, ranks: int, under_rank: int, rank: int) -> int:
    if under_rank == 0:
        return weights.king_on_floor if rank == ranks else weights.on_floor
    if under_rank == rank + 1:
        return weights.off_suit
    return weights.king_on_card if rank == ranks else weights.on_higher if under_rank > rank else weights.on_lower


@cache
def block_costs(weights: SpiderWeights) -> "array[int]":
    """The extra cost of a pile, by its number of blocks."""
    totals, extra = array("i", [0]), weights.first_block
    for _ in range(_MOST_CARDS + 1):
        totals.append(totals[-1] + extra)
        extra = extra * weights.block_decay_percent // 100
    return totals
