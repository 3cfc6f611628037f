cimport cython
from core.solver.engine cimport bits
from core.solver.engine.arrangement cimport Arrangement, Sampler
from core.solver.engine.bits cimport u64
from core.solver.engine.space cimport Space

cdef int _NODES_TO_BEGIN


cdef class Trials:
    cdef Space space
    cdef int style, certain, round, worth
    cdef u64 seed
    cdef readonly long long nodes

    @cython.locals(worths=list, size=int, first=int, turn=int, place=int, cards=Arrangement, waiting=u64, seed=u64)
    cpdef list run(self, list field, list draws, Sampler sampler, seeds)
    cdef bint settles(self, int draws) except -1
