cimport cython

ctypedef unsigned long long u64

cdef u64 MASK_64, MASK_32, GOLDEN_GAMMA, FIRST_MIX, SECOND_MIX, OVERHAND_PACKET


@cython.final
cdef class Shuffler:
    cdef int size, riffles, overhands
    cdef bint fully
    cdef u64 state
    cdef unsigned char[::1] start, deck, before

    @cython.locals(place=int)
    cpdef bytes shuffled(self, u64 seed)
    @cython.locals(place=int, _=int)
    cdef void shuffle(self, u64 seed) noexcept
    @cython.locals(word=u64)
    cdef inline u64 next_word(self) noexcept
    @cython.locals(product=u64, uneven=u64)
    cdef inline int below(self, u64 bound) noexcept
    @cython.locals(last=int, other=int, deck=cython.uchar[::1])
    cdef void randomize(self) noexcept
    @cython.locals(cut=int, place=int, upper=int, lower=int)
    cdef void riffle(self) noexcept
    @cython.locals(start=int, end=int, place=int)
    cdef void overhand(self) noexcept
