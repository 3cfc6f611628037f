cimport cython
from core.solver.engine.bits cimport u64
from core.solver.engine.heap cimport Heap
from core.solver.engine.search cimport Search


@cython.final
cdef class BestFirstSearch(Search):
    cdef int[::1] parents, arriving_moves, arrivals, depths
    cdef Heap heap
    cdef int state_count, extended_count, move_cost

    @cython.locals(state=int, parent=int)
    cpdef bint run(self, long long nodes) except -1
    @cython.locals(slot=Py_ssize_t, index=int, move=int, cost=int, before=int)
    cdef int extend(self, int state, int depth) except -1
    @cython.locals(is_new=bint)
    cdef inline bint leads_on(self, int parent, int move) except -1
    cdef int add_state(self, int parent, int move, u64 priority) except -1
