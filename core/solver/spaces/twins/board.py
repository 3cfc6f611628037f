"""The state of a game in which runs lift whole, kept as sets of cards, with no record of which run lies on which twin.

- The run on top of each pile is *visible*, and all that lies under it is *buried*.
- A visible card is *locked* if it is the first of its run, so that moving it cannot be undone. But a card that lies on
  the bare table and could go back to a space, such as Klondike's king, is not locked. Every other visible card is
  *loose*.
- A set of twins is *open* if more of them are visible than there are loose children for them. One of them is then the
  top card of a pile.
- A loose card for which there is no parent is an *orphan*, and needs a pile to itself.

Why no win is lost: say that the 7♠, with the 6♥ on it, lies on the 8♥, and the 8♦ is a top card. The 7♠ can move to the
8♦ with its run and back again, so the two positions have the same verdict, and can be one state. In the same way, a run
that could go back to a space can move between that space and a parent, so spaces are counted as if every run that has a
parent were on it. The 7♣ then has a place, and the 8♥ can be freed to go home, exactly when the red eights are open or
a seven can go to a space. `line` puts these steps back when a win is written out. The idea is that of the solver
lonelybot.

It needs one deck of four suits, any part of a run to lift, twins that take exactly the same children, and spaces that
take from wherever piles do. It has no moves for cells, a second reserve or a deal across. `strategy._RUNS_LIFT` lists
all this.
"""

from core.rules import Rules
from core.solver.engine import bits
from core.solver.engine.arrangement import Arrangement
from core.solver.engine.memory import ints, words
from core.solver.spaces.talon import Talon
from core.solver.spaces.twins.card_sets import CardSetSpace
from core.solver.spaces.twins.numbering import FOUNDATION, ONES, RESERVE, TABLEAU, TALON, TO_HOME

WORDS_SAVED = 6
# In the record that undoes a move: the move made a space, and the reserve filled it.
REFILLED = 2048
# A style's bits from this one upwards choose an easier game. `pruned` has the lower ones.
EASIER = 8


def easier_style(kept: int) -> int:
    """The style of the easier game in which only the first `kept` cards of the talon have to be drawn.

    The rest are *set apart*, and can be played at any time. Their order is forgotten, so there are far fewer states.

    Every real move is still possible. Whether a draw can show a card depends only on the cards before it in the talon,
    and on whether it is the last. Take a stock of 4♠ 9♥ K♦ 2♣, drawn in threes, and keep two. Really the 9♥ shows only
    once the K♦ is played; here it is the last card, so it always shows. The 4♠ shows after the 9♥ is played, in both
    games. Playing a card that is set apart leaves the mark where it was, from where any later place can be reached.
    """
    return EASIER * (kept + 1)


def move_of(source: int, card: int, index: int) -> int:
    """The index is that of a card in the talon."""
    return source | card << 3 | index << 9


def source_of(move: int) -> int:
    return move & 3


def card_of(move: int) -> int:
    return move >> 3 & 63


def index_of(move: int) -> int:
    return move >> 9 & 63


def record_of(locked: int, talon_place: int) -> int:
    return locked << 12 | talon_place


def locked_of(record: int) -> int:
    return record >> 12


def talon_place_of(record: int) -> int:
    return record & 2047


