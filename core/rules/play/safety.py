"""When sending a card home cannot lose a game. Auto-play and every search space take it from here.

A card is needed on the table only so that others can be built on it. In Klondike the 5♥ can hold the 4♠ or the 4♣. It
is spare once both are home, or could go home instead of landing on it, and the same is true of the red threes that
those two could hold. Cards are named as in `card_tables`.
"""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from core.rules.model.card_tables import NO_CARD, CardSet, CardTable, of_ranks
from core.rules.model.position import WASTE, Place, Position
from core.rules.model.words import Build, Direction, Lift
from core.rules.play.supported_rules import (
    ANY_COURSES,
    ANY_REDEAL,
    BUILDING,
    DEALT_TO_RESERVES,
    MUST_PLACE,
    OSMOSIS,
    Routes,
    up_to,
)
from core.rules.spec.record import Rules, piles_of

# After the last redeal, a game is one without redeals.
_REDEALT = BUILDING.but(redeal=ANY_REDEAL)
_DOWNWARD = _REDEALT.but(
    tableau_build=(Build.ALTERNATE, Build.SUIT, Build.ANY, Build.COLOUR, Build.OTHER_SUIT),
    tableau_lift=(Lift.ONE, Lift.RUN, Lift.SUIT_RUN, Lift.PILE, Lift.TOP_OR_PILE, Lift.ANY),
)
# Where nothing is built, a card is never needed, as long as no other card could take its place at home.
_NO_BUILDING = BUILDING.but(tableau_build=(Build.NONE,), tableau_count=up_to(60), decks=(1,), suits=(4,))
_UNBUILT = (_NO_BUILDING.but(**ANY_COURSES), _NO_BUILDING.but(**ANY_COURSES, **MUST_PLACE))
# That holds in Osmosis too, once the suit has its foundation. Which suit gets the next one is a real choice.
_OSMOSIS = (_NO_BUILDING.but(**OSMOSIS), _NO_BUILDING.but(**OSMOSIS, **MUST_PLACE))
# Where foundations take any suit, the 5♥ could take the place that the 5♠ needs, until all the fours are home.
_ANY_SUIT = BUILDING.but(
    suits=(4,),
    tableau_count=up_to(60),
    tableau_build=(Build.ALTERNATE, Build.SUIT, Build.ANY, Build.NONE),
    tableau_takes_from=(Routes.USUAL,),
    foundation_build=(Build.ANY,),
)
_ANY_SUIT_HOME = (_ANY_SUIT, _ANY_SUIT.but(**DEALT_TO_RESERVES), _ANY_SUIT.but(**MUST_PLACE))
# Building up or down in suit, with the 4♥ at home, only the 6♥ could land on the 5♥, and it could follow the 5♥ home
# instead. Cards must lift singly, or the 6♥ might have others on it.
_IN_SUIT_EITHER_WAY = _REDEALT.but(
    tableau_direction=(Direction.UP_OR_DOWN,),
    tableau_build=(Build.SUIT,),
    tableau_lift=(Lift.ONE,),
    decks=(1,),
    suits=(4,),
)
_FROM_BOTH_ENDS = _IN_SUIT_EITHER_WAY.but(**ANY_COURSES).but(foundations_meet=(True,))


class Safety(NamedTuple):
    # For each card, two sets. Once every copy of either set is home, the card is spare.
    spare_after: tuple[tuple[CardSet, CardSet], ...]
    # Until the last deal across, a card may be wanted to fill a space, hold off a refill or carry a dealt card away.
    waits_for_deals: bool
    # Which card drops into a space from the waste or the stock depends on when the space is made.
    waits_for_refills: bool


@lru_cache(maxsize=256)
def safety_of(rules: Rules) -> Safety | None:
    """None where no move home is known to be safe."""
    piles, deck = piles_of(rules), frozenset(rules.deck)
    spare_after: tuple[tuple[CardSet, CardSet], ...]
    has_own_places = not piles.foundations_overlap and all(rule.sequence.laps == 1 for rule in piles.foundations)
    is_unbuilt = has_own_places and any(rules in supported for supported in _UNBUILT)
    if is_unbuilt or rules in _IN_SUIT_EITHER_WAY or rules in _FROM_BOTH_ENDS:
        spare_after = ((NO_CARD, NO_CARD),) * 52
    elif any(rules in supported for supported in _OSMOSIS):
        # A card that waits for itself to be home is never spare.
        spare_after = tuple((NO_CARD, NO_CARD) if card % 13 else (frozenset([card]),) * 2 for card in range(52))
    elif any(rules in supported for supported in _ANY_SUIT_HOME):
        below = [NO_CARD, *(of_ranks([rank]) for rank in range(1, 13))]
        spare_after = tuple((below[card % 13], below[card % 13]) for card in range(52))
    elif rules in _DOWNWARD or rules in _DOWNWARD.but(**DEALT_TO_RESERVES):
        pile = piles.tableau[0]
        # A card can go home in place of landing, unless it carries other cards or has a double.
        stands_in = not pile.lifts.anything and len(deck) == len(rules.deck)
        built = pile.takes.on if rules.suits == 4 else tuple(cards & deck for cards in pile.takes.on)
        spare_after = _spare_after(built, piles.gives_back, stands_in)
    else:
        return None
    lifts_anything = any(rule.lift is Lift.ANY for rule in piles.tableau)
    troubled_by_deals = not piles.draw.onto_spaces or bool(piles.refilled) or lifts_anything
    return Safety(spare_after, piles.draw.deals_across and troubled_by_deals, piles.refills_from_waste)


def _spare_after(built: CardTable, gives_back: bool, stands_in: bool) -> tuple[tuple[CardSet, CardSet], ...]:
    table = []
    for card, children in enumerate(built):
        # Whatever could be built higher still is of the same suits and lower, so it is home before these are.
        above = children.union(*[built[child] for child in children])
        # The card's double must not be left with no foundation to go to.
        before = [card - 1] if card % 13 else []
        all_home = (above if gives_back else children).union(before)
        could_go = frozenset([other - 1 for other in above if other % 13] + before)
        table.append((all_home, could_go if stands_in else all_home))
    return tuple(table)


def is_safe(rules: Rules, position: Position, source: Place) -> bool:
    """Whether the top card of a pile, which a foundation takes, can go there without losing a win."""
    safety, piles = safety_of(rules), piles_of(rules)
    if safety is None or (safety.waits_for_deals and position.stock) or piles.has_redeal_left(position):
        return False
    pile = position.pile(source)
    if safety.waits_for_refills and (position.stock or position.waste) and (source == WASTE or len(pile) == 1):
        return False
    # With a card fewer, the next pass turns up other cards.
    if source == WASTE and piles.draw.at_a_time > 1 and position.pass_number != piles.draw.passes:
        return False
    names, copies = piles.names[position.base], len(rules.deck) // (rules.suits * rules.ranks)
    home = [names[card] for foundation in position.foundations for card in foundation]
    every_copy = set(home) if copies == 1 else {card for card, count in Counter(home).items() if count == copies}
    return any(needed <= every_copy for needed in safety.spare_after[names[pile[-1]]])
