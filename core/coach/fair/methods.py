"""How the fair player goes about each kind of game. The figures were tuned on deals numbered from 1,000,000.

A decision has two stages. A *look ahead* over the known cards finds candidate lines, each of which ends by showing a
card. Then *trials* measure each candidate on samples: ways in which the unseen cards could lie.
"""

from typing import NamedTuple

from core.rules import Rules, piles_of
from core.solver.engine.space import EXACT
from core.solver.shortcuts import ALL_SHORTCUTS
from core.solver.spaces.columns.strategy import SPIDER, YUKON
from core.solver.spaces.columns.weights import BOLD, FAIR
from core.solver.spaces.matching.strategy import FOURS, NEIGHBOUR
from core.solver.spaces.piles.strategy import GALLERY, PLACING
from core.solver.spaces.piles.tactics import BLIND_PLACING
from core.solver.spaces.registry import strategy_for
from core.solver.spaces.twins.strategy import TWINS


class LookAheadSettings(NamedTuple):
    nodes: int = 3000
    style: int = EXACT
    # States are taken in the order of their estimated cost (`Space.prospect`), and not of their distance.
    is_guided: bool = False
    # What each move, and a draw, adds to that cost.
    move_cost: int = 1
    draw_cost: int = 0
    # Moves can mostly be made in any order, so a line that puts off turning a card is left out.
    commutes: bool = False
    # A line goes on past the cards that it turns, leaving them alone, and ends only with a draw.
    ends_with_draw: bool = False


class SearchTrialSettings(NamedTuple):
    """A sample is searched with every card known. Short dives in changing orders find far more wins than a long one."""

    nodes: int = 150
    dives: int = 4
    style: int = EXACT
    # The space has a `lasting_key`, so what is proved of a sample after one line serves the others.
    shares_memory: bool = False


class PlayOutSettings(NamedTuple):
    """A sample is played on without peeking."""

    search: LookAheadSettings
    # If not 0, play stops before the next deal, where an estimated cost of this much takes a whole win off its worth.
    cost_of_a_win: int = 0
    # A lost game is worth a little, and half as much if it ends with this score.
    half_worth_score: int = 1


class Method(NamedTuple):
    search: LookAheadSettings = LookAheadSettings()
    # The most candidates that are tried; below 64.
    most_lines: int = 12
    trial: SearchTrialSettings | PlayOutSettings = SearchTrialSettings()
    # The nodes that one decision may take.
    effort: int = 90_000
    # Taken off a line's worth for each line that the look ahead ranked above it, in thousandths of a win.
    handicap: float = 0.2


_SPIDER_SEARCH = LookAheadSettings(10_000, FAIR, is_guided=True, move_cost=3, draw_cost=190)
_PLACING_SEARCH = LookAheadSettings(500, BLIND_PLACING, is_guided=True)
_BY_STRATEGY = {
    TWINS: Method(LookAheadSettings(commutes=True), 32, SearchTrialSettings(100, 12, shares_memory=True), 700_000),
    YUKON: Method(
        LookAheadSettings(8000, BOLD + 1, commutes=True),
        48,
        SearchTrialSettings(100, 10, BOLD, shares_memory=True),
        360_000,
    ),
    NEIGHBOUR: Method(
        LookAheadSettings(is_guided=True), 60, SearchTrialSettings(1000, 12, shares_memory=True), 3_500_000, 0.03
    ),
    PLACING: Method(_PLACING_SEARCH, 8, PlayOutSettings(_PLACING_SEARCH._replace(nodes=30), 0, 1000), 50_000),
    SPIDER: Method(_SPIDER_SEARCH, 8, PlayOutSettings(_SPIDER_SEARCH._replace(nodes=120), 2000, 1000), 500_000, 1),
}
# With every card known nearly every such deal is won, whatever is played, so a search tells nothing.
_COVERED_NEIGHBOURS = Method(
    LookAheadSettings(is_guided=True),
    16,
    PlayOutSettings(LookAheadSettings(60, is_guided=True, move_cost=0, ends_with_draw=True)),
    900_000,
    0.1,
)
_ONE_SUIT_SEARCH = _SPIDER_SEARCH._replace(move_cost=6, draw_cost=269)
_ONE_SUIT = Method(
    _ONE_SUIT_SEARCH, 12, PlayOutSettings(_ONE_SUIT_SEARCH._replace(nodes=150), 3000, 1000), 900_000, 0.5
)
# Where any stock card can be had at any time, the lines are few and close in worth, so more samples pay.
_FREE_STOCK = _BY_STRATEGY[TWINS]._replace(effort=1_200_000)
# Short trials find no win here, so the line with the lowest estimated cost is taken.
_WITHOUT_TRIALS = Method(LookAheadSettings(20_000, is_guided=True), 1)
# A long stock that is turned by itself is beyond short searches too, but play-outs often get to its end.
_LONG_STOCK = Method(
    LookAheadSettings(500, is_guided=True), 8, PlayOutSettings(LookAheadSettings(30, is_guided=True), 0, 1000), 50_000
)


def method_for(rules: Rules) -> Method:
    strategy, piles = strategy_for(rules, ALL_SHORTCUTS), piles_of(rules)
    if strategy is NEIGHBOUR and any(piles.face_down_counts):
        return _COVERED_NEIGHBOURS
    if strategy is TWINS and piles.stock_is_free:
        return _FREE_STOCK
    if strategy is SPIDER and rules.suits == 1:
        return _ONE_SUIT
    if piles.shuffles or strategy in (FOURS, GALLERY):
        return _WITHOUT_TRIALS
    return _BY_STRATEGY.get(strategy, _LONG_STOCK if piles.waste.refilled_from else Method())
