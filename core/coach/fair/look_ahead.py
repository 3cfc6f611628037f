"""A best-first search over the cards that have been seen, for the line that ends at the lowest cost."""

from core.coach.fair.evaluator import Evaluator
from core.solver.engine import bits
from core.solver.engine.heap import Heap
from core.solver.engine.memory import Account, Allowance, ints, words

# A state is a row of these numbers. State 0 is where the search began. Its PRICE is its COST plus that of the moves to
# it, which is SPENT. ENDING is the first state on the way to it in which a card showed, if there is one. An ending's
# FINAL_PRICE is the lowest that it leads to.
PARENT, MOVE, DEPTH, COST, SPENT, PRICE, ENDING, FINAL_PRICE, ROW = range(9)
# The cost of a win, and what is added to any other cost to keep it above that.
WON, NOT_WON = 0, 1 << 26
_UNPRICED = 4 * NOT_WON
# A network is not asked about a state whose price is this much above that of another.
_NETWORK_MARGIN = 30_000
# The top twelve bits of a key choose where its repeats are counted.
_REPEAT_SHIFT = 52
# A search that has found no line at all goes on for this many times as long, as the game would otherwise be lost.
_LAST_EFFORT = 10


class LookAhead:
    """An *ending* is a state reached by showing a card, or by winning. A line is played only as far as that.

    The search goes on past an ending without using the card that it showed, and gives the ending the lowest price that
    it finds there. So a move that turns one card is worth more if a second is sure to follow.

    States are not stored: the one space is taken from each to the next by undoing and making moves.
    """

    def __init__(self, evaluator: Evaluator) -> None:
        self.evaluator, self.space = evaluator, evaluator.space
        self.account = Account(Allowance(2**62))
        self.heap = Heap(self.account)
        self.states = ints(256 * ROW)
        self.records = words(256)
        self.descent = ints(256)
        # A key overwrites whichever had its slot, and each search salts them anew, so nothing is ever cleared.
        self.seen = words(1024)
        self.salt = self.nodes = 0
        # Each state's cost is misjudged by less than `noise`. The error depends only on the state and the seed.
        self.noise = self.noise_seed = 0
        self.repeats, self.repeat_keys = ints(1 << 64 - _REPEAT_SHIFT), words(1 << 64 - _REPEAT_SHIFT)

    def search(self, nodes: int) -> int:
        """The cheapest ending, or else the cheapest state; 0 if none is better than the present one.

        It stops once this many positions in a row have brought nothing cheaper.
        """
        if len(self.seen) < 2 * _LAST_EFFORT * nodes:
            self.seen = words(2 * _LAST_EFFORT * nodes)
        self.evaluator.look_afresh()
        self.count = self.present = self.best = self.cheapest = 0
        self.lowest_ending_price = _UNPRICED
        self.add_state(0, self.present_cost(), 0)
        self.begin_at(0)
        self.explore(nodes)
        if self.heap.size and self.evaluator.must_fill_spaces() and self.could_draw_more_cheaply():
            # Filling spaces makes a position look worse, so the search would try everything else first.
            self.evaluator.wants_draw = True
            self.begin_at(self.cheapest)
            self.explore(nodes)
            self.evaluator.wants_draw = False
        if self.best == 0 and self.cheapest == 0:
            self.explore(_LAST_EFFORT * nodes)
        return self.best or self.cheapest

    def present_cost(self) -> int:
        error = (bits.mix(self.space.key() ^ self.noise_seed) >> 32) * self.noise >> 32 if self.noise else 0
        return NOT_WON + self.evaluator.cost() + error

    def could_draw_more_cheaply(self) -> bool:
        return self.lowest_ending_price > self.price(self.cheapest) + self.evaluator.draw_cost

    def begin_at(self, state: int) -> int:
        self.go_to(state)
        self.salt = bits.mix(self.salt)
        self.is_new(self.space.key())
        self.heap.size = 0
        self.lowest_price = 2 * NOT_WON if self.evaluator.wants_draw else self.price(state)
        return self.heap.add(state, 0)

    def explore(self, nodes: int) -> int:
        space = self.space
        self.improved_at = self.nodes
        while self.heap.size and self.nodes < self.improved_at + nodes and not self.has_won():
            self.go_to(self.heap.take())
            if self.evaluator.has_network and self.is_worth_judging(self.present):
                self.judge(self.present)
            move = space.safe_move()
            if move >= 0:
                self.extend(move, 0)
            else:
                for index in range(space.generate()):
                    self.extend(space.moves[index], self.evaluator.move_cost)
        return 0

    def has_won(self) -> bool:
        return self.best != 0 and self.states[self.best * ROW + COST] == WON

    def extend(self, move: int, move_cost: int) -> int:
        space, evaluator = self.space, self.evaluator
        ending = self.states[self.present * ROW + ENDING]
        if space.is_draw(move):
            if ending:
                return 0
            if evaluator.draw_shows_card(move):
                state = self.add_state(move, self.states[self.present * ROW + COST] + evaluator.draw_cost, 0)
                self.states[state * ROW + ENDING] = state
                return self.judge(state)
        self.nodes += 1
        record = space.make(move)
        if space.won():
            state = self.add_state(move, WON, move_cost)
            self.states[state * ROW + ENDING] = ending or state
            self.note_price(state, 0)
            self.states[self.best * ROW + COST] = WON
        elif self.is_new(space.key()):
            state = self.add_state(move, self.present_cost(), move_cost)
            if ending or evaluator.shows:
                self.states[state * ROW + ENDING] = ending or state
                if not evaluator.has_network:
                    self.judge(state)
            elif self.price(state) < self.price(self.cheapest):
                self.cheapest = state
            if self.price(state) < self.lowest_price:
                self.lowest_price, self.improved_at = self.price(state), self.nodes
            if evaluator.sees_past_unseen or not evaluator.shows:
                self.heap.add(state, self.price(state) + (self.cost_of_repeating(move) if evaluator.repeat_cost else 0))
        space.undo(move, record)
        return 0

    def cost_of_repeating(self, move: int) -> int:
        """A state waits longer the more often its last move, which has just been made, has been tried in other states.

        Five idle moves can be combined in 32 ways. Without this, all would be tried before any move that costs more.
        """
        key = bits.mix(self.evaluator.signature(move) ^ self.salt)
        slot, doublings = key >> _REPEAT_SHIFT, 0
        self.repeats[slot] = self.repeats[slot] + 1 if self.repeat_keys[slot] == key else 1
        self.repeat_keys[slot] = key
        while self.repeats[slot] >> doublings > 1:
            doublings += 1
        return doublings * self.evaluator.repeat_cost

    def is_worth_judging(self, state: int) -> bool:
        """A network is slow, so after an ending it judges only the states whose last move has lowered the price."""
        ending = self.states[state * ROW + ENDING]
        return ending != 0 and (ending == state or self.price(state) <= self.price(self.parent_of(state)))

    def judge(self, state: int) -> int:
        """Price an ending, or a state that follows one. The space is at that state or, for a draw, just before it."""
        self.lowest_ending_price = min(self.lowest_ending_price, self.price(state))
        if not self.evaluator.has_network:
            self.note_price(state, 0)
        elif self.price(state) < self.lowest_ending_price + _NETWORK_MARGIN:
            self.note_price(state, self.evaluator.network_cost())
        return 0

    def note_price(self, state: int, network_cost: int) -> int:
        ending, price = self.states[state * ROW + ENDING], self.price(state) + network_cost
        if self.best == 0 or price < self.final_price(self.best):
            self.best, self.best_network_cost = ending, network_cost
            self.best_judged = self.parent_of(state) if self.is_draw(state) else state
        self.states[ending * ROW + FINAL_PRICE] = min(self.final_price(ending), price)
        return 0

    def final_price(self, ending: int) -> int:
        return self.states[ending * ROW + FINAL_PRICE]

    def price(self, state: int) -> int:
        return self.states[state * ROW + PRICE]

    def is_new(self, key: int) -> bool:
        key = bits.mix(key ^ self.salt)
        slot = ((key >> 32) * len(self.seen)) >> 32
        was, self.seen[slot] = self.seen[slot], key
        return was != key

    def add_state(self, move: int, cost: int, move_cost: int) -> int:
        """A state that follows the present one."""
        state = self.count
        if state == len(self.records):
            self.states = self.account.grown(self.states, 2 * state * ROW)
            self.records = self.account.grown(self.records, 2 * state)
            self.descent = ints(2 * state)
        self.count += 1
        row, parent = state * ROW, self.present * ROW
        self.states[row + PARENT], self.states[row + MOVE], self.states[row + ENDING] = self.present, move, 0
        self.states[row + DEPTH] = self.states[parent + DEPTH] + 1 if state else 0
        self.states[row + SPENT] = self.states[parent + SPENT] + move_cost if state else 0
        self.states[row + COST], self.states[row + PRICE] = cost, cost + self.states[row + SPENT]
        self.states[row + FINAL_PRICE] = _UNPRICED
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

    def priced_endings(self) -> list[tuple[int, int, int, int]]:
        """The price, the state, the last move and the number of moves of each."""
        found = []
        for state in range(1, self.count):
            if self.final_price(state) != _UNPRICED:
                row = state * ROW
                found.append((self.final_price(state), state, self.states[row + MOVE], self.states[row + DEPTH]))
        return found

    def line_to(self, state: int) -> list[int]:
        line = []
        while state:
            line.append(self.states[state * ROW + MOVE])
            state = self.parent_of(state)
        return line[::-1]
