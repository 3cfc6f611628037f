"""Random rules records and positions: anything that validation lets through, sensible or not."""

import random
from collections import Counter
from contextlib import suppress
from itertools import islice, pairwise
from math import gcd

from core.cards import RANK_LABELS, SUIT_NAMES
from core.dealing import Deal
from core.errors import PositionError, RulesError
from core.rules import STOCK, Area, Rules, check_position, piles_of, referee_for, rules_from_dict, rules_to_dict
from core.rules.spec.fields import FIELD_SPECS, RuleFields
from core.rules.spec.shorthand import cards_left_over, sets_of
from core.rules.spec.values import Either, Flag, ListOf, OneOf, checked
from tests.support import building_rules

_LABELS = ("id", "name", "aliases", "description", "family", "category", "layout", "story")
_FAMILIES = ["build"] * 10 + ["match"] * 7 + ["row"] * 2 + ["clock", "gaps"]
# Each of these rules most other fields out.
_SELDOM = {*list(FIELD_SPECS)[list(FIELD_SPECS).index("foundations") :]} - {"row_suits", "twos_move"}
_MOST_REPAIRS = 60
_IN_PLAY = (Area.TABLEAU, Area.CELL, Area.RESERVE, Area.WASTE, Area.STOCK)


def _random_value(kind, chooser):
    if isinstance(kind, Either):
        return _random_value(chooser.choice([kind.first, kind.second]), chooser)
    if isinstance(kind, ListOf):
        length = chooser.choice([1, 1, chooser.randint(0, kind.longest)])
        return tuple(_random_value(kind.item, chooser) for _ in range(length))
    if isinstance(kind, OneOf | Flag):
        return chooser.choice(getattr(kind, "choices", [False, True]))
    small = chooser.randint(kind.lowest, min(kind.lowest + 3, kind.highest))
    return chooser.choice([small, small, chooser.randint(kind.lowest, kind.highest), kind.highest])


def _courses(ranks, chooser):
    """Courses that take each rank once between them."""
    step = chooser.choice([step for step in (1, 1, 1, -1, -1, 2, 3, -2) if gcd(step, ranks) == 1])
    first = chooser.randrange(ranks)
    labels = [RANK_LABELS[(first + step * turn) % ranks + 1] for turn in range(ranks)]
    cuts = sorted({0, ranks, *(chooser.randint(1, ranks) for _ in range(chooser.choice([0, 0, 1, 2])))})
    way = "down " * (step < 0)
    return [(labels[start], f" {way}to {labels[stop - 1]} by {abs(step)}") for start, stop in pairwise(cuts)]


def _foundations(fields, chooser):
    copies, courses = 4 * fields.get("decks", 1), _courses(fields["ranks"], chooser)
    if fields.get("gallery"):
        home, *rows = courses
        return {"foundations": (f"{''.join(home)} x{copies}",), "gallery": tuple(map("".join, rows))}
    listed = []
    for copy in range(copies):
        courses = _courses(fields["ranks"], chooser) if chooser.random() < 0.2 else courses
        listed += [first + "SHCD"[copy % 4] * (chooser.random() < 0.3) + rest for first, rest in courses]
    if chooser.random() < 0.2:
        listed = [f"{''.join(course)} x{copies // 2}" for course in courses * 2]
    return {"foundations": tuple(listed)}


def _groups(ranks, chooser):
    labels = chooser.sample(RANK_LABELS[1 : ranks + 1], ranks - (chooser.random() < 0.3))
    groups = []
    while labels:
        size = chooser.randint(1, 4)
        groups.append(
            " ".join([labels.pop()] * size if chooser.random() < 0.3 else [labels.pop() for _ in labels[:size]])
        )
    return tuple(groups)


