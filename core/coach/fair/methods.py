"""How the fair player goes about each kind of game. The figures were tuned on deals numbered from 1,000,000."""

from typing import NamedTuple

from core.rules import Rules
from core.solver.engine.space import EXACT
from core.solver.shortcuts import ALL_SHORTCUTS
from core.solver.spaces.columns.kinds import SPIDER, YUKON
from core.solver.spaces.columns.styles import FAIR
from core.solver.spaces.matching.kinds import NEIGHBOUR
from core.solver.spaces.registry import kind_for
from core.solver.spaces.twins.kinds import TWINS

TO_THE_END = 1000


class Hindsight(NamedTuple):
    """A sample is searched with every card known. A *regret* is a card that the search turned, and then took back."""

    nodes: int = 400
    regrets: int = 10_000
    # This many regrets halve what a win is worth.
    halving: int = 10
    # In thousandths of a win.
    undecided: int = 100
    style: int = EXACT


class PlayOut(NamedTuple):
    """A sample is played on without peeking, and is worth less by the `prospect` that it ends with."""

    # For each look ahead.
    nodes: int = 60
    move_cost: int = 1
    draw_cost: int = 100
    # A prospect of this many points is a whole win less.
    points: int = 2000
    # What it costs besides to run out of moves, in thousandths of a win.
    stuck: int = 200
    # It stops before a draw once it has made this many.
    draws: int = TO_THE_END
    style: int = EXACT


class Method(NamedTuple):
    trial: Hindsight | PlayOut = Hindsight()
    # The nodes that one decision may take, and those of them that go to finding lines.
    effort: int = 200_000
    look_nodes: int = 1500
    # How many lines are tried.
    field: int = 12
    # What a line gives up for each place that it stands behind the first, in thousandths of a win.
    handicap: float = 0.5
    # Lines are found in the order of their prospects, and not of their lengths.
    is_guided: bool = False
    move_cost: int = 1
    draw_cost: int = 0
    style: int = EXACT
    # No one last move takes up the field.
    is_varied: bool = True


_BY_KIND = {
    TWINS: Method(),
    YUKON: Method(),
    NEIGHBOUR: Method(),
    SPIDER: Method(PlayOut(style=FAIR, draws=0), 500_000, 20_000, 8, 1, True, 1, 100, FAIR),
}


def method_for(rules: Rules) -> Method:
    return _BY_KIND.get(kind_for(rules, ALL_SHORTCUTS), Method(effort=100_000))
