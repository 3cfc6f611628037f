"""What every search shares: counters, random noise, and trying a move together with the safe moves after it."""

from core.rules import Move, Position
from core.solver.engine import bits
from core.solver.engine.memory import Account, ints, words
from core.solver.engine.space import Space
from core.solver.engine.table import Table

MOST_SAFE_MOVES = 255


class Search:
    """A search of a freshly loaded space. It runs in slices, and how it is sliced never changes its course."""

    def __init__(self, space: Space, account: Account, noise: int, seed: int) -> None:
        self.space = space
        self.account = space.account = account
        self.table = Table(account)
        self.noise = noise
        self.random = seed
        self.nodes = self.backtracks = self.safe_moves = self.table_hits = 0
        self.found = False
        # Every state that the space's style can reach was visited, and none is a win.
        self.exhausted = False
        self.trial_moves = ints(MOST_SAFE_MOVES + 1)
        self.trial_records = words(MOST_SAFE_MOVES + 1)
        self.trial_length = 0

    def run(self, nodes: int) -> bool:
        """Search until the node count reaches `nodes`. False means that the search is over."""
        raise NotImplementedError

    def choices(self) -> list[int]:
        """The moves of the win that was found, without the safe moves."""
        raise NotImplementedError

    def jitter(self) -> int:
        """A random number below `noise`."""
        if self.noise == 0:
            return 0
        self.random = bits.mix(self.random)
        return ((self.random >> 32) * self.noise) >> 32

    def try_move(self, move: int) -> None:
        """Make a move (none for -1) and the safe moves that follow it, so that `take_back` can undo them all."""
        self.trial_length = 0
        if move < 0:
            move = self.space.safe_move()
        while move >= 0 and self.trial_length < len(self.trial_moves):
            self.trial_moves[self.trial_length] = move
            self.trial_records[self.trial_length] = self.space.make(move)
            self.trial_length += 1
            move = self.space.safe_move()

    def take_back(self) -> None:
        while self.trial_length:
            self.trial_length -= 1
            self.space.undo(self.trial_moves[self.trial_length], self.trial_records[self.trial_length])

    def literal_moves(self, position: Position, choices: list[int]) -> list[Move]:
        """The moves that a player makes for these choices, from the position at which the search began."""
        self.space.load(position, self.space.style)
        line = []
        for move in [-1, *choices]:
            self.try_move(move)
            for index in range(self.trial_length):
                line.append(self.trial_moves[index])
        self.space.load(position, self.space.style)
        return self.space.literal_moves(position, line)
