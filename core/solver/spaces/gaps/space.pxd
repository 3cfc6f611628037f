cimport cython
from core.dealing.shuffler cimport Shuffler
from core.solver.engine cimport bits
from core.solver.engine.arrangement cimport Arrangement
from core.solver.engine.bits cimport u64
from core.solver.engine.space cimport Space

cdef int STAGE, LONGEST_LIFE, ENDLESS, WAITING, REDEAL, GAP
cdef u64 TWOS, FIRST_COLUMN


cdef class GapsSpace(Space):
    cdef bint twos_move, staged, sees_deadlocks
    cdef int width, passes, redeals_left, unordered_cost, break_cost, dead_cost, redeal_cost, misplacement
    cdef int[::1] cards, places, old_cards, unordered, ends, place_costs, life_costs
    cdef u64[::1] leaders, shuffle_keys
    cdef u64 hash, gaps
    cdef Shuffler shuffler

    @cython.locals(left=int, slot=int, card=int)
    cpdef lay_out(self, Arrangement cards, int style)
    @cython.final
    @cython.locals(card=int, place=int)
    cdef void survey(self) noexcept
    @cython.locals(first=int, count=int)
    cdef inline int in_order(self, int row) noexcept
    @cython.final
    @cython.locals(vacated=u64, last=u64, wanted=u64, origin=u64, targets=u64, arrived=int, suit=int, card=int)
    cdef bint is_deadlocked(self) noexcept
    @cython.locals(gaps=u64, fillers=u64, gap=int, card=int, source=int)
    cdef int generate(self) except -1
    @cython.locals(rating=int)
    cdef inline int rating(self, int card, int source, int gap) noexcept
    @cython.locals(card=int, before=int)
    cdef inline void shift(self, int source, int target) noexcept
    cdef u64 make(self, int move) noexcept
    @cython.final
    @cython.locals(row=int, count=int, card=int, place=int)
    cdef void redeal(self) noexcept
    @cython.locals(place=int)
    cdef void undo(self, int move, u64 record) noexcept
    cdef u64 key(self) noexcept
    @cython.final
    cdef int unordered_cards(self) noexcept
    cdef bint won(self) noexcept
    cdef int score(self) noexcept
    @cython.final
    @cython.locals(score=int, gaps=u64, dead=int, life=int)
    cdef int disorder(self) noexcept
    @cython.locals(life=int, before=int)
    cdef inline int life_of(self, int gap) noexcept
    @cython.locals(card=int, follows=bint)
    cdef inline int cost_at(self, int place) noexcept
    @cython.locals(key=u64, row=int)
    cdef u64 family(self) noexcept
    cdef int prospect(self) noexcept
    cdef int concealed(self) noexcept
    cdef bint is_draw(self, int move) noexcept
    @cython.locals(place=int)
    cdef void save(self, Py_ssize_t at) noexcept
    @cython.locals(place=int, card=int)
    cdef void restore(self, Py_ssize_t at) noexcept
