"""A priority queue of the numbered states that a best-first search has yet to extend."""

from core.solver.engine.memory import Account, words


class Heap:
    def __init__(self, account: Account) -> None:
        self.account = account
        self.entries = words(2048)
        self.size = 0

    def add(self, state: int, priority: int) -> int:
        if self.size == len(self.entries):
            self.entries = self.account.grown(self.entries, 2 * self.size)
        # Of equal priorities the newest comes first, which crosses a plateau sooner.
        entry = priority << 32 | (0x7FFFFFFF - state)
        place = self.size
        self.size += 1
        while place > 0 and self.entries[(place - 1) >> 1] > entry:
            self.entries[place] = self.entries[(place - 1) >> 1]
            place = (place - 1) >> 1
        self.entries[place] = entry
        return 0

    def take(self) -> int:
        """Remove the state with the lowest priority."""
        best = self.entries[0]
        self.size -= 1
        entry = self.entries[self.size]
        place = 0
        child = 1
        while child < self.size:
            if child + 1 < self.size and self.entries[child + 1] < self.entries[child]:
                child += 1
            if self.entries[child] >= entry:
                break
            self.entries[place] = self.entries[child]
            place = child
            child = 2 * place + 1
        self.entries[place] = entry
        return 0x7FFFFFFF - (best & 0x7FFFFFFF)
