"""The space for Klondike and its kin: which of the twin board's moves are worth trying, and in what order."""

from collections.abc import Iterator
from itertools import repeat

from core.rules import Move, Position, Rules
from core.rules.choices import Spaces
from core.solver.engine import bits
from core.solver.engine.space import Space
from core.solver.plan import Shortcut, Step
from core.solver.spaces.building import tactics
from core.solver.spaces.building.traits import stock_is_free
from core.solver.spaces.building.twin_board import TwinBoard
from core.solver.spaces.building.twin_cards import easier_rules
from core.solver.spaces.building.twin_line import TwinLine

TABLEAU, TALON, RESERVE, FOUNDATION, TO_HOME = 0, 1, 2, 3, 4


class TwinSpace(TwinBoard):
    def __init__(self, rules: Rules, shortcuts: int, position: Position) -> None:
        super().__init__(rules, shortcuts, position)
        self.start = position
        self.safe_after = self.cards.safe_after
        self.has_safe_moves = bool(shortcuts & Shortcut.SAFE_MOVES)
        self.any_space = rules.spaces is Spaces.ANY
        # Waiting relies on the safe moves to clear the last cards of the stock.
        self.defers = self.has_safe_moves and bool(shortcuts & Shortcut.DOMINANCE)
        self.stock_is_free = stock_is_free(rules)
        self.take_back = rules.take_back

    def plan(self) -> Iterator[Step]:
        return tactics.twin_plan(easier_spaces(self.rules, self.shortcuts, self.start))

    def reserve_top(self) -> int:
        return bits.bit(self.reserve[self.reserve_size - 1]) if self.reserve_size else 0

    def safe_move(self) -> int:
        """Any order will do, so take the one with the fewest literal moves: the stock last, its nearest card first."""
        if not self.has_safe_moves:
            return -1
        off_tableau = self.reserve_top() | (self.in_talon if self.stock_is_free else 0)
        homeward = self.safe_at_home(off_tableau)
        # In suit, a card must leave before its one parent can, so lying on that parent costs nothing.
        joining = (self.locked | off_tableau) & self.visible >> 4 if self.twins == 1 else 0
        cards = homeward | joining
        if cards & ~self.in_talon:
            card = bits.lowest(homeward & ~self.in_talon or joining & ~self.in_talon)
            move = (TABLEAU if self.visible >> card & 1 else RESERVE) | card << 3
        elif cards:
            index = max(self.talon.turned - 1, 0)
            while not cards >> (self.talon.entries[index] & 255) & 1:
                index = index + 1 if index + 1 < self.talon.size else 0
            card = self.talon.entries[index] & 255
            move = TALON | card << 3 | index << 9
        else:
            return -1
        return move | TO_HOME if homeward >> card & 1 else move

    def safe_at_home(self, off_tableau: int) -> int:
        safe = 0
        candidates = self.wanted() & (self.visible | off_tableau)
        while candidates:
            card = bits.lowest(candidates)
            candidates &= candidates - 1
            if not (self.safe_after[2 * card] & ~self.home and self.safe_after[2 * card + 1] & ~self.home):
                safe |= bits.bit(card)
        if safe & self.visible:
            self.survey()
            safe &= self.open | off_tableau
        return safe

    def add(self, move: int, rating: int) -> None:
        self.moves[self.move_count] = move
        self.ratings[self.move_count] = rating
        self.move_count += 1

    def generate(self) -> int:
        """Digging comes first, in the deepest pile; then the stock, the nearest card first; taking back comes last."""
        self.move_count = 0
        self.survey()
        wanted = self.wanted()
        landing = self.open >> 4 | (self.space_takers if self.spaces else 0)
        cards = self.visible & wanted & (self.deck if self.spaces and self.any_space else self.open)
        while cards:
            card = bits.lowest(cards)
            cards &= cards - 1
            rating = 100 + 4 * self.depths[card] if self.locked >> card & 1 else 55
            self.add(TABLEAU | TO_HOME | card << 3, rating - (card >> 2))
        cards = self.locked & landing
        while cards:
            card = bits.lowest(cards)
            cards &= cards - 1
            rating = 100 + 4 * self.depths[card] if self.depths[card] or self.refills else 50
            self.add(TABLEAU | card << 3, rating - self.space_charge(card))
        if self.reserve_top() & wanted:
            self.add(RESERVE | TO_HOME | self.reserve[self.reserve_size - 1] << 3, 110)
        if self.reserve_top() & landing:
            self.add(RESERVE | self.reserve[self.reserve_size - 1] << 3, 110)
        needed = self.add_talon_moves(wanted, landing)
        cards = self.home & landing & needed if self.take_back else 0
        while cards:
            card = bits.lowest(cards)
            cards &= cards - 1
            if not self.next_in_suit(bits.bit(card)) & self.home:
                self.add(FOUNDATION | card << 3, -50)
        return self.move_count

    def add_talon_moves(self, wanted: int, landing: int) -> int:
        """Returns the needed parents, which depend on the cards in reach."""
        talon = self.talon
        in_reach = talon.reach()
        reached = 0
        for order in range(in_reach):
            reached |= bits.bit(talon.entries[talon.reached[order]] & 255)
        needed = self.needed_parents(reached, wanted)
        if self.stock_is_free and self.defers:
            landing &= needed
            wanted = self.needed_home(wanted)
        for order in range(in_reach if reached & (wanted | landing) else 0):
            index = talon.reached[order]
            card = talon.entries[index] & 255
            if wanted >> card & 1:
                self.add(TALON | TO_HOME | card << 3 | index << 9, 65 - 3 * order - (card >> 2))
            if landing >> card & 1:
                rating = 60 if self.parents_of(self.locked | self.reserve_top()) >> card & 1 else 40
                self.add(TALON | card << 3 | index << 9, rating - 3 * order - self.space_charge(card))
        return needed

    def space_charge(self, card: int) -> int:
        return 0 if self.open >> 4 >> card & 1 else 20

    def needed_parents(self, reached: int, wanted: int) -> int:
        """The cards that it could help to bring to the tableau now, from a foundation or from a free stock.

        Such a move can always be made later, so it waits until another move would fail without it: a child finds no
        open parent, a twin on its way home cannot shed its child, or a card under it is to come back too.
        """
        if not self.defers or (self.any_space and not (self.refills and self.reserve_size)):
            return self.deck  # a parent could also help by taking an orphan, which frees a space
        spare = (self.home if self.take_back else 0) | (self.in_talon if self.stock_is_free else 0)
        children = self.locked | self.reserve_top() | (0 if self.stock_is_free else reached)
        needed = (self.parents_of(children) | self.with_twins(wanted & self.visible)) & ~self.open & spare
        added = needed
        while added:
            above = self.next_in_suit(added & self.home) & self.home
            added = (self.parents_of(added) & ~self.open | above) & spare & ~needed
            needed |= added
        return needed

    def needed_home(self, wanted: int) -> int:
        """The cards of a free stock that lead, through others there, to a visible card that could then go home."""
        needed = 0
        while wanted:
            card = bits.bit(bits.lowest(wanted))
            wanted ^= card
            after = card
            while after & self.in_talon:
                after = self.next_in_suit(after)
            needed |= card if after & (self.visible | self.reserve_top()) else 0
        return needed

    def score(self) -> int:
        self.survey()
        buried = self.deck & ~(self.visible | self.home | self.in_talon)
        tableau = 30 * bits.count(buried) + 8 * bits.count(self.visible) + 10 * bits.count(self.locked)
        talon = 20 * self.talon.size + 2 * self.talon.turned + 30 * self.talon.turnovers
        return tableau + talon + 6 * self.orphans + 10 * self.reserve_size

    def length(self, move: int) -> int:
        return 1 + (self.talon.draws_to(move >> 9) if move & 3 == TALON else 0)

    def literal_moves(self, position: Position, line: list[int]) -> list[Move]:
        writer = TwinLine(self.rules, position, self.cards)
        for move in line:
            source, card, to_home = move & 3, move >> 3 & 63, bool(move & TO_HOME)
            loose = self.visible & ~self.locked
            if source == TABLEAU:
                writer.from_tableau(card, to_home, loose)
            elif source == TALON:
                writer.from_talon(card, self.talon.draws_to(move >> 9), to_home, loose)
            elif source == RESERVE:
                writer.from_reserve(to_home, loose)
            else:
                writer.from_home(card, loose)
            self.make(move)
        return writer.notation.moves


def easier_spaces(rules: Rules, shortcuts: int, position: Position) -> Iterator[Space]:
    """The space of the easier game, again and again, or nothing if there is none."""
    if shortcuts & Shortcut.SPECIALISTS and (easier := easier_rules(rules)):
        yield from repeat(TwinSpace(easier, shortcuts, position))
