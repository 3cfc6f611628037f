"""Monte Carlo and its kin, with every legal move.

The cards never change their order, so a state is which of them are left, and where the gaps are.
"""

from core.rules import DISCARD, DRAW, Area, Move, Place, Position, Removal, Rules, Transfer, piles_of
from core.solver.engine import bits
from core.solver.engine.arrangement import Arrangement
from core.solver.engine.memory import ints, words
from core.solver.engine.space import Space

CLOSE_UP = 1 << 24
NO_CARD = -1


def move_of(place: int, card: int, other_place: int, other_card: int) -> int:
    """A card that leaves alone is named twice."""
    return place | other_place << 6 | card << 12 | other_card << 18


def part_of(move: int, part: int) -> int:
    """The two places, and then the two cards."""
    return move >> 6 * part & 63


class GridSpace(Space):
    """A card is its number in the line that the grid and the stock make at the start."""

    def __init__(self, rules: Rules, shortcuts: int) -> None:
        piles = piles_of(rules)
        super().__init__(rules, shortcuts, 5 * len(piles.tableau) + 1)
        self.size, self.on_draw, self.snapshot_size = len(piles.tableau), piles.closes_on_draw, 16
        # For each rank: the ranks that it leaves with, and bit 0 if it leaves alone.
        self.partners = partners = ints(16)
        for ranks in piles.discarding.sets:
            partners[min(ranks)] |= 1 << (max(ranks) if len(ranks) > 1 else 0)
            partners[max(ranks)] |= 1 << (min(ranks) if len(ranks) > 1 else 0)
        # For each place: the later places that touch it.
        self.touching = words(self.size)
        width = piles.grid_width
        for place in range(self.size):
            for other in range(place + 1, min(place + width + 2, self.size)):
                if other // width - place // width <= 1 and abs(other % width - place % width) <= 1:
                    self.touching[place] |= bits.bit(other)
        self.ranks, self.lying = ints(52), ints(self.size)

    def lay_out(self, cards: Arrangement, style: int) -> None:
        self.style, self.hides_stock = style, cards.hides_stock
        self.gaps = count = 0
        for place in range(self.size):
            if cards.size(place):
                self.ranks[count] = cards.card(place, 0) % 13 + 1
                count += 1
            else:
                self.gaps |= bits.bit(place)
        for depth in range(cards.size(cards.stock)):
            self.ranks[count] = cards.card(cards.stock, depth) % 13 + 1
            count += 1
        self.left = bits.bit(count) - 1
        self.trim_gaps()

    def trim_gaps(self) -> None:
        """An empty place with no card after it, in the grid or the stock, is no gap."""
        cards = bits.count(self.left)
        for place in range(self.size):
            if cards == 0:
                self.gaps &= bits.bit(place) - 1
                break
            cards -= 1 - (self.gaps >> place & 1)

    def survey(self) -> None:
        left = self.left
        for place in range(self.size):
            self.lying[place] = NO_CARD
            if left and not self.gaps >> place & 1:
                self.lying[place] = bits.lowest(left)
                left &= left - 1

    def generate(self) -> int:
        """Late cards go first, as that leaves the earlier ones lying as they are."""
        self.survey()
        self.listed = 0
        for place in range(self.size):
            card = self.lying[place]
            if card == NO_CARD:
                continue
            partners, others = self.partners[self.ranks[card]], self.touching[place]
            if partners & 1:
                self.list_move(move_of(place, card, place, card), place)
            while others:
                other = bits.lowest(others)
                others &= others - 1
                if self.lying[other] != NO_CARD and partners >> self.ranks[self.lying[other]] & 1:
                    self.list_move(move_of(place, card, other, self.lying[other]), place)
        if self.gaps:
            self.list_move(CLOSE_UP, -1)
        return self.listed

    def make(self, move: int) -> int:
        record = self.gaps
        if move == CLOSE_UP:
            self.gaps = 0
            return record
        self.left ^= bits.bit(part_of(move, 2)) | bits.bit(part_of(move, 3))
        if self.on_draw:
            self.gaps |= bits.bit(part_of(move, 0)) | bits.bit(part_of(move, 1))
            self.trim_gaps()
        return record

    def undo(self, move: int, record: int) -> None:
        self.gaps = record
        if move != CLOSE_UP:
            self.left |= bits.bit(part_of(move, 2)) | bits.bit(part_of(move, 3))

    def key(self) -> int:
        return self.left ^ bits.mix(self.gaps)

    def won(self) -> bool:
        return self.left == 0

    def score(self) -> int:
        return 10 * bits.count(self.left)

    def concealed(self) -> int:
        return max(bits.count(self.left) + bits.count(self.gaps) - self.size, 0) if self.hides_stock else 0

    def is_draw(self, move: int) -> bool:
        return move == CLOSE_UP

    def save(self, at: int) -> None:
        bits.store(self.snapshots, at, self.left)
        bits.store(self.snapshots, at + 8, self.gaps)

    def restore(self, at: int) -> None:
        self.left, self.gaps = bits.fetch(self.snapshots, at), bits.fetch(self.snapshots, at + 8)

    def literal_moves(self, position: Position, line: list[int]) -> list[Move]:
        moves: list[Move] = []
        for move in line:
            one, other = Place(Area.TABLEAU, part_of(move, 0)), Place(Area.TABLEAU, part_of(move, 1))
            removal = Transfer(one, DISCARD) if one == other else Removal((one, other))
            moves.append(DRAW if move == CLOSE_UP else removal)
        return moves
