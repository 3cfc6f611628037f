"""Measures what the positions after some candidate lines are worth, on one sample of the unseen cards after another."""

from array import array

from core.coach.fair import features
from core.coach.fair.evaluator import Evaluator
from core.coach.fair.look_ahead import LookAhead
from core.coach.fair.network import chance_at
from core.solver.engine import bits
from core.solver.engine.arrangement import Arrangement, Sampler
from core.solver.engine.depth_first import DepthFirstSearch
from core.solver.engine.memory import Account, Allowance, ints, words
from core.solver.engine.space import EXACT, Space

# The worth of a win.
CERTAIN = 1000
# About what it costs to fill the blanks and lay the cards out.
_NODES_TO_BEGIN = 12

# A state's outcome is one of these or, while it is open, its place among the open states.
WON, LOST, UNDECIDED = -1, -2, -3
# About a fifth of the samples that stay undecided can be won.
_UNDECIDED_WORTH = 200
# Added to the ratings of moves in every dive but the first.
_NOISE = 100

# A play-out without a network goes on to the end of the game, which takes fewer turns than this.
WHOLE_GAME = 400
# The most that a lost game is worth. Without it, lines that seldom win could not be told apart.
_BEST_LOSS_WORTH = 500


class Trials:
    def __init__(self, space: Space) -> None:
        self.space, self.certain = space, CERTAIN
        self.nodes = self.worth = 0

    def run(self, lines: list[Arrangement], sampler: Sampler, seeds: range) -> list[list[int]]:
        """The worths by line, and then by seed."""
        worths: list[list[int]] = [[] for _ in lines]
        size = len(lines)
        for seed in seeds:
            sampler.shuffle(seed)
            self.seed, self.round, waiting = seed, 0, bits.bit(size) - 1
            while waiting:
                # A trial may gain from those before it, so the order changes.
                first = (bits.mix(seed + self.round) >> 32) % size
                for turn in range(size):
                    place = (first + turn) % size
                    if waiting >> place & 1:
                        cards = lines[place]
                        cards.fill(sampler)
                        self.nodes += _NODES_TO_BEGIN
                        if self.try_sample(cards):
                            worths[place].append(self.worth)
                            waiting ^= bits.bit(place)
                self.round += 1
        return worths

    def try_sample(self, cards: Arrangement) -> bool:
        """Either set `worth` and return True, or ask for another round."""
        raise NotImplementedError


class SearchTrials(Trials):
    """Trials that know every card of the sample: dives of the depth-first search, which remember what they prove.

    A state whose moves have all been tried is not lost yet if one of them leads back to the path being searched: after
    the 5♥ goes from the 6♠ to the 6♣ it can go back, and so wins if the earlier state does. As in Tarjan's algorithm
    for strong components, such a state stays *open*, and gets the outcome of that earlier state.
    """

    def __init__(self, space: Space, lines: int, nodes: int, dives: int, style: int = EXACT) -> None:
        super().__init__(space)
        self.dive_nodes, self.dives, self.shares_memory, self.style = nodes, dives, space.has_lasting_key, style
        self.search: DepthFirstSearch | None = None
        states = nodes + 1
        room = 2 * states * (lines * dives if self.shares_memory else 1)
        # A slot is free unless it was filled in the present epoch, which is one sample or, with no sharing, one dive.
        self.keys, self.outcomes, self.epochs = words(room), ints(room), ints(room)
        self.epoch = self.epoch_seed = 0
        self.open_slots = ints(states)
        # For each state of the path: its place among the open ones, and the earliest of those that it leads to.
        self.places, self.earliest = ints(states), ints(states)

    def try_sample(self, cards: Arrangement) -> bool:
        self.space.lay_out(cards, self.style)
        if not (self.shares_memory and self.epoch and self.seed == self.epoch_seed):
            self.epoch, self.epoch_seed = self.epoch + 1, self.seed
        if self.search is None:
            self.search = DepthFirstSearch(self.space, Account(Allowance(2**62)))
        search = self.search
        search.begin_path()
        # Every line gets the same random numbers.
        search.noise, search.random = _NOISE if self.round else 0, self.seed * self.dives + self.round
        self.open_count = 0
        outcome = self.dive(search)
        self.close(0, outcome)
        self.worth = self.certain if outcome == WON else 0 if outcome == LOST else _UNDECIDED_WORTH
        return outcome != UNDECIDED or self.round + 1 == self.dives

    def dive(self, search: DepthFirstSearch) -> int:
        space, level, last = self.space, -1, self.nodes + self.dive_nodes
        while not space.won():
            slot = self.slot_of(space.lasting_key() if self.shares_memory else space.key())
            outcome = self.outcomes[slot]
            if outcome == WON or (outcome == LOST and level < 0):
                return outcome
            if outcome == UNDECIDED:
                level += 1
                self.outcomes[slot] = self.places[level] = self.earliest[level] = self.open_count
                self.open_slots[self.open_count] = slot
                self.open_count += 1
                search.open_choice_point()
            else:
                if outcome != LOST:
                    self.earliest[level] = min(self.earliest[level], outcome)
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

    def close(self, place: int, outcome: int) -> None:
        while self.open_count > place:
            self.open_count -= 1
            self.outcomes[self.open_slots[self.open_count]] = outcome

    def slot_of(self, key: int) -> int:
        slot = ((bits.mix(key) >> 32) * len(self.keys)) >> 32
        while self.epochs[slot] == self.epoch and self.keys[slot] != key:
            slot = slot + 1 if slot + 1 < len(self.keys) else 0
        if self.epochs[slot] != self.epoch:
            self.keys[slot], self.outcomes[slot], self.epochs[slot] = key, UNDECIDED, self.epoch
        return slot


