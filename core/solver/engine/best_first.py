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
        self.arriving_moves = ints(2048)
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
            self.try_move(self.arriving_moves[state])
            # If the space rates by score, this move was put off until now, and has yet to be looked at.
            if not self.space.rates_by_score or self.leads_on(parent, self.arriving_moves[state]):
                self.extend(state, self.depths[parent] + 1)
        return not self.found

    def leads_on(self, parent: int, move: int) -> bool:
        """Count the move that has just been tried, and return whether its state is new and not yet a win."""
        self.nodes += 1
        self.safe_moves += self.trial_length - 1
        if self.space.won():
            self.found = True
            self.add_state(parent, move, 0)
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
            self.try_move(move)
            if self.leads_on(slot, move):
                self.add_state(slot, move, self.space.score() + depth * self.move_cost + self.jitter())
            elif self.found:
                break
            self.take_back()
        return 0

    def add_state(self, parent: int, move: int, priority: int) -> int:
        if self.state_count == len(self.parents):
            self.parents = self.account.grown(self.parents, 2 * self.state_count)
            self.arriving_moves = self.account.grown(self.arriving_moves, 2 * self.state_count)
        self.parents[self.state_count] = parent
        self.arriving_moves[self.state_count] = move
        self.state_count += 1
        return self.heap.add(self.state_count - 1, priority)

    def choices(self) -> list[int]:
        moves = []
        state = self.state_count - 1
        while state >= 0:
            moves.append(self.arriving_moves[state])
            state = self.arrivals[self.parents[state]]
        moves.reverse()
        return moves
