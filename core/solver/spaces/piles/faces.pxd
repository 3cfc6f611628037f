# Header only: inline twins of faces.py, which is not compiled.

from core.solver.engine.bits cimport u64

cdef enum:
    NOTHING = 63

cdef inline int suit(int face) noexcept:
    return face >> 4

cdef inline u64 of_rank(int rank) noexcept:
    return 0x0001000100010001ULL << rank

cdef inline u64 ranks_of(u64 faces) noexcept:
    return ((faces | faces >> 16 | faces >> 32 | faces >> 48) & 0x1FFF) * 0x0001000100010001ULL
