"""Compiles the fields and the named sets of a rules file into the description of its piles."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain, cycle, islice
from typing import Any

from core.cards import ACE, SUIT_NAMES
from core.rules.model.patterns import Course, building_of, course_of, group_of
from core.rules.model.piles import (
    USUAL_SOURCES,
    DealRule,
    DiscardRule,
    DrawRule,
    GapsRule,
    PileRule,
    PileRules,
    RedealRule,
    RowRule,
    by_rows,
    no_pile,
)
from core.rules.model.position import CELL, FOUNDATION, RESERVE, STOCK, TABLEAU, WASTE, Area, Place
from core.rules.model.words import Build, Direction, Family, Goal, Lift, Redeal, Remove, Shows, Spaces
from core.rules.spec.fields import RuleFields
from core.rules.spec.pile_sets import PileSet
from core.rules.spec.shorthand import cards_left_over, places_by_set, row_sizes, sets_of
from core.rules.spec.values import CloseUp, FaceDown, Passes, Shape, Stock

# How many cards of the waste are fanned out when a draw turns several.
WASTE_FAN = 3
# Most piles of most games are alike, and reading a board that names no game compiles them all.
_pile = lru_cache(maxsize=2048)(PileRule)
_changed = lru_cache(maxsize=2048)(replace)


def compile_piles(rules: RuleFields) -> PileRules:
    sets = sets_of(rules)
    compilers = {Family.BUILD: _building, Family.MATCH: _matching, Family.ROW: _row, Family.CLOCK: _clock}
    left_over = cards_left_over(rules, sets)
    deal = DealRule(rules.start, rules.sink_kings, rules.play_on_deal, unused=left_over if rules.row_cards else 0)
    # What every family starts from. An empty stock stands for the redeals.
    stock = PileRule("stock", Area.STOCK, shows=Shows.NONE, dealt=left_over)
    piles = PileRules(
        rules.family,
        rules.ranks,
        tableau=(),
        stock=stock if rules.stock is not Stock.NONE or rules.redeals else no_pile(Area.STOCK),
        deal=deal,
        draw=_draw(rules, sets),
        row_sizes=row_sizes(rules),
    )
    return _with_gives_to(compilers.get(rules.family, _gaps)(rules, sets, piles))


def _with_gives_to(piles: PileRules) -> PileRules:
    """Fill in `gives_to`, which follows from what the other piles take."""
    every = {rule for rules in piles.by_area.values() for rule in rules}
    filled = {
        rule: _changed(
            rule,
            gives_to=frozenset(other.area for other in every if rule.name in other.takes_from | other.space_takes_from),
        )
        for rule in every
    }
    areas = (tuple(map(filled.__getitem__, rules)) for rules in piles.by_area.values())
    tableau, cells, reserves, foundations, (waste,), (stock,), _ = areas
    return replace(
        piles, tableau=tableau, cells=cells, reserves=reserves, foundations=foundations, waste=waste, stock=stock
    )


def _places(sets: list[PileSet], names: tuple[str, ...]) -> tuple[Place, ...]:
    """Those of the named sets, in the order of the names."""
    by_name = {"stock": (STOCK,), "waste": (WASTE,)} | places_by_set(sets)
    return tuple(place for name in names for place in by_name[name])


def dealt_onto(rules: RuleFields, sets: list[PileSet]) -> tuple[str, ...]:
    """The sets onto which a draw deals one card to each pile."""
    if rules.stock is not Stock.ACROSS:
        return ("reserves",) if rules.stock is Stock.RESERVES else ()
    usual = tuple(pile_set.name for pile_set in sets if pile_set.area is TABLEAU and not pile_set.course)
    return next((pile_set.deals_to for pile_set in sets if pile_set.deals_to is not None), usual)


def _draw(rules: RuleFields, sets: list[PileSet]) -> DrawRule:
    if rules.stock is Stock.WASTE:
        passes = None if rules.passes is Passes.UNLIMITED else rules.passes
        return DrawRule((WASTE,), rules.draw, passes, waits_for_waste=rules.must_place)
    if rules.stock is Stock.RESERVES:
        dealt, empty = (
            tuple(Place(RESERVE, slot) for slot, size in enumerate(rules.reserves) if bool(size) == is_dealt)
            for is_dealt in (True, False)
        )
        return DrawRule(dealt or empty, last_onto=empty if dealt else ())
    deals = None if rules.redeals is Passes.UNLIMITED else rules.redeals + 1
    if rules.stock is Stock.ACROSS:
        return DrawRule(_places(sets, dealt_onto(rules, sets)), passes=deals, onto_spaces=rules.deal_to_spaces)
    onto = (Place(FOUNDATION, 0),) if rules.stock is Stock.FOUNDATION else ()
    return DrawRule(onto, rules.draw if rules.stock is Stock.ROW else 1, deals)


def _face_down_counts(pile_set: PileSet) -> tuple[int, ...]:
    if isinstance(pile_set.face_down, tuple):
        return pile_set.face_down
    return tuple(max(size - 1, 0) if pile_set.face_down is FaceDown.COVERED else 0 for size in pile_set.sizes)


def _building(rules: RuleFields, sets: list[PileSet], piles: PileRules) -> PileRules:
    by_area: dict[Area, list[PileRule]] = {area: [] for area in Area}
    for pile_set in sets:
        by_area[pile_set.area] += _piles_of_set(rules, sets, pile_set)
    foundations = _foundations(rules, by_area[FOUNDATION])
    return replace(
        piles,
        tableau=tuple(by_area[TABLEAU]),
        foundations=foundations,
        cells=tuple(by_area[CELL]),
        reserves=tuple(by_area[RESERVE]),
        waste=next(iter(by_area[Area.WASTE]), piles.waste),
        to_clear=(TABLEAU, CELL, RESERVE, Area.WASTE, Area.STOCK),
        kept=sum(rule.capacity or 0 for rule in by_area[TABLEAU] if rule.anchored),
        gallery_width=4 * rules.decks if rules.gallery else 0,
        redeal=_redeal(rules) if rules.redeals else None,
        foundations_meet=_come_from_both_ends(rules, foundations),
    )


def _sources(rules: RuleFields, sets: list[PileSet], target: PileSet, listed: tuple[str, ...] | None) -> frozenset[str]:
    """A route is the usual one if neither of its ends has a list, and otherwise each end that has one must allow it."""
    usual = USUAL_SOURCES.get(target.area)
    if usual is None or (target.area is FOUNDATION and rules.suits_leave):
        return frozenset()
    if target.area is TABLEAU and rules.take_back:
        usual |= {FOUNDATION}
    return frozenset(
        source.name
        for source in sets
        if (listed is None or source.name in listed)
        and (source.gives_to is None or target.name in source.gives_to)
        and (listed is not None or source.gives_to is not None or source.area in usual)
    )


def _piles_of_set(rules: RuleFields, sets: list[PileSet], pile_set: PileSet) -> Iterator[PileRule]:
    area = pile_set.area
    into_spaces = pile_set.takes_from if pile_set.spaces_take_from is None else pile_set.spaces_take_from
    shared: dict[str, Any] = {
        "takes_from": _sources(rules, sets, pile_set, pile_set.takes_from),
        "space_takes_from": _sources(rules, sets, pile_set, into_spaces),
        "refilled_from": _places(sets, pile_set.refill) if pile_set.refill else (),
    }
    if pile_set.build:
        shared |= building_of(pile_set.build)._asdict()
    if area is TABLEAU:
        shared |= {"shows": Shows.TURNED, "lift": pile_set.lift or Lift.ONE, "capacity": pile_set.cap or None}
        shared |= {"spaces": pile_set.spaces or Spaces.NONE}
    elif area is Area.WASTE:
        shared |= {"fanned": WASTE_FAN if rules.draw > 1 else 1}
    elif area is CELL:
        shared |= {"spaces": Spaces.ANY, "capacity": 1}
    elif area is FOUNDATION:
        direction = Direction.ANY_RANK if shared["direction"] is Direction.ANY_RANK else Direction.UP
        shared |= {"direction": direction, "spaces": Spaces.ACE, "capacity": rules.ranks, "collects": rules.suits_leave}
    courses = list(map(course_of, pile_set.courses))
    for slot, (size, face_down) in enumerate(zip(pile_set.sizes, _face_down_counts(pile_set), strict=True)):
        own: dict[str, Any] = {"dealt": size, "dealt_face_down": face_down}
        if courses:
            own |= {"course": courses[slot], "capacity": len(courses[slot].lap(rules.ranks)) * courses[slot].laps}
        if pile_set.suits:
            own |= {"suit": SUIT_NAMES.index(pile_set.suits[slot])}
        if area is RESERVE and pile_set.name in dealt_onto(rules, sets):
            # As on a waste, each card has shown in its turn.
            own |= {"fanned": None if pile_set.shows is Shows.ALL else 1}
        elif area is RESERVE:
            own |= {"capacity": max(size, 1), "shows": pile_set.shows or Shows.TOP}
        yield _pile(pile_set.name, area, rules.ranks, **shared | own)


def _foundations(rules: RuleFields, piles: list[PileRule]) -> tuple[PileRule, ...]:
    if piles[0].direction is Direction.ANY_RANK:
        return (piles[0], *(replace(rule, follows=slot) for slot, rule in enumerate(piles[1:])))
    # The solver takes foundations with no course to be the ordinary ones, of which each deck has four.
    ordinary = [Course(ACE, None, rules.ranks)] * 4 * rules.decks
    is_ordinary = [rule.sequence for rule in piles if rule.suit is None] == ordinary and len(piles) == len(ordinary)
    return tuple(_changed(rule, course=None if is_ordinary else rule.sequence) for rule in piles)


def _come_from_both_ends(rules: RuleFields, foundations: tuple[PileRule, ...]) -> bool:
    courses = sorted(rule.sequence._replace(suit=None) for rule in foundations)
    is_suited = {rule.build for rule in foundations} == {Build.SUIT} and len(set(rules.deck)) == len(rules.deck)
    return is_suited and courses == [Course(ACE, None, rules.ranks)] * 4 + [Course(rules.ranks, None, ACE, -1)] * 4


def _redeal(rules: RuleFields) -> RedealRule:
    piles = range(len(rules.piles))
    dealt = {
        Redeal.ROWS: by_rows(rules.piles),
        Redeal.SWEEPS: _sweeps(len(piles)),
    }.get(rules.redeal, (pile for pile in piles for _ in range(rules.piles[pile])))
    # More cards than were dealt, as after taking some back, go round the piles.
    return RedealRule(rules.redeal, tuple(islice(chain(dealt, cycle(piles)), len(rules.deck))))


def _sweeps(piles: int) -> Iterator[int]:
    """To and fro, each sweep starting where the last ended and stopping a pile short; then round all but the first."""
    sweep = list(range(piles))
    while sweep:
        yield from sweep
        sweep = sweep[:0:-1]
    yield from cycle(range(1, piles))


def _taking_from(*names: str) -> dict[str, Any]:
    return {"takes_from": frozenset(names), "space_takes_from": frozenset(names)}


def _covers(rules: RuleFields) -> list[tuple[int, ...]]:
    """For each place of the peaks, the places that lie on it."""
    *upper_rows, bottom_row = row_sizes(rules)
    covers: list[tuple[int, ...]] = []
    for row, size in enumerate(upper_rows):
        below = len(covers) + size
        for card in range(size):
            left = below + card + (card // (row + 1) if row < rules.rows - 2 else 0)
            covers.append((left, left + 1))
    return covers + [()] * bottom_row


def _tableau(rules: RuleFields, sets: list[PileSet], grows: bool = False, **rule: Any) -> tuple[PileRule, ...]:
    """That of a game that does not build. Unless it grows, a pile never holds more than it was dealt."""
    sizes, face_down = sets[0].sizes, _face_down_counts(sets[0])
    covers = _covers(rules) if rules.shape is Shape.PEAKS else [()] * len(sizes)
    if rules.shape is Shape.PEAKS and rules.face_down is FaceDown.COVERED:
        face_down = tuple(int(bool(covering)) for covering in covers)
    shared = PileRule("tableau", TABLEAU, rules.ranks, shows=Shows.TURNED, **rule)
    least = int(shared.spaces is Spaces.ANY)
    return tuple(
        _changed(
            shared,
            dealt=size,
            dealt_face_down=hidden,
            covered_by=covering,
            capacity=None if grows else max(size, least),
        )
        for size, hidden, covering in zip(sizes, face_down, covers, strict=True)
    )


def _matching(rules: RuleFields, sets: list[PileSet], piles: PileRules) -> PileRules:
    compilers = {Remove.NEIGHBOUR: _neighbours, Remove.LOWER: _lower, Remove.FOUR: _fours}
    piles = replace(piles, matching=rules.remove, to_clear=(TABLEAU, Area.STOCK))
    if rules.remove is not Remove.NEIGHBOUR:
        in_play = ("tableau", "waste", "stock") if rules.stock is Stock.WASTE else ("tableau",)
        piles = replace(piles, discard=PileRule("discard", Area.DISCARD, **_taking_from(*in_play)))
    return compilers.get(rules.remove, _pairing)(rules, sets, piles)


def _neighbours(rules: RuleFields, sets: list[PileSet], piles: PileRules) -> PileRules:
    order = (Build.ANY, Direction.UP_OR_DOWN, 1, rules.wrap, rules.king_stops, Spaces.ANY)
    in_play = _taking_from(*(pile_set.name for pile_set in sets))
    return replace(
        piles,
        tableau=_tableau(rules, sets),
        foundations=(PileRule("foundations", FOUNDATION, rules.ranks, *order, **in_play),),
        cells=(PileRule("cells", CELL, spaces=Spaces.ANY, capacity=1, **_taking_from("tableau")),) * rules.cells,
        to_clear=(TABLEAU, CELL),
    )


def _pairing(rules: RuleFields, sets: list[PileSet], piles: PileRules) -> PileRules:
    ranks, groups = range(1, rules.ranks + 1), list(map(group_of, rules.groups))
    leaving: list[tuple[int, ...]] = [group.ranks for group in groups] or [(rank, rank) for rank in ranks]
    if rules.remove is Remove.TOTAL:
        leaving = [(rank, rules.total - rank) for rank in ranks if rank <= rules.total - rank <= rules.ranks]
        # The ranks too high to make the total leave together, one of each.
        leaving += filter(None, [tuple(range(rules.total, rules.ranks + 1))])
    if rules.stock is Stock.WASTE:
        # The top cards of both the stock and the waste are in play.
        waste = PileRule("waste", Area.WASTE, fanned=1)
        piles = replace(piles, stock=replace(piles.stock, shows=Shows.TOP), waste=waste)
    fills_gaps, is_grid = rules.stock is Stock.GAPS, rules.shape is Shape.GRID
    return replace(
        piles,
        tableau=_tableau(rules, sets, refilled_from=(STOCK,) if fills_gaps and not is_grid else ()),
        discarding=DiscardRule(
            tuple(leaving),
            total=rules.total if rules.remove is Remove.TOTAL else None,
            same_suit=rules.same_suit,
            in_different_suits=frozenset(group.ranks for group in groups if group.needs_different_suits),
        ),
        to_clear=(TABLEAU, Area.STOCK) if fills_gaps else (TABLEAU,),
        kept=4 * len(set(ranks).difference(*leaving)),
        grid_width=rules.columns if is_grid else 0,
        closes_on_draw=is_grid and rules.close_up is CloseUp.ON_DRAW,
    )


def _fours(rules: RuleFields, sets: list[PileSet], piles: PileRules) -> PileRules:
    """Its redeal makes a new stock, which is the referee's to do."""
    same_rank = {"build": Build.ANY, "direction": Direction.SAME_RANK, **_taking_from("tableau")}
    return replace(
        piles,
        tableau=_tableau(rules, sets, grows=True, **same_rank),
        stock=replace(piles.stock, dealt=len(rules.deck)),
        discarding=DiscardRule(tuple((rank,) * 4 for rank in range(1, rules.ranks + 1))),
        redeal=RedealRule() if rules.redeals else None,
    )


