"""The games that the twin space takes, the order of its searches, and the easier games that it searches for others."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import count, repeat

from core.rules import Rules
from core.rules.choices import Lift, Passes, Refill, Spaces, Stock
from core.rules.support import BUILDING, UpTo
from core.solver.engine.space import EXACT, Space
from core.solver.plan import BestFirst, Dive, Exhaust, Refute, Step
from core.solver.shortcuts import Shortcut
from core.solver.spaces.kind import SpaceKind
from core.solver.spaces.twins.space import TwinSpace

# A run can always step from a parent to that parent's twin, and back.
_STEPPING = BUILDING.but(
    decks=(1,),
    suits=(4,),
    cells=(0,),
    reserves=UpTo(1),
    lift=(Lift.RUN,),
    stock=(Stock.NONE, Stock.WASTE),
    refill=(Refill.NONE, Refill.RESERVE),
    spaces=(Spaces.ANY, Spaces.KING, Spaces.NONE),
)
# Every move is also one of a game in which runs lift and any card of the stock can be played at any time.
_HAS_EASIER = _STEPPING.but(
    lift=(Lift.ONE, Lift.RUN, Lift.SUIT_RUN, Lift.PILE),
    stock=(Stock.WASTE,),
    spaces=(Spaces.ANY, Spaces.KING, Spaces.WASTE, Spaces.NONE),
)


@lru_cache(maxsize=64)
def _easier_rules(rules: Rules) -> Rules | None:
    """A loss in that game is a loss in this one. It has far fewer states, as the order of play stops mattering."""
    if rules not in _HAS_EASIER:
        return None
    spaces = Spaces.ANY if rules.spaces is Spaces.WASTE else rules.spaces
    easier = replace(rules, lift=Lift.RUN, spaces=spaces, draw=1, passes=Passes.UNLIMITED)
    return easier if easier != rules else None


def easier_spaces(rules: Rules, shortcuts: Shortcut) -> Iterator[Space]:
    """The space of the easier game, again and again, or nothing if there is none."""
    if Shortcut.SPECIALISTS in shortcuts and (easier := _easier_rules(rules)):
        yield from repeat(TwinSpace(easier, shortcuts))


def _plan(rules: Rules, shortcuts: Shortcut) -> Iterator[Step]:
    """Wins come soon or after a restart; nearly all of the time goes to proving losses."""
    easier, nodes = easier_spaces(rules, shortcuts), 1000
    for turn in count():
        yield Exhaust(nodes * min(turn + 1, 8))
        if turn % 2 and (space := next(easier, None)):
            yield Refute(4 * nodes, space)
        yield BestFirst(nodes // 2, EXACT, 8)
        for _ in range(2 ** (turn // 2)):
            yield Dive(nodes >> turn // 2, EXACT, 60)
        nodes *= 2


TWINS = SpaceKind((_STEPPING,), TwinSpace, _plan, is_specialist=True)
