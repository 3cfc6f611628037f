"""Chooses the space for a game: a fast one, else the generic one, else the one that asks the referee."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from core.rules import Rules
from core.solver.engine.space import EXACT, Space
from core.solver.plan import BestFirst, Step
from core.solver.shortcuts import Shortcut
from core.solver.spaces.cells.kinds import CELLS
from core.solver.spaces.columns.kinds import SPIDER, YUKON
from core.solver.spaces.gaps.kinds import GAPS
from core.solver.spaces.kind import SpaceKind
from core.solver.spaces.literal import LiteralSpace
from core.solver.spaces.matching.kinds import FOURS, GRID, LOWER, NEIGHBOUR, PAIRING, STACKING
from core.solver.spaces.piles.kinds import CHOSEN_BASE, GALLERY, GENERIC, PLACING, REDEALT
from core.solver.spaces.twins.kinds import TWINS, WHOLE_PILES


def _nearest_first(rules: Rules, shortcuts: Shortcut) -> Iterator[Step]:
    yield BestFirst(2**62, EXACT, move_cost=1)


FAST = (TWINS, WHOLE_PILES, CELLS, SPIDER, YUKON, NEIGHBOUR, PAIRING, LOWER, STACKING)
# With no shortcut, each of these has exactly the referee's moves, and counts the cards that are concealed.
PLAIN = (PLACING, GENERIC, REDEALT, GALLERY, CHOSEN_BASE, GRID, FOURS, GAPS)
LITERAL = SpaceKind((), LiteralSpace, _nearest_first)


@lru_cache(maxsize=256)
def kind_for(rules: Rules, shortcuts: Shortcut) -> SpaceKind:
    allowed = (kind for kind in FAST if Shortcut.SPECIALISTS in shortcuts or not kind.is_specialist)
    return _first_for(rules, allowed) or plain_kind_for(rules)


@lru_cache(maxsize=256)
def plain_kind_for(rules: Rules) -> SpaceKind:
    return _first_for(rules, PLAIN) or LITERAL


def _first_for(rules: Rules, kinds: Iterable[SpaceKind]) -> SpaceKind | None:
    return next((kind for kind in kinds if any(rules in support for support in kind.supports)), None)


def space_for(rules: Rules, shortcuts: Shortcut) -> Space:
    """A new space, which has yet to be loaded."""
    return kind_for(rules, shortcuts).space(rules, shortcuts)
