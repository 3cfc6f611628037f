"""The generic space for a game with a gallery, as in Mod3."""

from core.rules import Rules
from core.solver.engine import beam, bits
from core.solver.engine.memory import ints
from core.solver.spaces.piles import faces, packing, tactics
from core.solver.spaces.piles.space import PileSpace

# The compiled module needs its own C copies of these.
EAGER, STAGED, STAGE = tactics.EAGER, tactics.STAGED, beam.STAGE
# What a card adds to the score: in the stock, in a pile, on a place where it does not belong, and on a card of its row
# that it has to wait for.
IN_STOCK, IN_PILE, MISPLACED, ON_EARLIER, ON_LOWER = 30, 20, 60, 40, 8


class GallerySpace(PileSpace):
    """A place whose bottom card does not belong there counts as full."""

    def __init__(self, rules: Rules, shortcuts: int) -> None:
        super().__init__(rules, shortcuts)
        self.gallery_end = self.tables.piles.gallery_size
        self.full_sizes = self.tables.capacities
        self.capacities = ints(0) + self.tables.capacities

    def is_misplaced(self, pile: int) -> bool:
        first = self.cards[pile * self.stride + 1]
        return self.sizes[pile] > 0 and self.takes[64 * self.kinds[pile] + faces.NOTHING] >> first & 1 == 0

    def generate(self) -> int:
        for pile in range(self.gallery_end):
            self.capacities[pile] = 1 if self.is_misplaced(pile) else self.full_sizes[pile]
        PileSpace.generate(self)
        kept = 0
        for index in range(self.listed):
            move = self.moves[index]
            source, target = packing.source_of(move), packing.target_of(move)
            is_settled = source < self.gallery_end and not self.is_misplaced(source)
            if not (is_settled and self.style & EAGER):
                rating = self.ratings[index] + (100 if target < self.gallery_end and move != packing.DRAWN else 0)
                self.moves[kept], self.ratings[kept] = move, rating - (200 if is_settled else 0)
                kept += 1
        self.listed = kept
        return kept

    def won(self) -> bool:
        if not PileSpace.won(self):
            return False
        pile = 0
        while pile < self.gallery_end and self.sizes[pile] == self.full_sizes[pile]:
            pile += 1
        return pile == self.gallery_end

    def score(self) -> int:
        stock = self.talon.size - (self.talon.turned if len(self.deal_targets) else 0)
        score = stock * IN_STOCK
        for pile in range(self.reserves_end):
            if pile < self.gallery_end:
                score += MISPLACED if self.is_misplaced(pile) else 0
                continue
            for at in range(pile * self.stride, pile * self.stride + self.sizes[pile]):
                card, under = self.cards[at + 1], self.below[at]
                score += IN_PILE + ON_LOWER * bits.count(under & self.lower[card])
                score += ON_EARLIER if under & self.earlier[card] else 0
        if self.style & STAGED:
            per_draw = max(len(self.deal_targets), 1)
            score += (stock + per_draw - 1) // per_draw * STAGE
        return score
