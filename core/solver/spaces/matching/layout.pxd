cimport cython
from core.solver.engine cimport bits
from core.solver.engine.arrangement cimport Arrangement
from core.solver.engine.bits cimport u64
from core.solver.engine.space cimport Space


cdef class LayoutSpace(Space):
    cdef int ranks, card_count
    cdef bint dominance, dead_ends
    cdef int[::1] rank, slot
    cdef u64[::1] of_rank, above, below, stamps, covers, in_the_way
    cdef u64 tableau, stamp

    @cython.locals(rank=int, slot=int, depth=int, card=int, above=u64, covers=u64)
    cdef void load_tableau(self, Arrangement cards) noexcept
    cdef int add_card(self, int card, int slot, u64 above) noexcept
