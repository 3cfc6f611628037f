"""A best-first search that stops wherever a card would show. Nothing is learnt before that, so no guess is in it."""

from core.solver.engine import bits
from core.solver.engine.heap import Heap
from core.solver.engine.memory import Account, Allowance, ints, words
from core.solver.engine.space import Space

# A state is a row of these numbers. State 0 is where the search began.
PARENT, MOVE, DEPTH, CHOICES, COST, ROW = 0, 1, 2, 3, 4, 5
# Of any state that wins.
WON = 0


class LookAhead:
    """An *ending* is a state reached by showing a card, or by winning. The space is walked about by make and undo."""

    def __init__(self, space: Space, move_cost: int, draw_cost: int, is_guided: bool) -> None:
        self.space = space
        self.account = Account(Allowance(2**62))
        self.move_cost, self.draw_cost, self.is_guided = move_cost, draw_cost, is_guided
        self.heap = Heap(self.account)
        self.states = ints(256 * ROW)
        self.records = words(256)
        self.descent = ints(256)
        self.endings = ints(256)
        # A key overwrites whichever had its slot, and each search salts them anew, so nothing is ever cleared.
        self.seen = words(1024)
        self.salt = self.nodes = 0

    def search(self, nodes: int) -> int:
        """Look from the space's present state. The cheapest ending or, failing one, state; 0 if none is any better."""
        space = self.space
        if len(self.seen) < 4 * nodes:
            self.seen = words(8 * nodes)
        self.salt = bits.mix(self.salt)
        self.is_new(space.key())
        self.concealed = space.concealed()
        self.count = self.present = self.ending_count = self.heap.size = self.best = self.nearest = 0
        self.heap.add(self.add_state(0, 0, 0, self.cost_now()), 0)
        last = self.nodes + nodes
        while self.heap.size and self.nodes < last and not (self.best and self.states[self.best * ROW + COST] == WON):
            self.go_to(self.heap.take())
            move = space.safe_move()
            if move >= 0:
                self.extend(move, 0)
            else:
                for index in range(space.generate()):
                    self.extend(space.moves[index], 1)
        return self.best or self.nearest

    def cost_now(self) -> int:
        return 1 + self.space.prospect() if self.is_guided else 1

    def extend(self, move: int, choices: int) -> int:
        space = self.space
        self.nodes += 1
        record = space.make(move)
        won = space.won()
        if won or self.is_new(space.key()):
            ends = won or space.concealed() < self.concealed
            if ends and not won and space.is_draw(move):
                cost = self.states[self.present * ROW + COST] + self.draw_cost
            else:
                cost = WON if won else self.cost_now()
            state = self.add_state(self.present, move, self.states[self.present * ROW + CHOICES] + choices, cost)
            if ends:
                self.endings[self.ending_count] = state
                self.ending_count += 1
                if won or self.best == 0 or self.price(state) < self.price(self.best):
                    self.best = state
            else:
                self.heap.add(state, self.price(state))
                if cost < self.states[self.nearest * ROW + COST]:
                    self.nearest = state
        space.undo(move, record)
        return 0

    def price(self, state: int) -> int:
        cost = self.states[state * ROW + COST]
        return WON if cost == WON else cost + self.move_cost * self.states[state * ROW + CHOICES]

    def is_new(self, key: int) -> bool:
        key = bits.mix(key ^ self.salt)
        slot = ((key >> 32) * len(self.seen)) >> 32
        was, self.seen[slot] = self.seen[slot], key
        return was != key

    def add_state(self, parent: int, move: int, choices: int, cost: int) -> int:
        state = self.count
        if state == len(self.records):
            self.states = self.account.grown(self.states, 2 * state * ROW)
            self.records = self.account.grown(self.records, 2 * state)
            self.endings = self.account.grown(self.endings, 2 * state)
            self.descent = ints(2 * state)
        self.count += 1
        row = state * ROW
        self.states[row + PARENT], self.states[row + MOVE] = parent, move
        self.states[row + DEPTH] = self.states[parent * ROW + DEPTH] + 1 if state else 0
        self.states[row + CHOICES], self.states[row + COST] = choices, cost
        return state

    def go_to(self, goal: int) -> None:
        """Undo as far as the state that leads to both, and play on from there."""
        steps = 0
        while goal != self.present:
            if self.states[goal * ROW + DEPTH] > self.states[self.present * ROW + DEPTH]:
                self.descent[steps] = goal
                steps += 1
                goal = self.parent_of(goal)
            else:
                self.space.undo(self.states[self.present * ROW + MOVE], self.records[self.present])
                self.present = self.parent_of(self.present)
        while steps:
            steps -= 1
            self.present = self.descent[steps]
            self.records[self.present] = self.space.make(self.states[self.present * ROW + MOVE])

    def parent_of(self, state: int) -> int:
        return self.states[state * ROW + PARENT]

    def is_draw(self, state: int) -> bool:
        return self.space.is_draw(self.states[state * ROW + MOVE])

    def is_exhausted(self) -> bool:
        return self.heap.size == 0

    def priced_endings(self) -> list[tuple[int, int, int]]:
        """The price, the state and the last move of each."""
        found = []
        for index in range(self.ending_count):
            state = self.endings[index]
            found.append((self.price(state), state, self.states[state * ROW + MOVE]))
        return found

    def line_to(self, state: int) -> list[int]:
        line = []
        while state:
            line.append(self.states[state * ROW + MOVE])
            state = self.parent_of(state)
        line.reverse()
        return line
