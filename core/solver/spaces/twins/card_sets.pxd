cimport cython
from core.solver.engine cimport bits
from core.solver.engine.arrangement cimport Arrangement
from core.solver.engine.bits cimport u64
from core.solver.engine.space cimport Space

cdef u64 ONES


cdef class CardSetSpace(Space):
    cdef object cards, described
    cdef int twins, base, pile_count
    cdef bint take_back, has_safe_moves
    cdef int[::1] bit_of
    cdef u64 deck, space_takers, home
    cdef u64[::1] safe_after

    @cython.locals(pile=int, depth=int)
    cpdef lay_out(self, Arrangement cards, int style)
    cdef bint won(self) noexcept
    cdef u64 with_twins(self, u64 cards) noexcept
    @cython.final
    cdef u64 next_in_suit(self, u64 cards) noexcept
    cdef u64 wanted(self) noexcept
    @cython.locals(safe=u64, card=int)
    cdef u64 safe_among(self, u64 cards) noexcept
