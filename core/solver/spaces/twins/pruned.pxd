cimport cython
from core.solver.engine cimport bits
from core.solver.engine.arrangement cimport Arrangement
from core.solver.engine.bits cimport u64
from core.solver.spaces.twins cimport board
from core.solver.spaces.twins.uncovering cimport UncoveringTest
from core.solver.spaces.twins.space cimport TwinSpace

cdef int TABLEAU, TALON, RESERVE, FOUNDATION, TO_HOME, LANDING, LEAVING, GOAL_SHIFT, SENT_HOME


cdef class PrunedTwinSpace(TwinSpace):
    cdef UncoveringTest uncovering
    cdef int goal
    cdef bint has_goals, sends_home, is_preparing, tests_uncovering, tells_twins_apart

    cpdef lay_out(self, Arrangement cards, int style)
    @cython.locals(source=int, is_loose=bint)
    cdef u64 make(self, int move) noexcept
    cdef u64 key(self) noexcept
    @cython.locals(cards=u64)
    cdef int safe_move(self) noexcept
    @cython.locals(wanted=u64, landing=u64, reached=u64, in_reach=int)
    cdef int generate(self) except -1
    @cython.locals(cards=u64, card=u64, leaving=u64)
    cdef inline void offer_goals(self, u64 movable, u64 wanted, u64 landing) noexcept
    @cython.locals(card=int, mask=u64, source=int, rating=int)
    cdef inline void offer_steps_to(self, int goal, u64 wanted, u64 landing) noexcept
    @cython.locals(card=int)
    cdef inline void offer_fetches(self, u64 cards, int goal, int rating) noexcept
    @cython.locals(is_turned_to=bint, index=int)
    cdef inline void offer_step(self, int source, int card, int goal, int rating) noexcept
