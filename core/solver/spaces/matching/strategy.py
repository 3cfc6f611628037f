"""The games that the matching spaces take, and the order of their searches."""

from collections.abc import Iterator
from itertools import count

from core.rules import Area, Rules
from core.rules.model.words import Effect
from core.rules.play.supported_rules import DRAWN_ROW, EITHER, FOURS_OF_A_RANK, LOWER_CARDS, NEIGHBOURS, PAIRS, up_to
from core.solver.engine.space import EXACT
from core.solver.plan import BestFirst, Dive, Exhaust, Refute, Step
from core.solver.shortcuts import Shortcut
from core.solver.spaces.matching.fours import FoursSpace
from core.solver.spaces.matching.grid import GridSpace
from core.solver.spaces.matching.lower import DISCARD_AT_ONCE, LowerSpace
from core.solver.spaces.matching.neighbour import BACKWARD, NeighbourSpace
from core.solver.spaces.matching.pairing import ENDLESS_PASSES, PairingSpace
from core.solver.spaces.matching.stacking import StackingSpace
from core.solver.spaces.strategy import Strategy

# Up to 20 piles, or any number of places in peaks.
_NEIGHBOUR = (NEIGHBOURS.but(tableau_count=up_to(20)), NEIGHBOURS.but(overlaps=(True,)))
_PAIRING = (PAIRS.but(tableau_count=up_to(20)), PAIRS.but(overlaps=(True,)))
_REVERSIBLE = NEIGHBOURS.but(stock_count=(0,), cell_count=(0,), foundation_stops_at_king=(False,))
_FEW_PASSES = PAIRS.but(draw_onto=(Area.WASTE,), draw_passes=range(1, 9))
_LOWER = LOWER_CARDS.but(tableau_count=up_to(20))
_GRID = PAIRS.but(grid_width=range(2, 10), closes_on_draw=EITHER)
_STACKS = (Effect.STACK, Effect.NOTHING)
_DEALT_ROW = DRAWN_ROW.but(
    row_is_drawn=(False,),
    row_keeps_cards=(False,),
    row_suit_match=_STACKS,
    row_rank_match=_STACKS,
    deal_unused=up_to(52),
)


def _restarts(other_style: int | None = None) -> Iterator[Step]:
    """Share the time between the exhaustive search and short dives, which escape a bad choice made early on.

    Another style, where there is one, gets a dive four times as long as its last whenever it has fallen behind.
    """
    nodes = other_nodes = 2000
    spent = 0
    for turn in count(1):
        yield Exhaust(nodes * turn)
        spent += nodes * turn
        if other_style is not None and spent >= other_nodes:
            yield Dive(other_nodes, other_style)
            other_nodes *= 4
        yield Dive(nodes + nodes * turn // 8, EXACT, 40)


def _neighbour_plan(rules: Rules, shortcuts: Shortcut) -> Iterator[Step]:
    return _restarts(BACKWARD if rules in _REVERSIBLE else None)


def _pairing_plan(rules: Rules, shortcuts: Shortcut) -> Iterator[Step]:
    yield Exhaust(500)
    if rules in _FEW_PASSES:
        yield Refute(100_000, PairingSpace(rules, shortcuts), ENDLESS_PASSES)
    yield from _restarts()


def _lower_plan(rules: Rules, shortcuts: Shortcut) -> Iterator[Step]:
    if Shortcut.DEAD_ENDS not in shortcuts:
        yield Dive(20_000, DISCARD_AT_ONCE)
        return
    # Remembered losses outlast a dive, so the next soon gets to where the last stopped, and its table stays small.
    for turn in count(1):
        nodes = 3000 * turn * min(turn, 8)
        yield Dive(nodes, DISCARD_AT_ONCE)
        yield Dive(nodes)


def _stacking_plan(rules: Rules, shortcuts: Shortcut) -> Iterator[Step]:
    """There are nearly always many wins, so most of the time goes to fresh starts."""
    for turn in count(1):
        yield Exhaust(100 + 5 * turn)
        yield Dive(300 + 10 * turn, EXACT, 4)


def _fours_plan(rules: Rules, shortcuts: Shortcut) -> Iterator[Step]:
    """A depth-first search would go round the stock thousands of times on its way to a win."""
    for turn in range(12):
        yield BestFirst(50_000 << turn, EXACT, 20, 1)


GRID = Strategy((_GRID,), GridSpace, lambda rules, shortcuts: _restarts())
FOURS = Strategy((FOURS_OF_A_RANK,), FoursSpace, _fours_plan)
NEIGHBOUR = Strategy(_NEIGHBOUR, NeighbourSpace, _neighbour_plan, short_dive=Dive(1000))
PAIRING = Strategy(_PAIRING, PairingSpace, _pairing_plan)
LOWER = Strategy((_LOWER,), LowerSpace, _lower_plan)
STACKING = Strategy((_DEALT_ROW,), StackingSpace, _stacking_plan)
