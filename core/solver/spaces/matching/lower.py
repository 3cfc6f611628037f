"""Aces Up and its kin: a card is *beaten*, and may be discarded, while a higher one of its suit shows.

Discarding at once is not always safe. With the 9♠ and the K♠ showing, the next deal may cover both and bring the 4♠,
and it may be only the 9♠ that can be uncovered again to beat it. There are three shortcuts besides `safe_move`.

Kept cards (DOMINANCE). A card that is beaten when a deal is made has been *kept*, like that 9♠. It may not be discarded
until it has *served*, by being the highest card of its suit that shows when a lower one is discarded. If a win discards
it without that, the same win works with the 9♠ discarded before the deal: each card that it beat had a higher one
showing too, and its absence only uncovers more. The search tries that line as well.

Symmetry (SYMMETRY). Only a deal tells one pile from another. So after the last, one space is as good as another, and a
card that is alone in its pile gains nothing by moving.

Remembered losses (DEAD_ENDS). A *round* runs from one deal to the next. When the depth-first search takes a deal back,
all play after it has failed, and has *read* (uncovered) only the top few cards of each pile. Had other cards lain
beneath those, the same moves would have been possible and none would have reached them, so the deal would have failed
too. The other shortcuts do not spoil this, since a line that they leave out uncovers no more than one that they keep.
So the cards that were read are stored, and a later deal of that round onto the same cards is refused. Only a card's
suit, its order among the cards read and the stock, and whether it is an ace or kept are stored: a failure on 5♠ 9♠ also
rules out 6♠ 8♠, if no spade in the stock ranks between the 5 and the 9. A failure that read nothing loses the game.

The losses of a round form a decision tree, in which each node names the next pile to read. Its nodes are kept in a hash
table of at most 16 MB, which the memory limit does not count. Overwriting one only costs time.
"""

from core.rules import DISCARD, DRAW, Area, Move, Position, Rules, Transfer, piles_of
from core.solver.engine import bits
from core.solver.engine.arrangement import Arrangement
from core.solver.engine.memory import ints, scattered_words, words
from core.solver.engine.space import Space
from core.solver.shortcuts import Shortcut

# A move is DEAL, or takes the top card of a pile to another, or OUT to the discards.
OUT = 31
DEAL = 1024
# The lossy style, in which every discard is made at once.
DISCARD_AT_ONCE = 1
# The low five bits of a node in the table of losses are LOST, or the pile of which one more card must be read.
LOST = 31
SERVED_SHIFT = 6
MOST_LOSSES = 2**21


def move_of(source: int, target: int) -> int:
    return source << 5 | target


def source_of(move: int) -> int:
    return move >> 5


def target_of(move: int) -> int:
    return move & 31


