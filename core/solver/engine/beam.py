"""A first pass that keeps only the best few states after each move. It gives short lines in games too wide to exhaust.

A space that uses a beam rates each move by how far it lowers the score, or higher where it cannot tell. A game may
have stages, such as the spells between Spider's deals, and the space adds STAGE to the score for each one still to
come. Scores from different stages cannot be compared, so the beam finishes one stage, and then starts the next from
the best states that reached it.
"""

from core.solver.engine import bits
from core.solver.engine.memory import Account, ints, words
from core.solver.engine.search import Search
from core.solver.engine.space import Space

STAGE = 2**17
_ANY_SCORE = 2**30
MOST_SAMENESS = 10_000


class Shortlist:
    """The best states offered so far, as a heap with the worst on top. It owns `width` snapshots, from `first`."""

    def __init__(self, account: Account, width: int, first: int) -> None:
        account.take(24 * width)
        self.heap = words(width)
        # How many states of each family have got in. Now and then two families share a count.
        self.families = ints(4 * width)
        self.first = first
        self.clear()

    def clear(self) -> None:
        self.size = 0
        for slot in range(len(self.families)):
            self.families[slot] = 0
        # A state must score less than this to get in.
        self.cutoff = _ANY_SCORE

    def slot_of(self, family: int) -> int:
        return (bits.mix(family) >> 32) * len(self.families) >> 32

    def admit(self, score: int) -> int:
        """Make room for a state that scores below the cutoff, and return its slot."""
        if self.size < len(self.heap):
            slot = self.first + self.size
            place = self.size
            self.size += 1
            while place > 0 and self.heap[(place - 1) >> 1] >> 32 < score:
                self.heap[place] = self.heap[(place - 1) >> 1]
                place = (place - 1) >> 1
        else:
            slot = self.heap[0] & 0x7FFFFFFF
            place = 0
            child = 1
            while child < self.size:
                if child + 1 < self.size and self.heap[child + 1] > self.heap[child]:
                    child += 1
                if self.heap[child] >> 32 <= score:
                    break
                self.heap[place] = self.heap[child]
                place = child
                child = 2 * place + 1
        self.heap[place] = score << 32 | slot
        if self.size == len(self.heap):
            self.cutoff = self.heap[0] >> 32
        return slot

    def take(self) -> int:
        """Remove a state, and return its slot. Better ones tend to come first, which soon tightens the next cutoff."""
        self.size -= 1
        return self.heap[self.size] & 0x7FFFFFFF


class BeamSearch(Search):
    """A stage ends after `patience` moves without a new best score. It drops states, so it is never `exhausted`."""

    def __init__(
        self,
        space: Space,
        account: Account,
        noise: int,
        seed: int,
        width: int,
        patience: int,
        crowd: int,
        sameness: int,
    ) -> None:
        super().__init__(space, account, noise, seed)
        self.patience, self.sameness = patience, sameness
        self.stage = STAGE
        opening_width = width * crowd
        slots = 2 * opening_width + 2 * width
        self.layer = Shortlist(account, opening_width, 0)
        self.next_stage = Shortlist(account, opening_width, opening_width)
        self.next_layer = Shortlist(account, width, 2 * opening_width)
        # There are two wide lists and two narrow ones, of which three are in use. The spare one is narrow during a
        # stage's first move, when `layer` is wide, and wide after it.
        self.spare = Shortlist(account, width, 2 * opening_width + width)
        self.is_opening = True
        account.take(slots * (space.snapshot_size + 8))
        self.space.snapshots = bytearray(slots * space.snapshot_size)
        # By slot: the step of the trail that the state was made from, and the move.
        self.parents = ints(slots)
        self.arriving_moves = ints(slots)
        # The trail keeps the same two numbers for every state that was extended, so that a win can be traced back.
        self.trail = ints(2048)
        self.trail_length = 0
        self.best = _ANY_SCORE
        self.idle_layers = 0
        self.try_move(-1)
        self.found = self.space.won()
        self.table.add(self.space.key())
        self.keep(self.layer, self.space.score(), -1, -1)

    def run(self, nodes: int) -> bool:
        while self.nodes < nodes and not self.found:
            if self.layer.size == 0 and not self.advance_layer():
                return False
            slot = self.layer.take()
            self.space.restore(slot * self.space.snapshot_size)
            self.nodes += 1
            self.extend(self.add_step(self.parents[slot], self.arriving_moves[slot]))
        return not self.found

    def advance_layer(self) -> bool:
        """Go on to the states one move further, or to the next stage. False if there are none."""
        spent = self.layer
        spent.clear()
        self.idle_layers += 1
        is_same_stage = self.next_layer.size > 0 and self.idle_layers <= self.patience
        if is_same_stage == self.is_opening:
            spent, self.spare = self.spare, spent
        self.is_opening = not is_same_stage
        if is_same_stage:
            self.layer = self.next_layer
            self.next_layer = spent
        else:
            self.next_layer.clear()
            self.layer = self.next_stage
            self.next_stage = spent
            self.best = _ANY_SCORE
        return self.layer.size > 0

    def extend(self, step: int) -> int:
        space = self.space
        before = space.score()
        stage_floor = before - before % self.stage
        if before < self.best:
            self.best = before
            self.idle_layers = 0
        for index in range(space.generate()):
            jitter = self.jitter()
            score = before - space.ratings[index] + jitter
            if score >= (self.next_layer.cutoff if score >= stage_floor else self.next_stage.cutoff):
                continue
            move = space.moves[index]
            self.nodes += 1
            self.try_move(move)
            self.safe_moves += self.trial_length - 1
            if space.won():
                self.found = True
                return self.add_step(step, move)
            score = space.score() + jitter
            if score >= stage_floor:
                self.offer(self.next_layer, score, step, move)
            else:
                self.offer(self.next_stage, score, step, move)
            self.take_back()
        return 0

    def offer(self, shortlist: Shortlist, score: int, step: int, move: int) -> int:
        if score >= shortlist.cutoff:
            return 0
        slot = shortlist.slot_of(self.space.family()) if self.sameness else 0
        score += min(self.sameness * shortlist.families[slot], MOST_SAMENESS)
        if score < shortlist.cutoff:
            if self.table.add(self.space.key()):
                shortlist.families[slot] += 1
                self.keep(shortlist, score, step, move)
            else:
                self.table_hits += 1
        return 0

    def keep(self, shortlist: Shortlist, score: int, step: int, move: int) -> None:
        slot = shortlist.admit(score)
        self.parents[slot] = step
        self.arriving_moves[slot] = move
        self.space.save(slot * self.space.snapshot_size)

    def add_step(self, parent: int, move: int) -> int:
        step = self.trail_length
        if step == len(self.trail):
            self.trail = self.account.grown(self.trail, 2 * step)
        self.trail[step] = parent
        self.trail[step + 1] = move
        self.trail_length += 2
        return step

    def choices(self) -> list[int]:
        moves = []
        step = self.trail_length - 2
        while step > 0:
            moves.append(self.trail[step + 1])
            step = self.trail[step]
        moves.reverse()
        return moves
