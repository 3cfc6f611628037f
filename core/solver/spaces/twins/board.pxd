cimport cython
from core.solver.engine cimport bits
from core.solver.engine.arrangement cimport Arrangement
from core.solver.engine.bits cimport u64
from core.solver.spaces.talon cimport Talon
from core.solver.spaces.twins.card_sets cimport CardSetSpace

cdef int TABLEAU, TALON, RESERVE, FOUNDATION, TO_HOME, WORDS_SAVED, REFILLED, EASIER
cdef u64 ONES

cdef int move_of(int source, int card, int index) noexcept
cdef int source_of(int move) noexcept
cdef int card_of(int move) noexcept
cdef int index_of(int move) noexcept
cdef u64 record_of(u64 locked, int talon_place) noexcept
cdef u64 locked_of(u64 record) noexcept
cdef int talon_place_of(u64 record) noexcept


cdef class TwinBoard(CardSetSpace):
    cdef int reserve_size, orphans, spaces
    cdef bint refills, exact, stock_is_free
    cdef u64 on_table, visible, locked, in_talon, open, progress, talon_radix
    cdef u64 at_hand, set_apart, piles_radix, stages, layout
    cdef u64[::1] beneath, next_locked, unlock_worth, home_worth
    cdef int[::1] depths, suits, talon_entries, reserve
    cdef Talon talon

    @cython.locals(radix=u64, home=u64, pile=int, depth=int, index=int, suit=int)
    cpdef lay_out(self, Arrangement cards, int style)
    @cython.locals(runs=int, run=u64, lowest=u64, under=int, card=int, depth=int, hidden=int)
    cdef int load_pile(self, Arrangement cards, int pile, u64 worth) noexcept
    cdef inline void free_bottom_cards(self) noexcept
    cdef u64 parents_of(self, u64 cards) noexcept
    @cython.locals(parents=u64, children=u64, low_parents=u64, high_parents=u64, low_children=u64, high_children=u64)
    cdef void survey(self) noexcept
    @cython.locals(excess=u64, no_surplus=u64, shortfall=u64)
    cdef inline u64 surplus(self, u64 parents, u64 children) noexcept
    @cython.locals(mask=u64, record=u64)
    cdef u64 make(self, int move) noexcept
    @cython.locals(mask=u64)
    cdef void undo(self, int move, u64 record) noexcept
    @cython.locals(tableau=u64)
    cdef u64 key(self) noexcept
    @cython.locals(talon=u64)
    cdef u64 lasting_key(self) noexcept