def _lower(rules: RuleFields, sets: list[PileSet], piles: PileRules) -> PileRules:
    return replace(
        piles,
        tableau=_tableau(rules, sets, grows=rules.stock is Stock.ACROSS, spaces=Spaces.ANY, **_taking_from("tableau")),
        discarding=DiscardRule(tuple((rank,) for rank in range(2, rules.ranks + 1)), needs_higher_card=True),
        kept=4,
    )


def _row(rules: RuleFields, sets: list[PileSet], piles: PileRules) -> PileRules:
    """A row has a place for each card of the deck, and for as many as a comparison needs."""
    dealt, length = len(sets[0].sizes) if sets else 0, max(len(rules.deck), max(rules.distances) + 1)
    filled, empty = (PileRule("tableau", TABLEAU, capacity=1, dealt=size) for size in (1, 0))
    is_drawn = rules.stock is Stock.ROW
    comparing = (rules.distances, rules.suit_match, rules.rank_match, rules.top_up, rules.recheck)
    return replace(
        piles,
        tableau=(filled,) * dealt + (empty,) * (length - dealt),
        discard=PileRule("discard", Area.DISCARD),
        row=RowRule(is_drawn, *comparing, keeps_cards=is_drawn and rules.goal is Goal.KEEP),
    )


def _clock(rules: RuleFields, sets: list[PileSet], piles: PileRules) -> PileRules:
    hour = PileRule("tableau", TABLEAU, shows=Shows.NONE, capacity=4, dealt=4, dealt_face_down=4)
    return replace(piles, tableau=(hour,) * rules.ranks, discard=PileRule("discard", Area.DISCARD))


def _gaps(rules: RuleFields, sets: list[PileSet], piles: PileRules) -> PileRules:
    """What a gap takes depends on the place before it, which is the referee's to say. The aces are the discards."""
    return replace(
        piles,
        tableau=_tableau(rules, sets, **_taking_from("tableau")),
        discard=PileRule("discard", Area.DISCARD),
        redeal=RedealRule(Redeal.SHUFFLE) if rules.redeals else None,
        gaps=GapsRule(tuple(map(SUIT_NAMES.index, rules.row_suits)), rules.twos_move),
        grid_width=rules.ranks,
    )
