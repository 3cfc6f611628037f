"""The deal numbers of Microsoft FreeCell (with the larger ones of FreeCell Pro), PySolFC and Green Felt."""

from collections.abc import Sequence

from core.cards import CLUBS, DIAMONDS, HEARTS, SPADES, Card, Pile, make_card, suit_of

PILE_SIZES = (7, 7, 7, 7, 6, 6, 6, 6)
_MICROSOFT_ORDER = tuple(make_card(rank, suit) for rank in range(1, 14) for suit in (CLUBS, DIAMONDS, HEARTS, SPADES))


def microsoft_deck(number: int) -> Pile:
    """The deck that gives Microsoft's layout when it is dealt column by column."""
    by_rows, columns = _microsoft_shuffle(_MICROSOFT_ORDER, number), len(PILE_SIZES)
    return tuple(card for column in range(columns) for card in by_rows[column::columns])


def _microsoft_shuffle(deck: Sequence[Card], number: int) -> Pile:
    """The cards in the order in which they are picked."""
    mask, added = (0x7FFF, 0) if number < 2**31 else (0x7FFF, 0x8000) if number < 2**32 else (0xFFFF, 1)
    cards, state, picks = list(deck), number, []
    while cards:
        state = (214013 * state + 2531011) % 2**32
        picked = ((state >> 16 & mask) + added) % len(cards)
        cards[picked], cards[-1] = cards[-1], cards[picked]
        picks.append(cards.pop())
    return tuple(picks)


# Below this number, PySolFC shuffles as Microsoft does.
_FIRST_PYSOL_NUMBER = 32_000
# The order of PySolFC's unshuffled suits, by how many are in use. With fewer than four, our spades are its clubs.
SUIT_ORDERS = {4: (CLUBS, SPADES, HEARTS, DIAMONDS), 2: (SPADES, SPADES, HEARTS, HEARTS), 1: (SPADES,) * 4}


def pysol_deck(ordered: Pile, number: int) -> Pile:
    """As many full decks as `ordered` has, of the same suits, in the order in which PySolFC deals them."""
    from random import Random

    suits = SUIT_ORDERS.get(len(set(map(suit_of, ordered))), SUIT_ORDERS[4]) * (len(ordered) // 52)
    cards = [make_card(rank, suit) for suit in suits for rank in range(1, 14)]
    if number < _FIRST_PYSOL_NUMBER:
        return _microsoft_shuffle(_MICROSOFT_ORDER if len(cards) == 52 else cards, number)
    # Python promises to keep this one method's results for a seed, and not those of `shuffle`.
    uniform = Random(number).random
    for last in range(len(cards) - 1, 0, -1):
        picked = int(uniform() * (last + 1))
        cards[last], cards[picked] = cards[picked], cards[last]
    return tuple(reversed(cards))


_GREEN_FELT_SHUFFLES = 7


def greenfelt_deck(number: int) -> Pile:
    """In the order in which Green Felt deals it."""
    cards = [make_card(rank, suit) for suit in (CLUBS, DIAMONDS, HEARTS, SPADES) for rank in range(1, 14)]
    state = number
    for place in list(range(len(cards))) * _GREEN_FELT_SHUFFLES:
        state = 16807 * state % (2**31 - 1)
        picked = state % len(cards)
        cards[place], cards[picked] = cards[picked], cards[place]
    return tuple(reversed(cards))
