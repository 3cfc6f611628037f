cimport cython
from core.solver.engine cimport bits
from core.solver.engine.bits cimport u64
from core.solver.engine.search cimport Search
from core.solver.engine.space cimport Space

cdef int _ANY_SCORE, MOST_SAMENESS


@cython.final
cdef class Shortlist:
    cdef u64[::1] heap
    cdef int[::1] families
    cdef int first, size, cutoff

    @cython.locals(slot=Py_ssize_t)
    cdef void clear(self) noexcept
    cdef inline Py_ssize_t slot_of(self, u64 family) noexcept
    @cython.locals(slot=int, place=int, child=int)
    cdef int admit(self, u64 score) noexcept
    cdef int take(self) noexcept


@cython.final
cdef class BeamSearch(Search):
    cdef Shortlist layer, next_layer, next_stage, spare
    cdef bint is_opening
    cdef int[::1] parents, arriving_moves, trail
    cdef int trail_length, patience, sameness, best, idle_layers, stage

    @cython.locals(slot=Py_ssize_t)
    cpdef bint run(self, long long nodes) except -1
    @cython.locals(spent=Shortlist, is_same_stage=bint)
    cdef bint advance_layer(self) noexcept
    @cython.locals(space=Space, before=int, stage_floor=int, index=int, jitter=int, score=int, move=int)
    cdef int extend(self, int step) except -1
    @cython.locals(slot=Py_ssize_t)
    cdef int offer(self, Shortlist shortlist, int score, int step, int move) except -1
    @cython.locals(slot=Py_ssize_t)
    cdef void keep(self, Shortlist shortlist, int score, int step, int move) noexcept
    @cython.locals(step=int)
    cdef int add_step(self, int parent, int move) except -1
