"""Turns the short fields of a rules file, such as `piles` and `cells`, into the named sets that they stand for."""

from collections import Counter

from core.rules.model.patterns import course_of
from core.rules.model.position import CELL, FOUNDATION, RESERVE, TABLEAU, Area, Place
from core.rules.model.words import Build, Family, Lift, Remove, Shows, Spaces, Start
from core.rules.spec.fields import RuleFields
from core.rules.spec.pile_sets import PileSet, changed_by
from core.rules.spec.values import FaceDown, FoundationBuild, Refill, Shape, Stock

_REFILLS = {Refill.NONE: (), Refill.RESERVE: ("reserves",), Refill.WASTE: ("waste", "stock"), Refill.STOCK: ("stock",)}


def sets_of(rules: RuleFields) -> list[PileSet]:
    """Every set of piles in the game. A `[pile.name]` table starts from what the short fields say of its area."""
    standard = _standard_sets(rules)
    sets = {pile_set.name: pile_set for pile_set in standard.values()}
    if rules.gallery:
        rows = tuple(row for row in rules.gallery for _ in range(4 * rules.decks))
        sets = {"gallery": PileSet("gallery", TABLEAU, deal=1, build=rules.foundation_build, course=rows), **sets}
    if not rules.foundations and any(named.area is FOUNDATION for named in rules.pile):
        del sets["foundations"]
    for named in rules.pile:
        model = standard.get(named.area, named)
        if named.name != model.name:
            faces = model.face_down if isinstance(model.face_down, FaceDown) else None
            model = model._replace(number=None, deal=None, course=None, face_down=faces)
        sets[named.name] = changed_by(model, named)
    return [pile_set for pile_set in sets.values() if pile_set.sizes]


def places_by_set(sets: list[PileSet]) -> dict[str, tuple[Place, ...]]:
    """The piles of an area are numbered in the order of their sets."""
    places: dict[str, tuple[Place, ...]] = {}
    counts = Counter[Area]()
    for pile_set in sets:
        area, first = pile_set.area, counts[pile_set.area]
        counts[area] += len(pile_set.sizes)
        slots = [None] if area in (Area.STOCK, Area.WASTE) else range(first, counts[area])
        places[pile_set.name] = tuple(Place(area, slot) for slot in slots)
    return places


def _standard_sets(rules: RuleFields) -> dict[Area, PileSet]:
    tableau = PileSet("tableau", TABLEAU, deal=_tableau_sizes(rules), face_down=rules.face_down)
    cells = PileSet("cells", CELL, deal=(1,) * rules.filled_cells + (0,) * (rules.cells - rules.filled_cells))
    if rules.family is not Family.BUILD:
        return {TABLEAU: tableau, CELL: cells}
    only_waste = ("waste",)
    tableau = tableau._replace(
        build="any-rank" if rules.must_place else f"{rules.direction} {rules.build}",
        lift=rules.lift,
        spaces=Spaces.ANY if rules.spaces is Spaces.WASTE else rules.spaces,
        cap=rules.cap,
        refill=_REFILLS[rules.refill],
        takes_from=only_waste if rules.must_place else None,
        spaces_take_from=only_waste if rules.spaces is Spaces.WASTE else None,
    )
    is_osmosis = rules.foundation_build is FoundationBuild.OSMOSIS
    foundations = PileSet("foundations", FOUNDATION, build="any-rank suit" if is_osmosis else rules.foundation_build)
    sets = {
        TABLEAU: tableau,
        CELL: cells,
        RESERVE: PileSet("reserves", RESERVE, deal=rules.reserves, shows=Shows.ALL if rules.open_reserves else None),
        FOUNDATION: foundations._replace(
            course=rules.foundations or None, number=None if rules.foundations else 4 * rules.decks
        ),
    }
    if rules.stock is not Stock.NONE:
        sets[Area.STOCK] = PileSet("stock", Area.STOCK)
    if rules.stock is Stock.WASTE:
        sets[Area.WASTE] = PileSet("waste", Area.WASTE)
    return sets


def _tableau_sizes(rules: RuleFields) -> tuple[int, ...]:
    if rules.family is Family.CLOCK:
        return (4,) * rules.ranks
    if rules.family is Family.ROW:
        return (1,) * (rules.row_cards or len(rules.deck)) if rules.stock is Stock.NONE else ()
    return (1,) * sum(row_sizes(rules)) or rules.piles


def row_sizes(rules: RuleFields) -> tuple[int, ...]:
    """Of a tableau of single cards, from the top. Neighbouring peaks share a card in the bottom row."""
    if rules.family is Family.GAPS:
        return (rules.ranks,) * 4
    if rules.shape is Shape.PEAKS:
        return (*(rules.peaks * row for row in range(1, rules.rows)), rules.peaks * (rules.rows - 1) + 1)
    if rules.shape is Shape.GRID:
        return (rules.columns,) * (rules.slots // rules.columns)
    return (rules.slots,) if rules.shape is Shape.SLOTS else ()


def cards_left_over(rules: RuleFields, sets: list[PileSet]) -> int:
    """After the deal. It is negative if the deal needs more cards than there are."""
    starters = {Start.CARD: 1, Start.ACE_OF_SPADES: 1, Start.FELLOWS: 4 * rules.decks - 1}.get(rules.start, 0)
    if rules.start in (Start.ACES, Start.TWOS):
        starters = 4 * rules.decks
    for pile_set in sets:
        starters += sum(course_of(course).suit is not None for course in pile_set.courses)
    return len(rules.deck) - starters - sum(sum(pile_set.sizes) for pile_set in sets)


def usual_category(rules: RuleFields) -> str:
    """For a file that gives none."""
    if rules.family is Family.MATCH:
        return "Golf-like" if rules.remove is Remove.NEIGHBOUR else "Matching"
    if rules.family is not Family.BUILD:
        return rules.family.title()
    signs = {
        "No building": rules.build is Build.NONE,
        "Spider-like": rules.suits_leave,
        "Yukon-like": rules.lift is Lift.ANY,
        "FreeCell-like": rules.cells and rules.stock is Stock.NONE,
        "Canfield-like": rules.reserves and rules.stock is Stock.WASTE,
        "Klondike-like": rules.stock is Stock.WASTE and (rules.deals_face_down or rules.lift is Lift.RUN),
        "Open packing": rules.stock is Stock.NONE and not rules.deals_face_down,
    }
    return next((category for category, fits in signs.items() if fits), "Packing")
