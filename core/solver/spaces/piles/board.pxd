cimport cython
from core.solver.engine cimport bits
from core.solver.engine.arrangement cimport Arrangement
from core.solver.engine.bits cimport u64
from core.solver.engine.space cimport Space
from core.solver.spaces cimport talon as talons
from core.solver.spaces.piles cimport faces, packing
from core.solver.spaces.talon cimport Talon

cdef int TURNED_UP, SHIFTED, LEFT_TALON


cdef class Board(Space):
    cdef readonly object tables
    cdef int base, deck_size, ranks, copies, tableau_end, cells_end, reserves_end, homes_end, pile_count, stride, kept
    cdef bint keys_homes, homes_give_back, collects, has_refills, refills_waste, across, clears_talon, homes_changed
    cdef bint symmetric, reaching, has_safe_moves, follows, is_blind, deals_unseen
    cdef Talon talon
    cdef int[::1] face_of, kinds, capacities, refills, deal_targets, sizes, hidden, tops, cards, costs, gone, log
    cdef int[::1] last_targets, heights, unseen
    cdef u64[::1] plain_takes, lower, earlier
    cdef u64[::1] takes, parents, spare_after, hashes, below
    cdef u64 hash, top_faces, all_gone, wanted, safe, suit_starters
    cdef int keyed_bits, cost, log_size, cards_in_play, redeals_left
    cdef int card_cost, break_cost, disorder_cost, run_cost, block_cost, pile_cost, cell_cost, reserve_cost
    cdef int high_cost, low_cost, stranded_cost

    @cython.locals(pile=int, size=int, depth=int)
    cpdef lay_out(self, Arrangement cards, int style)
    @cython.final
    @cython.locals(face=int)
    cdef void clear(self) noexcept
    @cython.final
    @cython.locals(at=int, cost=int, summary=u64, is_hidden=int)
    cdef void push(self, int pile, int card) noexcept
    @cython.final
    @cython.locals(beneath=u64)
    cdef inline u64 retire(self, int pile, int card, int at) noexcept
    @cython.final
    cdef inline void count_gone(self, int card, int change) noexcept
    @cython.final
    @cython.locals(under=int, seen=u64, height=int, cost=int, built=bint)
    cdef inline int cost_of(self, int pile, int card, int at) noexcept
    @cython.final
    @cython.locals(top=int, place=int)
    cdef int pop(self, int pile, int count) noexcept
    @cython.final
    cdef void shift(self, int source, int target, int count) noexcept
    @cython.final
    cdef void set_hidden(self, int pile, int count) noexcept
    @cython.final
    cdef u64 taken_by(self, int pile) noexcept
    @cython.final
    cdef bint has_unseen_top(self, int pile) noexcept
    @cython.final
    @cython.locals(wanted=u64, safe=u64, held=u64, pile=int, card=int, at=int)
    cdef void survey_homes(self) noexcept
    @cython.locals(record=int, source=int)
    cdef u64 make(self, int move) noexcept
    @cython.final
    cdef void note(self, int event, int pile, int first, int second) noexcept
    @cython.final
    cdef void shift_by_rule(self, int source, int target) noexcept
    @cython.final
    cdef void land_from_talon(self, int index, int entry, int pile) noexcept
    @cython.final
    cdef void turn_up(self, int pile) noexcept
    @cython.locals(talon=Talon, turn=int, left=int)
    cdef void draw(self) noexcept
    @cython.final
    cdef inline int deal_target(self, int turn, int cards_left) noexcept
    @cython.final
    @cython.locals(source=int, index=int)
    cdef void discard(self, int move) noexcept
    @cython.final
    @cython.locals(home=int, pile=int, _=int)
    cdef void collect(self) noexcept
    @cython.final
    @cython.locals(top=int, under=int, depth=int)
    cdef bint completes(self, int pile, int home) noexcept
    @cython.final
    @cython.locals(talon=Talon, at=int, pile=int, source=int, index=int)
    cdef void refill(self) noexcept
    @cython.locals(talon=Talon, event=int, pile=int, first=int, second=int, turned=int, turn=int)
    cdef void undo(self, int move, u64 record) noexcept
    @cython.final
    cdef bint still_to_deal(self) noexcept
    @cython.final
    cdef bint order_of_piles_matters(self) noexcept
    @cython.locals(key=u64)
    cdef u64 key(self) noexcept
    @cython.locals(size=int, kept=int, most=int, pile=int)
    cdef void restore(self, Py_ssize_t at) noexcept
    @cython.final
    @cython.locals(kept=int)
    cdef void rebuild_home(self, int pile, int size, int first) noexcept
    cdef bint is_draw(self, int move) noexcept
