cimport cython
from core.solver.engine cimport bits
from core.solver.engine.arrangement cimport Arrangement
from core.solver.engine.bits cimport u64
from core.solver.spaces.columns cimport yukon_board as board
from core.solver.spaces.columns.yukon_board cimport YukonBoard

cdef int SLOT
cdef u64 FIRST_TWINS


cdef class RelaxedYukonSpace(YukonBoard):
    cdef u64 counted, slot_fillers, low_cards, covered, on_floor

    @cython.final
    cdef inline u64 covered_by(self, int card) noexcept
    @cython.final
    cdef inline u64 twins(self, u64 cards) noexcept
    @cython.final
    @cython.locals(one=u64, two=u64, has_space=bint)
    cdef u64 with_room(self, u64 parents, u64 placed, u64 unbuilt) noexcept
    @cython.final
    cdef inline u64 open_parents(self) noexcept
    @cython.final
    cdef u64 landing(self) noexcept
    @cython.final
    @cython.locals(top=int)
    cdef bint can_land(self, int card) noexcept
    @cython.locals(cards=u64, card=int)
    cdef int safe_move(self) noexcept
    @cython.locals(landing=u64, cards=u64, card=int)
    cdef int generate(self) except -1
    @cython.final
    @cython.locals(uncovered=u64, placed=u64, home=u64, unbuilt=u64, homeward=u64, leaving=u64)
    cdef bint is_dead(self) noexcept
    @cython.locals(record=u64)
    cdef u64 make(self, int move) noexcept
    @cython.locals(card=int)
    cdef void undo(self, int move, u64 record) noexcept
    cdef u64 key(self) noexcept
    cdef bint won(self) noexcept
    @cython.locals(card=int)
    cpdef lay_out(self, Arrangement cards, int style)
