cimport cython
from core.solver.engine.arrangement cimport Arrangement
from core.solver.engine.bits cimport u64
from core.solver.engine.space cimport Space


cdef class ForcedSpace(Space):
    cdef int step, steps
    cdef bint ends_well

    @cython.locals(piles=tuple, heights=list, turned=list, card=int, slot=int, cards=int, pile=int)
    cdef bint play_clock(self, position) except -1
    @cython.locals(row=list, stock=tuple, distance=int, drawn=int, size=int, first=int, last=int, spared=int, count=int)
    cdef bint play_row(self, position) except -1
    cdef int safe_move(self) noexcept
    cdef u64 make(self, int move) noexcept
    cdef bint won(self) noexcept
    cpdef lay_out(self, Arrangement cards, int style)