class PlayOutTrials(Trials):
    """Trials that do not peek: again and again, they play the cheapest line that a short look ahead finds.

    With a network, a play-out can stop after some `turns` and take its estimate. With `noise` it misjudges costs a
    little, in another way for each sample, so that play-outs differ even where no card is unseen.
    """

    def __init__(self, evaluator: Evaluator, nodes: int, turns: int = WHOLE_GAME, noise: int = 0) -> None:
        super().__init__(evaluator.space)
        self.look, self.look_nodes, self.turns = LookAhead(evaluator), nodes, turns
        self.look.noise = noise
        # If this is set, it looks so far before it gives a game up.
        self.last_look_nodes = 0
        # If this is set, one line in so many is followed by a random move.
        self.slips_one_in = 0
        # The sum of the play-outs' chances of winning. Unlike their worths, it gives nothing for a near miss.
        self.wins = 0.0
        # How far from a win the last play-out ended, if it was lost.
        self.distance = 0
        self.half_worth_distance = len(evaluator.space.rules.deck) // 3 + 1
        # If this is a list, each turn adds the inputs of the position for which its line was chosen.
        self.examples: list[array[int]] | None = None

    def try_sample(self, cards: Arrangement) -> bool:
        look, first = self.look, self.look.nodes
        look.evaluator.lay_out(cards)
        look.noise_seed = bits.mix(self.seed)
        self.distance = 0
        self.worth = self.play()
        self.nodes += look.nodes - first
        return True

    def play(self) -> int:
        look = self.look
        for turn in range(WHOLE_GAME):
            if self.space.won():
                self.wins += 1
                return self.certain
            goal = look.search(self.look_nodes)
            if goal == 0 and self.last_look_nodes:
                goal = look.search(self.last_look_nodes)
            if goal == 0:
                break
            if look.best and not look.has_won():
                if turn >= self.turns:
                    return self.estimate()
                if self.examples is not None:
                    look.go_to(look.best_judged)
                    self.examples.append(look.evaluator.network_inputs())
            look.go_to(goal)
            if self.slips_one_in and not self.space.won():
                self.perhaps_slip(bits.mix(look.noise_seed ^ turn) >> 32)
        self.distance = look.evaluator.distance()
        return self.worth_of_loss()

    def perhaps_slip(self, random: int) -> None:
        if random % self.slips_one_in == 0 and (count := self.space.generate()):
            self.space.make(self.space.moves[random // self.slips_one_in % count])

    def estimate(self) -> int:
        worth = round(self.certain * chance_at(-self.look.best_network_cost / float(features.COST_OF_ODDS)))
        self.wins += max(worth - self.worth_of_loss(), 0) / float(self.certain - self.worth_of_loss())
        return worth

    def worth_of_loss(self) -> int:
        half = self.half_worth_distance
        return _BEST_LOSS_WORTH * half // (half + self.look.evaluator.distance())
