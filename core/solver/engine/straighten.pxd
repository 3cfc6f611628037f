cimport cython
from core.solver.engine cimport bits
from core.solver.engine.bits cimport u64
from core.solver.engine.search cimport Search


@cython.final
cdef class Straightener(Search):
    cdef u64[::1] keys, records
    cdef int[::1] steps, options, made, route, best_route
    cdef int length, width, best_length, best_step, best_gain
    cdef Py_ssize_t last_slot

    cdef int measured_try(self, int move) noexcept
    @cython.locals(slot=Py_ssize_t)
    cdef Py_ssize_t slot_of(self, u64 key) noexcept
    @cython.locals(count=int, step=int, gain=int, length=int)
    cdef int look(self, int level, int depth, int start, int spent) except -1
    cdef int look_beyond_trial(self, int level, int depth, int start, int spent) except -1
