cimport cython
from core.coach.fair cimport features

cdef int _SUMS, _HIDDEN, _OUTPUT, _BIAS, _MOST_LOG_ODDS


cdef class Network:
    cdef float[::1] weights, groups, sums, hidden
    cdef int group_count

    cdef inline int kind_of(self, int group) noexcept
    @cython.locals(last_group=int, index=int, unit=int, start=int, row=int, group=int, size=float, output=double)
    cdef double log_odds(self, unsigned short[::1] items, int count) noexcept


cdef class Trainer(Network):
    cdef float[::1] averaged, gradient, momentum, largest, hidden_errors, sum_errors

    @cython.locals(index=int, unit=int, start=int, row=int, group=int, size=float, total=float, error=float)
    cpdef float show(self, unsigned short[::1] items, double chance)
    @cython.locals(index=int, kept=float, memory=float, least=float, slope=float)
    cpdef step(self, float rate, float share)
