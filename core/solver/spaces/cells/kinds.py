"""The games that the cell space takes, and the order of its searches."""

from collections.abc import Iterator
from itertools import count

from core.rules import Rules, piles_of
from core.rules.model.words import Build, Lift
from core.rules.play.supported_rules import BUILDING, NO_REFILL, Routes, up_to
from core.solver.plan import BestFirst, Dive, Exhaust, Refute, Step
from core.solver.shortcuts import Shortcut
from core.solver.spaces.cells import tactics
from core.solver.spaces.cells.blurred import RelaxedCellSpace
from core.solver.spaces.cells.space import CellSpace
from core.solver.spaces.cells.tactics import EAGER, HASTY, NEXT_WEIGHTS, UNSPLIT, WEIGHTS
from core.solver.spaces.kind import SpaceKind

_TWINNED = BUILDING.but(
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
_OFTEN_LOST = _TWINNED.but(cell_count=up_to(2))
# With no cell, the generic space has a safe move that this one lacks.
_IN_SUIT = _TWINNED.but(tableau_build=(Build.SUIT,), cell_count=range(1, 11))


def _best_weights(rules: Rules) -> int:
    build, cells = piles_of(rules).tableau[0].build, len(piles_of(rules).cells)
    if build is not Build.ALTERNATE:
        return tactics.IN_SUIT if build is Build.SUIT else tactics.ANY_SUIT
    return tactics.MANY_CELLS if cells > 2 else tactics.FEW_CELLS if cells else tactics.NO_CELLS


def _first_pass(nodes: int, weights: int, style: int, noise: int) -> Step:
    return BestFirst(nodes, style + weights * NEXT_WEIGHTS, noise, WEIGHTS[weights].move)


def _plan(rules: Rules, shortcuts: Shortcut) -> Iterator[Step]:
    """A search that goes astray early stays astray, so many short ones with different weights beat one long one."""
    best = _best_weights(rules)
    yield _first_pass(400, best, HASTY + UNSPLIT, 0)
    others = [weights for weights in range(len(WEIGHTS)) if weights != best]
    easier = RelaxedCellSpace(rules, shortcuts) if Shortcut.DEAD_ENDS in shortcuts and rules in _OFTEN_LOST else None
    # The lowest ranks are the ones that go home, and so the ones whose suits matter.
    blurs = [2**rules.ranks - 2**lowest for lowest in (0, 5) if easier and lowest < rules.ranks]
    nodes = 400
    for turn in count():
        yield _first_pass(nodes, others[turn % len(others)], HASTY + UNSPLIT + EAGER * (turn % 2), 40)
        yield _first_pass(nodes if turn < 2 else 2 * nodes, best, HASTY, 120)
        if turn < min(len(piles_of(rules).cells) - 2, 2):
            continue  # with so many cells, a loss is too rare to look for yet
        yield Exhaust(nodes * (2 if blurs else min(2 * turn + 1, 16)))
        if easier and blurs and turn:
            yield Refute(nodes * min(2 * turn, 8), easier, blurs[0])
            blurs = blurs[easier.was_won() :]
        if turn % 2:
            yield Dive(2 * nodes, HASTY + EAGER, 10)
        nodes *= 2


def _tidying(rules: Rules) -> Iterator[BestFirst]:
    """The first passes are in a hurry. These count each move for more."""
    best = _best_weights(rules)
    for weights, halves in ((best, 3), (best, 4), (best, 6), (tactics.FEW_CELLS, 3), (tactics.ANY_SUIT, 5)):
        yield BestFirst(3000, HASTY + weights * NEXT_WEIGHTS, 0, WEIGHTS[weights].move * halves // 2)


CELLS = SpaceKind((_TWINNED, _IN_SUIT), CellSpace, _plan, is_specialist=True, tidying=_tidying)
