"""Gaps: one card at a time moves into a gap, and the cards that are out of order may be shuffled."""

from array import array
from functools import lru_cache
from typing import NamedTuple

from core.dealing.shuffler import Shuffler
from core.rules import DRAW, Area, Move, Place, Position, Rules, piles_of
from core.rules.play.dealing import shuffle_key
from core.solver.engine import bits
from core.solver.engine.arrangement import Arrangement
from core.solver.engine.beam import STAGE
from core.solver.engine.memory import ints, words
from core.solver.engine.space import Space
from core.solver.shortcuts import Shortcut
from core.solver.spaces.writing import transfer

# The last two values of `life_of` are for a gap that leads to the first column, and one that follows another gap.
LONGEST_LIFE, ENDLESS, WAITING = 5, 5, 6
# Any other move is 64 times its source, plus its target.
REDEAL = 1 << 12
# A card is 16 times its suit plus its rank, so the next of a suit is one more. The card after a gap would be an ace,
# which is not in play, so nothing fills the place after one.
GAP = 0
TWOS, FIRST_COLUMN = 0x0004000400040004, 0x0001000100010001


class GapWeights(NamedTuple):
    """What each feature of a position adds to its score."""

    unordered: int  # a card that is not in order from a leading two
    broken: int  # a card that does not follow the one before it
    dead: int  # quarters, for the square of the number of gaps that take fewer than two cards
    redeal: int  # each redeal that has been used
    early: int  # quarters, for each column that a card lies before its own
    late: int  # the same, after its own
    king: int  # a king that is not in the last column
    king_early: int  # quarters, for each column before that
    lives: tuple[int, ...]  # a gap, by `life_of`


WEIGHTS = [
    GapWeights(10, 10, 0, 60, 4, 4, 0, 0, (40, 0, 0, 0, 0, 0, 40)),
    GapWeights(13, 10, 30, 120, 10, 24, 33, 4, (40, 20, 15, 10, 5, 0, 10)),
    GapWeights(13, 10, 30, 120, 3, 8, 33, 4, (95, 45, 45, 30, 15, 0, 20)),
]


@lru_cache(maxsize=16)
def _place_costs(weights: GapWeights, ranks: int) -> "array[int]":
    """What a card costs for its column, at 16 times its rank plus the column."""
    costs = array("i", [0]) * 256
    for rank in range(2, ranks + 1):
        for column in range(ranks):
            early = rank - 2 - column
            quarters = early * weights.early if early > 0 else -early * weights.late
            if rank == ranks and early >= 0:
                quarters += early * weights.king_early + 4 * weights.king * (early > 0)
            costs[rank << 4 | column] = quarters // 4
    return costs


def style_of(weights: int, staged: bool) -> int:
    """Every style has all the moves. In a staged one, each redeal starts a new stage of a beam search."""
    return 2 * weights + staged


class GapsSpace(Space):
    """A row is 16 places, so that a place divides into its row and its column as a card does into suit and rank."""

    def __init__(self, rules: Rules, shortcuts: int) -> None:
        super().__init__(rules, shortcuts, 17)
        gaps = piles_of(rules).gaps
        self.width, self.twos_move = rules.ranks, gaps.twos_move
        self.sees_deadlocks = bool(shortcuts & Shortcut.DEAD_ENDS)
        self.passes = piles_of(rules).draw.passes or 1
        # For each row: the twos that may start it.
        self.leaders = words(4)
        for row in range(4):
            self.leaders[row] = bits.bit(16 * gaps.row_suits[row] + 2) if gaps.row_suits else TWOS
        # The place of a card that is not in play is -1.
        self.cards, self.places = ints(64), ints(64)
        # For each number of redeals left: the cards as they lay before that redeal, and its key.
        self.old_cards, self.shuffle_keys = ints(64 * self.passes), words(self.passes)
        self.unordered, self.ends = ints(52), ints(4)
        self.shuffler = Shuffler(bytes(range(52)), "random", 0)
        self.snapshot_size = 89

    def lay_out(self, cards: Arrangement, style: int) -> None:
        self.style = style
        weights = WEIGHTS[style // 2]
        self.unordered_cost, self.break_cost, self.dead_cost, self.redeal_cost = weights[:4]
        self.place_costs, self.life_costs = _place_costs(weights, self.width), array("i", weights.lives)
        self.staged = style % 2 == 1
        self.redeals_left = self.passes - cards.pass_number
        for left in range(1, self.passes):
            self.shuffle_keys[left] = shuffle_key(cards.seed, self.passes - left)
        for slot in range(4 * self.width):
            card = cards.card(slot, 0) // 13 * 16 + cards.card(slot, 0) % 13 + 1 if cards.size(slot) else GAP
            self.cards[slot // self.width * 16 + slot % self.width] = card
        self.survey()

    def survey(self) -> None:
        """Work out `places`, `gaps`, `hash` and `misplacement` from `cards`."""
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
        """How many cards at the start of a row go up in suit from a two that may lead it."""
        first = self.cards[16 * row]
        count = self.leaders[row] >> first & 1
        while count and self.cards[16 * row + count] == first + count:
            count += 1
        return count

    def is_deadlocked(self) -> bool:
        """Whether some king can never reach its column, even if no gap were ever used up (DEAD_ENDS).

        It marks in rounds every place that could ever be a gap. A two could be where it is, or in a marked place of the
        first column. Any other card could be where it is, or in a marked place just after one where the card before it
        in its suit could be. If a card could move, its own place is marked. Each real move is one of these, so by
        induction a king that cannot get to its column here cannot really. It holds only while no redeal is left.

        For example, let a row hold K♠ K♥ and then a gap, and let the other gaps follow the K♦, the K♣ and the Q♥. Only
        the K♥ can move, and the place that it leaves follows a king too. Nothing more is marked, so the K♠ is stuck.
        """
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
                self.unordered[count] = card
                count += 1
        self.shuffler.size = count
        self.shuffler.shuffle(self.shuffle_keys[self.redeals_left])
        count = 0
        for row in range(4):
            self.cards[16 * row + self.ends[row]] = GAP
            for place in range(16 * row + self.ends[row] + 1, 16 * row + self.width):
                self.cards[place] = self.unordered[self.shuffler.deck[count]]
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

    def unordered_cards(self) -> int:
        return 4 * (self.width - 1) - self.in_order(0) - self.in_order(1) - self.in_order(2) - self.in_order(3)

    def won(self) -> bool:
        return self.unordered_cards() == 0

    def score(self) -> int:
        if self.staged:
            return self.disorder() + self.redeals_left * STAGE
        return self.disorder() + (self.passes - 1 - self.redeals_left) * self.redeal_cost

    def disorder(self) -> int:
        score = self.unordered_cost * self.unordered_cards() + self.misplacement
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
        return 100 * self.unordered_cards() + self.disorder() // 4 if self.redeals_left else self.disorder()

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
