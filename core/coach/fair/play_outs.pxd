cimport cython
from core.coach.fair.look_ahead cimport LookAhead
from core.coach.fair.trials cimport Trials
from core.solver.engine.space cimport Space

cdef int _MOST_TURNS, _NEAR_MISS


cdef class PlayTrials(Trials):
    cdef LookAhead look
    cdef int look_nodes, points, far_miss

    @cython.locals(space=Space, first=cython.longlong, is_stuck=bint)
    cdef bint settles(self, int draws) except -1
    @cython.locals(look=LookAhead, goal=int, _=int)
    cdef bint play(self, int draws) except -1
