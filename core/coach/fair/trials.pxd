cimport cython
from core.coach.fair.look_ahead cimport LookAhead
from core.coach.fair.sight cimport Sight
from core.solver.engine cimport bits
from core.solver.engine.arrangement cimport Arrangement, Sampler
from core.solver.engine.bits cimport u64
from core.solver.engine.depth_first cimport DepthFirstSearch
from core.solver.engine.space cimport Space

cdef int _NODES_TO_BEGIN, WON, LOST, UNDECIDED, _UNDECIDED_WORTH, _NOISE, _MOST_TURNS, _BEST_LOSS_WORTH, _COST_OF_A_POINT


cdef class Trials:
    cdef Space space
    cdef int certain, round, worth
    cdef u64 seed
    cdef readonly long long nodes

    @cython.locals(worths=list, size=int, first=int, turn=int, place=int, cards=Arrangement, waiting=u64, seed=u64)
    cpdef list run(self, list lines, list draws, Sampler sampler, seeds)
    cdef bint try_sample(self, Arrangement cards, int draws) except -1


cdef class SearchTrials(Trials):
    cdef DepthFirstSearch search
    cdef int dive_nodes, dives, style, epoch, open_count
    cdef u64 epoch_seed
    cdef bint shares_memory
    cdef u64[::1] keys
    cdef int[::1] outcomes, epochs, open_slots, places, earliest

    @cython.locals(search=DepthFirstSearch, outcome=int)
    cdef bint try_sample(self, Arrangement cards, int draws) except -1
    @cython.final
    @cython.locals(space=Space, level=int, last=cython.longlong, slot=int, outcome=int, move=int)
    cdef int dive(self, DepthFirstSearch search) except 0
    @cython.final
    cdef inline void close(self, int place, int outcome) noexcept
    @cython.final
    @cython.locals(slot=Py_ssize_t)
    cdef inline int slot_of(self, u64 key) noexcept


cdef class PlayOutTrials(Trials):
    cdef LookAhead look
    cdef int look_nodes, half_worth_distance

    @cython.locals(sight=Sight, first=cython.longlong, is_over=bint, half=int)
    cdef bint try_sample(self, Arrangement cards, int draws) except -1
    @cython.locals(look=LookAhead, goal=int, _=int)
    cdef bint play(self, int draws) except -1
