cimport cython
from core.dealing.shuffler cimport Shuffler, u64

cdef int NOTHING, BETWEEN, ALL


cdef class Playout:
    cdef Shuffler shuffler
    cdef int size
    cdef unsigned char[::1] gathered
    cdef u64[::1] counts

    cdef int play(self) noexcept
    @cython.locals(offset=u64)
    cpdef void play_deals(self, u64 first, u64 deals)
    cdef bint may_win(self) noexcept
    @cython.locals(offset=u64)
    cpdef u64 first_win(self, u64 first, u64 deals)
    @cython.locals(place=int)
    cpdef tuple play_deck(self, bytes deck)


cdef class RowPlayout(Playout):
    cdef int distance, draw
    cdef bint always_tops_up, rechecks
    cdef unsigned char[::1] row, effects

    @cython.locals(drawn=int, length=int, reach=int, count=int, place=int, first=int, newest=int, effect=int, left=int)
    cdef bint may_win(self) noexcept
    @cython.locals(drawn=int, length=int, discarded=int, count=int, first=int, effect=int, spared=int, place=int, _=int)
    cdef int play(self) noexcept


cdef class ClockPlayout(Playout):
    cdef int ranks
    cdef unsigned char[::1] heights

    @cython.locals(pile=int, taken=int, card=int, left=int, depth=int)
    cdef int play(self) noexcept


cdef class Reconstruction(Playout):
    @cython.locals(newest=int, card=int, other=int)
    cdef int play(self) noexcept
