cimport cython
from core.solver.engine cimport bits
from core.solver.engine.arrangement cimport Arrangement
from core.solver.engine.bits cimport u64
from core.solver.engine.space cimport Space
from core.solver.spaces cimport talon as talons
from core.solver.spaces.piles cimport faces, packing
from core.solver.spaces.piles.space cimport PileSpace
from core.solver.spaces.talon cimport Talon


cdef class Evaluator:
    cdef readonly Space space
    cdef int move_cost, draw_cost, repeat_cost, concealed
    cdef bint sees_past_unseen, wants_draw, shows, has_network

    cpdef lay_out(self, Arrangement cards)
    cdef void look_afresh(self) noexcept
    cdef int cost(self) noexcept
    cdef int network_cost(self) noexcept
    cdef u64 signature(self, int move) noexcept
    @cython.locals(record=u64, shows=bint)
    cdef bint draw_shows_card(self, int draw) noexcept
    cdef bint must_fill_spaces(self) noexcept
    cdef int distance(self) noexcept


cdef class BlindEvaluator(Evaluator):
    cdef PileSpace board
    cdef int style, redeals_left
    cdef bint stock_shows_top, redeal_shows_cards, knows_stock
    cdef int[::1] shows_only_top

    @cython.locals(board=PileSpace, pile=int)
    cpdef lay_out(self, Arrangement cards)
    @cython.locals(board=PileSpace, talon=Talon, pile=int, face_down=int, showing=int)
    cdef void look_afresh(self) noexcept
    @cython.locals(board=PileSpace, source=int, target=int, at=int, left=int)
    cdef u64 signature(self, int move) noexcept
    cdef inline int talon_cards_showing(self, int turned) noexcept
    @cython.final
    @cython.locals(showing=int)
    cdef bint shows_unseen_in_talon(self, int turned) noexcept
    @cython.locals(board=PileSpace, talon=Talon)
    cdef bint draw_shows_card(self, int draw) noexcept
    cdef bint must_fill_spaces(self) noexcept
