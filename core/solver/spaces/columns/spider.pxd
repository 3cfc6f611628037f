cimport cython
from core.solver.engine cimport bits
from core.solver.engine.arrangement cimport Arrangement
from core.solver.engine.bits cimport u64
from core.solver.engine.space cimport Space

cdef int STAGE, DEAL, LEAVE, FILL_UP, HOPELESS

cdef int transfer_of(int source, int target, int count) noexcept
cdef int source_of(int move) noexcept
cdef int target_of(int move) noexcept
cdef int count_of(int move) noexcept
cdef int record_of(int ace, int turned) noexcept
cdef int ace_of(int record) noexcept
cdef int turned_by(int record) noexcept
cdef int coded(int card) noexcept


cdef class SpiderSpace(Space):
    cdef int fills_from, piles, ranks, stride, lowest_into_space, face_down_cost, suit_cost
    cdef bint deal_to_spaces, lifts_mixed_runs, symmetry, is_lossy, keeps_piles, is_filling, sees_dead_ends
    cdef int[::1] link_costs, block_costs, cards, runs, blocks, costs, tops, hidden, pile_costs, topped_by, stock
    cdef u64[::1] hashes
    cdef int stock_size, deals, deals_left, suits_left, complete, cost

    @cython.locals(index=int, pile=int, depth=int)
    cpdef lay_out(self, Arrangement cards, int style)
    cdef set_style(self, int style)
    @cython.final
    @cython.locals(place=Py_ssize_t, under=int)
    cdef inline void push(self, int pile, int card) noexcept
    @cython.final
    @cython.locals(top=int, cost=int)
    cdef inline void update_pile(self, int pile) noexcept
    @cython.final
    cdef inline int face_up(self, int pile) noexcept
    @cython.final
    @cython.locals(turned=int)
    cdef int take_off(self, int pile, int count) noexcept
    @cython.final
    @cython.locals(place=int)
    cdef int transfer(self, int source, int target, int count) noexcept
    cdef int safe_move(self) noexcept
    @cython.final
    @cython.locals(space=int, best=int, best_gain=int, source=int, top=int, count=int, gain=int)
    cdef int next_filling(self) noexcept
    cdef inline int next_in_stock(self) noexcept
    @cython.final
    @cython.locals(index=int)
    cdef inline int dealing_cost(self, int pile, int place) noexcept
    @cython.final
    @cython.locals(undealt=int)
    cdef inline bint cannot_deal(self) noexcept
    @cython.locals(first=int, pile=int, ace=int)
    cdef u64 make(self, int move) noexcept
    @cython.locals(pile=int, below=int)
    cdef void undo(self, int move, u64 record) noexcept
    @cython.locals(rank=int, pile=int, spaces=int)
    cdef int generate(self) except -1
    @cython.final
    @cython.locals(top=int, face_up=int, alike=bint, open_spaces=int, most_runs=int, runs=int, count=int, card=int,
                   under=int, splits=bint, targets=int, target=int)
    cdef void list_moves_from(self, int source, int spaces) noexcept
    @cython.final
    @cython.locals(top=int)
    cdef inline bint is_worth_splitting(self, int place, int target) noexcept
    @cython.final
    @cython.locals(top=int, cut=int, landing=int, card=int, onto=int, gain=int)
    cdef inline int gain(self, int source, int target, int count) noexcept
    @cython.final
    @cython.locals(first=int, gain=int, pile=int, top=int, card=int)
    cdef int deal_gain(self) noexcept
    @cython.locals(order=int, key=u64, pile=int)
    cdef u64 key(self) noexcept
    cdef bint won(self) noexcept
    cdef int score(self) noexcept
    @cython.locals(pile=int, floor=Py_ssize_t, height=Py_ssize_t, index=Py_ssize_t)
    cdef void save(self, Py_ssize_t at) noexcept
    @cython.locals(pile=int, floor=Py_ssize_t, height=Py_ssize_t, shared=Py_ssize_t, same=Py_ssize_t, index=Py_ssize_t)
    cdef void restore(self, Py_ssize_t at) noexcept
