"""When sending a card home cannot lose a game. Auto-play and every search space take it from here.

A card is needed only for others to be built on it. It is spare once all that could be built on it, and on those, is
home, or could go home in place of landing there. Cards are named as in `landing`.
"""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from core.rules.model.card_tables import NO_CARD, CardSet, CardTable, of_ranks
from core.rules.model.position import WASTE, Place, Position
from core.rules.model.words import Build, Direction, FoundationBuild, Lift, Redeal, Stock
from core.rules.play.supported_rules import ANY_REDEALS, BUILDING, EITHER, UpTo
from core.rules.spec.compiler import piles_of
from core.rules.spec.record import Rules

# After the last redeal, a game is one without redeals.
_REDEALT = BUILDING.but(redeals=ANY_REDEALS, redeal=(Redeal.COLUMNS, Redeal.ROWS, Redeal.SWEEPS, Redeal.SHUFFLE))
_DOWNWARD = _REDEALT.but(
    build=(Build.ALTERNATE, Build.SUIT, Build.ANY, Build.COLOUR, Build.OTHER_SUIT),
    lift=(Lift.ONE, Lift.RUN, Lift.SUIT_RUN, Lift.PILE, Lift.TOP_OR_PILE, Lift.ANY),
    stock=(Stock.NONE, Stock.WASTE, Stock.ACROSS, Stock.RESERVES),
)
# Where nothing is built, a card that has a place at home which no other card can take is never needed.
_UNBUILT = BUILDING.but(build=(Build.NONE,), decks=(1,), suits=(4,), must_place=EITHER, foundations=UpTo(12))
# A place in osmosis is such a one, once the suit has its foundation. Which suit gets the next is a real choice.
_OSMOSIS = _UNBUILT.but(foundations=UpTo(0), foundation_build=(FoundationBuild.OSMOSIS,))
# In any suit, cards of a rank compete for the foundations until all of the rank below are home.
_ANY_SUIT_HOME = BUILDING.but(
    build=(Build.ALTERNATE, Build.SUIT, Build.ANY, Build.NONE),
    foundation_build=(FoundationBuild.ANY,),
    stock=(Stock.NONE, Stock.WASTE, Stock.ACROSS, Stock.RESERVES),
    suits=(4,),
    must_place=EITHER,
    take_back=(False,),
)
# Up or down in suit, the one card that can be built on a card is the next to go home. A run would cover that one.
_SINGLE_FILE = _REDEALT.but(
    direction=(Direction.UP_OR_DOWN,), build=(Build.SUIT,), lift=(Lift.ONE,), decks=(1,), suits=(4,)
)
_FROM_BOTH_ENDS = _SINGLE_FILE.but(foundations=UpTo(8))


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
    has_own_places = not piles.homes_overlap and all(course.laps == 1 for course in rules.courses)
    if (
        rules in _SINGLE_FILE
        or (rules in _FROM_BOTH_ENDS and piles.homes_meet)
        or (rules in _UNBUILT and has_own_places)
    ):
        spare_after = ((NO_CARD, NO_CARD),) * 52
    elif rules in _OSMOSIS:
        # A card that waits for itself to be home is never spare.
        spare_after = tuple((NO_CARD, NO_CARD) if card % 13 else (frozenset([card]),) * 2 for card in range(52))
    elif rules in _ANY_SUIT_HOME:
        below = [NO_CARD, *(of_ranks([rank]) for rank in range(1, 13))]
        spare_after = tuple((below[card % 13], below[card % 13]) for card in range(52))
    elif rules in _DOWNWARD:
        pile = piles.tableau[0]
        # A card can go home in place of landing, unless it carries other cards or has a double.
        stands_in = not pile.lifts.anything and len(deck) == len(rules.deck)
        built = pile.takes.on if rules.suits == 4 else tuple(cards & deck for cards in pile.takes.on)
        spare_after = _spare_after(built, piles.gives_back, stands_in)
    else:
        return None
    troubled_by_deals = not piles.draw.onto_spaces or piles.refills or rules.lift is Lift.ANY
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
