"""How the coach sees a space: which cards it may read, and what a position costs."""

from array import array

from core.rules.model.words import Shows
from core.solver.engine import bits
from core.solver.engine.arrangement import Arrangement
from core.solver.engine.space import EXACT, Space
from core.solver.spaces import talon as talons
from core.solver.spaces.piles import faces, packing, tactics
from core.solver.spaces.piles.space import PileSpace


class Evaluator:
    """This class serves a game that is not made of piles, such as Gaps. Its space has a cost of its own."""

    def __init__(self, space: Space) -> None:
        self.space = space
        self.move_cost, self.draw_cost, self.repeat_cost = 1, 0, 0
        # A search can go on after it has uncovered a card, leaving that card alone.
        self.sees_past_unseen = False
        # While this is on, the cost includes whatever stands in the way of a draw.
        self.wants_draw = False
        # Whether the position that `cost` was last asked about shows a card that was unseen when the search began.
        self.shows = False
        self.has_network = False

    def lay_out(self, cards: Arrangement) -> None:
        self.space.lay_out(cards, EXACT)

    def look_afresh(self) -> None:
        """Called as a search begins. Every card that shows now counts as seen."""
        self.concealed = self.space.concealed()

    def cost(self) -> int:
        """How far from a win the position looks."""
        self.shows = self.space.concealed() < self.concealed
        return self.space.prospect()

    def network_cost(self) -> int:
        """What a network adds to the cost of the position, if there is one."""
        return 0

    def network_inputs(self) -> "array[int]":
        return array("H")

    def signature(self, move: int) -> int:
        """A number that a move, which has just been made, shares with the same move in other positions."""
        return move

    def cost_of(self, cards: Arrangement) -> int:
        """For callers that are not compiled."""
        self.lay_out(cards)
        self.look_afresh()
        return self.cost()

    def draw_shows_card(self, draw: int) -> bool:
        record = self.space.make(draw)
        shows = self.space.concealed() < self.concealed
        self.space.undo(draw, record)
        return shows

    def must_fill_spaces(self) -> bool:
        """Whether a deal is still to come that any space would hold up."""
        return False

    def distance(self) -> int:
        """How far a lost game is from a win, by a measure that is not fitted."""
        return self.space.score()


class BlindEvaluator(Evaluator):
    """Keeps track of the unseen cards in a game of piles, so that its space can search without reading them."""

    def __init__(self, board: PileSpace) -> None:
        super().__init__(board)
        self.board, piles = board, board.tables.piles
        self.sees_past_unseen = self.board.is_blind = True
        self.board.avoids_splits = board.tables.parents_are_alike
        # That shortcut reads the card beneath the top one.
        self.board.joins_parents = False
        self.style = tactics.WHOLE_RUNS if tactics.carries_runs(piles) else EXACT
        self.stock_shows_top = piles.stock.shows is Shows.TOP
        self.redeal_shows_cards = piles.shuffles or (piles.redeal is not None and any(piles.face_down_counts))
        hiding_reserves = [rule.shows is not Shows.ALL for rule in piles.reserves]
        self.shows_only_top = array("i", [False] * board.tables.cells_end + hiding_reserves)

    def lay_out(self, cards: Arrangement) -> None:
        board = self.board
        board.lay_out(cards, self.style)
        board.is_scored = False
        for pile in range(board.reserves_end):
            board.unseen[pile] = cards.last_blank(pile) + 1
        board.talon.unseen_from = cards.size(cards.waste) + cards.first_blank(cards.stock)
        self.redeals_left = board.redeals_left

    def look_afresh(self) -> None:
        board, talon = self.board, self.board.talon
        for pile in range(board.reserves_end):
            face_down = max(board.sizes[pile] - 1, 0) if self.shows_only_top[pile] else board.hidden[pile]
            if board.redeals_left != self.redeals_left and pile < board.tableau_end:
                board.unseen[pile] = face_down
            elif not board.is_covered(pile):
                board.unseen[pile] = min(board.unseen[pile], face_down)
        self.redeals_left = board.redeals_left
        if showing := self.talon_cards_showing(talon.turned):
            talon.unseen_from = max(talon.unseen_from, talons.origin_of(talon.entries[showing - 1]) + 1)
        self.knows_stock = talon.size == 0 or not talon.is_unseen(talon.size - 1)
        board.reaching = board.can_reach and self.knows_stock
        board.deals_unseen = self.redeal_shows_cards or not self.knows_stock

    def signature(self, move: int) -> int:
        """Between piles, it is made of the card that moved, the card that it left and the card that it landed on."""
        board, source, target = self.board, packing.source_of(move), packing.target_of(move)
        if move >= packing.SET or source >= packing.FROM_WASTE:
            return move
        at = target * board.stride + max(board.sizes[target] - packing.detail_of(move), 0)
        left = faces.NOTHING if board.has_unseen_top(source) else board.tops[source]
        return bits.mix(board.cards[at] << 12 | board.cards[at + 1] << 6 | left)

    def talon_cards_showing(self, turned: int) -> int:
        """How many cards of the talon have been face up, once so many have been turned."""
        return min(turned + self.stock_shows_top, self.board.talon.size)

    def shows_unseen_in_talon(self, turned: int) -> bool:
        showing = self.talon_cards_showing(turned)
        return showing > 0 and self.board.talon.is_unseen(showing - 1)

    def draw_shows_card(self, draw: int) -> bool:
        board, talon = self.board, self.board.talon
        if talon.turned == talon.size:
            return self.redeal_shows_cards
        return self.shows_unseen_in_talon(talon.turned + (len(board.deal_targets) or talon.draw))

    def must_fill_spaces(self) -> bool:
        return not self.board.deals_to_spaces and self.board.still_to_deal()
