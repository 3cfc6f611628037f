"""Golf, Black Hole, TriPeaks and their kin: a card one rank above or below goes on the play pile."""

from array import array
from functools import cache

from core.rules import ANY_FOUNDATION, DRAW, Area, Move, Place, Position, Rules, Transfer, piles_of
from core.solver.engine import bits
from core.solver.engine.arrangement import Arrangement
from core.solver.engine.memory import ints, words
from core.solver.engine.space import EXACT
from core.solver.shortcuts import Shortcut
from core.solver.spaces.matching.layout import LayoutSpace

# A move is the number of the card to play, PARK plus the number of the card to put in a cell, or TURN.
PARK = 64
TURN = 128
# The style in which the game is played from its last card to its first.
BACKWARD = 1


def record_of(top: int, toggled: int) -> int:
    """The rank that was on top, and the cards that went into or out of a cell."""
    return top << 52 | toggled


def top_of(record: int) -> int:
    return record >> 52


def toggled_by(record: int) -> int:
    return record & (bits.bit(52) - 1)


@cache
def _walk(ranks: int, wrap: bool) -> "array[int]":
    """The ranks in a line for `runs_short`, in which each at an odd index lies between its two neighbours.

    Rank 0 has no cards, and marks an end. Where the ranks wrap, the circle is unrolled into a line.
    """
    if not wrap:
        odd, even = [0, *range(1, ranks + 1), 0], [*range(1, ranks + 1), 0]
    elif ranks % 2:
        odd, even = [step % ranks + 1 for step in range(4 * ranks - 1)], [0]
    else:
        odd, even = ([(first + step) % ranks + 1 for step in range(2 * ranks - 1)] for first in (0, 1))
    return array("i", [*odd[: len(odd) - 1 | 1], 0, *even[: len(even) - 1 | 1]])


