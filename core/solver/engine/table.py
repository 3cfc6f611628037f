"""The set of states that a search has seen."""

from core.solver.engine import bits
from core.solver.engine.memory import Account, OutOfRoomError, scattered_words, words

KEY_BYTES = 8
MOST_SLOTS = 2**31


class Table:
    """Open addressing over whole 64-bit keys. Nothing is ever evicted: a table that cannot grow raises."""

    def __init__(self, account: Account, size: int = 512) -> None:
        account.take(size * KEY_BYTES)
        self.account = account
        self.slots = words(size)
        self.size = size
        self.crowded = size // 2
        self.count = 0
        # Zero marks a free slot, so the key zero is stored here.
        self.has_zero = False

    def slot_of(self, key: int) -> int:
        """The slot that holds the key, or the free one where it would go."""
        slot = ((bits.mix(key) >> 32) * self.size) >> 32
        while self.slots[slot] != key and self.slots[slot] != 0:
            slot += 1
            if slot == self.size:
                slot = 0
        return slot

    def add(self, key: int) -> bool:
        """Store a key, and say whether it is new."""
        if key == 0:
            seen, self.has_zero = self.has_zero, True
            return not seen
        slot = self.slot_of(key)
        if self.slots[slot] == key:
            return False
        self.slots[slot] = key
        self.count += 1
        if self.count > self.crowded:
            self.grow()
        return True

    def grow(self) -> int:
        allowance = self.account.allowance
        # The old and the new table must fit together, so the last step is a long one that takes most of what is left.
        last_step = self.size * KEY_BYTES * 16 > allowance.limit
        size = min(allowance.left * 4 // 5 // KEY_BYTES if last_step else self.size * 4, MOST_SLOTS)
        if size <= self.size:
            raise OutOfRoomError
        self.account.take(size * KEY_BYTES)
        old = self.slots
        self.slots = scattered_words(size)
        self.size = size
        self.crowded = size * 7 // 8 if last_step else size * 5 // 8
        for slot in range(len(old)):
            if old[slot] != 0:
                self.slots[self.slot_of(old[slot])] = old[slot]
        self.account.give_back(len(old) * KEY_BYTES)
        return size
