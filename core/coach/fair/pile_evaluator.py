"""Counts the features of a position in a game of piles, from the cards that have been seen."""

from array import array
from collections.abc import Sequence

from core.coach.fair import features
from core.coach.fair.evaluator import BlindEvaluator
from core.coach.fair.network import Network, unpacked
from core.coach.fair.network_inputs import NetworkInputs
from core.solver.engine import bits
from core.solver.engine.memory import ints, words
from core.solver.spaces.piles import faces
from core.solver.spaces.piles.placing import PlacingSpace
from core.solver.spaces.piles.space import PileSpace

# A game is cut into this many stages, in which the weights pass from their early values to their late ones.
STAGES = 8
# The top ten bits of a key choose its row in the cache.
_ROW_SHIFT = 54
# Keeps a number above zero, to be stored in a word or divided.
_LEAST = 1 << 26
# The cost of a space that holds up a deal, and of having too few cards ever to fill the spaces.
_IN_THE_WAY, _HOPELESS = 1 << 16, 1 << 22
# The number of unseen copies of each face is kept in binary, with a set of faces for each digit.
_DIGITS = 4
# A nearness is this over the number of moves that it would take.
_NEAR = 48


class PileEvaluator(BlindEvaluator):
    """Most piles of a position have been met in others, so each is counted once and then looked up by its hash."""

    def __init__(self, board: PileSpace) -> None:
        super().__init__(board)
        self.placing = board if isinstance(board, PlacingSpace) else None
        self.next_home, self.partners = board.tables.next_home, board.tables.partners
        self.all_covers = board.tables.all_covers
        self.gallery_end = board.tables.piles.gallery_size
        self.is_matching = board.tables.piles.matching is not None
        self.passes = board.tables.piles.draw.passes or 0
        self.stock_size = board.tables.piles.stock.dealt
        self.face_down_at_deal = sum(board.tables.piles.face_down_counts)
        self.early, self.late, self.weights, self.counts, self.counted = (ints(features.COUNT) for _ in range(5))
        self.cache, self.table = words(features.ROW << 64 - _ROW_SHIFT), words(features.ROW)
        self.unseen_digits = words(_DIGITS)
        self.stage, self.salt, self.talon_salt = -1, 0, 0

    def set_weights(self, weights: Sequence[tuple[int, int]]) -> None:
        for feature in range(features.COUNT):
            self.early[feature], self.late[feature] = weights[feature]
        self.stage = -1

    def set_network(self, network: bytes) -> None:
        self.network, self.inputs, self.has_network = Network(unpacked(network)), NetworkInputs(self.board), True

    def network_cost(self) -> int:
        self.inputs.describe()
        return int(-features.COST_OF_ODDS * self.network.log_odds(self.inputs.items, self.inputs.count))

    def network_inputs(self) -> "array[int]":
        self.inputs.describe()
        return array("H", bytes(self.inputs.items[: self.inputs.count]))

    def look_afresh(self) -> None:
        BlindEvaluator.look_afresh(self)
        self.note_unseen_cards()
        self.talon_salt = bits.mix(self.talon_salt + 1)
        stage = self.stage_now()
        if stage != self.stage:
            self.stage, self.salt = stage, bits.mix(self.salt)
            for feature in range(features.COUNT):
                both = self.early[feature] * (STAGES - stage) + self.late[feature] * stage
                self.weights[feature] = (both + _LEAST) // STAGES - _LEAST // STAGES
            self.move_cost, self.draw_cost = max(self.weights[features.MOVE], 1), self.weights[features.DRAW]
            self.repeat_cost = max(self.weights[features.REPEAT], 0)

    def stage_now(self) -> int:
        """By the share of the stock or the redeals that has been used. Where those never run out, by the cards seen."""
        board, talon = self.board, self.board.talon
        if self.stock_size and self.passes:
            left = talon.size - talon.turned + (self.passes - 1 - talon.turnovers) * self.stock_size
            return max(STAGES - STAGES * left // (self.passes * self.stock_size), 0)
        if self.passes > 1:
            return STAGES - STAGES * board.redeals_left // (self.passes - 1)
        if self.face_down_at_deal:
            return max(STAGES - STAGES * self.unseen_in_piles // self.face_down_at_deal, 0)
        return STAGES - STAGES * board.cards_in_play // board.deck_size

    def note_unseen_cards(self) -> None:
        """Which cards are unseen is no secret. Only their places are."""
        board, talon = self.board, self.board.talon
        self.unseen_count = 0
        for digit in range(_DIGITS):
            self.unseen_digits[digit] = 0
        for pile in range(board.reserves_end):
            for depth in range(board.unseen[pile]):
                self.count_unseen(board.cards[pile * board.stride + 1 + depth])
        self.unseen_in_piles = self.unseen_count
        for index in range(talon.turned, talon.size):
            if talon.is_unseen(index):
                self.count_unseen(talon.card(index))
        for rank in range(board.ranks if self.has_network else 0):
            self.inputs.unseen[rank] = self.unseen_among(faces.of_rank(rank))
            for suit in range(4):
                self.inputs.unseen_faces[16 * suit + rank] = self.unseen_among(bits.bit(16 * suit + rank))

    def count_unseen(self, face: int) -> None:
        self.unseen_count += 1
        for digit in range(_DIGITS):
            self.unseen_digits[digit] ^= bits.bit(face)
            if self.unseen_digits[digit] >> face & 1:
                break

    def unseen_among(self, cards: int) -> int:
        count = 0
        for digit in range(_DIGITS):
            if self.unseen_digits[digit]:
                count += bits.count(self.unseen_digits[digit] & cards) << digit
        return count

    def share_of_unseen(self, cards: int) -> int:
        """In 64ths."""
        return 64 * self.unseen_among(cards) // max(self.unseen_count, 1)

    def cost(self) -> int:
        board = self.board
        cost = self.gather()
        self.count_table()
        cost += self.take_counts(features.SPACE, features.COUNT)
        if self.must_fill_spaces():
            cost += _HOPELESS if board.cards_in_play < len(board.deal_targets) else 0
            cost += _IN_THE_WAY * self.spaces if self.wants_draw else 0
        return cost

    def counted_features(self) -> list[int]:
        """Those that have had a count in any position so far."""
        return [feature for feature in range(features.COUNT) if self.counted[feature]]

    def take_counts(self, first: int, stop: int) -> int:
        """What these features cost. Their counts go back to zero."""
        cost = 0
        for feature in range(first, stop):
            cost += self.counts[feature] * self.weights[feature]
            self.counted[feature] |= self.counts[feature]
            self.counts[feature] = 0
        return cost

    def gather(self) -> int:
        """Count each pile, and join their sets of faces in `table`. Returns what the piles cost."""
        board, talon = self.board, self.board.talon
        cost = self.spaces = self.occupied = self.space_takers = self.waste_tops = 0
        for column in range(features.TOP, features.ROW):
            self.table[column] = 0
        self.shows = not self.knows_stock and self.shows_unseen_in_talon(talon.turned)
        for pile in range(board.tableau_end if board.overlaps else 0):
            self.occupied |= bits.bit(pile) if board.sizes[pile] else 0
        for pile in range(board.reserves_end):
            size = board.sizes[pile]
            if size == 0:
                if pile < board.tableau_end:
                    self.spaces += 1
                    self.space_takers |= board.takes[64 * board.kinds[pile] + faces.NOTHING]
            elif self.occupied and pile < board.tableau_end and board.covers[pile] & self.occupied:
                self.count_covered_card(pile)
            else:
                self.shows |= size <= board.unseen[pile]
                key = bits.wrap(board.hashes[pile * board.stride + size] + board.unseen[pile]) ^ self.salt
                row = (key >> _ROW_SHIFT) * features.ROW
                if self.cache[row + features.KEY] != key:
                    self.count_pile(pile, row)
                    self.keep(row, key)
                cost += self.join(row)
        if talon.size:
            key = bits.mix(talon.key(board.reaching) ^ self.talon_salt)
            row = (key >> _ROW_SHIFT) * features.ROW
            if self.cache[row + features.KEY] != key:
                self.count_talon(row)
                self.keep(row, key)
            cost += self.join(row)
            self.waste_tops = self.cache[row + features.TOP_FOUR]
        return cost

    def keep(self, row: int, key: int) -> None:
        self.cache[row + features.KEY] = key
        self.cache[row + features.COST] = _LEAST + self.take_counts(features.CARD, features.SPACE)

    def join(self, row: int) -> int:
        for column in range(features.TOP, features.ROW):
            self.table[column] |= self.cache[row + column]
        return self.cache[row + features.COST] - _LEAST

    def note_card(self, row: int, card: int, cards_above: int) -> None:
        self.cache[row + features.KNOWN] |= bits.bit(card)
        if cards_above < 4:
            self.cache[row + features.TOP_FOUR] |= bits.bit(card)
            self.cache[row + features.TOP_TWO] |= bits.bit(card) if cards_above < 2 else 0
            self.cache[row + features.TOP] |= bits.bit(card) if cards_above == 0 else 0

    def count_pile(self, pile: int, row: int) -> None:
        board = self.board
        size, unseen = board.sizes[pile], min(board.unseen[pile], board.sizes[pile])
        floor, top = pile * board.stride, board.tops[pile]
        for column in range(features.TOP, features.ROW):
            self.cache[row + column] = 0
        if pile < self.gallery_end:
            if board.takes[64 * board.kinds[pile] + faces.NOTHING] >> board.cards[floor + 1] & 1:
                self.cache[row + features.TAKES] = board.takes[64 * board.kinds[pile] + top]
                return
            self.counts[features.MISPLACED] += 1
        for depth in range(unseen, size):
            self.note_card(row, board.cards[floor + 1 + depth], size - 1 - depth)
        self.counts[features.TURNED] += unseen == size
        if pile >= board.tableau_end:
            self.counts[features.CELL if pile < board.cells_end else features.RESERVE] += size
            self.counts[features.HELD_HEIGHT] += board.heights[top] if unseen < size else board.ranks // 2
            self.cache[row + features.HEAD] = self.cache[row + features.TOP]
            return
        face_down = min(unseen, size - 1)
        self.counts[features.CARD] += size
        self.counts[features.PILE_SQUARED] += size * size
        self.counts[features.FACE_DOWN] += face_down
        self.counts[features.FACE_DOWN_SQUARED] += face_down * face_down
        self.counts[features.FACE_DOWN_PILE] += face_down > 0
        if unseen < size:
            self.count_known_cards(pile, row)
        else:
            self.counts[features.NEARLY_EMPTY] += _NEAR // size
            self.counts[features.NEARLY_FREE] += _NEAR // size

    def count_known_cards(self, pile: int, row: int) -> None:
        """Go up a tableau pile from its lowest known card."""
        board = self.board
        size, unseen, table = board.sizes[pile], board.unseen[pile], 64 * board.kinds[pile]
        bottom = head = card = board.cards[pile * board.stride + 1 + unseen]
        beneath = linked = heads = 0
        breaks = links = parts = 0
        have_parents = True
        for depth in range(unseen, size):
            under, card = card, board.cards[pile * board.stride + 1 + depth]
            height = board.heights[card]
            self.counts[features.HEIGHT] += height
            self.counts[features.BURIED_LOW] += (board.ranks - height) * (size - 1 - depth)
            have_parents &= board.parents[card] != 0
            if depth and board.parents[card] == 0:
                self.counts[features.NO_PARENT] += 1
                self.counts[features.NO_PARENT_DEPTH] += depth
            if depth > unseen:
                if board.takes[table + under] >> card & 1:
                    self.counts[features.BUILT_OVER_LOWER] += beneath & board.lower[card] != 0
                else:
                    breaks += 1
                    self.count_break(card, under, beneath)
                if self.next_home[card] >> under & 1:
                    links += 1
                    self.counts[features.LINK] += 1
                    self.counts[features.LINK_HEIGHT] += height
                    self.counts[features.LINKS_SQUARED] += 2 * links - 1
                else:
                    links = linked = 0
                if not (board.riders[table + under] & board.takes[table + under]) >> card & 1:
                    heads |= bits.bit(head)
                    head, parts = card, parts + 1
                self.counts[features.OVER_EARLIER] += beneath & board.earlier[card] != 0
                self.counts[features.OVER_DOUBLE] += beneath >> card & 1
            self.counts[features.OVER_BREAK] += breaks + unseen > 0
            beneath |= bits.bit(card)
            linked |= bits.bit(card)
        self.counts[features.BREAKS_SQUARED] += breaks * breaks
        self.counts[features.TOP_LINKS] += links
        self.counts[features.TOP_HEIGHT] += board.heights[card]
        self.counts[features.NEARLY_EMPTY] += _NEAR // (1 + unseen + breaks)
        self.counts[features.NEARLY_FREE] += _NEAR // (1 + unseen + parts) if have_parents else 0
        if unseen:
            self.counts[features.NEARLY_TURNED] += _NEAR // (1 + parts) if have_parents else 0
            self.counts[features.BREAK_OVER_FACE_DOWN] += breaks
            self.counts[features.RUN_FROM_TURNING] += breaks == 0
            self.counts[features.LIFT_FROM_TURNING] += parts == 0
        else:
            self.counts[features.BOTTOM_HEIGHT] += board.heights[bottom]
            self.counts[features.IN_ORDER] += breaks == 0
            self.counts[features.IN_ORDER_HEIGHT] += 0 if breaks else board.heights[bottom]
            self.counts[features.ONE_BREAK] += breaks == 1
            self.counts[features.LIFTS_WHOLE] += parts == 0
        takes = board.takes[table + card] if pile >= self.gallery_end and size < board.capacities[pile] else 0
        self.counts[features.DEAD_TOP] += takes == 0
        (
            self.cache[row + features.TAKES],
            self.cache[row + features.LINKED],
            self.cache[row + features.COVERED_HEADS],
        ) = takes, linked, heads
        self.cache[row + features.HEAD], self.cache[row + features.HEAD_PARENTS] = bits.bit(head), board.parents[head]

    def count_break(self, card: int, under: int, beneath: int) -> None:
        board = self.board
        step = board.heights[card] - board.heights[under]
        self.counts[features.BREAK] += 1
        self.counts[features.BREAK_HEIGHT] += board.heights[card]
        self.counts[features.STEP_UP] += max(step, 0)
        self.counts[features.STEP_DOWN] += max(-step, 0)
        self.counts[features.BREAK_OVER_LOWER] += beneath & board.lower[card] != 0
        self.counts[features.OVER_PARENT] += beneath & board.parents[card] != 0

    def count_covered_card(self, pile: int) -> None:
        """A lone card that other piles lie on, as in Pyramid."""
        board = self.board
        self.counts[features.COVERED] += 1
        self.counts[features.COVERS] += bits.count(self.all_covers[pile] & self.occupied)
        if board.unseen[pile] == 0:
            self.table[features.KNOWN] |= bits.bit(board.tops[pile])
            covers = board.covers[pile] & self.occupied
            while covers:
                cover = bits.lowest(covers)
                covers &= covers - 1
                if board.unseen[cover] == 0:
                    self.counts[features.UNDER_PARTNER] += self.partners[board.tops[pile]] >> board.tops[cover] & 1

    def count_talon(self, row: int) -> None:
        """A waste is counted like a pile. Where drawing costs nothing, every card in reach counts as on top."""
        board, talon = self.board, self.board.talon
        for column in range(features.TOP, features.ROW):
            self.cache[row + column] = 0
        is_endless = board.reaching and self.passes == 0
        turned, beneath = talon.size if is_endless else talon.turned, 0
        waste = turned if board.has_waste else 0
        self.counts[features.WASTE] += waste
        self.counts[features.STOCK if board.clears_talon else features.SPARE_STOCK] += talon.size - turned
        self.counts[features.PASS] += talon.turnovers
        for index in range(waste):
            if not talon.is_unseen(index):
                card = talon.card(index)
                self.note_card(row, card, 4 if is_endless else waste - 1 - index)
                self.counts[features.WASTE_LOW] += board.ranks - board.heights[card]
                self.counts[features.WASTE_OVER_EARLIER] += beneath & board.earlier[card] != 0
                beneath |= bits.bit(card)
        if board.reaching:
            reached = talon.reach()
            self.counts[features.REACHABLE] += reached
            for order in range(reached):
                self.note_card(row, talon.card(talon.reached[order]), 1 if is_endless else 3)

    def count_table(self) -> None:
        board = self.board
        if board.homes_changed:
            board.survey_homes()
        takes, wanted = self.table[features.TAKES], board.wanted
        self.counts[features.SPACE] = self.spaces
        self.counts[features.FIRST_SPACE] = self.spaces > 0
        self.counts[features.SECOND_SPACE] = self.spaces > 1
        self.counts[features.USABLE_SPACE] = self.space_takers & (self.table[features.HEAD] | self.waste_tops) != 0
        if wanted:
            for home in range(board.reserves_end, board.reserves_end if self.is_matching else board.homes_end):
                self.counts[features.UNEVEN_HOMES] += board.sizes[home] * board.sizes[home]
            self.counts[features.WANTED_ON_TOP] = bits.count(wanted & self.table[features.TOP])
            self.counts[features.WANTED_NEAR_TOP] = bits.count(wanted & self.table[features.TOP_TWO])
            self.counts[features.WANTED_IN_REACH] = bits.count(wanted & self.table[features.TOP_FOUR])
            self.counts[features.WANTED_IN_SIGHT] = bits.count(wanted & self.table[features.KNOWN])
            self.counts[features.UNSEEN_WANTED] = self.share_of_unseen(wanted)
        self.counts[features.VARIETY] = bits.count(takes)
        self.counts[features.FITS_NOW] = bits.count(takes & self.table[features.HEAD])
        self.counts[features.FITS_LATER] = bits.count(takes & self.table[features.COVERED_HEADS])
        self.counts[features.WASTE_FITS] = bits.count(takes & self.waste_tops)
        self.counts[features.UNSEEN_FITS] = self.share_of_unseen(takes)
        self.counts[features.UNSEEN_PARENTS] = self.share_of_unseen(self.table[features.HEAD_PARENTS])
        if self.shows:
            self.counts[features.TURNED_FITS] = self.counts[features.UNSEEN_FITS]
            self.counts[features.TURNED_PARENT] = self.counts[features.UNSEEN_PARENTS]
            self.counts[features.TURNED_SPACE] = min(self.spaces, 2)
        for suit in range(4 if board.collects else 0):
            ranks = bits.count(self.table[features.LINKED] >> 16 * suit & 0xFFFF)
            self.counts[features.SUIT_ON_TOP] = max(self.counts[features.SUIT_ON_TOP], ranks * ranks)
        if self.is_matching:
            self.count_partners()
        if self.placing is not None:
            self.placing.rehearse(False)
            self.counts[features.STUCK], self.counts[features.WAITING] = self.placing.stuck, self.placing.waits
            self.counts[features.TOP_GOES_LATE] = self.placing.top_turns

    def count_partners(self) -> None:
        """A card's partners are those that it can be played on or paired with. Few left are a danger."""
        board, left, to_play = self.board, ~self.board.all_gone, 0
        for pile in range(board.tableau_end):
            for depth in range(board.unseen[pile], board.sizes[pile]):
                to_play |= bits.bit(board.cards[pile * board.stride + 1 + depth])
        playable_after = 0
        for rank in range(board.ranks):
            cards = to_play & faces.of_rank(rank)
            if cards and self.partners[rank]:
                count, partners = bits.count(cards), bits.count(self.partners[rank] & left)
                self.counts[features.SCARCE] += 8 * count * (count + 1) // (partners + 1)
                self.counts[features.WITHOUT_PARTNER] += max(count - partners, 0)
                playable_after |= self.partners[rank] if cards & self.table[features.TOP] else 0
        self.counts[features.UNSEEN_PARENTS] = self.share_of_unseen(playable_after)

    def distance(self) -> int:
        """Each card that is left counts, and counts again if it is face down or not built on the one beneath."""
        board, talon = self.board, self.board.talon
        distance = talon.size - (talon.turned if len(board.deal_targets) else 0) if board.clears_talon else 0
        distance = 2 * distance + board.cards_in_play - board.kept
        for pile in range(board.reserves_end):
            for depth in range(board.sizes[pile]):
                at = pile * board.stride + depth
                is_built = board.takes[64 * board.kinds[pile] + board.cards[at]] >> board.cards[at + 1] & 1
                distance += depth < board.hidden[pile] or not is_built
        return max(distance, 0)
