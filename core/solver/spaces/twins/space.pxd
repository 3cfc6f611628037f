cimport cython
from core.solver.engine cimport bits
from core.solver.engine.bits cimport u64
from core.solver.spaces.twins cimport board
from core.solver.spaces.twins.board cimport TwinBoard

cdef int TABLEAU, TALON, RESERVE, FOUNDATION, TO_HOME


cdef class TwinSpace(TwinBoard):
    cdef bint any_space, defers

    cdef inline u64 reserve_top(self) noexcept
    @cython.locals(off_tableau=u64, homeward=u64, joining=u64, cards=u64, card=int, index=int, move=int)
    cdef int safe_move(self) noexcept
    cdef inline void offer(self, int source, int card, int index, int rating) noexcept
    @cython.locals(wanted=u64, landing=u64, cards=u64, needed=u64, reached=u64, in_reach=int, card=int)
    cdef int generate(self) except -1
    cdef u64 landing(self) noexcept
    @cython.locals(cards=u64, card=int, rating=int)
    cdef inline void offer_table_moves(self, u64 wanted, u64 landing) noexcept
    @cython.locals(order=int, index=int)
    cdef inline void offer_talon_moves(self, int in_reach, u64 wanted, u64 landing) noexcept
    @cython.locals(rating=int)
    cdef inline void offer_talon_card(self, int card, int index, int order, u64 wanted, u64 landing) noexcept
    cdef inline int space_charge(self, int card) noexcept
    cdef inline bint delays_fetching(self) noexcept
    cdef inline u64 fetchable(self) noexcept
    @cython.locals(parents=u64)
    cdef inline u64 needed_parents(self, u64 reached, u64 wanted) noexcept
    @cython.locals(fetchable=u64, needed=u64, added=u64, above=u64)
    cdef inline u64 with_prerequisites(self, u64 cards) noexcept
    @cython.locals(needed=u64, card=u64)
    cdef inline u64 needed_home(self, u64 wanted, u64 reached) noexcept
    cdef inline u64 first_not_at_hand(self, u64 card) noexcept
    @cython.locals(move=int)
    cpdef list literal_moves(self, position, list line)
    cdef u64 parents_for(self, int move) noexcept
