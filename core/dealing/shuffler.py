"""Our own random numbers and the shuffles built on them. Deal numbers depend on every bit of this file."""

MASK_64 = 0xFFFFFFFFFFFFFFFF
MASK_32 = 0xFFFFFFFF
GOLDEN_GAMMA = 0x9E3779B97F4A7C15
FIRST_MIX = 0xBF58476D1CE4E5B9
SECOND_MIX = 0x94D049BB133111EB

# An overhand shuffle cuts one gap in this many, so its packets average five cards.
OVERHAND_PACKET = 5


class Shuffler:
    """Shuffles copies of the deck `start` into `deck`, with SplitMix64. Index 0 is the card dealt first."""

    def __init__(self, start: bytes, kind: str, times: int) -> None:
        self.size = len(start)
        self.start = bytearray(start)
        self.deck = bytearray(start)
        self.before = bytearray(start)
        self.fully = kind == "random"
        self.riffles = times if kind == "riffle" else 0
        self.overhands = times if kind == "overhand" else 0
        self.state = 0

    def shuffled(self, seed: int) -> bytes:
        self.shuffle(seed)
        return bytes([self.deck[place] for place in range(self.size)])

    def shuffle(self, seed: int) -> None:
        self.state = seed
        self.deck[:] = self.start
        if self.fully:
            self.randomize()
        for _ in range(self.riffles):
            self.riffle()
        for _ in range(self.overhands):
            self.overhand()

    def next_word(self) -> int:
        self.state = (self.state + GOLDEN_GAMMA) & MASK_64
        word = self.state
        word = ((word ^ (word >> 30)) * FIRST_MIX) & MASK_64
        word = ((word ^ (word >> 27)) * SECOND_MIX) & MASK_64
        return word ^ (word >> 31)

    def below(self, bound: int) -> int:
        """A uniform number from 0 to bound - 1, by Lemire's multiply and reject."""
        product = (self.next_word() >> 32) * bound
        if product & MASK_32 < bound:
            uneven = (MASK_32 - bound + 1) % bound
            while product & MASK_32 < uneven:
                product = (self.next_word() >> 32) * bound
        return product >> 32

    def randomize(self) -> None:
        # A local, since in C a write to a byte might change any field, and the deck would be looked up again.
        deck = self.deck
        for last in range(self.size - 1, 0, -1):
            other = self.below(last + 1)
            deck[last], deck[other] = deck[other], deck[last]

    def riffle(self) -> None:
        """Gilbert-Shannon-Reeds: cut binomially, then drop from each half in proportion to its size."""
        cut = 0
        for place in range(self.size):
            cut += self.below(2)
            self.before[place] = self.deck[place]
        upper, lower = 0, cut
        for place in range(self.size):
            if self.below(self.size - place) < cut - upper:
                self.deck[place] = self.before[upper]
                upper += 1
            else:
                self.deck[place] = self.before[lower]
                lower += 1

    def overhand(self) -> None:
        """Cut the deck into packets and reverse their order."""
        for place in range(self.size):
            self.before[place] = self.deck[place]
        start = 0
        for end in range(1, self.size + 1):
            if end == self.size or self.below(OVERHAND_PACKET) == 0:
                for place in range(start, end):
                    self.deck[self.size - end + place - start] = self.before[place]
                start = end