def _roll(name, fields, chooser):
    """A new value for one field, and for any that has to go with it."""
    if name in ("foundations", "gallery"):
        return _foundations(fields | {name: True}, chooser)
    if name == "groups":
        return {name: _groups(fields["ranks"], chooser), "remove": "groups"}
    if name == "row_suits":
        return {name: tuple(chooser.sample(SUIT_NAMES, 4))}
    if name in ("columns", "close_up"):
        columns = chooser.randint(2, 4)
        grid = {"shape": "grid", "stock": "gaps", "columns": columns, "slots": columns * chooser.randint(1, 4)}
        return grid | {"close_up": _random_value(FIELD_SPECS["close_up"].kind, chooser)}
    value = _random_value(FIELD_SPECS[name].kind, chooser)
    if name == "reserves" and fields.get("stock") == "reserves":
        dealt = chooser.randint(0, 3)
        value = (1,) * dealt + (0,) * chooser.randint(not dealt, 2)
    elif name == "reserves" and chooser.random() < 0.8:
        value = tuple(max(size, 1) for size in value)
    elif name == "face_down" and isinstance(value, tuple):
        value = tuple(chooser.randrange(max(size, 1)) for size in fields.get("piles", ()))
    elif name == "piles":
        value = _piles_for(fields, chooser)
    return {name: value}


def _piles_for(fields, chooser):
    """Pile sizes that have a fair chance of adding up."""
    if fields.get("remove") == "four":
        return tuple(chooser.randint(0, 1) for _ in range(4))
    if fields.get("build") == "none" and chooser.random() < 0.3:
        return ()
    try:
        given = {name: checked(name, FIELD_SPECS[name].kind, fields[name]) for name in fields if name != "piles"}
        cards = cards_left_over(RuleFields(**given), sets_of(RuleFields(**given)))
    except RulesError:
        cards = 0
    if fields.get("stock", "none") != "none":
        cards = chooser.randint(0, max(cards, 0))
    piles = [0] * chooser.choice(
        [chooser.randint(1, 8), chooser.randint(1, 8), chooser.randint(1, chooser.choice([20, 60]))]
    )
    for card in range(cards):
        piles[card % len(piles) if chooser.random() < 0.6 else chooser.randrange(len(piles))] += 1
    return tuple(piles)


def fields_of(family):
    return [name for name, spec in FIELD_SPECS.items() if family in spec.families and name not in _LABELS]


def random_rules(seed, most_ranks=13, **fixed):
    """One field is chosen to stay as it falls. Any other that validation complains of is dropped or rolled again."""
    chooser = random.Random(seed)
    family = fixed.get("family") or chooser.choice(_FAMILIES)
    names = [name for name in fields_of(family) if name != "ranks"]
    while True:
        fields = {"family": family, "ranks": chooser.choice([most_ranks, chooser.randint(2, most_ranks)])} | fixed
        kept = chooser.choice([None, *names])
        for name in names:
            if name == kept or chooser.random() < (0.1 if name in _SELDOM else 0.6):
                fields |= _roll(name, fields, chooser) | fixed
        blamed = "piles"
        for _ in range(_MOST_REPAIRS):
            if blamed in names and (blamed == "piles" or blamed == kept or chooser.random() < 0.6):
                fields |= _roll(blamed, fields, chooser) | fixed
            elif blamed not in fixed and blamed != "ranks":
                fields.pop(blamed, None)
            try:
                return Rules(**fields)
            except RulesError as error:
                blamed = str(error).split("'")[1]
                if blamed in fixed or (blamed == kept and chooser.random() < 0.7):
                    blamed = chooser.choice(names or ["ranks"])


def _some(names, chooser):
    return chooser.sample(names, chooser.randint(1, len(names)))


