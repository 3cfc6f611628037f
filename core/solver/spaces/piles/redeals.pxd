cimport cython
from core.dealing.shuffler cimport Shuffler
from core.solver.engine cimport bits
from core.solver.engine.arrangement cimport Arrangement
from core.solver.engine.bits cimport u64
from core.solver.spaces.piles cimport packing
from core.solver.spaces.piles.space cimport PileSpace

cdef int STAGED, STAGE, REDEAL_COST


cdef class RedealSpace(PileSpace):
    cdef bint from_top, shuffles
    cdef int passes, copy_size, copied
    cdef int[::1] order, dealt_hidden, gathered, counts, old_piles
    cdef u64[::1] shuffle_keys
    cdef Shuffler shuffler

    @cython.locals(left=int)
    cpdef lay_out(self, Arrangement cards, int style)
    cdef int generate(self) except -1
    @cython.locals(count=int, pile=int, turn=int)
    cdef void draw(self) noexcept
    @cython.final
    @cython.locals(larger="int[::1]", at=int, pile=int, depth=int)
    cdef void copy_piles(self) noexcept
    @cython.final
    @cython.locals(count=int, pile=int, size=int, lowest=int, depth=int)
    cdef int gather(self) noexcept
    @cython.final
    @cython.locals(face=int, turn=int, card=int, _=int)
    cdef void shuffle(self, int count) noexcept
    @cython.locals(at=int, pile=int, depth=int)
    cdef void undo(self, int move, u64 record) noexcept
    cdef u64 key(self) noexcept
    cdef int score(self) noexcept
    cdef void save(self, Py_ssize_t at) noexcept
    cdef void restore(self, Py_ssize_t at) noexcept