class LowerSpace(Space):
    """A card is its suit times 16 plus its strength, from 1 for a two to 13 for an ace. A pile's *floor* holds 0."""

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
        # For each round: the lowest place that has been read in each pile, and what sets this visit's keys apart.
        self.lowest_read = ints(rounds * self.width)
        self.visits = words(rounds)
        # For each round: the cards that were kept before the deal that ends it.
        self.kept_before = words(rounds)
        self.unread = ints(self.width)
        self.losses = words(1024)
        self.losses_written = self.visit_count = 0

    def lay_out(self, cards: Arrangement, style: int) -> None:
        self.style, self.discards_at_once = style, style == DISCARD_AT_ONCE
        self.deal_loses = self.hopeless = False
        self.left = self.showing = self.kept = self.hash = self.round = self.drawn = 0
        self.stock_size = cards.size(cards.stock)
        # Only dealing tells one pile from another.
        self.alike = self.symmetry and self.stock_size == 0
        for pile in range(self.width):
            self.tops[pile] = 64 * pile
            for place in range(cards.size(pile)):
                self.push(pile, self.add_card(cards.card(pile, place)))
        self.stock_hash = bits.mix(style)
        for place in range(self.stock_size):
            card = cards.card(cards.stock, place)
            self.stock[place] = self.add_card(card)
            self.stock_hash = bits.mix(self.stock_hash ^ card)
        self.undealt[self.stock_size] = 0
        for place in range(self.stock_size - 1, -1, -1):
            self.undealt[place] = self.undealt[place + 1] | bits.bit(self.stock[place])
        if self.losses_written * 8 > len(self.losses) and len(self.losses) < MOST_LOSSES:
            old, self.losses = self.losses, scattered_words(min(8 * len(self.losses), MOST_LOSSES))
            for slot in range(len(old)):
                if old[slot]:
                    self.losses[self.slot_of(old[slot])] = old[slot]

    def add_card(self, card: int) -> int:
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
        """Discard a beaten card after the last deal, or if no lower card of its suit is left (SAFE_MOVES).

        Its only use is to beat a lower card. Only a deal covers a top card, so with no deal to come the K♠ or a higher
        spade shows for good, and beats the 4♠ as well as the 9♠ would.
        """
        if self.deal_loses or not (self.safe or self.discards_at_once):
            return -1
        eager = self.discards_at_once or self.drawn == self.stock_size
        for pile in range(self.width):
            card = self.top(pile)
            if self.may_leave(card) and (eager or self.left & (bits.bit(card) - bits.bit(card & 48)) == 0):
                return move_of(pile, OUT)
        return -1

    def generate(self) -> int:
        self.listed = 0
        if self.deal_loses or self.hopeless:
            return 0
        dealing = self.drawn < self.stock_size
        for pile in range(self.width):
            card = self.top(pile)
            if self.may_leave(card):
                self.list_move(move_of(pile, OUT), 100)
            # With only aces showing, this is a loss only because of the cards beneath, so all of those count as read.
            if not dealing and self.showing & self.left == 0:
                self.read(pile, 64 * pile)
            alone = self.tops[pile] == 64 * pile + 1
            for space in range(self.width if card else 0):
                if self.top(space) == 0:
                    if dealing or not self.symmetry:
                        self.list_move(move_of(pile, space), 0 if alone else 50 + (card & 15))
                        continue
                    self.read(pile, self.tops[pile] - 1)
                    if not alone:
                        self.list_move(move_of(pile, space), 50 + (card & 15))
                    break
        if dealing:
            self.list_move(DEAL, 25)
        return self.listed

    def make(self, move: int) -> int:
        """The record is the card moved and any kept one that served; or the number dealt, 0 for a refused deal."""
        if move == DEAL:
            self.kept_before[self.round] = self.kept
            for pile in range(self.width if self.marks_kept else 0):
                self.kept |= bits.bit(self.top(pile)) if self.is_beaten(self.top(pile)) else 0
            self.deal_loses = self.learning and self.look_up_loss(False)
            return 0 if self.deal_loses else self.deal()
        served = self.release_best(self.top(source_of(move))) if target_of(move) == OUT else 0
        card = self.pop(source_of(move))
        self.read(source_of(move), self.tops[source_of(move)])
        if target_of(move) == OUT:
            self.left ^= bits.bit(card)
        else:
            self.push(target_of(move), card)
        return card | served << SERVED_SHIFT

    def release_best(self, card: int) -> int:
        """The highest card that beats this one has now served. Returns it if it was kept, and otherwise 0."""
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
        # Each visit to a round has keys of its own. Otherwise the search would skip a state from an earlier visit, and
        # the cards that were read from there would not be counted.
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
        elif self.deal_loses:
            self.deal_loses, self.kept = False, self.kept_before[self.round]
        else:
            dealt = record
            for pile in range(dealt):
                self.pop(pile)
            self.drawn -= dealt
            self.round -= 1
            if self.learning:
                self.look_up_loss(True)
            self.kept = self.kept_before[self.round]

    def read(self, pile: int, place: int) -> None:
        at = self.round * self.width + pile
        self.lowest_read[at] = min(self.lowest_read[at], place)

    def slot_of(self, node: int) -> int:
        return (node >> 5) & (len(self.losses) - 1)

    def look_up_loss(self, failed: bool) -> bool:
        """Whether dealing now is known to lose. If the deal has just `failed`, that is stored first."""
        for pile in range(self.width):
            self.unread[pile] = self.tops[pile]
        root = node = bits.mix(self.stock_hash ^ self.round)
        others = self.undealt[self.drawn]
        while True:
            slot = self.slot_of(node)
            if (self.losses[slot] ^ node) >> 5:
                if not failed:
                    return False
                self.losses[slot] = node >> 5 << 5 | self.next_to_read()
                self.losses_written += 1
            pile = self.losses[slot] & 31
            if pile == LOST:
                break
            card = self.cards[self.unread[pile]]
            order = bits.count(others & (bits.bit(card) - bits.bit(card & 48)))
            # A floor or an ace is stored as it is, and any other card as its suit, its order and whether it is kept.
            features = card
            if card != 0 and card & 15 != 13:
                features = (card & 48) + 64 + order + 128 * (self.kept >> card & 1)
            node = bits.mix(node ^ features ^ pile << 8)
            others |= bits.bit(card) & ~bits.bit(0)
            self.unread[pile] -= 1
        for pile in range(self.width):
            self.read(pile, self.unread[pile] + 1)
        # A deal that loses whatever lies beneath it loses the game.
        self.hopeless = self.hopeless or node == root
        return True

    def next_to_read(self) -> int:
        """The pile with the shallowest card that the failed round read and the tree has not yet asked for, or LOST."""
        best, least = LOST, 64
        for pile in range(self.width):
            depth = self.tops[pile] - self.unread[pile]
            if depth < least and self.unread[pile] >= self.lowest_read[(self.round + 1) * self.width + pile]:
                best, least = pile, depth
        return best

    def key(self) -> int:
        return 0 if self.deal_loses or self.hopeless else self.hash ^ self.visits[self.round] ^ self.kept

    def won(self) -> bool:
        return self.left == 0 and self.drawn == self.stock_size

    def literal_moves(self, position: Position, line: list[int]) -> list[Move]:
        # Drop each move to a space that the win can do without. A step names its card, as its pile may then change.
        steps = [(self.make(move) & 63, move) for move in line]
        for index in range(len(steps) - 1, -1, -1):
            if steps[index][1] != DEAL and target_of(steps[index][1]) != OUT:
                fewer = steps[:index] + steps[index + 1 :]
                if shorter := self.win_by(position, fewer):
                    steps, line = fewer, shorter
        places = [*position.places(Area.TABLEAU), *[DISCARD] * 32]
        return [DRAW if move == DEAL else Transfer(places[source_of(move)], places[target_of(move)]) for move in line]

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
            if self.deal_loses:
                return []
            line.append(move)
        return line if self.won() else []
