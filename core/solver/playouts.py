"""Games without choices, played straight from the deck at compiled speed. Tests hold them to the literal rules."""

from array import array

from core.dealing.shuffler import Shuffler
from core.rules import Rules
from core.rules.model.words import Effect, TopUp
from core.rules.play.supported_rules import CLOCK, DRAWN_ROW

NOTHING, BETWEEN, ALL = 0, 1, 2


class Playout:
    """Plays the deck in `shuffler.deck`, and leaves the cards in `gathered` in the order of picking them up."""

    def __init__(self, rules: Rules, shuffler: Shuffler) -> None:
        self.shuffler = shuffler
        self.size = len(rules.deck)
        self.gathered = bytearray(self.size)
        # How many deals ended with each number of cards left.
        self.counts = array("Q", [0]) * (self.size + 1)

    def play(self) -> int:
        """The cards left at the end."""
        return self.size

    def play_deals(self, first: int, deals: int) -> None:
        for offset in range(deals):
            self.shuffler.shuffle(first + offset)
            self.counts[self.play()] += 1

    def may_win(self) -> bool:
        """False only for a deck that loses."""
        return True

    def first_win(self, first: int, deals: int) -> int:
        """How far from `first` the first of these deals lies that is won, or `deals` if none is."""
        for offset in range(deals):
            self.shuffler.shuffle(first + offset)
            if self.may_win() and self.play() == 0:
                return offset
        return deals

    def play_deck(self, deck: bytes) -> tuple[int, bytes]:
        """The cards left and the gathered deck, for a deck that was shuffled elsewhere. It is not counted."""
        for place in range(self.size):
            self.shuffler.deck[place] = deck[place]
        left = self.play()
        return left, bytes([self.gathered[place] for place in range(self.size)])

    def cards_left(self) -> dict[int, int]:
        return {left: self.counts[left] for left in range(self.size + 1) if self.counts[left]}


class RowPlayout(Playout):
    def __init__(self, rules: Rules, shuffler: Shuffler) -> None:
        Playout.__init__(self, rules, shuffler)
        self.distance = rules.distances[0]
        self.draw = rules.draw
        self.always_tops_up = rules.top_up is TopUp.ALWAYS
        self.rechecks = rules.recheck
        self.row = bytearray(self.size)
        self.effects = _effect_table(rules.rank_match, rules.suit_match)

    def may_win(self) -> bool:
        """Where a draw brings one comparison at most, play only while enough are to come to discard every card."""
        if self.rechecks or self.always_tops_up:
            return True
        drawn, length, reach = 0, 0, self.distance + 1
        while drawn + reach + self.draw <= self.size:
            count = self.draw if length else max(self.draw, reach)
            for place in range(count):
                self.row[length + place] = self.shuffler.deck[drawn + place]
            drawn += count
            length += count
            if length >= reach:
                first, newest = length - reach, self.row[length - 1]
                effect = self.effects[self.row[first] * 64 + newest]
                # Without branches, which the processor would guess wrong at every match.
                length -= (effect == BETWEEN) * (reach - 2) + (effect == ALL) * reach
                self.row[max(length - 1, first + 1)] = newest
            left = self.size - drawn
            if (length + left) * self.draw > reach * (left + self.draw - 1):
                return False
        return True

    def play(self) -> int:
        drawn = length = discarded = 0
        while drawn < self.size:
            count = self.draw
            if self.always_tops_up or length == 0:
                count = max(count, self.distance + 1 - length)
            for _ in range(min(count, self.size - drawn)):
                self.row[length] = self.shuffler.deck[drawn]
                length += 1
                drawn += 1
            while length > self.distance:
                first = length - 1 - self.distance
                effect = self.effects[self.row[first] * 64 + self.row[length - 1]]
                if effect == NOTHING:
                    break
                spared = 1 if effect == BETWEEN else 0
                for place in range(first + spared, length - spared):
                    self.gathered[discarded] = self.row[place]
                    discarded += 1
                self.row[first + spared] = self.row[length - 1]
                length = first + 2 * spared
                if not self.rechecks:
                    break
        for place in range(length):
            self.gathered[discarded + place] = self.row[place]
        return length


def _effect_table(rank_match: Effect, suit_match: Effect) -> bytearray:
    """What the cards a and b do to the row, at 64a + b."""
    codes = {Effect.NOTHING: NOTHING, Effect.BETWEEN: BETWEEN, Effect.ALL: ALL}
    table = bytearray(52 * 64)
    for card in range(52):
        lowest = card * 64 + card // 13 * 13
        table[lowest : lowest + 13] = bytearray([codes[suit_match]] * 13)
        table[card * 64 + card % 13 : card * 64 + 52 : 13] = bytearray([codes[rank_match]] * 4)
    return table


class ClockPlayout(Playout):
    def __init__(self, rules: Rules, shuffler: Shuffler) -> None:
        Playout.__init__(self, rules, shuffler)
        self.ranks = rules.ranks
        self.heights = bytearray(rules.ranks)

    def play(self) -> int:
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

    def play(self) -> int:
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
