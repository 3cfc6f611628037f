cimport cython
from core.solver.engine cimport bits
from core.solver.engine.bits cimport u64


@cython.final
cdef class Table:
    cdef object account
    cdef u64[::1] slots
    cdef public Py_ssize_t size, count
    cdef Py_ssize_t crowded
    cdef bint has_zero

    @cython.locals(slot=Py_ssize_t)
    cdef Py_ssize_t slot_of(self, u64 key) noexcept
    cdef bint add(self, u64 key) except -1
    @cython.locals(slot=Py_ssize_t, size=Py_ssize_t)
    cdef int grow(self) except -1
