"""The guard that keeps each shortcut of the solver to the games for which its reasoning has been checked.

A game is broken down into traits, one for each field of its description: `tableau_lift`, `draw_passes`, `cell_count`
and so on. A shortcut lists the values that it was written for. Any trait that it does not list must have its default,
and the piles of an area must agree on it. So a new word, a new field or a new mixture of piles turns every shortcut
off, until someone has checked the reasoning and listed it.
"""

from collections import defaultdict
from collections.abc import Container, Iterator
from dataclasses import MISSING, dataclass, fields
from enum import Enum, auto
from functools import lru_cache
from typing import Any

from core.rules.model.piles import USUAL_SOURCES, PileRule, PileRules
from core.rules.model.position import CELL, FOUNDATION, RESERVE, TABLEAU, Area
from core.rules.model.words import (
    Build,
    Direction,
    Effect,
    Family,
    Lift,
    Redeal,
    Remove,
    Shows,
    SinkKings,
    Spaces,
    Start,
    TopUp,
)
from core.rules.spec.record import Rules, piles_of


class Routes(Enum):
    """Where a pile's cards come from. Any other list of whole areas is given as a set of those."""

    USUAL = auto()
    # The usual areas, and the foundations.
    TAKING_BACK = auto()
    # Of an empty pile: from wherever a card may be moved onto it when it is not empty.
    SAME = auto()
    # Some of the piles of an area and not the others. A draw that deals to only some is described by this too.
    IRREGULAR = auto()


@dataclass(frozen=True)
class Each:
    """The piles of the area may differ in this trait, as long as each has one of the values."""

    values: Container[object]

    def __contains__(self, value: object) -> bool:
        return value in self.values


class _Anything:
    def __contains__(self, value: object) -> bool:
        return True


# For a trait that the reasoning does not depend on, or that the code reads in full.
ANYTHING = Each(_Anything())
EITHER = (False, True)
_Values = dict[str, Container[object]]


def up_to(most: int) -> range:
    return range(most + 1)


class SupportedRules:
    """`rules in supported` says whether the game has only the listed values."""

    def __init__(self, **values: Container[object]) -> None:
        self.values = values

    def but(self, **values: Container[object]) -> "SupportedRules":
        return SupportedRules(**self.values | values)

    def __contains__(self, rules: Rules) -> bool:
        if rules.family not in self.values["family"]:
            return False
        traits, unusual = _traits_of(rules)
        if unknown := self.values.keys() - traits.keys():
            raise TypeError(f"there are no such traits: {sorted(unknown)}")
        return unusual <= self.values.keys() and all(
            (len(traits[name]) < 2 or isinstance(allowed, Each)) and all(map(allowed.__contains__, traits[name]))
            for name, allowed in self.values.items()
        )


@lru_cache(maxsize=256)
def _traits_of(rules: Rules) -> tuple[dict[str, set[object]], set[str]]:
    """The values of each trait, and the traits that have any but their default."""
    traits: dict[str, set[object]] = defaultdict(set)
    for area in Area:
        traits |= {f"{area.name.lower()}_{entry.name}": set() for entry in fields(PileRule)}
    unusual = set()
    for name, value, default in (("decks", rules.decks, 1), ("suits", rules.suits, 4), *_traits(piles_of(rules))):
        traits[name].add(value)
        if value != default:
            unusual.add(name)
    return traits, unusual


def _traits(piles: PileRules) -> Iterator[tuple[str, object, object]]:
    """Each as its name, a value and its default."""
    for name, value, default in _fields(piles):
        if name == "redeal":
            # The order of dealing follows from the method and the sizes of the piles.
            yield name, value and value.method, None
        elif isinstance(value, PileRule) or name in ("tableau", "foundations", "cells", "reserves"):
            continue
        elif hasattr(value, "_field_defaults"):
            for part, setting in value._asdict().items():
                if (name, part) == ("draw", "onto"):
                    yield "draw_onto", _draw_target(piles), None
                else:
                    yield f"{name}_{part}", setting, value._field_defaults.get(part)
        else:
            yield name, value, default
    yield "overlaps", piles.overlaps, False
    for area in Area:
        prefix, rules = area.name.lower(), [rule for _, rule in piles.of(area)]
        yield f"{prefix}_count", len(rules), 0
        for rule in set(rules):
            is_same = rule.space_takes_from == rule.takes_from
            into_space = Routes.SAME if is_same else _routes(piles, area, rule.space_takes_from)
            yield f"{prefix}_takes_from", _routes(piles, area, rule.takes_from), frozenset()
            yield f"{prefix}_space_takes_from", into_space, Routes.SAME
            yield f"{prefix}_refilled_from", tuple(place.area for place in rule.refilled_from), ()
            for name, value, default in _fields(rule):
                if name not in ("name", "area", "ranks", "takes_from", "space_takes_from", "refilled_from"):
                    yield f"{prefix}_{name}", value, default


