cimport cython
from core.solver.engine cimport bits
from core.solver.engine.bits cimport u64
from core.solver.spaces.twins.board cimport TwinBoard

cdef u64 LOW_TWINS, HIGH_TWINS, MOST_STAGES, NO_CARD


@cython.final
cdef class UncoveringTest:
    cdef u64 layout, optional, locked, in_play, movable
    cdef u64[::1] asked, lost

    cdef bint begin(self, TwinBoard board) except -1
    @cython.locals(stage=Py_ssize_t, played=u64, card=u64)
    cdef bint is_lost(self, TwinBoard board) noexcept
    @cython.locals(spaces=int, cards=u64, card=int, after=Py_ssize_t, others=u64)
    cdef void decide(self, TwinBoard board, Py_ssize_t stage, u64 played, u64 uncovered, u64 locked) noexcept
    @cython.locals(placed=u64, extra=u64, doubtful=u64, twins=u64, lacking=int, first=u64)
    cdef bint can_lie(self, TwinBoard board, u64 rank, u64 stuck, u64 children, int spaces) noexcept
