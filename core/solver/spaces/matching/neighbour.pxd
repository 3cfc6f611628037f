cimport cython
from core.solver.engine cimport bits
from core.solver.engine.arrangement cimport Arrangement
from core.solver.engine.bits cimport u64
from core.solver.spaces.matching.layout cimport LayoutSpace

cdef int PARK, TURN

cdef u64 record_of(u64 top, u64 toggled) noexcept
cdef int top_of(u64 record) noexcept
cdef u64 toggled_by(u64 record) noexcept


cdef class NeighbourSpace(LayoutSpace):
    cdef int cells, stopping_rank, top, last_rank, drawn, stock_size
    cdef bint wrap
    cdef int[::1] walk, stock, unplayed, undrawn
    cdef u64[::1] followers
    cdef u64 lying, parked

    @cython.locals(rank=int, cell=int, played=int, place=int)
    cpdef lay_out(self, Arrangement cards, int style)
    cdef void reverse_layout(self)
    @cython.locals(free=int, reach=int, card=int, playable=u64, waiting=u64, idle=bint)
    cdef int generate(self) except -1
    cdef inline int rating(self, int card) noexcept
    @cython.locals(top=int, toggled=u64)
    cdef u64 make(self, int move) noexcept
    @cython.locals(toggled=u64)
    cdef void undo(self, int move, u64 record) noexcept
    @cython.locals(key=u64, others=u64, first=int, second=int)
    cdef u64 key(self) noexcept
    @cython.locals(spare=int, short=int, step=Py_ssize_t)
    cdef bint runs_short(self) noexcept
    cdef inline int supply(self, int rank) noexcept
    @cython.locals(key=u64)
    cdef u64 lasting_key(self) noexcept
    cdef bint won(self) noexcept
    @cython.locals(move=int, card=int, parking=u64)
    cpdef list literal_moves(self, position, list line)
