"""Compiles the fields of a game into the descriptions of its piles."""

from functools import lru_cache

from core.cards import ACE
from core.rules.model import card_tables
from core.rules.model.card_tables import ANY_CARD, ANYTHING_ON_ANY, NO_CARD, Takes
from core.rules.model.patterns import Course, course_of, group_of
from core.rules.model.piles import NO_PILE, DiscardRule, DrawRule, PileRule, PileRules, RedealRule, Shows
from core.rules.model.position import CELL, FOUNDATION, RESERVE, STOCK, TABLEAU, WASTE, Area, Place
from core.rules.model.words import Build, CloseUp, Family, FoundationBuild, Passes, Refill, Remove, Shape, Spaces, Stock
from core.rules.play.dealing import redeal_of
from core.rules.spec.record import Rules

# How many cards of the waste are fanned out when a draw turns several.
WASTE_FAN = 3
_HOLDS_ONE_CARD = PileRule(Takes(empty=ANY_CARD), capacity=1)
_REFILLED_FROM = {
    Refill.NONE: (),
    Refill.RESERVE: (Place(RESERVE, 0),),
    Refill.WASTE: (WASTE, STOCK),
    Refill.STOCK: (STOCK,),
}


def _areas(*areas: Area) -> frozenset[Area]:
    return frozenset(areas)


@lru_cache(maxsize=256)
def piles_of(rules: Rules) -> PileRules:
    compilers = {
        Family.BUILD: _building,
        Family.MATCH: _matching,
        Family.ROW: _row,
        Family.CLOCK: _clock,
        Family.GAPS: _gaps,
    }
    return compilers[rules.family](rules)


def _dealt(rules: Rules, rule: PileRule) -> tuple[PileRule, ...]:
    """The tableau, with one rule for every pile."""
    deal = zip(rules.pile_sizes, rules.face_down_counts, rules.covers, strict=True)
    return tuple(
        rule._replace(shows=Shows.TURNED, dealt=size, dealt_face_down=face_down, covered_by=covers)
        for size, face_down, covers in deal
    )


def _stock(rules: Rules) -> PileRule:
    """An empty one stands for the redeals."""
    return (
        NO_PILE
        if rules.stock is Stock.NONE and not rules.redeals
        else PileRule(shows=Shows.NONE, dealt=rules.stock_size)
    )


def _waste(rules: Rules, gives_to: frozenset[Area]) -> PileRule:
    fanned = WASTE_FAN if rules.draw > 1 else 1
    return PileRule(gives_to=gives_to, fanned=fanned) if rules.stock is Stock.WASTE else NO_PILE


def _draw(rules: Rules) -> DrawRule:
    if rules.stock is Stock.WASTE:
        passes = None if rules.passes is Passes.UNLIMITED else rules.passes
        return DrawRule((WASTE,), rules.draw, passes, waits_for_waste=rules.must_place)
    deals = None if rules.redeals is Passes.UNLIMITED else rules.redeals + 1
    if rules.stock is Stock.ACROSS:
        piles = tuple(Place(TABLEAU, rules.gallery_size + slot) for slot in range(len(rules.piles)))
        return DrawRule(piles, passes=deals, onto_spaces=rules.deal_to_spaces)
    if rules.stock is Stock.RESERVES:
        dealt, empty = (
            tuple(Place(RESERVE, slot) for slot, size in enumerate(rules.reserves) if bool(size) == is_dealt)
            for is_dealt in (True, False)
        )
        return DrawRule(dealt or empty, last_onto=empty if dealt else ())
    return DrawRule((Place(FOUNDATION, 0),) if rules.stock is Stock.FOUNDATION else (), passes=deals)


