"""The piles of such a game, each as one word, with make and undo. Cards are numbered as in the twin space.

The low bits of a word are the run on top of the pile, whose lowest bit is its top card. The high bits name the *bed*,
which is all that lies under the run as it was dealt. Bed 0 is the table, so piles that are one run have no order.
"""

from core.rules import Rules, piles_of
from core.solver.engine import bits
from core.solver.engine.arrangement import Arrangement
from core.solver.engine.memory import ints, words
from core.solver.spaces.cells import tactics
from core.solver.spaces.twins.lanes import LaneSpace

# The compiled module needs its own C copies of these.
CELL, HOME, BED_SHIFT, RUN = tactics.CELL, tactics.HOME, tactics.BED_SHIFT, tactics.RUN
# Among uncovered cards: the table.
EMPTIED = 1 << 63
ONES = 0x1111111111111111


def move_of(card: int, source: int, target: int) -> int:
    """The card moves with all that lie on it."""
    return card | source << 6 | target << 11


def card_of(move: int) -> int:
    return move & 63


def source_of(move: int) -> int:
    return move >> 6 & 31


def target_of(move: int) -> int:
    return move >> 11 & 31


class CellBoard(LaneSpace):
    def __init__(self, rules: Rules, shortcuts: int) -> None:
        self.pile_count, self.cell_count, self.ranks = (
            len(piles_of(rules).tableau),
            len(piles_of(rules).cells),
            rules.ranks,
        )
        super().__init__(rules, shortcuts, 8 * (len(rules.deck) + self.pile_count))
        self.base = 0
        # The cards that the key does not tell from their twins.
        self.blind = 0
        self.piles, self.left = words(self.pile_count), words(self.pile_count)
        # By pile: its cards, and its share of `cost`. By card: the pile that it tops, if it does.
        self.sizes, self.costs, self.topped = ints(self.pile_count), ints(self.pile_count), ints(53)
        # By card, as it was dealt: its pile, and how many cards that had up to it.
        self.dealt_to, self.depths = ints(52), ints(52)
        # By bed: the word of the pile without its run, its cards with the one that was dealt onto it, and their cost.
        self.bared, self.unmoved, self.bed_costs, self.bed_sizes = words(53), words(53), ints(53), ints(53)
        # By bed, the cards that would lie above a lower one there, and above a lower one of their suit.
        self.higher, self.blocking = words(53), words(53)
        self.snapshot_size = 8 * self.pile_count + 16

    def lay_out(self, cards: Arrangement, style: int) -> None:
        self.style, self.is_scored = style, True
        if cards.base != self.base:
            self.base, self.bit_of = cards.base, self.cards.bits_from(piles_of(self.rules).names[cards.base])
        self.in_cells = self.home = self.tops = self.hash = self.cost = self.beds = 0
        self.spaces = self.pile_count
        for pile in range(cards.tableau_end, cards.waste):
            for depth in range(cards.size(pile)):
                mask = bits.bit(self.bit_of[cards.card(pile, depth)])
                self.in_cells |= mask if pile < cards.cells_end else 0
                self.home |= 0 if pile < cards.cells_end else mask
        for pile in range(self.pile_count):
            self.piles[pile] = self.costs[pile] = self.sizes[pile] = 0
            self.set_pile(pile, self.load_pile(cards, pile))

    def load_pile(self, cards: Arrangement, pile: int) -> int:
        word = beneath = under = 0
        for depth in range(cards.size(pile)):
            card = self.bit_of[cards.card(pile, depth)]
            self.dealt_to[card], self.depths[card] = pile, depth + 1
            if depth and not self.parents_of(card) >> under & 1:
                self.beds += 1
                self.add_bed(word, beneath, card)
                word = bits.wrap(self.beds) << BED_SHIFT
            word |= bits.bit(card)
            beneath |= bits.bit(card)
            under = card
        return word

    def add_bed(self, word: int, cards: int, dealt_onto: int) -> None:
        bed = self.beds
        self.bared[bed], self.unmoved[bed], self.bed_sizes[bed] = word, cards | bits.bit(dealt_onto), bits.count(cards)
        self.higher[bed] = self.deck & ~(bits.bit((bits.lowest(cards) | 3) + 1) - 1)
        blocking = above = self.next_in_suit(cards)
        while above & self.deck:
            above = self.next_in_suit(above & self.deck)
            blocking |= above
        self.blocking[bed] = blocking & self.deck
        self.bed_costs[bed] = self.cost_of(word) + self.cost_of_dealing(bed, cards, dealt_onto)

    def cost_of(self, word: int) -> int:
        """What a pile that is not empty adds to the score."""
        return 0

    def cost_of_dealing(self, bed: int, cards: int, card: int) -> int:
        """What a card adds by lying on a bed where it could not be built."""
        return 0

    def parents_of(self, card: int) -> int:
        return (bits.bit(self.twins) - 1) << (card & -self.twins) + 4

    def blurred(self, cards: int) -> int:
        """For each set of twins in `blind`, how many there are in place of which."""
        counts = cards & self.blind
        counts -= counts >> 1 & 5 * ONES
        if self.twins == 4:
            counts = (counts & 3 * ONES) + (counts >> 2 & 3 * ONES)
        return cards & ~self.blind | counts

    def set_pile(self, pile: int, word: int) -> None:
        old = self.piles[pile]
        self.piles[pile] = word
        self.tops = self.tops & ~(old & bits.wrap(~old + 1)) | word & bits.wrap(~word + 1)
        self.spaces += (word == 0) - (old == 0)
        self.hash = bits.wrap(self.hash + bits.mix(self.blurred(word)) - bits.mix(self.blurred(old)))
        if word:
            self.topped[bits.lowest(word)] = pile
        if self.is_scored:
            cost = self.cost_of(word) if word else 0
            self.cost += cost - self.costs[pile]
            self.costs[pile] = cost
            self.sizes[pile] = self.bed_sizes[word >> BED_SHIFT] + bits.count(word & RUN)

    def make(self, move: int) -> int:
        """The record is the source as it was."""
        source, target, moved = source_of(move), target_of(move), bits.bit(card_of(move))
        word = 0
        if source >= CELL:
            self.toggle(source, moved)
        else:
            word = self.piles[source]
            moved = word & 2 * moved - 1
            self.set_pile(source, word ^ moved if (word ^ moved) & RUN else self.bared[word >> BED_SHIFT])
        self.toggle(target, moved)
        return word

    def toggle(self, target: int, moved: int) -> None:
        if target == HOME:
            self.home ^= moved
        elif target == CELL:
            self.in_cells ^= moved
        else:
            self.set_pile(target, self.piles[target] ^ moved)

    def undo(self, move: int, record: int) -> None:
        moved = bits.bit(card_of(move))
        self.toggle(target_of(move), record & 2 * moved - 1 if record else moved)
        if record:
            self.set_pile(source_of(move), record)
        else:
            self.toggle(source_of(move), moved)

    def is_deadlocked(self, gives_back: bool) -> bool:
        """Whether a card could never go home, even if each card that is ever uncovered stayed free to take others."""
        for pile in range(self.pile_count):
            self.left[pile] = self.piles[pile]
        uncovered, home, known = self.tops, self.home, 0
        movable = self.space_takers if self.spaces else 0
        while uncovered != known:
            known = uncovered
            while (self.next_in_suit(home) | 15) & uncovered & ~home:
                home |= (self.next_in_suit(home) | 15) & uncovered
            movable |= home | self.with_twins(uncovered | (self.home if gives_back else 0)) >> 4
            for pile in range(self.pile_count):
                word = self.left[pile]
                while word and movable >> bits.lowest(word) & 1:
                    word = word & word - 1 if word & word - 1 & RUN else self.bared[word >> BED_SHIFT]
                    uncovered |= bits.bit(bits.lowest(word)) if word else EMPTIED
                self.left[pile] = word
            movable |= self.space_takers if uncovered & EMPTIED else 0
        return home != self.deck

    def key(self) -> int:
        return self.hash ^ bits.mix(bits.mix(self.home) ^ self.blurred(self.in_cells))

    def won(self) -> bool:
        return self.home == self.deck

    def save(self, at: int) -> None:
        bits.store(self.snapshots, at, self.home)
        bits.store(self.snapshots, at + 8, self.in_cells)
        for pile in range(self.pile_count):
            bits.store(self.snapshots, at + 16 + 8 * pile, self.piles[pile])

    def restore(self, at: int) -> None:
        self.home, self.in_cells = bits.fetch(self.snapshots, at), bits.fetch(self.snapshots, at + 8)
        tops = 0
        for pile in range(self.pile_count):
            word = bits.fetch(self.snapshots, at + 16 + 8 * pile)
            tops |= word & bits.wrap(~word + 1)
            if word != self.piles[pile]:
                self.set_pile(pile, word)
        self.tops = tops
