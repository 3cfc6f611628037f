"""The games that the generic space plays, its shortcuts, and why none of those loses a win.

A card goes "home" when it goes to a foundation. Its "parents" are the cards that it can be built on, and its
"children" those that can be built on it. A "space" is an empty pile.
"""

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
# These two are used only after the last redeal.
_IN_SUIT = _NO_DOUBLES.but(tableau_build=(Build.SUIT,), draw_onto=(None, Area.WASTE), redeal=ANY_REDEAL)
_STAYING_HOME = _IN_SUIT.but(tableau_direction=(Direction.DOWN, Direction.UP_OR_DOWN))
_JOINING = _IN_SUIT.but(
    tableau_lift=(Lift.ONE,),
    tableau_spaces=(Spaces.KING, Spaces.NONE),
    tableau_space_takes_from=(Routes.SAME,),
    cell_count=(0,),
)
# Two parents of a card must take the same children. So this leaves out building on any other suit.
_KEEPING_RUNS = _NO_DOUBLES.but(tableau_lift=(Lift.RUN,), tableau_space_takes_from=(Routes.SAME,), cell_count=(0,))


class EnabledShortcuts(NamedTuple):
    """Those that are both asked for and sound in a game."""

    # Piles that play alike may change places. With the 9♠ alone on pile 1 and the 4♥ alone on pile 2, the game is the
    # same as with the two swapped, so both get one key, and a card is offered to only one of several like spaces. The
    # order counts again while cards are still to be dealt across the piles, or redealt.
    symmetric: bool
    # No move is a draw. Any card that draws can bring to the top of the waste is played directly, draws and all.
    # Drawing touches nothing else, so "draw, draw, 6♥ to 7♠, 5♣ from the waste" can as well be "6♥ to 7♠, draw, draw,
    # 5♣". The earliest pass that shows the card leaves the same cards in the same order, and no fewer passes.
    reaches_stock: bool
    # A card that `core.rules.play.safety` calls safe goes home at once, with no alternative tried.
    sends_home: bool
    # None is sent while cards are still to be dealt across: the 2♥ may be needed to keep its pile from being empty.
    waits_for_deals: bool
    # In suit, no card comes back from a foundation. With the 5♥ brought back only the 4♥ could go on it, and the 5♥
    # would be safe to send home again at once.
    takes_none_back: bool
    # In suit, the 5♥ goes onto the 6♥ at once if the 6♥ can go nowhere but home, because it lies on the 7♥ or is a
    # king in a space. The 5♥ must go home before the 6♥ can, so it is in nobody's way there. With no cells, and spaces
    # for kings at most, it had nowhere else to go.
    joins_parents: bool
    # A run is split only if the card that this uncovers can go home. Moving the 6♥ from the 7♠ to the 7♣ frees the 7♠
    # for the 6♦, but the 6♦ could as well go on the 7♣ itself, as both sevens take the same children.
    keeps_runs: bool
    # Where each turned card must be placed, the next is turned as soon as the waste is empty. Any move that could be
    # made before turning it can still be made after.
    turns_at_once: bool
    # Where piles and foundations all build in any suit, no rule tells the 5♥ from the 5♠, so the key leaves suits out.
    ignores_suits: bool
    # A card leaves a foundation, or a reserve where it is alone, for a pile only when a child is free to go on it.
    # Until a black five is free, the 6♥ on the 7♠ would only cover the seven, so that move can wait. A card at home is
    # also needed off the one beneath it, if that one is needed.
    waits_until_needed: bool
    # Where a card on a pile can only go home, give up if some never can. If the 9♥ lies on the 4♥, each waits for the
    # other; so do the 9♥ on the 4♠ and the 9♠ on the 4♥. `PlacingSpace.rehearse` finds these by sending home all that
    # can go, with every card of the stock at hand. Each card has one place at home, so no other order sends more.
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
