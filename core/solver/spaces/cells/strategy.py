"""The games that the cell space takes, and the order of its searches."""

from collections.abc import Iterator
from itertools import count

from core.rules import Rules, piles_of
from core.rules.model.words import Build, Lift
from core.rules.play.supported_rules import BUILDING, NO_REFILL, Routes, up_to
from core.solver.plan import BestFirst, Dive, Exhaust, Refute, Step
from core.solver.shortcuts import Shortcut
from core.solver.spaces.cells.relaxed import RelaxedCellSpace
from core.solver.spaces.cells.space import CellSpace
from core.solver.spaces.cells.weights import ALL_HOME, KEEP_RUNS, MOVE_RUNS, NEXT_WEIGHTS, WEIGHTS
from core.solver.spaces.strategy import ANY_SUIT, FEW_CELLS, Strategy, best_weights_without_stock

_WITH_TWINS = BUILDING.but(
    decks=(1,),
    suits=(4,),
    tableau_count=range(1, 21),
    tableau_build=(Build.ALTERNATE, Build.ANY),
    tableau_lift=(Lift.ONE,),
    tableau_space_takes_from=(Routes.SAME,),
    tableau_refilled_from=(NO_REFILL,),
    reserve_count=(0,),
    stock_count=(0,),
)
# With more cells than this, too few deals are lost for the easier game to be worth searching.
_OFTEN_LOST = _WITH_TWINS.but(cell_count=up_to(2))
# Games in suit with no cell are left to the generic space, which has a safe move for them that this one lacks.
_IN_SUIT = _WITH_TWINS.but(tableau_build=(Build.SUIT,), cell_count=range(1, 11))


def _first_pass(nodes: int, weights: int, style: int, noise: int) -> Step:
    return BestFirst(nodes, style + weights * NEXT_WEIGHTS, noise, WEIGHTS[weights].move)


def _plan(rules: Rules, shortcuts: Shortcut) -> Iterator[Step]:
    """A search that goes astray early stays astray, so many short ones with different weights beat one long one."""
    best = best_weights_without_stock(piles_of(rules))
    yield _first_pass(400, best, MOVE_RUNS + KEEP_RUNS, 0)
    others = [weights for weights in range(len(WEIGHTS)) if weights != best]
    easier = RelaxedCellSpace(rules, shortcuts) if Shortcut.DEAD_ENDS in shortcuts and rules in _OFTEN_LOST else None
    # First all twins may swap. If that game is won, the five lowest ranks keep their suits, as they go home first.
    swap_styles = [2**rules.ranks - 2**lowest for lowest in (0, 5) if easier and lowest < rules.ranks]
    nodes = 400
    for turn in count():
        yield _first_pass(nodes, others[turn % len(others)], MOVE_RUNS + KEEP_RUNS + ALL_HOME * (turn % 2), 40)
        yield _first_pass(nodes if turn < 2 else 2 * nodes, best, MOVE_RUNS, 120)
        if turn < min(len(piles_of(rules).cells) - 2, 2):
            continue  # with so many cells, a loss is too rare to look for yet
        yield Exhaust(nodes * (2 if swap_styles else min(2 * turn + 1, 16)))
        if easier and swap_styles and turn:
            yield Refute(nodes * min(2 * turn, 8), easier, swap_styles[0])
            swap_styles = swap_styles[easier.was_won() :]
        if turn % 2:
            yield Dive(2 * nodes, MOVE_RUNS + ALL_HOME, 10)
        nodes *= 2


def _shorter_wins(rules: Rules) -> Iterator[BestFirst]:
    """Searches that charge more for each move than the plan's do, and so find shorter lines."""
    best = best_weights_without_stock(piles_of(rules))
    for weights, halves in ((best, 3), (best, 4), (best, 6), (FEW_CELLS, 3), (ANY_SUIT, 5)):
        yield BestFirst(3000, MOVE_RUNS + weights * NEXT_WEIGHTS, 0, WEIGHTS[weights].move * halves // 2)


CELLS = Strategy((_WITH_TWINS, _IN_SUIT), CellSpace, _plan, is_specialist=True, tidying=_shorter_wins)
