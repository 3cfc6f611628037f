cimport cython
from core.solver.engine cimport bits
from core.solver.engine.arrangement cimport Arrangement
from core.solver.engine.bits cimport u64
from core.solver.engine.space cimport Space

cdef int FLOOR, NOTHING, HOME, LEAVE, DEAL
cdef u64 SPADES

cdef int move_of(int card, int target) noexcept
cdef int card_of(int move) noexcept
cdef int target_of(int move) noexcept
cdef int record_of(int source, int turned) noexcept
cdef int source_of(int record) noexcept
cdef int turned_by(int record) noexcept


cdef class YukonBoard(Space):
    cdef int piles, card_count, stock_size, deals_left, spaces
    cdef u64 deck, kings, space_fillers, hidden, unbuilt, top_cards, undealt, home, links
    cdef bint in_suit, suits_leave, take_back, deal_to_spaces, symmetry
    cdef int[::1] under, over, pile_of, tops, stock
    cdef u64[::1] beneath, safe_after

    @cython.locals(index=int, pile=int, depth=int)
    cpdef lay_out(self, Arrangement cards, int style)
    @cython.final
    @cython.locals(height=int)
    cdef int coded(self, int card, int base) noexcept
    @cython.final
    @cython.locals(pile=int, index=int)
    cdef void clear(self, int deals_left) noexcept
    @cython.final
    cdef int next_in_stock(self) noexcept
    @cython.final
    cdef void lay(self, int card, int pile, bint face_down) noexcept
    @cython.final
    cdef u64 link_key(self, int card, int under) noexcept
    @cython.final
    @cython.locals(under=int, built=u64)
    cdef void attach(self, int card, int pile) noexcept
    @cython.final
    @cython.locals(pile=int, under=int, turned=int)
    cdef int detach(self, int card) noexcept
    @cython.locals(card=int, target=int, first=int, pile=int, record=int)
    cdef u64 make(self, int move) noexcept
    @cython.locals(card=int, target=int, source=int, first=int, index=int)
    cdef void undo(self, int move, u64 record) noexcept
    @cython.final
    @cython.locals(lower=u64, colours=u64)
    cdef u64 children(self, u64 parents) noexcept
    @cython.final
    cdef u64 parents(self, int card) noexcept
    @cython.final
    cdef u64 next_home(self, u64 home) noexcept
    @cython.final
    cdef bint is_safe_at_home(self, int card) noexcept
    @cython.final
    cdef u64 returnable(self) noexcept
    @cython.locals(key=u64, pile=int)
    cdef u64 key(self) noexcept
    cdef bint won(self) noexcept
    @cython.locals(pile=int, card=int)
    cdef void save(self, Py_ssize_t at) noexcept
    @cython.locals(pile=int)
    cdef void restore(self, Py_ssize_t at) noexcept
