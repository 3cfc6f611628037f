"""Cuts the detours out of a winning line, by searching a few moves from each of its states for a later one.

This is done in the space, before the line is written out as literal moves, so it is quick even for a very long line.
"""

from core.rules import Position
from core.solver.engine import bits
from core.solver.engine.memory import Account, Allowance, ints, words
from core.solver.engine.search import Search
from core.solver.engine.space import Space

DEEPEST_LOOK = 4
# The search goes one move deeper only if that is expected to cost fewer nodes than this.
_MOST_NODES_A_LOOK = 200_000


def straightened(search: Search, position: Position) -> list[int]:
    """The choices of a search's win from this position, with the detours cut."""
    space, choices, depth = search.space, search.choices(), 1
    while choices and depth <= DEEPEST_LOOK:
        straightener = Straightener(space, position, choices)
        shorter = straightener.shortened(depth)
        if not shorter:
            break
        is_much_shorter = len(shorter) < 0.9 * len(choices)
        choices = shorter
        if not is_much_shorter:
            per_state = straightener.nodes // len(choices)
            branching = 1
            while branching**depth < per_state:
                branching += 1
            if straightener.nodes * branching * space.slowness > _MOST_NODES_A_LOOK:
                break
            depth += 1
    return choices


class Straightener(Search):
    """States with one key can differ in the order of their piles, so the line is followed by key, not by its moves."""

    def __init__(self, space: Space, position: Position, choices: list[int]) -> None:
        super().__init__(space, Account(Allowance(2**62)), 0, 0)
        size = 1 << (2 * len(choices) + 2).bit_length()
        self.keys = words(size)
        # One more than how many literal moves the line takes to the state with each key; 0 for a free slot.
        self.steps = ints(size)
        self.last_slot = size - 1
        self.width = len(self.space.moves)
        self.options = ints(DEEPEST_LOOK * self.width)
        self.made = ints(DEEPEST_LOOK * len(self.trial_moves))
        self.records = words(DEEPEST_LOOK * len(self.trial_moves))
        self.route = ints(DEEPEST_LOOK)
        self.best_route = ints(DEEPEST_LOOK)
        self.best_length = self.best_step = self.best_gain = 0
        self.restart(position)
        self.length = 0
        for choice in choices:
            self.length += self.measured_try(choice)
            slot = self.slot_of(self.space.key())
            self.keys[slot] = self.space.key()
            self.steps[slot] = self.length + 1
        self.restart(position)

    def restart(self, position: Position) -> None:
        self.space.load(position, self.space.style)
        self.space.is_scored = False
        self.try_move(-1)

    def measured_try(self, move: int) -> int:
        """Make a move and its safe moves, and return about how many literal moves that is."""
        length = self.space.length(move)
        self.try_move(move)
        return length + self.trial_length - 1

    def slot_of(self, key: int) -> int:
        slot = bits.mix(key) & self.last_slot
        while self.steps[slot] and self.keys[slot] != key:
            slot = (slot + 1) & self.last_slot
        return slot

    def shortened(self, depth: int) -> list[int] | None:
        """The line with every detour cut that `depth` moves can bridge, or None if it cannot be followed by key."""
        choices = []
        step = 0
        while not self.space.won():
            self.best_length, self.best_gain = 0, -self.length
            self.look(0, depth, step, 0)
            if self.best_length == 0:
                return None
            for index in range(self.best_length):
                choices.append(self.best_route[index])
                self.try_move(self.best_route[index])
            step = self.best_step
        return choices

    def look(self, level: int, depth: int, start: int, spent: int) -> int:
        """Search for routes that rejoin the line after step `start`. `best_route` gets the one that saves most."""
        count = self.space.generate()
        for index in range(count):
            self.options[level * self.width + index] = self.space.moves[index]
        for index in range(count):
            self.nodes += 1
            self.route[level] = self.options[level * self.width + index]
            length = spent + self.measured_try(self.route[level])
            step = self.length if self.space.won() else self.steps[self.slot_of(self.space.key())] - 1
            gain = step - start - length
            if step > start and (gain > self.best_gain or (gain == self.best_gain and level + 1 < self.best_length)):
                self.best_gain, self.best_step, self.best_length = gain, step, level + 1
                for taken in range(level + 1):
                    self.best_route[taken] = self.route[taken]
            if level + 1 < depth and (step < 0 or step > start):
                self.look_beyond_trial(level, depth, start, length)
            self.take_back()
        return 0

    def look_beyond_trial(self, level: int, depth: int, start: int, spent: int) -> int:
        """Look further, and leave the trial move as it was, ready to be taken back."""
        length, at = self.trial_length, level * len(self.trial_moves)
        for index in range(length):
            self.made[at + index], self.records[at + index] = self.trial_moves[index], self.trial_records[index]
        self.look(level + 1, depth, start, spent)
        for index in range(length):
            self.trial_moves[index], self.trial_records[index] = self.made[at + index], self.records[at + index]
        self.trial_length = length
        return 0
