"""Yukon, Russian and Scorpion: which moves to try, which to make at once, and when a position is certainly lost."""

from core.rules import Rules
from core.solver.engine import bits
from core.solver.engine.arrangement import Arrangement
from core.solver.shortcuts import Shortcut
from core.solver.spaces.columns import yukon_board as board
from core.solver.spaces.columns.weights import BOLD
from core.solver.spaces.columns.yukon_board import YukonBoard

HOPELESS = 100_000


class YukonSpace(YukonBoard):
    def __init__(self, rules: Rules, shortcuts: int) -> None:
        super().__init__(rules, shortcuts)
        self.has_lasting_key = True
        self.safe_moves = bool(shortcuts & Shortcut.SAFE_MOVES)
        self.dead_ends = bool(shortcuts & Shortcut.DEAD_ENDS)

    def lay_out(self, cards: Arrangement, style: int) -> None:
        YukonBoard.lay_out(self, cards, style)
        # Every style but EXACT is lossy, and the odd ones take no card back.
        self.takes_cards_back = style % 2 == 0
        # Each later style is keener to build a different half of the cards, so that the searches go different ways.
        self.urgent = bits.mix(style) if style > BOLD else 0

    def safe_move(self) -> int:
        """Safe moves home wait for the last deal: until then a card may be needed to carry off one dealt onto it."""
        if self.suits_leave:
            # Not a shortcut: the rules take a suit off by themselves.
            aces = self.top_cards & 15
            while aces:
                card = self.run_start(bits.lowest(aces))
                aces &= aces - 1
                if self.kings >> card & 1:
                    return board.move_of(card, board.LEAVE)
        if self.deals_left or not self.safe_moves:
            return -1
        ready = self.top_cards & self.next_home(self.home)
        while ready:
            card = bits.lowest(ready)
            ready &= ready - 1
            if self.is_safe_at_home(card):
                return board.move_of(card, board.HOME)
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
            card = bits.lowest(ready)
            ready &= ready - 1
            self.list_move(board.move_of(card, board.HOME), self.rating(card, board.HOME))
        movers = self.deck & ~(self.hidden | self.home | self.undealt)
        if self.takes_cards_back:
            movers |= self.returnable()
        # Once nothing more will be dealt, one empty pile is as good as another.
        alike = self.symmetry and self.deals_left == 0
        for pile in range(self.piles):
            top = self.tops[pile]
            if top < board.FLOOR:
                cards = self.children(bits.bit(top)) & movers & ~self.beneath[top]
            elif alike and pile != bits.lowest(self.spaces):
                continue
            else:
                cards = self.space_fillers & movers
            while cards:
                card = bits.lowest(cards)
                cards &= cards - 1
                if self.home >> card & 1 or not (alike and top >= board.FLOOR and self.under[card] >= board.FLOOR):
                    self.list_move(board.move_of(card, pile), self.rating(card, pile))
        if self.deals_left and (self.deal_to_spaces or not self.spaces):
            self.list_move(board.move_of(0, board.DEAL), 10)
        return self.listed

    def rating(self, card: int, target: int) -> int:
        if self.home >> card & 1:
            return -40
        if not self.unbuilt >> card & 1:
            return 20 if target == board.HOME else 0
        under = self.under[card]
        if under >= board.FLOOR:
            return 60
        return 80 + 4 * bits.count(self.hidden & self.beneath[card]) if self.hidden >> under & 1 else 50

    def key(self) -> int:
        if not self.style or self.deals_left:
            return YukonBoard.key(self)
        # Lossy: which twin a card lies on counts only where that changes what can be done next.
        movable = 0
        for pile in range(self.piles):
            top = self.tops[pile]
            if top < board.FLOOR:
                movable |= self.children(bits.bit(top)) & ~self.beneath[top]
        key = bits.mix(bits.mix(self.unbuilt) ^ self.hidden) ^ movable & self.unbuilt & ~self.hidden
        return bits.mix(bits.mix(key) ^ self.home) ^ self.top_cards & self.next_home(self.home)

    def score(self) -> int:
        if self.is_dead():
            return HOPELESS
        score = self.effort + 10 * bits.count(self.hidden) + 2 * bits.count(self.deck & ~self.home)
        return score + 8 * bits.count(self.unbuilt) + 80 * bits.count(self.unbuilt & self.urgent)

    def is_dead(self) -> bool:
        """Whether the game is lost even if no move ever used up a parent or a space (DEAD_ENDS).

        It marks cards in rounds, until no more can be marked. A card is `clear` if it could be a top card: it is one,
        it is still in the stock, or the card on it is `moved`. It is `moved` if it could leave what it lies on: it is
        face up or clear, and could go home, to a space or to a clear parent. A space could exist if some bottom card is
        moved. Each move of a real line has one of these reasons, so by induction every card that really goes home is
        marked, and an unmarked one proves a loss.

        For example, in Russian, take the pile 3♥ 6♥ 5♥ with the first two face down. The 5♥ needs the 6♥ to be clear or
        the 3♥ to be home. Both wait for the 5♥, so it is never moved.

        For the score, `effort` is left as the sum of the rounds for which each card stayed stuck.
        """
        away = self.home | self.undealt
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
            landing = self.children(clear) | fillers
            back = self.home & ~clear & landing & ~((self.home & ~returned) >> 4) if self.take_back else 0
            returned |= back
            leaving = (home | fillers) & ~moved & (clear | ~self.hidden)
            if self.suits_leave:
                leaving |= self.whole_suits(moved, clear) & ~moved
            others = landing & ~moved & ~leaving & (clear | ~self.hidden)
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
                if under >= board.FLOOR:
                    spaces = True
                else:
                    clear |= bits.bit(under)
        if self.suits_leave:
            return (self.whole_suits(moved, clear) | self.home) & self.kings != self.kings
        return home != self.deck

    def can_land(self, card: int, clear: int, moved: int) -> bool:
        """Whether a card could go to a parent in `clear`. A parent that it is carrying must first be moved off it."""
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
        """The kings of the suits that could be completed: the ace is clear, and each card moves or is on its parent."""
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
