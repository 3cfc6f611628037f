"""The twin space in the styles of the long searches, which have far fewer states and give longer lines."""

from core.rules import Rules
from core.solver.engine import bits
from core.solver.engine.arrangement import Arrangement
from core.solver.spaces.twins import board, styles
from core.solver.spaces.twins.digging import Digging
from core.solver.spaces.twins.space import TwinSpace

# The compiled module needs its own C copies of these.
TABLEAU, TALON, RESERVE, FOUNDATION, TO_HOME = 0, 1, 2, 3, 4
PURPOSEFUL, HOMING, DIGGING = styles.PURPOSEFUL, styles.HOMING, styles.DIGGING
# A goal is one of these plus a card. A move that only prepares for one carries it in its high bits.
LANDING, LEAVING = 64, 128
GOAL_SHIFT = 16
# Marks the moves of HOMING, which follow only one that cannot be taken back, so that they undo no preparing.
SENT_ON = 1 << 15


class PrunedTwinSpace(TwinSpace):
    """`goal` and `is_preparing` follow from the last move made. No search looks at a state after an undo."""

    def __init__(self, rules: Rules, shortcuts: int) -> None:
        super().__init__(rules, shortcuts)
        self.digging = Digging()
        # No run steps between twins, so a card may want a second parent while the first is free.
        self.twins_differ = False

    def lay_out(self, cards: Arrangement, style: int) -> None:
        TwinSpace.lay_out(self, cards, style)
        self.goal, self.is_preparing = 0, False
        self.digs = style & DIGGING != 0 and self.digging.begin(self)

    def make(self, move: int) -> int:
        self.goal = move >> GOAL_SHIFT & 255
        source = board.source_of(move)
        is_loose = source == TABLEAU and not self.locked >> board.card_of(move) & 1
        self.is_preparing = self.goal != 0 or source == FOUNDATION or (is_loose and not move & SENT_ON)
        return TwinSpace.make(self, move)

    def key(self) -> int:
        return TwinSpace.key(self) ^ bits.mix(self.goal) if self.goal else TwinSpace.key(self)

    def safe_move(self) -> int:
        if self.style & HOMING and self.take_back and not self.is_preparing:
            cards = self.wanted() & self.visible & ~self.locked
            if cards:
                self.survey()
                if cards & self.open:
                    return board.move_of(TABLEAU | TO_HOME, bits.lowest(cards & self.open), 0) | SENT_ON
        return TwinSpace.safe_move(self)

    def generate(self) -> int:
        self.listed = 0
        if self.digs and self.digging.is_lost(self):
            return 0
        if not (self.style & PURPOSEFUL and self.waits()):
            return TwinSpace.generate(self)
        self.survey()
        wanted, landing = self.wanted(), self.landing()
        if self.goal:
            self.pursue(self.goal, wanted, landing)
            return self.listed
        self.offer_table_moves(wanted, landing)
        in_reach = 0 if self.stock_is_free else self.talon.reach()
        reached = self.talon.reached_cards(in_reach)
        if reached & (wanted | landing):
            self.offer_talon_moves(in_reach, wanted, landing)
        self.offer_goals(self.locked | self.reserve_top() | reached, wanted, landing)
        return self.listed

    def offer_goals(self, movable: int, wanted: int, landing: int) -> None:
        """The first steps towards each move that spare cards might make possible."""
        cards = movable & (self.deck if self.twins_differ else ~landing) & self.with_twins(self.spare()) >> 4
        while cards:
            self.pursue(LANDING + bits.lowest(cards), wanted, landing)
            cards &= cards - 1
        cards = wanted
        while cards:
            card = bits.bit(bits.lowest(cards))
            cards ^= card
            leaving = self.first_not_at_hand(card)
            if leaving & (self.visible & ~self.open if leaving == card else self.visible | movable):
                self.pursue(LEAVING + bits.lowest(leaving), wanted, landing)

    def pursue(self, goal: int, wanted: int, landing: int) -> None:
        card = goal & 63
        mask = bits.bit(card)
        source = TABLEAU if self.visible & mask else TALON if self.in_talon & mask else RESERVE
        rating = 70 + 2 * self.depths[card] if self.locked & mask else 20
        if goal < LEAVING:
            if landing & mask and self.goal:
                self.offer_step(source, card, 0, rating)
            if self.twins_differ or not landing & mask:
                self.bring(self.with_their_needs(self.parents_of(mask)) & landing, goal, rating)
        elif not wanted & mask:
            while self.suits[bits.lowest(wanted)] != self.suits[card]:
                wanted &= wanted - 1
            self.offer_step(TALON | TO_HOME, bits.lowest(wanted), goal, 55)
        elif source != TABLEAU or self.open & mask:
            self.offer_step(source | TO_HOME, card, 0, rating)
        elif not self.twins_differ:
            self.bring(self.with_their_needs(self.with_twins(mask)) & landing, goal, rating)

    def bring(self, cards: int, goal: int, rating: int) -> None:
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
