"""The game numbers of Green Felt's Klondike."""

from core.cards import CLUBS, DIAMONDS, HEARTS, SPADES, Pile, make_card

_SHUFFLES = 7


def greenfelt_deck(number: int) -> Pile:
    """In the order in which Green Felt deals it."""
    cards = [make_card(rank, suit) for suit in (CLUBS, DIAMONDS, HEARTS, SPADES) for rank in range(1, 14)]
    state = number
    for place in list(range(len(cards))) * _SHUFFLES:
        state = 16807 * state % (2**31 - 1)
        picked = state % len(cards)
        cards[place], cards[picked] = cards[picked], cards[place]
    return tuple(reversed(cards))
