"""The state of a one-deck game in which any face-up card moves with all that is on it.

Such a move changes what one card lies on and nothing else, so the state is those links. A card is `height * 4 + suit`,
and a set of cards is a word with one bit for each. The bottom card of a pile lies on that pile's *floor*, and the
floors are numbered from FLOOR.

A card is *built* if it lies on a face-up parent, or is a king on a floor. Every other card of the tableau is *unbuilt*.
"""

from core.cards import Card
from core.rules import DRAW, Area, Move, Position, Rules, piles_of
from core.rules.model.words import Build, Spaces
from core.solver.engine import bits
from core.solver.engine.arrangement import Arrangement
from core.solver.engine.memory import ints, words
from core.solver.engine.space import Space
from core.solver.shortcuts import Shortcut
from core.solver.spaces.twins.numbering import safe_after_table
from core.solver.spaces.writing import FoundationSlots, transfer

FLOOR = 64
# What a card lies on when it is on a foundation or in the stock, and what lies on a top card.
NOTHING = 63
# The target of a move is a pile or one of these. LEAVE takes the king of a whole suit.
HOME, LEAVE, DEAL = 29, 30, 31
SPADES = 0x1111111111111
# The number of each card, as the game's tables name it.
_NUMBERS = tuple([4 * (card % 13) + card // 13 for card in range(52)])


def move_of(card: int, target: int) -> int:
    return target << 6 | card


def card_of(move: int) -> int:
    return move & 63


def target_of(move: int) -> int:
    return move >> 6


def record_of(source: int, turned: int) -> int:
    """Where the card came from, and 1 if that turned another up."""
    return source << 1 | turned


def source_of(record: int) -> int:
    return record >> 1


def turned_by(record: int) -> int:
    return record & 1


class YukonBoard(Space):
    def __init__(self, rules: Rules, shortcuts: int) -> None:
        described = piles_of(rules)
        piles, rule = len(described.tableau), described.tableau[0]
        super().__init__(rules, shortcuts, 56 * (piles + 1))
        self.piles = piles
        self.card_count = 4 * rules.ranks
        self.deck = bits.bit(self.card_count) - 1
        self.kings = self.deck & ~(self.deck >> 4)
        self.space_fillers = {Spaces.ANY: self.deck, Spaces.KING: self.kings, Spaces.NONE: 0}[rule.spaces]
        self.in_suit = rule.build is Build.SUIT
        self.suits_leave = described.collects
        self.take_back = described.gives_back
        self.deal_to_spaces = described.draw.onto_spaces
        self.symmetry = bool(shortcuts & Shortcut.SYMMETRY)
        self.snapshot_size = 1 + piles + self.card_count
        # For each card or floor: what it lies on, what lies on it, and its pile.
        self.under = ints(FLOOR + piles)
        self.over = ints(FLOOR + piles)
        self.pile_of = ints(FLOOR + piles)
        # The set of a card and all those below it.
        self.beneath = words(FLOOR + piles)
        # For each pile: its top card, or its floor.
        self.tops = ints(piles)
        self.stock = ints(self.card_count)
        self.safe_after = safe_after_table(rules, _NUMBERS)

    def lay_out(self, cards: Arrangement, style: int) -> None:
        self.style = style
        self.stock_size = cards.size(cards.stock)
        for index in range(self.stock_size):
            self.stock[index] = self.coded(cards.card(cards.stock, index), cards.base)
        self.clear((self.stock_size + self.piles - 1) // self.piles)
        for pile in range(self.piles):
            for depth in range(cards.size(pile)):
                self.lay(self.coded(cards.card(pile, depth), cards.base), pile, depth < cards.face_down(pile))

    def coded(self, card: Card, base: int) -> int:
        height = card % 13 + 1 - base
        return 4 * height + (self.card_count if height < 0 else 0) + card // 13

    def clear(self, deals_left: int) -> None:
        """Empty the piles. A card that is neither in the stock nor laid afterwards is home."""
        self.deals_left = deals_left
        self.hidden = self.unbuilt = self.top_cards = self.undealt = self.links = 0
        self.spaces = (1 << self.piles) - 1
        for pile in range(self.piles):
            self.tops[pile] = FLOOR + pile
            self.pile_of[FLOOR + pile] = pile
            self.over[FLOOR + pile] = NOTHING
        for index in range(self.next_in_stock(), self.stock_size):
            self.undealt |= bits.bit(self.stock[index])
        self.home = self.deck & ~self.undealt

    def next_in_stock(self) -> int:
        return ((self.stock_size + self.piles - 1) // self.piles - self.deals_left) * self.piles

    def lay(self, card: int, pile: int, face_down: bool) -> None:
        self.home &= ~bits.bit(card)
        if face_down:
            self.hidden |= bits.bit(card)
        self.over[card] = NOTHING
        self.attach(card, pile)

    def link_key(self, card: int, under: int) -> int:
        return bits.mix(min(under, FLOOR) << 6 | card)

    def attach(self, card: int, pile: int) -> None:
        """Put a card, with all that is on it, on a pile."""
        under = self.tops[pile]
        self.under[card] = under
        self.over[under] = card
        self.links ^= self.link_key(card, under)
        self.spaces &= ~(1 << pile)
        built = self.kings
        if under < FLOOR:
            self.top_cards &= ~bits.bit(under)
            built = self.children(bits.bit(under) & ~self.hidden)
        self.unbuilt |= bits.bit(card) & ~built
        while card != NOTHING:
            self.pile_of[card] = pile
            self.beneath[card] = self.beneath[under] | bits.bit(card)
            under = card
            card = self.over[card]
        self.tops[pile] = under
        self.top_cards |= bits.bit(under)

    def detach(self, card: int) -> int:
        """Lift a card with all that is on it. Returns the record."""
        pile = self.pile_of[card]
        under = self.under[card]
        self.top_cards &= ~bits.bit(self.tops[pile])
        self.unbuilt &= ~bits.bit(card)
        self.tops[pile] = under
        self.over[under] = NOTHING
        self.links ^= self.link_key(card, under)
        if under >= FLOOR:
            self.spaces |= 1 << pile
            return record_of(pile, 0)
        turned = self.hidden >> under & 1
        self.hidden &= ~bits.bit(under)
        self.top_cards |= bits.bit(under)
        return record_of(pile, turned)

    def make(self, move: int) -> int:
        card = card_of(move)
        target = target_of(move)
        if target == DEAL:
            first = self.next_in_stock()
            self.deals_left -= 1
            for pile in range(min(self.piles, self.stock_size - first)):
                self.undealt &= ~bits.bit(self.stock[first + pile])
                self.lay(self.stock[first + pile], pile, False)
            return 0
        if self.home >> card & 1:
            self.lay(card, target, False)
            return record_of(HOME, 0)
        record = self.detach(card)
        if target < HOME:
            self.attach(card, target)
            return record
        self.home |= bits.bit(card)
        while self.over[card] != NOTHING:
            self.links ^= self.link_key(card - 4, card)
            card -= 4
            self.home |= bits.bit(card)
        return record

    def undo(self, move: int, record: int) -> None:
        card = card_of(move)
        target = target_of(move)
        source = source_of(record)
        if target == DEAL:
            self.deals_left += 1
            first = self.next_in_stock()
            for index in range(first, min(first + self.piles, self.stock_size)):
                self.undealt |= bits.bit(self.stock[index])
                self.detach(self.stock[index])
            return
        if target < HOME:
            self.detach(card)
        if source == HOME:
            self.home |= bits.bit(card)
            return
        if turned_by(record):
            self.hidden |= bits.bit(self.tops[source])
        if target < HOME:
            self.attach(card, source)
            return
        self.lay(card, source, False)
        while target == LEAVE and card >= 4:
            card -= 4
            self.lay(card, source, False)

    def children(self, parents: int) -> int:
        """The cards that build on any of these."""
        lower = parents >> 4
        if self.in_suit:
            return lower
        colours = lower | lower >> 2
        return (colours & SPADES) * 10 | (colours >> 1 & SPADES) * 5

    def parents(self, card: int) -> int:
        """The cards that this one builds on."""
        if self.in_suit:
            return bits.bit(card + 4) & self.deck
        return (bits.bit((card + 4) ^ 1) | bits.bit((card + 4) ^ 3)) & self.deck

    def next_home(self, home: int) -> int:
        """The cards that foundations holding these would take."""
        return 0 if self.suits_leave else (home << 4 | 15) & self.deck & ~home

    def is_safe_at_home(self, card: int) -> bool:
        return not (self.safe_after[2 * card] & ~self.home and self.safe_after[2 * card + 1] & ~self.home)

    def returnable(self) -> int:
        return self.home & ~(self.home >> 4) if self.take_back else 0

    def key(self) -> int:
        """After the last deal nothing tells one pile from another, so their order is left out (SYMMETRY)."""
        key = self.links ^ bits.mix(self.hidden << 12 | 4095) ^ self.deals_left
        if self.deals_left or not self.symmetry:
            for pile in range(self.piles):
                key = bits.mix(key ^ self.tops[pile])
        return key

    def won(self) -> bool:
        return self.home == self.deck

    def save(self, at: int) -> None:
        self.snapshots[at] = self.deals_left
        for pile in range(self.piles):
            card = FLOOR + pile
            while card != NOTHING:
                card = self.over[card]
                at += 1
                self.snapshots[at] = card | (self.hidden >> card & 1) << 6

    def restore(self, at: int) -> None:
        self.clear(self.snapshots[at])
        for pile in range(self.piles):
            at += 1
            while self.snapshots[at] != NOTHING:
                self.lay(self.snapshots[at] & 63, pile, self.snapshots[at] > 63)
                at += 1

    def literal_moves(self, position: Position, line: list[int]) -> list[Move]:
        piles, foundations = position.places(Area.TABLEAU), FoundationSlots(self.rules, position)
        moves: list[Move] = []
        for move in line:
            card, target = card_of(move), target_of(move)
            if target == DEAL:
                moves.append(DRAW)
            elif self.home >> card & 1:
                moves.append(transfer(foundations.take(_NUMBERS.index(card)), piles[target]))
            elif target != LEAVE:
                source = self.pile_of[card]
                count = 1 + bits.count(self.beneath[self.tops[source]] & ~self.beneath[card])
                end = foundations.put(_NUMBERS.index(card)) if target == HOME else piles[target]
                moves.append(transfer(piles[source], end, count))
            self.make(move)
        return moves
