"""Three more shortcuts for the twin space's long searches. They leave far fewer states, but give longer lines.

Each is a bit of the style, and none loses a win. `space` defines fetchable cards, and shows that their moves can wait.

WITH_GOALS (DOMINANCE). Put off every move of a fetchable card for as long as possible. These moves then fall into
blocks, each directly before the one move that needs them, which is their *goal*. So the first move of a block names its
goal, and only that goal and other moves towards it may follow. To build a locked 7♠, say, the search fetches the 9♣
onto a red ten and then the 8♥, and must then move the 7♠. It never tries those fetches in between other moves.

SEND_HOME (DOMINANCE, where the foundations give back). After a move that cannot be undone, every loose card that can go
home does so. If the 5♥ goes home from the 6♠, it leaves the 6♠ open and can come straight back, so nothing is lost. All
the states that differ only in which such cards are home become one. The rule is not applied after a fetch, or after
another move that can be undone, as it would then take back what was being prepared.

TEST_UNCOVERING (DEAD_ENDS). Give up where the buried cards can never all be uncovered. `uncovering` has the argument.
"""

from core.rules import Rules
from core.solver.engine import bits
from core.solver.engine.arrangement import Arrangement
from core.solver.spaces.twins import board
from core.solver.spaces.twins.numbering import FOUNDATION, RESERVE, TABLEAU, TALON, TO_HOME
from core.solver.spaces.twins.space import TwinSpace
from core.solver.spaces.twins.uncovering import UncoveringTest

WITH_GOALS, SEND_HOME, TEST_UNCOVERING = 1, 2, 4
# A goal is a card plus one of these: it is to be built on the tableau, or to go home.
LANDING, LEAVING = 64, 128
# A move that only prepares for a goal carries it in its high bits.
GOAL_SHIFT = 16
# Marks a move that SEND_HOME makes, after which that rule still applies.
SENT_HOME = 1 << 15


class PrunedTwinSpace(TwinSpace):
    """`goal` and `is_preparing` come from the last move. Undoing leaves them, as a search always makes a move next."""

    def __init__(self, rules: Rules, shortcuts: int) -> None:
        super().__init__(rules, shortcuts)
        self.uncovering = UncoveringTest()
        # Set where no run can move between twins. A card may then need its second parent while the first is free.
        self.tells_twins_apart = False

    def lay_out(self, cards: Arrangement, style: int) -> None:
        TwinSpace.lay_out(self, cards, style)
        self.goal, self.is_preparing = 0, False
        self.has_goals, self.sends_home = style & WITH_GOALS != 0, style & SEND_HOME != 0
        self.tests_uncovering = style & TEST_UNCOVERING != 0 and self.uncovering.begin(self)

    def make(self, move: int) -> int:
        self.goal = move >> GOAL_SHIFT & 255
        source = board.source_of(move)
        is_loose = source == TABLEAU and not self.locked >> board.card_of(move) & 1
        self.is_preparing = self.goal != 0 or source == FOUNDATION or (is_loose and not move & SENT_HOME)
        return TwinSpace.make(self, move)

    def key(self) -> int:
        return TwinSpace.key(self) ^ bits.mix(self.goal) if self.goal else TwinSpace.key(self)

    def safe_move(self) -> int:
        if self.sends_home and self.take_back and not self.is_preparing:
            cards = self.wanted() & self.visible & ~self.locked
            if cards:
                self.survey()
                if cards & self.open:
                    return board.move_of(TABLEAU | TO_HOME, bits.lowest(cards & self.open), 0) | SENT_HOME
        return TwinSpace.safe_move(self)

    def generate(self) -> int:
        self.listed = 0
        if self.tests_uncovering and self.uncovering.is_lost(self):
            return 0
        if not (self.has_goals and self.delays_fetching()):
            return TwinSpace.generate(self)
        self.survey()
        wanted, landing = self.wanted(), self.landing()
        if self.goal:
            self.offer_steps_to(self.goal, wanted, landing)
            return self.listed
        self.offer_table_moves(wanted, landing)
        in_reach = 0 if self.stock_is_free else self.talon.reach()
        reached = self.talon.reached_cards(in_reach)
        if reached & (wanted | landing):
            self.offer_talon_moves(in_reach, wanted, landing)
        self.offer_goals(self.locked | self.reserve_top() | reached, wanted, landing)
        return self.listed

    def offer_goals(self, movable: int, wanted: int, landing: int) -> None:
        """The first steps towards each move that fetchable cards might make possible."""
        cards = movable & (self.deck if self.tells_twins_apart else ~landing) & self.with_twins(self.fetchable()) >> 4
        while cards:
            self.offer_steps_to(LANDING + bits.lowest(cards), wanted, landing)
            cards &= cards - 1
        cards = wanted
        while cards:
            card = bits.bit(bits.lowest(cards))
            cards ^= card
            leaving = self.first_not_at_hand(card)
            if leaving & (self.visible & ~self.open if leaving == card else self.visible | movable):
                self.offer_steps_to(LEAVING + bits.lowest(leaving), wanted, landing)

    def offer_steps_to(self, goal: int, wanted: int, landing: int) -> None:
        """The goal itself, if it is possible by now, and the moves that lead towards it."""
        card = goal & 63
        mask = bits.bit(card)
        source = TABLEAU if self.visible & mask else TALON if self.in_talon & mask else RESERVE
        rating = 70 + 2 * self.depths[card] if self.locked & mask else 20
        if goal < LEAVING:
            if landing & mask and self.goal:
                self.offer_step(source, card, 0, rating)
            if self.tells_twins_apart or not landing & mask:
                self.offer_fetches(self.with_prerequisites(self.parents_of(mask)) & landing, goal, rating)
        elif not wanted & mask:
            while self.suits[bits.lowest(wanted)] != self.suits[card]:
                wanted &= wanted - 1
            self.offer_step(TALON | TO_HOME, bits.lowest(wanted), goal, 55)
        elif source != TABLEAU or self.open & mask:
            self.offer_step(source | TO_HOME, card, 0, rating)
        elif not self.tells_twins_apart:
            self.offer_fetches(self.with_prerequisites(self.with_twins(mask)) & landing, goal, rating)

    def offer_fetches(self, cards: int, goal: int, rating: int) -> None:
        while cards:
            card = bits.lowest(cards)
            cards &= cards - 1
            if self.in_talon >> card & 1:
                self.offer_step(TALON, card, goal, rating - 5)
            elif not self.next_in_suit(bits.bit(card)) & self.home:
                self.offer_step(FOUNDATION, card, goal, rating)

    def offer_step(self, source: int, card: int, goal: int, rating: int) -> None:
        is_turned_to = (self.in_talon & ~self.set_apart) >> card & 1
        index = self.talon.first_among(bits.bit(card), 0) if is_turned_to else 0
        self.list_move(board.move_of(source, card, index) | goal << GOAL_SHIFT, rating)
