cimport cython
from core.dealing.shuffler cimport Shuffler, u64

cdef int COUNT, GATHER, FIND_WIN


cdef class Playout:
    cdef Shuffler shuffler
    cdef int size
    cdef readonly int goal
    cdef unsigned char[::1] gathered
    cdef u64[::1] counts

    cdef int play(self, int purpose) noexcept
    @cython.locals(offset=u64)
    cpdef void play_deals(self, u64 first, u64 deals)
    @cython.locals(offset=u64)
    cpdef u64 first_win(self, u64 first, u64 deals)
    @cython.locals(place=int)
    cpdef tuple play_deck(self, bytes deck)


cdef class RowPlayout(Playout):
    cdef int span
    cdef bint rechecks
    cdef unsigned char[::1] row, draw_sizes, discards, spared, most_discards

    @cython.locals(drawn=int, length=int, count=int, first=int, newest=int, place=int, _=int)
    cdef int play(self, int purpose) noexcept


cdef class ClockPlayout(Playout):
    cdef int ranks
    cdef unsigned char[::1] heights

    @cython.locals(pile=int, taken=int, card=int, left=int, depth=int)
    cdef int play(self, int purpose) noexcept


cdef class Reconstruction(Playout):
    @cython.locals(newest=int, card=int, other=int)
    cdef int play(self, int purpose) noexcept