def _random_keys(area, sets, chooser):
    """A value for each key that a set of this area may have. `sets` gives the area of each set, by name."""

    def named(*areas):
        return _some([name for name in sets if sets[name] in areas] or ["tableau"], chooser)

    direction = chooser.choice(["down", "down", "up", "up-or-down", "same-rank", "any-rank", "down by 2"])
    suits = chooser.choice(["alternate", "suit", "any", "colour", "other-suit"])
    sources, refill = named("tableau", "cell", "reserve", "waste"), named("reserve", "waste", "stock")
    onward = {"gives_to": named("tableau", "cell", "foundation")}
    return {
        "tableau": {
            "build": chooser.choice([f"{direction} {suits}", f"{direction} {suits} wrap", "none"]),
            "lift": chooser.choice(["one", "run", "suit-run", "pile", "top-or-pile", "any"]),
            "spaces": chooser.choice(["any", "king", "ace", "none"]),
            "cap": chooser.randint(1, 5),
            "face_down": "covered",
            "takes_from": named("tableau", "cell", "reserve", "waste", "foundation"),
            "spaces_take_from": named("tableau", "cell", "reserve", "waste", "foundation"),
            "refill": refill,
            **onward,
        },
        "cell": {"takes_from": sources, "refill": refill, **onward},
        "reserve": {"shows": "all", "refill": refill, **onward},
        "foundation": {
            "build": suits,
            "suits": chooser.choices(SUIT_NAMES, k=chooser.choice([2, 4])),
            "takes_from": sources,
            "gives_to": named("tableau", "foundation"),
        },
        "waste": {"refill": ["stock"], **onward},
        "stock": {"deals_to": named("tableau", "reserve")},
    }[area]


