cimport cython
from core.coach.fair.trials cimport Trials
from core.solver.engine cimport bits
from core.solver.engine.bits cimport u64
from core.solver.engine.depth_first cimport DepthFirstSearch
from core.solver.engine.space cimport Space

cdef int WON, LOST, UNDECIDED, _UNDECIDED_WORTH, _NOISE


cdef class SearchTrials(Trials):
    cdef DepthFirstSearch search
    cdef int dive_nodes, dives, era, open_count
    cdef u64 era_seed
    cdef bint shares
    cdef u64[::1] keys
    cdef int[::1] fates, eras, open_slots, places, earliest

    @cython.locals(search=DepthFirstSearch, fate=int)
    cdef bint settles(self, int draws) except -1
    @cython.final
    @cython.locals(space=Space, level=int, last=cython.longlong, slot=int, fate=int, move=int)
    cdef int dive(self, DepthFirstSearch search) except 0
    @cython.final
    cdef inline void close(self, int place, int fate) noexcept
    @cython.final
    @cython.locals(slot=Py_ssize_t)
    cdef inline int slot_of(self, u64 key) noexcept
