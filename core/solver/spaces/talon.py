"""The talon: the waste and the stock as one line of cards, in the order of drawing, with a mark where the waste ends.

A draw only moves the mark, and playing a card only takes it out of the line. So the order of the cards never changes.
"""

from array import array

from core.solver.engine import bits
from core.solver.engine.arrangement import Arrangement
from core.solver.engine.memory import ints

# With this many cards or fewer, the key has a bit for each and is exact.
MOST_EXACT_CARDS = 52
PLACE_BITS = 9
SNAPSHOT_HEAD = 11


def code_of(entry: int) -> int:
    return entry & 255


def origin_of(entry: int) -> int:
    return entry >> 8


class Talon:
    """An entry holds a space's own code for the card, and its origin, which is its index when the talon was loaded."""

    def __init__(self, draw: int, passes: int, capacity: int) -> None:
        self.draw = draw
        # Zero for unlimited.
        self.passes = passes
        self.entries = ints(capacity + 1)
        self.as_loaded = ints(capacity + 1)
        self.reached = ints(capacity + 1)
        self.size = self.loaded = self.turned = self.turnovers = self.taken = 0
        # The origin of the first card that the player has not seen. Only the coach lowers it.
        self.unseen_from = capacity + 1

    def load(self, cards: Arrangement, codes: "array[int]") -> None:
        """`codes` gives the space's code for each card."""
        self.turned = cards.size(cards.waste)
        self.size = self.loaded = self.turned + cards.size(cards.stock)
        self.turnovers = cards.pass_number - 1
        self.taken = 0
        for index in range(self.size):
            self.entries[index] = self.as_loaded[index] = codes[cards.card(cards.waste, index)] | index << 8

    def drop_last(self) -> int:
        """Shorten the line for good, and return the code of the card that this leaves out."""
        self.size -= 1
        self.turned = min(self.turned, self.size)
        return self.card(self.size)

    def snapshot_size(self, most_cards: int) -> int:
        return SNAPSHOT_HEAD + most_cards

    def card(self, index: int) -> int:
        return code_of(self.entries[index])

    def is_unseen(self, index: int) -> bool:
        return origin_of(self.entries[index]) >= self.unseen_from

    def first_among(self, cards: int, start: int) -> int:
        """The index of the first card in this set of codes, going round from `start`, or -1."""
        index = start
        for _ in range(self.size):
            if cards >> self.card(index) & 1:
                return index
            index = index + 1 if index + 1 < self.size else 0
        return -1

    def reached_cards(self, count: int) -> int:
        """The set of the codes that `reach` has listed."""
        cards = 0
        for order in range(count):
            cards |= bits.bit(self.card(self.reached[order]))
        return cards

    def can_turn_over(self) -> bool:
        return self.passes == 0 or self.turnovers + 1 < self.passes

    def in_this_pass(self, index: int) -> bool:
        """Whether turning brings this card to the top of the waste before the waste is turned over."""
        return index + 1 >= self.turned and ((index + 1 - self.turned) % self.draw == 0 or index + 1 == self.size)

    def reach(self) -> int:
        """List in `reached` each card that drawing alone can put on top of the waste, soonest first, and count them.

        This is the REACH_STOCK shortcut: a space lists no draws, and plays these cards directly. It is sound where a
        draw changes nothing but the mark and no other move depends on the mark, because each draw of a winning line can
        then be put off until just before the next card is played from the waste. A card is taken in the first pass that
        shows it. That leaves the same cards and the same mark as a later pass would, and no fewer passes.

        For example, with 4♠ 9♥ K♦ 2♣ in the stock and a draw of three, the K♦ and the 2♣ are reached. After the K♦ is
        played the 9♥ is too, since it is then on top of the waste.
        """
        count = 0
        end = self.turned if self.turned else self.draw
        while end < self.size:
            self.reached[count] = end - 1
            count += 1
            end += self.draw
        if self.size:
            self.reached[count] = self.size - 1
            count += 1
        if self.can_turn_over():
            last = self.turned if self.turned % self.draw == 0 else self.size
            end = self.draw
            while end < last:
                self.reached[count] = end - 1
                count += 1
                end += self.draw
        return count

    def draws_to(self, index: int) -> int:
        """How many literal draws put a reachable card on top of the waste."""
        if self.in_this_pass(index):
            return (index - self.turned + self.draw) // self.draw
        return (self.size - self.turned + self.draw - 1) // self.draw + 1 + (index + 1) // self.draw

    def turn(self) -> None:
        """One literal draw."""
        if self.turned < self.size:
            self.turned = min(self.turned + self.draw, self.size)
        else:
            self.turned = 0
            self.turnovers += self.passes != 0

    def take(self, index: int) -> int:
        """Remove a card, turning to it first, and return its entry."""
        if self.passes != 0 and not self.in_this_pass(index):
            self.turnovers += 1
        return self.remove(index)

    def remove(self, index: int) -> int:
        entry = self.entries[index]
        self.size -= 1
        for later in range(index, self.size):
            self.entries[later] = self.entries[later + 1]
        self.turned = index
        self.taken ^= self.stamp(entry)
        return entry

    def put_back(self, index: int, entry: int) -> None:
        for later in range(self.size, index, -1):
            self.entries[later] = self.entries[later - 1]
        self.entries[index] = entry
        self.size += 1
        self.taken ^= self.stamp(entry)

    def stamp(self, entry: int) -> int:
        """What a card that has been taken adds to the key."""
        origin = origin_of(entry)
        return bits.bit(origin + PLACE_BITS) if self.loaded <= MOST_EXACT_CARDS else bits.mix(origin)

    def place(self) -> int:
        """The mark and the pass, in 11 bits, for `go_to`."""
        return self.turned << 3 | self.turnovers

    def go_to(self, place: int) -> None:
        self.turned = place >> 3
        self.turnovers = place & 7

    def key(self, reaching: bool) -> int:
        """Equal for equal talons. If it is exact, it takes PLACE_BITS and a bit for each card that was loaded.

        Where cards are played by `reach` and passes are unlimited, a mark at the end or at a multiple of the draw
        reaches the same cards as a mark at the start, so it is left out.
        """
        if reaching and self.passes == 0 and (self.turned == self.size or self.turned % self.draw == 0):
            return self.taken
        return self.taken ^ self.place()

    def save(self, snapshots: bytearray, at: int) -> None:
        snapshots[at] = self.size
        snapshots[at + 1] = self.turned
        snapshots[at + 2] = self.turnovers
        bits.store(snapshots, at + 3, self.taken)
        for index in range(self.size):
            snapshots[at + SNAPSHOT_HEAD + index] = origin_of(self.entries[index])

    def restore(self, snapshots: bytearray, at: int) -> None:
        taken = bits.fetch(snapshots, at + 3)
        # The cards never change their order, so with the same ones taken there is nothing to copy.
        if taken != self.taken or self.size != snapshots[at]:
            self.size, self.taken = snapshots[at], taken
            for index in range(self.size):
                self.entries[index] = self.as_loaded[snapshots[at + SNAPSHOT_HEAD + index]]
        self.turned = snapshots[at + 1]
        self.turnovers = snapshots[at + 2]
