"""A position as flat arrays, which is what a space starts from. Its blanks can be filled again and again."""

from array import array

from core.cards import Blank, Reshuffled
from core.rules import Position
from core.rules.play.view import with_cards
from core.solver.engine import bits
from core.solver.engine.memory import ints


class Arrangement:
    """Piles are numbered: tableau, cells, reserves, foundations, then the waste, the stock and the discards."""

    def __init__(self, position: Position) -> None:
        self.source = position
        self.base, self.pass_number = position.base, position.pass_number
        self.seed, self.hides_seed = position.seed, isinstance(position.seed, Blank)
        self.tableau_end = len(position.tableau)
        self.cells_end = self.tableau_end + len(position.cells)
        self.reserves_end = self.cells_end + len(position.reserves)
        self.waste = self.reserves_end + len(position.foundations)
        self.stock = self.waste + 1
        piles = position.tableau + position.cells + position.reserves + position.foundations
        piles += (position.waste, position.stock, position.discard)
        total = sum(map(len, piles))
        # Making an array costs more than filling it, so `numbers` holds four lists, one after another: where each
        # pile starts; the face-down count of each tableau pile; the cards; and two entries for each blank. Those are
        # its index in this array, and the number of the unseen card, or for a reshuffled card the complement (~card).
        self.counts_at = len(piles) + 1
        at = self.counts_at + self.tableau_end
        self.blanks_at = self.blanks_end = at + total
        self.numbers = ints(at + 3 * total)
        self.hides_stock = False
        for pile in range(len(piles)):
            self.numbers[pile] = at
            for card in piles[pile]:
                self.numbers[at] = card
                if isinstance(card, Blank):
                    self.numbers[self.blanks_end] = at
                    self.numbers[self.blanks_end + 1] = ~card if isinstance(card, Reshuffled) else card.number
                    self.blanks_end += 2
                    self.hides_stock |= pile == self.stock
                at += 1
        self.numbers[len(piles)] = at
        for pile in range(self.tableau_end):
            self.numbers[self.counts_at + pile] = position.face_down[pile]

    def size(self, pile: int) -> int:
        return self.numbers[pile + 1] - self.numbers[pile]

    def card(self, pile: int, depth: int) -> int:
        """Depth 0 is the bottom card, or the stock's next. Reading past the end of the waste goes on into the stock."""
        return self.numbers[self.numbers[pile] + depth]

    def face_down(self, pile: int) -> int:
        return self.numbers[self.counts_at + pile]

    def first_blank(self, pile: int) -> int:
        """Its depth, or the size of the pile if it has none."""
        depth = self.size(pile)
        for at in range(self.blanks_at, self.blanks_end, 2):
            if self.numbers[at] >= self.numbers[pile]:
                return min(self.numbers[at] - self.numbers[pile], depth)
        return depth

    def last_blank(self, pile: int) -> int:
        """Its depth, or -1 if the pile has none."""
        at = self.blanks_at
        while at < self.blanks_end and self.numbers[at] < self.numbers[pile + 1]:
            at += 2
        return max(self.numbers[at - 2] - self.numbers[pile], -1) if at > self.blanks_at else -1

    def fill(self, sampler: "Sampler") -> None:
        """Put the sampler's cards into the blanks."""
        if self.hides_seed:
            self.seed = sampler.seed
        at, random = self.blanks_at, sampler.seed
        while at < self.blanks_end:
            if self.numbers[at + 1] >= 0:
                self.numbers[self.numbers[at]] = sampler.cards[self.numbers[at + 1]]
            else:
                # Games that shuffle hide no other card, so all the blanks so far are reshuffled ones.
                random = bits.mix(random)
                other = self.blanks_at + 2 * (((random >> 32) * ((at - self.blanks_at) // 2 + 1)) >> 32)
                self.numbers[self.numbers[at]] = self.numbers[self.numbers[other]]
                self.numbers[self.numbers[other]] = ~self.numbers[at + 1]
            at += 2

    def position(self) -> Position:
        """For the spaces that ask the referee."""
        source = self.source._replace(seed=int(self.seed))
        if self.blanks_at == self.blanks_end:
            return source
        cards = []
        for pile in range(self.stock + 2):
            for depth in range(self.size(pile)):
                cards.append(self.card(pile, self.size(pile) - 1 - depth if pile == self.stock else depth))
        return with_cards(source, iter(cards))


class Sampler:
    """The unseen cards, in the order in which they fill the blanks."""

    def __init__(self, unseen: tuple[int, ...]) -> None:
        self.count = len(unseen)
        # Stands in for the hidden seed of a game with shuffled redeals.
        self.seed = 0
        self.unseen = ints(self.count + 1)
        self.cards = ints(self.count + 1)
        self.symbols, self.columns, self.square = ints(self.count + 1), ints(self.count + 1), 0
        for number in range(self.count):
            self.unseen[number] = unseen[number]

    def shuffle(self, seed: int) -> None:
        """Each order is as likely as any other.

        Successive seeds are the rows of a random Latin square, which puts each card once in each place. That takes
        much of the luck out of a few hundred samples.
        """
        self.seed = bits.mix(seed) >> 5
        if self.count == 0:
            return
        if seed // self.count + 1 != self.square:
            self.square = seed // self.count + 1
            self.permute(self.symbols, 2 * self.square)
            self.permute(self.columns, 2 * self.square + 1)
        row = seed % self.count
        for number in range(self.count):
            symbol = self.columns[number] + row
            self.cards[number] = self.unseen[self.symbols[symbol - self.count if symbol >= self.count else symbol]]

    def permute(self, numbers: "array[int]", seed: int) -> None:
        random = bits.mix(seed)
        for number in range(self.count):
            random = bits.mix(random)
            other = ((random >> 32) * (number + 1)) >> 32
            numbers[number] = numbers[other]
            numbers[other] = number
