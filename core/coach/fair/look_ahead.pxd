cimport cython
from core.coach.fair.sight cimport Sight
from core.solver.engine cimport bits
from core.solver.engine.bits cimport u64
from core.solver.engine.heap cimport Heap
from core.solver.engine.space cimport Space

cdef int PARENT, MOVE, DEPTH, COST, SPENT, PRICE, ENDING, ROW, WON, NOT_WON, _LAST_EFFORT


@cython.final
cdef class LookAhead:
    cdef readonly Sight sight
    cdef Space space
    cdef object account
    cdef Heap heap
    cdef int count, present, cheapest, lowest_price
    cdef readonly int best
    cdef int[::1] states, descent
    cdef u64[::1] records, seen
    cdef u64 salt
    cdef long long improved_at
    cdef readonly long long nodes

    cpdef int search(self, int nodes) except -1
    cdef inline bint could_draw_more_cheaply(self) noexcept
    cdef int begin_at(self, int state) except -1
    @cython.locals(space=Space, move=int, index=int)
    cdef int explore(self, int nodes) except -1
    cdef inline bint has_won(self) noexcept
    @cython.locals(space=Space, sight=Sight, record=u64, ending=int, state=int)
    cdef int extend(self, int move, int move_cost) except -1
    cdef inline int note_ending(self, int ending, int state) noexcept
    cdef int price(self, int state) noexcept
    @cython.locals(slot=Py_ssize_t, was=u64)
    cdef inline bint is_new(self, u64 key) noexcept
    @cython.locals(state=int, row=int, parent=int)
    cdef int add_state(self, int move, int cost, int move_cost) except -1
    @cython.locals(steps=int)
    cdef void go_to(self, int goal) noexcept
    cdef int parent_of(self, int state) noexcept
    cdef bint is_draw(self, int state) noexcept
    @cython.locals(state=int)
    cpdef list priced_endings(self)
    cpdef list line_to(self, int state)
