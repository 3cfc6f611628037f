"""A best-first search that stops wherever an unseen card would show, so that its lines rest on known cards alone."""

from core.coach.fair.methods import LookAheadSettings
from core.solver.engine import bits
from core.solver.engine.heap import Heap
from core.solver.engine.memory import Account, Allowance, ints, words
from core.solver.engine.space import Space

# A state is a row of these numbers. State 0 is where the search began. CHOICES counts the moves to it that were not
# safe ones, and SHOWING is the first state on the way to it in which a card showed, if any.
PARENT, MOVE, DEPTH, CHOICES, COST, SHOWING, ROW = 0, 1, 2, 3, 4, 5, 6
# The cost of any state that wins.
WON = 0


class LookAhead:
    """An *ending* is a state reached by showing a card, or by winning. A *price* is a cost plus that of the moves.

    States are not stored: the one space is taken from each to the next by undoing and making moves.
    """

    def __init__(self, space: Space, settings: LookAheadSettings) -> None:
        self.space = space
        self.account = Account(Allowance(2**62))
        self.move_cost, self.draw_cost, self.is_guided = settings.move_cost, settings.draw_cost, settings.is_guided
        self.commutes, self.ends_with_draw = settings.commutes, settings.ends_with_draw
        # For the state being expanded: the keys that its other moves lead to, and its moves that turn a card.
        self.next_keys = words(len(self.space.moves))
        self.turnings = ints(len(self.space.moves))
        self.heap = Heap(self.account)
        self.states = ints(256 * ROW)
        self.records = words(256)
        self.descent = ints(256)
        self.endings = ints(256)
        # A key overwrites whichever had its slot, and each search salts them anew, so nothing is ever cleared.
        self.seen = words(1024)
        self.salt = self.nodes = 0

    def search(self, nodes: int) -> int:
        """The cheapest ending, or else the cheapest state, found from the present one; 0 if none is any better."""
        if len(self.seen) < 4 * nodes:
            self.seen = words(8 * nodes)
        self.space.look_afresh()
        self.concealed = self.space.concealed()
        self.count = self.present = self.ending_count = self.best = self.cheapest = 0
        start = self.add_state(0, 0, 0, self.cost_now())
        self.explore(start, nodes)
        self.is_exhausted = self.heap.size == 0
        if self.is_guided and not self.is_exhausted:
            # Where no card can be turned, put the piles in order for as long as that helps, and then get ready to draw.
            while self.cheapest != start and self.lacks_good_ending():
                start = self.cheapest
                self.explore(start, nodes)
            if self.lacks_good_ending():
                self.space.wants_draw = True
                self.explore(start, nodes)
                self.space.wants_draw = False
        return self.best or self.cheapest

    def lacks_good_ending(self) -> bool:
        """Whether there is no ending yet, or only a draw from a worse state than the best that has been found."""
        if self.best == 0:
            return True
        before = self.states[self.parent_of(self.best) * ROW + COST]
        return self.is_draw(self.best) and before > self.states[self.cheapest * ROW + COST]

    def explore(self, start: int, nodes: int) -> int:
        space = self.space
        self.go_to(start)
        self.salt = bits.mix(self.salt)
        self.is_new(space.key())
        self.heap.size = 0
        self.heap.add(start, 0)
        last = self.nodes + nodes
        while self.heap.size and self.nodes < last and not (self.best and self.price(self.best) == WON):
            self.go_to(self.heap.take())
            self.next_count = self.turning_count = 0
            self.present_key = space.key() if self.commutes else 0
            move = space.safe_move()
            if move >= 0:
                self.extend(move, 0)
            else:
                for index in range(space.generate()):
                    self.extend(space.moves[index], 1)
            # A card that can be turned now is not to be turned one move later instead.
            for index in range(self.turning_count * self.next_count):
                self.is_new_turning(self.next_keys[index % self.next_count], self.turnings[index // self.next_count])
        return 0

    def cost_now(self) -> int:
        return 1 + self.space.prospect() if self.is_guided else 1

    def extend(self, move: int, choices: int) -> int:
        space = self.space
        self.nodes += 1
        record = space.make(move)
        won = space.won()
        key = space.key()
        if won or ((not self.commutes or self.is_not_delayed(move, key)) and self.is_new(key)):
            shows = space.concealed() < self.concealed
            ends = won or (space.is_draw(move) if self.ends_with_draw else shows)
            if ends and not won and space.is_draw(move):
                cost = self.states[self.present * ROW + COST] + self.draw_cost
            else:
                cost = WON if won else self.cost_now()
            state = self.add_state(self.present, move, self.states[self.present * ROW + CHOICES] + choices, cost)
            showing = self.states[self.present * ROW + SHOWING]
            self.states[state * ROW + SHOWING] = showing or state * shows
            if ends:
                self.endings[self.ending_count] = state
                self.ending_count += 1
                if won or self.best == 0 or self.price(state) < self.price(self.best):
                    self.best = state
            else:
                self.heap.add(state, self.price(state))
                if cost < self.states[self.cheapest * ROW + COST]:
                    self.cheapest = state
        space.undo(move, record)
        return 0

    def is_not_delayed(self, move: int, key: int) -> bool:
        """False for a move that turns a card and could have done so a move ago. It is better to look first."""
        if self.space.concealed() == self.concealed:
            self.next_keys[self.next_count] = key
            self.next_count += 1
        elif not self.space.is_draw(move):
            self.turnings[self.turning_count] = move
            self.turning_count += 1
            return self.is_new_turning(self.present_key, move)
        return True

    def is_new_turning(self, key: int, move: int) -> bool:
        return self.is_new(bits.mix(key) ^ move)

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

    def up_to_showing(self, state: int) -> int:
        """The first state of its line in which a card has shown, or else itself."""
        return self.states[state * ROW + SHOWING] or state

    def parent_of(self, state: int) -> int:
        return self.states[state * ROW + PARENT]

    def is_draw(self, state: int) -> bool:
        return self.space.is_draw(self.states[state * ROW + MOVE])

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
        return line[::-1]
