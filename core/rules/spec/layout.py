"""Compiles the layout of a game: the one that its file gives, and the defaults that follow from its piles."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import ceil, isqrt

from core.rules.model.layout import Arrangement, Form, Item, Items, Layout, Panel, Row, Spread, When
from core.rules.model.piles import PileRules
from core.rules.model.position import CELL, FOUNDATION, RESERVE, TABLEAU, Area, Place
from core.rules.model.words import Direction, Family, Shows
from core.rules.spec.layout_field import Word, read_layout, sets_on_table
from core.rules.spec.record import Rules, piles_of

_SUPPLY_AREAS = (Area.STOCK, Area.WASTE, CELL, RESERVE)
_MOST_COLUMNS = 13
_MOST_RESERVES_IN_A_LINE = 8
_LONGEST_SHORT_ROW = 9
# The covered cards that an open waste shows where it lies at the side, and the piles' widths that it needs in a row.
_USUAL_WASTE, _WASTE_WIDTHS = 6, 3


def layout_of(rules: Rules) -> Layout:
    return _compile(piles_of(rules), rules.layout)


@lru_cache(maxsize=256)
def _compile(piles: PileRules, rows: tuple[str, ...]) -> Layout:
    sets = sets_on_table(piles)
    items = {item.place: item for places in sets.values() for item in _items(piles, places) if item.place}
    given = read_layout(rows, sets) if rows else []
    panels = tuple(tuple(row for words in panel for row in _written_rows(piles, items, words)) for panel in given)
    return Layout(piles, tuple(_written(items, panels)), tuple(_defaults(piles, items)))


def _written(items: dict[Place, Item], panels: tuple[Panel, ...]) -> Iterator[Arrangement]:
    """A top row of squared piles that ends with all the foundations may go to the sides, as it does by default."""
    if panels:
        yield Arrangement(panels)
    if len(panels) == 1 and len(panels[0]) > 1:
        bar, body = panels[0][0].items, panels[0][1:]
        homes = tuple(item for item in items.values() if item.area is FOUNDATION and item.spread is Spread.SQUARED)
        supplies = bar[: -len(homes)]
        is_plain = all(_is_supply(item) and (item in items.values() or item.area is Area.WASTE) for item in supplies)
        if homes and supplies + homes == bar and is_plain:
            yield Arrangement((body,), supplies, homes)


def _items(piles: PileRules, places: tuple[Place, ...]) -> Iterator[Item]:
    """The piles of one set. They are spread if they can hold several cards that the player needs to see."""
    rule, covered = piles.at[places[0]], _covered_cards(piles, places)
    if rule.area is Area.WASTE or (rule.area is FOUNDATION and rule.direction is Direction.ANY_RANK):
        spread = Spread.RIGHT
    elif (rule.area is TABLEAU and not rule.anchored) or (rule.area is RESERVE and rule.shows is Shows.ALL):
        spread = Spread.DOWN
    else:
        spread = Spread.SQUARED
    return (Item(place, spread if covered[-1] else Spread.SQUARED, *covered) for place in places)


def _covered_cards(piles: PileRules, places: tuple[Place, ...]) -> tuple[int, int, int]:
    """How many cards lie under the top one in a pile of this set: after the deal, usually, and at the most."""
    rules = [piles.at[place] for place in places]
    rule, dealt = rules[0], max(max(rule.dealt for rule in rules) - 1, 0)
    is_dealt_onto = places[0] in piles.draw.onto
    if rule.area is Area.WASTE and piles.waste_is_open:
        return 0, _USUAL_WASTE, max(piles.stock.dealt, _USUAL_WASTE + 1)
    if rule.fanned:
        return 0, rule.fanned - 1, rule.fanned - 1
    if rule.area not in (FOUNDATION, Area.DISCARD) and not (rule.takes_from and any(rule.takes.on)):
        grown = dealt + (ceil(piles.stock.dealt / len(piles.draw.onto)) if is_dealt_onto else 0)
        return dealt, min(grown, 12), grown
    every_card = sum(rule.dealt for _, rule in piles.of(*Area))
    if rule.capacity and not is_dealt_onto:
        return dealt, min(rule.capacity - 1, 12), rule.capacity - 1
    if rule.direction is Direction.ANY_RANK:
        return dealt, 10, every_card
    if is_dealt_onto or rule.lifts.anything or rule.area is not TABLEAU:
        return dealt, 15, every_card
    face_up = max(rule.dealt - rule.dealt_face_down for rule in rules)
    return dealt, min(max(face_up + 4, 9), 11), dealt + piles.ranks


def _written_rows(piles: PileRules, items: dict[Place, Item], words: list[Word]) -> Panel:
    """One row of the file, which is several on the table if it holds a grid."""
    runs = [tuple(items[place] for place in word.places) or (Item(),) for word in words]
    if words[0].name == "tableau" and (piles.overlaps or piles.grid_width):
        return (Row((runs[0],), Form.PEAKS),) if piles.overlaps else _grid(runs[0], piles.grid_width)
    has_columns = any(
        run[0].area is TABLEAU and (word.spread or run[0].spread) is Spread.DOWN
        for word, run in zip(words, runs, strict=True)
    )
    for at, (word, run) in enumerate(zip(words, runs, strict=True)):
        # An open reserve is a column among columns, and a fan anywhere else.
        is_fan = run[0].area is RESERVE and run[0].spread is Spread.DOWN and not has_columns
        if (word.spread or is_fan) and run[0].most:
            runs[at] = tuple(item._replace(spread=word.spread or Spread.RIGHT) for item in run)
        elif run[0].is_long_waste:
            # A fan that the file does not ask for would push its other piles out of place.
            runs[at] = (run[0]._replace(spread=Spread.SQUARED),)
    # A word for several piles stands apart from its neighbours, unless the row is spaced with dots.
    groups, has_dots = [runs[0]], not all(word.places for word in words)
    for before, run in pairwise(runs):
        if has_dots or len(before) == len(run) == 1:
            groups[-1] += run
        else:
            groups.append(run)
    return (Row(tuple(groups)),)


def _is_supply(item: Item) -> bool:
    return item.area in _SUPPLY_AREAS and item.spread is not Spread.DOWN


def _grid(items: Items, across: int) -> Panel:
    return tuple(Row((items[first : first + across],)) for first in range(0, len(items), across))


def _rows(*groups: Items, form: Form = Form.LINE) -> Panel:
    """One row of the groups that have piles, or no row if none has."""
    return (Row(tuple(filter(None, groups)), form),) if any(groups) else ()


def _defaults(piles: PileRules, items: dict[Place, Item]) -> Iterator[Arrangement]:
    """The piles that supply cards and those where cards end go around the rest: above, below or at the sides."""

    def of(*areas: Area) -> Items:
        return tuple(item for area in areas for item in items.values() if item.area is area)

    tableau, homes = of(TABLEAU), of(FOUNDATION, Area.DISCARD)
    supplies = tuple(filter(_is_supply, of(*_SUPPLY_AREAS)))
    if piles.family is Family.CLOCK:
        yield Arrangement((_rows(tableau, form=Form.DIAL),))
    elif piles.row.is_drawn:
        yield Arrangement((_rows(tableau, supplies, homes, form=Form.DRAWN_ROW),))
    elif piles.family is Family.ROW:
        yield Arrangement((_rows(tableau[: len(piles.pile_sizes)], form=Form.WRAPPED),))
    elif piles.overlaps:
        peaks = _rows(tableau, form=Form.PEAKS)
        if piles.row_sizes[0] == 1 and not piles.foundations:
            yield Arrangement(((Row((tableau, supplies, homes), Form.PEAKS),),))
        yield Arrangement((peaks + _rows(supplies + homes, form=Form.FOOTER),))
        yield Arrangement((peaks,), supplies, homes, When.CRAMPED)
    else:
        columns = tuple(item for item in of(RESERVE, TABLEAU) if item.spread is Spread.DOWN)
        singles = tuple(item for item in tableau if item.spread is Spread.SQUARED)
        yield from _around_piles(piles, supplies, homes, singles, columns)
        if not piles.grid_width:
            # As a last resort every kind of pile takes as many lines as it needs.
            spread_homes = tuple(item for item in homes if item.spread is not Spread.SQUARED)
            squared_homes = tuple(item for item in homes if item.spread is Spread.SQUARED)
            bar = _rows(supplies + squared_homes, form=Form.WRAPPED) + _rows(singles, form=Form.WRAPPED)
            yield Arrangement((bar + _rows(spread_homes, form=Form.FANS) + _rows(columns),), when=When.CRAMPED)
            yield Arrangement((bar + _rows(spread_homes + columns, form=Form.FANS),), when=When.CRAMPED)


def _around_piles(
    piles: PileRules, supplies: Items, homes: Items, singles: Items, columns: Items
) -> Iterator[Arrangement]:
    """`singles` are the tableau piles that show one card, and `columns` the piles that are spread."""
    has_fans = len(columns) > _MOST_COLUMNS
    body = (*_grids(piles, singles), *_rows(columns, form=Form.FANS if has_fans else Form.LINE))
    beside = Arrangement((body,), supplies + homes) if piles.collects else Arrangement((body,), supplies, homes)
    above = Arrangement((_rows(supplies, homes) + body,))
    below = Arrangement((body + _rows(supplies + homes, form=Form.FOOTER),))
    has_spread_homes = any(item.spread is not Spread.SQUARED for item in homes)
    if has_spread_homes or not body:
        yield Arrangement(tuple(filter(None, (body, _grid(homes, 1 if has_spread_homes else 4)))), supplies)
    elif piles.matching and piles.foundations:
        if has_fans and not piles.stock.exists:
            yield Arrangement((_rows(columns, homes + supplies, form=Form.FANS) + _grids(piles, singles),))
        yield below
    elif singles:
        yield from (below, beside) if piles.grid_width > _LONGEST_SHORT_ROW else (beside,)
    elif sum(item.area is RESERVE for item in supplies) > _MOST_RESERVES_IN_A_LINE:
        left, right = ceil(len(supplies) / 2), ceil(len(homes) / 2)
        bar = _rows((*supplies[:left], Item()), homes[:right]) + _rows(supplies[left:], homes[right:])
        yield Arrangement((bar + body,))
        if len(homes) > 4:
            yield beside
    elif any(rule.course for rule in piles.foundations):
        # Foundations with labels of their own read best in one line.
        yield above
    else:
        # A bar from which no card is played would stand almost empty, and large cards need its height.
        if piles.foundations and all(item.area is Area.STOCK for item in supplies):
            yield beside._replace(when=When.WITH_LARGE_CARDS)
        # The foundations of several decks would leave a long waste too little of the bar.
        is_crowded = len(homes) > 4 and len(supplies + homes) + _WASTE_WIDTHS - 1 > len(columns)
        if is_crowded and any(item.is_long_waste for item in supplies):
            yield Arrangement((_rows(supplies) + body,), right=homes)
            above = above._replace(when=When.CRAMPED)
        yield from (above, beside)


def _grids(piles: PileRules, singles: Items) -> Panel:
    """Each set in rows of the length that the rules give it, or else in a square or in a few even rows."""
    rows: Panel = ()
    for places in piles.sets.values():
        if items := tuple(item for item in singles if item.place in places):
            count = len(items)
            is_square = count > 4 and isqrt(count) ** 2 == count
            even = isqrt(count) if is_square else ceil(count / ceil(count / (6 if count <= 30 else _LONGEST_SHORT_ROW)))
            rows += _grid(items, piles.gallery_width if piles.at[places[0]].anchored else piles.grid_width or even)
    return rows
