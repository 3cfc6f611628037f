"""The games that the generic space plays, and those for which each of its shortcuts loses no win."""

from functools import lru_cache
from typing import NamedTuple

from core.rules import Rules
from core.rules.choices import Build, Direction, FaceDown, Lift, Refill, Remove, Spaces, Stock
from core.rules.safety import safety_of
from core.rules.support import BUILDING, EITHER, MATCHING, UpTo
from core.solver.shortcuts import Shortcut

_BY_SUITS = (Build.ALTERNATE, Build.SUIT, Build.ANY, Build.COLOUR, Build.OTHER_SUIT)
_EITHER_WAY = BUILDING.but(direction=(Direction.DOWN, Direction.UP_OR_DOWN), suits_leave=EITHER)
_MATCHING = MATCHING.but(
    remove=(Remove.NEIGHBOUR, Remove.TOTAL, Remove.PAIR, Remove.LOWER),
    stock=(Stock.NONE, Stock.WASTE, Stock.ACROSS, Stock.FOUNDATION, Stock.GAPS),
    piles=UpTo(60),
    face_down=UpTo(60, (FaceDown.NONE, FaceDown.COVERED)),
    slots=UpTo(60),
    cells=UpTo(2),
)
PLAYED = (_EITHER_WAY.but(build=_BY_SUITS), _MATCHING)

_SYMMETRY = (_EITHER_WAY.but(build=_BY_SUITS), _MATCHING)
_REACHING = _EITHER_WAY.but(build=_BY_SUITS, stock=(Stock.WASTE,), refill=(Refill.NONE, Refill.RESERVE))
_SAFE_HOME = _EITHER_WAY.but(
    build=_BY_SUITS, lift=(Lift.ONE, Lift.RUN, Lift.SUIT_RUN, Lift.PILE), refill=(Refill.NONE, Refill.RESERVE)
)
_NO_DOUBLES = BUILDING.but(decks=(1,), suits=(4,))
_IN_SUIT = _NO_DOUBLES.but(build=(Build.SUIT,), stock=(Stock.NONE, Stock.WASTE))
_STAYING_HOME = _IN_SUIT.but(direction=(Direction.DOWN, Direction.UP_OR_DOWN))
_JOINING = _IN_SUIT.but(lift=(Lift.ONE,), cells=(0,), spaces=(Spaces.KING, Spaces.NONE))
# Two parents of a card must take the same children, which in other suits they do not.
_KEEPING_RUNS = _NO_DOUBLES.but(lift=(Lift.RUN,), cells=(0,), spaces=(Spaces.ANY, Spaces.KING, Spaces.NONE))


class Claims(NamedTuple):
    """The shortcuts that are both asked for and sound. docs/solver-building.md gives the reasons."""

    symmetric: bool
    reaches_stock: bool
    sends_home: bool
    # None is sent while cards are still to be dealt across.
    waits_for_deals: bool
    # A card that is safe at home would only return there at once.
    takes_none_back: bool
    joins_parents: bool
    keeps_runs: bool


@lru_cache(maxsize=256)
def claims_for(rules: Rules, shortcuts: int) -> Claims:
    safety = safety_of(rules) if shortcuts & Shortcut.SAFE_MOVES and rules in _SAFE_HOME else None
    return Claims(
        symmetric=bool(shortcuts & Shortcut.SYMMETRY) and any(rules in support for support in _SYMMETRY),
        reaches_stock=bool(shortcuts & Shortcut.REACH_STOCK) and rules in _REACHING,
        sends_home=safety is not None,
        waits_for_deals=safety is not None and safety.waits_for_deals,
        takes_none_back=safety is not None and rules in _STAYING_HOME,
        joins_parents=safety is not None and rules in _JOINING,
        keeps_runs=bool(shortcuts & Shortcut.DOMINANCE) and rules in _KEEPING_RUNS,
    )
