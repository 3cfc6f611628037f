"""Choose the card size and the seating for a game in a window."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from core.rules import Rules
from core.rules.model.words import Build, Family, Refill, Shape, Stock
from tui.table.layout import piles, shapes, showpieces
from tui.table.layout.bars import leading_reserves
from tui.table.layout.geometry import CARD_SIZES, Block, Size
from tui.table.layout.row import drawn_row

# Smaller cards are a last resort: folding piles often is better than using them.
_SMALLEST_ROOMY = Size(5, 3)


def is_drawn_row(rules: Rules) -> bool:
    return rules.stock is Stock.ROW


@lru_cache(maxsize=64)
def plan_for(rules: Rules, window: Size, row_length: int = 0) -> Block | None:
    """The seats with the largest cards that fit, or None if none do. Only a drawn row moves as the game goes on."""
    arrange = _arranger(rules, row_length)
    for roomy, sizes in ((True, CARD_SIZES[: CARD_SIZES.index(_SMALLEST_ROOMY) + 1]), (False, CARD_SIZES[-4:])):
        for size in sizes:
            for block in arrange(rules, size, window, roomy):
                if block and block.fits(window):
                    return block.centred(window)
    return None


def _arranger(rules: Rules, row_length: int) -> Callable[[Rules, Size, Size, bool], Iterator[Block | None]]:
    if rules.family is Family.CLOCK:
        return shapes.clock
    if rules.family is Family.ROW:
        return partial(drawn_row, row_length) if is_drawn_row(rules) else shapes.wrapped_row
    if rules.family is Family.BUILD and showpieces.is_showpiece(rules):
        return showpieces.arrangements
    # Cards that lie singly and are never built on, as in Carpet.
    stays_single = rules.build is Build.NONE and rules.refill is Refill.WASTE and set(rules.pile_sizes) == {1}
    if rules.grid_width or (stays_single and not leading_reserves(rules)):
        return shapes.grid
    return {Shape.PILES: piles.arrangements, Shape.PEAKS: shapes.peaks, Shape.SLOTS: shapes.slots}[rules.shape]
