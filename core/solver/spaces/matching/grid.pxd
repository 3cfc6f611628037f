cimport cython
from core.solver.engine cimport bits
from core.solver.engine.arrangement cimport Arrangement
from core.solver.engine.bits cimport u64
from core.solver.engine.space cimport Space

cdef int CLOSE_UP, NO_CARD

cdef int move_of(int place, int card, int other_place, int other_card) noexcept
cdef int part_of(int move, int part) noexcept


cdef class GridSpace(Space):
    cdef bint on_draw, hides_stock
    cdef int size
    cdef int[::1] partners, ranks, lying
    cdef u64[::1] touching
    cdef u64 left, gaps

    @cython.locals(count=int, place=int, depth=int)
    cpdef lay_out(self, Arrangement cards, int style)
    @cython.final
    @cython.locals(cards=int, place=int)
    cdef void trim_gaps(self) noexcept
    @cython.final
    @cython.locals(left=u64, place=int)
    cdef void survey(self) noexcept
    @cython.locals(place=int, card=int, partners=int, others=u64, other=int)
    cdef int generate(self) except -1
    @cython.locals(record=u64)
    cdef u64 make(self, int move) noexcept
    cdef void undo(self, int move, u64 record) noexcept
    cdef u64 key(self) noexcept
    cdef bint won(self) noexcept
    cdef int score(self) noexcept
    cdef int concealed(self) noexcept
    cdef bint is_draw(self, int move) noexcept
    cdef void save(self, Py_ssize_t at) noexcept
    cdef void restore(self, Py_ssize_t at) noexcept
