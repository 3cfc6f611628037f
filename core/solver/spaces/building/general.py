"""The space that searches any building game: its moves, their ratings, and a score for the first passes."""

from collections.abc import Iterator

from core.rules import DRAW, Move, Position, Rules
from core.rules.choices import Build, Lift, Spaces, Stock
from core.solver.engine import beam, bits
from core.solver.engine.memory import ints
from core.solver.plan import Shortcut, Step
from core.solver.spaces.building import codes, tactics
from core.solver.spaces.building.board import Board
from core.solver.spaces.building.notation import Notation
from core.solver.spaces.building.traits import stock_is_free
from core.solver.spaces.building.twins import easier_spaces

# The compiled module needs its own C copies of these.
TALON, HOME, TURN, NOTHING = codes.TALON, codes.HOME, codes.TURN, codes.NOTHING
EAGER = tactics.EAGER
WHOLE_RUNS = tactics.WHOLE_RUNS
STAGED = tactics.STAGED
STAGE = beam.STAGE


class GeneralSpace(Board):
    def __init__(self, rules: Rules, shortcuts: int, position: Position) -> None:
        super().__init__(rules, shortcuts)
        self.start = position
        # By face, the tableau piles that have it on top, as a mask; `exposed` is the mask of those faces.
        self.showing = ints(64)
        self.exposed = 0
        self.can_reach = self.reaching
        self.lifts_one = rules.lift is Lift.ONE
        self.lifts_any = rules.lift is Lift.ANY
        self.lifts_in_suit = rules.lift is Lift.SUIT_RUN
        self.lifts_piles = rules.lift is Lift.PILE
        # A card that is safe at home would only return there at once.
        self.take_back = rules.take_back and not (
            self.has_safe_moves and rules.build is Build.SUIT and self.copies == 1 and not self.across
        )
        self.deal_to_spaces = rules.deal_to_spaces
        self.has_waste = rules.stock is Stock.WASTE
        self.stock_is_free = stock_is_free(rules)
        self.waste_fills_spaces = rules.spaces is Spaces.WASTE
        self.space_takers = {"any": codes.EVERY_FACE, "king": codes.ONE_OF_EACH_SUIT << rules.ranks - 1}.get(
            rules.spaces, 0
        )
        self.joins_safely = (
            self.has_safe_moves
            and (rules.build, rules.direction, rules.lift, rules.cells) == ("suit", "down", "one", 0)
            and self.copies == 1
            and rules.spaces in (Spaces.KING, Spaces.NONE)
            and not self.across
        )
        self.keeps_runs = (
            bool(shortcuts & Shortcut.DOMINANCE)
            and (rules.lift, rules.direction, rules.cells, rules.suits_leave) == ("run", "down", 0, False)
            and self.copies == 1
            and rules.spaces is not Spaces.WASTE
        )

    def load(self, position: Position, style: int) -> None:
        weights = tactics.weights_for(style)
        self.card_cost, self.break_cost, self.disorder_cost, self.run_cost, self.block_cost = weights[:5]
        self.pile_cost, self.cell_cost, self.reserve_cost, self.burial_cost, self.stock_cost = weights[5:10]
        self.waste_cost, self.hidden_cost, self.cramped_cost, self.tight_cost = weights[10:14]
        self.high_cost, self.low_cost, self.stranded_cost = weights[14:17]
        self.keyed_bits = tactics.keyed_bits(self.rules, style)
        self.reaching = self.can_reach and not style & STAGED
        # The beam takes a rating for the fall in score, and tries whatever is rated this high.
        self.base_rating = STAGE if style & STAGED else 0
        Board.load(self, position, style)

    def plan(self) -> Iterator[Step]:
        return tactics.general_plan(self.rules, easier_spaces(self.rules, self.shortcuts, self.start))

    def safe_move(self) -> int:
        move = self.safe_home()
        return self.safe_join() if move < 0 and self.joins_safely else move

    def safe_home(self) -> int:
        safe = self.wanted if self.style & EAGER else self.safe
        if safe == 0:
            return -1
        # A space made now could stop the deal, or be refilled with a card that the deal then buries.
        if self.across and (self.refill_reserve or not self.deal_to_spaces) and self.still_to_deal():
            return -1
        for pile in range(self.pile_count):
            if safe >> self.tops[pile] & 1:
                return pile | HOME << 6
        talon = self.talon
        if self.stock_is_free and self.reaching:
            for index in range(talon.size):
                if safe >> (talon.entries[index] & 255) & 1:
                    return TALON | HOME << 6 | index << 12
        return -1

    def safe_join(self) -> int:
        """In suit, a card leaves before its one parent does, so it may as well lie on a parent that will stay."""
        settled = 0
        for pile in range(self.tableau_end):
            if self.stays(pile):
                settled |= bits.bit(self.tops[pile])
        for pile in range(self.pile_count):
            if self.parents[self.tops[pile]] & settled:
                target = 0
                while self.tops[target] != self.tops[pile] + 1:
                    target += 1
                return pile | target << 6 | 1 << 12
        return -1

    def stays(self, pile: int) -> bool:
        """Whether the top card has nowhere to go but home: it is on its parent, or is a king in a space."""
        size, card = self.sizes[pile], self.tops[pile]
        if size == 1:
            return self.space_takers >> card & 1 != 0
        return size > 1 and self.cards[pile * self.stride + size - 1] == card + 1

    def generate(self) -> int:
        self.move_count = 0
        self.survey_targets()
        for pile in range(self.pile_count):
            if self.sizes[pile]:
                self.add_moves_from(pile)
        talon = self.talon
        if self.reaching:
            for order in range(talon.reach()):
                self.add_talon_moves(talon.reached[order], 30 - order)
        elif self.has_waste:
            if talon.turned:
                self.add_talon_moves(talon.turned - 1, 30)
            if talon.turned < talon.size or (talon.size and talon.can_turn_over()):
                self.add(TURN, 0, 0, 0)
        elif self.still_to_deal() and (self.deal_to_spaces or self.spaces == 0):
            self.add(TURN, 0, 0, 0)
        if self.take_back and not self.style & EAGER:
            self.add_moves_back()
        return self.move_count

    def survey_targets(self) -> None:
        while self.exposed:
            self.showing[bits.lowest(self.exposed)] = 0
            self.exposed &= self.exposed - 1
        self.spaces = self.free_cells = 0
        self.first_cell = -1
        for pile in range(self.tableau_end):
            self.exposed |= bits.bit(self.tops[pile])
            self.showing[self.tops[pile]] |= 1 << pile
            self.spaces += self.tops[pile] == NOTHING
        for pile in range(self.tableau_end, self.cells_end):
            if self.tops[pile] == NOTHING:
                self.free_cells += 1
                self.first_cell = pile
        self.any_order = self.symmetric and not self.still_to_deal()

    def add(self, source: int, target: int, detail: int, rating: int) -> None:
        self.moves[self.move_count] = source | target << 6 | detail << 12
        self.ratings[self.move_count] = self.base_rating + rating
        self.move_count += 1

    def add_landings(self, source: int, card: int, detail: int, rating: int, to_space: bool) -> None:
        """Offer a card, with any that lie on it, to each tableau pile that takes it."""
        parents = self.parents[card] & self.exposed
        while parents:
            parent = bits.lowest(parents)
            parents &= parents - 1
            self.add_each(source, self.showing[parent], detail, rating + (4 if parent >> 4 == card >> 4 else 0))
        if to_space:
            spaces = self.showing[NOTHING]
            self.add_each(source, spaces & -spaces if self.any_order else spaces, detail, rating - 25 + (card & 15))

    def add_each(self, source: int, targets: int, detail: int, rating: int) -> None:
        while targets:
            target = bits.lowest(targets)
            targets &= targets - 1
            if target != source:
                self.add(source, target, detail, rating)

    def add_moves_from(self, pile: int) -> None:
        card = self.tops[pile]
        if self.wanted >> card & 1:
            self.add(pile, HOME, 0, 100 - (card & 15))
        if pile >= self.tableau_end:
            self.add_landings(pile, card, 1, 60, self.space_takers >> card & 1 != 0)
            return
        size = self.sizes[pile]
        top = pile * self.stride + size
        if self.first_cell >= 0:
            self.add(pile, self.first_cell, 1, self.gain(pile, 1) - 30)
        face_up = size - self.hidden[pile]
        most = face_up
        if self.lifts_one:
            most = min(face_up, (self.free_cells + 1) << min(self.spaces, 6)) if self.style & WHOLE_RUNS else 1
        for count in range(1, most + 1):
            card = self.cards[top - count + 1]
            under = self.cards[top - count]
            in_run = count < face_up and self.parents[card] >> under & 1 != 0
            if (self.spaces or self.parents[card] & self.exposed) and self.may_lift(count, face_up, in_run, under):
                # Moving a whole pile to a space changes nothing, unless the order of the piles matters.
                to_space = self.space_takers >> card & 1 != 0 and (count < size or not self.any_order)
                if self.lifts_one and count > 1:
                    to_space = (
                        to_space and self.spaces > 0 and count <= (self.free_cells + 1) << min(self.spaces - 1, 6)
                    )
                self.add_landings(pile, card, count, self.gain(pile, count), to_space)
            if not self.lifts_any and (not in_run or (self.lifts_in_suit and under >> 4 != card >> 4)):
                break

    def may_lift(self, count: int, face_up: int, in_run: bool, under: int) -> bool:
        if self.lifts_piles:
            return count == face_up
        # Part of a run can move whenever it is in the way, and only a parent that is going home finds it so:
        # a newcomer for the parent could as well take the place that this part would move to.
        return not (in_run and self.keeps_runs and not self.wanted >> under & 1 and not self.still_to_deal())

    def gain(self, pile: int, count: int) -> int:
        """How promising it is to take these cards off a tableau pile."""
        left = self.sizes[pile] - count
        at = pile * self.stride + left
        if left == 0:
            return 55
        if left == self.hidden[pile]:
            return 70 + left
        gain = 10 if self.parents[self.cards[at + 1]] >> self.cards[at] & 1 else 40
        depth = 0
        while self.below[at - depth] & self.wanted:
            depth += 1
        return gain + (max(24 - 4 * depth, 2) if depth else 0)

    def add_talon_moves(self, index: int, rating: int) -> None:
        card = self.talon.entries[index] & 255
        if self.wanted >> card & 1:
            self.add(TALON, HOME, index, rating + 20)
        self.add_landings(TALON, card, index, rating, self.waste_fills_spaces or self.space_takers >> card & 1 != 0)
        if self.first_cell >= 0:
            self.add(TALON, self.first_cell, index, rating - 40)

    def add_moves_back(self) -> None:
        for slot in range(self.suits * self.copies):
            if self.homes[slot]:
                card = slot // self.copies * 16 + self.homes[slot] - 1
                self.add_landings(HOME, card, card, -40, self.space_takers >> card & 1 != 0)

    def score(self) -> int:
        score = self.cost
        room = 0
        for pile in range(self.pile_count):
            if self.sizes[pile] == 0:
                room += 1
                continue
            at = pile * self.stride + self.sizes[pile]
            score += self.hidden[pile] * self.hidden_cost
            # Each pile is charged for the cards that lie on its deepest wanted card.
            while self.below[at - 1] & self.wanted:
                score += self.burial_cost
                at -= 1
        talon = self.talon
        stock = talon.size - talon.turned
        score += talon.turned * self.waste_cost if self.has_waste else 0
        if self.style & STAGED:
            per_draw = self.tableau_end if self.across else talon.draw
            score += (stock + per_draw - 1) // per_draw * STAGE + (self.waste_disorder() if self.has_waste else 0)
        else:
            score += stock * self.stock_cost
        return score + (self.cramped_cost if room == 0 else self.tight_cost if room == 1 else 0)

    def waste_disorder(self) -> int:
        """A waste that is never turned over is a pile like any other, which must come apart from the top."""
        cost = seen = 0
        for index in range(self.talon.turned):
            card = self.talon.entries[index] & 255
            cost += self.stock_cost * (self.ranks - (card & 15)) // 8
            cost += self.block_cost if seen & (bits.bit(card) - bits.bit(card & 48)) else 0
            seen |= bits.bit(card)
        return cost

    def length(self, move: int) -> int:
        source, target, detail = move & 63, move >> 6 & 63, move >> 12
        if source == TALON:
            return 1 + self.talon.draws_to(detail)
        return 2 * detail - 1 if self.lifts_one and source < TALON and target < TALON else 1

    def literal_moves(self, position: Position, line: list[int]) -> list[Move]:
        notation = Notation(self.rules, position)
        for move in line:
            source, target, detail = move & 63, move >> 6 & 63, move >> 12
            if source == TURN:
                notation.moves.append(DRAW)
            elif source == HOME:
                notation.from_home(detail, target)
            elif source == TALON:
                card = self.talon.entries[detail] & 255
                notation.from_talon(self.talon.draws_to(detail), card, None if target == HOME else target)
            elif target == HOME:
                notation.to_home(source, self.tops[source])
            elif detail > 1 and self.lifts_one:
                empty = [pile for pile in range(self.cells_end) if not self.sizes[pile] and pile != target]
                notation.one_at_a_time(source, target, detail, empty)
            else:
                notation.between(source, target, detail)
            self.make(move)
        return notation.moves
