"""The state of a game like FreeCell, with each pile as one word. Cards are numbered as in `twins.numbering`.

The low bits of a pile's word are the set of cards in the run on top, whose lowest bit is the top card. The high bits
number its *bed*, which is all that lies under that run. A bed is always as it was loaded, since cards are only ever
built on parents. The pile K♦ 4♣ 9♥ 8♠, with the 8♠ on top, is the run 9♥ 8♠ on the bed K♦ 4♣. Bed 0 is the bare table.

The key leaves out the order of the piles and of the cells, and only the first empty one of each is tried. No rule tells
one from another, since they all play alike and there is no stock.
"""

from core.rules import Rules, piles_of
from core.solver.engine import bits
from core.solver.engine.arrangement import Arrangement
from core.solver.engine.memory import ints, words
from core.solver.spaces.cells.weights import BED_SHIFT, CELL, HOME, NEXT_WEIGHTS, RUN, WEIGHTS
from core.solver.spaces.twins.card_sets import CardSetSpace
from core.solver.spaces.twins.numbering import ONES

# In a set of uncovered cards, this stands for the bare table.
EMPTIED = 1 << 63


def move_of(card: int, source: int, target: int) -> int:
    """The card moves with all that lie on it. A source or a target is a pile, CELL or HOME."""
    return card | source << 6 | target << 11


def card_of(move: int) -> int:
    return move & 63


def source_of(move: int) -> int:
    return move >> 6 & 31


def target_of(move: int) -> int:
    return move >> 11 & 31