class NeighbourSpace(LayoutSpace):
    def __init__(self, rules: Rules, shortcuts: Shortcut) -> None:
        super().__init__(rules, shortcuts, 112)
        piles = piles_of(rules)
        self.has_lasting_key = True
        self.cells = len(piles.cells)
        self.wrap = piles.foundations[0].wraps
        self.stopping_rank = rules.ranks if piles.foundations[0].stops_at_king else 0
        self.walk = _walk(rules.ranks, self.wrap)
        self.stock = ints(52)
        # For each rank: the cards that may go on it, how many are still to be played, and how many to be drawn.
        self.followers = words(14)
        self.unplayed = ints(14)
        self.undrawn = ints(14)

    def lay_out(self, cards: Arrangement, style: int) -> None:
        self.style = style
        self.load_tableau(cards)
        self.lying, self.parked = self.tableau, 0
        for cell in range(cards.tableau_end, cards.cells_end):
            if cards.size(cell):
                self.parked |= bits.bit(self.add_card(cards.card(cell, 0), cell - cards.tableau_end, 0))
        played = cards.size(cards.reserves_end)
        self.top = cards.card(cards.reserves_end, played - 1) % 13 + 1 if played else 0
        self.last_rank = 0
        if style == BACKWARD:
            self.reverse_layout()
        self.followers[0] = self.lying | self.parked
        for rank in range(1, self.ranks + 1):
            self.unplayed[rank] = bits.count(self.of_rank[rank])
            self.undrawn[rank] = 0
            self.followers[rank] = self.of_rank[rank - 1] | self.of_rank[rank + 1]
        if self.wrap:
            self.followers[1] |= self.of_rank[self.ranks]
            self.followers[self.ranks] |= self.of_rank[1]
        if self.stopping_rank:
            self.followers[self.stopping_rank] = 0
        self.drawn, self.stock_size = 0, cards.size(cards.stock)
        for place in range(self.stock_size):
            self.stock[place] = cards.card(cards.stock, place) % 13 + 1
            self.undrawn[self.stock[place]] += 1

    def reverse_layout(self) -> None:
        """Turn the game round, so that each card must wait for those that were beneath it. No win is lost or gained.

        A win is an order of all the cards in which each is one rank from the last, and comes after those that cover it.
        Read backwards, it is such an order for the upturned layout. If 6 7 8 wins from a 5 on the play pile, then 8 7 6
        5 wins the upturned game, in which the 5 is added as the last card. A deal that fails only near its end fails at
        once this way. It needs a game with no stock, no cell and no king that stops play: `strategy._REVERSIBLE`.
        """
        self.above, self.below = self.below, self.above
        if self.top:
            self.last_rank, self.top = self.top, 0
            self.lying |= bits.bit(self.add_card(self.last_rank - 1, 0, self.lying))

    def loses_no_win(self) -> bool:
        return self.style in (EXACT, BACKWARD)

    def generate(self) -> int:
        """List the moves, less two kinds that are never needed (DOMINANCE).

        A card goes to a cell only as part of playing one beneath it. If a win parks the 9 that covers a 5, it can as
        well do so just before the 5 is played, or not at all if the 9 is played first. Until then the 9 is as playable
        where it lies, and the cell stays free.

        A card is *idle* if it covers nothing and is not in a cell. Of two playable cards of one rank, an idle one goes
        second. If a win plays an idle 7♠ now and the 7♥ later, it can play them the other way round: suits do not
        matter, and what the 7♥ held back, a card or a cell, is only freed sooner.
        """
        self.listed = 0
        free = self.cells - bits.count(self.parked)
        reach = free if self.dominance else 0
        playable = 0
        waiting = self.followers[self.top] & (self.lying | self.parked)
        while waiting:
            card = bits.lowest(waiting)
            waiting &= waiting - 1
            if self.above[card] & self.lying == 0:
                playable |= bits.bit(card)
            elif reach and bits.count(self.above[card] & self.lying) <= reach:
                self.list_move(card, self.rating(card) - 200)
        waiting = playable
        while waiting:
            card = bits.lowest(waiting)
            waiting &= waiting - 1
            idle = self.below[card] & self.tableau == 0 and self.parked & bits.bit(card) == 0
            if self.dominance and idle and playable & self.of_rank[self.rank[card]] != bits.bit(card):
                playable ^= bits.bit(card)
            else:
                self.list_move(card, self.rating(card))
        waiting = self.lying if free and not self.dominance else 0
        while waiting:
            card = bits.lowest(waiting)
            waiting &= waiting - 1
            if self.above[card] & self.lying == 0:
                self.list_move(PARK + card, -500)
        if self.drawn < self.stock_size:
            self.list_move(TURN, -1000)
        return self.listed

    def rating(self, card: int) -> int:
        if self.parked & bits.bit(card):
            return 150
        return 8 * bits.count(self.below[card]) + 16 * self.unplayed[self.rank[card]]

    def make(self, move: int) -> int:
        top = self.top
        if move == TURN:
            self.top = self.stock[self.drawn]
            self.undrawn[self.top] -= 1
            self.drawn += 1
            return record_of(top, 0)
        if move >= PARK:
            toggled = bits.bit(move - PARK)
            self.lying ^= toggled
        else:
            toggled = (self.above[move] & self.lying) | (self.parked & bits.bit(move))
            self.lying &= ~(toggled | bits.bit(move))
            self.top = self.rank[move]
            self.stamp ^= self.stamps[move]
            self.unplayed[self.top] -= 1
        self.parked ^= toggled
        return record_of(top, toggled)

    def undo(self, move: int, record: int) -> None:
        toggled = toggled_by(record)
        self.parked ^= toggled
        if move == TURN:
            self.undrawn[self.top] += 1
            self.drawn -= 1
        elif move >= PARK:
            self.lying |= toggled
        else:
            self.unplayed[self.top] += 1
            self.stamp ^= self.stamps[move]
            self.lying |= (toggled | bits.bit(move)) & ~self.parked
        self.top = top_of(record)

    def key(self) -> int:
        """Exact: the cards lying, the place in the stock, and the ranks on top and in the cells. Dead ends share 0."""
        if self.dead_ends and self.runs_short():
            return 0
        key = self.lying | self.drawn * bits.bit(self.card_count) | self.top * bits.bit(52)
        if self.parked:
            others = self.parked & (self.parked - 1)
            first = self.rank[bits.lowest(self.parked)]
            second = self.rank[bits.lowest(others)] if others else 0
            key |= (max(first, second) * 16 + min(first, second)) * bits.bit(56)
        return key

    def lasting_key(self) -> int:
        key = self.key()
        return self.stamp ^ key >> 52 ^ (self.stock_size - self.drawn) << 12 if key else 0

    def runs_short(self) -> bool:
        """Whether there are too few cards to play the rest on, in any order (DEAD_ENDS).

        Each unplayed card must go directly on a card one rank away, and no card can have two played directly on it. So
        three unplayed 7s lose if only one 6 and one 8 are left, counting the stock and the top of the play pile.
        Neighbouring ranks compete, as 7s and 9s do for the 8s. So go up the ranks, let each use first what is left of
        the rank below, which no later one can use, and take the rest from the rank above.
        """
        if self.top == 0:
            return False
        spare = self.supply(self.walk[0])
        for step in range(1, len(self.walk), 2):
            short = max(self.unplayed[self.walk[step]] - spare, 0)
            spare = self.supply(self.walk[step + 1]) - short
            if spare < 0:
                return True
        return False

    def supply(self, rank: int) -> int:
        """How many more times a card of this rank can be played on."""
        if rank == self.stopping_rank:
            return 0
        return self.unplayed[rank] + self.undrawn[rank] + (rank == self.top) - (rank == self.last_rank and rank != 0)

    def won(self) -> bool:
        return self.lying | self.parked == 0

    def score(self) -> int:
        return bits.count(self.lying | self.parked)

    def literal_moves(self, position: Position, line: list[int]) -> list[Move]:
        if self.style == BACKWARD:
            cards = [card for card in reversed(line) if self.tableau & bits.bit(card)]
            return [Transfer(Place(Area.TABLEAU, self.slot[card]), ANY_FOUNDATION) for card in cards]
        places = [Place(Area.TABLEAU, self.slot[card]) for card in range(bits.count(self.tableau))]
        places += [Place(Area.CELL, slot) for slot, cell in enumerate(position.cells) if cell]
        free = [Place(Area.CELL, slot) for slot, cell in enumerate(position.cells) if not cell]
        moves: list[Move] = []
        for move in line:
            parking = self.make(move) & self.parked
            # Cards are numbered from the top down, so this parks them in a legal order.
            while parking:
                card = bits.lowest(parking)
                parking &= parking - 1
                moves.append(Transfer(places[card], free[0]))
                places[card] = free.pop(0)
            if move == TURN:
                moves.append(DRAW)
            elif move < PARK:
                moves.append(Transfer(places[move], ANY_FOUNDATION))
                if places[move].area is Area.CELL:
                    free.append(places[move])
        return moves
