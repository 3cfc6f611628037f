"""Tableaux of piles: columns, a grid of fans, and the two wings of a castle."""

from collections.abc import Callable, Iterator
from functools import partial
from math import ceil

from core.rules import STOCK, Area, Place, Rules, piles_of
from core.rules.model.words import Build, Family, Lift, Stock
from tui.table.layout.bars import (
    Body,
    bar_above,
    bar_below,
    bars_above,
    bars_beside,
    homes,
    leading_reserves,
    places_of,
    supplies,
)
from tui.table.layout.folding import FEWEST_SLOTS
from tui.table.layout.geometry import Block, Seat, Size, Spread, column_step, enclose, fan_step, gaps_for, is_large

MOST_COLUMNS = 13
_MOST_IN_A_BAR = 8
# A top card is cut down to this before the cards under it are folded.
SHORTEST_TOP, NARROWEST_TOP = 2, 4
SHORTEST_COLUMN = SHORTEST_TOP + FEWEST_SLOTS
SHORTEST_FAN = NARROWEST_TOP + 2 * FEWEST_SLOTS


def arrangements(rules: Rules, size: Size, window: Size, roomy: bool) -> Iterator[Block | None]:
    """Ways to seat the game, the most familiar first. A roomy one seldom has to fold a pile."""
    if _is_castle(rules):
        yield _wings(rules, size, window, roomy)
        return
    many = len(rules.piles) + len(leading_reserves(rules)) > MOST_COLUMNS
    plays_to_one_pile = rules.foundation_count == 1 and rules.family is Family.MATCH
    if many and plays_to_one_pile and rules.stock is Stock.NONE:
        yield fans(rules, size, roomy, window, centre=homes(rules) + supplies(rules))
    for bars in _bars_for(rules, size, plays_to_one_pile):
        for gap in gaps_for(size):
            body = partial(fans, rules, size, roomy) if many else partial(columns, rules, size, gap, roomy)
            yield bars(rules, size, gap, window, body)
    if not roomy:
        yield bar_above(rules, size, 1, window, partial(columns, rules, size, 1, roomy), wrap=True)
        yield bar_above(rules, size, 1, window, partial(fans, rules, size, roomy), wrap=True)


def _bars_for(
    rules: Rules, size: Size, plays_to_one_pile: bool
) -> tuple[Callable[[Rules, Size, int, Size, Body], Block | None], ...]:
    if plays_to_one_pile:
        return (bar_below,)
    if len(rules.reserves) > _MOST_IN_A_BAR:
        return (bars_above,)
    # Foundations with labels of their own read best in one line.
    if rules.foundations:
        return (bar_above,)
    # A bar from which no card is played would stand almost empty, and the columns can use its height.
    is_idle = all(place == STOCK for place in supplies(rules))
    return (
        (bars_beside, bar_above) if is_idle and is_large(size) and rules.foundation_count else (bar_above, bars_beside)
    )


def _covered_cards(rules: Rules) -> tuple[int, int]:
    """How many covered cards a pile commonly has to show, and how many at worst."""
    piles, dealt = piles_of(rules), max(max(rules.piles, default=0) - 1, 0)
    if not any(pile.takes_from for pile in piles.tableau):
        grown = dealt + (ceil(piles.stock.dealt / len(piles.tableau)) if piles.draw.deals_across else 0)
        return min(grown, 12), grown
    if rules.gallery:
        return 4, piles.stock.dealt // len(rules.piles) + 1
    if rules.must_place:
        return 10, len(rules.deck)
    if piles.draw.deals_across or any(pile.lifts.anything for pile in piles.tableau):
        return 15, len(rules.deck)
    face_up = max(pile.dealt - pile.dealt_face_down for pile in piles.tableau)
    if rules.cap:
        return rules.cap - 1, rules.cap - 1
    return min(max(face_up + 4, 9), 11), dealt + rules.ranks


