"""Perpetual Motion, with every legal move. Suits never matter, so a card is its rank."""

from core.rules import DRAW, Area, Move, Place, Position, Removal, Rules, Transfer, piles_of
from core.solver.engine import bits
from core.solver.engine.arrangement import Arrangement
from core.solver.engine.memory import ints
from core.solver.engine.space import Space

# The stock is a fifth pile, with its next card on top. Any other move is four times its source, plus its target.
STOCK, STRIDE = 4, 53
DEAL, GATHER, REMOVE = 16, 17, 18
# What each card adds to the score, and each two that will be dealt one after the other and differ in rank.
CARD_COST, BREAK_COST = 10, 30


class FoursSpace(Space):
    """Each pile is a stretch of places, the first of which is its floor and holds 0."""

    def __init__(self, rules: Rules, shortcuts: int) -> None:
        super().__init__(rules, shortcuts, 5)
        self.passes = piles_of(rules).draw.passes or 0
        self.cards, self.sizes = ints(5 * STRIDE), ints(5)
        self.snapshot_size = 6 + len(rules.deck)

    def lay_out(self, cards: Arrangement, style: int) -> None:
        self.style, self.hides_stock = style, cards.hides_stock
        self.clear()
        self.redeals_left = self.passes - cards.pass_number if self.passes else 1
        self.gatherings = 0
        for pile in range(STOCK):
            for depth in range(cards.size(pile)):
                self.push(pile, cards.card(pile, depth) % 13 + 1)
        for depth in range(cards.size(cards.stock)):
            self.push(STOCK, cards.card(cards.stock, cards.size(cards.stock) - 1 - depth) % 13 + 1)

    def clear(self) -> None:
        self.hash = self.count = self.breaks = 0
        for pile in range(5):
            self.sizes[pile] = 0

    def top(self, pile: int) -> int:
        return self.cards[pile * STRIDE + self.sizes[pile]]

    def push(self, pile: int, rank: int) -> None:
        self.breaks += rank != self.top(pile)
        self.sizes[pile] += 1
        self.count += 1
        self.cards[pile * STRIDE + self.sizes[pile]] = rank
        self.hash ^= bits.mix((pile * STRIDE + self.sizes[pile]) << 4 | rank)

    def pop(self, pile: int) -> int:
        rank = self.top(pile)
        self.hash ^= bits.mix((pile * STRIDE + self.sizes[pile]) << 4 | rank)
        self.sizes[pile] -= 1
        self.count -= 1
        self.breaks -= rank != self.top(pile)
        return rank

    def generate(self) -> int:
        self.listed = 0
        if self.top(0) and self.top(0) == self.top(1) and self.top(0) == self.top(2) and self.top(0) == self.top(3):
            self.list_move(REMOVE, 100)
        else:
            for source in range(1, STOCK):
                target = 0
                while self.top(target) != self.top(source):
                    target += 1
                if target < source and self.top(source):
                    self.list_move(4 * source + target, 50 - source)
        if self.sizes[STOCK] or self.redeals_left:
            self.list_move(DEAL if self.sizes[STOCK] else GATHER, 0)
        return self.listed

    def make(self, move: int) -> int:
        """The record is how many cards were dealt, the piles' sizes in six bits each, or the rank that left."""
        record = 0
        if move == DEAL:
            record = min(self.sizes[STOCK], 4)
            for pile in range(record):
                self.push(pile, self.pop(STOCK))
        elif move == GATHER:
            for pile in range(3, -1, -1):
                record = record << 6 | self.sizes[pile]
                while self.sizes[pile]:
                    self.push(STOCK, self.pop(pile))
            self.redeals_left -= self.passes != 0
            self.gatherings += 1
        elif move == REMOVE:
            for pile in range(STOCK):
                record = self.pop(pile)
        else:
            self.push(move & 3, self.pop(move >> 2))
        return record

    def undo(self, move: int, record: int) -> None:
        detail = record
        if move == DEAL:
            for pile in range(detail - 1, -1, -1):
                self.push(STOCK, self.pop(pile))
        elif move == GATHER:
            for pile in range(STOCK):
                while self.sizes[pile] < detail >> 6 * pile & 63:
                    self.push(pile, self.pop(STOCK))
            self.redeals_left += self.passes != 0
            self.gatherings -= 1
        elif move == REMOVE:
            for pile in range(STOCK):
                self.push(pile, detail)
        else:
            self.push(move >> 2, self.pop(move & 3))

    def key(self) -> int:
        return self.hash ^ self.redeals_left

    def won(self) -> bool:
        return self.count == 0

    def score(self) -> int:
        return CARD_COST * self.count + BREAK_COST * self.breaks

    def prospect(self) -> int:
        """The score without the order of the stock, whose cards may be unseen."""
        breaks = self.breaks
        for at in range(STOCK * STRIDE, STOCK * STRIDE + self.sizes[STOCK]):
            breaks -= self.cards[at] != self.cards[at + 1]
        return CARD_COST * self.count + BREAK_COST * breaks

    def concealed(self) -> int:
        return self.sizes[STOCK] if self.hides_stock and self.gatherings == 0 else 0

    def is_draw(self, move: int) -> bool:
        return move in (DEAL, GATHER)

    def save(self, at: int) -> None:
        self.snapshots[at] = self.redeals_left
        for pile in range(5):
            self.snapshots[at + 1] = self.sizes[pile]
            for depth in range(1, self.sizes[pile] + 1):
                self.snapshots[at + 1 + depth] = self.cards[pile * STRIDE + depth]
            at += 1 + self.sizes[pile]

    def restore(self, at: int) -> None:
        self.clear()
        self.redeals_left = self.snapshots[at]
        for pile in range(5):
            for depth in range(1, self.snapshots[at + 1] + 1):
                self.push(pile, self.snapshots[at + 1 + depth])
            at += 1 + self.sizes[pile]

    def literal_moves(self, position: Position, line: list[int]) -> list[Move]:
        piles = [Place(Area.TABLEAU, pile) for pile in range(STOCK)]
        moves: list[Move] = []
        for move in line:
            if move < DEAL:
                moves.append(Transfer(piles[move >> 2], piles[move & 3]))
            else:
                moves.append(Removal(tuple(piles)) if move == REMOVE else DRAW)
        return moves
