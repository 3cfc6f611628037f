cimport cython
from core.solver.engine cimport bits
from core.solver.engine.arrangement cimport Arrangement
from core.solver.engine.bits cimport u64
from core.solver.spaces.twins.card_sets cimport CardSetSpace

cdef int CELL, HOME, BED_SHIFT
cdef u64 RUN, EMPTIED, ONES

cdef int move_of(int card, int source, int target) noexcept
cdef int card_of(int move) noexcept
cdef int source_of(int move) noexcept
cdef int target_of(int move) noexcept


cdef class CellBoard(CardSetSpace):
    cdef int ranks, cell_count, beds, spaces, cost
    cdef int card_cost, break_cost, disorder_cost, run_cost, block_cost, pile_cost, cell_cost, burial_cost
    cdef int home_gain, cramped_cost, tight_cost, low_cost, stranded_cost, uncovering_gain
    cdef bint weighs_runs
    cdef u64 in_cells, tops, hash, interchangeable
    cdef int[::1] sizes, costs, pile_under, dealt_to, depths, bed_costs, bed_sizes
    cdef u64[::1] piles, left, without_run, unmoved, higher, blocking

    @cython.locals(pile=int)
    cpdef lay_out(self, Arrangement cards, int style)
    @cython.locals(word=u64, beneath=u64, under=int, depth=int, card=int)
    cdef inline u64 load_pile(self, Arrangement cards, int pile) noexcept
    @cython.locals(bed=int, blocking=u64, above=u64, cost=int)
    cdef inline void add_bed(self, u64 word, u64 cards, int dealt_onto) noexcept
    @cython.final
    @cython.locals(run=u64, bed=int, below_king=int, blocking=int)
    cdef int cost_of(self, u64 word) noexcept
    cdef inline u64 parents_of(self, int card) noexcept
    @cython.locals(counts=u64)
    cdef inline u64 with_twins_counted(self, u64 cards) noexcept
    @cython.locals(old=u64, cost=int)
    cdef inline void set_pile(self, int pile, u64 word) noexcept
    @cython.locals(source=int, target=int, moved=u64, word=u64)
    cdef u64 make(self, int move) noexcept
    cdef inline void toggle(self, int target, u64 moved) noexcept
    @cython.locals(moved=u64)
    cdef void undo(self, int move, u64 record) noexcept
    @cython.final
    @cython.locals(pile=int, uncovered=u64, home=u64, known=u64, movable=u64, word=u64)
    cdef bint is_deadlocked(self) noexcept
    cdef u64 key(self) noexcept
    @cython.locals(pile=int)
    cdef void save(self, Py_ssize_t at) noexcept
    @cython.locals(pile=int, tops=u64, word=u64)
    cdef void restore(self, Py_ssize_t at) noexcept
