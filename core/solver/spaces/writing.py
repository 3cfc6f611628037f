"""Helps a space to write its moves as literal ones."""

from functools import lru_cache

from core.game.shorthand import single_moves
from core.rules import Area, Move, Place, Transfer

# The laboratory writes out lines by the million, and making a move anew is most of that.
transfer = lru_cache(maxsize=4096)(Transfer)


def carried(source: Place, target: Place, count: int, empty: list[Place]) -> list[Move]:
    """The single moves that take a run across, by way of these cells and spaces."""
    cells = [place for place in empty if place.area is Area.CELL]
    spaces = [place for place in empty if place.area is Area.TABLEAU]
    return [*single_moves(source, target, count, cells, spaces)]
