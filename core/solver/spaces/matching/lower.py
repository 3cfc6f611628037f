"""Aces Up and its kin: a card is discarded while a higher one of its suit shows."""

from core.rules import DISCARD, DRAW, Area, Move, Place, Position, Rules, Transfer, piles_of
from core.solver.engine import bits
from core.solver.engine.arrangement import Arrangement
from core.solver.engine.memory import ints, scattered_words, words
from core.solver.engine.space import Space
from core.solver.shortcuts import Shortcut
from core.solver.spaces.matching import styles

# A move is DEAL, or takes the top card of a pile to another, or OUT to the discards.
OUT = 31
DEAL = 1024
EAGER = styles.DISCARD_AT_ONCE
# The low five bits of a lesson are LOST, or the pile of which one more card must be read.
LOST = 31
SERVED_SHIFT = 6
MOST_LESSONS = 2**21


def move_of(source: int, target: int) -> int:
    return source << 5 | target


def source_of(move: int) -> int:
    return move >> 5


def target_of(move: int) -> int:
    return move & 31


class LowerSpace(Space):
    """A card is its suit times 16 plus its strength, from 1 for a two to 13 for an ace. A pile stands on a 0.

    A round runs from one deal to the next. When a depth-first search takes a deal back, all that follows it has
    failed, having read only the top few cards of each pile. It would fail on any piles with those tops, whatever
    lay beneath, and that is kept as a lesson. The lessons of a round form a decision tree, stored as a hash table.

    A card that is beaten when a deal covers it has been *kept*. It stays until it has served as the best of its suit.
    """

    def __init__(self, rules: Rules, shortcuts: Shortcut) -> None:
        self.width = len(piles_of(rules).tableau)
        super().__init__(rules, shortcuts, self.width * self.width + 1)
        self.safe = Shortcut.SAFE_MOVES in shortcuts
        self.symmetry = Shortcut.SYMMETRY in shortcuts
        self.marks_kept = Shortcut.DOMINANCE in shortcuts
        self.learning = Shortcut.DEAD_ENDS in shortcuts
        # Each pile has 64 places in `cards`, and `tops` holds the place of its top card.
        self.cards = ints(64 * self.width)
        self.tops = ints(self.width)
        self.stock = ints(52)
        self.undealt = words(53)
        rounds = 52 // self.width + 2
        # By round and pile, the lowest place that has been read; by round, what sets this visit's keys apart.
        self.lowest_read = ints(rounds * self.width)
        self.visits = words(rounds)
        # By round, the cards that were kept before the deal that ends it.
        self.kept_before = words(rounds)
        self.unread = ints(self.width)
        self.lessons = words(1024)
        self.alike = self.refuted = self.hopeless = False
        self.left = self.showing = self.hash = self.origin = 0
        self.round = self.drawn = self.stock_size = self.lessons_written = self.visit_count = 0

    def lay_out(self, cards: Arrangement, style: int) -> None:
        self.style = style
        self.refuted = self.hopeless = False
        self.left = self.showing = self.kept = self.hash = self.round = self.drawn = self.stock_size = 0
        # Only dealing tells one pile from another.
        self.alike = self.symmetry and cards.size(cards.stock) == 0
        for pile in range(self.width):
            self.tops[pile] = 64 * pile
            for place in range(cards.size(pile)):
                self.push(pile, self.enter(cards.card(pile, place)))
        self.origin = bits.mix(style)
        for place in range(cards.size(cards.stock)):
            card = cards.card(cards.stock, place)
            self.stock[self.stock_size] = self.enter(card)
            self.origin = bits.mix(self.origin ^ card)
            self.stock_size += 1
        self.undealt[self.stock_size] = 0
        for place in range(self.stock_size - 1, -1, -1):
            self.undealt[place] = self.undealt[place + 1] | bits.bit(self.stock[place])
        if self.lessons_written * 8 > len(self.lessons) and len(self.lessons) < MOST_LESSONS:
            old, self.lessons = self.lessons, scattered_words(min(8 * len(self.lessons), MOST_LESSONS))
            for slot in range(len(old)):
                if old[slot]:
                    self.lessons[self.slot_of(old[slot])] = old[slot]

    def enter(self, card: int) -> int:
        code = card // 13 * 16 + (card + 12) % 13 + 1
        if card % 13:
            self.left |= bits.bit(code)
        return code

    def top(self, pile: int) -> int:
        return self.cards[self.tops[pile]]

    def toggle_top(self, pile: int) -> None:
        """Put the top card of a pile into `hash` and `showing`, or take it out."""
        card, under = self.top(pile), self.cards[self.tops[pile] - 1]
        self.hash ^= bits.mix(card << 8 | (under if under or self.alike else 64 + pile))
        self.showing ^= bits.bit(card) | (bits.bit(under) & ~bits.bit(0))

    def push(self, pile: int, card: int) -> None:
        self.tops[pile] += 1
        self.cards[self.tops[pile]] = card
        self.toggle_top(pile)

    def pop(self, pile: int) -> int:
        self.toggle_top(pile)
        self.tops[pile] -= 1
        return self.cards[self.tops[pile] + 1]

    def is_beaten(self, card: int) -> bool:
        return card != 0 and self.showing & (bits.bit(card | 15) - bits.bit(card + 1)) != 0

    def may_leave(self, card: int) -> bool:
        return self.is_beaten(card) and not self.kept >> card & 1

    def safe_move(self) -> int:
        if self.refuted or (not self.safe and self.style != EAGER):
            return -1
        eager = self.style == EAGER or self.drawn == self.stock_size
        for pile in range(self.width):
            card = self.top(pile)
            # A beaten card is worth keeping only to beat a lower one after a deal has covered the higher.
            if self.may_leave(card) and (eager or self.left & (bits.bit(card) - bits.bit(card & 48)) == 0):
                return move_of(pile, OUT)
        return -1

    def generate(self) -> int:
        self.listed = 0
        if self.refuted or self.hopeless:
            return 0
        dealing = self.drawn < self.stock_size
        for pile in range(self.width):
            card = self.top(pile)
            if self.may_leave(card):
                self.list_move(move_of(pile, OUT), 100)
            # With only aces showing, it takes the rest of the cards to tell that this is no win.
            if not dealing and self.showing & self.left == 0:
                self.read(pile, 64 * pile)
            alone = self.tops[pile] == 64 * pile + 1
            for space in range(self.width if card else 0):
                if self.top(space) == 0:
                    if dealing or not self.symmetry:
                        self.list_move(move_of(pile, space), 0 if alone else 50 + (card & 15))
                        continue
                    # After the last deal all spaces are alike, and a card alone in its pile gains nothing by moving.
                    self.read(pile, self.tops[pile] - 1)
                    if not alone:
                        self.list_move(move_of(pile, space), 50 + (card & 15))
                    break
        if dealing:
            self.list_move(DEAL, 25)
        return self.listed

    def make(self, move: int) -> int:
        """The record is the card moved and any kept one that served, or the number dealt: none if a lesson forbids."""
        if move == DEAL:
            self.kept_before[self.round] = self.kept
            for pile in range(self.width if self.marks_kept else 0):
                self.kept |= bits.bit(self.top(pile)) if self.is_beaten(self.top(pile)) else 0
            self.refuted = self.learning and self.consult(False)
            return 0 if self.refuted else self.deal()
        served = self.release_best(self.top(source_of(move))) if target_of(move) == OUT else 0
        card = self.pop(source_of(move))
        self.read(source_of(move), self.tops[source_of(move)])
        if target_of(move) == OUT:
            self.left ^= bits.bit(card)
        else:
            self.push(target_of(move), card)
        return card | served << SERVED_SHIFT

    def release_best(self, card: int) -> int:
        """Of the cards that beat this one. Returns it if it was kept, and otherwise 0."""
        higher = self.showing & (bits.bit(card | 15) - bits.bit(card + 1))
        while higher & higher - 1:
            higher &= higher - 1
        if not higher & self.kept:
            return 0
        self.kept ^= higher
        return bits.lowest(higher)

    def deal(self) -> int:
        dealt = min(self.width, self.stock_size - self.drawn)
        self.round += 1
        for pile in range(self.width):
            if pile < dealt:
                self.push(pile, self.stock[self.drawn + pile])
            self.lowest_read[self.round * self.width + pile] = self.tops[pile]
        self.drawn += dealt
        # A state met in an earlier visit would be skipped, and the cards that its search read would go uncounted.
        self.visit_count += 1
        self.visits[self.round] = bits.mix(self.visit_count << 16 if self.learning else self.round << 16)
        return dealt

    def undo(self, move: int, record: int) -> None:
        if move != DEAL:
            if target_of(move) == OUT:
                self.left ^= bits.bit(record & 63)
                self.kept |= bits.bit(record >> SERVED_SHIFT) & ~bits.bit(0)
            else:
                self.pop(target_of(move))
            self.push(source_of(move), record & 63)
        elif self.refuted:
            self.refuted, self.kept = False, self.kept_before[self.round]
        else:
            dealt = record
            for pile in range(dealt):
                self.pop(pile)
            self.drawn -= dealt
            self.round -= 1
            if self.learning:
                self.consult(True)
            self.kept = self.kept_before[self.round]

    def read(self, pile: int, place: int) -> None:
        at = self.round * self.width + pile
        self.lowest_read[at] = min(self.lowest_read[at], place)

    def slot_of(self, node: int) -> int:
        return (node >> 5) & (len(self.lessons) - 1)

    def consult(self, failed: bool) -> bool:
        """Say whether a lesson shows that dealing now loses. If the deal has just `failed`, write that lesson."""
        for pile in range(self.width):
            self.unread[pile] = self.tops[pile]
        root = node = bits.mix(self.origin ^ self.round)
        others = self.undealt[self.drawn]
        while True:
            slot = self.slot_of(node)
            if (self.lessons[slot] ^ node) >> 5:
                if not failed:
                    return False
                self.lessons[slot] = node >> 5 << 5 | self.next_to_read()
                self.lessons_written += 1
            pile = self.lessons[slot] & 31
            if pile == LOST:
                break
            # All that matters of a card is its suit, its order among the others in play, and if it is an ace or kept.
            card = self.cards[self.unread[pile]]
            order = bits.count(others & (bits.bit(card) - bits.bit(card & 48)))
            kind = card if card == 0 or card & 15 == 13 else (card & 48) + 64 + order + 128 * (self.kept >> card & 1)
            node = bits.mix(node ^ kind ^ pile << 8)
            others |= bits.bit(card) & ~bits.bit(0)
            self.unread[pile] -= 1
        for pile in range(self.width):
            self.read(pile, self.unread[pile] + 1)
        # A deal that loses whatever lies beneath it loses the game.
        self.hopeless = self.hopeless or node == root
        return True

    def next_to_read(self) -> int:
        """The pile with the shallowest card that the failed round read and the lesson so far has not, or LOST."""
        best, least = LOST, 64
        for pile in range(self.width):
            depth = self.tops[pile] - self.unread[pile]
            if depth < least and self.unread[pile] >= self.lowest_read[(self.round + 1) * self.width + pile]:
                best, least = pile, depth
        return best

    def key(self) -> int:
        return 0 if self.refuted or self.hopeless else self.hash ^ self.visits[self.round] ^ self.kept

    def won(self) -> bool:
        return self.left == 0 and self.drawn == self.stock_size

    def literal_moves(self, position: Position, line: list[int]) -> list[Move]:
        # By card, a step still makes sense when an earlier one is dropped. Drop each shift that a win can do without.
        steps = [(self.make(move) & 63, move) for move in line]
        for index in range(len(steps) - 1, -1, -1):
            if steps[index][1] != DEAL and target_of(steps[index][1]) != OUT:
                fewer = steps[:index] + steps[index + 1 :]
                if shorter := self.win_by(position, fewer):
                    steps, line = fewer, shorter
        targets = [*position.places(Area.TABLEAU), *[DISCARD] * 32]
        return [
            DRAW if move == DEAL else Transfer(Place(Area.TABLEAU, source_of(move)), targets[target_of(move)])
            for move in line
        ]

    def win_by(self, position: Position, steps: list[tuple[int, int]]) -> list[int]:
        """The moves that take these cards where they went before, if that is legal and wins."""
        self.load(position, self.style)
        line = []
        for card, move in steps:
            if move != DEAL:
                pile, target = 0, target_of(move)
                while pile < self.width and self.top(pile) != card:
                    pile += 1
                if pile == target:
                    continue
                if pile == self.width or not (self.is_beaten(card) if target == OUT else self.top(target) == 0):
                    return []
                move = move_of(pile, target)
            self.make(move)
            if self.refuted:
                return []
            line.append(move)
        return line if self.won() else []
