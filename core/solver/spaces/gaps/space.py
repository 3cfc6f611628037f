"""Gaps: one card at a time moves into a gap, and the cards that are out of order may be shuffled."""

from core.dealing.shuffler import Shuffler
from core.rules import DRAW, Area, Move, Place, Position, Rules, piles_of
from core.rules.play.dealing import shuffle_key
from core.solver.engine import beam, bits
from core.solver.engine.arrangement import Arrangement
from core.solver.engine.memory import ints, words
from core.solver.engine.space import Space
from core.solver.shortcuts import Shortcut
from core.solver.spaces.gaps import costs
from core.solver.spaces.writing import transfer

# The compiled module needs its own C copies of these.
STAGE, LONGEST_LIFE, ENDLESS, WAITING = beam.STAGE, costs.LONGEST_LIFE, costs.ENDLESS, costs.WAITING
# Any other move is 64 times its source, plus its target.
REDEAL = 1 << 12
# A card is 16 times its suit plus its rank, so the next of a suit is one more. After a gap comes an ace, which is out.
GAP = 0
TWOS, FIRST_COLUMN = 0x0004000400040004, 0x0001000100010001


class GapsSpace(Space):
    """A row is 16 places, so that a place divides into its row and its column as a card does into suit and rank."""

    def __init__(self, rules: Rules, shortcuts: int) -> None:
        super().__init__(rules, shortcuts, 17)
        gaps = piles_of(rules).gaps
        self.width, self.twos_move = rules.ranks, gaps.twos_move
        self.sees_deadlocks = bool(shortcuts & Shortcut.DEAD_ENDS)
        self.passes = piles_of(rules).draw.passes or 1
        # By row, the twos that may start it.
        self.leaders = words(4)
        for row in range(4):
            self.leaders[row] = bits.bit(16 * gaps.row_suits[row] + 2) if gaps.row_suits else TWOS
        # The place of a card that is not in play is -1.
        self.cards, self.places = ints(64), ints(64)
        # By the number of redeals left: the cards as they lay before that redeal, and its key.
        self.old_cards, self.shuffle_keys = ints(64 * self.passes), words(self.passes)
        self.loose, self.ends = ints(52), ints(4)
        self.shuffler = Shuffler(bytes(range(52)), "random", 0)
        self.snapshot_size = 89

    def lay_out(self, cards: Arrangement, style: int) -> None:
        self.style = style
        weights = costs.weights_for(style)
        self.loose_cost, self.break_cost, self.dead_cost, self.redeal_cost = weights[:4]
        self.place_costs, self.life_costs = costs.place_costs(weights, self.width), costs.life_costs(weights)
        self.staged = costs.is_staged(style)
        self.redeals_left = self.passes - cards.pass_number
        for left in range(1, self.passes):
            self.shuffle_keys[left] = shuffle_key(cards.seed, self.passes - left)
        for slot in range(4 * self.width):
            card = cards.card(slot, 0) // 13 * 16 + cards.card(slot, 0) % 13 + 1 if cards.size(slot) else GAP
            self.cards[slot // self.width * 16 + slot % self.width] = card
        self.survey()

    def survey(self) -> None:
        """Work out all else from `cards`."""
        self.hash = self.gaps = self.misplacement = 0
        for card in range(64):
            self.places[card] = -1
        for place in range(64):
            card = self.cards[place]
            if card != GAP:
                self.places[card] = place
                self.hash ^= bits.mix(card << 6 | place)
                self.misplacement += self.cost_at(place)
            elif place & 15 < self.width:
                self.gaps |= bits.bit(place)

    def in_order(self, row: int) -> int:
        first = self.cards[16 * row]
        count = self.leaders[row] >> first & 1
        while count and self.cards[16 * row + count] == first + count:
            count += 1
        return count

    def is_deadlocked(self) -> bool:
        """Whether a king cannot reach its column even if every place that falls empty stays so."""
        vacated, last = self.gaps, 0
        while vacated != last:
            last, arrived = vacated, 0
            for suit in range(4):
                wanted = FIRST_COLUMN
                for card in range(16 * suit + 2, 16 * suit + self.width + 1):
                    origin, targets = bits.bit(self.places[card]), wanted & vacated
                    vacated |= origin if targets else 0
                    wanted = bits.wrap((origin | targets) << 1)
                arrived += wanted >> (self.width - 1) & FIRST_COLUMN != 0
            if arrived == 4:
                return False
        return True

    def generate(self) -> int:
        self.listed = 0
        if self.sees_deadlocks and not self.redeals_left and self.is_deadlocked():
            return 0
        gaps = self.gaps
        while gaps:
            gap = bits.lowest(gaps)
            gaps &= gaps - 1
            fillers = bits.bit(self.cards[gap - 1] + 1) if gap & 15 else self.leaders[gap >> 4]
            while fillers:
                card = bits.lowest(fillers)
                fillers &= fillers - 1
                source = self.places[card]
                if source >= 0 and (source & 15 or self.twos_move or not self.leaders[source >> 4] >> card & 1):
                    self.list_move(source << 6 | gap, STAGE if self.staged else self.rating(card, source, gap))
        if self.redeals_left:
            self.list_move(REDEAL, 2 * STAGE if self.staged else -100)
        return self.listed

    def rating(self, card: int, source: int, gap: int) -> int:
        rating = 40 if self.in_order(gap >> 4) == gap & 15 else 0
        if source & 15 == 0:
            return rating + (-80 if card & 15 == 2 else 20)
        return rating - (30 if self.places[self.cards[source - 1] + 1] < 0 else 0)

    def shift(self, source: int, target: int) -> None:
        before = self.cost_at(source) + self.cost_at(source + 1)
        card, self.cards[source] = self.cards[source], GAP
        self.misplacement += self.cost_at(source + 1) - before - self.cost_at(target + 1)
        self.cards[target], self.places[card] = card, target
        self.misplacement += self.cost_at(target) + self.cost_at(target + 1)
        self.gaps ^= bits.bit(source) | bits.bit(target)
        self.hash ^= bits.mix(card << 6 | source) ^ bits.mix(card << 6 | target)

    def make(self, move: int) -> int:
        if move == REDEAL:
            self.redeal()
        else:
            self.shift(move >> 6, move & 63)
        return 0

    def redeal(self) -> None:
        for row in range(4):
            self.ends[row] = self.in_order(row)
        count = 0
        for card in range(64):
            self.old_cards[64 * self.redeals_left + card] = self.cards[card]
            place = self.places[card]
            if place >= 0 and place & 15 >= self.ends[place >> 4]:
                self.loose[count] = card
                count += 1
        self.shuffler.size = count
        self.shuffler.shuffle(self.shuffle_keys[self.redeals_left])
        count = 0
        for row in range(4):
            self.cards[16 * row + self.ends[row]] = GAP
            for place in range(16 * row + self.ends[row] + 1, 16 * row + self.width):
                self.cards[place] = self.loose[self.shuffler.deck[count]]
                count += 1
        self.redeals_left -= 1
        self.survey()

    def undo(self, move: int, record: int) -> None:
        if move != REDEAL:
            self.shift(move & 63, move >> 6)
            return
        self.redeals_left += 1
        for place in range(64):
            self.cards[place] = self.old_cards[64 * self.redeals_left + place]
        self.survey()

    def key(self) -> int:
        return self.hash ^ self.redeals_left

    def loose_cards(self) -> int:
        return 4 * (self.width - 1) - self.in_order(0) - self.in_order(1) - self.in_order(2) - self.in_order(3)

    def won(self) -> bool:
        return self.loose_cards() == 0

    def score(self) -> int:
        if self.staged:
            return self.disorder() + self.redeals_left * STAGE
        return self.disorder() + (self.passes - 1 - self.redeals_left) * self.redeal_cost

    def disorder(self) -> int:
        score = self.loose_cost * self.loose_cards() + self.misplacement
        gaps, dead = self.gaps, 0
        while gaps:
            life = self.life_of(bits.lowest(gaps))
            score += self.life_costs[life]
            dead += life < 2
            gaps &= gaps - 1
        return score + self.dead_cost * dead * dead // 4

    def life_of(self, gap: int) -> int:
        """How many cards could move in turn, each into the gap that the last left; or ENDLESS, or WAITING."""
        for life in range(LONGEST_LIFE):
            if gap & 15 == 0:
                return ENDLESS
            before = self.cards[gap - 1]
            if before == GAP:
                return LONGEST_LIFE - 1 if life else WAITING
            gap = self.places[before + 1]
            if gap < 0:
                return life
        return LONGEST_LIFE - 1

    def cost_at(self, place: int) -> int:
        """What a card adds to the score by lying here, after the card that it has before it."""
        card = self.cards[place]
        if card == GAP:
            return 0
        follows = card == self.cards[place - 1] + 1 if place & 15 else self.leaders[place >> 4] >> card & 1 != 0
        return self.place_costs[(card & 15) << 4 | place & 15] + (0 if follows else self.break_cost)

    def family(self) -> int:
        """Which cards lead, and where the kings lie."""
        key = 0
        for row in range(4):
            key = key << 12 | self.cards[16 * row] << 6 | self.places[16 * row + self.width]
        return key

    def prospect(self) -> int:
        """A shuffle leaves nothing of a position but the cards that are in order."""
        return 100 * self.loose_cards() + self.disorder() // 4 if self.redeals_left else self.disorder()

    def concealed(self) -> int:
        return self.redeals_left

    def is_draw(self, move: int) -> bool:
        return move == REDEAL

    def save(self, at: int) -> None:
        for place in range(64):
            self.snapshots[at + place] = self.cards[place]
        bits.store(self.snapshots, at + 64, self.hash)
        bits.store(self.snapshots, at + 72, self.gaps)
        bits.store(self.snapshots, at + 80, self.misplacement)
        self.snapshots[at + 88] = self.redeals_left

    def restore(self, at: int) -> None:
        for place in range(64):
            card = self.cards[place] = self.snapshots[at + place]
            self.places[card] = place
        self.places[GAP] = -1
        self.hash, self.gaps = bits.fetch(self.snapshots, at + 64), bits.fetch(self.snapshots, at + 72)
        self.misplacement, self.redeals_left = bits.fetch(self.snapshots, at + 80), self.snapshots[at + 88]

    def literal_moves(self, position: Position, line: list[int]) -> list[Move]:
        places = [Place(Area.TABLEAU, (place >> 4) * self.width + (place & 15)) for place in range(64)]
        return [DRAW if move == REDEAL else transfer(places[move >> 6], places[move & 63]) for move in line]