def _fields(part: Any) -> Iterator[tuple[str, Any, Any]]:
    for entry in fields(part):
        if entry.compare:
            yield entry.name, getattr(part, entry.name), None if entry.default is MISSING else entry.default


def _routes(piles: PileRules, area: Area, sources: frozenset[str]) -> Routes | frozenset[Area]:
    def sets_in(areas: Container[Area]) -> set[str]:
        return {name for name, places in piles.sets.items() if places[0].area in areas}

    usual = USUAL_SOURCES.get(area, frozenset())
    if usual and sources == sets_in(usual):
        return Routes.USUAL
    if usual and sources == sets_in(usual | {FOUNDATION}):
        return Routes.TAKING_BACK
    areas = frozenset(piles.sets[name][0].area for name in sources)
    return areas if sources == sets_in(areas) else Routes.IRREGULAR


def _draw_target(piles: PileRules) -> Area | Routes | None:
    onto = piles.draw.onto
    if piles.draw.deals_across:
        is_whole = list(onto) == [place for place, rule in piles.of(TABLEAU) if not rule.anchored]
        return TABLEAU if is_whole else Routes.IRREGULAR
    return onto[0].area if onto else None


NO_REFILL, FROM_RESERVE, FROM_WASTE, FROM_STOCK = (), (RESERVE,), (Area.WASTE, Area.STOCK), (Area.STOCK,)
ONLY_WASTE = frozenset([Area.WASTE])
ANY_PASSES = (None, *range(1, 9))
ANY_REDEAL = (None, Redeal.COLUMNS, Redeal.ROWS, Redeal.SWEEPS, Redeal.SHUFFLE)

# Others start from the lists below, so adding a value here would claim it for all of them. Add it where it was checked.
# All reasoning starts from a position with every card known, so what is dealt and what shows seldom matter.
_ANY_DEAL = SupportedRules(
    ranks=up_to(13),
    tableau_dealt=ANYTHING,
    tableau_dealt_face_down=ANYTHING,
    tableau_shows=(Shows.TURNED,),
    stock_count=up_to(1),
    stock_dealt=ANYTHING,
    stock_shows=(Shows.NONE,),
)
BUILDING = _ANY_DEAL.but(
    family=(Family.BUILD,),
    decks=up_to(3),
    suits=(1, 2, 4),
    to_clear=((TABLEAU, CELL, RESERVE, Area.WASTE, Area.STOCK),),
    deal_start=(Start.NONE, Start.ACES, Start.TWOS, Start.CARD, Start.FELLOWS),
    deal_sink_kings=(SinkKings.NO, SinkKings.SWAP, SinkKings.SLIDE),
    deal_plays_home=EITHER,
    tableau_count=range(1, 61),
    tableau_build=(Build.ALTERNATE, Build.SUIT, Build.ANY),
    tableau_lift=(Lift.ONE, Lift.RUN, Lift.SUIT_RUN, Lift.PILE, Lift.ANY),
    tableau_spaces=(Spaces.ANY, Spaces.KING, Spaces.NONE),
    tableau_takes_from=(Routes.USUAL, Routes.TAKING_BACK),
    tableau_space_takes_from=(Routes.SAME, ONLY_WASTE),
    tableau_refilled_from=(NO_REFILL, FROM_RESERVE, FROM_WASTE),
    foundation_count=up_to(12),
    foundation_build=(Build.SUIT,),
    foundation_direction=(Direction.UP,),
    foundation_spaces=(Spaces.ACE,),
    foundation_capacity=ANYTHING,
    foundation_takes_from=(Routes.USUAL,),
    cell_count=up_to(10),
    cell_dealt=ANYTHING,
    cell_spaces=(Spaces.ANY,),
    cell_capacity=(1,),
    cell_takes_from=(Routes.USUAL,),
    reserve_count=up_to(16),
    reserve_dealt=ANYTHING,
    reserve_capacity=ANYTHING,
    reserve_shows=ANYTHING,
    reserve_fanned=ANYTHING,
    waste_count=up_to(1),
    waste_fanned=ANYTHING,
    draw_onto=(None, Area.WASTE, TABLEAU),
    draw_at_a_time=up_to(13),
    draw_passes=ANY_PASSES,
    draw_onto_spaces=EITHER,
)
# The values that go together to make one rule.
SUITS_LEAVE: _Values = {"foundation_collects": (True,), "foundation_takes_from": (frozenset(),)}
ANY_COURSES: _Values = {"foundation_course": ANYTHING, "foundations_meet": EITHER}
# As in Bristol: the draw is always allowed, and no pile is refilled from a reserve that it deals to.
DEALT_TO_RESERVES: _Values = {
    "draw_onto": (RESERVE,),
    "draw_last_onto": ANYTHING,
    "draw_onto_spaces": (True,),
    "tableau_refilled_from": (NO_REFILL,),
}
OSMOSIS: _Values = {"foundation_direction": (Direction.ANY_RANK,), "foundation_follows": ANYTHING}
# As in Sir Tommy: the turned card must be played, any pile takes it, and from there it can only go home.
MUST_PLACE: _Values = {
    "draw_onto": (Area.WASTE,),
    "draw_waits_for_waste": (True,),
    "draw_at_a_time": (1,),
    "draw_passes": (1,),
    "tableau_build": (Build.ANY,),
    "tableau_direction": (Direction.ANY_RANK,),
    "tableau_lift": (Lift.ONE,),
    "tableau_spaces": (Spaces.ANY,),
    "tableau_takes_from": (ONLY_WASTE,),
    "tableau_space_takes_from": (Routes.SAME,),
    "tableau_refilled_from": (NO_REFILL,),
}

