"""The generic space for a game in which the first card to reach a foundation sets the base, as in Terrace."""

from core.rules import Rules
from core.rules.model.words import Start
from core.solver.engine import bits
from core.solver.engine.arrangement import Arrangement
from core.solver.spaces import talon as talons
from core.solver.spaces.piles import faces, packing
from core.solver.spaces.piles.space import PileSpace


class ChosenBaseSpace(PileSpace):
    """The move that sets the base renames every card, so that the base is called the ace from then on.

    If the 5♥ goes home first, it becomes the A♥, the 6♠ the 2♠ and the 4♠ the K♠. The piles of such a game wrap from
    king to ace, so renaming changes nothing in how they build.
    """

    def __init__(self, rules: Rules, shortcuts: int) -> None:
        super().__init__(rules, shortcuts)
        self.must_open = self.tables.piles.deal.start is Start.OPENING_CHOICE
        self.refills_later = self.has_refills
        self.takes = self.tables.takes[:]
        # How many ranks the cards have been renamed downwards since they were loaded.
        self.offset = 0
        self.awaits_base = False
        self.snapshot_size += 1

    def lay_out(self, cards: Arrangement, style: int) -> None:
        PileSpace.lay_out(self, cards, style)
        self.offset = 0
        self.note_base()

    def note_base(self) -> None:
        """Call this whenever the foundations may have got their first card, or lost it."""
        awaits = True
        for home in range(self.reserves_end, self.homes_end):
            awaits = awaits and self.sizes[home] == 0
        self.set_awaiting(awaits)

    def set_awaiting(self, awaits: bool) -> None:
        self.awaits_base = awaits
        self.has_refills = self.refills_later and not (awaits and self.must_open)
        for home in range(self.reserves_end, self.homes_end):
            at = 64 * self.kinds[home] + faces.NOTHING
            self.takes[at] = faces.ranks_of(0x1FFF) if awaits else self.plain_takes[at]
        self.homes_changed = True

    def renamed(self, face: int, change: int) -> int:
        return face - face % 16 + (face % 16 + self.ranks - change) % self.ranks

    def rename(self, offset: int) -> None:
        """The foundations must be empty."""
        change, talon = (offset + self.ranks - self.offset) % self.ranks, self.talon
        self.offset, self.waste_weight = offset, -1
        for pile in range(self.reserves_end):
            size = self.sizes[pile]
            lowest = self.pop(pile, size)
            for at in range(lowest, lowest + size):
                self.push(pile, self.renamed(self.cards[at], change))
        for index in range(talon.loaded):
            talon.as_loaded[index] = self.renamed(talons.code_of(talon.as_loaded[index]), change) | index << 8
        for index in range(talon.size):
            talon.entries[index] = talon.as_loaded[talons.origin_of(talon.entries[index])]

    def safe_move(self) -> int:
        return -1 if self.awaits_base else PileSpace.safe_move(self)

    def generate(self) -> int:
        PileSpace.generate(self)
        if self.awaits_base and self.must_open:
            kept = 0
            for index in range(self.listed):
                move = self.moves[index]
                if packing.source_of(move) < self.tableau_end and packing.target_of(move) >= self.reserves_end:
                    self.moves[kept], self.ratings[kept] = move, self.ratings[index]
                    kept += 1
            self.listed = kept
        return self.listed

    def make(self, move: int) -> int:
        if self.awaits_base and move != packing.DRAWN and packing.target_of(move) >= self.reserves_end:
            source = packing.source_of(move)
            card = self.talon.card(packing.detail_of(move)) if source == packing.FROM_WASTE else self.tops[source]
            self.rename(card % 16)
            self.set_awaiting(False)
        return PileSpace.make(self, move)

    def undo(self, move: int, record: int) -> None:
        PileSpace.undo(self, move, record)
        if move != packing.DRAWN and packing.target_of(move) >= self.reserves_end:
            self.note_base()
            if self.awaits_base:
                self.rename(0)

    def key(self) -> int:
        return PileSpace.key(self) ^ bits.mix(self.offset)

    def save(self, at: int) -> None:
        self.snapshots[at] = self.offset
        PileSpace.save(self, at + 1)

    def restore(self, at: int) -> None:
        if self.snapshots[at] != self.offset:
            for home in range(self.reserves_end, self.homes_end):
                self.pop(home, self.sizes[home])
            self.rename(self.snapshots[at])
        PileSpace.restore(self, at + 1)
        self.note_base()
