"""The depth-first search: safe moves at once, the rest as a choice point, and no state twice."""

from core.solver.engine.memory import Account, ints, words
from core.solver.engine.search import Search
from core.solver.engine.space import Space


class DepthFirstSearch(Search):
    """`path` holds the moves made, with each safe move stored as its complement.

    `pending` is a stack of untried moves. Each choice point pushes a -1 and then its moves, with the best on top.
    """

    def __init__(self, space: Space, account: Account, noise: int = 0, seed: int = 0) -> None:
        super().__init__(space, account, noise, seed)
        self.path = ints(512)
        self.records = words(512)
        self.pending = ints(512)
        self.begin_path()
        self.found = self.space.won()
        self.table.add(self.space.key())
        self.open_choice_point()

    def begin_path(self) -> int:
        """Start an empty path at the state that the space has now."""
        self.space.is_scored = False
        self.depth = self.top = 0
        return self.advance(-1)

    def next_move(self) -> int:
        """The best untried move of the last choice point, or -1 if it has none left."""
        self.top -= 1
        return self.pending[self.top]

    def run(self, nodes: int) -> bool:
        while self.nodes < nodes and not self.found:
            move = self.next_move()
            if move < 0:
                if self.top == 0:
                    self.exhausted = True
                    return False
                self.backtracks += 1
                self.retreat()
                continue
            self.nodes += 1
            self.advance(move)
            if self.space.won():
                self.found = True
            elif self.table.add(self.space.key()):
                self.open_choice_point()
            else:
                self.table_hits += 1
                self.retreat()
        return not self.found

    def descend(self, nodes: int) -> None:
        """Search, but stop where it would first have to backtrack."""
        while self.nodes < nodes and not self.found and self.pending[self.top - 1] >= 0:
            self.run(self.nodes + 1)

    def advance(self, move: int) -> int:
        """Make a chosen move (none for -1) and the safe moves after it."""
        if self.depth + len(self.trial_moves) > len(self.path):
            self.path = self.account.grown(self.path, 2 * len(self.path))
            self.records = self.account.grown(self.records, len(self.path))
        # This is `try_move`, writing straight to the path.
        end = self.depth + len(self.trial_moves)
        if move >= 0:
            self.path[self.depth] = move
            self.records[self.depth] = self.space.make(move)
            self.depth += 1
        move = self.space.safe_move()
        while move >= 0 and self.depth < end:
            self.path[self.depth] = ~move
            self.records[self.depth] = self.space.make(move)
            self.depth += 1
            self.safe_moves += 1
            move = self.space.safe_move()
        return 0

    def retreat(self) -> None:
        """Undo the last chosen move, with the safe moves that followed it."""
        self.depth -= 1
        while self.path[self.depth] < 0:
            self.space.undo(~self.path[self.depth], self.records[self.depth])
            self.depth -= 1
        self.space.undo(self.path[self.depth], self.records[self.depth])

    def open_choice_point(self) -> int:
        space = self.space
        count = space.generate()
        if self.top + count >= len(self.pending):
            self.pending = self.account.grown(self.pending, 2 * len(self.pending) + count)
        self.pending[self.top] = -1
        self.top += 1
        # An insertion sort: lists are short, and equal ratings keep the order in which they were generated.
        for index in range(count):
            move = space.moves[index]
            rating = space.ratings[index] + (self.jitter() if self.noise else 0)
            place = index
            while place > 0 and space.ratings[place - 1] >= rating:
                space.ratings[place] = space.ratings[place - 1]
                self.pending[self.top + place] = self.pending[self.top + place - 1]
                place -= 1
            space.ratings[place] = rating
            self.pending[self.top + place] = move
        self.top += count
        return count

    def choices(self) -> list[int]:
        return [self.path[depth] for depth in range(self.depth) if self.path[depth] >= 0]
