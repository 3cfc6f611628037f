"""Checks that the sets of piles add up to a game, whether a file names them or its short fields stand for them."""

from collections import Counter

from core.cards import ACE, RANK_NAMES, SUIT_NAMES, format_card
from core.errors import RulesError, did_you_mean, quoted
from core.rules.model.patterns import Course, building_of, course_of
from core.rules.model.position import CELL, FOUNDATION, RESERVE, TABLEAU, Area
from core.rules.model.words import Build, Direction, Family, SinkKings, Spaces, Start
from core.rules.spec.compiler import dealt_onto
from core.rules.spec.fields import RuleFields
from core.rules.spec.pile_sets import MOST_CELLS, MOST_FOUNDATIONS, MOST_PLACES, MOST_RESERVES, PileSet
from core.rules.spec.shorthand import cards_left_over, sets_of
from core.rules.spec.values import FaceDown, Shape, Stock, require

_MOST_PILES = {CELL: MOST_CELLS, RESERVE: MOST_RESERVES, FOUNDATION: MOST_FOUNDATIONS}
_IN_PLAY = (TABLEAU, CELL, RESERVE, Area.WASTE, FOUNDATION)
# For each key that lists sets, the areas that they may be in.
_LISTED_AREAS = {
    "takes_from": _IN_PLAY,
    "spaces_take_from": _IN_PLAY,
    "gives_to": (TABLEAU, CELL, FOUNDATION),
    "refill": (RESERVE, Area.WASTE, Area.STOCK),
    "deals_to": (TABLEAU, RESERVE),
}


def check_sets(rules: RuleFields) -> None:
    sets = sets_of(rules)
    if rules.pile:
        _check_named_sets(rules, sets)
    for pile_set in sets:
        if pile_set.area is TABLEAU:
            _check_tableau(rules, sets, pile_set)
    if not any(pile_set.area is TABLEAU and any(pile_set.sizes) for pile_set in sets):
        require(rules.start is not Start.OPENING_CHOICE, "start", "needs cards in the tableau to choose from")
        require(not (rules.pile and rules.play_on_deal), "play_on_deal", "needs cards in the tableau")
    if rules.family is Family.BUILD:
        _check_foundations(rules, sets)
    _check_deal(rules, sets)


def _field(rules: RuleFields, pile_set: PileSet, key: str, short_field: str = "") -> str:
    """The field to blame: the key in the set's table if there is one, or else the short field."""
    is_named = any(named.name == pile_set.name for named in rules.pile)
    return f"pile.{pile_set.name}.{key}" if is_named else short_field or key


def _check_deal(rules: RuleFields, sets: list[PileSet]) -> None:
    blamed = "row_cards" if rules.row_cards else {Shape.PILES: "piles", Shape.PEAKS: "rows"}.get(rules.shape, "slots")
    blamed = "pile" if rules.pile else blamed
    deck, left = len(rules.deck), cards_left_over(rules, sets)
    require(left >= 0, blamed, f"does not add up: the deal needs {deck - left} cards and the deck has {deck}")
    require(
        left == 0 or rules.stock is not Stock.NONE or rules.row_cards > 0,
        blamed,
        f"does not add up: the deal leaves {left} of the {deck} cards over, and there is no stock",
    )
    places = sum(len(pile_set.sizes) for pile_set in sets if pile_set.area in (TABLEAU, CELL, RESERVE))
    require(
        places <= MOST_PLACES, blamed, f"makes {places} places with the cells and reserves; the limit is {MOST_PLACES}"
    )