class CellBoard(CardSetSpace):
    def __init__(self, rules: Rules, shortcuts: int) -> None:
        super().__init__(rules, shortcuts, 8 * (len(rules.deck) + len(piles_of(rules).tableau)))
        self.cell_count, self.ranks = len(self.described.cells), rules.ranks
        # The cards that the key does not tell from their twins.
        self.interchangeable = 0
        self.piles, self.left = words(self.pile_count), words(self.pile_count)
        # For each pile: its number of cards, and its share of `cost`. For each top card: its pile.
        self.sizes, self.costs, self.pile_under = ints(self.pile_count), ints(self.pile_count), ints(53)
        # For each card as it was loaded: its pile, and its place there, counting from 1 at the bottom.
        self.dealt_to, self.depths = ints(52), ints(52)
        # For each bed: the word of its pile once the run has gone, and the set of its cards with the one loaded on it.
        self.without_run, self.unmoved = words(53), words(53)
        self.bed_costs, self.bed_sizes = ints(53), ints(53)
        # For each bed: the cards that outrank one of its cards, and those that outrank one of their own suit there.
        self.higher, self.blocking = words(53), words(53)
        self.snapshot_size = 8 * self.pile_count + 16

    def lay_out(self, cards: Arrangement, style: int) -> None:
        CardSetSpace.lay_out(self, cards, style)
        costs = WEIGHTS[style // NEXT_WEIGHTS]
        self.card_cost, self.break_cost, self.disorder_cost, self.run_cost, self.block_cost = costs[:5]
        self.pile_cost, self.cell_cost, self.burial_cost, self.home_gain, self.cramped_cost = costs[5:10]
        self.tight_cost, self.low_cost, self.stranded_cost, self.uncovering_gain = costs[10:14]
        self.weighs_runs = self.run_cost + self.block_cost > 0
        self.is_scored, self.spaces = True, self.pile_count
        self.in_cells = self.tops = self.hash = self.cost = self.beds = 0
        for pile in range(cards.tableau_end, cards.cells_end):
            if cards.size(pile):
                self.in_cells |= bits.bit(self.bit_of[cards.card(pile, 0)])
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
        self.without_run[bed], self.unmoved[bed] = word, cards | bits.bit(dealt_onto)
        self.bed_sizes[bed] = bits.count(cards)
        self.higher[bed] = self.deck & ~(bits.bit((bits.lowest(cards) | 3) + 1) - 1)
        blocking = above = self.next_in_suit(cards)
        while above & self.deck:
            above = self.next_in_suit(above & self.deck)
            blocking |= above
        self.blocking[bed] = blocking & self.deck
        # The card that was dealt onto the bed is not built there, which costs more above a parent or a lower card.
        cost = self.break_cost + (self.stranded_cost if cards & self.parents_of(dealt_onto) else 0)
        cost += self.disorder_cost if self.higher[bed] >> dealt_onto & 1 else 0
        self.bed_costs[bed] = self.cost_of(word) + cost

    def cost_of(self, word: int) -> int:
        """What a pile that is not empty adds to the score."""
        run, bed = word & RUN, word >> BED_SHIFT
        if bed == 0:
            below_king = self.ranks - (bits.lowest(run) >> 2) - bits.count(run)
            return self.pile_cost + below_king * self.low_cost // 8
        if not self.weighs_runs:
            return self.bed_costs[bed]
        blocking = self.block_cost * bits.count(run & self.blocking[bed])
        return self.bed_costs[bed] + self.run_cost * bits.count(run & self.higher[bed]) + blocking

    def parents_of(self, card: int) -> int:
        return (bits.bit(self.twins) - 1) << (card & -self.twins) + 4

    def with_twins_counted(self, cards: int) -> int:
        """A set of cards, but for the interchangeable twins it says only how many there are, and not which."""
        counts = cards & self.interchangeable
        counts -= counts >> 1 & 5 * ONES
        if self.twins == 4:
            counts = (counts & 3 * ONES) + (counts >> 2 & 3 * ONES)
        return cards & ~self.interchangeable | counts

    def set_pile(self, pile: int, word: int) -> None:
        old = self.piles[pile]
        self.piles[pile] = word
        self.tops = self.tops & ~(old & bits.wrap(~old + 1)) | word & bits.wrap(~word + 1)
        self.spaces += (word == 0) - (old == 0)
        self.hash = bits.wrap(
            self.hash + bits.mix(self.with_twins_counted(word)) - bits.mix(self.with_twins_counted(old))
        )
        if word:
            self.pile_under[bits.lowest(word)] = pile
        if self.is_scored:
            cost = self.cost_of(word) if word else 0
            self.cost += cost - self.costs[pile]
            self.costs[pile] = cost
            self.sizes[pile] = self.bed_sizes[word >> BED_SHIFT] + bits.count(word & RUN)

    def make(self, move: int) -> int:
        """The record is the word of the source pile as it was, or 0 if the source is no pile."""
        source, target, moved = source_of(move), target_of(move), bits.bit(card_of(move))
        word = 0
        if source >= CELL:
            self.toggle(source, moved)
        else:
            word = self.piles[source]
            moved = word & 2 * moved - 1
            self.set_pile(source, word ^ moved if (word ^ moved) & RUN else self.without_run[word >> BED_SHIFT])
        self.toggle(target, moved)
        return word

    def toggle(self, target: int, moved: int) -> None:
        """Add cards to a pile, the cells or the foundations, or take them away if they are there."""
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

    def is_deadlocked(self) -> bool:
        """Whether some card could never go home, even if no move ever used up a parent or a space (DEAD_ENDS).

        It marks cards in rounds, until no more can be marked. A card is *uncovered* if it is a top card, or all that
        lie on it are movable. It is *movable* if it is uncovered and can follow the marked cards home; or a parent of
        it is uncovered, or at home and can come back; or it may fill a space, and some pile could be emptied. Each move
        of a real line has one of these reasons, so by induction every card that really goes home is marked.

        For example, in the pile A♥ 6♠ 6♣ 5♥ the 5♥ has both parents and a lower heart beneath it. It is never movable,
        so the A♥ is never uncovered. The test needs a game with no cell, whose spaces take kings or nothing.
        """
        for pile in range(self.pile_count):
            self.left[pile] = self.piles[pile]
        uncovered, home, known = self.tops, self.home, 0
        movable = self.space_takers if self.spaces else 0
        while uncovered != known:
            known = uncovered
            while (self.next_in_suit(home) | 15) & uncovered & ~home:
                home |= (self.next_in_suit(home) | 15) & uncovered
            movable |= home | self.with_twins(uncovered | (self.home if self.take_back else 0)) >> 4
            for pile in range(self.pile_count):
                word = self.left[pile]
                while word and movable >> bits.lowest(word) & 1:
                    word = word & word - 1 if word & word - 1 & RUN else self.without_run[word >> BED_SHIFT]
                    uncovered |= bits.bit(bits.lowest(word)) if word else EMPTIED
                self.left[pile] = word
            movable |= self.space_takers if uncovered & EMPTIED else 0
        return home != self.deck

    def key(self) -> int:
        return self.hash ^ bits.mix(bits.mix(self.home) ^ self.with_twins_counted(self.in_cells))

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
