cimport cython
from core.solver.engine.arrangement cimport Arrangement
from core.solver.engine.bits cimport u64


cdef class Space:
    cdef public object rules, account
    cdef public int shortcuts, style, snapshot_size, slowness
    cdef int listed
    cdef bint is_scored, rates_by_score
    cdef readonly bint has_lasting_key
    cdef int[::1] moves, ratings
    cdef unsigned char[::1] snapshots

    cpdef lay_out(self, Arrangement cards, int style)
    cdef int safe_move(self) noexcept
    cdef int generate(self) except -1
    @cython.final
    cdef void list_move(self, int move, int rating) noexcept
    cdef int length(self, int move) noexcept
    cdef u64 make(self, int move) noexcept
    cdef void undo(self, int move, u64 record) noexcept
    cdef u64 key(self) noexcept
    cdef u64 lasting_key(self) noexcept
    cdef bint won(self) noexcept
    cdef int score(self) noexcept
    cdef u64 family(self) noexcept
    cdef int concealed(self) noexcept
    cdef bint is_draw(self, int move) noexcept
    cdef int prospect(self) noexcept
    cdef void save(self, Py_ssize_t at) noexcept
    cdef void restore(self, Py_ssize_t at) noexcept
