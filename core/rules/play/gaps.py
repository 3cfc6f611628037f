"""Gaps and its kin: four rows, in which one card at a time moves into a gap. The aces are kept as the discards."""

from collections.abc import Iterator, Sequence

from core.cards import ACE, RANK_NAMES, Card, Pile, format_card, make_card, rank_of
from core.rules.model.moves import Move, Removal, Transfer
from core.rules.model.position import TABLEAU, Place, Position
from core.rules.play.dealing import in_next_pass, redeal_refusal, shuffled
from core.rules.play.referee import Referee, move_cards, top_card
from core.text.words import with_article

ROWS = 4


class GapsReferee(Referee):
    def lay_out(self, deck: Sequence[Card]) -> Position:
        dealt = super().lay_out(deck)
        tableau = tuple(() if rank_of(pile[0]) == ACE else pile for pile in dealt.tableau)
        return dealt._replace(tableau=tableau, discard=tuple(make_card(ACE, suit) for suit in range(ROWS)))

    def leaders(self, row: int) -> Pile:
        """The cards that may start a row."""
        suits = self.piles.gaps.row_suits[row : row + 1] or range(ROWS)
        return tuple(make_card(2, suit) for suit in suits)

    def fillers(self, position: Position, slot: int) -> Pile:
        """The cards that belong in a place, given the one before it."""
        row, column = divmod(slot, self.rules.ranks)
        if column == 0:
            return self.leaders(row)
        return tuple(card + 1 for card in position.tableau[slot - 1] if rank_of(card) != self.rules.ranks)

    def in_order(self, position: Position, row: int) -> int:
        """How many cards of a row run on from a leading two."""
        first = slot = row * self.rules.ranks
        while (pile := position.tableau[slot]) and pile[0] in self.fillers(position, slot):
            slot += 1
        return slot - first

    def cards_left(self, position: Position) -> int:
        return ROWS * (self.rules.ranks - 1) - sum(self.in_order(position, row) for row in range(ROWS))

    def is_won(self, position: Position) -> bool:
        return self.cards_left(position) == 0

    def candidates(self, position: Position) -> Iterator[Move]:
        tableau = position.tableau
        for gap, pile in enumerate(tableau):
            for card in () if pile else self.fillers(position, gap):
                if (card,) in tableau:
                    yield Transfer(Place(TABLEAU, tableau.index((card,))), Place(TABLEAU, gap))

    def draw_refusal(self, position: Position) -> str | None:
        return redeal_refusal(self.piles, position) if self.piles.redeal else "this game has no redeal"

    def card_refusal(self, position: Position, move: Transfer | Removal) -> str | None:
        if isinstance(move, Removal) or {move.source.area, move.target.area} != {TABLEAU} or move.count != 1:
            return "move one card into a gap"
        if not position.pile(move.source):
            return f"there is no card on {move.source}"
        if position.pile(move.target):
            return "a card moves only into a gap"
        card, gap = top_card(position, move.source), move.target.slot or 0
        if card not in self.fillers(position, gap):
            return self.what_gap_takes(position, gap)
        row, column = divmod(move.source.slot or 0, self.rules.ranks)
        if column == 0 and not self.piles.gaps.twos_move and card in self.leaders(row):
            return f"{format_card(card)} leads its row, so it stays"
        return None

    def what_gap_takes(self, position: Position, gap: int) -> str:
        fillers = self.fillers(position, gap)
        if not fillers:
            before = with_article(RANK_NAMES[self.rules.ranks]) if position.tableau[gap - 1] else "another gap"
            return f"nothing goes into a gap after {before}"
        return f"that gap takes only {format_card(fillers[0]) if len(fillers) == 1 else 'a two'}"

    def perform(self, position: Position, move: Move) -> Position:
        if isinstance(move, Transfer):
            return move_cards(position, move.source, move.target)
        width = self.rules.ranks
        ends = [row * width + self.in_order(position, row) for row in range(ROWS)]
        loose = [slot for slot in range(ROWS * width) if slot >= ends[slot // width]]
        cards = iter(shuffled((card for slot in loose for card in position.tableau[slot]), position))
        tableau = list(position.tableau)
        for slot in loose:
            tableau[slot] = () if slot in ends else (next(cards),)
        return in_next_pass(self.piles, position._replace(tableau=tuple(tableau)))
