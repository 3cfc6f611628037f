"""Trials that know every card of the sample: dives of the depth-first search, with one memory for them all."""

from core.coach.fair.methods import Hindsight
from core.coach.fair.trials import Trials
from core.solver.engine import bits
from core.solver.engine.depth_first import DepthFirstSearch
from core.solver.engine.memory import Account, Allowance, ints, words
from core.solver.engine.space import Space

# A state's fate is one of these or, while it is *open*, its place among the open states.
WON, LOST, UNDECIDED = -1, -2, -3
# About a fifth of the samples that stay undecided can be won.
_UNDECIDED_WORTH = 200
# Added to the ratings of moves in every dive but the first.
_NOISE = 100


class SearchTrials(Trials):
    """As in Tarjan's algorithm, a state stays open while it can lead back to the path, whose fate it then shares."""

    def __init__(self, space: Space, method: Hindsight, lines: int) -> None:
        super().__init__(space, method.style)
        self.dive_nodes, self.dives, self.shares = method.nodes, method.dives, method.shares
        self.search: DepthFirstSearch | None = None
        states = method.nodes + 1
        room = 2 * states * (lines * method.dives if self.shares else 1)
        # A slot is free unless it was filled in the present era, which is one sample or, with no sharing, one dive.
        self.keys, self.fates, self.eras = words(room), ints(room), ints(room)
        self.era = self.era_seed = 0
        self.open_slots = ints(states)
        # For each state of the path: its place among the open ones, and the earliest of those that it leads to.
        self.places, self.earliest = ints(states), ints(states)

    def settles(self, draws: int) -> bool:
        if not (self.shares and self.era and self.seed == self.era_seed):
            self.era, self.era_seed = self.era + 1, self.seed
        if self.search is None:
            self.search = DepthFirstSearch(self.space, Account(Allowance(2**62)))
        search = self.search
        search.begin_path()
        # Every line has the same luck.
        search.noise, search.random = _NOISE if self.round else 0, self.seed * self.dives + self.round
        self.open_count = 0
        fate = self.dive(search)
        self.close(0, fate)
        self.worth = self.certain if fate == WON else 0 if fate == LOST else _UNDECIDED_WORTH
        return fate != UNDECIDED or self.round + 1 == self.dives

    def dive(self, search: DepthFirstSearch) -> int:
        space, level, last = self.space, -1, self.nodes + self.dive_nodes
        while not space.won():
            slot = self.slot_of(space.lasting_key() if self.shares else space.key())
            fate = self.fates[slot]
            if fate == WON or (fate == LOST and level < 0):
                return fate
            if fate == UNDECIDED:
                level += 1
                self.fates[slot] = self.places[level] = self.earliest[level] = self.open_count
                self.open_slots[self.open_count] = slot
                self.open_count += 1
                search.open_choice_point()
            else:
                if fate != LOST:
                    self.earliest[level] = min(self.earliest[level], fate)
                search.retreat()
            move = search.next_move()
            while move < 0:
                if level == 0:
                    return LOST
                if self.earliest[level] == self.places[level]:
                    self.close(self.places[level], LOST)
                level -= 1
                self.earliest[level] = min(self.earliest[level], self.earliest[level + 1])
                search.retreat()
                move = search.next_move()
            if self.nodes == last:
                return UNDECIDED
            self.nodes += 1
            search.advance(move)
        return WON

    def close(self, place: int, fate: int) -> None:
        while self.open_count > place:
            self.open_count -= 1
            self.fates[self.open_slots[self.open_count]] = fate

    def slot_of(self, key: int) -> int:
        slot = ((bits.mix(key) >> 32) * len(self.keys)) >> 32
        while self.eras[slot] == self.era and self.keys[slot] != key:
            slot = slot + 1 if slot + 1 < len(self.keys) else 0
        if self.eras[slot] != self.era:
            self.keys[slot], self.fates[slot], self.eras[slot] = key, UNDECIDED, self.era
        return slot
