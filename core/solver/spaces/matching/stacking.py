"""Accordion and its kin: a pile moves left onto a matching one, and the gap closes."""

from core.rules import Area, Move, Place, Position, Rules, Transfer, piles_of
from core.rules.model.words import Effect
from core.solver.engine import bits
from core.solver.engine.arrangement import Arrangement
from core.solver.engine.memory import ints, words
from core.solver.engine.space import Space
from core.solver.shortcuts import Shortcut


def move_of(source: int, target: int) -> int:
    return source << 6 | target


def source_of(move: int) -> int:
    return move >> 6


def target_of(move: int) -> int:
    return move & 63


class StackingSpace(Space):
    def __init__(self, rules: Rules, shortcuts: Shortcut) -> None:
        row = piles_of(rules).row
        super().__init__(rules, shortcuts, 52 * len(row.distances))
        self.dead_ends = Shortcut.DEAD_ENDS in shortcuts
        self.distances = sum({bits.bit(distance) for distance in row.distances})
        by_suit, by_rank = row.suit_match is Effect.STACK, row.rank_match is Effect.STACK
        self.matches = words(52)
        for card in range(52):
            suit = (bits.bit(13) - 1) << (card // 13 * 13) if by_suit else 0
            rank = (bits.bit(0) | bits.bit(13) | bits.bit(26) | bits.bit(39)) << (card % 13) if by_rank else 0
            self.matches[card] = (suit | rank) & ~bits.bit(card)
        self.row = ints(52)

    def lay_out(self, cards: Arrangement, style: int) -> None:
        self.style = style
        self.size, self.cards = cards.tableau_end, 0
        for pile in range(self.size):
            self.row[pile] = cards.card(pile, 0)
            self.cards |= bits.bit(self.row[pile])

    def generate(self) -> int:
        self.listed = 0
        for source in range(1, self.size):
            distances = self.distances & (bits.bit(source + 1) - 1)
            while distances:
                target = source - bits.lowest(distances)
                distances &= distances - 1
                if self.matches[self.row[source]] & bits.bit(self.row[target]):
                    self.list_move(move_of(source, target), -bits.count(self.matches[self.row[target]] & self.cards))
        return self.listed

    def make(self, move: int) -> int:
        covered = self.row[target_of(move)]
        self.row[target_of(move)] = self.row[source_of(move)]
        self.size -= 1
        for place in range(source_of(move), self.size):
            self.row[place] = self.row[place + 1]
        self.cards ^= bits.bit(covered)
        return covered

    def undo(self, move: int, record: int) -> None:
        for place in range(self.size, source_of(move), -1):
            self.row[place] = self.row[place - 1]
        self.size += 1
        self.row[source_of(move)] = self.row[target_of(move)]
        self.row[target_of(move)] = record
        self.cards |= bits.bit(record)

    def is_split(self) -> bool:
        """Whether the cards fall into groups with no match between them, which loses (DEAD_ENDS).

        Each card but the last is covered by one that matches it, and that one by another, so a win links every card to
        the last by a chain of matches. No chain leads from 4♠ 9♠ to 6♥ 6♦.
        """
        reached = waiting = bits.bit(self.row[0])
        while waiting and reached != self.cards:
            fresh = self.matches[bits.lowest(waiting)] & self.cards & ~reached
            waiting = (waiting & (waiting - 1)) | fresh
            reached |= fresh
        return reached != self.cards

    def key(self) -> int:
        """The row, ten cards to a word, with the words of a longer row hashed together. Dead ends share 0."""
        if self.dead_ends and self.is_split():
            return 0
        key = 0
        word = 1
        for place in range(self.size):
            if word >> 60:
                key = bits.mix(key ^ word)
                word = 1
            word = word << 6 | self.row[place]
        return key ^ word

    def won(self) -> bool:
        return self.size == 1

    def literal_moves(self, position: Position, line: list[int]) -> list[Move]:
        return [Transfer(Place(Area.TABLEAU, source_of(move)), Place(Area.TABLEAU, target_of(move))) for move in line]
