"""The games that the generic space plays, and those for which each of its shortcuts loses no win."""

from functools import lru_cache
from typing import NamedTuple

from core.rules import Area, Rules, piles_of
from core.rules.model.words import Build, Direction, Lift, Remove, Spaces, Start
from core.rules.play.safety import safety_of
from core.rules.play.supported_rules import (
    ANY_COURSES,
    ANY_REDEAL,
    ANYTHING,
    BUILDING,
    EITHER,
    FROM_RESERVE,
    FROM_STOCK,
    LOWER_CARDS,
    MUST_PLACE,
    NEIGHBOURS,
    NO_REFILL,
    PAIRS,
    Each,
    Routes,
    up_to,
)
from core.solver.shortcuts import Shortcut

_BY_SUITS = (Build.ALTERNATE, Build.SUIT, Build.ANY, Build.COLOUR, Build.OTHER_SUIT)
_GROUPS = PAIRS.but(matching=(Remove.GROUPS,), discarding_same_suit=EITHER, discarding_in_different_suits=ANYTHING)
_MATCHING = (NEIGHBOURS, PAIRS, _GROUPS, LOWER_CARDS)
# The tables say what each pile takes and lifts, and where from, so the piles may all differ.
_ANY_PILES = BUILDING.but(
    suits=(1, 2, 3, 4),
    tableau_count=up_to(60),
    tableau_build=Each((*_BY_SUITS, Build.NONE)),
    tableau_direction=Each(
        (Direction.DOWN, Direction.UP, Direction.UP_OR_DOWN, Direction.SAME_RANK, Direction.ANY_RANK)
    ),
    tableau_step=Each(range(1, 13)),
    tableau_wraps=Each(EITHER),
    tableau_spaces=Each((Spaces.ANY, Spaces.KING, Spaces.ACE, Spaces.NONE)),
    tableau_lift=Each((Lift.ONE, Lift.RUN, Lift.SUIT_RUN, Lift.PILE, Lift.TOP_OR_PILE, Lift.ANY)),
    tableau_capacity=ANYTHING,
    tableau_takes_from=ANYTHING,
    tableau_space_takes_from=ANYTHING,
    tableau_refilled_from=ANYTHING,
    cell_takes_from=ANYTHING,
    cell_refilled_from=ANYTHING,
    reserve_refilled_from=ANYTHING,
    waste_refilled_from=(NO_REFILL, FROM_STOCK),
    foundation_build=Each(_BY_SUITS),
    foundation_direction=(Direction.UP, Direction.ANY_RANK),
    foundation_suit=ANYTHING,
    foundation_follows=ANYTHING,
    foundation_collects=EITHER,
    foundation_takes_from=ANYTHING,
    draw_onto=(None, Area.WASTE, Area.TABLEAU, Area.RESERVE, Routes.IRREGULAR),
    draw_last_onto=ANYTHING,
    draw_waits_for_waste=EITHER,
    **ANY_COURSES,
)
PLAYED = (_ANY_PILES, *_MATCHING)
REDEALT = _ANY_PILES.but(redeal=ANY_REDEAL)
WITH_GALLERY = _ANY_PILES.but(tableau_course=ANYTHING, gallery_width=up_to(12), kept=up_to(156))
WITH_CHOSEN_BASE = _ANY_PILES.but(deal_start=(Start.CHOICE, Start.OPENING_CHOICE))
_MUST_PLACE = BUILDING.but(suits=(1, 2, 3, 4), tableau_capacity=ANYTHING, **MUST_PLACE)
PLACED = _MUST_PLACE.but(
    decks=(1,), cell_count=(0,), foundation_build=(Build.SUIT, Build.ANY, Build.ALTERNATE), **ANY_COURSES
)