def _building(rules: Rules) -> PileRules:
    in_play = _areas(TABLEAU, CELL, RESERVE, Area.WASTE)
    onward = _areas(TABLEAU, CELL, FOUNDATION)
    fillers = {Spaces.KING: card_tables.of_ranks([rules.ranks]), Spaces.NONE: NO_CARD}.get(rules.spaces, ANY_CARD)
    takes = card_tables.building(rules.ranks, rules.direction, rules.build, fillers)
    pile = PileRule(
        takes,
        takes_from=in_play | {FOUNDATION},
        space_takes_from=_areas(Area.WASTE) if rules.spaces is Spaces.WASTE else in_play | {FOUNDATION},
        gives_to=onward,
        lifts=card_tables.lifting(rules.lift, takes.on),
        capacity=rules.cap or None,
        refilled_from=_REFILLED_FROM[rules.refill],
    )
    if rules.must_place:
        from_waste = _areas(Area.WASTE)
        pile = pile._replace(takes=Takes(ANYTHING_ON_ANY, ANY_CARD), takes_from=from_waste, space_takes_from=from_waste)
    gallery, draw = gallery_of(rules, in_play, onward), _draw(rules)
    cell = _HOLDS_ONE_CARD._replace(space_takes_from=in_play - {RESERVE}, gives_to=onward)
    return PileRules(
        rules.ranks,
        gallery + _dealt(rules, pile)[len(gallery) :],
        foundations_of(rules, in_play),
        tuple(cell._replace(dealt=int(slot < rules.filled_cells)) for slot in range(rules.cells)),
        tuple(_reserve(rules, size) for size in rules.reserves),
        _stock(rules),
        _waste(rules, onward),
        draw=draw,
        to_clear=(TABLEAU, CELL, RESERVE, Area.WASTE, Area.STOCK),
        kept=sum(place.capacity or 0 for place in gallery),
        redeal=redeal_of(rules) if rules.redeals else None,
        homes_meet=come_from_both_ends(rules),
    )


def _reserve(rules: Rules, size: int) -> PileRule:
    reserve = PileRule(gives_to=_areas(TABLEAU, FOUNDATION), dealt=size)
    if rules.stock is Stock.RESERVES:
        # As on a waste, each card has shown in its turn.
        return reserve._replace(fanned=1)
    return reserve._replace(capacity=size, shows=Shows.ALL if rules.open_reserves else Shows.TOP)


def _matching(rules: Rules) -> PileRules:
    return {Remove.NEIGHBOUR: _neighbours, Remove.LOWER: _lower, Remove.FOUR: _fours}.get(rules.remove, _sets)(rules)


def _shrinking(rules: Rules, rule: PileRule, least: int = 0) -> tuple[PileRule, ...]:
    """A tableau whose piles never hold more than they were dealt."""
    return tuple(pile._replace(capacity=max(pile.dealt, least)) for pile in _dealt(rules, rule))


def _neighbours(rules: Rules) -> PileRules:
    in_play = _areas(TABLEAU, CELL)
    return PileRules(
        rules.ranks,
        _shrinking(rules, PileRule(gives_to=_areas(FOUNDATION, CELL))),
        (PileRule(card_tables.neighbours(rules.ranks, rules.wrap, rules.king_stops), in_play, in_play),),
        (_HOLDS_ONE_CARD._replace(space_takes_from=_areas(TABLEAU), gives_to=_areas(FOUNDATION)),) * rules.cells,
        stock=_stock(rules),
        draw=_draw(rules),
        to_clear=(TABLEAU, CELL),
    )


def _sets(rules: Rules) -> PileRules:
    ranks, out = range(1, rules.ranks + 1), _areas(Area.DISCARD)
    sets: list[tuple[int, ...]] = [(rank, rank) for rank in ranks]
    groups = list(map(group_of, rules.groups))
    in_different_suits = frozenset(group.ranks for group in groups if group.needs_different_suits)
    if rules.remove is Remove.TOTAL:
        sets = [(rank, rules.total - rank) for rank in ranks if rank <= rules.total - rank <= rules.ranks]
        # The ranks too high to make the total leave together, one of each.
        sets += filter(None, [tuple(range(rules.total, rules.ranks + 1))])
    elif rules.remove is Remove.GROUPS:
        sets = [group.ranks for group in groups]
    fills_gaps = rules.stock is Stock.GAPS
    refills = fills_gaps and rules.shape is not Shape.GRID
    return PileRules(
        rules.ranks,
        _shrinking(rules, PileRule(gives_to=out, refilled_from=(STOCK,) if refills else ())),
        stock=_stock(rules)._replace(gives_to=out, shows=Shows.TOP) if rules.stock is Stock.WASTE else _stock(rules),
        waste=_waste(rules, out),
        discard=PileRule(),
        draw=_draw(rules),
        discarding=DiscardRule(tuple(sets), same_suit=rules.same_suit, in_different_suits=in_different_suits),
        to_clear=(TABLEAU, Area.STOCK) if fills_gaps else (TABLEAU,),
        kept=4 * len(set(ranks).difference(*sets)),
        closes_on_draw=rules.shape is Shape.GRID and rules.close_up is CloseUp.ON_DRAW,
    )


