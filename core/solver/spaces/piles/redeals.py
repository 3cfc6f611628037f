"""The generic space for a game whose piles are gathered and dealt again."""

from array import array

from core.dealing.shuffler import Shuffler
from core.rules import Rules
from core.rules.play.dealing import shuffle_key
from core.solver.engine import beam, bits
from core.solver.engine.arrangement import Arrangement
from core.solver.engine.memory import ints, words
from core.solver.spaces.piles import packing, tactics
from core.solver.spaces.piles.space import PileSpace

# The compiled module needs its own C copies of these.
STAGED, STAGE, REDEAL_COST = tactics.STAGED, beam.STAGE, tactics.REDEAL_COST


class RedealSpace(PileSpace):
    """A redeal is undone from a copy of the piles. Where there is no limit, one redeal is always left."""

    def __init__(self, rules: Rules, shortcuts: int) -> None:
        super().__init__(rules, shortcuts)
        piles = self.tables.piles
        assert piles.redeal is not None
        self.from_top, self.shuffles = piles.redeal.from_top, piles.shuffles
        self.passes = piles.draw.passes or 0
        self.order, self.dealt_hidden = array("i", piles.redeal.order), array("i", piles.face_down_counts)
        self.shuffler = Shuffler(bytes(range(self.deck_size)), "random", 0)
        # By the number of redeals left.
        self.shuffle_keys = words(self.passes + 1)
        self.gathered, self.counts = ints(self.deck_size), ints(64)
        self.copy_size = self.deck_size + 2 * self.tableau_end
        self.old_piles = ints(max(self.passes, 8) * self.copy_size)
        self.copied = 0
        self.snapshot_size += 1

    def lay_out(self, cards: Arrangement, style: int) -> None:
        PileSpace.lay_out(self, cards, style)
        self.copied = 0
        self.redeals_left = self.passes - cards.pass_number if self.passes else 1
        for left in range(1, self.passes if self.shuffles else 0):
            self.shuffle_keys[left] = shuffle_key(cards.seed, self.passes - left)

    def generate(self) -> int:
        PileSpace.generate(self)
        if self.redeals_left:
            if self.account is not None and self.copied + 2 * self.copy_size > len(self.old_piles):
                self.old_piles = self.account.grown(self.old_piles, 2 * len(self.old_piles))
            self.list_move(packing.DRAWN, self.base_rating)
        return self.listed

    def draw(self) -> None:
        self.copy_piles()
        count = self.gather()
        if self.shuffles:
            self.shuffle(count)
        for pile in range(self.tableau_end):
            self.counts[pile] = 0
        for turn in range(count):
            self.counts[self.order[turn]] += 1
        for pile in range(self.tableau_end):
            self.hidden[pile] = min(self.dealt_hidden[pile], max(self.counts[pile] - 1, 0))
        for turn in range(count):
            self.push(self.order[turn], self.gathered[self.shuffler.deck[turn] if self.shuffles else turn])
        self.redeals_left -= self.passes != 0

    def copy_piles(self) -> None:
        if self.copied + self.copy_size > len(self.old_piles):
            # Only a line that is being replayed gets here, as a search makes room when it lists the move.
            larger = ints(2 * len(self.old_piles))
            for at in range(self.copied):
                larger[at] = self.old_piles[at]
            self.old_piles = larger
        at = self.copied
        self.copied += self.copy_size
        for pile in range(self.tableau_end):
            self.old_piles[at], self.old_piles[at + 1] = self.hidden[pile], self.sizes[pile]
            for depth in range(self.sizes[pile]):
                self.old_piles[at + 2 + depth] = self.cards[pile * self.stride + 1 + depth]
            at += 2 + self.sizes[pile]

    def gather(self) -> int:
        count = 0
        for pile in range(self.tableau_end):
            size = self.sizes[pile]
            lowest = self.pop(pile, size)
            for depth in range(size):
                self.gathered[count + depth] = self.cards[lowest + (size - 1 - depth if self.from_top else depth)]
            count += size
        return count

    def shuffle(self, count: int) -> None:
        """Sort the gathered cards, and leave in the shuffler's deck the order in which they are dealt."""
        for face in range(64):
            self.counts[face] = 0
        for turn in range(count):
            self.counts[self.gathered[turn]] += 1
        turn = 0
        for card in range(52):
            for _ in range(self.counts[self.face_of[card]] if card % 13 < self.ranks else 0):
                self.gathered[turn] = self.face_of[card]
                turn += 1
        self.shuffler.size = count
        self.shuffler.shuffle(self.shuffle_keys[self.redeals_left])

    def undo(self, move: int, record: int) -> None:
        PileSpace.undo(self, move, record)
        if move != packing.DRAWN:
            return
        self.redeals_left += self.passes != 0
        self.copied -= self.copy_size
        at = self.copied
        for pile in range(self.tableau_end):
            self.pop(pile, self.sizes[pile])
            self.hidden[pile] = self.old_piles[at]
            for depth in range(self.old_piles[at + 1]):
                self.push(pile, self.old_piles[at + 2 + depth])
            at += 2 + self.old_piles[at + 1]

    def key(self) -> int:
        return PileSpace.key(self) ^ bits.mix(self.redeals_left)

    def score(self) -> int:
        if self.style & STAGED:
            return PileSpace.score(self) + self.redeals_left * STAGE
        return PileSpace.score(self) + (self.passes - self.redeals_left if self.passes else 0) * REDEAL_COST

    def save(self, at: int) -> None:
        self.snapshots[at] = self.redeals_left
        PileSpace.save(self, at + 1)

    def restore(self, at: int) -> None:
        self.redeals_left, self.copied = self.snapshots[at], 0
        PileSpace.restore(self, at + 1)
