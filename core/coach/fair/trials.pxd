cimport cython
from core.coach.fair.look_ahead cimport LookAhead
from core.solver.engine.arrangement cimport Arrangement, Sampler
from core.solver.engine.bits cimport u64
from core.solver.engine.depth_first cimport DepthFirstSearch
from core.solver.engine.space cimport Space


cdef class Trials:
    cdef Space space
    cdef int style
    cdef readonly long long nodes

    @cython.locals(sample=int)
    cpdef list run(self, Arrangement cards, Sampler sampler, u64 first_seed, int count, int draws)
    cdef int worth(self, int draws) except? -1


cdef class SearchTrials(Trials):
    cdef DepthFirstSearch search
    cdef int most_nodes, most_regrets, halving, undecided

    @cython.locals(search=DepthFirstSearch, first=cython.longlong, backtracks=cython.longlong, regrets=int,
                   concealed=int, before=int)
    cdef int worth(self, int draws) except? -1


cdef class PlayTrials(Trials):
    cdef LookAhead look
    cdef int look_nodes, points, stuck

    @cython.locals(look=LookAhead, space=Space, first=cython.longlong, is_stuck=bint, goal=int, _=int)
    cdef int worth(self, int draws) except? -1
