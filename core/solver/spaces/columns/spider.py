"""Spider and its kin: any suit builds, a run lifts (mostly in one suit only), and a whole suit leaves by itself.

The exact style has the referee's moves, and two shortcuts: `cannot_deal`, and the symmetry in `key`. Wins come from
beam searches in the lossy styles, which finish with each deal from the stock before they go on to the next. Those carry
several runs at once by way of empty piles, split a run only for a reason, and can fill the spaces and deal in one step.
"""

from itertools import groupby

from core.cards import Card, Pile
from core.rules import DRAW, Area, Move, Position, Rules, Transfer, piles_of, referee_for
from core.rules.model.words import Lift, Spaces
from core.solver.engine import bits
from core.solver.engine.arrangement import Arrangement
from core.solver.engine.beam import STAGE
from core.solver.engine.memory import ints, words
from core.solver.engine.space import Space
from core.solver.shortcuts import Shortcut
from core.solver.spaces.columns import weights
from core.solver.spaces.columns.weights import BOLD, SHIFTING
from core.solver.spaces.writing import carried

# A move is a transfer, or one of these. LEAVE is added to a source.
DEAL = 1 << 14
LEAVE = 1 << 15
# This moves no card, but is followed by safe moves that fill every space and then deal.
FILL_UP = 1 << 16
# The cost of having too few cards to fill the piles for a deal.
HOPELESS = 10_000


def transfer_of(source: int, target: int, count: int) -> int:
    return count << 10 | target << 5 | source


def source_of(move: int) -> int:
    return move & 31


def target_of(move: int) -> int:
    return move >> 5 & 31


def count_of(move: int) -> int:
    return move >> 10


def record_of(ace: int, turned: int) -> int:
    """The ace of a suit that left, and 1 if a card was turned up. The record of a transfer is the latter alone."""
    return ace << 1 | turned


def ace_of(record: int) -> int:
    return record >> 1


def turned_by(record: int) -> int:
    return record & 1


def coded(card: Card) -> int:
    return card // 13 * 16 + card % 13 + 1


def _suit_runs(cards: Pile) -> list[int]:
    """The lengths of the parts of a run that are in one suit, from the bottom."""
    return [len(list(run)) for _, run in groupby(card + depth for depth, card in enumerate(cards))]


