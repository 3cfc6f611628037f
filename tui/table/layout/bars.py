"""The piles around the tableau: in a bar above or below it, or down its sides."""

from collections.abc import Callable
from math import ceil
from typing import TypeAlias

from core.rules import WASTE, Area, Place, Rules, piles_of
from core.rules.model.words import Family
from tui.table.layout.geometry import (
    CARD_SIZES,
    SMALLEST_LARGE,
    Block,
    Seat,
    Size,
    Spread,
    column_step,
    enclose,
    is_large,
)

# Lays the tableau out in the space that is left, if it can.
Body: TypeAlias = Callable[[Size], Block | None]

_GROUP_GAP = 4


def places_of(area: Area, count: int) -> list[Place]:
    return [Place(area, slot) for slot in range(count)]


def leading_reserves(rules: Rules) -> list[Place]:
    """Open reserves lie in line with the piles, as does a lone reserve beside a few of them."""
    is_lone = len(rules.reserves) == 1 and 0 < len(rules.piles) <= 5
    is_spread = rules.open_reserves and max(rules.reserves, default=0) > 1
    return places_of(Area.RESERVE, len(rules.reserves) if is_lone or is_spread else 0)


def supplies(rules: Rules) -> list[Place]:
    """The piles that cards come from or wait in."""
    areas = (Area.STOCK, Area.WASTE, Area.CELL, *(() if leading_reserves(rules) else (Area.RESERVE,)))
    return [place for place, _ in piles_of(rules).of(*areas)]


def homes(rules: Rules) -> list[Place]:
    """The piles where cards end."""
    areas = () if rules.family is Family.GAPS else (Area.FOUNDATION, Area.DISCARD)
    return [place for place, _ in piles_of(rules).of(*areas)]


def _fanned_behind(rules: Rules, place: Place) -> int:
    """How many cards of a pile in a bar peep out from under its top one."""
    return (piles_of(rules).at[place].fanned or 1) - 1


def _in_a_line(rules: Rules, places: list[Place], size: Size, gap: int, width: int) -> Block:
    """Seats from left to right, going on below when the width is used up."""
    seats, x, y = [], 0, 1
    for place in places:
        fanned = _fanned_behind(rules, place) > 0
        length = size.width + fanned * (size.width + gap)
        if x and x + length > width:
            x, y = 0, y + size.height + 1
        seats.append(Seat(place, x, y, size, Spread.RIGHT, length) if fanned else Seat(place, x, y, size))
        x += length + gap
    return enclose(seats)


def _bar_size(size: Size, window: Size) -> Size:
    """Around large cards go smaller ones, so that a bar takes about a sixth of the height."""
    if not is_large(size):
        return size
    return next(
        (card for card in CARD_SIZES if SMALLEST_LARGE < card <= size and 6 * card.height <= window.height),
        SMALLEST_LARGE,
    )


def _over_columns(rules: Rules, places: list[Place], size: Size, gap: int, window: Size) -> Block:
    """A line of the bar's cards, each in the middle of the width that one of the tableau takes."""
    card = _bar_size(size, window)
    line = _in_a_line(rules, places, Size(size.width, card.height), gap, window.width)
    inset = (size.width - card.width) // 2
    seats = (seat._replace(x=seat.x + inset, size=card, room=max(seat.room - 2 * inset, 0)) for seat in line.seats)
    return line._replace(seats=tuple(seats))


