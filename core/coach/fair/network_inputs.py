"""Describes a position to the network, in a game where whole suits are gathered on the tableau.

A *sequence* is a stretch of cards that are each built on the one beneath, and a *run* is a stretch of one that is in
suit. In K♠ 9♥ 8♥ 7♣ the sequences are the K♠ and 9♥ 8♥ 7♣, and the second has two runs. The *head* of either is its
lowest-lying card, and the *tail* is its uppermost.

Each input is one fact about a pile, a rank or a suit, such as "a head lies in the second sequence from the top".
"""

from array import array
from math import prod

from core.coach.fair import features
from core.solver.engine import bits
from core.solver.engine.memory import ints, words
from core.solver.spaces.piles import faces
from core.solver.spaces.piles.space import PileSpace

# How deep a run lies: on top; lower in the top sequence; in the second, third or a later one; or under a king, which
# can move only to a space.
_ON_TOP, _IN_TOP_SEQUENCE, _DEEP, _UNDER_KING, _DEPTHS = 0, 1, 4, 5, 6
# In place of the depth of a card's parent: none is to be had, or it is a king and has none.
_NOT_FREE, _NO_PARENT = 6, 7
# What a head lies on.
_ON_PARENT, _ON_OTHER_CARD, _ON_FACE_DOWN, _ON_TABLE = range(4)
# A run is a row of these numbers.
_PILE, _HEAD, _BENEATH, _LENGTH, _DEPTH, _LIES_ON, _ROW = range(7)

_sizes: list[int] = []


def _inputs(*choices: int) -> int:
    """Reserves an input for each way to combine some facts, which have so many values each. Returns the first."""
    first = sum(_sizes)
    _sizes.append(prod(choices))
    return first


# Of every group, for each kind of group.
_DEALS_LEFT_AND_TURNED, _SPACES = _inputs(4, 8, 2), _inputs(4, 4)
# Of a pile. The first two are given for each of its sequences, by its place from the top.
_PARTS_AND_PARENT, _UNSEEN_PARENTS = _inputs(4, 4, 6), _inputs(4, 6)
_HEAD_RANK, _TAIL_RANK, _UNSEEN_CHILDREN = _inputs(2, 13), _inputs(2, 13), _inputs(9)
_RUN_LENGTH, _PARENT_IN_SUIT, _FACE_DOWN_AND_SEQUENCES = _inputs(6, 8), _inputs(6, 4, 8), _inputs(7, 7)
_STEP_FROM_BENEATH, _WHERE_PARENTS_ARE = _inputs(4, 12), _inputs(6, 4, 3)
# Of a rank, with the rank above it, on which it is built.
_RANK, _HEAD_OF_RANK, _TAIL_ABOVE, _JOINED_IN_SUIT = _inputs(13), _inputs(6, 4), _inputs(6), _inputs(9)
_UNSEEN_OF_RANK, _UNSEEN_ABOVE = _inputs(9), _inputs(9)
# Of a suit.
_RANKS_WITHIN, _RANKS_JOINED, _LONG_RUN, _SUIT_COLLECTED = _inputs(6, 14), _inputs(13), _inputs(6, 12), _inputs(4)
_RUN_TO_AN_END = _inputs(2, 13)
# Of the table.
_COLLECTED, _TURNED, _FACE_DOWN, _RANKS_ON_TOP = _inputs(12), _inputs(6), _inputs(24), _inputs(14)
INPUTS = sum(_sizes)