class TwinBoard(CardSetSpace):
    def __init__(self, rules: Rules, shortcuts: int) -> None:
        super().__init__(rules, shortcuts, 256)
        self.has_lasting_key = True
        described = self.described
        self.refills, self.stock_is_free = bool(described.refilled), described.stock_is_free
        # For the first card of each run as it was dealt: the run beneath it, that run's first card, and its depth.
        self.beneath = words(52)
        self.next_locked = words(52)
        self.depths = ints(52)
        # What `progress` gains when a locked card moves, by card, and when a card goes home, by suit.
        self.unlock_worth = words(52)
        self.home_worth = words(4)
        self.suits = self.cards.suits
        self.talon_entries = ints(52)
        self.reserve = ints(53)
        self.talon = Talon(described.draw.at_a_time, described.draw.passes or 0, 52)
        self.snapshot_size = 8 * WORDS_SAVED + self.talon.snapshot_size(described.stock.dealt)

    def lay_out(self, cards: Arrangement, style: int) -> None:
        CardSetSpace.lay_out(self, cards, style)
        self.visible = self.locked = self.in_talon = self.progress = 0
        self.on_table = self.deck
        self.talon.load(cards, self.bit_of)
        for index in range(self.talon.size):
            self.talon_entries[self.talon.card(index)] = self.talon.entries[index]
            self.in_talon |= bits.bit(self.talon.card(index))
        self.set_apart = 0
        while style >= EASIER and self.talon.size >= style // EASIER:
            self.set_apart |= bits.bit(self.talon.drop_last())
        # A card of the talon is *at hand* if it can be played at any time, whatever else has been drawn or played.
        self.at_hand = self.in_talon if self.stock_is_free else self.set_apart
        self.reserve_size = cards.size(cards.cells_end) if cards.reserves_end > cards.cells_end else 0
        for depth in range(self.reserve_size):
            self.reserve[depth] = self.bit_of[cards.card(cards.cells_end, depth)]
        # `progress` is a number in mixed radix. Its digits count the cards that have left the reserve, the cards on
        # each foundation, and the runs that have left each pile. With the talon, that tells the whole state.
        radix = self.reserve_size + 1
        for suit in range(4):
            self.home_worth[suit] = radix
            radix *= bits.count(self.deck) // 4 + 1
        home = self.home
        while home:
            self.progress += self.home_worth[self.suits[bits.lowest(home)]]
            home &= home - 1
        # `stages` is how many values the piles' digits can have, and `layout` is a hash of the piles as loaded.
        self.piles_radix, self.stages, self.layout = radix, 1, 0
        for pile in range(cards.tableau_end):
            self.stages *= 1 + self.load_pile(cards, pile, radix)
            radix = self.piles_radix * self.stages
        self.talon_radix = bits.bit(self.talon.size + 9) if self.talon.size else 1
        self.exact = not (self.refills or self.set_apart) and radix <= bits.wrap(~bits.wrap(0)) // self.talon_radix
        self.free_bottom_cards()

    def load_pile(self, cards: Arrangement, pile: int, worth: int) -> int:
        """Split a pile into runs, and return how many there are."""
        runs = run = lowest = under = 0
        hidden = cards.face_down(pile)
        for depth in range(cards.size(pile)):
            card = self.bit_of[cards.card(pile, depth)]
            if depth <= hidden or not self.parents_of(bits.bit(card)) >> under & 1:
                self.beneath[card], self.next_locked[card], self.depths[card] = run, lowest, depth
                self.unlock_worth[card] = worth
                self.on_table &= ~bits.bit(card) if depth else self.deck
                run, lowest = 0, bits.bit(card)
                runs += 1
            self.layout = bits.mix(self.layout ^ (card << 8 | depth << 1 | (depth < hidden)))
            run |= bits.bit(card)
            under = card
        self.visible |= run
        self.locked |= lowest
        return runs

    def free_bottom_cards(self) -> None:
        """Unlock the cards on the bare table that could go back to a space. While the reserve refills, none can."""
        if not (self.refills and self.reserve_size):
            self.locked &= ~(self.on_table & self.space_takers)

    def parents_of(self, cards: int) -> int:
        return self.with_twins(cards) << 4

    def survey(self) -> None:
        """Find the open twins, and count the spaces that there would be with every run on a parent if it has one."""
        parents, children = self.visible, (self.visible & ~self.locked) << 4
        self.orphans = 0
        if self.twins == 1:
            self.open = parents & ~children
            self.orphans = bits.count(children & ~parents)
        else:
            # Count each pair of bits, then compare the counts four bits at a time.
            parents -= parents >> 1 & 5 * ONES
            children -= children >> 1 & 5 * ONES
            low_parents, high_parents = parents & 3 * ONES, parents >> 2 & 3 * ONES
            low_children, high_children = children & 3 * ONES, children >> 2 & 3 * ONES
            if self.twins == 2:
                self.open = 3 * self.surplus(low_parents, low_children) | 12 * self.surplus(high_parents, high_children)
            else:
                self.open = 15 * self.surplus(low_parents + high_parents, low_children + high_children)
        self.spaces = self.pile_count - bits.count(self.locked) - self.orphans

    def surplus(self, parents: int, children: int) -> int:
        """Each four bits hold a count. Returns a 1 in each with more parents than children, and counts orphans."""
        excess = children + 8 * ONES - parents
        no_surplus = excess >> 3 & ONES
        shortfall = excess & 7 * no_surplus
        while shortfall:
            self.orphans += shortfall >> (bits.lowest(shortfall) & 60) & 15
            shortfall &= ~(bits.wrap(15) << (bits.lowest(shortfall) & 60))
        return no_surplus ^ ONES

    def make(self, move: int) -> int:
        source, card = source_of(move), card_of(move)
        mask = bits.bit(card)
        record = record_of(self.locked, self.talon.place())
        if source == TALON:
            if not self.set_apart & mask:
                self.talon.take(index_of(move))
            self.in_talon ^= mask
        elif source == RESERVE:
            self.reserve_size -= 1
            self.progress = bits.wrap(self.progress + 1)
        elif source == FOUNDATION:
            self.home ^= mask
            self.progress = bits.wrap(self.progress - self.home_worth[self.suits[card]])
        elif self.locked & mask:
            self.locked ^= mask | self.next_locked[card]
            self.visible |= self.beneath[card]
            self.progress = bits.wrap(self.progress + self.unlock_worth[card])
            if self.refills and self.reserve_size and self.on_table & mask:
                self.reserve_size -= 1
                self.progress = bits.wrap(self.progress + 1)
                self.locked |= bits.bit(self.reserve[self.reserve_size])
                self.visible |= self.locked
                record |= REFILLED
        if move & TO_HOME:
            self.visible &= ~mask
            self.home |= mask
            self.progress = bits.wrap(self.progress + self.home_worth[self.suits[card]])
        else:
            self.visible |= mask
        self.free_bottom_cards()
        return record

    def undo(self, move: int, record: int) -> None:
        source, card = source_of(move), card_of(move)
        mask = bits.bit(card)
        self.locked = locked_of(record)
        if move & TO_HOME:
            self.home ^= mask
            self.progress = bits.wrap(self.progress - self.home_worth[self.suits[card]])
        self.visible &= ~mask
        if source == TALON:
            if not self.set_apart & mask:
                self.talon.put_back(index_of(move), self.talon_entries[card])
            self.talon.go_to(talon_place_of(record))
            self.in_talon |= mask
        elif source == FOUNDATION:
            self.home |= mask
            self.progress = bits.wrap(self.progress + self.home_worth[self.suits[card]])
        elif source == TABLEAU:
            self.visible |= mask
            if self.locked & mask:
                self.visible &= ~self.beneath[card]
                self.progress = bits.wrap(self.progress - self.unlock_worth[card])
        if source == RESERVE or record & REFILLED:
            self.visible &= ~bits.bit(self.reserve[self.reserve_size])
            self.reserve_size += 1
            self.progress = bits.wrap(self.progress - 1)

    def key(self) -> int:
        if self.exact:
            return bits.wrap(self.progress * self.talon_radix + self.talon.key(True))
        tableau = bits.mix(self.progress ^ bits.mix(self.locked))
        if self.set_apart:
            tableau = bits.mix(tableau ^ self.in_talon & self.set_apart)
        return tableau ^ self.talon.key(True)

    def lasting_key(self) -> int:
        talon = bits.wrap(self.in_talon << 11) | self.talon.key(True) ^ self.talon.taken
        return bits.mix(bits.mix(bits.mix(self.visible) ^ self.locked) ^ self.home) ^ talon

    def save(self, at: int) -> None:
        bits.store(self.snapshots, at, self.visible)
        bits.store(self.snapshots, at + 8, self.locked)
        bits.store(self.snapshots, at + 16, self.home)
        bits.store(self.snapshots, at + 24, self.in_talon)
        bits.store(self.snapshots, at + 32, self.progress)
        bits.store(self.snapshots, at + 40, self.reserve_size)
        self.talon.save(self.snapshots, at + 8 * WORDS_SAVED)

    def restore(self, at: int) -> None:
        self.visible = bits.fetch(self.snapshots, at)
        self.locked = bits.fetch(self.snapshots, at + 8)
        self.home = bits.fetch(self.snapshots, at + 16)
        self.in_talon = bits.fetch(self.snapshots, at + 24)
        self.progress = bits.fetch(self.snapshots, at + 32)
        self.reserve_size = bits.fetch(self.snapshots, at + 40)
        self.talon.restore(self.snapshots, at + 8 * WORDS_SAVED)
