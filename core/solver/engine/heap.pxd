cimport cython
from core.solver.engine.bits cimport u64


@cython.final
cdef class Heap:
    cdef object account
    cdef u64[::1] entries
    cdef int size

    @cython.locals(entry=u64, place=int)
    cdef int add(self, int state, u64 priority) except -1
    @cython.locals(place=int, child=int, best=u64, entry=u64)
    cdef int take(self) noexcept
