cimport cython
from core.solver.engine.bits cimport u64
from core.solver.engine.search cimport Search
from core.solver.engine.space cimport Space


@cython.final
cdef class DepthFirstSearch(Search):
    cdef int[::1] path, pending
    cdef u64[::1] records
    cdef Py_ssize_t depth, top

    cdef int begin_path(self) except -1
    cdef int next_move(self) noexcept
    @cython.locals(move=int)
    cpdef bint run(self, long long nodes) except -1
    @cython.locals(end=Py_ssize_t)
    cdef int advance(self, int move) except -1
    @cython.locals(space=Space, count=int, index=int, place=int, move=int, rating=int)
    cdef int open_choice_point(self) except -1
    cdef void retreat(self) noexcept
