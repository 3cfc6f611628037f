"""Tableaux of single cards, and the clock."""

from collections.abc import Iterator
from functools import partial
from math import ceil, cos, sin, tau

from core.rules import DISCARD, Area, Place, Rules
from core.rules.model.words import Family
from tui.table.layout.bars import bar_below, bars_beside, places_of, supplies
from tui.table.layout.geometry import Block, Seat, Size, Spread, enclose, gaps_for

# A clock's pile is widest with one card still face down and four turned.
CLOCK_OVERHANG = 7


def peaks(rules: Rules, size: Size, window: Size, roomy: bool) -> Iterator[Block | None]:
    body = partial(_peaks, rules, size, roomy)
    if rules.peaks == 1 and not rules.foundation_count:
        yield _with_corners(rules, size, window, body(window))
    yield bar_below(rules, size, 1, window, body)
    if not roomy:
        yield bars_beside(rules, size, 1, window, body)


def _peaks(rules: Rules, size: Size, roomy: bool, space: Size) -> Block | None:
    drop = min(ceil(size.height / 2), (space.height - size.height - 1) // (rules.rows - 1))
    if drop < (ceil(size.height * 0.35) if roomy else 1):
        return None
    # An even pitch puts each card squarely between the two that cover it.
    pitch = size.width + 2 - size.width % 2
    if rules.row_sizes[-1] * pitch > space.width:
        pitch = size.width + 1
    count = len(rules.covers)
    corners = {count - 1 - back: ((rules.row_sizes[-1] - 1 - back) * pitch, rules.rows - 1) for back in range(count)}
    for slot in reversed(range(count - rules.row_sizes[-1])):
        (left, row), (right, _) = (corners[cover] for cover in rules.covers[slot])
        corners[slot] = ((left + right) // 2, row - 1)
    block = enclose(
        Seat(Place(Area.TABLEAU, slot), x, row * drop, size, label_row=size.height, band=space.height // 2)
        for slot, (x, row) in sorted(corners.items())
    )
    return block if block.fits(space) else None


def _with_corners(rules: Rules, size: Size, window: Size, pyramid: Block | None) -> Block | None:
    """Seat the stock and the discards in the corners that one peak leaves free."""
    if pyramid is None:
        return None
    width = min(window.width - 2, pyramid.width + 2 * size.width)
    seats = pyramid.at(max(width - pyramid.width, 0) // 2, 0)
    corners = [Seat(place, column * (size.width + 1), 1, size) for column, place in enumerate(supplies(rules))]
    corners.append(Seat(DISCARD, width - size.width, 1, size))
    if any(corner.zone.overlap(seat.zone) for corner in corners for seat in seats):
        return None
    return enclose((*corners, *seats))


def places_across(rules: Rules) -> int:
    """In a row of a tableau whose places go by row and column."""
    return rules.grid_width or (5 if len(rules.pile_sizes) <= 25 else 9)


def grid_of(places: list[Place], columns: int, size: Size, gap: int, space: Size) -> Block | None:
    pitch_y = size.height + 1 + (size.height > 7)
    block = enclose(
        Seat(place, slot % columns * (size.width + gap), slot // columns * pitch_y + 1, size)
        for slot, place in enumerate(places)
    )
    return block if block.fits(space) else None


def slots(rules: Rules, size: Size, window: Size, roomy: bool) -> Iterator[Block | None]:
    rows = 3 if rules.slots == 9 else ceil(rules.slots / 6)
    for gap in gaps_for(size):
        grid = partial(grid_of, places_of(Area.TABLEAU, rules.slots), ceil(rules.slots / rows), size, gap)
        yield bars_beside(rules, size, gap, window, grid, level=False)


def grid(rules: Rules, size: Size, window: Size, roomy: bool) -> Iterator[Block | None]:
    """Rows of single cards. Four long ones have the redeal below them, and a squarer grid has its piles beside it."""
    places = places_of(Area.TABLEAU, len(rules.pile_sizes))
    for gap in gaps_for(size):
        body = partial(grid_of, places, places_across(rules), size, gap)
        if rules.family is Family.GAPS:
            yield bar_below(rules, size, gap, window, body)
        yield bars_beside(rules, size, gap, window, body, level=False)


def wrapped_row(rules: Rules, size: Size, window: Size, roomy: bool) -> Iterator[Block | None]:
    """A whole deck in one row, which goes on in the next line like writing."""
    count = len(rules.pile_sizes)
    for gap in gaps_for(size):
        most = max((window.width + gap) // (size.width + gap), 1)
        yield grid_of(places_of(Area.TABLEAU, count), ceil(count / ceil(count / most)), size, gap, window)


def clock(rules: Rules, size: Size, window: Size, roomy: bool) -> Iterator[Block | None]:
    room, level = size.width + CLOCK_OVERHANG, size.height + 1
    radius_y = min((window.height - level) // 2, 5 * level // 2)
    radius_x = min((window.width - room) // 2, max(radius_y * 5 // 2, 5 * room // 2))
    hours = rules.ranks - 1
    centres = []
    for hour in range(1, hours + 1):
        # With a small deck the piles spread out over the twelve usual places.
        angle = tau * round(12 * hour / hours) / 12
        across, down = sin(angle), -cos(angle)
        # The hours beside three and nine stand a whole card clear of them, however flat the face.
        rise = max(round(abs(down) * radius_y), level) if abs(down) > 0.1 else 0
        centres.append((round(across * radius_x), rise if down > 0 else -rise))
    seats = [
        Seat(Place(Area.TABLEAU, slot), radius_x + x, radius_y + y + 1, size, Spread.RIGHT, room)
        for slot, (x, y) in enumerate([*centres, (0, 0)])
    ]
    # A pile fills its room only at the widest, so neighbours may share its last column.
    zones = [seat.zone._replace(y=seat.y - 1, width=room - 1, height=level) for seat in seats]
    if radius_y >= level and not any(zone.overlap(other) for at, zone in enumerate(zones) for other in zones[:at]):
        yield Block(tuple(seats), 2 * radius_x + room, 2 * radius_y + level)
