cimport cython
from core.solver.engine cimport bits
from core.solver.engine.arrangement cimport Arrangement
from core.solver.engine.bits cimport u64
from core.solver.spaces.cells cimport board
from core.solver.spaces.cells.board cimport CellBoard
from core.solver.spaces.cells.space cimport CellSpace

cdef int CELL, HOME, BED_SHIFT, SWAPS, PLACE_SHIFT, TWIN_SHIFT
cdef u64 RUN


cdef class RelaxedCellSpace(CellSpace):
    @cython.locals(height=int)
    cpdef lay_out(self, Arrangement cards, int style)
    @cython.locals(swappable=u64, pile=int)
    cdef inline u64 swappable_cards(self) noexcept
    @cython.locals(cards=u64, swappable=u64, card=int)
    cdef int safe_move(self) noexcept
    @cython.locals(pile=int)
    cdef inline int place_of(self, int card) noexcept
    @cython.locals(swappable=u64, cards=u64, twins=u64, card=int, twin=int, swap=int)
    cdef int generate(self) except -1
    @cython.locals(both=u64, pile=int)
    cdef inline void swap(self, int move) noexcept
    cdef u64 make(self, int move) noexcept
    cdef void undo(self, int move, u64 record) noexcept
