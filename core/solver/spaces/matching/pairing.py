"""Pyramid and the pairing games: cards leave in sets, from the tableau and the tops of the stock and the waste.

The *talon* is the waste and the stock together, and is drawn one card at a time. Suits never matter, each rank is in
only one kind of set, and where there is a waste, a win need clear only the tableau. The shortcuts rest on those facts:

- REACH_STOCK lists no draws, but each set that drawing could bring into play. A draw and a removal from the tableau can
  be made in either order, so to pair a 5 of the tableau with an 8 of the stock, a win can draw just before it does so.
  It draws to the first chance, as any later place in the stock can be reached from there. With unlimited passes every
  place can be reached, so the place is left out of the key.
- DOMINANCE, with unlimited passes, tries one card of each rank from the talon, and no set of talon cards alone. Both
  the 8♠ and the 8♥ can be reached at any time, so it does not matter which goes with the 5, and neither is ever in the
  way. That fails for sets of three, which can take two cards that lie side by side in the talon.
- SAFE_MOVES and DEAD_ENDS are explained at `safe_move` and `can_pair_off`.
"""

from core.rules import DISCARD, DRAW, STOCK, WASTE, Area, Move, Place, Position, Removal, Rules, Transfer, piles_of
from core.solver.engine import bits
from core.solver.engine.arrangement import Arrangement
from core.solver.engine.memory import words
from core.solver.shortcuts import Shortcut
from core.solver.spaces.matching.layout import LayoutSpace

# A move is TURN, or a set.
TURN = 1 << 18
# The style of an easier game, in which the passes never run out. Its far fewer states prove most losses.
ENDLESS_PASSES = 1


def set_of(first: int, second: int, third: int) -> int:
    """A smaller set repeats a card."""
    return first << 12 | second << 6 | third


def first_of(move: int) -> int:
    return move >> 12


def second_of(move: int) -> int:
    return move >> 6 & 63


def third_of(move: int) -> int:
    return move & 63


def record_of(redeals: int, cursor: int) -> int:
    return redeals << 6 | cursor


def redeals_of(record: int) -> int:
    return record >> 6


def cursor_of(record: int) -> int:
    return record & 63


