"""An easier game, in which twins that have been moved may change places. Losing it proves that the game is lost.

It knows only how many of a set of twins lie in each place, so the many ways to share them out are one state. The style
has a bit for each height whose twins are blurred.
"""

from core.rules import Rules
from core.solver.engine import bits
from core.solver.engine.arrangement import Arrangement
from core.solver.engine.space import EXACT
from core.solver.spaces.cells import board, tactics
from core.solver.spaces.cells.board import CellBoard
from core.solver.spaces.cells.space import CellSpace

# The compiled module needs its own C copies of these.
CELL, HOME, BED_SHIFT, RUN = tactics.CELL, tactics.HOME, tactics.BED_SHIFT, tactics.RUN
# A move home may first change places with a twin: then it has this bit, the twin's place, and the twin.
SWAPS, PLACE_SHIFT, TWIN_SHIFT = 1 << 16, 17, 22


class RelaxedCellSpace(CellSpace):
    def __init__(self, rules: Rules, shortcuts: int) -> None:
        super().__init__(rules, shortcuts)
        # That reasoning is about the cards as they lie.
        self.sees_deadlocks = False

    def lay_out(self, cards: Arrangement, style: int) -> None:
        CellSpace.lay_out(self, cards, EXACT)
        for height in range(self.ranks):
            self.blind |= bits.wrap(15 * (style >> height & 1)) << 4 * height
        CellBoard.lay_out(self, cards, EXACT)

    def loose_cards(self) -> int:
        """Those that may change places: all in the cells and the runs, but for one that still lies on its bed."""
        loose = self.in_cells
        for pile in range(self.pile_count):
            loose |= self.piles[pile] & RUN & ~self.unmoved[self.piles[pile] >> BED_SHIFT]
        return loose & self.blind

    def safe_move(self) -> int:
        """Where a twin could stand in for the card, it matters which of the two goes."""
        self.survey()
        cards = self.safe & (self.tops | self.in_cells)
        loose = self.loose_cards() if cards else 0
        while cards:
            card = bits.lowest(cards)
            cards &= cards - 1
            if not loose >> card & 1 or self.parents_of(card) >> 4 & loose == bits.bit(card):
                return board.move_of(card, self.place_of(card), HOME)
        return -1

    def place_of(self, card: int) -> int:
        for pile in range(self.pile_count):
            if self.piles[pile] >> card & 1:
                return pile
        return CELL

    def generate(self) -> int:
        CellSpace.generate(self)
        loose = self.loose_cards()
        cards = self.due & loose
        while cards:
            card = bits.lowest(cards)
            cards &= cards - 1
            twins = self.parents_of(card) >> 4 & loose & (self.tops | self.in_cells) & ~bits.bit(card)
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
