"""Writes the cell space's moves as literal ones."""

from core.rules import ANY_FOUNDATION, Area, Move, Place, Position, Rules, piles_of
from core.rules.model.words import Spaces
from core.solver.spaces.cells.tactics import CELL, HOME
from core.solver.spaces.twins.cards import TwinCards
from core.solver.spaces.writing import carried

_NOTHING = -1


class CellLine:
    """It follows the cells and foundations, which the space does not tell apart. Cards are the space's bits."""

    def __init__(self, rules: Rules, position: Position, cards: TwinCards) -> None:
        bits = cards.bits_from(piles_of(rules).names[position.base])
        self.moves: list[Move] = []
        self._suits = cards.suits
        self._uses_spaces = piles_of(rules).tableau[0].spaces is Spaces.ANY
        self._piles, self._cells = position.places(Area.TABLEAU), position.places(Area.CELL)
        self._sizes = [len(pile) for pile in position.tableau]
        self._held = [bits[cell[0]] if cell else _NOTHING for cell in position.cells]
        self._home_suits = [cards.suits[bits[pile[0]]] if pile else _NOTHING for pile in position.foundations]

    def write(self, card: int, source: int, target: int, count: int) -> None:
        empty = []
        if count > 1:
            empty += [cell for cell, held in zip(self._cells, self._held, strict=True) if held == _NOTHING]
            spaces = [place for pile, place in enumerate(self._piles) if not self._sizes[pile] and pile != target]
            empty += spaces * self._uses_spaces
        self.moves += carried(self._take(card, source, count), self._put(card, target, count), count, empty)

    def _take(self, card: int, source: int, count: int) -> Place:
        if source == CELL:
            cell = self._held.index(card)
            self._held[cell] = _NOTHING
            return self._cells[cell]
        if source == HOME:
            slot = self._home_suits.index(self._suits[card])
            if card < 4:
                self._home_suits[slot] = _NOTHING
            return Place(Area.FOUNDATION, slot)
        self._sizes[source] -= count
        return self._piles[source]

    def _put(self, card: int, target: int, count: int) -> Place:
        if target == CELL:
            cell = self._held.index(_NOTHING)
            self._held[cell] = card
            return self._cells[cell]
        if target == HOME:
            if card < 4:
                self._home_suits[self._home_suits.index(_NOTHING)] = self._suits[card]
            return ANY_FOUNDATION
        self._sizes[target] += count
        return self._piles[target]
