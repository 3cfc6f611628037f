"""The deal numbers of Microsoft FreeCell, and the larger ones that FreeCell Pro added."""

from collections.abc import Sequence

from core.cards import CLUBS, DIAMONDS, HEARTS, SPADES, Card, Pile, make_card

PILE_SIZES = (7, 7, 7, 7, 6, 6, 6, 6)
MICROSOFT_ORDER = tuple(make_card(rank, suit) for rank in range(1, 14) for suit in (CLUBS, DIAMONDS, HEARTS, SPADES))


def microsoft_deck(number: int) -> Pile:
    """The deck that gives Microsoft's layout when it is dealt column by column."""
    by_rows, columns = microsoft_shuffle(MICROSOFT_ORDER, number), len(PILE_SIZES)
    return tuple(card for column in range(columns) for card in by_rows[column::columns])


def microsoft_shuffle(deck: Sequence[Card], number: int) -> Pile:
    """The cards in the order in which they are picked."""
    mask, added = (0x7FFF, 0) if number < 2**31 else (0x7FFF, 0x8000) if number < 2**32 else (0xFFFF, 1)
    cards, state, picks = list(deck), number, []
    while cards:
        state = (214013 * state + 2531011) % 2**32
        picked = ((state >> 16 & mask) + added) % len(cards)
        cards[picked], cards[-1] = cards[-1], cards[picked]
        picks.append(cards.pop())
    return tuple(picks)
