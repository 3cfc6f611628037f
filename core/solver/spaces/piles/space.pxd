cimport cython
from core.solver.engine cimport bits
from core.solver.engine.arrangement cimport Arrangement
from core.solver.engine.bits cimport u64
from core.solver.spaces.piles cimport faces, packing
from core.solver.spaces.piles.board cimport Board
from core.solver.spaces.talon cimport Talon

cdef int EAGER, WHOLE_RUNS, STAGED, STAGE


cdef class PileSpace(Board):
    cdef bint has_waste, deals_to_spaces, stock_is_free, needs_company, overlaps, takes_none_back, any_order
    cdef bint can_reach, keeps_runs, joins_parents, waits_for_deals, turns_at_once, ignores_suits, waits_for_waste
    cdef bint waits_until_needed, avoids_splits
    cdef u64 lifts_only_whole, lifts_top_card, exposed, open_spaces, open_cells, space_takers, weighed_waste, unneeded
    cdef int base_rating, spaces, free_cells, offered, waste_weight
    cdef int burial_cost, stock_cost, waste_cost, hidden_cost, cramped_cost, tight_cost
    cdef u64[::1] riders, peers, covers, onto, into, homeward, sets, beside, showing
    cdef int[::1] discards, offered_cards, offered_sources

    cpdef lay_out(self, Arrangement cards, int style)
    cdef take_up(self, int style)
    cdef inline void survey(self) noexcept
    @cython.locals(safe=u64, home=int, card=int, index=int, start=int)
    cdef inline int safe_home(self) noexcept
    cdef inline bint is_safe_from_waste(self, int index) noexcept
    @cython.final
    @cython.locals(covers=u64)
    cdef bint is_covered(self, int pile) noexcept
    cdef inline bint is_in_play(self, int pile) noexcept
    @cython.locals(talon=Talon)
    cdef inline bint has_waste_in_play(self) noexcept
    @cython.locals(takes=bint)
    cdef inline int home_for(self, int source, int card, int home) noexcept
    @cython.locals(settled=u64, target=int)
    cdef inline int safe_join(self) noexcept
    cdef inline bint stays(self, int pile) noexcept
    @cython.locals(talon=Talon, is_held_up=bint)
    cdef int generate(self) except -1
    @cython.locals(turn=int)
    cdef inline bint may_deal(self) noexcept
    @cython.locals(exposed=u64, spaces=u64, pile=int)
    cdef inline void survey_targets(self) noexcept
    @cython.final
    @cython.locals(talon=Talon, movable=u64, at_home=u64, waiting=u64, needed=u64, is_dealt_on=bint, pile=int, at=int,
                   card=int)
    cdef u64 unneeded_cards(self) noexcept
    cdef inline void offer(self, int source, int target, int detail, int rating) noexcept
    @cython.locals(count=int, target=int, takes=bint)
    cdef inline void offer_each(self, int source, u64 targets, int card, int detail, int rating) noexcept
    @cython.locals(parents=u64, parent=int, in_suit=bint)
    cdef inline void offer_to_tableau(self, int source, int card, int detail, int rating, u64 spaces) noexcept
    @cython.final
    @cython.locals(first=int, home=int, index=int)
    cdef void offer_to_homes(self, int source, int card, int detail, int rating) noexcept
    @cython.final
    @cython.locals(same=bint, depth=int, differing=int)
    cdef bint are_alike(self, int pile, int other) noexcept
    @cython.locals(cells=u64, spaces=u64, in_run=bint, rides=bint, size=int, table=int, top=int, parts=int,
                   most_parts=int, face_up=int, count=int, card=int, under=int)
    cdef inline void offer_moves_from(self, int pile) noexcept
    cdef inline bint is_well_placed(self, int card, int under) noexcept
    @cython.locals(at=int, targets=u64)
    cdef inline void offer_split(self, int pile, int count, u64 spaces) noexcept
    cdef inline bint may_lift(self, int pile, int count, bint in_run, int under) noexcept
    @cython.locals(left=int, at=int, gain=int, depth=int)
    cdef inline int gain(self, int pile, int count) noexcept
    cdef inline void offer_waste_card(self, int index, int rating) noexcept
    @cython.locals(suit=int, home=int)
    cdef inline void offer_moves_back(self) noexcept
    @cython.final
    @cython.locals(talon=Talon, at=int)
    cdef void offer_discards(self) noexcept
    @cython.final
    cdef void put_forward(self, int source, int card) noexcept
    @cython.final
    @cython.locals(index=int, source=int, after=int, worth=int)
    cdef void complete_set(self, int at, int first, int move, int rating) noexcept
    @cython.locals(score=int, room=int, at=int, stock=int, per_draw=int, passes_left=int, talon=Talon)
    cdef int score(self) noexcept
    @cython.locals(seen=u64, cost=int)
    cdef inline int waste_disorder(self) noexcept
    @cython.locals(move=int)
    cpdef list literal_moves(self, position, list line)
    @cython.final
    cdef literal_discard(self, int move)
    @cython.final
    @cython.locals(places=tuple, pile=int)
    cdef list literal_steps(self, int move)
    @cython.final
    @cython.locals(top=int, at=int)
    cdef list parts_of(self, int pile, int count)
