"""Compiles the fields of a game into the descriptions of its piles."""

from functools import lru_cache

from core.rules import landing
from core.rules.choices import Family, Passes, Refill, Remove, Spaces, Stock
from core.rules.landing import ANY_CARD, NO_CARD, Takes
from core.rules.piles import NO_PILE, DiscardRule, DrawRule, PileRule, PileRules, Shows
from core.rules.position import CELL, FOUNDATION, RESERVE, STOCK, TABLEAU, WASTE, Area, Place
from core.rules.record import Rules

# How many cards of the waste are fanned out when a draw turns several.
WASTE_FAN = 3
_HOLDS_ONE_CARD = PileRule(Takes(empty=ANY_CARD), capacity=1)


def _areas(*areas: Area) -> frozenset[Area]:
    return frozenset(areas)


@lru_cache(maxsize=256)
def piles_of(rules: Rules) -> PileRules:
    return {Family.BUILD: _building, Family.MATCH: _matching, Family.ROW: _row, Family.CLOCK: _clock}[rules.family](
        rules
    )


def _dealt(rules: Rules, rule: PileRule) -> tuple[PileRule, ...]:
    """The tableau, with one rule for every pile."""
    deal = zip(rules.pile_sizes, rules.face_down_counts, rules.covers, strict=True)
    return tuple(
        rule._replace(shows=Shows.TURNED, dealt=size, dealt_face_down=face_down, covered_by=covers)
        for size, face_down, covers in deal
    )


def _stock(rules: Rules) -> PileRule:
    return NO_PILE if rules.stock is Stock.NONE else PileRule(shows=Shows.NONE, dealt=rules.stock_size)


def _waste(rules: Rules, gives_to: frozenset[Area]) -> PileRule:
    fanned = WASTE_FAN if rules.draw > 1 else 1
    return PileRule(gives_to=gives_to, fanned=fanned) if rules.stock is Stock.WASTE else NO_PILE


def _draw(rules: Rules) -> DrawRule:
    if rules.stock is Stock.WASTE:
        return DrawRule((WASTE,), rules.draw, None if rules.passes is Passes.UNLIMITED else rules.passes)
    if rules.stock is Stock.ACROSS:
        return DrawRule(
            tuple(Place(TABLEAU, slot) for slot in range(len(rules.piles))), onto_spaces=rules.deal_to_spaces
        )
    return DrawRule((Place(FOUNDATION, 0),) if rules.stock is Stock.FOUNDATION else ())


def _building(rules: Rules) -> PileRules:
    in_play = _areas(TABLEAU, CELL, RESERVE, Area.WASTE)
    onward = _areas(TABLEAU, CELL, FOUNDATION)
    fillers = {Spaces.KING: landing.of_ranks([rules.ranks]), Spaces.NONE: NO_CARD}.get(rules.spaces, ANY_CARD)
    takes = landing.building(rules.ranks, rules.direction, rules.build, fillers)
    pile = PileRule(
        takes,
        takes_from=in_play | {FOUNDATION},
        space_takes_from=_areas(Area.WASTE) if rules.spaces is Spaces.WASTE else in_play | {FOUNDATION},
        gives_to=onward,
        lifts=landing.lifting(rules.lift, takes.on),
        refilled_from={Refill.NONE: (), Refill.RESERVE: (Place(RESERVE, 0),), Refill.WASTE: (WASTE, STOCK)}[
            rules.refill
        ],
    )
    homeward = _areas() if rules.suits_leave else in_play
    foundation = PileRule(
        landing.up_in_suit(rules.ranks),
        takes_from=homeward,
        space_takes_from=homeward,
        gives_to=_areas(TABLEAU) if rules.take_back else _areas(),
        capacity=rules.ranks,
        collects=rules.suits_leave,
    )
    cell = _HOLDS_ONE_CARD._replace(space_takes_from=in_play - {RESERVE}, gives_to=onward)
    reserve = PileRule(gives_to=_areas(TABLEAU, FOUNDATION), shows=Shows.TOP)
    return PileRules(
        rules.ranks,
        _dealt(rules, pile),
        (foundation,) * rules.foundation_count,
        tuple(cell._replace(dealt=int(slot < rules.filled_cells)) for slot in range(rules.cells)),
        tuple(reserve._replace(capacity=size, dealt=size) for size in rules.reserves),
        _stock(rules),
        _waste(rules, onward),
        draw=_draw(rules),
        to_clear=(TABLEAU, CELL, RESERVE, Area.WASTE, Area.STOCK),
    )


def _matching(rules: Rules) -> PileRules:
    return {Remove.NEIGHBOUR: _neighbours, Remove.TOTAL: _sets, Remove.PAIR: _sets, Remove.LOWER: _lower}[rules.remove](
        rules
    )


def _shrinking(rules: Rules, rule: PileRule, least: int = 0) -> tuple[PileRule, ...]:
    """A tableau whose piles never hold more than they were dealt."""
    return tuple(pile._replace(capacity=max(pile.dealt, least)) for pile in _dealt(rules, rule))


def _neighbours(rules: Rules) -> PileRules:
    in_play = _areas(TABLEAU, CELL)
    return PileRules(
        rules.ranks,
        _shrinking(rules, PileRule(gives_to=_areas(FOUNDATION, CELL))),
        (PileRule(landing.neighbours(rules.ranks, rules.wrap, rules.king_stops), in_play, in_play),),
        (_HOLDS_ONE_CARD._replace(space_takes_from=_areas(TABLEAU), gives_to=_areas(FOUNDATION)),) * rules.cells,
        stock=_stock(rules),
        draw=_draw(rules),
        to_clear=(TABLEAU, CELL),
    )


def _sets(rules: Rules) -> PileRules:
    ranks, out = range(1, rules.ranks + 1), _areas(Area.DISCARD)
    sets: list[tuple[int, ...]] = [(rank, rank) for rank in ranks]
    if rules.remove is Remove.TOTAL:
        sets = [(rank, rules.total - rank) for rank in ranks if rank <= rules.total - rank <= rules.ranks]
        # The ranks too high to make the total leave together, one of each.
        sets += filter(None, [tuple(range(rules.total, rules.ranks + 1))])
    fills_gaps = rules.stock is Stock.GAPS
    return PileRules(
        rules.ranks,
        _shrinking(rules, PileRule(gives_to=out, refilled_from=(STOCK,) if fills_gaps else ())),
        stock=_stock(rules)._replace(gives_to=out, shows=Shows.TOP) if rules.stock is Stock.WASTE else _stock(rules),
        waste=_waste(rules, out),
        discard=PileRule(),
        draw=_draw(rules),
        discarding=DiscardRule(tuple(sets)),
        to_clear=(TABLEAU, Area.STOCK) if fills_gaps else (TABLEAU,),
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
            tuple((rank,) for rank in range(2, rules.ranks + 1)), landing.higher_in_suit(rules.ranks)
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