class NetworkInputs:
    """Each of `items` is an input's number, with its group's above that."""

    def __init__(self, board: PileSpace) -> None:
        self.board, self.next_home = board, board.tables.next_home
        self.faces_in_deck = faces.mask_of(set(board.rules.deck))
        self.deal_size = max(len(board.tables.deal_targets), 1)
        self.items = array("H", [0]) * (14 * len(board.rules.deck) + 12 * features.GROUPS)
        self.runs = ints(_ROW * len(board.rules.deck))
        self.unseen, self.unseen_faces, self.joined = ints(16), ints(64), ints(16)
        # By depth: the faces that lie there, and the tails of its runs.
        self.within, self.run_tails = words(_DEPTHS), words(_DEPTHS)
        # By depth and rank, the piles that have the tail of a sequence there.
        self.tail_piles = words(16 * _DEPTHS)

    def add(self, group: int, number: int) -> None:
        self.items[self.count] = group << features.INPUT_BITS | number
        self.count += 1

    def describe(self) -> None:
        """`unseen` must hold the number of unseen cards of each rank."""
        board = self.board
        self.count = self.run_count = self.joined_faces = 0
        for depth in range(_DEPTHS):
            self.within[depth] = self.run_tails[depth] = 0
        for place in range(16 * _DEPTHS):
            self.tail_piles[place] = 0
        for rank in range(16):
            self.joined[rank] = 0
        spaces = turned = face_down = 0
        for pile in range(board.tableau_end):
            spaces += board.sizes[pile] == 0
            turned += 0 < board.sizes[pile] <= board.unseen[pile]
            face_down += board.hidden[pile]
            self.find_runs(pile)
        deals_left = (board.talon.size - board.talon.turned + self.deal_size - 1) // self.deal_size
        self.stage, self.spaces = 2 * min(deals_left, 7) + (turned > 0), min(spaces, 3)
        run = 0
        for pile in range(board.tableau_end):
            run = self.describe_pile(pile, run)
        self.describe_ranks()
        self.describe_suits()
        self.begin(features.TABLE_GROUP, 0)
        collected = (board.deck_size - board.cards_in_play - board.talon.size + board.talon.turned) // board.ranks
        self.add(features.TABLE_GROUP, _COLLECTED + min(collected, 11))
        self.add(features.TABLE_GROUP, _TURNED + min(turned, 5))
        self.add(features.TABLE_GROUP, _FACE_DOWN + min((face_down + 1) // 2, 23))
        self.add(features.TABLE_GROUP, _RANKS_ON_TOP + bits.count(faces.ranks_of(self.run_tails[_ON_TOP]) & 0x1FFF))

    def begin(self, group: int, kind: int) -> None:
        self.add(group, _DEALS_LEFT_AND_TURNED + 16 * kind + self.stage)
        self.add(group, _SPACES + 4 * kind + self.spaces)

    def find_runs(self, pile: int) -> None:
        """Go down a pile from its top."""
        board = self.board
        at, table = pile * board.stride + board.sizes[pile], 64 * board.kinds[pile]
        floor, depth, lies_on = pile * board.stride + board.unseen[pile], _ON_TOP, _ON_OTHER_CARD
        while at > floor:
            top, tail = at, board.cards[at]
            self.run_tails[depth] |= bits.bit(tail)
            self.within[depth] |= bits.bit(tail)
            if lies_on != _ON_PARENT:
                self.tail_piles[16 * depth + board.heights[tail]] |= bits.bit(pile)
            while at - 1 > floor and self.next_home[board.cards[at]] >> board.cards[at - 1] & 1:
                self.joined[board.heights[board.cards[at]]] += 1
                self.joined_faces |= bits.bit(board.cards[at])
                at -= 1
                self.within[depth] |= bits.bit(board.cards[at])
            head = board.cards[at]
            at -= 1
            if at == floor:
                lies_on = _ON_FACE_DOWN if board.unseen[pile] else _ON_TABLE
            else:
                lies_on = _ON_PARENT if board.takes[table + board.cards[at]] >> head & 1 else _ON_OTHER_CARD
            row = self.run_count * _ROW
            self.run_count += 1
            self.runs[row + _PILE], self.runs[row + _HEAD], self.runs[row + _BENEATH] = pile, head, at
            self.runs[row + _LENGTH], self.runs[row + _DEPTH], self.runs[row + _LIES_ON] = top - at, depth, lies_on
            if board.parents[head] == 0 or depth == _UNDER_KING:
                depth = _UNDER_KING
            else:
                depth = min(max(depth, _IN_TOP_SEQUENCE) + (lies_on != _ON_PARENT), _DEEP)

    def describe_pile(self, pile: int, run: int) -> int:
        """Its runs begin with this one. Returns the first of the next pile."""
        board, group = self.board, features.FIRST_PILE_GROUP + pile
        self.begin(group, 3)
        sequences = parts = 0
        while run < self.run_count and self.runs[run * _ROW + _PILE] == pile:
            row = run * _ROW
            head, depth, lies_on = self.runs[row + _HEAD], self.runs[row + _DEPTH], self.runs[row + _LIES_ON]
            rank, place, length = board.heights[head], min(sequences, 3), min(self.runs[row + _LENGTH], 13)
            tail_rank = board.heights[board.cards[self.runs[row + _BENEATH] + self.runs[row + _LENGTH]]]
            suit_group = features.FIRST_SUIT_GROUP + faces.suit(head)
            if parts == 0:
                self.add(group, _TAIL_RANK + 13 * min(sequences, 1) + tail_rank)
                self.add(features.FIRST_RANK_GROUP + (tail_rank or board.ranks) - 1, _TAIL_ABOVE + depth)
            if depth == _ON_TOP:
                self.add(group, _UNSEEN_CHILDREN + (min(self.unseen[tail_rank - 1], 8) if tail_rank else 0))
            self.add(group, _RUN_LENGTH + 8 * depth + min(length - 1, (length + 2) // 2))
            self.add(group, _PARENT_IN_SUIT + 32 * depth + 8 * lies_on + self.depth_of_parent_in_suit(head))
            self.add(
                group, _WHERE_PARENTS_ARE + 12 * depth + self.where_parents_are(head, pile, self.runs[row + _BENEATH])
            )
            if lies_on == _ON_OTHER_CARD:
                step = rank - board.heights[board.cards[self.runs[row + _BENEATH]]]
                self.add(group, _STEP_FROM_BENEATH + 12 * place + min(max(step + 6, 0), 11))
            self.add(features.FIRST_RANK_GROUP + rank, _HEAD_OF_RANK + 4 * depth + lies_on)
            if length > 1:
                self.add(suit_group, _LONG_RUN + 12 * depth + length - 2)
            if tail_rank == 0 or rank == board.ranks - 1:
                self.add(suit_group, _RUN_TO_AN_END + 13 * (tail_rank == 0) + length - 1)
            parts += 1
            if lies_on != _ON_PARENT:
                self.add(
                    group, _PARTS_AND_PARENT + 24 * place + 6 * min(parts - 1, 3) + self.depth_of_parent(head, pile)
                )
                self.add(group, _UNSEEN_PARENTS + 6 * place + min(self.unseen[rank + 1], 5))
                self.add(group, _HEAD_RANK + 13 * min(sequences, 1) + rank)
                sequences, parts = sequences + 1, 0
            run += 1
        self.add(
            group, _FACE_DOWN_AND_SEQUENCES + 7 * min(board.unseen[pile], board.sizes[pile], 6) + min(sequences, 6)
        )
        return run

    def where_parents_are(self, head: int, pile: int, at: int) -> int:
        """Whether one in suit lies at `at` or lower, whether one of another suit does, and how many are unseen."""
        board, beneath = self.board, 0
        for place in range(pile * board.stride + board.unseen[pile] + 1, at + 1):
            beneath |= bits.bit(board.cards[place])
        in_suit = beneath & self.next_home[head] != 0
        other = beneath & board.parents[head] & ~self.next_home[head] != 0
        return 6 * in_suit + 3 * other + min(self.unseen_faces[head + 1], 2)

    def depth_of_parent_in_suit(self, head: int) -> int:
        for depth in range(_DEPTHS):
            if self.run_tails[depth] & self.next_home[head]:
                return depth
        return _NOT_FREE if self.next_home[head] else _NO_PARENT

    def depth_of_parent(self, head: int, pile: int) -> int:
        """Of a free one of any suit, in another pile: from 0 to 3. A king gets 4, and a card with none in reach 5."""
        for depth in range(_DEEP + 1):
            if self.tail_piles[16 * depth + self.board.heights[head] + 1] & ~bits.bit(pile):
                return max(depth - 1, 0)
        return 5 if self.board.parents[head] else 4

    def describe_ranks(self) -> None:
        for rank in range(self.board.ranks):
            group = features.FIRST_RANK_GROUP + rank
            self.begin(group, 1)
            self.add(group, _RANK + rank)
            self.add(group, _JOINED_IN_SUIT + min(self.joined[rank], 8))
            self.add(group, _UNSEEN_OF_RANK + min(self.unseen[rank], 8))
            self.add(group, _UNSEEN_ABOVE + min(self.unseen[rank + 1], 8))

    def describe_suits(self) -> None:
        for suit in range(4):
            if self.faces_in_deck >> 16 * suit & 1:
                group, ranks = features.FIRST_SUIT_GROUP + suit, 0
                self.begin(group, 2)
                for depth in range(_DEPTHS):
                    ranks |= self.within[depth] >> 16 * suit & 0xFFFF
                    self.add(group, _RANKS_WITHIN + 14 * depth + bits.count(ranks))
                self.add(group, _RANKS_JOINED + bits.count(self.joined_faces >> 16 * suit & 0xFFFF))
                self.add(group, _SUIT_COLLECTED + min(self.board.gone[16 * suit], 3))