def _mixed_game(ranks, chooser):
    fields = {"ranks": ranks, "decks": chooser.choice([1, 1, 1, 2]) if ranks < 4 or ranks > 9 else 1}
    fields["start"] = chooser.choice(["none", "none", "none", "card", "aces", "choice", "opening-choice"])
    fields["stock"] = chooser.choice(["none", "waste", "waste", "across"])
    fields |= {"draw": chooser.choice([1, 1, 2]), "passes": chooser.choice([1, 1, 2, "unlimited"])}
    fields |= {"deal_to_spaces": chooser.random() < 0.6, "must_place": chooser.random() < 0.05}
    areas = ["tableau", *chooser.choices(["tableau", "tableau", "cell", "reserve"], k=chooser.randint(0, 3))]
    tables = {
        f"{area}{number}": {"area": area, "deal": [0] * chooser.randint(1, 3)} for number, area in enumerate(areas)
    }
    cards = 4 * fields["decks"] * (ranks - (fields["start"] == "aces")) - (fields["start"] == "card")
    for _ in range(cards if fields["stock"] == "none" else chooser.randint(cards // 3, cards * 3 // 4)):
        table = chooser.choice(
            [table for table in tables.values() if table["area"] != "cell" or not all(table["deal"])]
        )
        slot = table["deal"].index(0) if table["area"] == "cell" else chooser.randrange(len(table["deal"]))
        table["deal"][slot] += 1
    if chooser.random() < 0.5:
        for name in ("near", "far"):
            tables[name] = {"area": "foundation", "count": 2 * fields["decks"]}
            if fields["start"] == "none" and chooser.random() < 0.7:
                courses = ["".join(course) for course in _courses(ranks, chooser)]
                tables[name] = {"area": "foundation", "course": courses * 2 * fields["decks"]}
    if "choice" in fields["start"]:
        for table in (table for table in tables.values() if table["area"] == "tableau"):
            table["build"] = chooser.choice(["down alternate wrap", "up-or-down suit wrap"])
    return fields | {"pile": tables}


def random_named_rules(seed, ranks=13):
    """Odd seeds mix sets freely. Even ones change a key or two of an ordinary game, which tempts the shortcuts."""
    chooser = random.Random(seed)
    while True:
        if seed % 2:
            fields, changes = _mixed_game(ranks, chooser), chooser.randint(0, 8)
        else:
            like = chooser.choice([{}, {}, building_rules.FOR_TWINS, building_rules.FOR_CELLS])
            ordinary = building_rules.random_rules(chooser.random(), ranks, **like)
            fields, changes = rules_to_dict(ordinary) | {"pile": {}}, chooser.randint(1, 2)
        try:
            rules = rules_from_dict(fields)
        except RulesError:
            continue
        sets = {pile_set.name: pile_set.area.name.lower() for pile_set in sets_of(rules)}
        for name in chooser.choices(list(sets), k=4 * changes):
            change = dict([chooser.choice(list(_random_keys(sets[name], sets, chooser).items()))])
            changed = fields | {"pile": fields["pile"] | {name: fields["pile"].get(name, {}) | change}}
            with suppress(RulesError):
                if changes:
                    rules, fields, changes = rules_from_dict(changed), changed, changes - 1
        if rules.pile:
            return rules


def _disturbed(position, chooser):
    """The position with cards swapped, moved or turned, whether or not any rule allows it."""
    places = [place for area in Area for place in position.places(area)]
    source, target = chooser.choice([place for place in places if position.pile(place)]), chooser.choice(places)
    cards, onto = list(position.pile(source)), list(position.pile(target))
    change = chooser.randrange(5)
    if change == 0 and position.tableau:
        hidden = list(position.face_down)
        slot = chooser.randrange(len(hidden))
        hidden[slot] = chooser.choice([0, max(len(position.tableau[slot]) - 1, 0)])
        return position._replace(face_down=tuple(hidden))
    if source == target:
        return position._replace(pass_number=chooser.randint(1, 3))
    if change < 3 and onto:
        one, other = chooser.randrange(len(cards)), chooser.randrange(len(onto))
        cards[one], onto[other] = onto[other], cards[one]
    else:
        keep = chooser.choice([len(cards) - 1, chooser.randrange(len(cards))])
        cards, onto = cards[:keep], onto + cards[keep:]
    return position.with_pile(source, tuple(cards)).with_pile(target, tuple(onto))


def is_valid(rules, position):
    try:
        check_position(rules, position)
    except PositionError:
        return False
    return True


def random_position(rules, seed):
    """A position that `check_position` accepts. Many could never arise in play, but anyone can type them."""
    chooser, referee = random.Random(seed), referee_for(rules)
    position = referee.deal(Deal(seed))
    for _ in range(chooser.choice([0, 3, 12])):
        if legal := referee.legal_moves(position):
            position = referee.perform(position, chooser.choice(legal))
    for _ in range(chooser.choice([0, 5, 60])):
        changed = _disturbed(position, chooser)
        if is_valid(rules, changed):
            position = changed
    return position


def reshuffled(rules, position, seed):
    """The cards that are still in play, laid out anew; or the same position, if its game allows no such layout.

    Some piles are left empty, and sometimes all of them, as a deal and a tidy winning line seldom leave them.
    """
    chooser = random.Random(seed)
    places = [place for area in _IN_PLAY for place in position.places(area) if position.pile(place)]
    cards = [card for place in places for card in position.pile(place)]
    chooser.shuffle(cards)
    for keeps_sizes in (False, True):
        sizes = Counter({place: len(position.pile(place)) for place in places})
        if not keeps_sizes:
            undealt = min(referee_for(rules).piles.stock.dealt, chooser.choice([len(cards), len(cards) * 2 // 3, 0]))
            piles = [place for place in position.places(Area.TABLEAU) if chooser.random() < 0.6] or [STOCK]
            sizes = Counter(chooser.choices(piles, k=len(cards) - undealt)) + Counter({STOCK: undealt})
        changed, dealt = position, iter(cards)
        for place in dict.fromkeys([*places, *sizes]):
            changed = changed.with_pile(place, tuple(islice(dealt, sizes[place])))
        if not keeps_sizes:
            hides = any(piles_of(rules).face_down_counts)
            hidden = (chooser.randrange(len(pile)) if pile and hides else 0 for pile in changed.tableau)
            changed = changed._replace(face_down=tuple(hidden))
        if is_valid(rules, changed):
            return changed
    return position