_SYMMETRY = (REDEALT, WITH_GALLERY, WITH_CHOSEN_BASE, *_MATCHING)
_SUITLESS = _ANY_PILES.but(
    tableau_build=Each((Build.ANY, Build.NONE)),
    tableau_lift=Each((Lift.ONE, Lift.RUN, Lift.PILE, Lift.TOP_OR_PILE, Lift.ANY)),
    foundation_build=(Build.ANY,),
    foundation_suit=(None,),
    foundation_collects=(False,),
)
_NOT_FROM_WASTE = Each((NO_REFILL, FROM_RESERVE))
_ONLY_TABLEAU_REFILLS = dict.fromkeys(
    ("cell_refilled_from", "reserve_refilled_from", "waste_refilled_from"), (NO_REFILL,)
)
_REACHING = _ANY_PILES.but(
    draw_onto=(Area.WASTE,),
    draw_waits_for_waste=(False,),
    tableau_refilled_from=_NOT_FROM_WASTE,
    **_ONLY_TABLEAU_REFILLS,
)
_SAFE_HOME = REDEALT.but(tableau_refilled_from=_NOT_FROM_WASTE)
# Each card has one place at home, so sending home whatever can go is never wrong.
_DEADLOCKING = _MUST_PLACE.but(decks=(1,), suits=(4,), cell_count=(0,))
_TURNING = _ANY_PILES.but(**MUST_PLACE, **_ONLY_TABLEAU_REFILLS)
_NO_DOUBLES = BUILDING.but(decks=(1,), suits=(4,))
_WAITING = _NO_DOUBLES.but(
    tableau_build=_BY_SUITS,
    tableau_direction=(Direction.DOWN, Direction.UP_OR_DOWN),
    tableau_lift=(Lift.ONE, Lift.RUN, Lift.SUIT_RUN),
    tableau_refilled_from=(NO_REFILL,),
    cell_count=(0,),
    draw_onto=(None, Area.WASTE, Area.RESERVE),
    draw_last_onto=ANYTHING,
)
# These two wait for the last redeal.
_IN_SUIT = _NO_DOUBLES.but(tableau_build=(Build.SUIT,), draw_onto=(None, Area.WASTE), redeal=ANY_REDEAL)
_STAYING_HOME = _IN_SUIT.but(tableau_direction=(Direction.DOWN, Direction.UP_OR_DOWN))
_JOINING = _IN_SUIT.but(
    tableau_lift=(Lift.ONE,),
    tableau_spaces=(Spaces.KING, Spaces.NONE),
    tableau_space_takes_from=(Routes.SAME,),
    cell_count=(0,),
)
# Two parents of a card must take the same children, which in other suits they do not.
_KEEPING_RUNS = _NO_DOUBLES.but(tableau_lift=(Lift.RUN,), tableau_space_takes_from=(Routes.SAME,), cell_count=(0,))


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
    # A foundation that names its first card, as in "AC to K", would tell the clubs apart if that card could leave.
    keeps_named_cards = not any(
        rule.sequence.suit is not None and rule.gives_to for rule in piles_of(rules).foundations
    )
    return EnabledShortcuts(
        symmetric=bool(shortcuts & Shortcut.SYMMETRY) and any(rules in support for support in _SYMMETRY),
        reaches_stock=bool(shortcuts & Shortcut.REACH_STOCK) and rules in _REACHING,
        sends_home=safety is not None,
        waits_for_deals=safety is not None and safety.waits_for_deals,
        takes_none_back=safety is not None and rules in _STAYING_HOME,
        joins_parents=safety is not None and rules in _JOINING,
        keeps_runs=bool(shortcuts & Shortcut.DOMINANCE) and rules in _KEEPING_RUNS,
        turns_at_once=bool(shortcuts & Shortcut.SAFE_MOVES) and rules in _TURNING,
        ignores_suits=bool(shortcuts & Shortcut.SYMMETRY) and keeps_named_cards and rules in _SUITLESS,
        waits_until_needed=bool(shortcuts & Shortcut.DOMINANCE) and rules in _WAITING,
        sees_deadlocks=bool(shortcuts & Shortcut.DEAD_ENDS) and rules in _DEADLOCKING,
    )
