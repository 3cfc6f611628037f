"""The ways in which a search may spare itself work."""

from enum import IntFlag, auto


class Shortcut(IntFlag):
    """Each can be turned off, so that tests can show that it changes no verdict."""

    SYMMETRY = auto()  # states count as one if they differ only in the order of piles, or in suits that do not matter
    SAFE_MOVES = auto()  # a move that cannot lose a win is made at once, and no other is tried
    REACH_STOCK = auto()  # no move for turning the stock: any card that turning reaches is played directly
    DOMINANCE = auto()  # moves left out because another line is never worse
    DEAD_ENDS = auto()  # states given up early because they are provably lost
    SPECIALISTS = auto()  # spaces built for one shape of rules, in place of the generic one
    FIRST_PASSES = auto()  # the space's plan: restarts and lossy searches


ALL_SHORTCUTS = ~Shortcut(0)
