cimport cython
from core.solver.engine.arrangement cimport Arrangement
from core.solver.engine.bits cimport u64
from core.solver.engine.space cimport Space


cdef class LiteralSpace(Space):
    cdef object referee
    cdef dict numbers
    cdef list positions, distances
    cdef int present
    cdef bint hides_stock

    cdef int number_of(self, position) except -1
    cdef int generate(self) except -1
    cdef u64 make(self, int move) noexcept
    cdef void undo(self, int move, u64 record) noexcept
    cdef u64 key(self) noexcept
    cdef bint won(self) noexcept
    cdef int score(self) noexcept
    @cython.locals(byte=int)
    cdef void save(self, Py_ssize_t at) noexcept
    @cython.locals(byte=int)
    cdef void restore(self, Py_ssize_t at) noexcept
    cdef int concealed(self) noexcept
    cpdef lay_out(self, Arrangement cards, int style)
