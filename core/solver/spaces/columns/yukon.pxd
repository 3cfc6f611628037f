cimport cython
from core.solver.engine cimport bits
from core.solver.engine.arrangement cimport Arrangement
from core.solver.engine.bits cimport u64
from core.solver.spaces.columns cimport yukon_board as board
from core.solver.spaces.columns.yukon_board cimport YukonBoard

cdef int HOPELESS


cdef class YukonSpace(YukonBoard):
    cdef bint safe_moves, dead_ends, takes_cards_back
    cdef int effort
    cdef u64 urgent

    cpdef lay_out(self, Arrangement cards, int style)
    @cython.locals(aces=u64, ready=u64, card=int)
    cdef int safe_move(self) noexcept
    @cython.final
    cdef int run_start(self, int card) noexcept
    @cython.locals(ready=u64, movers=u64, cards=u64, alike=bint, pile=int, top=int, card=int)
    cdef int generate(self) except -1
    @cython.final
    @cython.locals(under=int)
    cdef int rating(self, int card, int target) noexcept
    @cython.locals(movable=u64, pile=int, top=int)
    cdef u64 key(self) noexcept
    cdef int score(self) noexcept
    @cython.final
    @cython.locals(away=u64, clear=u64, moved=u64, home=u64, returned=u64, spaces=bint, before=u64, fillers=u64,
                   landing=u64, back=u64, leaving=u64, others=u64, card=int, under=int)
    cdef bint is_dead(self) noexcept
    @cython.final
    @cython.locals(parents=u64, parent=int)
    cdef bint can_land(self, int card, u64 clear, u64 moved) noexcept
    @cython.final
    @cython.locals(kings=u64, ace=int, card=int)
    cdef u64 whole_suits(self, u64 moved, u64 clear) noexcept
