"""Chooses the space for a game: the first that supports it among the fast ones, the plain ones and the literal one."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from core.rules import Rules
from core.solver.engine.space import EXACT, Space
from core.solver.plan import BestFirst, Step
from core.solver.shortcuts import Shortcut
from core.solver.spaces.cells.strategy import CELLS
from core.solver.spaces.columns.strategy import SPIDER, YUKON
from core.solver.spaces.gaps.strategy import GAPS
from core.solver.spaces.literal import LiteralSpace
from core.solver.spaces.matching.strategy import FOURS, GRID, LOWER, NEIGHBOUR, PAIRING, STACKING
from core.solver.spaces.piles.strategy import CHOSEN_BASE, GALLERY, GENERIC, PLACING, REDEALT
from core.solver.spaces.strategy import Strategy
from core.solver.spaces.twins.strategy import TWINS, WHOLE_PILES


def _nearest_first(rules: Rules, shortcuts: Shortcut) -> Iterator[Step]:
    yield BestFirst(2**62, EXACT, move_cost=1)


# Each of these is written for one shape of game, and may search a smaller game that has the same verdict.
FAST = (TWINS, WHOLE_PILES, CELLS, SPIDER, YUKON, NEIGHBOUR, PAIRING, LOWER, STACKING)
# A plain space has exactly the referee's moves when its shortcuts are off, and counts the cards that are concealed.
PLAIN = (PLACING, GENERIC, REDEALT, GALLERY, CHOSEN_BASE, GRID, FOURS, GAPS)
LITERAL = Strategy((), LiteralSpace, _nearest_first)


@lru_cache(maxsize=256)
def strategy_for(rules: Rules, shortcuts: Shortcut) -> Strategy:
    allowed = (fast for fast in FAST if Shortcut.SPECIALISTS in shortcuts or not fast.is_specialist)
    return _first_for(rules, allowed) or plain_strategy_for(rules)


@lru_cache(maxsize=256)
def plain_strategy_for(rules: Rules) -> Strategy:
    return _first_for(rules, PLAIN) or LITERAL


def _first_for(rules: Rules, choices: Iterable[Strategy]) -> Strategy | None:
    return next((choice for choice in choices if any(rules in supported for supported in choice.supports)), None)


def space_for(rules: Rules, shortcuts: Shortcut) -> Space:
    """A new space, which has yet to be loaded."""
    return strategy_for(rules, shortcuts).space(rules, shortcuts)
