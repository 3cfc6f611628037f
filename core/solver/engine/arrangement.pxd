cimport cython
from core.solver.engine cimport bits
from core.solver.engine.bits cimport u64


@cython.final
cdef class Sampler:
    cdef int count
    cdef u64 square, seed
    cdef int[::1] unseen, cards, symbols, columns

    @cython.locals(row=int, number=int, symbol=int)
    cpdef void shuffle(self, u64 seed) noexcept
    @cython.locals(random=u64, number=int, other=int)
    cdef void permute(self, int[::1] numbers, u64 seed) noexcept


@cython.final
cdef class Arrangement:
    cdef object source
    cdef int base, pass_number, tableau_end, cells_end, reserves_end, waste, stock, counts_at, blanks_at, blanks_end
    cdef readonly bint hides_stock
    cdef bint hides_seed
    cdef u64 seed
    cdef int[::1] numbers

    cdef int size(self, int pile) noexcept
    cdef int card(self, int pile, int depth) noexcept
    cdef int face_down(self, int pile) noexcept
    @cython.locals(at=int, depth=int)
    cdef int first_blank(self, int pile) noexcept
    @cython.locals(at=int)
    cdef int last_blank(self, int pile) noexcept
    @cython.locals(at=int, other=int, random=u64)
    cpdef void fill(self, Sampler sampler) noexcept
