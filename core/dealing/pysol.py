"""The game numbers of PySolFC."""

from core.cards import CLUBS, DIAMONDS, HEARTS, SPADES, Pile, make_card, suit_of
from core.dealing.microsoft import MICROSOFT_ORDER, microsoft_shuffle

_FIRST_OF_ITS_OWN = 32_000
# By how many suits are in use. With fewer than four, our spades stand for its clubs.
SUIT_ORDERS = {4: (CLUBS, SPADES, HEARTS, DIAMONDS), 2: (SPADES, SPADES, HEARTS, HEARTS), 1: (SPADES,) * 4}


def pysol_deck(ordered: Pile, number: int) -> Pile:
    """As many full decks as `ordered` has, of the same suits, in the order in which PySolFC deals them."""
    from random import Random

    suits = SUIT_ORDERS.get(len(set(map(suit_of, ordered))), SUIT_ORDERS[4]) * (len(ordered) // 52)
    cards = [make_card(rank, suit) for suit in suits for rank in range(1, 14)]
    if number < _FIRST_OF_ITS_OWN:
        return microsoft_shuffle(MICROSOFT_ORDER if len(cards) == 52 else cards, number)
    # Python promises to keep this one method's results for a seed, and not those of `shuffle`.
    uniform = Random(number).random
    for last in range(len(cards) - 1, 0, -1):
        picked = int(uniform() * (last + 1))
        cards[last], cards[picked] = cards[picked], cards[last]
    return tuple(reversed(cards))
