cimport cython
from core.coach.fair cimport features
from core.solver.engine cimport bits
from core.solver.engine.bits cimport u64
from core.solver.spaces.piles cimport faces
from core.solver.spaces.piles.space cimport PileSpace

cdef int _ON_TOP, _IN_TOP_SEQUENCE, _DEEP, _UNDER_KING, _DEPTHS, _NOT_FREE, _NO_PARENT
cdef int _ON_PARENT, _ON_OTHER_CARD, _ON_FACE_DOWN, _ON_TABLE, _PILE, _HEAD, _BENEATH, _LENGTH, _DEPTH, _LIES_ON, _ROW
cdef int _DEALS_LEFT_AND_TURNED, _SPACES, _PARTS_AND_PARENT, _UNSEEN_PARENTS, _HEAD_RANK, _TAIL_RANK, _UNSEEN_CHILDREN
cdef int _RUN_LENGTH, _PARENT_IN_SUIT, _FACE_DOWN_AND_SEQUENCES, _RANK, _HEAD_OF_RANK, _TAIL_ABOVE, _JOINED_IN_SUIT
cdef int _UNSEEN_OF_RANK, _UNSEEN_ABOVE, _RANKS_WITHIN, _RANKS_JOINED, _LONG_RUN, _SUIT_COLLECTED, _RUN_TO_AN_END
cdef int _STEP_FROM_BENEATH, _WHERE_PARENTS_ARE, _COLLECTED, _TURNED, _FACE_DOWN, _RANKS_ON_TOP


@cython.final
cdef class NetworkInputs:
    cdef PileSpace board
    cdef int deal_size, count, run_count, stage, spaces
    cdef u64 faces_in_deck, joined_faces
    cdef unsigned short[::1] items
    cdef int[::1] runs, unseen, unseen_faces, joined
    cdef u64[::1] next_home, within, run_tails, tail_piles

    cdef inline void add(self, int group, int number) noexcept
    @cython.locals(depth=int, place=int, rank=int, spaces=int, turned=int, face_down=int, pile=int, deals_left=int,
                   run=int, collected=int)
    cdef void describe(self) noexcept
    cdef inline void begin(self, int group, int kind) noexcept
    @cython.locals(at=int, table=int, floor=int, depth=int, lies_on=int, top=int, tail=int, head=int, row=int)
    cdef inline void find_runs(self, int pile) noexcept
    @cython.locals(group=int, sequences=int, parts=int, row=int, head=int, depth=int, lies_on=int, rank=int, place=int,
                   length=int, tail_rank=int, suit_group=int, step=int)
    cdef inline int describe_pile(self, int pile, int run) noexcept
    @cython.locals(depth=int)
    cdef inline int depth_of_parent_in_suit(self, int head) noexcept
    @cython.locals(depth=int)
    cdef inline int depth_of_parent(self, int head, int pile) noexcept
    @cython.locals(beneath=u64, place=int, in_suit=bint, other=bint)
    cdef inline int where_parents_are(self, int head, int pile, int at) noexcept
    @cython.locals(rank=int, group=int)
    cdef inline void describe_ranks(self) noexcept
    @cython.locals(suit=int, group=int, ranks=u64, depth=int)
    cdef inline void describe_suits(self) noexcept