def _check_tableau(rules: RuleFields, sets: list[PileSet], pile_set: PileSet) -> None:
    sizes, face_down = pile_set.sizes, _field(rules, pile_set, "face_down")
    if isinstance(pile_set.face_down, tuple):
        require(rules.shape is Shape.PILES, face_down, 'can be a list only where shape is "piles"')
        require(len(pile_set.face_down) == len(sizes), face_down, "needs one number for each of the piles")
        for number, (hidden, size) in enumerate(zip(pile_set.face_down, sizes, strict=True), 1):
            require(hidden < max(size, 1), face_down, f"must leave the top card of pile {number} face up")
    if pile_set.face_down not in (None, FaceDown.NONE):
        require(not rules.play_on_deal, face_down, 'must be "none" where cards go home during the deal')
        # Otherwise the cards that show would tell something of those that do not.
        require(rules.sink_kings is SinkKings.NO, face_down, 'must be "none" where kings sink')
    if pile_set.cap:
        cap = _field(rules, pile_set, "cap")
        require(pile_set.cap >= max(sizes), cap, "is less than the largest pile that is dealt")
        require(pile_set.name not in dealt_onto(rules, sets), cap, "must be 0 where the stock is dealt across")
    if not pile_set.build or pile_set.course:
        return
    build, direction, _, wraps = building_of(pile_set.build)
    require(build is not Build.ALTERNATE or rules.suits > 1, "suits", "must give two colours to build alternately")
    require(build is not Build.OTHER_SUIT or rules.suits > 1, "suits", "must give another suit to build on")
    if rules.start.is_chosen_by_player:
        # Piles count their ranks from the base, so their rule must mean the same before and after it is chosen.
        context = "where the player chooses the base"
        has_ends = build is not Build.NONE and direction not in (Direction.SAME_RANK, Direction.ANY_RANK) and not wraps
        advice = '; name the piles, and build them as in "down alternate wrap"' * (not rules.pile)
        require(not has_ends, _field(rules, pile_set, "build"), f"must wrap {context}{advice}")
        takes_one_rank = pile_set.spaces in (Spaces.KING, Spaces.ACE)
        require(not takes_one_rank, _field(rules, pile_set, "spaces"), f'must be "any" or "none" {context}')


def _check_foundations(rules: RuleFields, sets: list[PileSet]) -> None:
    room: Counter[int] = Counter()
    courses: list[Course] = []
    for pile_set in sets:
        if pile_set.area is not FOUNDATION and not pile_set.course:
            continue
        if building_of(pile_set.build or "").build is Build.ALTERNATE:
            require(rules.suits % 2 == 0, "suits", "must be 2 or 4 where the foundations alternate in colour")
        name = _field(rules, pile_set, "course", pile_set.name)
        for text in pile_set.courses:
            course = course_of(text)
            lap = course.lap(rules.ranks)
            require(bool(lap), name, f'has "{text}", which never comes to its last rank in this deck')
            is_plain = len(lap) > 1 and course.suit is None and course.laps == 1
            require(
                pile_set.area is FOUNDATION or is_plain,
                name,
                f'has "{text}"; a row has two ranks or more, no suit and one lap',
            )
        courses += list(map(course_of, pile_set.courses)) or [Course(ACE, None, rules.ranks)] * len(pile_set.sizes)
    if courses == [Course(ACE, None, rules.ranks)] * 4 * rules.decks:
        return
    blamed, copies = "pile" if rules.pile else "foundations", 4 * rules.decks
    require(
        rules.start is Start.NONE, "start", f'must be "none" unless there are {copies} foundations from ace to king'
    )
    for course in courses:
        room.update(course.lap(rules.ranks) * course.laps)
    for rank in range(1, rules.ranks + 1):
        problem = f"has room for {room[rank]} of the {copies} cards of rank {RANK_NAMES[rank]}"
        if rules.gallery:
            require(room[rank] == copies, blamed, f"with the gallery {problem}")
        require(room[rank] >= copies, blamed, f"on its foundations {problem}" if rules.pile else problem)
    starters = Counter(course.starter for course in courses if course.starter is not None)
    for card in starters - Counter(rules.deck):
        raise RulesError(f"field '{blamed}' starts with {format_card(card)} more often than the deck has it")


