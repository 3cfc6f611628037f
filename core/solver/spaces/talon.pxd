cimport cython
from core.solver.engine cimport bits
from core.solver.engine.arrangement cimport Arrangement
from core.solver.engine.bits cimport u64

cdef int MOST_EXACT_CARDS, PLACE_BITS, SNAPSHOT_HEAD

cdef int code_of(int entry) noexcept
cdef int origin_of(int entry) noexcept


@cython.final
cdef class Talon:
    cdef int draw, passes, size, loaded, turned, turnovers, unseen_from
    cdef u64 taken
    cdef int[::1] entries, as_loaded, reached

    @cython.locals(index=int)
    cdef void load(self, Arrangement cards, int[::1] codes) noexcept
    cdef int drop_last(self) noexcept
    cdef int snapshot_size(self, int most_cards) noexcept
    cdef int card(self, int index) noexcept
    cdef bint is_unseen(self, int index) noexcept
    @cython.locals(index=int, _=int)
    cdef int first_among(self, u64 cards, int start) noexcept
    @cython.locals(cards=u64, order=int)
    cdef u64 reached_cards(self, int count) noexcept
    cdef bint can_turn_over(self) noexcept
    cdef bint in_this_pass(self, int index) noexcept
    @cython.locals(count=int, end=int, last=int)
    cdef int reach(self) noexcept
    cdef int draws_to(self, int index) noexcept
    cdef void turn(self) noexcept
    cdef int take(self, int index) noexcept
    cdef int remove(self, int index) noexcept
    cdef void put_back(self, int index, int entry) noexcept
    cdef u64 stamp(self, int entry) noexcept
    cdef int place(self) noexcept
    cdef void go_to(self, int place) noexcept
    cdef u64 key(self, bint reaching) noexcept
    @cython.locals(index=int)
    cdef void save(self, unsigned char[::1] snapshots, Py_ssize_t at) noexcept
    @cython.locals(taken=u64, index=int)
    cdef void restore(self, unsigned char[::1] snapshots, Py_ssize_t at) noexcept
