"""A casual player, who makes plausible moves and never looks ahead. How often it wins says how easy a deal is."""

from core.rules import Move, Position, Rules
from core.solver.engine.memory import Account, Allowance, ints
from core.solver.engine.search import Search
from core.solver.engine.space import EXACT, Space
from core.solver.shortcuts import Shortcut
from core.solver.shortening import literal_line
from core.solver.spaces.registry import space_for

# Play that has made this many choices is going nowhere, and stops.
MOST_CHOICES = 600
# A casual player overlooks each move one time in this many, and takes the best of the rest.
OVERLOOK_ONE_IN = 4
_OVERLOOKED = 1 << 28
_MEMORY = 1 << 24
# Shortcuts that see ahead, through the stock or into dead ends, are left out.
_SHORTCUTS = Shortcut.SYMMETRY | Shortcut.SAFE_MOVES | Shortcut.DOMINANCE


class CasualPlay(Search):
    """Safe moves, and otherwise the best-rated move to a state not yet seen. No move is ever taken back."""

    def __init__(self, space: Space, seed: int) -> None:
        super().__init__(space, Account(Allowance(_MEMORY)), OVERLOOK_ONE_IN, seed)
        self.made = ints(MOST_CHOICES)
        self.try_move(-1)
        self.table.add(self.space.key())

    def run(self, nodes: int) -> bool:
        while self.nodes < min(nodes, len(self.made)) and not self.space.won() and self.choose():
            self.nodes += 1
        self.found = self.space.won()
        return False

    def choose(self) -> bool:
        space = self.space
        count = space.generate()
        for index in range(count):
            if self.jitter() == 0:
                space.ratings[index] -= _OVERLOOKED
        while count:
            best = 0
            for index in range(1, count):
                if space.ratings[index] > space.ratings[best]:
                    best = index
            self.try_move(space.moves[best])
            if space.won() or self.table.add(space.key()):
                self.made[self.nodes] = space.moves[best]
                return True
            self.take_back()
            count -= 1
            space.moves[best] = space.moves[count]
            space.ratings[best] = space.ratings[count]
        return False

    def choices(self) -> list[int]:
        return [self.made[choice] for choice in range(self.nodes)]


def _played(space: Space, position: Position, seed: int) -> CasualPlay:
    space.load(position, EXACT)
    play = CasualPlay(space, seed)
    play.run(MOST_CHOICES)
    return play


def casual_line(rules: Rules, position: Position, seed: int) -> list[Move]:
    """The moves of one game, to a win or to where the player gives up."""
    return literal_line(_played(space_for(rules, _SHORTCUTS), position, seed), position)


def casual_wins(rules: Rules, position: Position, seeds: range) -> int:
    """How many games a casual player wins, playing one for each seed."""
    space = space_for(rules, _SHORTCUTS)
    return sum([_played(space, position, seed).found for seed in seeds])
