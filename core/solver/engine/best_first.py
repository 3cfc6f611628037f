"""A first pass that always extends the most promising state. It wins open games in few nodes, with short lines."""

from core.solver.engine.heap import Heap
from core.solver.engine.memory import Account, ints
from core.solver.engine.search import Search
from core.solver.engine.space import Space


class BestFirstSearch(Search):
    """To extend a state is to list its moves. Only extended states have snapshots: the rest are a parent and a move."""

    def __init__(self, space: Space, account: Account, noise: int, seed: int, move_cost: int) -> None:
        super().__init__(space, account, noise, seed)
        self.move_cost = move_cost
        # For each state: its parent, as an index of the extended states, and the move from there.
        self.parents = ints(2048)
        self.made = ints(2048)
        self.heap = Heap(account)
        # For each extended state: its index among all the states, and how many moves it is from the start.
        self.arrivals = ints(256)
        self.depths = ints(256)
        self.space.snapshots = bytearray(256 * space.snapshot_size)
        self.state_count = self.extended_count = 0
        self.try_move(-1)
        self.found = self.space.won()
        self.table.add(self.space.key())
        if not self.found:
            self.extend(-1, 0)

    def run(self, nodes: int) -> bool:
        while self.nodes < nodes and not self.found:
            if self.heap.size == 0:
                self.exhausted = True
                return False
            state = self.heap.take()
            parent = self.parents[state]
            self.space.restore(parent * self.space.snapshot_size)
            self.try_move(self.made[state])
            if not self.space.rates_by_score or self.is_worth_extending(state):
                self.extend(state, self.depths[parent] + 1)
        return not self.found

    def is_worth_extending(self, state: int) -> bool:
        """Whether a state whose move was put off, and has now been made, is new and not yet a win."""
        self.nodes += 1
        self.safe_moves += self.trial_length - 1
        if self.space.won():
            self.found = True
            self.add_state(self.parents[state], self.made[state], 0)
            return False
        is_new = self.table.add(self.space.key())
        self.table_hits += not is_new
        return is_new

    def extend(self, state: int, depth: int) -> int:
        slot = self.extended_count
        if slot == len(self.arrivals):
            self.arrivals = self.account.grown(self.arrivals, 2 * slot)
            self.depths = self.account.grown(self.depths, 2 * slot)
            self.space.snapshots = self.account.grown(self.space.snapshots, 2 * slot * self.space.snapshot_size)
        self.extended_count += 1
        self.arrivals[slot] = state
        self.depths[slot] = depth
        self.space.save(slot * self.space.snapshot_size)
        if self.space.rates_by_score:
            before = self.space.score() + depth * self.move_cost
            for index in range(self.space.generate()):
                cost = max(before - self.space.ratings[index], 0) + (self.jitter() if self.noise else 0)
                self.add_state(slot, self.space.moves[index], cost)
            return 0
        for index in range(self.space.generate()):
            move = self.space.moves[index]
            self.nodes += 1
            self.try_move(move)
            self.safe_moves += self.trial_length - 1
            if self.space.won():
                self.found = True
                return self.add_state(slot, move, 0)
            if self.table.add(self.space.key()):
                cost = self.space.score() + depth * self.move_cost + self.jitter()
                self.add_state(slot, move, cost)
            else:
                self.table_hits += 1
            self.take_back()
        return 0

    def add_state(self, parent: int, move: int, priority: int) -> int:
        if self.state_count == len(self.parents):
            self.parents = self.account.grown(self.parents, 2 * self.state_count)
            self.made = self.account.grown(self.made, 2 * self.state_count)
        self.parents[self.state_count] = parent
        self.made[self.state_count] = move
        self.state_count += 1
        return self.heap.add(self.state_count - 1, priority)

    def choices(self) -> list[int]:
        moves = []
        state = self.state_count - 1
        while state >= 0:
            moves.append(self.made[state])
            state = self.arrivals[self.parents[state]]
        moves.reverse()
        return moves
