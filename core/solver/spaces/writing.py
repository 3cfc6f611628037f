"""Helps a space to write its moves as literal ones."""

from functools import lru_cache
from itertools import pairwise

from core.cards import ACE, Card, Pile, rank_of
from core.game.shorthand import single_moves
from core.rules import ANY_FOUNDATION, Area, Move, Place, Position, Rules, Transfer, piles_of

# The laboratory writes out lines by the million, and making a move anew is most of that.
transfer = lru_cache(maxsize=4096)(Transfer)


class FoundationSlots:
    """Follows which foundation holds which suit, for a space that knows only which cards are home.

    Cards are named as in the game's tables, where every foundation starts with an ace.
    """

    def __init__(self, rules: Rules, position: Position) -> None:
        names = piles_of(rules).names[position.base]
        self._tops = [names[pile[-1]] if pile else None for pile in position.foundations]

    def put(self, card: Card) -> Place:
        """Send a card home, and return the target of that move."""
        self._tops[self._tops.index(_card_before(card))] = card
        return ANY_FOUNDATION

    def take(self, card: Card) -> Place:
        """Take a card back, and return the source of that move."""
        slot = self._tops.index(card)
        self._tops[slot] = _card_before(card)
        return Place(Area.FOUNDATION, slot)


def _card_before(card: Card) -> Card | None:
    return None if rank_of(card) == ACE else card - 1


def carried_by_suit_runs(cards: Pile, source: Place, target: Place, spaces: list[Place]) -> list[Move]:
    """The moves that take a run of mixed suits across, each part in one suit at a time, by way of these spaces."""
    breaks = [index for index, (under, card) in enumerate(pairwise(cards), 1) if card != under - 1]
    if not breaks:
        return [transfer(source, target, len(cards))]
    parking, *others = spaces
    # Parked cards move twice, so park as few as will let the rest cross. Each space doubles how many parts can.
    split = breaks[min(len(breaks), 2 ** len(others)) - 1]
    return [
        *carried_by_suit_runs(cards[split:], source, parking, others),
        *carried_by_suit_runs(cards[:split], source, target, others),
        *carried_by_suit_runs(cards[split:], parking, target, others),
    ]


def carried(source: Place, target: Place, count: int, empty: list[Place]) -> list[Move]:
    """The single moves that take a run across, by way of these cells and spaces."""
    cells = [place for place in empty if place.area is Area.CELL]
    spaces = [place for place in empty if place.area is Area.TABLEAU]
    return [*single_moves(source, target, count, cells, spaces)]
