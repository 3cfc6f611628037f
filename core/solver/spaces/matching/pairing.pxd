cimport cython
from core.solver.engine cimport bits
from core.solver.engine.arrangement cimport Arrangement
from core.solver.engine.bits cimport u64
from core.solver.spaces.matching.layout cimport LayoutSpace

cdef int TURN

cdef int set_of(int first, int second, int third) noexcept
cdef int first_of(int move) noexcept
cdef int second_of(int move) noexcept
cdef int third_of(int move) noexcept
cdef int record_of(int redeals, int cursor) noexcept
cdef int redeals_of(int record) noexcept
cdef int cursor_of(int record) noexcept


cdef class PairingSpace(LayoutSpace):
    cdef int total, high_size, cursor, redeals, width
    cdef bint refills, unlimited, pooled, safe, reach, hopeless
    cdef object passes
    cdef u64[::1] partners
    cdef u64 left, talon, passed_over

    @cython.locals(rank=int, card=int)
    cpdef lay_out(self, Arrangement cards, int style)
    cdef inline int partner_rank(self, int rank) noexcept
    cdef inline u64 group(self, int rank) noexcept
    @cython.locals(card=int, choices=u64)
    cdef bint can_pair_off(self, u64 cards) noexcept
    @cython.locals(found=u64, waiting=u64, card=int, _=int)
    cdef u64 open_cards(self) noexcept
    cdef inline u64 stock_cards(self) noexcept
    @cython.locals(waste=u64)
    cdef inline u64 waste_top(self) noexcept
    @cython.locals(stock=u64)
    cdef u64 talon_tops(self) noexcept
    @cython.locals(cards=u64, lone=u64, waiting=u64, card=int)
    cdef int safe_move(self) noexcept
    @cython.locals(cards=u64)
    cdef int generate(self) except -1
    @cython.locals(found=u64, waiting=u64)
    cdef inline u64 first_of_each_rank(self) noexcept
    @cython.locals(card=int, second=int, waiting=u64, seconds=u64, thirds=u64)
    cdef int list_sets(self, u64 cards, int most) noexcept
    @cython.locals(cards=u64, freed=u64, turns=int, rank=int, pruning=bint)
    cdef void offer(self, int move) noexcept
    cdef inline u64 cards_of(self, int move) noexcept
    @cython.locals(talon=u64, last=u64, stock=u64)
    cdef int turns_to(self, u64 cards) noexcept
    @cython.locals(record=u64, stock=u64, cards=u64, taken=u64)
    cdef u64 make(self, int move) noexcept
    cdef inline void turn_to(self, int cursor) noexcept
    cdef void undo(self, int move, u64 record) noexcept
    cdef u64 key(self) noexcept
    cdef bint won(self) noexcept
    @cython.locals(move=int, step=int, lone=u64, card=int)
    cpdef list literal_moves(self, position, list line)
    @cython.locals(card=int, stock=u64)
    cdef play_literally(self, int move)
