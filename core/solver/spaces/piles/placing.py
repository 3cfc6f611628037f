"""The generic space for games like Sir Tommy, in which a card that has been put on a pile can only go home."""

from core.rules import Rules
from core.solver.engine import beam, bits
from core.solver.engine.arrangement import Arrangement
from core.solver.engine.memory import ints, words
from core.solver.spaces import talon as talons
from core.solver.spaces.piles import tactics
from core.solver.spaces.piles.shortcuts import enabled_shortcuts
from core.solver.spaces.piles.space import PileSpace

# The compiled module needs its own C copies of these.
STAGED, STAGE = tactics.STAGED, beam.STAGE
NEVER = 64


class PlacingSpace(PileSpace):
    """A position is scored by playing its ending out as if any card of the stock could be had when it is needed."""

    def __init__(self, rules: Rules, shortcuts: int) -> None:
        super().__init__(rules, shortcuts)
        self.sees_deadlocks = enabled_shortcuts(rules, shortcuts).sees_deadlocks
        # By face, the places in the stock, as it was loaded, that have it.
        self.arrivals = words(64)
        # By pile, in the rehearsal. A foundation has the faces that it wants next.
        self.left, self.wants = ints(self.pile_count), words(self.pile_count)

    def lay_out(self, cards: Arrangement, style: int) -> None:
        PileSpace.lay_out(self, cards, style)
        self.stuck_cost, self.wait_cost, self.held_cost, self.top_cost = tactics.placing_weights_for(style)
        for face in range(64):
            self.arrivals[face] = 0
        for index in range(self.talon.size):
            self.arrivals[self.talon.card(index)] |= bits.bit(index)

    def generate(self) -> int:
        if self.sees_deadlocks:
            self.rehearse(True)
            if self.stuck:
                return 0
        return PileSpace.generate(self)

    def advance(self, home: int, card: int) -> None:
        self.left[home] -= 1
        self.wants[home] = self.takes[64 * self.kinds[home] + card] if self.left[home] else 0

    def rehearse(self, peeks: bool) -> None:
        """Count the cards of the piles that are `stuck` for good, and the cards of the stock that the others wait for.

        `top_turns` adds up how many cards go home before the top one of each pile, which is all of them for a space.
        """
        coming = 0
        now = self.stuck = self.turns = self.waits = self.top_turns = 0
        for index in range(self.talon.size):
            coming |= bits.bit(talons.origin_of(self.talon.entries[index]))
        for pile in range(self.reserves_end):
            self.left[pile] = self.sizes[pile]
            self.stuck += self.sizes[pile]
            self.top_turns += 0 if self.sizes[pile] else self.deck_size
        for home in range(self.reserves_end, self.homes_end):
            self.left[home], self.wants[home] = self.capacities[home] - self.sizes[home], self.taken_by(home)
            self.turns += self.sizes[home]
        while self.stuck:
            self.clear_piles(now)
            soonest, chosen, coming_card, arrival = NEVER, 0, 0, 0
            for home in range(self.reserves_end, self.homes_end):
                wants = self.wants[home]
                while wants:
                    card = bits.lowest(wants)
                    wants &= wants - 1
                    if self.arrivals[card] & coming:
                        first = bits.lowest(self.arrivals[card] & coming)
                        # With the stock unseen, the foundations are taken to keep level.
                        order = first if peeks else NEVER - 1 - self.left[home]
                        if order < soonest:
                            soonest, chosen, coming_card, arrival = order, home, card, first
            if soonest == NEVER:
                break
            coming ^= bits.bit(arrival)
            now = max(now, arrival) if peeks else now + 1
            self.turns += 1
            self.advance(chosen, coming_card)

    def clear_piles(self, now: int) -> None:
        """Send home all that can go. A top card that goes late is one on which many others can wait."""
        pile = idle = 0
        while idle < self.reserves_end:
            card = self.cards[pile * self.stride + self.left[pile]]
            home = self.reserves_end
            while home < self.homes_end and not self.wants[home] >> card & 1:
                home += 1
            if home < self.homes_end:
                self.waits += now
                self.top_turns += self.turns if self.left[pile] == self.sizes[pile] else 0
                self.advance(home, card)
                self.left[pile] -= 1
                self.stuck -= 1
                self.turns += 1
                idle = 0
            else:
                pile, idle = pile + 1 if pile + 1 < self.reserves_end else 0, idle + 1

    def score(self) -> int:
        self.rehearse(True)
        cost = self.held_cost * self.cards_in_play + self.wait_cost * self.waits + self.stuck_cost * self.stuck
        cost += self.top_cost * (self.deck_size * self.reserves_end - self.top_turns)
        return min(cost, STAGE - 1) + self.talon.size * (STAGE if self.style & STAGED else self.held_cost)
