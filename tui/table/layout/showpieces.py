"""Building games that are known by how their foundations lie: alone on the table, in a ring, or as a gallery."""

from collections.abc import Iterator
from functools import partial

from core.rules import Area, Place, Rules
from core.rules.model.words import FoundationBuild
from tui.table.layout import piles
from tui.table.layout.bars import bar_above, bars_beside, down_a_side, homes, leading_reserves, places_of, supplies
from tui.table.layout.geometry import Block, Seat, Size, Spread, enclose, fan_step, gaps_for
from tui.table.layout.shapes import grid_of

# From one o'clock: the column, in half cards, and the row.
_HOURS = ((6, 0), (7, 1), (8, 2), (7, 3), (6, 4), (4, 4), (2, 4), (1, 3), (0, 2), (1, 1), (2, 0), (4, 0))
# Four foundations in the corners and one in the middle, and then four cells between them.
_CROSS = (0, 2, 6, 8, 4, 1, 3, 5, 7)


def is_showpiece(rules: Rules) -> bool:
    return not rules.piles or bool(rules.gallery) or _is_osmosis(rules) or _is_ring(rules)


def _is_osmosis(rules: Rules) -> bool:
    return rules.foundation_build is FoundationBuild.OSMOSIS


def _is_ring(rules: Rules) -> bool:
    """Twelve foundations that each end on their hour."""
    return [course.last for course in rules.courses] == list(range(1, 13)) and not supplies(rules)


def arrangements(rules: Rules, size: Size, window: Size, roomy: bool) -> Iterator[Block | None]:
    for gap in gaps_for(size):
        if rules.gallery:
            yield bars_beside(rules, size, gap, window, partial(_gallery, rules, size, gap, roomy))
        elif _is_osmosis(rules):
            yield _rows_of_suits(rules, size, gap, window, roomy)
        elif rules.piles:
            yield _beside(piles.columns(rules, size, gap, roomy, window), _ring(rules, size), gap + 1)
        else:
            yield _foundations_alone(rules, size, gap, window)
    if not roomy and not _is_osmosis(rules):
        yield bar_above(rules, size, 1, window, partial(piles.fans, rules, size, roomy), wrap=True)


def _beside(left: Block | None, right: Block | None, gap: int) -> Block | None:
    if left is None or right is None:
        return None
    # The cursor goes through one side, and then the other.
    seats = [seat._replace(band=-1) for seat in left.seats] + list(right.at(left.width + gap * bool(left.seats), 0))
    return enclose(seats)


def _gallery(rules: Rules, size: Size, gap: int, roomy: bool, space: Size) -> Block | None:
    rows = grid_of(places_of(Area.TABLEAU, rules.gallery_size), 4 * rules.decks, size, gap, space)
    below = rows and piles.columns(rules, size, gap, roomy, Size(space.width, space.height - rows.height))
    return enclose((*rows.seats, *below.at(0, rows.height))) if rows and below else None


def _ring(rules: Rules, size: Size) -> Block:
    pitch = size.width + 1
    return enclose(
        Seat(place, column * pitch // 2, row * (size.height + 1) + 1, size)
        for place, (column, row) in zip(homes(rules), _HOURS, strict=True)
    )


def _foundations_alone(rules: Rules, size: Size, gap: int, window: Size) -> Block | None:
    middle, side, across = homes(rules), supplies(rules), 4
    if len(middle) == 5 and rules.cells == 4:
        middle += places_of(Area.CELL, 4)
        middle, side, across = (
            sorted(middle, key=dict(zip(middle, _CROSS, strict=True)).__getitem__),
            [place for place in side if place not in middle],
            3,
        )
    if leading_reserves(rules):
        return None
    return _beside(
        down_a_side(rules, side, size, window.height), grid_of(middle, across, size, gap, window), 3 * gap + 1
    )


def _rows_of_suits(rules: Rules, size: Size, gap: int, window: Size, roomy: bool) -> Block | None:
    """Each foundation is spread out in a row, as its ranks decide what the next one takes."""
    others = [place for place in supplies(rules) if place.area is not Area.RESERVE]
    block: Block | None = down_a_side(rules, others, size, window.height)
    reserves = places_of(Area.RESERVE, len(rules.reserves))
    covered = max(rules.reserves, default=1) - 1 if rules.open_reserves else 0
    for first in range(0, len(reserves), 4):
        room = size.width + min(fan_step(size) * covered, piles.SHORTEST_FAN + 2)
        block = _beside(block, _stacked(reserves[first : first + 4], size, room), 2 * gap)
    if rules.piles and block:
        block = _beside(block, piles.columns(rules, size, gap, roomy, window), 2 * gap)
    if block is None:
        return None
    room = min(window.width - block.width - 2 * gap, size.width + fan_step(size) * (rules.ranks - 1))
    least = size.width + 3 * (rules.ranks - 1) if roomy else min(piles.SHORTEST_FAN, size.width + 2 * rules.ranks)
    return (
        _beside(block, _stacked(homes(rules), size, room), 2 * gap)
        if room >= min(least, size.width + 3 * (rules.ranks - 1))
        else None
    )


def _stacked(places: list[Place], size: Size, room: int) -> Block:
    spread = (Spread.RIGHT, room) if room > size.width else ()
    return enclose(Seat(place, 0, row * (size.height + 1) + 1, size, *spread) for row, place in enumerate(places))
