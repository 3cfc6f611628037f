"""A tableau that only ever loses cards, as in Golf and Pyramid, kept as sets of cards."""

from core.rules import Rules, piles_of
from core.solver.engine import bits
from core.solver.engine.arrangement import Arrangement
from core.solver.engine.memory import ints, words
from core.solver.engine.space import Space
from core.solver.shortcuts import Shortcut


class LayoutSpace(Space):
    """Cards are numbered from 0, the tableau's first, and a set of cards is a mask. Suits play no part."""

    def __init__(self, rules: Rules, shortcuts: Shortcut, most_moves: int) -> None:
        super().__init__(rules, shortcuts, most_moves)
        self.ranks = rules.ranks
        self.dominance = Shortcut.DOMINANCE in shortcuts
        self.dead_ends = Shortcut.DEAD_ENDS in shortcuts
        self.of_rank = words(15)
        # For each card: its rank and place, the cards that must leave before it, and those that wait for it.
        self.rank = ints(52)
        self.slot = ints(52)
        self.above = words(52)
        self.below = words(52)
        # For each card, a hash of its place. `stamp` combines those of the cards that are left.
        self.stamps = words(52)
        # For each place: the places that cover it, and the cards that must leave before it is empty.
        tableau = piles_of(rules).tableau
        self.covers = words(len(tableau))
        for slot in range(len(tableau)):
            self.covers[slot] = sum([1 << cover for cover in tableau[slot].covered_by])
        self.in_the_way = words(len(tableau))

    def load_tableau(self, cards: Arrangement) -> None:
        self.card_count = self.stamp = 0
        for rank in range(15):
            self.of_rank[rank] = 0
        # A place is covered only by later ones, so those are numbered first.
        for slot in range(cards.tableau_end - 1, -1, -1):
            above = self.in_the_way[slot] = 0
            covers = self.covers[slot]
            while covers:
                above |= self.in_the_way[bits.lowest(covers)]
                covers &= covers - 1
            for depth in range(cards.size(slot) - 1, -1, -1):
                card = self.add_card(cards.card(slot, depth), slot, above)
                self.stamps[card] = bits.mix(slot << 8 | depth)
                self.stamp ^= self.stamps[card]
                above |= bits.bit(card)
                self.in_the_way[slot] = above
        self.tableau = bits.bit(self.card_count) - 1

    def add_card(self, card: int, slot: int, above: int) -> int:
        """Give a card the next number, and return it."""
        number = self.card_count
        self.card_count += 1
        self.rank[number] = card % 13 + 1
        self.of_rank[card % 13 + 1] |= bits.bit(number)
        self.slot[number] = slot
        self.above[number] = above
        self.below[number] = self.stamps[number] = 0
        while above:
            self.below[bits.lowest(above)] |= bits.bit(number)
            above &= above - 1
        return number
