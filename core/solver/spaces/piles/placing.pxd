cimport cython
from core.solver.engine cimport bits
from core.solver.engine.arrangement cimport Arrangement
from core.solver.engine.bits cimport u64
from core.solver.spaces.piles.space cimport PileSpace
from core.solver.spaces cimport talon as talons

cdef int STAGED, STAGE, NEVER


cdef class PlacingSpace(PileSpace):
    cdef bint sees_deadlocks
    cdef int stuck, turns, waits, top_turns, stuck_cost, wait_cost, held_cost, top_cost
    cdef int[::1] left
    cdef u64[::1] arrivals, wants

    @cython.locals(face=int, index=int)
    cpdef lay_out(self, Arrangement cards, int style)
    cdef int generate(self) except -1
    cdef inline void advance(self, int home, int card) noexcept
    @cython.final
    @cython.locals(coming=u64, wants=u64, now=int, index=int, pile=int, home=int, card=int, first=int,
                   order=int, soonest=int, chosen=int, coming_card=int, arrival=int)
    cdef void rehearse(self, bint peeks) noexcept
    @cython.locals(pile=int, idle=int, card=int, home=int)
    cdef inline void clear_piles(self, int now) noexcept
    @cython.locals(cost=int)
    cdef int score(self) noexcept
