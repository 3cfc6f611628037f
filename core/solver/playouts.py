"""Games without choices, played straight from the deck at compiled speed. Tests hold them to the literal rules."""

from array import array
from functools import lru_cache

from core.dealing.shuffler import Shuffler
from core.rules import Rules, piles_of
from core.rules.play.rows import DrawnRow
from core.rules.play.supported_rules import CLOCK, DRAWN_ROW

# Why a deck is played: to count the cards left, to pick them up as well, or only to see whether it wins.
COUNT, GATHER, FIND_WIN = 0, 1, 2


class Playout:
    """Plays the deck that is in `shuffler.deck`."""

    def __init__(self, rules: Rules, shuffler: Shuffler) -> None:
        self.shuffler = shuffler
        self.size = len(rules.deck)
        self.goal = piles_of(rules).cards_left_by_win
        # The cards in the order in which they are picked up after the game.
        self.gathered = bytearray(self.size)
        # How many deals ended with each number of cards left.
        self.counts = array("Q", [0]) * (self.size + 1)

    def play(self, purpose: int) -> int:
        """The cards left at the end. With FIND_WIN, a lost game may stop early and return any number but `goal`."""
        return self.size

    def play_deals(self, first: int, deals: int) -> None:
        for offset in range(deals):
            self.shuffler.shuffle(first + offset)
            self.counts[self.play(COUNT)] += 1

    def first_win(self, first: int, deals: int) -> int:
        """How far from `first` the first of these deals lies that is won, or `deals` if none is."""
        for offset in range(deals):
            self.shuffler.shuffle(first + offset)
            if self.play(FIND_WIN) == self.goal:
                return offset
        return deals

    def play_deck(self, deck: bytes) -> tuple[int, bytes]:
        """The cards left and the gathered deck, for a deck that was shuffled elsewhere. It is not counted."""
        for place in range(self.size):
            self.shuffler.deck[place] = deck[place]
        left = self.play(GATHER)
        return left, bytes([self.gathered[place] for place in range(self.size)])

    def cards_left(self) -> dict[int, int]:
        return {left: self.counts[left] for left in range(self.size + 1) if self.counts[left]}


@lru_cache(maxsize=16)
def _discards_table(rules: Rules) -> bytearray:
    """How many cards leave when cards a and b are compared, at 64a + b."""
    rule = DrawnRow(rules)
    return bytearray([rule.discards(card, other) for card in range(52) for other in range(64)])


class RowPlayout(Playout):
    def __init__(self, rules: Rules, shuffler: Shuffler) -> None:
        Playout.__init__(self, rules, shuffler)
        rule = DrawnRow(rules)
        self.span, self.rechecks, self.discards = rule.span, rule.rechecks, _discards_table(rules)
        self.draw_sizes, self.most_discards = bytearray(rule.draw_sizes), bytearray(rule.most_discards)
        self.spared = bytearray(rule.spared)
        self.row = bytearray(self.size)

    def play(self, purpose: int) -> int:
        drawn = length = 0
        while drawn < self.size:
            if purpose == FIND_WIN:
                if self.goal and length < drawn:
                    return 0
                if not self.goal and length + self.size - drawn > self.most_discards[self.size - drawn]:
                    return self.size
            for _ in range(min(self.draw_sizes[length], self.size - drawn)):
                self.row[length] = self.shuffler.deck[drawn]
                length += 1
                drawn += 1
            while length >= self.span:
                first, newest = length - self.span, self.row[length - 1]
                count = self.discards[self.row[first] * 64 + newest]
                if self.rechecks and count == 0:
                    break
                if purpose == GATHER:
                    for place in range(count):
                        self.gathered[drawn - length + place] = self.row[first + self.spared[count] + place]
                # The newest card closes the gap, or lands past the end if it has left too. Without rechecking this is
                # done even for no match, as a test would be a branch that the processor often guesses wrong.
                length -= count
                self.row[max(length - 1, first)] = newest
                if not self.rechecks:
                    break
        if purpose == GATHER:
            for place in range(length):
                self.gathered[drawn - length + place] = self.row[place]
        return length


class ClockPlayout(Playout):
    def __init__(self, rules: Rules, shuffler: Shuffler) -> None:
        Playout.__init__(self, rules, shuffler)
        self.ranks = rules.ranks
        self.heights = bytearray(rules.ranks)

    def play(self, purpose: int) -> int:
        for pile in range(self.ranks):
            self.heights[pile] = 4
        pile, taken = self.ranks - 1, 0
        while self.heights[pile]:
            self.heights[pile] -= 1
            card = self.shuffler.deck[4 * pile + self.heights[pile]]
            self.gathered[taken] = card
            taken += 1
            pile = card % 13
        left = self.size - taken
        for pile in range(self.ranks):
            for depth in range(self.heights[pile]):
                self.gathered[taken] = self.shuffler.deck[4 * pile + self.heights[pile] - 1 - depth]
                taken += 1
        return left


class Reconstruction(Playout):
    """Not a game: a model fitted to the table of the 2005 Bozo post, in which only the last match counts."""

    def play(self, purpose: int) -> int:
        for newest in range(52, 3, -2):
            card, other = self.shuffler.deck[newest - 1] + 1, self.shuffler.deck[newest - 4] + 1
            if card % 13 == other % 13:
                return (52 - newest + 3) // 4 * 4
            # Rounding card / 13 to the nearest whole number makes five "suits".
            if (card + 6) // 13 == (other + 6) // 13:
                return 54 - newest
        return 52


def playout_for(rules: Rules, shuffler: Shuffler) -> Playout:
    if rules in CLOCK:
        return ClockPlayout(rules, shuffler)
    if rules in DRAWN_ROW:
        return RowPlayout(rules, shuffler)
    raise NotImplementedError(f"no play-out knows the rules of {rules.name}")