class PairingSpace(LayoutSpace):
    """The waste and then the stock are numbered in the order of drawing. Cards below `cursor` are in the waste."""

    def __init__(self, rules: Rules, shortcuts: Shortcut) -> None:
        super().__init__(rules, shortcuts, 168)
        piles = piles_of(rules)
        self.total = piles.discarding.total or 0
        # The ranks from the total upwards leave together, one of each.
        self.high_size = self.ranks + 1 - self.total if self.total else 0
        self.passes = piles.draw.passes
        self.width, self.refills = len(piles.tableau), bool(piles.refilled)
        self.safe = Shortcut.SAFE_MOVES in shortcuts
        self.reach = Shortcut.REACH_STOCK in shortcuts
        self.partners = words(52)

    def lay_out(self, cards: Arrangement, style: int) -> None:
        self.style = style
        self.load_tableau(cards)
        self.cursor = self.card_count + cards.size(cards.waste)
        for card in range(cards.size(cards.waste) + cards.size(cards.stock)):
            self.add_card(cards.card(cards.waste, card), 0, 0)
        self.left = bits.bit(self.card_count) - 1
        self.talon = 0 if self.refills else self.left ^ self.tableau
        passes = None if style == ENDLESS_PASSES else self.passes
        self.unlimited = passes is None
        self.pooled = self.reach and self.dominance and self.unlimited and self.talon != 0 and self.high_size < 3
        self.redeals = 1 if passes is None else passes - cards.pass_number
        # A card of the talon that leaves alone counts as gone. `literal_moves` discards it whenever it turns up.
        self.passed_over = 0
        if self.safe and self.reach and self.high_size == 1:
            self.passed_over = self.talon & self.of_rank[self.total]
        self.left ^= self.passed_over
        for card in range(self.card_count):
            self.partners[card] = self.of_rank[self.partner_rank(self.rank[card])]
            self.partners[card] &= ~(self.above[card] | self.below[card] | bits.bit(card))
        self.hopeless = False
        for rank in range(1, self.ranks + 1):
            if self.dead_ends and self.partner_rank(rank) and not self.can_pair_off(self.group(rank)):
                self.hopeless = True

    def partner_rank(self, rank: int) -> int:
        """The rank that makes a pair with this one, or 0."""
        return max(self.total - rank, 0) if self.total else rank

    def group(self, rank: int) -> int:
        """The cards left of a rank and of its partner."""
        return (self.of_rank[rank] | self.of_rank[self.partner_rank(rank)]) & self.left

    def can_pair_off(self, cards: int) -> bool:
        """Whether each of these cards that is on the tableau can have a partner of its own.

        Two cards are in play together only if neither covers the other. So a 5 at the top of the pyramid is lost once
        the only 8s left are those that cover it, and a move that pairs off the last other 8 is not tried.
        """
        if cards & self.tableau == 0:
            return True
        card = bits.lowest(cards)
        choices = self.partners[card] & cards
        while choices:
            if self.can_pair_off(cards ^ bits.bit(card) ^ bits.bit(bits.lowest(choices))):
                return True
            choices &= choices - 1
        return False

    def open_cards(self) -> int:
        """The tableau's cards that are in play."""
        found = 0
        if self.refills:
            waiting = self.left
            for _ in range(self.width):
                waiting &= waiting - 1
            return self.left ^ waiting
        waiting = self.left & self.tableau
        while waiting:
            # Cards are numbered from the top down, so the first that is not beneath an open one is open.
            card = bits.lowest(waiting)
            found |= bits.bit(card)
            waiting &= ~(self.below[card] | bits.bit(card))
        return found

    def stock_cards(self) -> int:
        return self.left & self.talon & ~(bits.bit(self.cursor) - 1)

    def waste_top(self) -> int:
        """The top of the waste as a mask, which is empty if the waste is."""
        waste = self.left & self.talon & (bits.bit(self.cursor) - 1)
        while waste & (waste - 1):
            waste &= waste - 1
        return waste

    def talon_tops(self) -> int:
        stock = self.stock_cards()
        return self.waste_top() | (stock & ~(stock - 1))

    def safe_move(self) -> int:
        """A set that some win removes now, if there is any win.

        - Where gaps are refilled, any set. If a 5 and an 8 show, a win removes some 5 and 8 sooner or later, and no
          other set can use those ranks. Doing so first only brings the next cards of the stock into play sooner.
        - A card that leaves alone, such as Pyramid's king. No other card needs it, and it can only be in the way.
        - A pair, if every card that is left of its two ranks is in play on the tableau. If the last two 5s and the last
          two 8s are, a win can only pair them with each other, and it does not matter how or when.
        """
        if not self.safe or self.hopeless:
            return -1
        cards = self.open_cards()
        if self.refills:
            return self.moves[0] if self.list_sets(cards, 1) else -1
        if self.high_size == 1:
            lone = self.of_rank[self.total] & (cards if self.reach else cards | self.talon_tops())
            if lone:
                card = bits.lowest(lone)
                return set_of(card, card, card)
        waiting = cards
        while waiting:
            card = bits.lowest(waiting)
            waiting &= waiting - 1
            if self.partners[card] & cards and self.group(self.rank[card]) & ~cards == 0:
                return set_of(card, card, bits.lowest(self.partners[card] & cards))
        return -1

    def generate(self) -> int:
        if self.hopeless:
            return 0
        cards = self.open_cards()
        if self.pooled:
            cards |= self.first_of_each_rank()
        elif self.reach:
            cards |= self.left & self.talon if self.redeals else self.stock_cards() | self.waste_top()
        else:
            cards |= self.talon_tops()
        self.list_sets(cards, len(self.moves))
        if not self.reach and (self.stock_cards() or (self.redeals and self.left & self.talon)):
            self.list_move(TURN, -1000)
        return self.listed

    def first_of_each_rank(self) -> int:
        found = 0
        waiting = self.left & self.talon
        while waiting:
            found |= bits.bit(bits.lowest(waiting))
            waiting &= ~self.of_rank[self.rank[bits.lowest(waiting)]]
        return found

    def list_sets(self, cards: int, most: int) -> int:
        """List the sets among these cards, stopping soon after `most`."""
        self.listed = 0
        waiting = cards
        while waiting and self.listed < most:
            card = bits.lowest(waiting)
            waiting &= waiting - 1
            seconds = self.partners[card] & waiting
            if self.rank[card] == self.total:
                seconds = self.of_rank[self.total + min(self.high_size - 1, 1)] & cards
                seconds = bits.bit(card) if self.high_size == 1 else seconds
            while seconds:
                second = bits.lowest(seconds)
                seconds &= seconds - 1
                thirds = bits.bit(second)
                if self.rank[card] == self.total and self.high_size == 3:
                    thirds = self.of_rank[self.ranks] & cards
                while thirds:
                    self.offer(set_of(card, second, bits.lowest(thirds)))
                    thirds &= thirds - 1
        return self.listed

    def offer(self, move: int) -> None:
        cards = self.cards_of(move)
        turns = self.turns_to(cards & self.talon)
        if turns < 0 or (self.pooled and cards & self.tableau == 0):
            return
        rank = self.rank[third_of(move)]
        pruning = self.dead_ends and not self.refills and self.partner_rank(rank) != 0
        if pruning and not self.can_pair_off(self.group(rank) ^ cards):
            return
        freed = self.below[first_of(move)] | self.below[third_of(move)]
        self.list_move(move, 30 * bits.count(cards & self.tableau) + 2 * bits.count(freed) - 10 * turns)

    def cards_of(self, move: int) -> int:
        return bits.bit(first_of(move)) | bits.bit(second_of(move)) | bits.bit(third_of(move))

    def turns_to(self, cards: int) -> int:
        """How many draws it takes to have these cards of the stock and waste in play together, or -1 if none do."""
        if cards == 0:
            return 0
        talon = self.left & self.talon
        last = cards & (cards - 1)
        if last == 0:
            if cards == self.waste_top():
                return 0
            last = cards
        elif last & (last - 1) or talon & (last - 1) & ~((cards ^ last) - 1) != cards ^ last:
            return -1
        stock = self.stock_cards()
        if last & stock:
            return bits.count(stock & (last - 1))
        return bits.count(stock) + 1 + bits.count(talon & (last - 1)) if self.redeals else -1

    def make(self, move: int) -> int:
        record = record_of(self.redeals, self.cursor)
        if move == TURN:
            stock = self.stock_cards()
            self.turn_to(bits.lowest(stock) + 1 if stock else 0)
            return record
        cards = self.cards_of(move)
        taken = cards & self.talon
        if taken and taken != self.waste_top():
            self.turn_to(bits.lowest(taken & (taken - 1) if taken & (taken - 1) else taken))
        self.left ^= cards
        return record

    def turn_to(self, cursor: int) -> None:
        if cursor < self.cursor and not self.unlimited:
            self.redeals -= 1
        self.cursor = cursor

    def undo(self, move: int, record: int) -> None:
        if move != TURN:
            self.left |= self.cards_of(move)
        self.redeals = redeals_of(record)
        self.cursor = cursor_of(record)

    def key(self) -> int:
        """Exact: the cards left, the size of the stock and the passes left."""
        if self.reach and self.unlimited:
            return self.left
        return self.left | (bits.count(self.stock_cards()) << 3 | self.redeals) * bits.bit(52)

    def won(self) -> bool:
        return self.left & ~self.talon == 0

    def literal_moves(self, position: Position, line: list[int]) -> list[Move]:
        """Put back the draws that the line leaves out, and discard the cards that it passed over as they turn up."""
        self.left |= self.passed_over
        moves = []
        for move in line:
            while move != TURN and self.cards_of(move) & self.talon & ~self.talon_tops():
                step = TURN
                if lone := self.talon_tops() & self.passed_over:
                    card = bits.lowest(lone)
                    step = set_of(card, card, card)
                moves.append(self.play_literally(step))
            moves.append(self.play_literally(move))
        return moves

    def play_literally(self, move: int) -> Move:
        """Make a draw, or remove a set that is in play now."""
        if move == TURN:
            self.make(move)
            return DRAW
        cards = {first_of(move), second_of(move), third_of(move)}
        places = []
        for card in cards:
            if self.talon >> card & 1:
                places.append(WASTE if card < self.cursor else STOCK)
            else:
                places.append(Place(Area.TABLEAU, self.slot[card]))
        if self.refills:
            # The next cards of the stock fill the gaps, from the left.
            stock = self.left & ~self.open_cards()
            for gap in sorted([self.slot[card] for card in cards])[: bits.count(stock)]:
                self.slot[bits.lowest(stock)] = gap
                stock &= stock - 1
        self.left ^= self.cards_of(move)
        return Removal(tuple(places)) if len(places) > 1 else Transfer(places[0], DISCARD)
