cimport cython
from core.solver.engine cimport bits
from core.solver.engine.arrangement cimport Arrangement
from core.solver.engine.bits cimport u64
from core.solver.engine.space cimport Space

cdef int move_of(int source, int target) noexcept
cdef int source_of(int move) noexcept
cdef int target_of(int move) noexcept


cdef class StackingSpace(Space):
    cdef bint dead_ends
    cdef int size
    cdef int[::1] row
    cdef u64[::1] matches
    cdef u64 cards, distances

    @cython.locals(source=int, target=int, distances=u64)
    cdef int generate(self) except -1
    @cython.locals(covered=int, place=int)
    cdef u64 make(self, int move) noexcept
    @cython.locals(place=int)
    cdef void undo(self, int move, u64 record) noexcept
    @cython.locals(reached=u64, waiting=u64, fresh=u64)
    cdef bint is_split(self) noexcept
    @cython.locals(key=u64, word=u64, place=int)
    cdef u64 key(self) noexcept
    cdef bint won(self) noexcept
    cpdef lay_out(self, Arrangement cards, int style)
