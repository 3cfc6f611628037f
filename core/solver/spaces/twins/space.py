"""Which of the twin board's moves are worth trying, and in what order.

A card is *fetchable* if it can be brought to the tableau whenever there is room for it: it is at hand in the talon, or
it is home and the foundations give back.

Putting off moves of fetchable cards (DOMINANCE). Say that a winning line fetches the 8♥ onto the 9♠. Until some move
needs the 8♥ there, every move is just as legal without it, as it only takes up room. So the fetch can be made just
before that move, which gives the same state as before; and if no move needs it, it can be dropped. A move needs it if:

- a black seven is to be built, and no red eight is open;
- the 8♦ is to go home, and its seven has nowhere else to go;
- the 7♥ is to come back from under it on the foundation.

Where any card may fill a space there is a fourth need, to take an orphan and so make a space. Fetching is not put off
in those games, except while the reserve fills every space at once.

Sending home a card at hand is put off in the same way: the 5♥ stays in the talon until a higher heart that is not at
hand could follow it. Nothing needs the very last cards, so this relies on SAFE_MOVES to send those home.
"""

from core.rules import Move, Position, Rules
from core.solver.engine import bits
from core.solver.shortcuts import Shortcut
from core.solver.spaces.twins import board
from core.solver.spaces.twins.board import TwinBoard
from core.solver.spaces.twins.line import TwinLine
from core.solver.spaces.twins.numbering import FOUNDATION, RESERVE, TABLEAU, TALON, TO_HOME


