from core.solver.engine cimport bits
from core.solver.engine.bits cimport u64
from core.solver.engine.space cimport Space
from core.solver.engine.table cimport Table


cdef class Search:
    cdef public Space space
    cdef public object account
    cdef Table table
    cdef public long long nodes, backtracks, safe_moves, table_hits
    cdef public bint found, exhausted
    cdef int noise
    cdef u64 random
    cdef int[::1] trial_moves
    cdef u64[::1] trial_records
    cdef int trial_length

    cdef int jitter(self) noexcept
    cdef void try_move(self, int move) noexcept
    cdef void take_back(self) noexcept
