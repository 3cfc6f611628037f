cimport cython
from core.solver.engine cimport bits
from core.solver.engine.bits cimport u64
from core.solver.engine.heap cimport Heap
from core.solver.engine.space cimport Space

cdef int PARENT, MOVE, DEPTH, CHOICES, COST, SHOWING, ROW, WON


@cython.final
cdef class LookAhead:
    cdef readonly Space space
    cdef object account
    cdef Heap heap
    cdef int move_cost, draw_cost, concealed, count, present, ending_count, cheapest
    cdef readonly int best
    cdef bint is_guided, commutes, ends_with_draw
    cdef int next_count, turning_count
    cdef readonly bint is_exhausted
    cdef int[::1] states, descent, endings, turnings
    cdef u64[::1] records, seen, next_keys
    cdef u64 salt, present_key
    cdef readonly long long nodes

    @cython.locals(start=int)
    cpdef int search(self, int nodes) except -1
    @cython.locals(before=int)
    cdef inline bint lacks_good_ending(self) noexcept
    @cython.locals(space=Space, last=cython.longlong, move=int, index=int)
    cdef int explore(self, int start, int nodes) except -1
    cdef inline int cost_now(self) noexcept
    @cython.locals(space=Space, record=u64, key=u64, won=bint, shows=bint, showing=int, ends=bint, cost=int, state=int)
    cdef int extend(self, int move, int choices) except -1
    cdef inline bint is_not_delayed(self, int move, u64 key) noexcept
    cdef inline bint is_new_turning(self, u64 key, int move) noexcept
    @cython.locals(cost=int)
    cdef inline int price(self, int state) noexcept
    @cython.locals(slot=Py_ssize_t, was=u64)
    cdef inline bint is_new(self, u64 key) noexcept
    @cython.locals(state=int, row=int)
    cdef int add_state(self, int parent, int move, int choices, int cost) except -1
    @cython.locals(steps=int)
    cdef void go_to(self, int goal) noexcept
    cdef int up_to_showing(self, int state) noexcept
    cdef int parent_of(self, int state) noexcept
    cdef bint is_draw(self, int state) noexcept
    @cython.locals(index=int, state=int)
    cpdef list priced_endings(self)
    cpdef list line_to(self, int state)