_MATCHING = _ANY_DEAL.but(
    family=(Family.MATCH,),
    tableau_count=up_to(60),
    tableau_capacity=ANYTHING,
    tableau_covered_by=ANYTHING,
    overlaps=EITHER,
    row_sizes=ANYTHING,
)
NEIGHBOURS = _MATCHING.but(
    matching=(Remove.NEIGHBOUR,),
    to_clear=((TABLEAU, CELL),),
    deal_start=(Start.NONE, Start.CARD, Start.ACE_OF_SPADES),
    draw_onto=(None, FOUNDATION),
    foundation_count=(1,),
    foundation_build=(Build.ANY,),
    foundation_direction=(Direction.UP_OR_DOWN,),
    foundation_wraps=EITHER,
    foundation_stops_at_king=EITHER,
    foundation_spaces=(Spaces.ANY,),
    foundation_takes_from=(Routes.USUAL,),
    cell_count=up_to(2),
    cell_spaces=(Spaces.ANY,),
    cell_capacity=(1,),
    cell_takes_from=({TABLEAU},),
)
_DISCARDING = _MATCHING.but(
    to_clear=((TABLEAU, Area.STOCK),), discard_count=(1,), discard_takes_from=({TABLEAU},), discarding_sets=ANYTHING
)
PAIRS = _DISCARDING.but(
    matching=(Remove.TOTAL, Remove.PAIR),
    to_clear=((TABLEAU,), (TABLEAU, Area.STOCK)),
    kept=up_to(52),
    discarding_total=(None, *up_to(14)),
    discard_takes_from=({TABLEAU}, {TABLEAU, Area.WASTE, Area.STOCK}),
    tableau_refilled_from=(NO_REFILL, FROM_STOCK),
    stock_shows=(Shows.NONE, Shows.TOP),
    waste_count=up_to(1),
    waste_fanned=(1,),
    draw_onto=(None, Area.WASTE),
    draw_passes=ANY_PASSES,
)
LOWER_CARDS = _DISCARDING.but(
    matching=(Remove.LOWER,),
    kept=(4,),
    discarding_needs_higher_card=(True,),
    tableau_spaces=(Spaces.ANY,),
    tableau_takes_from=(Routes.USUAL,),
    draw_onto=(None, TABLEAU),
)
FOURS_OF_A_RANK = _DISCARDING.but(
    matching=(Remove.FOUR,),
    tableau_count=(4,),
    tableau_build=(Build.ANY,),
    tableau_direction=(Direction.SAME_RANK,),
    tableau_takes_from=(Routes.USUAL,),
    draw_onto=(TABLEAU,),
    draw_passes=ANY_PASSES,
    redeal=(None, Redeal.COLUMNS),
)

_SINGLE_CARDS = _ANY_DEAL.but(tableau_count=up_to(52), tableau_capacity=(1,), discard_count=(1,))
CLOCK = _SINGLE_CARDS.but(family=(Family.CLOCK,), tableau_capacity=(4,), tableau_shows=(Shows.NONE,))
GAPS = _SINGLE_CARDS.but(
    family=(Family.GAPS,),
    tableau_takes_from=(Routes.USUAL,),
    row_sizes=ANYTHING,
    grid_width=up_to(13),
    draw_passes=range(1, 9),
    redeal=(None, Redeal.SHUFFLE),
    gaps_row_suits=ANYTHING,
    gaps_twos_move=EITHER,
)
DRAWN_ROW = _SINGLE_CARDS.but(
    family=(Family.ROW,),
    tableau_shows=(Shows.ALL,),
    row_is_drawn=(True,),
    row_distances=ANYTHING,
    row_top_up=(TopUp.ALWAYS, TopUp.WHEN_EMPTY),
    row_recheck=EITHER,
    row_keeps_cards=EITHER,
    row_suit_match=(Effect.BETWEEN, Effect.ALL, Effect.NOTHING),
    row_rank_match=(Effect.BETWEEN, Effect.ALL, Effect.NOTHING),
    draw_at_a_time=up_to(13),
)
