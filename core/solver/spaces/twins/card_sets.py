"""Operations on sets of cards that are numbered as in `numbering`. The twin and cell spaces both build on them."""

from array import array

from core.rules import Rules, piles_of
from core.solver.engine import bits
from core.solver.engine.arrangement import Arrangement
from core.solver.engine.space import Space
from core.solver.shortcuts import Shortcut
from core.solver.spaces.twins.numbering import ONES, twin_cards


class CardSetSpace(Space):
    def __init__(self, rules: Rules, shortcuts: int, most_moves: int) -> None:
        super().__init__(rules, shortcuts, most_moves)
        self.cards = cards = twin_cards(rules)
        self.twins, self.deck, self.space_takers = cards.twins, cards.deck, cards.space_takers
        self.safe_after = cards.safe_after
        self.described = piles_of(rules)
        self.pile_count, self.take_back = len(self.described.tableau), self.described.gives_back
        self.has_safe_moves = bool(shortcuts & Shortcut.SAFE_MOVES)
        self.base = self.home = 0

    def lay_out(self, cards: Arrangement, style: int) -> None:
        """Load the foundations. `bit_of` gives the bit of each real card, which depends on the base rank."""
        if cards.base != self.base:
            self.base, names = cards.base, self.described.names[cards.base]
            self.bit_of = array("i", self.cards.bits if names[0] == 0 else [self.cards.bits[name] for name in names])
        self.style, self.home = style, 0
        for pile in range(cards.reserves_end, cards.waste):
            for depth in range(cards.size(pile)):
                self.home |= bits.bit(self.bit_of[cards.card(pile, depth)])

    def won(self) -> bool:
        return self.home == self.deck

    def with_twins(self, cards: int) -> int:
        """These cards and their twins."""
        if self.twins > 1:
            cards |= (cards & 5 * ONES) << 1 | cards >> 1 & 5 * ONES
        if self.twins > 2:
            cards |= (cards & 3 * ONES) << 2 | cards >> 2 & 3 * ONES
        return cards

    def next_in_suit(self, cards: int) -> int:
        """The cards that follow these on the foundations."""
        if self.twins == 2:
            return (cards & 3 * ONES) << 6 | (cards & 12 * ONES) << 2
        return cards << 4

    def wanted(self) -> int:
        """The cards that the foundations take next."""
        return (self.next_in_suit(self.home) | 15) & self.deck & ~self.home

    def safe_among(self, cards: int) -> int:
        """Of some cards that the foundations take, those that no win needs anywhere else."""
        safe = 0
        while cards:
            card = bits.lowest(cards)
            cards &= cards - 1
            if not (self.safe_after[2 * card] & ~self.home and self.safe_after[2 * card + 1] & ~self.home):
                safe |= bits.bit(card)
        return safe
