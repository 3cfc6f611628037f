"""The constants that the cell space's modules share: how it packs moves and piles, its styles, and its weights.

The weights were fitted by random search to deals numbered from 60,000,000, for the fewest nodes to a win.
"""

from typing import NamedTuple

# The sources and targets of moves that are no pile.
CELL, HOME = 30, 31
# A pile's word: its bed above this many bits, and its run in them.
BED_SHIFT = 52
RUN = 2**BED_SHIFT - 1
# The lossy styles, which may be added together. Runs move as one step, and states that differ only by twins are one:
MOVE_RUNS = 1
# Every card that can go home does so at once:
ALL_HOME = 2
# A run that could move whole is split only if it holds a card that the foundations take next:
KEEP_RUNS = 4
# The style's higher bits choose from WEIGHTS.
NEXT_WEIGHTS = 8


class CellWeights(NamedTuple):
    """What each feature of a position adds to its score."""

    card: int  # a card that is not home
    broken: int  # a card that is not built on the one beneath
    disorder: int  # such a card above a lower one
    run: int  # any card above a lower one in an earlier run
    block: int  # a card above a lower one of its suit
    pile: int  # a pile that is not empty
    cell: int  # a card in a cell
    burial: int  # a card above one that could go home
    homing: int  # what a move home is expected to gain
    cramped: int  # no empty pile or cell at all
    tight: int  # only one
    low: int  # eighths, for each rank that the bottom card of a pile is below a king
    stranded: int  # a card above one of its parents, and not built
    uncovering: int  # what is expected of uncovering a card that can go home
    move: int  # each move that led here


# In the order of `best_weights_without_stock`.
WEIGHTS = [
    CellWeights(102, 92, 11, 0, 0, 24, 112, 30, 4, 116, 50, 105, 23, 63, 42),
    CellWeights(45, 52, 28, 8, 4, 40, 130, 16, 1, 40, 5, 28, 2, 4, 45),
    CellWeights(66, 46, 18, 5, 5, 60, 22, 14, 2, 50, 14, 12, 0, 3, 40),
    CellWeights(40, 62, 22, 2, 21, 76, 20, 10, 0, 17, 12, 18, 10, 0, 54),
    CellWeights(45, 18, 2, 9, 13, 20, 80, 21, 2, 14, 19, 14, 2, 1, 5),
]
