"""The order in which the column games' searches are tried."""

from collections.abc import Iterator
from itertools import count, islice

from core.rules import Rules
from core.rules.choices import Build, Spaces, Stock
from core.solver.plan import Beam, BestFirst, Exhaust, Refute, Step
from core.solver.spaces.columns.slots import SlotSpace

# The first lossy style.
BOLD = 1
# Spider's first style that moves a whole pile to a space. That only steers the next deal, and no player could see why.
SHIFTING = BOLD + 12


def spider_plan() -> Iterator[Step]:
    """Many narrow beams, each with other weights and other noise, win sooner than a few wide ones."""
    width = 8
    for style in range(BOLD, BOLD + 55):
        yield Beam(width, 8, style, 60)
        yield Exhaust(40 * width)
        width += width // 5 + 1


def yukon_plan(rules: Rules, may_refute: bool) -> Iterator[Step]:
    """Wins come from many short, varied passes; losses from the easier game or, in suit, from the plain search."""
    in_suit = rules.build is Build.SUIT
    yield Exhaust(5000) if in_suit else BestFirst(1000, BOLD, move_cost=2)
    fits_slots = not in_suit and rules.spaces is Spaces.KING and rules.stock is Stock.NONE
    easier = SlotSpace(rules) if may_refute and fits_slots else None
    styles = count(BOLD + 1)
    heights = list(range(rules.ranks))
    for level in range(9):
        scale = 3**level
        for style in islice(styles, 2 << level):
            yield BestFirst(1000 * scale >> level, style, 40)
        if easier is not None:
            yield from _refutations(easier, heights, 300 * scale)
            heights.reverse()
        yield Exhaust((10_000 if in_suit else 500) * scale)


def _refutations(easier: SlotSpace, heights: list[int], nodes: int) -> Iterator[Step]:
    """A loss mostly hangs on a few ranks. Stop counting each in turn, unless the game can then be won."""
    counted = every = 2 ** len(heights) - 1
    for height in heights:
        yield Refute(nodes, easier, counted & ~(1 << height))
        if not easier.was_won():
            counted &= ~(1 << height)
    if counted != every:
        yield Refute(10 * nodes, easier, counted)
    yield Refute(20 * nodes, easier, every)
