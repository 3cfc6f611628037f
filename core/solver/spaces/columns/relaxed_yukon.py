"""An easier game than Yukon, whose state is only which cards are home and which are still unbuilt (DEAD_ENDS).

It forgets on which twin a card was built. Each face-up card that has no unbuilt card directly on it, and is not home,
offers one *slot*, and each built child fills one. So the 7♠ may be built if the 8♥ and the 8♦ offer two slots, or offer
one and the 7♣ is not built. It does not matter on which eight the 7♣ really lies. The game is won when no card is
unbuilt.

Why a loss here is a real loss: a card that is built stays so until it goes home, and a real win leaves none unbuilt. A
real move of an unbuilt card, or to or from a foundation, has the slot that it needs here. A real move of a built card,
such as the 7♣ from one eight to the other, leaves this state as it is.

The style has a bit for each rank whose slots are *counted*. A card of another rank fills no slot when it is built, and
may use a parent that has gone home. That allows still more, and makes those moves safe, which leaves fewer states. It
needs alternate colours, kings to spaces and no stock: `strategy._HAS_EASIER`.
"""

from core.solver.engine import bits
from core.solver.engine.arrangement import Arrangement
from core.solver.spaces.columns import yukon_board as board
from core.solver.spaces.columns.yukon_board import YukonBoard

# The target of a move that goes to whichever slot is free.
SLOT = 0
FIRST_TWINS = 0x3333333333333


class RelaxedYukonSpace(YukonBoard):
    """The inherited links stay as they were loaded, and so tell what each unbuilt card lies on."""

    def lay_out(self, cards: Arrangement, style: int) -> None:
        YukonBoard.lay_out(self, cards, style)
        self.counted = self.covered = self.on_floor = 0
        for card in range(self.card_count):
            if style >> (card >> 2) & 1:
                self.counted |= bits.bit(card)
            if self.unbuilt >> card & 1:
                self.covered |= self.covered_by(card)
                if self.under[card] >= board.FLOOR:
                    self.on_floor |= bits.bit(card)
        self.slot_fillers = self.counted | self.deck & ~self.unbuilt & ~self.home
        # These offer no slot that is counted: their children are below the lowest counted rank.
        self.low_cards = bits.bit(bits.lowest(self.counted | self.kings) // 4 * 4 + 4) - 1

    def covered_by(self, card: int) -> int:
        return bits.bit(self.under[card]) if self.under[card] < board.FLOOR else 0

    def twins(self, cards: int) -> int:
        return (cards >> 2 & FIRST_TWINS) | (cards & FIRST_TWINS) << 2

    def with_room(self, parents: int, placed: int, unbuilt: int) -> int:
        """The cards for which these parents, or the floors, have a slot that the `placed` cards do not fill."""
        one = self.children(parents) & ~(placed | self.twins(placed))
        two = self.children(parents & self.twins(parents)) & ~(placed & self.twins(placed))
        has_space = bits.count(unbuilt & self.on_floor | placed & self.kings) < self.piles
        return one | two | (self.kings if has_space else 0)

    def open_parents(self) -> int:
        return self.deck & ~self.covered & ~(self.home & self.counted << 4)

    def landing(self) -> int:
        return self.with_room(self.open_parents(), self.slot_fillers & ~self.unbuilt & ~self.home, self.unbuilt)

    def can_land(self, card: int) -> bool:
        """Whether an unbuilt card that has a free slot is face up, and has a parent that it is not itself carrying."""
        if (self.hidden & self.covered) >> card & 1:
            return False
        top = card
        while self.covered >> top & 1:
            top = self.over[top]
        return self.kings >> card & 1 != 0 or self.parents(card) & self.open_parents() & ~bits.bit(top) != 0

    def safe_move(self) -> int:
        """A move that neither fills a counted slot nor takes one away can only uncover cards, so it is made at once."""
        cards = self.next_home(self.home) & ~self.covered
        while cards:
            card = bits.lowest(cards)
            cards &= cards - 1
            if self.low_cards >> card & 1 or self.is_safe_at_home(card):
                return board.move_of(card, board.HOME)
        cards = self.unbuilt & ~self.counted
        if cards:
            cards &= self.landing()
        while cards:
            card = bits.lowest(cards)
            cards &= cards - 1
            if self.can_land(card):
                return board.move_of(card, SLOT)
        return -1

    def generate(self) -> int:
        self.listed = 0
        if self.is_dead():
            return 0
        landing = self.landing()
        cards = self.unbuilt & landing
        while cards:
            card = bits.lowest(cards)
            cards &= cards - 1
            if self.can_land(card):
                self.list_move(board.move_of(card, SLOT), 3 if self.covered_by(card) & self.hidden else 2)
        cards = self.next_home(self.home) & ~self.covered
        while cards:
            card = bits.lowest(cards)
            cards &= cards - 1
            # A card that goes home takes its slot with it, so there must be a free one.
            if not self.children(bits.bit(card)) & self.counted & ~landing:
                self.list_move(board.move_of(card, board.HOME), 1)
        cards = self.returnable() & landing & ~self.low_cards
        while cards:
            self.list_move(board.move_of(bits.lowest(cards), SLOT), 0)
            cards &= cards - 1
        return self.listed

    def is_dead(self) -> bool:
        """Whether a card would stay unbuilt even if no move from here on ever filled a slot or took one away.

        It marks cards in rounds, as `YukonSpace.is_dead` does, and the same argument holds.
        """
        uncovered = self.deck & ~self.covered
        placed = self.slot_fillers & ~self.unbuilt
        home = self.home
        unbuilt = self.unbuilt
        while unbuilt:
            homeward = self.next_home(home) & uncovered
            home |= homeward
            leaving = unbuilt & (uncovered | ~self.hidden) & (home | self.with_room(uncovered, placed & ~home, unbuilt))
            if not leaving and not homeward:
                return True
            unbuilt ^= leaving
            while leaving:
                uncovered |= self.covered_by(bits.lowest(leaving))
                leaving &= leaving - 1
        return False

    def make(self, move: int) -> int:
        record = self.unbuilt >> board.card_of(move) & 1
        self.undo(move, record)
        return record

    def undo(self, move: int, record: int) -> None:
        """Every change is a flip of a bit, so making a move and undoing it are the same."""
        card = board.card_of(move)
        if record:
            self.unbuilt ^= bits.bit(card)
            self.covered ^= self.covered_by(card)
        if board.target_of(move) != SLOT or not record:
            self.home ^= bits.bit(card)

    def key(self) -> int:
        return bits.mix(self.unbuilt) ^ self.home

    def won(self) -> bool:
        return self.unbuilt == 0
