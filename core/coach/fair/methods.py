"""How the fair player goes about each kind of game. The figures were tuned on deals numbered from 1,000,000."""

from typing import NamedTuple

from core.rules import Rules, piles_of
from core.solver.engine.space import EXACT
from core.solver.shortcuts import ALL_SHORTCUTS
from core.solver.spaces.columns.kinds import SPIDER, YUKON
from core.solver.spaces.columns.styles import BOLD, FAIR
from core.solver.spaces.matching.kinds import FOURS, NEIGHBOUR
from core.solver.spaces.piles.kinds import GALLERY, PLACING
from core.solver.spaces.piles.tactics import BLIND_PLACING
from core.solver.spaces.registry import kind_for
from core.solver.spaces.twins.kinds import TWINS


class Foresight(NamedTuple):
    """A look ahead over the cards that are known."""

    nodes: int = 3000
    style: int = EXACT
    # States are taken in the order of their prospects, and not of their distance.
    is_guided: bool = False
    # What each move, and a draw, adds to a prospect.
    move_cost: int = 1
    draw_cost: int = 0
    # The order of two moves seldom matters, so no line need put off turning a card.
    commutes: bool = False
    # A line goes on past the cards that it turns, leaving them alone, and ends only with a draw.
    goes_on: bool = False


class Hindsight(NamedTuple):
    """A sample is searched with every card known. Short dives in changing orders find far more wins than a long one."""

    nodes: int = 150
    dives: int = 4
    style: int = EXACT
    # The space has a `lasting_key`, so what is proved of a sample after one line serves the others.
    shares: bool = False


class PlayOut(NamedTuple):
    """A sample is played on without peeking."""

    search: Foresight
    # It stops before the next deal, where a prospect of this many points is a whole win less. 0 plays to the end.
    horizon_points: int = 0
    # A lost game is worth a little, and half as much if it ends with a score of this many points.
    far_miss: int = 1


class Method(NamedTuple):
    search: Foresight = Foresight()
    # The most lines that are tried; below 64.
    field: int = 12
    trial: Hindsight | PlayOut = Hindsight()
    # The nodes that one decision may take.
    effort: int = 90_000
    # What a line gives up for each place that it stands behind the first, in thousandths of a win.
    handicap: float = 0.2


_SPIDER_SEARCH = Foresight(10_000, FAIR, is_guided=True, move_cost=3, draw_cost=190)
_PLACING_SEARCH = Foresight(500, BLIND_PLACING, is_guided=True)
_BY_KIND = {
    TWINS: Method(Foresight(commutes=True), 32, Hindsight(100, 12, shares=True), 700_000),
    YUKON: Method(Foresight(8000, BOLD + 1, commutes=True), 48, Hindsight(100, 10, BOLD, shares=True), 360_000),
    NEIGHBOUR: Method(Foresight(is_guided=True), 60, Hindsight(1000, 12, shares=True), 3_500_000, 0.03),
    PLACING: Method(_PLACING_SEARCH, 8, PlayOut(_PLACING_SEARCH._replace(nodes=30), 0, 1000), 50_000),
    SPIDER: Method(_SPIDER_SEARCH, 8, PlayOut(_SPIDER_SEARCH._replace(nodes=120), 2000, 1000), 500_000, 1),
}
# With hindsight nearly every such deal is won, whatever is played.
_COVERED_NEIGHBOURS = Method(
    Foresight(is_guided=True), 16, PlayOut(Foresight(60, is_guided=True, move_cost=0, goes_on=True)), 900_000, 0.1
)


_ONE_SUIT_SEARCH = _SPIDER_SEARCH._replace(move_cost=6, draw_cost=269)
_ONE_SUIT = Method(_ONE_SUIT_SEARCH, 12, PlayOut(_ONE_SUIT_SEARCH._replace(nodes=150), 3000, 1000), 900_000, 0.5)
# The lines are fewer and closer than where the order of the stock matters, so more samples pay.
_FREE_STOCK = _BY_KIND[TWINS]._replace(effort=1_200_000)
# Short trials find no win here, so the line with the best prospect is taken.
_BY_PROSPECT = Method(Foresight(20_000, is_guided=True), 1)


def method_for(rules: Rules) -> Method:
    kind = kind_for(rules, ALL_SHORTCUTS)
    if kind is NEIGHBOUR and any(rules.face_down_counts):
        return _COVERED_NEIGHBOURS
    if kind is TWINS and piles_of(rules).stock_is_free:
        return _FREE_STOCK
    if kind is SPIDER and rules.suits == 1:
        return _ONE_SUIT
    if piles_of(rules).shuffles or kind in (FOURS, GALLERY):
        return _BY_PROSPECT
    return _BY_KIND.get(kind, Method())
