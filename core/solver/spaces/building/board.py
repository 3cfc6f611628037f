"""Any building game as flat arrays, with make and undo. `general` adds the choice of moves."""

from core.rules import Position, Rules
from core.rules.choices import Refill, Stock
from core.solver.engine import bits
from core.solver.engine.memory import ints, words
from core.solver.engine.space import Space
from core.solver.plan import Shortcut
from core.solver.spaces.building import codes
from core.solver.spaces.building.talon import Talon
from core.solver.spaces.building.traits import faces_by_card, parent_masks, pass_limit, safe_gaps

TALON, HOME, TURN, NOTHING = codes.TALON, codes.HOME, codes.TURN, codes.NOTHING
ONE_OF_EACH_SUIT = codes.ONE_OF_EACH_SUIT
# What the rules do by themselves is logged for undo, as kind | pile << 2 | detail << 8.
FLIPPED, SUIT_LEFT, FROM_RESERVE, FROM_TALON = 0, 1, 2, 3


class Board(Space):
    """Each place in a pile keeps a summary of the pile up to it, so that a move costs only the cards that it moves."""

    def __init__(self, rules: Rules, shortcuts: int) -> None:
        self.deck_size = len(rules.deck)
        self.tableau_end = len(rules.piles)
        self.cells_end = self.tableau_end + rules.cells
        self.pile_count = self.cells_end + len(rules.reserves)
        sources = 2 * self.deck_size + self.pile_count + 8
        super().__init__(rules, shortcuts, sources * (self.tableau_end + rules.cells + 1))
        self.ranks = rules.ranks
        self.suits = rules.suits
        self.copies = 4 * rules.decks // rules.suits
        self.suits_leave = rules.suits_leave
        self.across = rules.stock is Stock.ACROSS
        self.refill_reserve = rules.refill is Refill.RESERVE
        self.refill_talon = rules.refill is Refill.WASTE
        self.reaching = rules.stock is Stock.WASTE and not self.refill_talon and bool(shortcuts & Shortcut.REACH_STOCK)
        self.symmetric = bool(shortcuts & Shortcut.SYMMETRY)
        gaps = safe_gaps(rules) if shortcuts & Shortcut.SAFE_MOVES else None
        self.has_safe_moves = gaps is not None
        self.opposite_gap, self.twin_gap, self.or_opposite_level = gaps or (0, 0, False)
        self.parents = parent_masks(rules.build, rules.direction, rules.ranks)
        self.talon = Talon(rules.draw, pass_limit(rules), self.deck_size)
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
        # The cards on each foundation: `copies` of them for a suit, the highest first.
        self.homes = ints(4 * self.copies)
        self.log = ints(3 * self.deck_size + 8)
        self.snapshot_size = 2 * self.pile_count + 4 * self.copies + self.deck_size + 3
        self.snapshot_size += 0 if rules.stock is Stock.NONE else 2 * self.deck_size
        # The bits of a face that count in the key. Only a lossy style leaves any out.
        self.keyed_bits = 63
        self.card_cost = self.break_cost = self.disorder_cost = self.run_cost = self.block_cost = 0
        self.pile_cost = self.cell_cost = self.reserve_cost = self.high_cost = self.low_cost = self.stranded_cost = 0

    def load(self, position: Position, style: int) -> None:
        self.style = style
        faces = faces_by_card(position.base, self.ranks)
        line = [faces[card] for card in position.waste + position.stock]
        self.talon.load(line, len(position.waste), position.pass_number - 1)
        self.clear()
        for pile, cards in enumerate(position.tableau + position.cells + position.reserves):
            self.hidden[pile] = position.face_down[pile] if pile < self.tableau_end else 0
            for card in cards:
                self.push(pile, faces[card])
        for slot in range(4 * self.copies):
            self.homes[slot] = 0 if slot < self.suits * self.copies else self.ranks
        for foundation in position.foundations:
            for card in foundation:
                self.send_home(faces[card])
        self.survey_homes()

    def clear(self) -> None:
        self.tableau_hash = self.cost = self.log_size = 0
        self.cards_out = self.deck_size
        for pile in range(self.pile_count):
            self.sizes[pile] = 0
            self.tops[pile] = self.cards[pile * self.stride] = NOTHING
            # Piles that start from the same hash are interchangeable.
            kind = 0 if pile < self.tableau_end else 1 if pile < self.cells_end else 2 + pile
            self.hashes[pile * self.stride] = bits.mix(kind if self.symmetric else 2 + pile)
            self.tableau_hash = bits.wrap(self.tableau_hash + self.hashes[pile * self.stride])

    def push(self, pile: int, card: int) -> None:
        at = pile * self.stride + self.sizes[pile]
        under = self.cards[at]
        seen = self.below[at]
        is_hidden = self.sizes[pile] < self.hidden[pile]
        summary = bits.mix(self.hashes[at] ^ ((card & self.keyed_bits) + 64 * is_hidden))
        self.tableau_hash = bits.wrap(self.tableau_hash + summary - self.hashes[at])
        cost = self.card_cost
        if pile >= self.tableau_end:
            cost += self.cell_cost + (card & 15) * self.high_cost // 8 if pile < self.cells_end else self.reserve_cost
        elif under == NOTHING:
            cost += self.pile_cost + (self.ranks - 1 - (card & 15)) * self.low_cost // 8
        else:
            lower = bits.bit(card & 15) - 1
            built = self.parents[card] >> under & 1
            if not built:
                cost += self.break_cost + (self.stranded_cost if seen & self.parents[card] else 0)
            elif self.suits_leave and under != card + 1:
                cost += self.break_cost * 2 // 3
            if seen & (lower * ONE_OF_EACH_SUIT):
                cost += self.run_cost if built else self.disorder_cost
                cost += self.block_cost if seen & (lower << (card & 48)) else 0
        self.cost += cost
        self.cards[at + 1] = self.tops[pile] = card
        self.hashes[at + 1] = summary
        self.below[at + 1] = seen | bits.bit(card)
        self.costs[at + 1] = self.costs[at] + cost
        self.sizes[pile] += 1

    def pop(self, pile: int, count: int) -> int:
        """Take cards off a pile, and return the place of the lowest. They stay readable there until a push."""
        top = pile * self.stride + self.sizes[pile]
        self.tableau_hash = bits.wrap(self.tableau_hash + self.hashes[top - count] - self.hashes[top])
        self.cost += self.costs[top - count] - self.costs[top]
        self.sizes[pile] -= count
        self.tops[pile] = self.cards[top - count]
        return top - count + 1

    def shift(self, source: int, target: int, count: int) -> None:
        at = self.pop(source, count)
        for place in range(at, at + count):
            self.push(target, self.cards[place])

    def set_hidden(self, pile: int, count: int) -> None:
        """Turn the top card up or down."""
        self.hidden[pile] = count
        self.shift(pile, pile, 1)

    def send_home(self, card: int) -> None:
        slot = (card >> 4) * self.copies
        while self.homes[slot] != card & 15:
            slot += 1
        self.homes[slot] += 1
        self.cards_out -= 1

    def fetch_back(self, card: int) -> None:
        slot = ((card >> 4) + 1) * self.copies - 1
        while self.homes[slot] != (card & 15) + 1:
            slot -= 1
        self.homes[slot] -= 1
        self.cards_out += 1

    def survey_homes(self) -> None:
        """Work out which faces can go home, and which of those are safe there."""
        self.wanted = self.safe = 0
        if self.suits_leave:
            return
        copies = self.copies
        for suit in range(4):
            for slot in range(suit * copies, (suit + 1) * copies):
                self.wanted |= bits.bit(16 * suit + self.homes[slot])
            # With several copies of a card, a suit counts by its lowest foundation.
            height = self.homes[(suit + 1) * copies - 1]
            opposite = min(self.homes[((suit ^ 1) + 1) * copies - 1], self.homes[((suit ^ 3) + 1) * copies - 1])
            twin = self.homes[((suit ^ 2) + 1) * copies - 1]
            if self.has_safe_moves and (
                (height <= opposite + self.opposite_gap and height <= twin + self.twin_gap)
                or (self.or_opposite_level and height <= opposite)
            ):
                self.safe |= bits.bit(16 * suit + height)

    def make(self, move: int) -> int:
        source, target, detail = move & 63, move >> 6 & 63, move >> 12
        talon = self.talon
        record = self.log_size << 10 | talon.place()
        if source < TALON and target < TALON:
            self.shift(source, target, detail)
        elif source == TURN:
            self.turn_stock()
        else:
            if source == TALON:
                card = talon.take(detail)
                record |= bits.wrap(card) << 32
                card &= 255
            elif source == HOME:
                card = detail
                self.fetch_back(card)
            else:
                card = self.cards[self.pop(source, 1)]
                record |= bits.wrap(card) << 32
            if target == HOME:
                self.send_home(card)
            else:
                self.push(target, card)
            if source == HOME or target == HOME:
                self.survey_homes()
        if source < self.tableau_end:
            self.turn_up(source)
        if self.suits_leave:
            self.take_off_suits()
        if self.refill_reserve or self.refill_talon:
            self.refill()
        return record

    def turn_stock(self) -> None:
        talon = self.talon
        if not self.across:
            talon.turn()
            return
        for pile in range(min(self.tableau_end, talon.size - talon.turned)):
            self.push(pile, talon.entries[talon.turned] & 255)
            talon.turned += 1

    def note(self, kind: int, pile: int, detail: int) -> None:
        self.log[self.log_size] = kind | pile << 2 | detail << 8
        self.log_size += 1

    def turn_up(self, pile: int) -> None:
        if self.hidden[pile] and self.hidden[pile] == self.sizes[pile]:
            self.set_hidden(pile, self.hidden[pile] - 1)
            self.note(FLIPPED, pile, 0)

    def take_off_suits(self) -> None:
        for pile in range(self.tableau_end):
            while self.shows_whole_suit(pile):
                ace = self.tops[pile]
                self.pop(pile, self.ranks)
                self.cards_out -= self.ranks
                self.note(SUIT_LEFT, pile, ace)
                self.turn_up(pile)

    def shows_whole_suit(self, pile: int) -> bool:
        ace = self.tops[pile]
        if ace & 15 or self.sizes[pile] - self.hidden[pile] < self.ranks:
            return False
        top = pile * self.stride + self.sizes[pile]
        height = 1
        while height < self.ranks and self.cards[top - height] == ace + height:
            height += 1
        return height == self.ranks

    def refill(self) -> None:
        talon = self.talon
        for pile in range(self.tableau_end):
            if self.sizes[pile]:
                continue
            if self.refill_reserve and self.sizes[self.cells_end]:
                self.shift(self.cells_end, pile, 1)
                self.note(FROM_RESERVE, pile, 0)
            elif self.refill_talon and talon.size:
                index = max(talon.turned - 1, 0)
                entry = talon.remove(index)
                self.push(pile, entry & 255)
                self.note(FROM_TALON, pile, entry << 7 | index)

    def undo_logged(self, event: int) -> None:
        kind, pile, detail = event & 3, event >> 2 & 63, event >> 8
        if kind == FLIPPED:
            self.set_hidden(pile, self.hidden[pile] + 1)
        elif kind == SUIT_LEFT:
            for step in range(self.ranks):
                self.push(pile, detail + self.ranks - 1 - step)
            self.cards_out += self.ranks
        elif kind == FROM_RESERVE:
            self.shift(pile, self.cells_end, 1)
        else:
            self.pop(pile, 1)
            self.talon.put_back(detail & 127, detail >> 7)

    def undo(self, move: int, record: int) -> None:
        source, target, detail = move & 63, move >> 6 & 63, move >> 12
        log_size = record >> 10 & 1023
        while self.log_size > log_size:
            self.log_size -= 1
            self.undo_logged(self.log[self.log_size])
        if source < TALON and target < TALON:
            self.shift(target, source, detail)
        elif source != TURN:
            entry = record >> 32
            if target == HOME:
                self.fetch_back(entry & 255)
            else:
                self.pop(target, 1)
            if source == TALON:
                self.talon.put_back(detail, entry)
            elif source == HOME:
                self.send_home(detail)
            else:
                self.push(source, entry)
            if source == HOME or target == HOME:
                self.survey_homes()
        elif self.across:
            before = record >> 3 & 127
            for pile in range(self.talon.turned - before):
                self.pop(pile, 1)
        if self.talon.loaded:
            self.talon.go_to(record & 1023)

    def still_to_deal(self) -> bool:
        """Whether cards are still to be dealt across the piles, which makes their order matter."""
        return self.across and self.talon.turned < self.talon.size

    def key(self) -> int:
        key = self.tableau_hash
        if self.still_to_deal():
            for pile in range(self.tableau_end):
                key = bits.mix(key ^ self.hashes[pile * self.stride + self.sizes[pile]])
        return key ^ self.talon.key(self.reaching) if self.talon.loaded else key

    def won(self) -> bool:
        return self.cards_out == 0

    def save(self, at: int) -> None:
        for slot in range(4 * self.copies):
            self.snapshots[at + slot] = self.homes[slot]
        at += 4 * self.copies
        for pile in range(self.pile_count):
            size = self.sizes[pile]
            self.snapshots[at] = self.hidden[pile]
            self.snapshots[at + 1] = size
            bottom = pile * self.stride + 1
            for depth in range(size):
                self.snapshots[at + 2 + depth] = self.cards[bottom + depth]
            at += 2 + size
        if self.talon.loaded:
            self.talon.save(self.snapshots, at)

    def restore(self, at: int) -> None:
        for slot in range(4 * self.copies):
            self.homes[slot] = self.snapshots[at + slot]
        at += 4 * self.copies
        self.log_size = self.cards_out = 0
        for pile in range(self.pile_count):
            size = self.snapshots[at + 1]
            # The next state is mostly like this one, so only what differs is rebuilt.
            kept = 0
            if self.hidden[pile] == self.snapshots[at]:
                most = min(size, self.sizes[pile])
                while kept < most and self.cards[pile * self.stride + 1 + kept] == self.snapshots[at + 2 + kept]:
                    kept += 1
            self.pop(pile, self.sizes[pile] - kept)
            self.hidden[pile] = self.snapshots[at]
            for depth in range(kept, size):
                self.push(pile, self.snapshots[at + 2 + depth])
            self.cards_out += size
            at += 2 + size
        if self.talon.loaded:
            self.talon.restore(self.snapshots, at)
        self.cards_out += self.talon.size - (self.talon.turned if self.across else 0)
        self.survey_homes()