class SpiderSpace(Space):
    """A card is `suit * 16 + rank`. Each pile is a stretch of places, the first of which is its floor and holds 0.

    Every place keeps totals for the pile up to there, so taking cards off costs nothing.
    """

    def __init__(self, rules: Rules, shortcuts: int) -> None:
        described = piles_of(rules)
        piles, rule = len(described.tableau), described.tableau[0]
        super().__init__(rules, shortcuts, piles * piles * rules.ranks + 1)
        self.piles = piles
        self.ranks = rules.ranks
        self.stride = len(rules.deck) + 1
        self.lowest_into_space = {Spaces.ANY: 1, Spaces.KING: rules.ranks, Spaces.NONE: rules.ranks + 1}[rule.spaces]
        self.deal_to_spaces = described.draw.onto_spaces
        self.lifts_mixed_runs = rule.lift is Lift.RUN
        self.symmetry = bool(shortcuts & Shortcut.SYMMETRY)
        self.sees_dead_ends = bool(shortcuts & Shortcut.DEAD_ENDS)
        self.snapshot_size = 2 * piles + len(rules.deck) + 2
        # For each place: its card, the length of the run in suit that ends there, and the pile's totals up to there.
        self.cards = ints(piles * self.stride)
        self.runs = ints(piles * self.stride)
        self.blocks = ints(piles * self.stride)
        self.costs = ints(piles * self.stride)
        self.hashes = words(piles * self.stride)
        # For each pile: the place of its top card, how many cards are face down, and its share of the score.
        self.tops = ints(piles)
        self.hidden = ints(piles)
        self.pile_costs = ints(piles)
        # For each rank, the set of piles with such a card on top, with the empty ones at 0. Valid only in `generate`.
        self.topped_by = ints(16)
        self.stock = ints(self.stride)
        self.set_style(self.style)

    def lay_out(self, cards: Arrangement, style: int) -> None:
        if style != self.style:
            self.set_style(style)
        self.stock_size = cards.size(cards.stock)
        for index in range(self.stock_size):
            self.stock[index] = coded(cards.card(cards.stock, index))
        self.deals_left = self.deals = (self.stock_size + self.piles - 1) // self.piles
        self.suits_left = self.complete = self.cost = 0
        self.is_filling = False
        for pile in range(cards.reserves_end, cards.waste):
            self.suits_left += cards.size(pile) == 0
        for pile in range(self.piles):
            self.tops[pile] = pile * self.stride
            self.hidden[pile] = cards.face_down(pile)
            self.pile_costs[pile] = 0
            for depth in range(cards.size(pile)):
                self.push(pile, coded(cards.card(pile, depth)))
            self.update_pile(pile)

    def set_style(self, style: int) -> None:
        self.style = style
        self.is_lossy = style >= BOLD
        # FILL_UP is offered from this many spaces. A beam fills one or two better by itself, but gets lost among more.
        self.fills_from = self.piles + 1
        if self.is_lossy and self.lowest_into_space == 1:
            self.fills_from = 3 if style < SHIFTING else 1
        self.keeps_piles = BOLD <= style < SHIFTING
        costs = weights.weights_for(style)
        self.link_costs = weights.link_costs(costs, self.ranks)
        self.block_costs = weights.block_costs(costs)
        self.face_down_cost = costs.face_down
        self.suit_cost = costs.suit_left

    def literal_moves(self, position: Position, line: list[int]) -> list[Move]:
        referee, piles = referee_for(self.rules), position.places(Area.TABLEAU)
        moves: list[Move] = []
        for move in line:
            steps: list[Move] = [DRAW] * (move == DEAL)
            if move < DEAL and self.lifts_mixed_runs:
                steps = [Transfer(piles[source_of(move)], piles[target_of(move)], count_of(move))]
            elif move < DEAL:
                source, target = piles[source_of(move)], piles[target_of(move)]
                spaces = [pile for pile in piles if not position.pile(pile) and pile != target]
                steps = carried(source, target, _suit_runs(position.pile(source)[-count_of(move) :]), spaces)
            for step in steps:
                position = referee.perform(position, step)
            moves += steps
        return moves

    def push(self, pile: int, card: int) -> None:
        place = self.tops[pile]
        under = self.cards[place]
        self.tops[pile] = place + 1
        self.cards[place + 1] = card
        self.runs[place + 1] = self.runs[place] + 1 if under == card + 1 else 1
        self.blocks[place + 1] = self.blocks[place] + ((under & 15) != (card & 15) + 1)
        self.costs[place + 1] = self.costs[place] + self.link_costs[under * 64 + card]
        self.hashes[place + 1] = bits.mix(self.hashes[place] ^ card)

    def update_pile(self, pile: int) -> None:
        """Bring the score, and the set of piles with a suit to take off, up to date with a changed pile."""
        top = self.tops[pile]
        cost = self.costs[top] + self.block_costs[self.blocks[top]] + self.hidden[pile] * self.face_down_cost
        self.cost += cost - self.pile_costs[pile]
        self.pile_costs[pile] = cost
        self.complete &= ~(1 << pile)
        if self.runs[top] == self.ranks and self.face_up(pile) >= self.ranks:
            self.complete |= 1 << pile

    def face_up(self, pile: int) -> int:
        return self.tops[pile] - pile * self.stride - self.hidden[pile]

    def take_off(self, pile: int, count: int) -> int:
        """Remove cards, and return 1 if that turns one up."""
        self.tops[pile] -= count
        turned = 1 if self.hidden[pile] > 0 and self.face_up(pile) == 0 else 0
        self.hidden[pile] -= turned
        self.update_pile(pile)
        return turned

    def transfer(self, source: int, target: int, count: int) -> int:
        for place in range(self.tops[source] - count + 1, self.tops[source] + 1):
            self.push(target, self.cards[place])
        self.update_pile(target)
        return self.take_off(source, count)

    def safe_move(self) -> int:
        # Not a shortcut: the rules take a suit off by themselves.
        if self.complete:
            return LEAVE | bits.lowest(self.complete)
        return self.next_filling() if self.is_filling else -1

    def next_filling(self) -> int:
        """The cheapest move to the first space, given the cards to be dealt; or the deal, once all are full."""
        space = 0
        while space < self.piles and self.cards[self.tops[space]]:
            space += 1
        if space == self.piles:
            return DEAL
        best, best_gain = -1, -STAGE
        for source in range(self.piles):
            top = self.tops[source]
            for count in range(1, min(self.runs[top], self.face_up(source), top - source * self.stride - 1) + 1):
                gain = self.gain(source, space, count) + self.dealing_cost(source, top)
                gain -= self.dealing_cost(source, top - count) + self.dealing_cost(space, top)
                if gain > best_gain:
                    best, best_gain = transfer_of(source, space, count), gain
        self.is_filling = best >= 0
        return best

    def next_in_stock(self) -> int:
        return (self.deals - self.deals_left) * self.piles

    def dealing_cost(self, pile: int, place: int) -> int:
        """What the next card for a pile would cost, if it fell on the card that is now in this place."""
        index = self.next_in_stock() + pile
        return self.link_costs[self.cards[place] * 64 + self.stock[index]] if index < self.stock_size else 0

    def cannot_deal(self) -> bool:
        """Whether the stock can never be dealt, so that the game is lost (DEAD_ENDS).

        This is where every pile must hold a card before a deal. With only K♠ Q♠ J♠ on ten piles, say, seven stay empty
        however the cards are moved, and only a deal could bring more.
        """
        if self.deal_to_spaces or self.deals_left == 0:
            return False
        undealt = self.stock_size - self.next_in_stock()
        return self.suits_left * self.ranks - undealt < self.piles

    def make(self, move: int) -> int:
        if move < DEAL:
            return self.transfer(source_of(move), target_of(move), count_of(move))
        if move == FILL_UP:
            self.is_filling = True
            return 0
        if move == DEAL:
            self.is_filling = False
            first = self.next_in_stock()
            self.deals_left -= 1
            for pile in range(min(self.piles, self.stock_size - first)):
                self.push(pile, self.stock[first + pile])
                self.update_pile(pile)
            return 0
        ace = self.cards[self.tops[source_of(move)]]
        self.suits_left -= 1
        return record_of(ace, self.take_off(source_of(move), self.ranks))

    def undo(self, move: int, record: int) -> None:
        if move == FILL_UP:
            return
        if move == DEAL:
            self.deals_left += 1
            for pile in range(min(self.piles, self.stock_size - self.next_in_stock())):
                self.take_off(pile, 1)
            return
        pile = source_of(move)
        self.hidden[pile] += turned_by(record)
        if move < DEAL:
            self.transfer(target_of(move), pile, count_of(move))
            return
        self.suits_left += 1
        for below in range(self.ranks):
            self.push(pile, ace_of(record) + self.ranks - 1 - below)
        self.update_pile(pile)

    def generate(self) -> int:
        for rank in range(16):
            self.topped_by[rank] = 0
        for pile in range(self.piles):
            self.topped_by[self.cards[self.tops[pile]] & 15] |= 1 << pile
        spaces = self.topped_by[0]
        self.listed = 0
        if self.sees_dead_ends and self.cannot_deal():
            return 0
        for pile in range(self.piles):
            if not spaces >> pile & 1:
                self.list_moves_from(pile, spaces)
        if self.deals_left and (self.deal_to_spaces or not spaces):
            self.list_move(DEAL, self.deal_gain())
        elif self.deals_left and bits.count(spaces) >= self.fills_from:
            self.list_move(FILL_UP, STAGE)
        return self.listed

    def list_moves_from(self, source: int, spaces: int) -> None:
        top = self.tops[source]
        face_up = self.face_up(source)
        # Once nothing more will be dealt, one empty pile is as good as another.
        alike = self.symmetry and self.deals_left == 0
        open_spaces = spaces & -spaces if alike else spaces
        # A lossy style also carries several runs at once, and each empty pile doubles how many.
        most_runs = 1 << bits.count(spaces) if self.is_lossy and self.lowest_into_space == 1 else 1
        if self.lifts_mixed_runs:
            most_runs = 2 * self.ranks
        runs = 1
        for count in range(1, face_up + 1):
            card = self.cards[top - count + 1]
            under = self.cards[top - count]
            splits = under == card + 1 and count < face_up
            targets = self.topped_by[(card & 15) + 1]
            if (card & 15) >= self.lowest_into_space and (runs == 1 or 2 * runs <= most_runs):
                targets |= 0 if (alike or self.keeps_piles) and under == 0 else open_spaces
            while targets:
                target = bits.lowest(targets)
                targets &= targets - 1
                if not (self.is_lossy and splits) or self.is_worth_splitting(top - count, target):
                    self.list_move(transfer_of(source, target, count), self.gain(source, target, count))
            if not splits:
                runs += 1
                if runs > most_runs or (under & 15) != (card & 15) + 1:
                    break

    def is_worth_splitting(self, place: int, target: int) -> bool:
        """Whether to break a run above this place: for a longer run, or to fill a space so as to deal."""
        top = self.tops[target]
        if self.cards[top] == 0:
            return self.deals_left > 0 and not self.deal_to_spaces
        return self.cards[top] == self.cards[place] and self.runs[top] > self.runs[place]

    def gain(self, source: int, target: int, count: int) -> int:
        """How far a transfer lowers the score. One that completes a suit is rated above any other."""
        top = self.tops[source]
        cut = top - count
        landing = self.tops[target]
        card = self.cards[cut + 1]
        onto = self.cards[landing]
        if onto == card + 1 and self.runs[landing] + count == self.ranks and self.runs[top] >= count:
            return self.cost
        gain = self.link_costs[self.cards[cut] * 64 + card] - self.link_costs[onto * 64 + card]
        gain += self.block_costs[self.blocks[top]] - self.block_costs[self.blocks[cut]]
        if onto == 0:
            gain -= self.block_costs[1]
        if self.hidden[source] and count == self.face_up(source):
            gain += self.face_down_cost
        return gain

    def deal_gain(self) -> int:
        first = self.next_in_stock()
        gain = STAGE
        for pile in range(min(self.piles, self.stock_size - first)):
            top = self.tops[pile]
            card = self.stock[first + pile]
            gain -= self.link_costs[self.cards[top] * 64 + card]
            if (self.cards[top] & 15) != (card & 15) + 1:
                gain -= self.block_costs[self.blocks[top] + 1] - self.block_costs[self.blocks[top]]
        # A depth-first search takes ratings as they are, and should deal last.
        return gain if self.style else -STAGE

    def key(self) -> int:
        """The order of the piles is left out after the last deal (SYMMETRY).

        All piles play alike, so only a deal tells them apart. From then on, 9♠ 8♠ in the first pile and 4♥ in the
        second has the same verdict as the other way round. So one space is as good as another, and moving a whole pile
        to one changes nothing.
        """
        order = 0 if self.symmetry and self.deals_left == 0 else 128
        key = self.deals_left
        for pile in range(self.piles):
            key += bits.mix(self.hashes[self.tops[pile]] ^ (pile * order + self.hidden[pile]))
        return bits.wrap(key)

    def won(self) -> bool:
        return self.suits_left == 0

    def score(self) -> int:
        cost = self.cost + self.suits_left * self.suit_cost + (HOPELESS if self.cannot_deal() else 0)
        return self.deals_left * STAGE + cost

    def save(self, at: int) -> None:
        self.snapshots[at] = self.deals_left
        self.snapshots[at + 1] = self.suits_left
        at += 2
        for pile in range(self.piles):
            floor = pile * self.stride
            height = self.tops[pile] - floor
            self.snapshots[at] = height
            self.snapshots[at + 1] = self.hidden[pile]
            for index in range(height):
                self.snapshots[at + 2 + index] = self.cards[floor + 1 + index]
            at += height + 2

    def restore(self, at: int) -> None:
        self.deals_left = self.snapshots[at]
        self.suits_left = self.snapshots[at + 1]
        at += 2
        for pile in range(self.piles):
            floor = pile * self.stride
            height = self.snapshots[at]
            self.hidden[pile] = self.snapshots[at + 1]
            # Saved states are much alike, and the totals still hold as far up as the cards agree.
            shared = min(height, self.tops[pile] - floor)
            same = 0
            while same < shared and self.cards[floor + 1 + same] == self.snapshots[at + 2 + same]:
                same += 1
            self.tops[pile] = floor + same
            for index in range(same, height):
                self.push(pile, self.snapshots[at + 2 + index])
            self.update_pile(pile)
            at += height + 2
