"""Yukon, Russian and Scorpion: which moves to try, which to make at once, and when a position is plainly lost."""

from core.rules import Rules
from core.solver.engine import bits
from core.solver.engine.arrangement import Arrangement
from core.solver.shortcuts import Shortcut
from core.solver.spaces.columns import stacks
from core.solver.spaces.columns.stacks import Stacks
from core.solver.spaces.columns.styles import BOLD

HOPELESS = 100_000


class YukonSpace(Stacks):
    def __init__(self, rules: Rules, shortcuts: int) -> None:
        super().__init__(rules, shortcuts)
        self.safe_moves = bool(shortcuts & Shortcut.SAFE_MOVES)
        self.dead_ends = bool(shortcuts & Shortcut.DEAD_ENDS)

    def lay_out(self, cards: Arrangement, style: int) -> None:
        Stacks.lay_out(self, cards, style)
        # Every style but EXACT is lossy, and the odd ones take no card back.
        self.takes_cards_back = style % 2 == 0
        # Each later pass hurries a different half of the cards, so that they do not all walk into one trap.
        self.urgent = bits.mix(style) if style > BOLD else 0

    def safe_move(self) -> int:
        if self.suits_leave:
            # Not a shortcut: the rules take a suit off by themselves.
            aces = self.top_cards & 15
            while aces:
                card = self.run_start(bits.lowest(aces))
                aces &= aces - 1
                if self.kings >> card & 1:
                    return stacks.move_of(card, stacks.LEAVE)
        if self.deals_left or not self.safe_moves:
            return -1
        ready = self.top_cards & self.next_home(self.home)
        while ready:
            card = bits.lowest(ready)
            ready &= ready - 1
            if self.is_spare(card):
                return stacks.move_of(card, stacks.HOME)
        return -1

    def run_start(self, card: int) -> int:
        """The highest card of the face-up run in suit that leads down to this one."""
        while self.under[card] == card + 4 and not self.hidden >> (card + 4) & 1:
            card += 4
        return card

    def generate(self) -> int:
        self.listed = 0
        if self.dead_ends and self.is_dead():
            return 0
        ready = self.top_cards & self.next_home(self.home)
        while ready:
            self.offer(bits.lowest(ready), stacks.HOME)
            ready &= ready - 1
        movers = self.deck & ~(self.hidden | self.home | self.undealt)
        if self.takes_cards_back:
            movers |= self.returnable()
        # Once nothing more will be dealt, one empty pile is as good as another.
        alike = self.symmetry and self.deals_left == 0
        for pile in range(self.piles):
            top = self.tops[pile]
            if top < stacks.FLOOR:
                cards = self.children(bits.bit(top)) & movers & ~self.beneath[top]
            elif alike and pile != bits.lowest(self.spaces):
                continue
            else:
                cards = self.space_fillers & movers
            while cards:
                card = bits.lowest(cards)
                cards &= cards - 1
                if self.home >> card & 1 or not (alike and top >= stacks.FLOOR and self.under[card] >= stacks.FLOOR):
                    self.offer(card, pile)
        if self.deals_left and (self.deal_to_spaces or not self.spaces):
            self.offer(0, stacks.DEAL)
        return self.listed

    def offer(self, card: int, target: int) -> None:
        self.list_move(stacks.move_of(card, target), self.rating(card, target))

    def rating(self, card: int, target: int) -> int:
        if target == stacks.DEAL:
            return 10
        if self.home >> card & 1:
            return -40
        if not self.loose >> card & 1:
            return 20 if target == stacks.HOME else 0
        under = self.under[card]
        if under >= stacks.FLOOR:
            return 60
        return 80 + 4 * bits.count(self.hidden & self.beneath[card]) if self.hidden >> under & 1 else 50

    def key(self) -> int:
        if not self.style or self.deals_left:
            return Stacks.key(self)
        # Lossy: which twin a card lies on counts only where that changes what can be done next.
        able = 0
        for pile in range(self.piles):
            top = self.tops[pile]
            if top < stacks.FLOOR:
                able |= self.children(bits.bit(top)) & ~self.beneath[top]
        key = bits.mix(bits.mix(self.loose) ^ self.hidden) ^ able & self.loose & ~self.hidden
        return bits.mix(bits.mix(key) ^ self.home) ^ self.top_cards & self.next_home(self.home)

    def score(self) -> int:
        if self.is_dead():
            return HOPELESS
        score = self.effort + 10 * bits.count(self.hidden) + 2 * bits.count(self.deck & ~self.home)
        return score + 8 * bits.count(self.loose) + 80 * bits.count(self.loose & self.urgent)

    def is_dead(self) -> bool:
        """Whether the game is lost even if no move ever spoiled another.

        It works in rounds, and leaves in `effort` the sum of the rounds for which each card stayed stuck.
        """
        away = self.home | self.undealt
        # Cards that can come to the top, leave what they lie on, go home, and come back from there.
        clear = self.top_cards | self.undealt
        moved = away
        home = self.home
        returned = 0
        spaces = self.spaces != 0
        self.effort = 0
        while True:
            self.effort += bits.count(self.deck & ~moved & ~clear)
            before = home
            home |= self.next_home(home) & clear
            fillers = self.space_fillers if spaces else 0
            welcome = self.children(clear) | fillers
            back = self.home & ~clear & welcome & ~((self.home & ~returned) >> 4) if self.take_back else 0
            returned |= back
            leaving = (home | fillers) & ~moved & (clear | ~self.hidden)
            if self.suits_leave:
                leaving |= self.whole_suits(moved, clear) & ~moved
            others = welcome & ~moved & ~leaving & (clear | ~self.hidden)
            while others:
                card = bits.lowest(others)
                others &= others - 1
                if self.can_land(card, clear, moved & ~away):
                    leaving |= bits.bit(card)
            if not leaving and not back and home == before:
                break
            moved |= leaving
            clear |= back
            while leaving:
                under = self.under[bits.lowest(leaving)]
                leaving &= leaving - 1
                if under >= stacks.FLOOR:
                    spaces = True
                else:
                    clear |= bits.bit(under)
        if self.suits_leave:
            return (self.whole_suits(moved, clear) | self.home) & self.kings != self.kings
        return home != self.deck

    def can_land(self, card: int, clear: int, moved: int) -> bool:
        """Whether a card could go to a parent in `clear`. One that it carries must first be moved off it."""
        parents = self.parents(card) & clear
        while parents:
            parent = bits.lowest(parents)
            parents &= parents - 1
            if (self.home | self.undealt) >> parent & 1 or not self.beneath[parent] >> card & 1:
                return True
            if self.beneath[parent] & ~self.beneath[card] & moved:
                return True
        return False

    def whole_suits(self, moved: int, clear: int) -> int:
        """The kings of the suits that could be completed."""
        kings = 0
        for ace in range(4):
            if clear >> ace & 1:
                card = ace
                while not self.kings >> card & 1 and (
                    moved >> card & 1 or (self.under[card] == card + 4 and not self.hidden >> (card + 4) & 1)
                ):
                    card += 4
                kings |= bits.bit(card) & self.kings
        return kings
