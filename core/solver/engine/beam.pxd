cimport cython
from core.solver.engine.bits cimport u64
from core.solver.engine.search cimport Search
from core.solver.engine.space cimport Space

cdef int _ANY_SCORE


@cython.final
cdef class Shortlist:
    cdef u64[::1] heap
    cdef int first, size, bar

    cdef void clear(self) noexcept
    @cython.locals(slot=int, place=int, child=int)
    cdef int admit(self, u64 score) noexcept
    cdef int take(self) noexcept


@cython.final
cdef class BeamSearch(Search):
    cdef Shortlist layer, next_layer, next_stage
    cdef int[::1] parents, made, trail
    cdef int trail_length, patience, best, idle_layers, stage

    @cython.locals(slot=Py_ssize_t)
    cpdef bint run(self, long long nodes) except -1
    @cython.locals(spent=Shortlist)
    cdef bint turn_layer(self) noexcept
    @cython.locals(space=Space, before=int, stage_floor=int, index=int, jitter=int, score=int, move=int)
    cdef int extend(self, int step) except -1
    cdef int offer(self, Shortlist pool, int score, int step, int move) except -1
    @cython.locals(slot=Py_ssize_t)
    cdef void keep(self, Shortlist pool, int score, int step, int move) noexcept
    @cython.locals(step=int)
    cdef int add_step(self, int parent, int move) except -1