def bar_above(rules: Rules, size: Size, gap: int, window: Size, body: Body, wrap: bool = False) -> Block | None:
    left, right = (_over_columns(rules, places, size, gap, window) for places in (supplies(rules), homes(rules)))
    in_one_line = left.width + gap + right.width <= window.width and {seat.y for seat in left.seats + right.seats} == {
        1
    }
    if not in_one_line:
        if not wrap:
            return None
        left, right = _in_a_line(rules, supplies(rules) + homes(rules), size, gap, window.width), enclose(())
    top = max(left.height, right.height) + (size.height > 5)
    tableau = body(Size(window.width, window.height - top))
    if tableau is None:
        return None
    fanned_waste = _fanned_behind(rules, WASTE) > 0
    bar_width = left.width + gap + right.width + (0 if fanned_waste else _GROUP_GAP)
    width = max(tableau.width, min(bar_width, window.width))
    right_x = width - right.width if left.seats else (width - right.width) // 2
    seats = (*left.seats, *right.at(right_x, 0), *tableau.at((width - tableau.width) // 2, top))
    return Block(seats, width, top + tableau.height)


def bars_above(rules: Rules, size: Size, gap: int, window: Size, body: Body) -> Block | None:
    """Many reserves of one card lie in two lines of their own, with the foundations in two beside them."""
    places, ends = supplies(rules), homes(rules)
    pitch = size.width + gap
    left = _in_a_line(rules, places, size, gap, ceil(len(places) / 2) * pitch)
    right = _in_a_line(rules, ends, size, gap, ceil(len(ends) / 2) * pitch)
    top = max(left.height, right.height)
    tableau = body(Size(window.width, window.height - top))
    if tableau is None:
        return None
    width = max(tableau.width, left.width + right.width + pitch)
    seats = (*left.seats, *right.at(width - right.width, 0), *tableau.at((width - tableau.width) // 2, top))
    return Block(seats, width, top + tableau.height)


def bar_below(rules: Rules, size: Size, gap: int, window: Size, body: Body) -> Block | None:
    bar = _in_a_line(rules, supplies(rules) + homes(rules), size, gap + 2, window.width)
    if not bar.seats:
        return body(window)
    tableau = body(Size(window.width, window.height - bar.height - 1))
    if tableau is None:
        return None
    width = max(bar.width, tableau.width)
    below = bar.at((width - bar.width) // 2, tableau.height + 1)
    return Block((*tableau.at((width - tableau.width) // 2, 0), *below), width, tableau.height + 1 + bar.height)


def down_a_side(rules: Rules, places: list[Place], size: Size, height: int) -> Block:
    """Seats from top to bottom, going on in a new column when the height is used up."""
    seats: list[Seat] = []
    x, y = 0, 1
    # Foundations share a label, so they may touch. Finished suits need only show their top edges.
    spaced = rules.foundation_count * (size.height + 1) <= height
    foundation_step = column_step(size) if piles_of(rules).collects else size.height + spaced
    for place in places:
        # Those with courses of their own each need a label.
        follows = place.area is Area.FOUNDATION and bool(place.slot) and not rules.foundations
        if follows:
            y = seats[-1].y + foundation_step
        length = size.height + _fanned_behind(rules, place)
        # Each deck's foundations make a column.
        is_next_deck = follows and not piles_of(rules).collects and (place.slot or 0) % 4 == 0
        if seats and (y + length > height or is_next_deck):
            x, y = x + size.width + 1, 1
        seat = Seat(place, x, y, size, label_row=None if follows and y > 1 else -1, band=0)
        seats.append(seat._replace(spread=Spread.DOWN, room=length) if length > size.height else seat)
        y += length + 1
    return enclose(seats)


def bars_beside(rules: Rules, size: Size, gap: int, window: Size, body: Body, level: bool = True) -> Block | None:
    """With `level` the sides start at the top with the tableau; without, they face its middle."""
    groups = (supplies(rules) + homes(rules), []) if piles_of(rules).collects else (supplies(rules), homes(rules))
    card = _bar_size(size, window) if level else size
    left, right = (down_a_side(rules, places, card, window.height) for places in groups)
    least = sum(side.width + gap + 1 for side in (left, right) if side.seats)
    tableau = body(Size(window.width - least, window.height))
    if tableau is None:
        return None
    margin = gap + 1 + min((window.width - least - tableau.width) // 4, size.width // 2)
    height = max(left.height, tableau.height, right.height)
    seats, x = list[Seat](), 0
    for block in (left, tableau, right):
        if block.seats:
            placed = block.at(x, 0 if level else (height - block.height) // 2)
            # The cursor goes through the left side, then the tableau in its own order, then the right side.
            band = {id(left): -1, id(right): window.height}.get(id(block))
            seats += [seat._replace(band=band) for seat in placed]
            x += block.width + margin
    return Block(tuple(seats), x - margin, height)