def _check_named_sets(rules: RuleFields, sets: list[PileSet]) -> None:
    by_name = {pile_set.name: pile_set for pile_set in sets}
    for named in rules.pile:
        table = f"pile.{named.name}"
        require(named.name != "waste" or rules.stock is Stock.WASTE, table, 'needs stock = "waste"')
        require(named.name != "stock" or rules.stock is Stock.ACROSS, table, 'needs stock = "across"')
        require(named.name in by_name, table, "has no piles: give it a count and a deal")
        require(named.area is not FOUNDATION or not rules.suits_leave, table, "cannot be set where suits leave")
    for pile_set in sets:
        _check_sizes(rules, sets, pile_set)
        _check_routes(rules, by_name, pile_set)
    for area, most in _MOST_PILES.items():
        count = sum(len(pile_set.sizes) for pile_set in sets if pile_set.area is area)
        require(count <= most, "pile", f"makes {count} {area.name.lower()}s; the limit is {most}")
    if rules.stock is Stock.ACROSS:
        require(bool(dealt_onto(rules, sets)), "pile.stock.deals_to", "must name the piles that the stock is dealt to")


def _check_sizes(rules: RuleFields, sets: list[PileSet], pile_set: PileSet) -> None:
    sizes, table = pile_set.sizes, f"pile.{pile_set.name}"
    for key, listed in (("deal", pile_set.deal), ("course", pile_set.course), ("suits", pile_set.suits)):
        if isinstance(listed, tuple):
            count = pile_set.number or len(sizes)
            require(len(listed) == count, f"{table}.{key}", f"must list one for each of {count} piles")
    require(pile_set.area is not CELL or max(sizes) <= 1, f"{table}.deal", "must be 0 or 1, as a cell holds one card")
    if pile_set.area is RESERVE and not pile_set.refill and pile_set.name not in dealt_onto(rules, sets):
        require(all(sizes), f"{table}.deal", "must give each reserve a card, unless it is refilled or dealt to")
    if pile_set.suits:
        is_dealt = rules.start is not Start.NONE or any(course_of(text).suit is not None for text in pile_set.courses)
        require(not is_dealt, f"{table}.suits", "cannot be set where `start` or a course gives the first cards")
        is_in_deck = set(pile_set.suits) <= set(SUIT_NAMES[: rules.suits])
        require(is_in_deck, f"{table}.suits", "names a suit that is not in the deck")
    if pile_set.area is FOUNDATION:
        by_suits_alone = [build.value for build in Build if build is not Build.NONE]
        problem = 'must be one word for the suits, such as "suit" or "alternate"; `course` gives the ranks'
        require(str(pile_set.build).strip().lower() in by_suits_alone, f"{table}.build", problem)


def _check_routes(rules: RuleFields, by_name: dict[str, PileSet], pile_set: PileSet) -> None:
    for key, areas in _LISTED_AREAS.items():
        field, names = _field(rules, pile_set, key), getattr(pile_set, key) or ()
        require(len(set(names)) == len(names), field, "names a set twice")
        for name in names:
            if name not in by_name:
                advice = ' without stock = "waste"' if name in ("stock", "waste") else did_you_mean(name, by_name)
                raise RulesError(f"field '{field}' names {quoted(name)}, but there is no such set{advice}")
            other = by_name[name]
            source, target = (pile_set, other) if key == "gives_to" else (other, pile_set)
            is_allowed = other.area in areas and (source.area, target.area) != (FOUNDATION, CELL)
            require(is_allowed, field, f'cannot name "{name}", which is a {other.area.name.lower()} pile')
            if key == "refill":
                require(
                    other.area is not RESERVE or not other.refill,
                    field,
                    f'cannot name "{name}", which is refilled itself',
                )
                require(pile_set.area is not Area.WASTE or name == "stock", field, 'can only be "stock"')
            elif source.area is FOUNDATION:
                is_fixed = rules.suits_leave or rules.start.is_chosen_by_player
                problem = "cannot take a card off a foundation where suits leave or the player chooses the base"
                require(not is_fixed, field, problem)
