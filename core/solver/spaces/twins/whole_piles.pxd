cimport cython
from core.solver.engine cimport bits
from core.solver.engine.arrangement cimport Arrangement
from core.solver.engine.bits cimport u64
from core.solver.spaces.twins cimport board
from core.solver.spaces.twins.pruned cimport PrunedTwinSpace

cdef int TALON, TO_HOME, TO_SECOND, TO_SPACE


cdef class WholePileSpace(PrunedTwinSpace):
    cdef u64 covered, on_second

    @cython.locals(pile=int, depth=int, card=int, under=int)
    cpdef lay_out(self, Arrangement cards, int style)
    cdef void survey(self) noexcept
    cdef u64 landing(self) noexcept
    cdef inline u64 free_parents(self, int card) noexcept
    @cython.locals(index=int, move=int, order=int, cards=u64)
    cdef int generate(self) except -1
    @cython.locals(card=int, mask=u64, is_second=bint, record=u64)
    cdef u64 make(self, int move) noexcept
    cdef void undo(self, int move, u64 record) noexcept
    @cython.locals(card=int, is_loose=bint, first_parent=int)
    cdef inline void toggle_cover(self, int move) noexcept
    cdef u64 key(self) noexcept
    cdef void save(self, Py_ssize_t at) noexcept
    cdef void restore(self, Py_ssize_t at) noexcept
    @cython.locals(parents=u64, second=u64)
    cdef u64 parents_for(self, int move) noexcept
