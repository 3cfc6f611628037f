"""The games that the generic space plays, and those for which each of its shortcuts loses no win."""

from functools import lru_cache
from typing import NamedTuple

from core.rules import Rules
from core.rules.model.words import (
    Build,
    Direction,
    FaceDown,
    FoundationBuild,
    Lift,
    Redeal,
    Refill,
    Remove,
    Spaces,
    Stock,
)
from core.rules.play.safety import safety_of
from core.rules.play.supported_rules import ANY_REDEALS, BUILDING, EITHER, MATCHING, UpTo
from core.solver.shortcuts import Shortcut

_BY_SUITS = (Build.ALTERNATE, Build.SUIT, Build.ANY, Build.COLOUR, Build.OTHER_SUIT)
_EITHER_WAY = BUILDING.but(direction=(Direction.DOWN, Direction.UP_OR_DOWN), suits_leave=EITHER)
_MATCHING = MATCHING.but(
    remove=(Remove.NEIGHBOUR, Remove.TOTAL, Remove.PAIR, Remove.LOWER, Remove.GROUPS),
    groups=UpTo(13),
    same_suit=EITHER,
    stock=(Stock.NONE, Stock.WASTE, Stock.ACROSS, Stock.FOUNDATION, Stock.GAPS),
    piles=UpTo(60),
    face_down=UpTo(60, (FaceDown.NONE, FaceDown.COVERED)),
    slots=UpTo(60),
    cells=UpTo(2),
)
_ANY_PILES = _EITHER_WAY.but(
    suits=(1, 2, 3, 4),
    build=(*_BY_SUITS, Build.NONE),
    lift=(Lift.ONE, Lift.RUN, Lift.SUIT_RUN, Lift.PILE, Lift.TOP_OR_PILE, Lift.ANY),
    stock=(Stock.NONE, Stock.WASTE, Stock.ACROSS, Stock.RESERVES),
    refill=(Refill.NONE, Refill.RESERVE, Refill.WASTE, Refill.STOCK),
    foundations=UpTo(12),
    foundation_build=(FoundationBuild.SUIT, FoundationBuild.ANY, FoundationBuild.ALTERNATE, FoundationBuild.OSMOSIS),
    must_place=EITHER,
    cap=UpTo(52),
)
_REDEALS = {"redeals": ANY_REDEALS, "redeal": (Redeal.COLUMNS, Redeal.ROWS, Redeal.SWEEPS, Redeal.SHUFFLE)}
# A way to redeal changes nothing while there is no redeal.
PLAYED = (_ANY_PILES.but(redeal=_REDEALS["redeal"]), _MATCHING)
REDEALT = _ANY_PILES.but(**_REDEALS)
PLACED = _ANY_PILES.but(
    must_place=(True,),
    decks=(1,),
    cells=(0,),
    foundation_build=(FoundationBuild.SUIT, FoundationBuild.ANY, FoundationBuild.ALTERNATE),
)
WITH_GALLERY = _ANY_PILES.but(gallery=UpTo(4), redeal=_REDEALS["redeal"])

_SYMMETRY = (REDEALT, WITH_GALLERY, _MATCHING)
# A foundation that names its first card has it in place, unless cards come back.
_SUITLESS = _ANY_PILES.but(
    build=(Build.ANY, Build.NONE),
    lift=(Lift.ONE, Lift.RUN, Lift.PILE, Lift.TOP_OR_PILE, Lift.ANY),
    foundation_build=(FoundationBuild.ANY,),
    suits_leave=(False,),
    take_back=(False,),
)
_REACHING = _ANY_PILES.but(stock=(Stock.WASTE,), refill=(Refill.NONE, Refill.RESERVE), must_place=(False,))
_SAFE_HOME = REDEALT.but(refill=(Refill.NONE, Refill.RESERVE))
# Each card has one place at home, so sending home whatever can go is never wrong.
_DEADLOCKING = PLACED.but(suits=(4,), foundations=UpTo(0), foundation_build=(FoundationBuild.SUIT,))
_WAITING = BUILDING.but(
    decks=(1,),
    suits=(4,),
    cells=(0,),
    build=_BY_SUITS,
    direction=(Direction.DOWN, Direction.UP_OR_DOWN),
    lift=(Lift.ONE, Lift.RUN, Lift.SUIT_RUN),
    stock=(Stock.NONE, Stock.WASTE, Stock.RESERVES),
    refill=(Refill.NONE,),
)
_TURNING = _ANY_PILES.but(must_place=(True,))
_NO_DOUBLES = BUILDING.but(decks=(1,), suits=(4,))
# These two wait for the last redeal.
_IN_SUIT = _NO_DOUBLES.but(build=(Build.SUIT,), stock=(Stock.NONE, Stock.WASTE), **_REDEALS)
_STAYING_HOME = _IN_SUIT.but(direction=(Direction.DOWN, Direction.UP_OR_DOWN))
_JOINING = _IN_SUIT.but(lift=(Lift.ONE,), cells=(0,), spaces=(Spaces.KING, Spaces.NONE))
# Two parents of a card must take the same children, which in other suits they do not.
_KEEPING_RUNS = _NO_DOUBLES.but(lift=(Lift.RUN,), cells=(0,), spaces=(Spaces.ANY, Spaces.KING, Spaces.NONE))


class EnabledShortcuts(NamedTuple):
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
    # With the waste empty, a card that must be placed is turned before anything else is done.
    turns_at_once: bool
    ignores_suits: bool
    # A card leaves a foundation, or a reserve of its own, for a pile only when another card is to be built on it.
    waits_until_needed: bool
    sees_deadlocks: bool


@lru_cache(maxsize=256)
def enabled_shortcuts(rules: Rules, shortcuts: int) -> EnabledShortcuts:
    safety = safety_of(rules) if shortcuts & Shortcut.SAFE_MOVES and rules in _SAFE_HOME else None
    return EnabledShortcuts(
        symmetric=bool(shortcuts & Shortcut.SYMMETRY) and any(rules in support for support in _SYMMETRY),
        reaches_stock=bool(shortcuts & Shortcut.REACH_STOCK) and rules in _REACHING,
        sends_home=safety is not None,
        waits_for_deals=safety is not None and safety.waits_for_deals,
        takes_none_back=safety is not None and rules in _STAYING_HOME,
        joins_parents=safety is not None and rules in _JOINING,
        keeps_runs=bool(shortcuts & Shortcut.DOMINANCE) and rules in _KEEPING_RUNS,
        turns_at_once=bool(shortcuts & Shortcut.SAFE_MOVES) and rules in _TURNING,
        ignores_suits=bool(shortcuts & Shortcut.SYMMETRY) and rules in _SUITLESS,
        waits_until_needed=bool(shortcuts & Shortcut.DOMINANCE) and rules in _WAITING,
        sees_deadlocks=bool(shortcuts & Shortcut.DEAD_ENDS) and rules in _DEADLOCKING,
    )
