cimport cython
from core.solver.engine.search cimport Search
from core.solver.engine.space cimport Space

cdef int _OVERLOOKED


@cython.final
cdef class CasualPlay(Search):
    cdef int[::1] made

    cpdef bint run(self, long long nodes) except -1
    @cython.locals(space=Space, count=int, index=int, best=int)
    cdef bint choose(self) except -1
