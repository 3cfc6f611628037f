"""Helps a space to write its moves as literal ones."""

from collections import defaultdict
from functools import lru_cache

from core.cards import ACE, Card, rank_of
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


def carried(source: Place, target: Place, parts: list[int], empty: list[Place]) -> list[Move]:
    """The moves that take a run across in parts of these lengths, from the bottom, by way of these cells and spaces."""
    cells = [place for place in empty if place.area is Area.CELL]
    spaces = [place for place in empty if place.area is Area.TABLEAU]
    lying, moves = defaultdict(list, {source: [*parts]}), list[Move]()
    for move in single_moves(source, target, len(parts), cells, spaces):
        lying[move.target].append(lying[move.source].pop())
        moves.append(transfer(move.source, move.target, lying[move.target][-1]))
    return moves