def columns(rules: Rules, size: Size, gap: int, roomy: bool, space: Size) -> Block | None:
    common, worst = _covered_cards(rules)
    if size.height > 5:
        common = min(common + 3, worst)
    # A dozen lone cards that build in suit stay short, and fold to one row: they lie in two tiers.
    tiers = 2 if roomy and len(rules.piles) >= 12 and max(rules.piles) == 1 and rules.build is Build.SUIT else 1
    if tiers > 1:
        common, worst = FEWEST_SLOTS, min(worst, 8)
    room = min(space.height // tiers - 1, size.height + worst * column_step(size))
    if room < (size.height + common if roomy else min(max(SHORTEST_COLUMN, size.height), size.height + worst)):
        return None
    pitch = size.width + gap
    spread = (
        (Spread.DOWN, min(space.height - 1, size.height + max(rules.reserves, default=0) * column_step(size)))
        if rules.open_reserves
        else ()
    )
    lead = [Seat(place, slot * pitch, 1, size, *spread) for slot, place in enumerate(leading_reserves(rules))]
    if rules.open_reserves and lead and lead[0].room < min(SHORTEST_COLUMN, size.height + max(rules.reserves)):
        return None
    first = max(7 - len(rules.piles), len(lead) + 1) if lead else 0
    piles = places_of(Area.TABLEAU, len(rules.pile_sizes))[rules.gallery_size :]
    across = ceil(len(piles) / tiers)
    seats = [
        Seat(place, (first + slot % across) * pitch, 1 + slot // across * (room + 1), size, Spread.DOWN, room)
        for slot, place in enumerate(piles)
    ]
    block = enclose(lead + seats)
    return block if block.fits(space) else None


def fans(rules: Rules, size: Size, roomy: bool, space: Size, centre: list[Place] | None = None) -> Block | None:
    """Fans in a grid. The places in `centre` take the middle of its middle column."""
    piles = leading_reserves(rules) + places_of(Area.TABLEAU, len(rules.pile_sizes))
    dealt, worst = max(max(rules.piles, default=0) - 1, 0), _covered_cards(rules)[1]
    worst = (
        max(worst, *(size - 1 for size in rules.reserves)) if leading_reserves(rules) and rules.open_reserves else worst
    )
    widest = size.width + fan_step(size) * min(worst, dealt + 3)
    least = min(SHORTEST_FAN, size.width + 2 * worst)
    if roomy:
        least = max(least, size.width + 3 * dealt + (worst > dealt))
    pitch_y = size.height + 1 + (size.height > 7)
    for columns in range(3, len(piles) + 3, 2 if centre else 1):
        rows = ceil((len(piles) + len(centre or ())) / columns)
        middle = len(centre) + (rows - len(centre)) % 2 if centre else 0
        pitch_x = min((space.width + 1) // columns, max(widest, least) + 3)
        room = min(pitch_x - 1 - (pitch_x > least + 1 and size.width > 7), max(widest, least))
        if room < least or rows * pitch_y > space.height or rows * columns - middle < len(piles) or middle > rows:
            continue
        hole = {(row, columns // 2) for row in range((rows - middle) // 2, (rows + middle) // 2)}
        free = [(row, column) for row in range(rows) for column in range(columns) if (row, column) not in hole]
        short = 0 if (rows - 1, columns // 2) in hole else min(len(free) - len(piles), columns) * pitch_x // 2
        seats = [
            Seat(place, column * pitch_x + short * (row == rows - 1), row * pitch_y + 1, size, Spread.RIGHT, room)
            for place, (row, column) in zip(piles, free, strict=False)
        ]
        top = (rows - len(centre or ())) * pitch_y // 2 + 1
        x = columns // 2 * pitch_x + (room - size.width) // 2
        seats += [Seat(place, x, top + row * pitch_y, size) for row, place in enumerate(centre or ())]
        return enclose(seats)
    return None


def _is_castle(rules: Rules) -> bool:
    """Open games of single moves, with hardly a cell, are laid out in rows on both sides of the foundations."""
    is_open = rules.stock is Stock.NONE and not rules.reserves and not any(rules.face_down_counts)
    is_even = len(rules.piles) in (8, 10) and max(rules.piles) - min(rules.piles) <= 1
    is_tight = rules.lift is Lift.ONE and rules.cells <= 1 and rules.build is not Build.ALTERNATE
    return rules.foundation_count == 4 and not rules.redeals and is_open and is_even and is_tight


def _wings(rules: Rules, size: Size, window: Size, roomy: bool) -> Block | None:
    centre = supplies(rules) + homes(rules)
    per_wing, pitch = len(rules.piles) // 2, size.height + 1
    rows, aisle = max(per_wing, len(centre)), size.width // 2 + 1
    room = min((window.width - size.width) // 2 - aisle, size.width + fan_step(size) * _covered_cards(rules)[1])
    if room < (size.width + 2 * (max(rules.piles) + 5) if roomy else SHORTEST_FAN):
        return None
    # Cells stand above the rows, and the foundations face them.
    wing_top = (rows - per_wing) * pitch + 1
    centre_top = (rows - len(centre)) * pitch // 2 + 1
    seats = [Seat(place, room + aisle, centre_top + row * pitch, size) for row, place in enumerate(centre)]
    for slot, place in enumerate(places_of(Area.TABLEAU, len(rules.piles))):
        x, spread = (
            (room - size.width, Spread.LEFT) if slot < per_wing else (room + size.width + 2 * aisle, Spread.RIGHT)
        )
        seats.append(Seat(place, x, wing_top + slot % per_wing * pitch, size, spread, room))
    return enclose(seats)
