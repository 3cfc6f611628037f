"""Spaces for building games played on the columns alone. docs/solver-building.md explains them."""

from core.rules import Position, Rules
from core.rules.choices import Build, Direction, Family, Lift, Stock
from core.solver.engine.space import Space
from core.solver.plan import Shortcut
from core.solver.spaces.columns.spider import SpiderSpace
from core.solver.spaces.columns.yukon import YukonSpace


def column_space(rules: Rules, position: Position, shortcuts: Shortcut) -> Space | None:
    """A specialist for these rules, or None if neither fits. Each takes any valid position."""
    if (
        rules.family is not Family.BUILD
        or rules.cells
        or rules.reserves
        or rules.stock is Stock.WASTE
        or rules.direction is not Direction.DOWN
    ):
        return None
    if rules.lift in (Lift.SUIT_RUN, Lift.RUN) and rules.build is Build.ANY and rules.suits_leave:
        return SpiderSpace(rules, shortcuts)
    builds = ("suit",) if rules.suits_leave else ("suit", "alternate")
    if rules.lift is Lift.ANY and rules.build in builds and rules.decks == 1 and rules.suits == 4:
        return YukonSpace(rules, shortcuts)
    return None
