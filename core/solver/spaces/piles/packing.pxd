# Header only: inline twins of packing.py, which is not compiled.

cdef enum:
    FROM_WASTE = 120
    FROM_STOCK = 121
    DRAWN = 122
    SET = 1 << 30

cdef inline int move_of(int source, int target, int detail) noexcept:
    return source | target << 7 | detail << 14

cdef inline int source_of(int move) noexcept:
    return move & 127

cdef inline int target_of(int move) noexcept:
    return move >> 7 & 127

cdef inline int detail_of(int move) noexcept:
    return move >> 14

cdef inline int with_member(int move, int source) noexcept:
    return SET | (move ^ SET) << 7 | source + 1

cdef inline int without_last_member(int move) noexcept:
    return SET | (move ^ SET) >> 7

cdef inline int last_member(int move) noexcept:
    return (move & 127) - 1

cdef inline int record_of(int log_size, int talon_place) noexcept:
    return log_size << 11 | talon_place

cdef inline int log_size_of(int record) noexcept:
    return record >> 11

cdef inline int talon_place_of(int record) noexcept:
    return record & 2047
