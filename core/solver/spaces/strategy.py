"""How one shape of game is searched: in which space, and with which searches."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from core.rules import PileRules, Rules
from core.rules.model.words import Build, Family
from core.rules.play.supported_rules import SupportedRules
from core.solver.engine.space import Space
from core.solver.plan import BestFirst, Dive, Step
from core.solver.shortcuts import Shortcut

# The sorts of game without a stock for which weights were fitted. A space lists its weights in this order.
MANY_CELLS, FEW_CELLS, ANY_SUIT, NO_CELLS, IN_SUIT = range(5)


class Strategy(NamedTuple):
    # It takes a game that is in any one of these.
    supports: tuple[SupportedRules, ...]
    space: Callable[[Rules, Shortcut], Space]
    # The searches to try, in order. Once they end, the exhaustive search runs alone.
    plan: Callable[[Rules, Shortcut], Iterator[Step]]
    # Its moves are not the ones that a player makes, so it is used only with `Shortcut.SPECIALISTS`.
    is_specialist: bool = False
    # Brief searches for a shorter win, which are tried once there is one to be shown.
    tidying: Callable[[Rules], Iterable[BestFirst]] = lambda rules: ()
    # A search that often decides a position at once. The coach makes thousands of these for one hint.
    short_dive: Dive = Dive(150)


def best_weights_without_stock(piles: PileRules) -> int:
    build = piles.tableau[-1].build if piles.tableau else Build.NONE
    if build is not Build.ALTERNATE and piles.family is Family.BUILD:
        return IN_SUIT if build is Build.SUIT else ANY_SUIT
    return MANY_CELLS if len(piles.cells) > 2 else FEW_CELLS if piles.cells else NO_CELLS
