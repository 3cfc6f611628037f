"""The twin space where only a whole pile lifts, as in Canfield (Strict).

A 7♠ that is built on the 8♥ cannot move to the 8♦ here. So the state also says which cards have a child on them and on
which twin each card lies, a card is open only if it is a top card, and a move onto two free parents is two moves. That
is the real game, but for the order of the piles, which no rule reads.

The shortcuts of `space` and `pruned` still hold, with one change: fetching the 8♦ may be needed although the 8♥ is
free, since the 7♠ cannot change parents later. `strategy._WHOLE_PILES` lists what this needs: alternate colours, no
card face down, no taking back, and spaces that the reserve fills and then only the waste.
"""

from core.rules import Rules
from core.solver.engine import bits
from core.solver.engine.arrangement import Arrangement
from core.solver.spaces.twins import board
from core.solver.spaces.twins.numbering import TALON, TO_HOME
from core.solver.spaces.twins.pruned import PrunedTwinSpace

# A move to the tableau goes to the first of two free parents, unless it has one of these.
TO_SECOND, TO_SPACE = 1 << 24, 1 << 25


class WholePileSpace(PrunedTwinSpace):
    def __init__(self, rules: Rules, shortcuts: int) -> None:
        super().__init__(rules, shortcuts)
        # The lowest card of a pile stays locked, as it could never return to a space.
        self.space_takers, self.any_space = 0, False
        self.tells_twins_apart = True
        self.snapshot_size += 16

    def lay_out(self, cards: Arrangement, style: int) -> None:
        PrunedTwinSpace.lay_out(self, cards, style)
        self.exact = False
        # The cards that have a child on them, and those that lie on the second of their parents.
        self.covered = self.on_second = 0
        for pile in range(cards.tableau_end):
            for depth in range(1, cards.size(pile)):
                card, under = self.bit_of[cards.card(pile, depth)], self.bit_of[cards.card(pile, depth - 1)]
                if self.parents_of(bits.bit(card)) >> under & 1:
                    self.covered |= bits.bit(under)
                    self.on_second |= bits.bit(card) if under & 1 else 0

    def survey(self) -> None:
        self.open, self.orphans, self.spaces = self.visible & ~self.covered, 0, 0

    def landing(self) -> int:
        return self.with_twins(self.open) >> 4 & self.on_table

    def free_parents(self, card: int) -> int:
        return self.parents_of(bits.bit(card)) & self.visible & ~self.covered

    def generate(self) -> int:
        for index in range(PrunedTwinSpace.generate(self)):
            move = self.moves[index]
            if not move & TO_HOME and bits.count(self.free_parents(board.card_of(move))) == 2:
                self.list_move(move | TO_SECOND, self.ratings[index])
        if bits.count(self.locked) < self.pile_count and not self.goal:
            for order in range(self.talon.reach()):
                index = self.talon.reached[order]
                self.list_move(board.move_of(TALON, self.talon.card(index), index) | TO_SPACE, 20 - 3 * order)
            cards = self.in_talon & self.set_apart
            while cards:
                self.list_move(board.move_of(TALON, bits.lowest(cards), 0) | TO_SPACE, 0)
                cards &= cards - 1
        return self.listed

    def make(self, move: int) -> int:
        card = board.card_of(move)
        mask = bits.bit(card)
        if not move & (TO_HOME | TO_SPACE):
            is_second = move & TO_SECOND != 0 or bits.lowest(self.free_parents(card)) & 1 != 0
            self.on_second = self.on_second | mask if is_second else self.on_second & ~mask
        self.toggle_cover(move)
        record = PrunedTwinSpace.make(self, move)
        if move & TO_SPACE:
            self.locked |= mask
            self.beneath[card] = self.next_locked[card] = self.unlock_worth[card] = 0
        return record

    def undo(self, move: int, record: int) -> None:
        PrunedTwinSpace.undo(self, move, record)
        self.toggle_cover(move)

    def toggle_cover(self, move: int) -> None:
        """Cover the parent that a card lands on, or uncover the one that it leaves. The move has not been made."""
        card = board.card_of(move)
        is_loose = (self.visible & ~self.locked) >> card & 1 != 0
        if is_loose or not move & (TO_HOME | TO_SPACE):
            first_parent = (card & 62) + 4
            self.covered ^= bits.bit(first_parent + (self.on_second >> card & 1))

    def key(self) -> int:
        return bits.mix(PrunedTwinSpace.key(self)) ^ self.on_second & self.visible & ~self.locked

    def save(self, at: int) -> None:
        bits.store(self.snapshots, at, self.covered)
        bits.store(self.snapshots, at + 8, self.on_second)
        PrunedTwinSpace.save(self, at + 16)

    def restore(self, at: int) -> None:
        self.covered, self.on_second = bits.fetch(self.snapshots, at), bits.fetch(self.snapshots, at + 8)
        PrunedTwinSpace.restore(self, at + 16)

    def parents_for(self, move: int) -> int:
        parents = self.free_parents(board.card_of(move))
        second = parents & parents - 1
        return 0 if move & TO_SPACE else second if move & TO_SECOND else parents ^ second