def _fours(rules: Rules) -> PileRules:
    """Its redeal makes a new stock, which is the referee's to do."""
    pile = PileRule(card_tables.same_rank(rules.ranks), _areas(TABLEAU), gives_to=_areas(TABLEAU, Area.DISCARD))
    return PileRules(
        rules.ranks,
        _dealt(rules, pile),
        stock=_stock(rules)._replace(dealt=len(rules.deck)),
        discard=PileRule(),
        draw=_draw(rules),
        discarding=DiscardRule(tuple((rank,) * 4 for rank in range(1, rules.ranks + 1))),
        to_clear=(TABLEAU, Area.STOCK),
        redeal=RedealRule() if rules.redeals else None,
    )


def _lower(rules: Rules) -> PileRules:
    pile = PileRule(Takes(empty=ANY_CARD), space_takes_from=_areas(TABLEAU), gives_to=_areas(TABLEAU, Area.DISCARD))
    return PileRules(
        rules.ranks,
        _dealt(rules, pile) if rules.stock is Stock.ACROSS else _shrinking(rules, pile, least=1),
        stock=_stock(rules),
        discard=PileRule(),
        draw=_draw(rules),
        discarding=DiscardRule(
            tuple((rank,) for rank in range(2, rules.ranks + 1)), card_tables.higher_in_suit(rules.ranks)
        ),
        to_clear=(TABLEAU, Area.STOCK),
        kept=4,
    )


def _row(rules: Rules) -> PileRules:
    """A row has a place for each card, and closes up. What moves in it is the referee's to say."""
    place = PileRule(capacity=1, dealt=int(rules.stock is Stock.NONE))
    length = max(len(rules.deck), max(rules.distances) + 1)
    return PileRules(rules.ranks, (place,) * length, stock=_stock(rules), discard=PileRule())


def _clock(rules: Rules) -> PileRules:
    hours = tuple(pile._replace(shows=Shows.NONE) for pile in _shrinking(rules, PileRule()))
    return PileRules(rules.ranks, hours, discard=PileRule())


def _gaps(rules: Rules) -> PileRules:
    """What a gap takes depends on the place before it, which is the referee's to say. The aces are the discards."""
    return PileRules(
        rules.ranks,
        _shrinking(rules, PileRule(gives_to=_areas(TABLEAU))),
        stock=_stock(rules),
        discard=PileRule(),
        draw=_draw(rules),
        redeal=RedealRule(shuffles=True) if rules.redeals else None,
    )


def foundations_of(rules: Rules, in_play: frozenset[Area]) -> tuple[PileRule, ...]:
    homeward = frozenset() if rules.suits_leave else in_play
    plain = PileRule(
        takes_from=homeward,
        space_takes_from=homeward,
        gives_to=frozenset([TABLEAU] if rules.take_back else []),
        collects=rules.suits_leave,
    )
    if rules.foundation_build is FoundationBuild.OSMOSIS:
        first = plain._replace(takes=card_tables.within_suit(), capacity=rules.ranks)
        return (first, *(first._replace(follows=slot) for slot in range(rules.foundation_count - 1)))
    courses = rules.courses or (Course(ACE, None, rules.ranks),) * rules.foundation_count
    return tuple(_along(rules, course, plain) for course in courses)


def gallery_of(rules: Rules, in_play: frozenset[Area], onward: frozenset[Area]) -> tuple[PileRule, ...]:
    place = PileRule(
        takes_from=in_play, space_takes_from=in_play, gives_to=onward, shows=Shows.TURNED, anchored=True, dealt=1
    )
    return tuple(_along(rules, course_of(row), place) for row in rules.gallery for _ in range(4 * rules.decks))


def come_from_both_ends(rules: Rules) -> bool:
    """Whether each suit goes up from its ace and down from its king, and has no other foundation."""
    ways = sorted((course.first, course.last, course.step, course.laps) for course in rules.courses)
    is_suited = rules.foundation_build is FoundationBuild.SUIT and len(set(rules.deck)) == len(rules.deck)
    return is_suited and ways == [(ACE, rules.ranks, 1, 1)] * 4 + [(rules.ranks, ACE, -1, 1)] * 4


def _along(rules: Rules, course: Course, rule: PileRule) -> PileRule:
    takes = card_tables.along(course, rules.ranks, Build(rules.foundation_build.value))
    return rule._replace(takes=takes, capacity=len(course.lap(rules.ranks)) * course.laps)
