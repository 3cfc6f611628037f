"""Tests whether the buried cards of a twin board could ever all be uncovered, in an easier game with very few states.

A *stage* says how many runs have left each pile, and is the easier game's whole state. The *optional* cards are those
that were in the talon or at home when the board was loaded. In the easier game they come to the tableau and leave it
again at will, and the foundations give back. A move takes a locked card off its pile, which leads to the next stage. It
is allowed if, with that card moved, the cards that are free to move could lie in *some* way: each at home or on a
parent, and no more kings in spaces than there are spaces.

Why no win is lost: a real win moves every locked card, and the real position at each of those moves is one such way for
the cards to lie. So the stages of a real win are a win of the easier game, and a stage that is lost there is lost.

For example, the 7♠ is locked on a pile in which the 8♥, the 8♦ and the 3♠ are buried. It cannot go home before the 3♠,
and it has no parent, so no stage in which it has moved is ever reached. The real search would find that out only after
trying every way to play the talon.

A card that has really been played from the talon cannot go back, so it must be at home or on a parent from then on. The
test is also made with each such card in turn treated as no longer optional. A loss in any of those games is a real loss
too.

It needs alternate colours, no reserve, and spaces that take kings or nothing: `strategy._HAS_UNCOVERING_TEST`. Each of
a solver's three searches that use it keeps tables of at most 8 MB, which the memory limit does not count.
"""

from core.solver.engine import bits
from core.solver.engine.memory import words
from core.solver.spaces.twins.board import TwinBoard

NO_CARD = 1 << 63
# The two sets of twins, in every rank.
LOW_TWINS, HIGH_TWINS = 0x3333333333333333, 0xCCCCCCCCCCCCCCCC
MOST_STAGES = 2**19


class UncoveringTest:
    def __init__(self) -> None:
        # This is the layout of an empty tableau, which has one stage.
        self.layout, self.asked, self.lost = 0, words(1), words(1)

    def begin(self, board: TwinBoard) -> bool:
        """Start on a newly loaded board, keeping what is known of the same piles. False if it has too many stages."""
        self.optional = board.home | board.in_talon
        if board.stages > MOST_STAGES:
            return False
        if board.layout != self.layout:
            # For each stage, the games that have been tested and those found lost. A game is the bit of the card that
            # is no longer optional in it, or NO_CARD.
            self.layout, self.asked, self.lost = board.layout, words(board.stages), words(board.stages)
        return True

    def is_lost(self, board: TwinBoard) -> bool:
        stage = board.progress // board.piles_radix
        played = board.visible & self.optional | NO_CARD
        while played & ~self.asked[stage] and not played & self.lost[stage]:
            card = bits.bit(bits.lowest(played & ~self.asked[stage])) if self.asked[stage] else NO_CARD
            self.decide(board, stage, card, (board.visible | board.home) & ~self.optional | card, board.locked)
        return played & self.lost[stage] != 0

    def decide(self, board: TwinBoard, stage: int, played: int, uncovered: int, locked: int) -> None:
        """Search the easier game from a stage, and note whether it is lost.

        `played` is the card that is no longer optional. `uncovered` holds it, and the piles' unburied cards.
        """
        self.asked[stage] |= played
        spaces = board.pile_count - bits.count(locked) if board.space_takers else 0
        cards = locked
        while cards:
            card = bits.lowest(cards)
            cards &= cards - 1
            after = stage + board.unlock_worth[card] // board.piles_radix
            others = locked ^ bits.bit(card)
            self.locked, self.in_play, self.movable = others, uncovered & ~others, (uncovered | self.optional) & ~others
            if self.lost[after] & (played | NO_CARD) or not self.can_lie(board, 15, 0, 0, spaces):
                continue
            if not self.asked[after] & played:
                others = (others | board.next_locked[card]) & ~(board.on_table & board.space_takers)
                self.decide(board, after, played, uncovered | board.beneath[card], others)
            if not self.lost[after] & played:
                return
        self.lost[stage] |= played if locked else 0

    def can_lie(self, board: TwinBoard, rank: int, stuck: int, children: int, spaces: int) -> bool:
        """Whether the cards of this rank and above can lie in some way. All but `spaces` are sets of cards.

        Go up the ranks, and put on the tableau no more cards than must be there, since each needs a parent in its turn.
        The `children` are those of the rank below. A card is `stuck` if a lower one of its suit is not home.
        """
        while rank & board.deck:
            placed = self.in_play & stuck
            extra = self.movable & rank & ~placed
            doubtful = 0
            for twins in (LOW_TWINS, HIGH_TWINS):
                lacking = bits.count(children & twins) - bits.count((placed | self.locked & rank) & twins)
                if lacking > bits.count(extra & twins):
                    return False
                if lacking == bits.count(extra & twins):
                    placed |= extra & twins
                elif lacking > 0 and extra & twins & stuck:
                    placed |= bits.bit(bits.lowest(extra & twins & stuck))
                elif lacking > 0:
                    doubtful |= twins & rank
            if doubtful:
                # Either twin could be the parent, and would keep its own suit from going home. Try both.
                first = bits.bit(bits.lowest(doubtful))
                if self.can_lie(board, rank, stuck | first, children, spaces):
                    return True
                stuck |= first << 1
                continue
            stuck, children = board.next_in_suit(stuck | placed | rank & ~self.movable), placed
            rank <<= 4
        return bits.count(children) <= spaces
