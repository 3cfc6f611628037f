cimport cython
from core.coach.fair.evaluator cimport Evaluator
from core.solver.engine cimport bits
from core.solver.engine.bits cimport u64
from core.solver.engine.heap cimport Heap
from core.solver.engine.space cimport Space

cdef int PARENT, MOVE, DEPTH, COST, SPENT, PRICE, ENDING, FINAL_PRICE, ROW, WON, NOT_WON, _UNPRICED
cdef int _NETWORK_MARGIN, _REPEAT_SHIFT, _LAST_EFFORT


@cython.final
cdef class LookAhead:
    cdef readonly Evaluator evaluator
    cdef Space space
    cdef object account
    cdef Heap heap
    cdef int count, present, cheapest, lowest_price, lowest_ending_price
    cdef int best, best_judged, best_network_cost
    cdef int[::1] states, descent, repeats
    cdef u64[::1] records, seen, repeat_keys
    cdef u64 salt, noise, noise_seed
    cdef long long improved_at
    cdef readonly long long nodes

    cpdef int search(self, int nodes) except -1
    @cython.locals(error=int)
    cdef inline int present_cost(self) noexcept
    cdef inline bint could_draw_more_cheaply(self) noexcept
    cdef int begin_at(self, int state) except -1
    @cython.locals(space=Space, move=int, index=int)
    cdef int explore(self, int nodes) except -1
    cdef bint has_won(self) noexcept
    @cython.locals(space=Space, evaluator=Evaluator, record=u64, ending=int, state=int)
    cdef int extend(self, int move, int move_cost) except -1
    @cython.locals(key=u64, slot=int, doublings=int)
    cdef inline int cost_of_repeating(self, int move) noexcept
    @cython.locals(ending=int)
    cdef inline bint is_worth_judging(self, int state) noexcept
    cdef inline int judge(self, int state) noexcept
    @cython.locals(ending=int, price=int)
    cdef inline int note_price(self, int state, int network_cost) noexcept
    cdef inline int final_price(self, int ending) noexcept
    cdef int price(self, int state) noexcept
    @cython.locals(slot=Py_ssize_t, was=u64)
    cdef inline bint is_new(self, u64 key) noexcept
    @cython.locals(state=int, row=int, parent=int)
    cdef int add_state(self, int move, int cost, int move_cost) except -1
    @cython.locals(steps=int)
    cdef void go_to(self, int goal) noexcept
    cdef inline int parent_of(self, int state) noexcept
    cdef inline bint is_draw(self, int state) noexcept
    @cython.locals(state=int, row=int)
    cpdef list priced_endings(self)
    cpdef list line_to(self, int state)