class TwinSpace(TwinBoard):
    def __init__(self, rules: Rules, shortcuts: int) -> None:
        super().__init__(rules, shortcuts)
        self.any_space = self.space_takers == self.deck
        self.defers = self.has_safe_moves and bool(shortcuts & Shortcut.DOMINANCE)

    def loses_no_win(self) -> bool:
        return True

    def reserve_top(self) -> int:
        return bits.bit(self.reserve[self.reserve_size - 1]) if self.reserve_size else 0

    def safe_move(self) -> int:
        """Send home a card that is safe there, or build a card on its only parent (SAFE_MOVES).

        Where piles build in suit, the 7♥ can go on the 8♥ as soon as that is visible. No other card could use the 8♥,
        which cannot go home before the 7♥ does, and wherever the 8♥ moves it takes the 7♥ along. The 7♥ can still
        leave, with its run, for anywhere that it could have gone. So the move closes nothing, and uncovers what was
        beneath. Neither move is made from the talon unless the card is at hand, as it would change what draws show.

        Any order will do, so take the one with the fewest literal moves: the talon last, its nearest card first.
        """
        if not self.has_safe_moves:
            return -1
        off_tableau = self.reserve_top() | self.in_talon & self.at_hand
        homeward = self.safe_among(self.wanted() & (self.visible | off_tableau))
        if homeward & self.visible:
            self.survey()
            homeward &= self.open | off_tableau
        joining = (self.locked | off_tableau) & self.visible >> 4 if self.twins == 1 else 0
        cards = homeward | joining
        if cards & ~self.in_talon:
            card = bits.lowest(homeward & ~self.in_talon or joining & ~self.in_talon)
            move = board.move_of(TABLEAU if self.visible >> card & 1 else RESERVE, card, 0)
        elif cards & self.set_apart:
            card = bits.lowest(cards & self.set_apart)
            move = board.move_of(TALON, card, 0)
        elif cards:
            index = self.talon.first_among(cards, max(self.talon.turned - 1, 0))
            card = self.talon.card(index)
            move = board.move_of(TALON, card, index)
        else:
            return -1
        return move | TO_HOME if homeward >> card & 1 else move

    def offer(self, source: int, card: int, index: int, rating: int) -> None:
        self.list_move(board.move_of(source, card, index), rating)

    def generate(self) -> int:
        """Moves that uncover a card come first, deepest pile first; then the talon, nearest first; then taking back."""
        self.listed = 0
        self.survey()
        wanted, landing = self.wanted(), self.landing()
        self.offer_table_moves(wanted, landing)
        in_reach = self.talon.reach()
        reached = self.talon.reached_cards(in_reach) & ~self.at_hand
        needed = self.needed_parents(reached, wanted) if self.delays_fetching() else self.deck
        if self.at_hand and self.defers:
            landing &= needed | ~self.at_hand
            wanted = wanted & ~self.at_hand | self.needed_home(wanted, reached)
        if (reached | self.at_hand) & (wanted | landing):
            self.offer_talon_moves(in_reach, wanted, landing)
        cards = self.in_talon & self.set_apart & (wanted | landing)
        while cards:
            self.offer_talon_card(bits.lowest(cards), 0, in_reach, wanted, landing)
            cards &= cards - 1
        cards = self.home & landing & needed if self.take_back else 0
        while cards:
            card = bits.lowest(cards)
            cards &= cards - 1
            if not self.next_in_suit(bits.bit(card)) & self.home:
                self.offer(FOUNDATION, card, 0, -50)
        return self.listed

    def landing(self) -> int:
        """The cards that the tableau has a place for, as of the last `survey`."""
        return self.open >> 4 | (self.space_takers if self.spaces else 0)

    def offer_table_moves(self, wanted: int, landing: int) -> None:
        cards = self.visible & wanted & (self.deck if self.spaces and self.any_space else self.open)
        while cards:
            card = bits.lowest(cards)
            cards &= cards - 1
            rating = 100 + 4 * self.depths[card] if self.locked >> card & 1 else 55
            self.offer(TABLEAU | TO_HOME, card, 0, rating - (card >> 2))
        cards = self.locked & landing
        while cards:
            card = bits.lowest(cards)
            cards &= cards - 1
            rating = 100 + 4 * self.depths[card] if self.depths[card] or self.refills else 50
            self.offer(TABLEAU, card, 0, rating - self.space_charge(card))
        if self.reserve_top() & wanted:
            self.offer(RESERVE | TO_HOME, self.reserve[self.reserve_size - 1], 0, 110)
        if self.reserve_top() & landing:
            self.offer(RESERVE, self.reserve[self.reserve_size - 1], 0, 110)

    def offer_talon_moves(self, in_reach: int, wanted: int, landing: int) -> None:
        for order in range(in_reach):
            index = self.talon.reached[order]
            self.offer_talon_card(self.talon.card(index), index, order, wanted, landing)

    def offer_talon_card(self, card: int, index: int, order: int, wanted: int, landing: int) -> None:
        if wanted >> card & 1:
            self.offer(TALON | TO_HOME, card, index, 65 - 3 * order - (card >> 2))
        if landing >> card & 1:
            rating = 60 if self.parents_of(self.locked | self.reserve_top()) >> card & 1 else 40
            self.offer(TALON, card, index, rating - 3 * order - self.space_charge(card))

    def space_charge(self, card: int) -> int:
        """What a move loses in rating if it has to use up a space."""
        return 0 if self.open >> 4 >> card & 1 else 20

    def delays_fetching(self) -> bool:
        """Whether a fetchable card stays where it is until a move needs it."""
        return self.defers and (not self.any_space or (self.refills and self.reserve_size > 0))

    def fetchable(self) -> int:
        return (self.home if self.take_back else 0) | self.in_talon & self.at_hand

    def needed_parents(self, reached: int, wanted: int) -> int:
        """The fetchable cards that some move needs now, in one of the three ways that the module lists."""
        parents = self.parents_of(self.locked | self.reserve_top() | reached)
        return self.with_prerequisites((parents | self.with_twins(wanted & self.visible)) & ~self.open)

    def with_prerequisites(self, cards: int) -> int:
        """Those of these cards that are fetchable, and the fetchable ones that may have to come before them."""
        fetchable = self.fetchable()
        needed = added = cards & fetchable
        while added:
            above = self.next_in_suit(added & self.home) & self.home
            added = (self.parents_of(added) & ~self.open | above) & fetchable & ~needed
            needed |= added
        return needed

    def needed_home(self, wanted: int, reached: int) -> int:
        """The cards at hand that must go home, perhaps with others at hand, before a card in play can follow them."""
        needed = 0
        while wanted:
            card = bits.bit(bits.lowest(wanted))
            wanted ^= card
            needed |= card if self.first_not_at_hand(card) & (self.visible | self.reserve_top() | reached) else 0
        return needed

    def first_not_at_hand(self, card: int) -> int:
        """This card, or else the next of its suit that is not at hand. Both are sets of one card."""
        while card & self.in_talon & self.at_hand:
            card = self.next_in_suit(card)
        return card

    def score(self) -> int:
        self.survey()
        face_down = bits.count(self.deck & ~(self.visible | self.home | self.in_talon))
        tableau = 30 * face_down + 8 * bits.count(self.visible) + 10 * bits.count(self.locked)
        talon = 20 * self.talon.size + 2 * self.talon.turned + 30 * self.talon.turnovers
        return tableau + talon + 6 * self.orphans + 10 * self.reserve_size

    def length(self, move: int) -> int:
        return 1 + (self.talon.draws_to(board.index_of(move)) if board.source_of(move) == TALON else 0)

    def literal_moves(self, position: Position, line: list[int]) -> list[Move]:
        writer = TwinLine(self.rules, position, self.cards)
        for move in line:
            writer.loose, writer.parents = self.visible & ~self.locked, self.parents_for(move)
            writer.play(board.source_of(move), board.card_of(move), bool(move & TO_HOME), self.length(move) - 1)
            self.make(move)
        return writer.moves

    def parents_for(self, move: int) -> int:
        """The cards on which this move may land."""
        return self.deck
