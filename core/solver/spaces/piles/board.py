"""Any game of piles as flat arrays, with make and undo. `space` adds the choice of moves."""

from core.rules import Area, Rules
from core.solver.engine import bits
from core.solver.engine.arrangement import Arrangement
from core.solver.engine.memory import ints, words
from core.solver.engine.space import Space
from core.solver.spaces import talon as talons
from core.solver.spaces.piles import faces, packing, tables
from core.solver.spaces.talon import Talon

# What undo cannot work out from the move is logged as an event.
TURNED_UP, SHIFTED, LEFT_TALON = 0, 1, 2


class Board(Space):
    """Beside each card is kept the hash, the score and the set of the cards from the bottom of its pile up to it.

    Taking cards off a pile then needs no recount, so a move costs only as much as the cards that it moves. The "homes"
    are the foundations, and the "talon" is the waste and the stock.
    """

    def __init__(self, rules: Rules, shortcuts: int) -> None:
        self.tables = shape = tables.tables_of(rules)
        piles = shape.piles
        self.deck_size, self.ranks = len(rules.deck), rules.ranks
        self.copies = rules.deck.count(0)
        self.tableau_end, self.cells_end, self.reserves_end = shape.tableau_end, shape.cells_end, shape.reserves_end
        self.homes_end, self.pile_count = shape.homes_end, shape.pile_count
        super().__init__(rules, shortcuts, (self.deck_size + self.pile_count) * self.pile_count + shape.most_sets)
        self.kinds, self.capacities, self.refills = shape.kinds, shape.capacities, shape.refills
        self.plain_takes = shape.takes
        self.takes, self.parents, self.spare_after = shape.takes, shape.parents, shape.spare_after
        self.deal_targets, self.last_targets = shape.deal_targets, shape.last_targets
        self.heights, self.lower, self.earlier = shape.heights, shape.lower, shape.earlier
        self.follows = shape.follows
        if self.follows:
            self.takes = shape.takes[:]
        self.redeals_left = 0
        self.keys_homes, self.homes_give_back = not shape.homes_are_implied, shape.homes_give_back
        self.collects, self.has_refills, self.across = piles.collects, bool(piles.refilled), piles.draw.deals_across
        self.suit_starters = shape.suit_starters
        self.refills_waste = bool(piles.waste.refilled_from)
        self.clears_talon, self.kept = Area.STOCK in piles.to_clear, piles.kept
        self.talon = Talon(piles.draw.at_a_time, piles.draw.passes or 0, self.deck_size)
        self.base = 0
        # The shortcuts that the space takes.
        self.symmetric = self.reaching = self.has_safe_moves = False
        # The coach sets these. A blind search leaves alone the cards that are `unseen` at the bottom of each pile, even
        # once it has uncovered them. While `deals_unseen`, nobody can tell which pile will be dealt which card.
        self.is_blind = self.deals_unseen = False
        self.unseen = ints(self.pile_count)
        # By pile.
        self.sizes = ints(self.pile_count)
        self.hidden = ints(self.pile_count)
        self.tops = ints(self.pile_count)
        # By place: pile * stride + depth, where depth 0 is the table under the pile.
        self.stride = self.deck_size + 1
        self.cards = ints(self.pile_count * self.stride)
        self.hashes = words(self.pile_count * self.stride)
        self.below = words(self.pile_count * self.stride)
        self.costs = ints(self.pile_count * self.stride)
        # By face, how many copies have left play.
        self.gone = ints(64)
        # Four numbers for each event. In one deal a card is turned up, leaves the talon, refills a space and leaves
        # play once each.
        self.log = ints(16 * self.deck_size * (piles.draw.passes or 1 if piles.redeal else 1))
        self.snapshot_size = 3 * self.pile_count + self.deck_size + self.talon.snapshot_size(piles.stock.dealt)
        # The bits of a face that count in the key. Only a lossy style leaves any out.
        self.keyed_bits = 63
        self.card_cost = self.break_cost = self.disorder_cost = self.run_cost = self.block_cost = 0
        self.pile_cost = self.cell_cost = self.reserve_cost = self.high_cost = self.low_cost = self.stranded_cost = 0

    def lay_out(self, cards: Arrangement, style: int) -> None:
        self.style = style
        if cards.base != self.base:
            self.base, self.face_of = cards.base, faces.by_card(cards.base, self.ranks)
        self.talon.load(cards, self.face_of)
        self.clear()
        for pile in range(cards.waste):
            size = cards.size(pile)
            # A lone card that lies face down is covered by another pile, which is all that keeps it out of play.
            self.hidden[pile] = max(min(cards.face_down(pile), size - 1), 0) if pile < self.tableau_end else 0
            for depth in range(size):
                self.push(pile, self.face_of[cards.card(pile, depth)])
        if self.collects:
            # A blank that has just been filled may complete a suit.
            self.collect()

    def clear(self) -> None:
        self.hash = self.cost = self.log_size = self.cards_in_play = self.all_gone = 0
        self.homes_changed = self.is_scored = True
        # The faces on top of the piles in play. Two of the same card cancel out, so it serves only with one deck.
        self.top_faces = 0
        for face in range(64):
            self.gone[face] = 0
        for pile in range(self.pile_count):
            self.sizes[pile] = 0
            self.tops[pile] = self.cards[pile * self.stride] = faces.NOTHING
            # Piles that start from the same hash are interchangeable.
            self.hashes[pile * self.stride] = bits.mix(self.kinds[pile] if self.symmetric else pile)
            self.hash = bits.wrap(self.hash + self.hashes[pile * self.stride])

    def push(self, pile: int, card: int) -> None:
        at = pile * self.stride + self.sizes[pile]
        if pile >= self.reserves_end:
            summary, cost = self.retire(pile, card, at), 0
        else:
            is_hidden = self.sizes[pile] < self.hidden[pile]
            summary = bits.mix(self.hashes[at] ^ ((card & self.keyed_bits) + 64 * is_hidden))
            cost = self.cost_of(pile, card, at) if self.is_scored else 0
            self.cards_in_play += 1
            self.top_faces ^= bits.bit(self.cards[at]) ^ bits.bit(card)
        self.hash = bits.wrap(self.hash + summary - self.hashes[at])
        self.cost += cost
        self.cards[at + 1] = self.tops[pile] = card
        self.hashes[at + 1] = summary
        self.below[at + 1] = self.below[at] | bits.bit(card)
        self.costs[at + 1] = self.costs[at] + cost
        self.sizes[pile] += 1

    def retire(self, pile: int, card: int, at: int) -> int:
        """Count a card that goes onto a foundation or the discards, and return that pile's new hash."""
        self.count_gone(card, 1)
        if not self.keys_homes or pile >= self.homes_end:
            return self.hashes[at]
        # What lies under the top card matters only if it can come back.
        beneath = self.hashes[at] if self.homes_give_back else self.hashes[pile * self.stride] ^ self.sizes[pile] << 6
        # In Osmosis the cards in play tell what is at home, so only which suit lies where needs to be in the key.
        return bits.mix(beneath ^ card & (48 if self.follows else self.keyed_bits))

    def count_gone(self, card: int, change: int) -> None:
        """Part-way through `restore` a card can lie on two foundations, so the count may pass `copies`."""
        self.homes_changed = True
        self.gone[card] += change
        self.all_gone &= ~bits.bit(card)
        if self.gone[card] == self.copies:
            self.all_gone |= bits.bit(card)

    def cost_of(self, pile: int, card: int, at: int) -> int:
        """What a card adds to the score by lying on this place."""
        under, seen, height = self.cards[at], self.below[at], self.heights[card]
        cost = self.card_cost
        if pile >= self.tableau_end:
            return cost + (
                self.cell_cost + height * self.high_cost // 8 if pile < self.cells_end else self.reserve_cost
            )
        if under == faces.NOTHING:
            return cost + self.pile_cost + (self.ranks - 1 - height) * self.low_cost // 8
        built = self.parents[card] >> under & 1
        if not built:
            cost += self.break_cost + (self.stranded_cost if seen & self.parents[card] else 0)
        elif self.collects and under != card + 1:
            cost += self.break_cost * 2 // 3
        if seen & self.lower[card]:
            cost += self.run_cost if built else self.disorder_cost
            cost += self.block_cost if seen & self.earlier[card] else 0
        return cost

    def pop(self, pile: int, count: int) -> int:
        """Take cards off a pile, and return the place of the lowest. They stay readable there until a push."""
        top = pile * self.stride + self.sizes[pile]
        self.hash = bits.wrap(self.hash + self.hashes[top - count] - self.hashes[top])
        self.cost += self.costs[top - count] - self.costs[top]
        self.sizes[pile] -= count
        self.tops[pile] = self.cards[top - count]
        if pile < self.reserves_end:
            self.cards_in_play -= count
            self.top_faces ^= bits.bit(self.cards[top]) ^ bits.bit(self.cards[top - count])
        else:
            for place in range(top - count + 1, top + 1):
                self.count_gone(self.cards[place], -1)
        return top - count + 1

    def shift(self, source: int, target: int, count: int) -> None:
        at = self.pop(source, count)
        for place in range(at, at + count):
            self.push(target, self.cards[place])

    def set_hidden(self, pile: int, count: int) -> None:
        """Turn the top card up or down."""
        self.hidden[pile] = count
        self.shift(pile, pile, 1)

    def taken_by(self, pile: int) -> int:
        """The faces that a pile takes now."""
        return self.takes[64 * self.kinds[pile] + self.tops[pile]] if self.sizes[pile] < self.capacities[pile] else 0

    def has_unseen_top(self, pile: int) -> bool:
        return 0 < self.sizes[pile] <= self.unseen[pile]

    def survey_homes(self) -> None:
        """Work out which faces can go home, and which of those are safe there. Call it if `homes_changed`."""
        self.homes_changed = False
        wanted = safe = 0
        for pile in range(self.reserves_end + 1, self.homes_end if self.follows else 0):
            # In Osmosis a foundation takes only ranks that the one before it holds, so its own table is narrowed.
            at, held = (
                64 * self.kinds[pile] + self.tops[pile],
                self.below[(pile - 1) * self.stride + self.sizes[pile - 1]],
            )
            self.takes[at] = self.plain_takes[at] & faces.ranks_of(held)
        for pile in range(self.reserves_end, self.reserves_end if self.collects else self.homes_end):
            wanted |= self.taken_by(pile)
        self.wanted = wanted
        while wanted and self.has_safe_moves:
            card = bits.lowest(wanted)
            wanted &= wanted - 1
            if not (self.spare_after[2 * card] & ~self.all_gone and self.spare_after[2 * card + 1] & ~self.all_gone):
                safe |= bits.bit(card)
        self.safe = safe

    def make(self, move: int) -> int:
        record = packing.record_of(self.log_size, self.talon.place() if self.talon.loaded else 0)
        source = packing.source_of(move)
        if move >= packing.SET:
            self.discard(move)
        elif source < packing.FROM_WASTE:
            self.shift(source, packing.target_of(move), packing.detail_of(move))
            self.turn_up(source)
        elif source == packing.DRAWN:
            self.draw()
        else:
            self.land_from_talon(
                packing.detail_of(move), self.talon.take(packing.detail_of(move)), packing.target_of(move)
            )
        if self.collects:
            self.collect()
        if self.has_refills:
            self.refill()
        return record

    def note(self, event: int, pile: int, first: int, second: int) -> None:
        self.log[self.log_size] = event
        self.log[self.log_size + 1] = pile
        self.log[self.log_size + 2] = first
        self.log[self.log_size + 3] = second
        self.log_size += 4

    def shift_by_rule(self, source: int, target: int) -> None:
        self.shift(source, target, 1)
        self.note(SHIFTED, target, source, 0)
        self.turn_up(source)

    def land_from_talon(self, index: int, entry: int, pile: int) -> None:
        self.push(pile, talons.code_of(entry))
        self.note(LEFT_TALON, pile, index, entry)

    def turn_up(self, pile: int) -> None:
        if self.hidden[pile] and self.hidden[pile] == self.sizes[pile]:
            self.set_hidden(pile, self.hidden[pile] - 1)
            self.note(TURNED_UP, pile, 0, 0)

    def draw(self) -> None:
        talon = self.talon
        if len(self.deal_targets) == 0:
            talon.turn()
        left = talon.size - talon.turned
        for turn in range(min(len(self.deal_targets), left)):
            self.push(self.deal_target(turn, left), talon.card(talon.turned))
            talon.turned += 1

    def deal_target(self, turn: int, cards_left: int) -> int:
        return self.last_targets[turn] if cards_left <= len(self.last_targets) else self.deal_targets[turn]

    def discard(self, move: int) -> None:
        while move != packing.SET:
            source = packing.last_member(move)
            move = packing.without_last_member(move)
            if source < packing.FROM_WASTE:
                self.shift_by_rule(source, self.homes_end)
            else:
                index = self.talon.turned - (source == packing.FROM_WASTE)
                self.land_from_talon(index, self.talon.remove(index), self.homes_end)

    def collect(self) -> None:
        home = self.reserves_end
        for pile in range(self.tableau_end):
            # A suit ends with an ace, so most piles need no closer look.
            while home < self.homes_end and self.suit_starters >> self.tops[pile] & 1:
                if self.sizes[home]:
                    home += 1
                elif self.completes(pile, home):
                    for _ in range(self.capacities[home]):
                        self.shift_by_rule(pile, home)
                else:
                    break

    def completes(self, pile: int, home: int) -> bool:
        """Whether the face-up cards of a pile, read from the top, would fill an empty foundation."""
        if self.sizes[pile] - self.hidden[pile] < self.capacities[home]:
            return False
        top, under = pile * self.stride + self.sizes[pile], faces.NOTHING
        for depth in range(self.capacities[home]):
            if not self.takes[64 * self.kinds[home] + under] >> self.cards[top - depth] & 1:
                return False
            under = self.cards[top - depth]
        return True

    def refill(self) -> None:
        talon = self.talon
        for at in range(0, len(self.refills), 2):
            pile, source = self.refills[at], self.refills[at + 1]
            if self.sizes[pile]:
                continue
            if source >= packing.FROM_WASTE:
                index = talon.turned - (source == packing.FROM_WASTE)
                if 0 <= index < talon.size:
                    self.unseen[pile] = talon.is_unseen(index)
                    self.land_from_talon(index, talon.remove(index), pile)
            elif self.sizes[source]:
                self.unseen[pile] = self.has_unseen_top(source)
                self.shift_by_rule(source, pile)
        if self.refills_waste and talon.turned == 0 and talon.size:
            talon.turn()
            self.refill()

    def undo(self, move: int, record: int) -> None:
        talon = self.talon
        while self.log_size > packing.log_size_of(record):
            self.log_size -= 4
            event, pile = self.log[self.log_size], self.log[self.log_size + 1]
            first, second = self.log[self.log_size + 2], self.log[self.log_size + 3]
            if event == TURNED_UP:
                self.set_hidden(pile, self.hidden[pile] + 1)
            elif event == SHIFTED:
                self.shift(pile, first, 1)
            else:
                self.pop(pile, 1)
                talon.put_back(first, second)
            if self.sizes[pile] == 0:
                self.unseen[pile] = 0
        turned = talon.turned
        if talon.loaded:
            talon.go_to(packing.talon_place_of(record))
        if move < packing.SET and packing.source_of(move) < packing.FROM_WASTE:
            self.shift(packing.target_of(move), packing.source_of(move), packing.detail_of(move))
        elif move == packing.DRAWN:
            for turn in range(min(len(self.deal_targets), turned - talon.turned)):
                self.pop(self.deal_target(turn, talon.size - talon.turned), 1)

    def still_to_deal(self) -> bool:
        """Whether cards are still to be dealt or redealt across the piles."""
        return self.redeals_left > 0 or (self.across and self.talon.turned < self.talon.size)

    def order_of_piles_matters(self) -> bool:
        return self.still_to_deal() and not self.deals_unseen

    def key(self) -> int:
        key = self.hash
        if self.order_of_piles_matters():
            for pile in range(self.tableau_end):
                key = bits.mix(key ^ self.hashes[pile * self.stride + self.sizes[pile]])
        return key ^ self.talon.key(self.reaching) if self.talon.loaded else key

    def family(self) -> int:
        """States are much alike if the same cards have left the stock, as that is the choice that cannot be undone."""
        return self.talon.taken

    def won(self) -> bool:
        if self.cards_in_play != self.kept:
            return False
        # Cards that have been dealt stay in the talon, before its mark.
        return not self.clears_talon or self.talon.size == (self.talon.turned if len(self.deal_targets) else 0)

    def is_draw(self, move: int) -> bool:
        return move == packing.DRAWN

    def save(self, at: int) -> None:
        for pile in range(self.homes_end if self.keys_homes else self.reserves_end):
            size = self.sizes[pile]
            self.snapshots[at] = self.hidden[pile]
            self.snapshots[at + 1] = size
            bottom = pile * self.stride + 1
            for depth in range(size):
                self.snapshots[at + 2 + depth] = self.cards[bottom + depth]
            at += 2 + size
        # A foundation that is left out of the key can be rebuilt from its first card and its size.
        for pile in range(self.homes_end if self.keys_homes else self.reserves_end, self.homes_end):
            self.snapshots[at] = self.tops[pile]
            self.snapshots[at + 1] = self.sizes[pile]
            self.snapshots[at + 2] = self.cards[pile * self.stride + 1]
            at += 3
        if self.talon.loaded:
            self.talon.save(self.snapshots, at)

    def restore(self, at: int) -> None:
        self.log_size = 0
        for pile in range(self.homes_end if self.keys_homes else self.reserves_end):
            size = self.snapshots[at + 1]
            # The next state is mostly like this one, so only what differs is rebuilt.
            kept = 0
            if self.hidden[pile] == self.snapshots[at]:
                most = min(size, self.sizes[pile])
                while kept < most and self.cards[pile * self.stride + 1 + kept] == self.snapshots[at + 2 + kept]:
                    kept += 1
            if kept < self.sizes[pile]:
                self.pop(pile, self.sizes[pile] - kept)
            self.hidden[pile] = self.snapshots[at]
            for depth in range(kept, size):
                self.push(pile, self.snapshots[at + 2 + depth])
            at += 2 + size
        for pile in range(self.homes_end if self.keys_homes else self.reserves_end, self.homes_end):
            if self.tops[pile] != self.snapshots[at]:
                self.rebuild_home(pile, self.snapshots[at + 1], self.snapshots[at + 2])
            at += 3
        # Nothing reads the discards.
        for pile in range(self.homes_end, self.pile_count):
            self.pop(pile, self.sizes[pile])
        if self.talon.loaded:
            self.talon.restore(self.snapshots, at)

    def rebuild_home(self, pile: int, size: int, first: int) -> None:
        kept = min(size, self.sizes[pile]) if self.cards[pile * self.stride + 1] == first else 0
        self.pop(pile, self.sizes[pile] - kept)
        while self.sizes[pile] < size:
            self.push(pile, bits.lowest(self.taken_by(pile)) if self.sizes[pile] else first)
