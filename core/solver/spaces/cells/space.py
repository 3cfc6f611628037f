"""Which of the board's moves are worth trying, their ratings, and a score for the best-first searches."""

from core.rules import Area, Move, Position, Rules
from core.solver.engine import bits
from core.solver.engine.arrangement import Arrangement
from core.solver.shortcuts import Shortcut
from core.solver.spaces.cells import board
from core.solver.spaces.cells.board import CellBoard
from core.solver.spaces.cells.weights import ALL_HOME, BED_SHIFT, CELL, HOME, KEEP_RUNS, MOVE_RUNS, RUN
from core.solver.spaces.writing import FoundationSlots, carried


class CellSpace(CellBoard):
    def __init__(self, rules: Rules, shortcuts: int) -> None:
        super().__init__(rules, shortcuts)
        self.defers = bool(shortcuts & Shortcut.DOMINANCE) and self.cell_count == 0
        self.rates_by_score = True
        # Where any card may be set aside, nothing is stuck for good.
        is_tight = not self.cell_count and self.space_takers != self.deck
        self.sees_deadlocks = is_tight and bool(shortcuts & Shortcut.DEAD_ENDS)

    def lay_out(self, cards: Arrangement, style: int) -> None:
        self.interchangeable = self.deck if style & MOVE_RUNS and self.twins > 1 else 0
        self.surveyed = bits.bit(63)
        CellBoard.lay_out(self, cards, style)

    def survey(self) -> None:
        """Find the cards that are `due`, which the foundations take next, and those of them that are `safe` there."""
        if self.surveyed != self.home:
            self.surveyed, self.due = self.home, self.wanted()
            self.safe = self.safe_among(self.due) if self.has_safe_moves else 0

    def safe_move(self) -> int:
        self.survey()
        cards = (self.due if self.style & ALL_HOME else self.safe) & (self.tops | self.in_cells)
        if cards == 0:
            return -1
        card = bits.lowest(cards)
        return board.move_of(card, CELL if self.in_cells >> card & 1 else self.pile_under[card], HOME)

    def generate(self) -> int:
        self.listed = 0
        if self.sees_deadlocks and self.is_deadlocked():
            return 0
        self.survey()
        self.survey_room()
        cards = self.in_cells
        while cards:
            card = bits.lowest(cards)
            cards &= cards - 1
            self.offer_single(card, CELL, self.cell_cost, 1)
        for pile in range(self.pile_count):
            if self.piles[pile]:
                self.offer_moves_from(pile)
        cards = self.returnable() if self.take_back and not self.style & ALL_HOME else 0
        while cards:
            card = bits.lowest(cards)
            cards &= cards - 1
            if not self.next_in_suit(bits.bit(card)) & self.home:
                self.offer_single(card, HOME, -self.card_cost, 0)
        return self.listed

    def survey_room(self) -> None:
        """Find where cards can go. `most` is how many MOVE_RUNS moves at once, by way of the free cells and spaces."""
        self.landing = self.with_twins(self.tops) >> 4
        self.space = 0
        while self.spaces and self.piles[self.space]:
            self.space += 1
        self.free_cells = self.cell_count - bits.count(self.in_cells)
        spaces = min(self.spaces, 6) if self.space_takers == self.deck else 0
        self.most, self.most_to_space = (self.free_cells + 1) << spaces, (self.free_cells + 1) << max(spaces - 1, 0)

    def returnable(self) -> int:
        """The cards at home that it could help to take back now (DOMINANCE).

        An 8♥ that is taken back onto the 9♠ only covers the 9♠, until a black seven is built on it or the 7♥ comes back
        from under it. So a winning line can take it back just before that move, and reach the same position. It is
        offered only if such a seven is a top card, or is itself worth taking back, or the 7♥ is. This needs a game
        without cells: otherwise the 8♥ might cross the 9♠ on its way to a cell, at a time when nothing needs it yet.
        """
        if not self.defers:
            return self.home
        needed, waiting = 0, self.tops
        while waiting:
            card = bits.lowest(waiting)
            added = (self.parents_of(card) | self.next_in_suit(bits.bit(card) & self.home)) & self.home & ~needed
            needed |= added
            waiting = waiting & waiting - 1 | added
        return needed

    def offer_moves_from(self, pile: int) -> None:
        word = self.piles[pile]
        run, bed = word & RUN, word >> BED_SHIFT
        top = run & bits.wrap(~run + 1)
        # The cards that may move to a parent and to a space, each with those on it.
        liftable = spaceable = top
        if run != top and self.style & MOVE_RUNS:
            liftable, spaceable = self.top_of(run, self.most), self.top_of(run, self.most_to_space)
        to_parent, to_space = liftable & self.landing, spaceable & self.space_takers if self.spaces else 0
        if bed == 0 and to_space and spaceable == run:
            to_space &= ~self.bottom_of(run)
        if self.style & KEEP_RUNS and run != top and not run & self.due:
            to_space &= self.bottom_of(spaceable)
            to_parent &= self.bottom_of(run) if liftable == run else liftable
        cards = to_parent | to_space | (top if self.free_cells else top & self.due)
        while cards:
            card = bits.lowest(cards)
            cards &= cards - 1
            moved = run & 2 * bits.bit(card) - 1
            gain, freed = self.gain_of_leaving(pile, run ^ moved, bits.count(moved)), word == moved
            if moved == top and self.free_cells:
                self.offer(card, pile, CELL, gain - self.cell_cost, freed - 1)
            if moved == top and top & self.due:
                self.offer(card, pile, HOME, gain + self.home_gain, freed)
            if to_parent >> card & 1:
                self.offer_to_parents(card, moved, pile, gain, freed)
            if to_space >> card & 1:
                self.offer(card, pile, self.space, gain - self.cost_of(moved), freed - 1)

    def top_of(self, run: int, count: int) -> int:
        """This many cards from the top of a run, which has one card of each height."""
        end = (bits.lowest(run) & 60) + 4 * count
        return run & bits.bit(end) - 1 if end < BED_SHIFT else run

    def bottom_of(self, run: int) -> int:
        return run & ~self.top_of(run, bits.count(run) - 1)

    def gain_of_leaving(self, pile: int, run: int, count: int) -> int:
        """About how far the score falls when this many cards leave a pile, and `run` stays."""
        bed = self.piles[pile] >> BED_SHIFT
        word = self.piles[pile] & ~RUN | run if run else self.without_run[bed]
        if not self.is_scored:
            return (0 if run else self.break_cost) + self.burial_on(bed)
        gain = self.costs[pile] - (self.cost_of(word) if word else 0) + count * self.burial_on(bed)
        return gain + (self.uncovering_gain if word & bits.wrap(~word + 1) & self.due else 0)

    def burial_on(self, bed: int) -> int:
        """The cost of each card that lies on this bed, for the due cards that it buries."""
        due = self.unmoved[bed] & self.due
        return 0 if due == 0 else 2 * self.burial_cost if due & due - 1 else self.burial_cost

    def offer_single(self, card: int, source: int, gain: int, freed: int) -> None:
        """Offer the moves of a card that is in a cell or at home."""
        if self.due >> card & 1:
            self.offer(card, source, HOME, gain + self.home_gain, freed)
        if self.landing >> card & 1:
            self.offer_to_parents(card, bits.bit(card), source, gain, freed)
        if self.spaces and self.space_takers >> card & 1:
            self.offer(card, source, self.space, gain - self.cost_of(bits.bit(card)), freed - 1)

    def offer_to_parents(self, card: int, moved: int, source: int, gain: int, freed: int) -> None:
        parents = self.parents_of(card) & self.tops
        while parents:
            target = self.pile_under[bits.lowest(parents)]
            parents &= parents - 1
            word, loss = self.piles[target], 0
            if self.is_scored and word >> BED_SHIFT:
                loss = self.cost_of(word | moved) - self.costs[target] if self.weighs_runs else 0
                loss += self.burial_on(word >> BED_SHIFT) * bits.count(moved)
            self.offer(card, source, target, gain - loss, freed)

    def offer(self, card: int, source: int, target: int, gain: int, freed: int) -> None:
        """A move's rating is about how far it lowers the score. `freed` is the gain in empty piles and cells."""
        room = self.spaces + self.free_cells
        gain += self.crowding_cost(room) - self.crowding_cost(room + freed)
        self.list_move(board.move_of(card, source, target), gain)

    def crowding_cost(self, room: int) -> int:
        return self.cramped_cost if room == 0 else self.tight_cost if room == 1 else 0

    def score(self) -> int:
        self.survey()
        held = bits.count(self.in_cells)
        room = self.spaces + self.cell_count - held
        score = self.cost + held * self.cell_cost + bits.count(self.deck & ~self.home) * self.card_cost
        score += self.burial_cost * self.lying_on(self.due)
        return score + self.crowding_cost(room)

    def lying_on(self, cards: int) -> int:
        """How many cards lie on these, counting only those of these that are still where they were loaded."""
        count = 0
        while cards:
            card = bits.lowest(cards)
            cards &= cards - 1
            pile = self.dealt_to[card]
            if self.unmoved[self.piles[pile] >> BED_SHIFT] >> card & 1:
                count += self.sizes[pile] - self.depths[card]
        return count

    def length(self, move: int) -> int:
        return 2 * self.count_of(move) - 1

    def count_of(self, move: int) -> int:
        source = board.source_of(move)
        return 1 if source >= CELL else bits.count(self.piles[source] & 2 * bits.bit(board.card_of(move)) - 1)

    def literal_moves(self, position: Position, line: list[int]) -> list[Move]:
        piles, cells = position.places(Area.TABLEAU), position.places(Area.CELL)
        foundations = FoundationSlots(self.rules, position)
        names = self.described.names[position.base]
        # The card in each cell, or -1.
        held = [self.cards.bits[names[cell[0]]] if cell else -1 for cell in position.cells]
        moves: list[Move] = []
        for move in line:
            card, source, target = board.card_of(move), board.source_of(move), board.target_of(move)
            count = self.count_of(move)
            empty = []
            if count > 1:
                empty += [cells[slot] for slot in range(self.cell_count) if held[slot] < 0]
                if self.space_takers == self.deck:
                    empty += [piles[pile] for pile in range(self.pile_count) if not self.piles[pile] and pile != target]
            if source == CELL:
                slot = held.index(card)
                start, held[slot] = cells[slot], -1
            else:
                start = foundations.take(self.cards.cards[card]) if source == HOME else piles[source]
            if target == CELL:
                slot = held.index(-1)
                end, held[slot] = cells[slot], card
            else:
                end = foundations.put(self.cards.cards[card]) if target == HOME else piles[target]
            moves += carried(start, end, [1] * count, empty)
            self.make(move)
        return moves
