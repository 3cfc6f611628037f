cimport cython
from core.solver.engine cimport bits
from core.solver.engine.arrangement cimport Arrangement
from core.solver.engine.bits cimport u64
from core.solver.spaces.cells cimport board
from core.solver.spaces.cells.board cimport CellBoard

cdef int CELL, HOME, BED_SHIFT, MOVE_RUNS, ALL_HOME, KEEP_RUNS
cdef u64 RUN


cdef class CellSpace(CellBoard):
    cdef bint defers, sees_deadlocks
    cdef u64 surveyed, due, safe, landing
    cdef int space, free_cells, most, most_to_space

    cpdef lay_out(self, Arrangement cards, int style)
    cdef inline void survey(self) noexcept
    @cython.locals(cards=u64, card=int)
    cdef int safe_move(self) noexcept
    @cython.locals(cards=u64, card=int, pile=int)
    cdef int generate(self) except -1
    @cython.locals(needed=u64, waiting=u64, added=u64, card=int)
    cdef inline u64 returnable(self) noexcept
    @cython.locals(spaces=int)
    cdef inline void survey_room(self) noexcept
    @cython.locals(word=u64, run=u64, top=u64, liftable=u64, spaceable=u64, to_parent=u64, to_space=u64, cards=u64,
                   moved=u64, bed=int, card=int, gain=int, freed=int)
    cdef inline void offer_moves_from(self, int pile) noexcept
    @cython.locals(end=int)
    cdef inline u64 top_of(self, u64 run, int count) noexcept
    cdef inline u64 bottom_of(self, u64 run) noexcept
    cdef inline void offer_single(self, int card, int source, int gain, int freed) noexcept
    @cython.locals(bed=int, word=u64, gain=int)
    cdef inline int gain_of_leaving(self, int pile, u64 run, int count) noexcept
    @cython.locals(due=u64)
    cdef inline int burial_on(self, int bed) noexcept
    @cython.locals(parents=u64, target=int, word=u64, loss=int)
    cdef inline void offer_to_parents(self, int card, u64 moved, int source, int gain, int freed) noexcept
    @cython.locals(room=int)
    cdef inline void offer(self, int card, int source, int target, int gain, int freed) noexcept
    cdef inline int crowding_cost(self, int room) noexcept
    @cython.locals(held=int, room=int, score=int)
    cdef int score(self) noexcept
    @cython.locals(count=int, card=int, pile=int)
    cdef inline int lying_on(self, u64 cards) noexcept
    cdef int length(self, int move) noexcept
    @cython.locals(source=int)
    cdef inline int count_of(self, int move) noexcept
    @cython.locals(move=int, card=int, source=int, target=int, slot=int, pile=int, count=int)
    cpdef list literal_moves(self, position, list line)
