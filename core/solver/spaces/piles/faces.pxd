# Header only: inline twins of faces.py, which is not compiled.

from core.solver.engine.bits cimport u64

cdef enum:
    NOTHING = 63

cdef inline int height(int face) noexcept:
    return face & 15

cdef inline int suit(int face) noexcept:
    return face >> 4

cdef inline u64 lower_in_suit(int face) noexcept:
    return (1ULL << face) - (1ULL << (face & 48))
