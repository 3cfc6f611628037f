cimport cython
from core.solver.engine cimport bits
from core.solver.engine.arrangement cimport Arrangement
from core.solver.engine.bits cimport u64
from core.solver.spaces cimport talon as talons
from core.solver.spaces.piles cimport faces, packing
from core.solver.spaces.piles.space cimport PileSpace
from core.solver.spaces.talon cimport Talon


cdef class ChosenBaseSpace(PileSpace):
    cdef bint must_open, refills_later, awaits_base
    cdef int offset

    cpdef lay_out(self, Arrangement cards, int style)
    @cython.locals(awaits=bint, home=int)
    cdef void note_base(self) noexcept
    @cython.locals(home=int, at=int)
    cdef void set_awaiting(self, bint awaits) noexcept
    cdef inline int renamed(self, int face, int change) noexcept
    @cython.locals(change=int, talon=Talon, pile=int, size=int, lowest=int, at=int, index=int)
    cdef void rename(self, int offset) noexcept
    cdef int safe_move(self) noexcept
    @cython.locals(kept=int, index=int, move=int)
    cdef int generate(self) except -1
    @cython.locals(source=int, card=int)
    cdef u64 make(self, int move) noexcept
    cdef void undo(self, int move, u64 record) noexcept
    cdef u64 key(self) noexcept
    cdef void save(self, Py_ssize_t at) noexcept
    @cython.locals(home=int)
    cdef void restore(self, Py_ssize_t at) noexcept
