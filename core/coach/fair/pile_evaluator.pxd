cimport cython
from core.coach.fair cimport features
from core.coach.fair.network cimport Network
from core.coach.fair.network_inputs cimport NetworkInputs
from core.coach.fair.evaluator cimport BlindEvaluator
from core.solver.engine cimport bits
from core.solver.engine.bits cimport u64
from core.solver.spaces.piles cimport faces
from core.solver.spaces.piles.placing cimport PlacingSpace
from core.solver.spaces.piles.space cimport PileSpace
from core.solver.spaces.talon cimport Talon

cdef int STAGES, _ROW_SHIFT, _LEAST, _IN_THE_WAY, _HOPELESS, _DIGITS, _NEAR


cdef class PileEvaluator(BlindEvaluator):
    cdef PlacingSpace placing
    cdef Network network
    cdef NetworkInputs inputs
    cdef bint is_matching
    cdef int stage, gallery_end, passes, stock_size, face_down_at_deal, unseen_count, unseen_in_piles, spaces
    cdef u64 salt, talon_salt, occupied, space_takers, waste_tops
    cdef int[::1] early, late, weights, counts, counted
    cdef u64[::1] next_home, partners, all_covers, cache, table, unseen_digits

    cdef int network_cost(self) noexcept
    @cython.locals(stage=int, feature=int, both=int)
    cdef void look_afresh(self) noexcept
    @cython.locals(left=int)
    cdef inline int stage_now(self) noexcept
    @cython.locals(digit=int, pile=int, depth=int, index=int, rank=int, suit=int)
    cdef inline void note_unseen_cards(self) noexcept
    @cython.locals(digit=int)
    cdef inline void count_unseen(self, int face) noexcept
    @cython.locals(count=int, digit=int)
    cdef inline int unseen_among(self, u64 cards) noexcept
    cdef inline int share_of_unseen(self, u64 cards) noexcept
    @cython.locals(cost=int)
    cdef int cost(self) noexcept
    @cython.locals(cost=int, feature=int)
    cdef inline int take_counts(self, int first, int stop) noexcept
    @cython.locals(cost=int, column=int, pile=int, size=int, key=u64, row=int)
    cdef inline int gather(self) noexcept
    cdef inline void keep(self, int row, u64 key) noexcept
    @cython.locals(column=int)
    cdef inline int join(self, int row) noexcept
    cdef inline void note_card(self, int row, int card, int cards_above) noexcept
    @cython.locals(size=int, unseen=int, floor=int, top=int, column=int, depth=int, face_down=int)
    cdef inline void count_pile(self, int pile, int row) noexcept
    @cython.locals(size=int, unseen=int, table=int, bottom=int, head=int, card=int, under=int, height=int, depth=int,
                   beneath=u64, linked=u64, heads=u64, takes=u64, breaks=int, links=int, parts=int, have_parents=bint)
    cdef inline void count_known_cards(self, int pile, int row) noexcept
    @cython.locals(step=int)
    cdef inline void count_break(self, int card, int under, u64 beneath) noexcept
    @cython.locals(covers=u64, cover=int)
    cdef inline void count_covered_card(self, int pile) noexcept
    @cython.locals(column=int, is_endless=bint, turned=int, waste=int, beneath=u64, index=int, card=int, reached=int,
                   order=int)
    cdef inline void count_talon(self, int row) noexcept
    @cython.locals(takes=u64, wanted=u64, home=int, suit=int, ranks=int)
    cdef inline void count_table(self) noexcept
    @cython.locals(left=u64, to_play=u64, playable_after=u64, cards=u64, pile=int, depth=int, rank=int, count=int,
                   partners=int)
    cdef inline void count_partners(self) noexcept
    @cython.locals(distance=int, pile=int, depth=int, at=int, is_built=bint)
    cdef int distance(self) noexcept
