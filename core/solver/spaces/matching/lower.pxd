cimport cython
from core.solver.engine cimport bits
from core.solver.engine.arrangement cimport Arrangement
from core.solver.engine.bits cimport u64
from core.solver.engine.space cimport Space

cdef int OUT, DEAL, LOST, SERVED_SHIFT

cdef int move_of(int source, int target) noexcept
cdef int source_of(int move) noexcept
cdef int target_of(int move) noexcept


cdef class LowerSpace(Space):
    cdef int width, round, drawn, stock_size
    cdef bint discards_at_once, safe, symmetry, learning, marks_kept, alike, deal_loses, hopeless
    cdef int[::1] cards, tops, stock, lowest_read, unread
    cdef u64[::1] undealt, visits, losses, kept_before
    cdef u64 left, showing, kept, hash, stock_hash, visit_count
    cdef long long losses_written

    @cython.locals(pile=int, card=int, place=int, slot=Py_ssize_t)
    cpdef lay_out(self, Arrangement cards, int style)
    @cython.locals(code=int)
    cdef int add_card(self, int card) noexcept
    cdef inline int top(self, int pile) noexcept
    @cython.locals(card=int, under=int)
    cdef inline void toggle_top(self, int pile) noexcept
    cdef inline void push(self, int pile, int card) noexcept
    cdef inline int pop(self, int pile) noexcept
    cdef inline bint is_beaten(self, int card) noexcept
    cdef inline bint may_leave(self, int card) noexcept
    @cython.locals(eager=bint, pile=int, card=int)
    cdef int safe_move(self) noexcept
    @cython.locals(dealing=bint, alone=bint, pile=int, card=int, space=int)
    cdef int generate(self) except -1
    @cython.locals(card=int, served=int, pile=int)
    cdef u64 make(self, int move) noexcept
    @cython.locals(higher=u64)
    cdef inline int release_best(self, int card) noexcept
    @cython.locals(dealt=int, pile=int)
    cdef inline int deal(self) noexcept
    @cython.locals(pile=int, dealt=int)
    cdef void undo(self, int move, u64 record) noexcept
    @cython.locals(at=int)
    cdef inline void read(self, int pile, int place) noexcept
    cdef inline Py_ssize_t slot_of(self, u64 node) noexcept
    @cython.locals(pile=int, card=int, order=int, features=int, others=u64, root=u64, node=u64, slot=Py_ssize_t)
    cdef inline bint look_up_loss(self, bint failed) noexcept
    @cython.locals(best=int, least=int, pile=int, depth=int)
    cdef inline int next_to_read(self) noexcept
    cdef u64 key(self) noexcept
    cdef bint won(self) noexcept
    @cython.locals(card=int, move=int, pile=int, target=int)
    cdef list win_by(self, position, list steps)
