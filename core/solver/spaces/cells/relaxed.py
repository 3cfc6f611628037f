"""An easier game for the cell space, in which twins may change places (DEAD_ENDS).

A card is *swappable* if it is in a cell or in the run on top of a pile, unless it is still on the bed onto which it was
dealt. Two swappable twins may change places at any time, so the state says only how many of them lie in each place. If
the 5♥ is on the 6♠ under the 4♣, and the 5♦ is in a cell, it is the same state as with the fives exchanged. A swap
matters only when a card goes home, so it is made then: here the 5♥ can go home from the cell.

Every real move is a move of this game, with no swap, so a loss here is a real loss. The style has a bit for each height
whose twins may swap. It needs twins, so piles must build in alternate colours or in any suit.
"""

from core.solver.engine import bits
from core.solver.engine.arrangement import Arrangement
from core.solver.engine.space import EXACT
from core.solver.spaces.cells import board
from core.solver.spaces.cells.board import CellBoard
from core.solver.spaces.cells.space import CellSpace
from core.solver.spaces.cells.weights import BED_SHIFT, CELL, HOME, RUN

# A card may swap with a twin as it goes home. The move then also holds this bit, the card's place and the twin.
SWAPS, PLACE_SHIFT, TWIN_SHIFT = 1 << 16, 17, 22


class RelaxedCellSpace(CellSpace):
    def lay_out(self, cards: Arrangement, style: int) -> None:
        # The argument for `is_deadlocked` does not allow for swaps.
        self.sees_deadlocks = False
        CellSpace.lay_out(self, cards, EXACT)
        for height in range(self.ranks):
            self.interchangeable |= bits.wrap(15 * (style >> height & 1)) << 4 * height
        CellBoard.lay_out(self, cards, EXACT)

    def swappable_cards(self) -> int:
        swappable = self.in_cells
        for pile in range(self.pile_count):
            swappable |= self.piles[pile] & RUN & ~self.unmoved[self.piles[pile] >> BED_SHIFT]
        return swappable & self.interchangeable

    def safe_move(self) -> int:
        """A card with a swappable twin is never safe: it matters which of their two places is emptied."""
        self.survey()
        cards = self.safe & (self.tops | self.in_cells)
        swappable = self.swappable_cards() if cards else 0
        while cards:
            card = bits.lowest(cards)
            cards &= cards - 1
            if not swappable >> card & 1 or self.parents_of(card) >> 4 & swappable == bits.bit(card):
                return board.move_of(card, self.place_of(card), HOME)
        return -1

    def place_of(self, card: int) -> int:
        for pile in range(self.pile_count):
            if self.piles[pile] >> card & 1:
                return pile
        return CELL

    def generate(self) -> int:
        CellSpace.generate(self)
        swappable = self.swappable_cards()
        cards = self.due & swappable
        while cards:
            card = bits.lowest(cards)
            cards &= cards - 1
            twins = self.parents_of(card) >> 4 & swappable & (self.tops | self.in_cells) & ~bits.bit(card)
            while twins:
                twin = bits.lowest(twins)
                twins &= twins - 1
                swap = SWAPS | self.place_of(card) << PLACE_SHIFT | twin << TWIN_SHIFT
                self.list_move(board.move_of(card, self.place_of(twin), HOME) | swap, 90 - (card >> 2))
        return self.listed

    def swap(self, move: int) -> None:
        both = bits.bit(board.card_of(move)) | bits.bit(move >> TWIN_SHIFT)
        self.toggle(board.source_of(move), both)
        self.toggle(move >> PLACE_SHIFT & 31, both)
        self.tops = 0
        for pile in range(self.pile_count):
            self.tops |= self.piles[pile] & bits.wrap(~self.piles[pile] + 1)

    def make(self, move: int) -> int:
        if move & SWAPS:
            self.swap(move)
        return CellSpace.make(self, move)

    def undo(self, move: int, record: int) -> None:
        CellSpace.undo(self, move, record)
        if move & SWAPS:
            self.swap(move)
