"""The games that the column spaces take, and the order of their searches."""

from collections.abc import Iterator
from itertools import count, islice

from core.rules import Area, Rules, piles_of
from core.rules.model.words import Build, Lift, Spaces
from core.rules.play.supported_rules import BUILDING, NO_REFILL, SUITS_LEAVE, Routes
from core.solver.plan import Beam, BestFirst, Dive, Exhaust, Refute, Step
from core.solver.shortcuts import Shortcut
from core.solver.spaces.columns.relaxed_yukon import RelaxedYukonSpace
from core.solver.spaces.columns.spider import SpiderSpace
from core.solver.spaces.columns.weights import BOLD, SHIFTING
from core.solver.spaces.columns.yukon import YukonSpace
from core.solver.spaces.strategy import Strategy

_COLUMNS = BUILDING.but(
    tableau_count=range(1, 21),
    tableau_space_takes_from=(Routes.SAME,),
    tableau_refilled_from=(NO_REFILL,),
    cell_count=(0,),
    reserve_count=(0,),
    draw_onto=(None, Area.TABLEAU),
)
_SPIDER = _COLUMNS.but(
    tableau_build=(Build.ANY,), tableau_lift=(Lift.RUN, Lift.SUIT_RUN), suits=(1, 2, 3, 4), **SUITS_LEAVE
)
_YUKON = _COLUMNS.but(tableau_build=(Build.SUIT, Build.ALTERNATE), tableau_lift=(Lift.ANY,), decks=(1,), suits=(4,))
_SCORPION = _YUKON.but(tableau_build=(Build.SUIT,), **SUITS_LEAVE)
_HAS_EASIER = _YUKON.but(tableau_build=(Build.ALTERNATE,), tableau_spaces=(Spaces.KING,), stock_count=(0,))


def _spider_plan(rules: Rules, shortcuts: Shortcut) -> Iterator[Step]:
    """Narrow beams, each with other weights and other noise, win most deals.

    After poor play most states die at the next deal, so the later beams begin each deal with sixteen times their width.
    """
    width = 8
    for style in range(BOLD, SHIFTING):
        yield Beam(width, 8, style, 60)
        yield Exhaust(40 * width)
        width += width // 5 + 1
    for style in range(SHIFTING, SHIFTING + 14):
        yield Beam(width, 16, style, 100, crowd=16)
        yield Exhaust(600 * width)
        width += width // 2


def _yukon_plan(rules: Rules, shortcuts: Shortcut) -> Iterator[Step]:
    """Wins come from many short, varied passes; losses from the easier game or, in suit, from the plain search."""
    in_suit = piles_of(rules).tableau[0].build is Build.SUIT
    yield Exhaust(5000) if in_suit else BestFirst(1000, BOLD, move_cost=2)
    easier = RelaxedYukonSpace(rules, shortcuts) if Shortcut.DEAD_ENDS in shortcuts and rules in _HAS_EASIER else None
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


def _refutations(easier: RelaxedYukonSpace, heights: list[int], nodes: int) -> Iterator[Step]:
    """A loss usually depends on a few ranks. Stop counting each rank in turn, unless the game can then be won."""
    counted = every = 2 ** len(heights) - 1
    for height in heights:
        yield Refute(nodes, easier, counted & ~(1 << height))
        if not easier.was_won():
            counted &= ~(1 << height)
    if counted != every:
        yield Refute(10 * nodes, easier, counted)
    yield Refute(20 * nodes, easier, every)


SPIDER = Strategy((_SPIDER,), SpiderSpace, _spider_plan, is_specialist=True)
YUKON = Strategy((_YUKON, _SCORPION), YukonSpace, _yukon_plan, is_specialist=True, short_dive=Dive(100, BOLD))
