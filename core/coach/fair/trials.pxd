cimport cython
from core.coach.fair cimport features
from core.coach.fair.look_ahead cimport LookAhead
from core.coach.fair.evaluator cimport Evaluator
from core.solver.engine cimport bits
from core.solver.engine.arrangement cimport Arrangement, Sampler
from core.solver.engine.bits cimport u64
from core.solver.engine.depth_first cimport DepthFirstSearch
from core.solver.engine.space cimport Space

cdef int _NODES_TO_BEGIN, WON, LOST, UNDECIDED, _UNDECIDED_WORTH, _NOISE, _BEST_LOSS_WORTH


cdef class Trials:
    cdef Space space
    cdef int certain, round, worth
    cdef u64 seed
    cdef readonly long long nodes

    @cython.locals(worths=list, size=int, first=int, turn=int, place=int, cards=Arrangement, waiting=u64, seed=u64)
    cpdef list run(self, list lines, Sampler sampler, seeds)
    cdef bint try_sample(self, Arrangement cards) except -1


cdef class SearchTrials(Trials):
    cdef DepthFirstSearch search
    cdef int dive_nodes, dives, style, epoch, open_count
    cdef u64 epoch_seed
    cdef bint shares_memory
    cdef u64[::1] keys
    cdef int[::1] outcomes, epochs, open_slots, places, earliest

    @cython.locals(search=DepthFirstSearch, outcome=int)
    cdef bint try_sample(self, Arrangement cards) except -1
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
    cdef int look_nodes, turns, half_worth_distance
    cdef public list examples
    cdef public int last_look_nodes, slips_one_in
    cdef readonly double wins
    cdef readonly int distance

    @cython.locals(look=LookAhead, first=cython.longlong)
    cdef bint try_sample(self, Arrangement cards) except -1
    @cython.locals(look=LookAhead, goal=int, turn=int)
    cdef int play(self) except -1
    @cython.locals(count=int)
    cdef void perhaps_slip(self, long long random) noexcept
    @cython.locals(worth=int)
    cdef int estimate(self) except -1
    @cython.locals(half=int)
    cdef int worth_of_loss(self) noexcept
