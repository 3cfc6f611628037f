"""The generic space: the board's moves, their ratings, and a score for the first passes."""

from core.rules import ANY_FOUNDATION, DISCARD, DRAW, STOCK, WASTE, Move, Position, Removal, Rules, Transfer
from core.solver.engine import beam, bits
from core.solver.engine.arrangement import Arrangement
from core.solver.engine.memory import ints, words
from core.solver.spaces.piles import faces, packing, tactics
from core.solver.spaces.piles.board import Board
from core.solver.spaces.piles.shortcuts import enabled_shortcuts
from core.solver.spaces.writing import carried, transfer

# The compiled module needs its own C copies of these.
EAGER, WHOLE_RUNS, STAGED, STAGE = tactics.EAGER, tactics.WHOLE_RUNS, tactics.STAGED, beam.STAGE


class PileSpace(Board):
    def __init__(self, rules: Rules, shortcuts: int) -> None:
        super().__init__(rules, shortcuts)
        shape, piles = self.tables, self.tables.piles
        self.riders, self.peers, self.covers = shape.riders, shape.peers, shape.covers
        self.lifts_only_whole, self.lifts_top_card = shape.lifts_only_whole, shape.lifts_top_card
        self.onto, self.into, self.homeward, self.discards = shape.onto, shape.into, shape.homeward, shape.discards
        self.sets, self.beside, self.needs_company = shape.sets, shape.beside, shape.needs_company
        self.has_waste, self.deals_to_spaces = piles.draw.turns_to_waste, piles.draw.onto_spaces
        self.stock_is_free, self.overlaps = piles.stock_is_free, piles.overlaps
        claims = enabled_shortcuts(rules, shortcuts)
        self.symmetric, self.can_reach, self.keeps_runs = claims.symmetric, claims.reaches_stock, claims.keeps_runs
        self.has_safe_moves, self.joins_parents = claims.sends_home, claims.joins_parents
        self.waits_for_deals = claims.waits_for_deals
        self.takes_none_back, self.turns_at_once = claims.takes_none_back, claims.turns_at_once
        self.waits_until_needed = claims.waits_until_needed and (piles.gives_back or bool(piles.reserves))
        self.ignores_suits, self.waits_for_waste = claims.ignores_suits, piles.draw.waits_for_waste
        # The coach sets this. See `offer_split`.
        self.avoids_splits = False
        # By face, the tableau piles that have it on top. It is kept up only for the faces in `exposed`.
        self.showing = words(64)
        self.exposed = 0
        # The cards that could be discarded now, and their sources.
        self.offered_cards = ints(self.pile_count + 2)
        self.offered_sources = ints(self.pile_count + 2)
        self.take_up(self.style)

    def lay_out(self, cards: Arrangement, style: int) -> None:
        if style != self.style:
            self.take_up(style)
        Board.lay_out(self, cards, style)
        self.weighed_waste, self.waste_weight = 0, -1

    def take_up(self, style: int) -> None:
        weights = tactics.weights_for(style)
        self.card_cost, self.break_cost, self.disorder_cost, self.run_cost, self.block_cost = weights[:5]
        self.pile_cost, self.cell_cost, self.reserve_cost, self.burial_cost, self.stock_cost = weights[5:10]
        self.waste_cost, self.hidden_cost, self.cramped_cost, self.tight_cost = weights[10:14]
        self.high_cost, self.low_cost, self.stranded_cost = weights[14:17]
        if not self.clears_talon:
            self.stock_cost = self.waste_cost = 0
        self.keyed_bits = self.tables.telling_bits if style & tactics.SUIT_BLIND else 63
        if self.ignores_suits:
            self.keyed_bits = 15
        self.reaching = self.can_reach and not style & STAGED
        # A beam search reads a rating as the fall in score, and tries every move that is rated this high.
        self.base_rating = STAGE if style & STAGED else 0

    def survey(self) -> None:
        if self.homes_changed:
            self.survey_homes()

    def safe_move(self) -> int:
        self.survey()
        move = self.safe_home()
        if move < 0 and self.turns_at_once and self.talon.turned == 0 and self.talon.size:
            return packing.DRAWN
        return self.safe_join() if move < 0 and self.joins_parents and self.redeals_left == 0 else move

    def safe_home(self) -> int:
        safe = self.wanted if self.style & EAGER else self.safe
        if (
            safe == 0
            or (self.waits_for_deals and self.still_to_deal())
            or (self.redeals_left and not self.style & EAGER)
        ):
            return -1
        for pile in range(self.reserves_end if self.copies > 1 or safe & self.top_faces else 0):
            if safe >> self.tops[pile] & 1 and self.is_in_play(pile):
                home = self.home_for(pile, self.tops[pile], self.reserves_end)
                if home < self.homes_end:
                    return packing.move_of(pile, home, 1)
        # The coach takes the one that comes round first, as it must not draw over one.
        start = max(self.talon.turned - 1, 0) if self.is_blind else 0
        index = self.talon.first_among(safe, start) if self.stock_is_free and self.reaching else -1
        if index < 0 and self.has_waste_in_play() and self.is_safe_from_waste(self.talon.turned - 1):
            index = self.talon.turned - 1
        if index < 0:
            return -1
        home = self.home_for(packing.FROM_WASTE, self.talon.card(index), self.reserves_end)
        return packing.move_of(packing.FROM_WASTE, home, index) if home < self.homes_end else -1

    def is_safe_from_waste(self, index: int) -> bool:
        """Only if cards are drawn singly. Drawn in threes, taking one out would change which of the others come up."""
        return self.talon.draw == 1 and self.safe >> self.talon.card(index) & 1 != 0

    def is_covered(self, pile: int) -> bool:
        covers = self.covers[pile] if self.overlaps else 0
        while covers and self.sizes[bits.lowest(covers)] == 0:
            covers &= covers - 1
        return covers != 0

    def is_in_play(self, pile: int) -> bool:
        return not self.is_covered(pile) and not (self.is_blind and self.has_unseen_top(pile))

    def has_waste_in_play(self) -> bool:
        talon = self.talon
        return self.has_waste and talon.turned > 0 and not (self.is_blind and talon.is_unseen(talon.turned - 1))

    def home_for(self, source: int, card: int, home: int) -> int:
        """The first foundation from `home` on that takes a card, or `homes_end`."""
        while home < self.homes_end:
            takes = self.takes[64 * self.kinds[home] + self.tops[home]] >> card & 1
            if (
                takes
                and self.sizes[home] < self.capacities[home]
                and self.homeward[source] >> home - self.reserves_end & 1
            ):
                break
            home += 1
        return home

    def safe_join(self) -> int:
        """A move onto a parent that can go nowhere but home, or -1. See `EnabledShortcuts.joins_parents`."""
        settled = 0
        for pile in range(self.tableau_end):
            if self.stays(pile):
                settled |= bits.bit(self.tops[pile])
        for pile in range(self.reserves_end):
            if self.parents[self.tops[pile]] & settled:
                target = 0
                while self.tops[target] != self.tops[pile] + 1:
                    target += 1
                return packing.move_of(pile, target, 1)
        return -1

    def stays(self, pile: int) -> bool:
        """Whether the top card has nowhere to go but home: it is on its parent, or is a king in a space."""
        size = self.sizes[pile]
        return (
            size > 0
            and self.takes[64 * self.kinds[pile] + self.cards[pile * self.stride + size - 1]] >> self.tops[pile] & 1
            != 0
        )

    def generate(self) -> int:
        self.listed = 0
        self.survey()
        self.survey_targets()
        self.unneeded = self.unneeded_cards() if self.waits_until_needed else 0
        for pile in range(self.reserves_end):
            if self.sizes[pile] and self.is_in_play(pile):
                self.offer_moves_from(pile)
        if len(self.sets):
            self.offer_discards()
        talon = self.talon
        if self.reaching:
            for order in range(talon.reach()):
                self.offer_waste_card(talon.reached[order], 30 - order)
                if self.is_safe_from_waste(talon.reached[order]):
                    break
        elif self.has_waste:
            if self.has_waste_in_play():
                self.offer_waste_card(talon.turned - 1, 30)
            is_held_up = self.waits_for_waste and talon.turned
            if not is_held_up and (talon.turned < talon.size or (talon.size and talon.can_turn_over())):
                self.offer(packing.DRAWN, 0, 0, 0)
        elif len(self.deal_targets) and talon.turned < talon.size and self.may_deal():
            self.offer(packing.DRAWN, 0, 0, 0)
        if self.homes_give_back and (self.redeals_left or not self.takes_none_back) and not self.style & EAGER:
            self.offer_moves_back()
        return self.listed

    def may_deal(self) -> bool:
        for turn in range(0 if self.deals_to_spaces else len(self.deal_targets)):
            if self.sizes[self.deal_targets[turn]] == 0:
                return False
        return True

    def survey_targets(self) -> None:
        """Find the top cards, and the empty piles and cells to offer cards to: one of each that are interchangeable."""
        self.spaces = self.free_cells = self.open_spaces = self.open_cells = self.space_takers = 0
        exposed = 0
        self.any_order = self.symmetric and not self.order_of_piles_matters()
        for pile in range(self.tableau_end):
            self.showing[self.tops[pile]] = 0
        for pile in range(self.tableau_end):
            if not (self.is_blind and self.has_unseen_top(pile)):
                exposed |= bits.bit(self.tops[pile])
                self.showing[self.tops[pile]] |= bits.bit(pile)
        self.exposed = exposed
        spaces = self.showing[faces.NOTHING] if exposed >> faces.NOTHING else 0
        while spaces:
            pile = bits.lowest(spaces)
            spaces &= spaces - 1
            self.spaces += 1
            if not (self.any_order and self.open_spaces & self.peers[pile]):
                self.open_spaces |= bits.bit(pile)
                self.space_takers |= self.takes[64 * self.kinds[pile] + faces.NOTHING]
        for pile in range(self.tableau_end, self.cells_end):
            if self.sizes[pile] == 0:
                self.free_cells += 1
                if self.symmetric:
                    self.open_cells &= ~self.peers[pile]
                self.open_cells |= bits.bit(pile)

    def unneeded_cards(self) -> int:
        """Of the cards at home or alone in a reserve, those on which nothing could be built yet."""
        talon = self.talon
        movable = at_home = waiting = 0
        is_dealt_on = len(self.deal_targets) > 0 and talon.turned < talon.size
        for pile in range(self.reserves_end):
            at = pile * self.stride + self.sizes[pile]
            if pile >= self.tableau_end and self.sizes[pile] == 1 and not is_dealt_on:
                waiting |= bits.bit(self.tops[pile])
                continue
            movable |= bits.bit(self.cards[at])
            while self.sizes[pile] and self.riders[64 * self.kinds[pile] + self.cards[at - 1]] >> self.cards[at] & 1:
                at -= 1
                movable |= bits.bit(self.cards[at])
        if self.has_waste:
            movable |= talon.reached_cards(talon.reach())
        if self.homes_give_back:
            at_home = self.all_gone
        waiting |= at_home
        while movable and waiting:
            card = bits.lowest(movable)
            # A card at home is also needed off the one beneath it.
            needed = (
                (self.parents[card] | (at_home >> card & 1) << card + 1 & at_home) & waiting
                if card != faces.NOTHING
                else 0
            )
            waiting ^= needed
            movable = movable & (movable - 1) | needed
        return waiting

    def offer(self, source: int, target: int, detail: int, rating: int) -> None:
        self.list_move(packing.move_of(source, target, detail), self.base_rating + rating)

    def offer_each(self, source: int, targets: int, card: int, detail: int, rating: int) -> None:
        """Offer a card, with any that lie on it, to each of these piles that takes it."""
        count = detail if source < packing.FROM_WASTE else 1
        while targets:
            target = bits.lowest(targets)
            targets &= targets - 1
            takes = self.takes[64 * self.kinds[target] + self.tops[target]] >> card & 1
            if takes and target != source and self.sizes[target] + count <= self.capacities[target]:
                self.offer(source, target, detail, rating)

    def offer_to_tableau(self, source: int, card: int, detail: int, rating: int, spaces: int) -> None:
        parents = self.parents[card] & self.exposed
        while parents:
            parent = bits.lowest(parents)
            parents &= parents - 1
            in_suit = faces.suit(parent) == faces.suit(card)
            self.offer_each(
                source, self.showing[parent] & self.onto[source], card, detail, rating + (4 if in_suit else 0)
            )
        if self.space_takers >> card & 1:
            self.offer_each(source, spaces & self.into[source], card, detail, rating - 25 + self.heights[card])

    def offer_to_homes(self, source: int, card: int, detail: int, rating: int) -> None:
        """Offer a card to the first foundation that takes it, and to each later one that would make a difference."""
        first = self.listed
        home = self.home_for(source, card, self.reserves_end)
        while home < self.homes_end:
            index = first
            while index < self.listed and not self.are_alike(home, packing.target_of(self.moves[index])):
                index += 1
            if index == self.listed:
                self.offer(source, home, detail, rating)
            home = self.home_for(source, card, home + 1) if self.keys_homes else self.homes_end

    def are_alike(self, pile: int, other: int) -> bool:
        same = self.kinds[pile] == self.kinds[other] and self.sizes[pile] == self.sizes[other]
        for depth in range(1, self.sizes[pile] + 1):
            differing = self.cards[pile * self.stride + depth] ^ self.cards[other * self.stride + depth]
            same = same and differing & (15 if self.ignores_suits else 63) == 0
        return same

    def offer_moves_from(self, pile: int) -> None:
        card = self.tops[pile]
        if self.wanted >> card & 1:
            self.offer_to_homes(pile, card, 1, 100 - self.heights[card])
        cells = self.open_cells & self.into[pile]
        if pile >= self.tableau_end:
            if not self.unneeded >> card & 1:
                self.offer_to_tableau(pile, card, 1, 60, self.open_spaces)
            self.offer_each(pile, cells & ~self.peers[pile] if self.symmetric else cells, card, 1, -50)
            return
        if cells:
            self.offer_each(pile, cells, card, 1, self.gain(pile, 1) - 30)
        size, table = self.sizes[pile], 64 * self.kinds[pile]
        top = pile * self.stride + size
        face_up = size - max(self.hidden[pile], self.unseen[pile])
        # A run that cannot be lifted whole is carried in parts. Each empty pile doubles how many there may be.
        parts, most_parts = 1, (self.free_cells + 1) << min(self.spaces, 6) if self.style & WHOLE_RUNS else 1
        for count in range(1, face_up + 1):
            card = self.cards[top - count + 1]
            under = self.cards[top - count]
            in_run = count < face_up and self.takes[table + under] >> card & 1 != 0
            rides = self.riders[table + under] >> card & 1 != 0
            if (self.space_takers >> card & 1 or self.parents[card] & self.exposed) and self.may_lift(
                pile, count, in_run, under
            ):
                spaces = self.open_spaces
                # Moving a whole pile to a space changes nothing, unless the order of the piles matters.
                if count == size and self.any_order:
                    spaces &= ~self.peers[pile]
                if spaces and parts > (self.free_cells + 1) << min(self.spaces - 1, 6):
                    spaces = 0
                if self.avoids_splits and in_run and rides and self.is_well_placed(card, under):
                    self.offer_split(pile, count, spaces)
                else:
                    self.offer_to_tableau(pile, card, count, self.gain(pile, count), spaces)
            if not rides:
                parts += 1
                if not in_run or parts > most_parts:
                    break

    def is_well_placed(self, card: int, under: int) -> bool:
        """Whether a card in a run has no plain reason to leave it. Where suits are collected, only one in suit is."""
        return under == card + 1 if self.collects else not self.wanted >> under & 1

    def offer_split(self, pile: int, count: int, spaces: int) -> None:
        """The coach splits a run only to fill a space before a deal, or to collect the cards on another like run."""
        at = pile * self.stride + self.sizes[pile] - count
        targets = spaces & self.into[pile] if self.still_to_deal() and not self.deals_to_spaces else 0
        if self.collects and self.exposed >> self.cards[at] & 1:
            targets |= self.showing[self.cards[at]] & self.onto[pile]
        self.offer_each(pile, targets, self.cards[at + 1], count, 0)

    def may_lift(self, pile: int, count: int, in_run: bool, under: int) -> bool:
        if self.lifts_only_whole >> pile & 1:
            return count == self.sizes[pile] - self.hidden[pile] or (
                count == 1 and self.lifts_top_card >> pile & 1 != 0
            )
        # See `EnabledShortcuts.keeps_runs`.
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

    def offer_waste_card(self, index: int, rating: int) -> None:
        card = self.talon.card(index)
        if self.wanted >> card & 1:
            self.offer_to_homes(packing.FROM_WASTE, card, index, rating + 20)
        self.offer_to_tableau(packing.FROM_WASTE, card, index, rating, self.open_spaces)
        self.offer_each(packing.FROM_WASTE, self.open_cells & self.into[packing.FROM_WASTE], card, index, rating - 40)

    def offer_moves_back(self) -> None:
        """Suit by suit, so that the search does not depend on which foundation each happens to lie on."""
        for suit in range(4):
            for home in range(self.reserves_end, self.homes_end):
                if (
                    self.sizes[home]
                    and faces.suit(self.tops[home]) == suit
                    and not self.unneeded >> self.tops[home] & 1
                ):
                    self.offer_to_tableau(home, self.tops[home], 1, -40, self.open_spaces)
                    if self.homeward[home]:
                        self.offer_to_homes(home, self.tops[home], 1, -20)

    def offer_discards(self) -> None:
        talon = self.talon
        self.offered = 0
        for pile in range(self.reserves_end):
            if self.sizes[pile] and self.is_in_play(pile):
                self.put_forward(pile, self.tops[pile])
        if self.has_waste_in_play():
            self.put_forward(packing.FROM_WASTE, talon.card(talon.turned - 1))
        if talon.turned < talon.size and not talon.is_unseen(talon.turned):
            self.put_forward(packing.FROM_STOCK, talon.card(talon.turned))
        for at in range(len(self.sets)):
            if at == 0 or self.sets[at - 1] == 0:
                self.complete_set(at, 0, packing.SET, 40)

    def put_forward(self, source: int, card: int) -> None:
        if self.discards[source] and (not self.needs_company or self.beside[card] & self.exposed):
            self.offered_cards[self.offered], self.offered_sources[self.offered] = card, source
            self.offered += 1

    def complete_set(self, at: int, first: int, move: int, rating: int) -> None:
        """List each way to find the rest of a set among the offered cards. Like cards are taken in one order only."""
        if self.sets[at] == 0:
            self.list_move(move, self.base_rating + rating)
            return
        for index in range(first, self.offered):
            if self.sets[at] >> self.offered_cards[index] & 1:
                source = self.offered_sources[index]
                after = index + 1 if self.sets[at + 1] == self.sets[at] else 0
                worth = 30 if source < self.tableau_end else 0
                self.complete_set(at + 1, after, packing.with_member(move, source), rating + worth)

    def score(self) -> int:
        self.survey()
        score = self.cost
        room = 0
        for pile in range(self.reserves_end):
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
            per_draw = max(len(self.deal_targets), talon.draw)
            passes_left = max(talon.passes - 1 - talon.turnovers, 0) if self.has_waste else 0
            score += ((stock + per_draw - 1) // per_draw + passes_left * (self.deck_size + 1)) * STAGE
            score += self.waste_disorder() if self.has_waste and passes_left == 0 else 0
        else:
            score += stock * self.stock_cost
        return score + (self.cramped_cost if room == 0 else self.tight_cost if room == 1 else 0)

    def waste_disorder(self) -> int:
        """A waste that is never turned over is a pile like any other, which must come apart from the top."""
        # Most moves leave the waste as it was.
        if self.waste_weight >= 0 and self.talon.key(False) == self.weighed_waste:
            return self.waste_weight
        cost = seen = 0
        for index in range(self.talon.turned):
            card = self.talon.card(index)
            cost += self.stock_cost * (self.ranks - self.heights[card]) // 8
            cost += self.block_cost if seen & self.earlier[card] else 0
            seen |= bits.bit(card)
        self.weighed_waste, self.waste_weight = self.talon.key(False), cost
        return cost

    def length(self, move: int) -> int:
        if move >= packing.SET or move == packing.DRAWN:
            return 1
        if packing.source_of(move) == packing.FROM_WASTE:
            return 1 + self.talon.draws_to(packing.detail_of(move))
        return 2 * packing.detail_of(move) - 1 if self.style & WHOLE_RUNS else 1

    def literal_moves(self, position: Position, line: list[int]) -> list[Move]:
        moves: list[Move] = []
        for move in line:
            moves += [self.literal_discard(move)] if move >= packing.SET else self.literal_steps(move)
            self.make(move)
        return moves

    def literal_discard(self, move: int) -> Move:
        places = []
        while move != packing.SET:
            source = packing.last_member(move)
            places.append(
                self.tables.places[source]
                if source < packing.FROM_WASTE
                else WASTE
                if source == packing.FROM_WASTE
                else STOCK
            )
            move = packing.without_last_member(move)
        return Removal(tuple(places)) if len(places) > 1 else Transfer(places[0], DISCARD)

    def literal_steps(self, move: int) -> list[Move]:
        if move == packing.DRAWN:
            return [DRAW]
        source, target, detail = packing.source_of(move), packing.target_of(move), packing.detail_of(move)
        places = self.tables.places
        self.survey()
        card = self.talon.card(detail) if source == packing.FROM_WASTE else self.tops[source]
        is_first_home = target >= self.reserves_end and target == self.home_for(source, card, self.reserves_end)
        landing = ANY_FOUNDATION if is_first_home else places[target]
        if source == packing.FROM_WASTE:
            return [*[DRAW] * self.talon.draws_to(detail), transfer(WASTE, landing)]
        if detail > 1 and self.style & WHOLE_RUNS:
            empty = [places[pile] for pile in range(self.cells_end) if not self.sizes[pile] and pile != target]
            return carried(places[source], landing, self.parts_of(source, detail), empty)
        return [transfer(places[source], landing, detail)]

    def parts_of(self, pile: int, count: int) -> list[int]:
        """How many of the top cards of a pile are in each part that lifts as one, from the lowest."""
        parts, top = [1], pile * self.stride + self.sizes[pile]
        for at in range(top - count + 1, top):
            if self.riders[64 * self.kinds[pile] + self.cards[at]] >> self.cards[at + 1] & 1:
                parts[len(parts) - 1] += 1
            else:
                parts.append(1)
        return parts
