"""Places the rows of a layout that are not one straight line: fans, peaks, the clock and the row that is drawn."""

from dataclasses import dataclass
from itertools import accumulate, combinations
from math import ceil, cos, sin, tau

from textual.geometry import Region, Size

from core.rules import DISCARD, STOCK, Area, PileRules, Place
from core.rules.model.layout import Form, Items, Row, Spread
from core.rules.model.words import Effect
from tui.table.layout.folding import SHORTEST_FAN
from tui.table.layout.geometry import Block, Caption, PileBox, enclose, fan_step

# A clock's pile is widest with one card still face down and four turned.
_CLOCK_OVERHANG = 7
_NARROWEST_OPEN = 3
# Under a drawn row go the bracket that joins the compared cards, and a blank line.
_BRACKET_ROWS = 2
_LEAVING = {Effect.BETWEEN: "the cards between go", Effect.ALL: "they all go", Effect.NOTHING: "nothing goes"}


@dataclass(eq=False, repr=False)
class Attempt:
    """The measures with which a layout is being tried."""

    piles: PileRules
    size: Size
    # Between neighbouring piles.
    gap: int
    # Piles must have so much room that they seldom fold.
    roomy: bool
    # How many cards a drawn row holds. The card size does not depend on it.
    row_length: int


def _places(items: Items) -> list[Place]:
    return [item.place for item in items if item.place]


def _wrapped(attempt: Attempt, row: Row, space: Size) -> Block | None:
    """Lines of about equal length, which go on like writing. A fanned waste is as wide as two piles."""
    size, pitch = attempt.size, attempt.size.width + attempt.gap
    spans = [1 + (item.spread is Spread.RIGHT) for item in row.items]
    across = ceil(sum(spans) / ceil(sum(spans) / max((space.width + attempt.gap) // pitch, 1)))
    boxes, column, line = [], 0, 0
    for place, span in zip(_places(row.items), spans, strict=True):
        if column and column + span > across:
            column, line = 0, line + 1
        box = PileBox(place, column * pitch, line * (size.height + 1 + (size.height > 7)) + 1, size, order=(0, line))
        boxes.append(box._replace(spread=Spread.RIGHT, room=pitch + size.width) if span > 1 else box)
        column += span
    return enclose(boxes)


def _fans(attempt: Attempt, row: Row, space: Size) -> Block | None:
    """Fans in a grid of as few columns as will fit. A second group takes the middle of the middle column."""
    size, fans, centre = attempt.size, row.groups[0], _places(sum(row.groups[1:], ()))
    dealt, most = max(item.dealt for item in fans), max(item.most for item in fans)
    least = min(SHORTEST_FAN, size.width + 2 * most)
    if attempt.roomy:
        least = max(least, size.width + 3 * dealt + (most > dealt))
    widest = max(size.width + fan_step(size) * min(most, dealt + 3), least)
    pitch_y = size.height + 1 + (size.height > 7)
    for columns in range(3, len(fans) + 3, 2 if centre else 1):
        rows = ceil((len(fans) + len(centre)) / columns)
        middle = len(centre) + (rows - len(centre)) % 2 if centre else 0
        pitch_x = min((space.width + 1) // columns, widest + 3)
        room = min(pitch_x - 1 - (pitch_x > least + 1 and size.width > 7), widest)
        if room < least or rows * pitch_y > space.height or rows * columns - middle < len(fans) or middle > rows:
            continue
        hole = {(line, columns // 2) for line in range((rows - middle) // 2, (rows + middle) // 2)}
        free = [(line, column) for line in range(rows) for column in range(columns) if (line, column) not in hole]
        indent = 0 if (rows - 1, columns // 2) in hole else min(len(free) - len(fans), columns) * pitch_x // 2
        boxes = [
            PileBox(place, column * pitch_x + indent * (line == rows - 1), line * pitch_y + 1, size, Spread.RIGHT, room)
            for place, (line, column) in zip(_places(fans), free, strict=False)
        ]
        x, top = columns // 2 * pitch_x + (room - size.width) // 2, (rows - len(centre)) * pitch_y // 2 + 1
        boxes += [PileBox(place, x, top + line * pitch_y, size) for line, place in enumerate(centre)]
        return enclose(box._replace(order=(0, box.y)) for box in boxes)
    return None


def _peaks(attempt: Attempt, row: Row, space: Size) -> Block | None:
    size, tableau = attempt.size, attempt.piles.tableau
    rows, bottom = len(attempt.piles.row_sizes), attempt.piles.row_sizes[-1]
    drop = min(ceil(size.height / 2), (space.height - size.height - 1) // (rows - 1))
    # An even pitch puts each card squarely between the two that cover it.
    pitch = size.width + 2 - size.width % 2
    if bottom * pitch > space.width:
        pitch = size.width + 1
    if drop < (ceil(size.height * 0.35) if attempt.roomy else 1) or bottom * pitch - 1 > space.width:
        return None
    upper = len(tableau) - bottom
    corners = {upper + column: (column * pitch, (rows - 1) * drop) for column in range(bottom)}
    for slot in reversed(range(upper)):
        (left, y), (right, _) = (corners[cover] for cover in tableau[slot].covered_by)
        corners[slot] = ((left + right) // 2, y - drop)
    peaks = enclose(
        PileBox(place, *corners[slot], size, label_row=size.height, order=(0, 1))
        for slot, place in enumerate(_places(row.groups[0]))
    )
    if len(row.groups) == 1:
        return peaks
    width = min(space.width - 2, peaks.width + 2 * size.width)
    boxes = peaks.moved(max(width - peaks.width, 0) // 2, 0).boxes
    beside = [PileBox(place, at * (size.width + 1), 1, size) for at, place in enumerate(_places(row.groups[1]))]
    beside += [PileBox(place, width - size.width, 1, size) for place in _places(row.groups[2])]
    return None if any(one.zone.overlaps(box.zone) for one in beside for box in boxes) else enclose((*beside, *boxes))


def _dial(attempt: Attempt, row: Row, space: Size) -> Block | None:
    size, hours = attempt.size, len(row.items) - 1
    room, level = size.width + _CLOCK_OVERHANG, size.height + 1
    radius_y = min((space.height - level) // 2, 5 * level // 2)
    radius_x = min((space.width - room) // 2, max(radius_y * 5 // 2, 5 * room // 2))
    if radius_y < level:
        return None
    centres = []
    for hour in range(1, hours + 1):
        # With a small deck the piles spread out over the twelve usual places.
        angle = tau * round(12 * hour / hours) / 12
        across, down = sin(angle), -cos(angle)
        # The hours beside three and nine stand a whole card clear of them, however flat the face.
        rise = max(round(abs(down) * radius_y), level) if abs(down) > 0.1 else 0
        centres.append((round(across * radius_x), rise if down > 0 else -rise))
    boxes = tuple(
        PileBox(place, radius_x + x, radius_y + y + 1, size, Spread.RIGHT, room, order=(0, y))
        for place, (x, y) in zip(_places(row.items), [*centres, (0, 0)], strict=True)
    )
    # A pile fills its room only at the widest, so neighbours may share its last column.
    zones = [Region(box.x, box.y - 1, room - 1, level) for box in boxes]
    collides = any(zone.overlaps(other) for zone, other in combinations(zones, 2))
    return None if collides else Block(boxes, 2 * radius_x + room, 2 * radius_y + level)


def _drawn_row(attempt: Attempt, row: Row, space: Size) -> Block | None:
    """One line, as in Bozo: the newest cards lie open, and older ones close up."""
    size, length, rule = attempt.size, attempt.row_length, attempt.piles.row
    open_cards, width = rule.distances[0] + 1, space.width - 2
    spare = width - (open_cards * (size.width + 1) - 1)
    if spare < (3 * (attempt.piles.stock.dealt - open_cards) // 4 if attempt.roomy else 0):
        return None
    steps = _steps(max(length - open_cards, 0), open_cards, size, spare)
    left = (width - size.width - sum(steps)) // 2
    boxes = [
        PileBox(Place(Area.TABLEAU, slot), x, 0, size, room=max(step, 1) if step < size.width else 0, label_row=None)
        for slot, (x, step) in enumerate(zip(accumulate(steps, initial=left), [*steps, size.width], strict=True))
    ]

    reminder = [f"Same suit: {_LEAVING[rule.suit_match]}", f"Same rank: {_LEAVING[rule.rank_match]}"]
    between = max(map(len, reminder)) + 8
    deck_x, deck_y = max((width - between) // 2 - size.width, 0), size.height + _BRACKET_ROWS + (size.height > 7)
    for place, x in ((STOCK, deck_x), (DISCARD, width - deck_x - size.width)):
        boxes.append(PileBox(place, x, deck_y, size, label_row=size.height, order=(0, 1)))
    captions = [Caption(width // 2, deck_y + size.height // 2 + line, text) for line, text in enumerate(reminder)]
    if size.height > 3 and length:
        captions.append(Caption(width // 2, deck_y + size.height // 2 - 2, f"{length} in the row"))
    return Block(tuple(boxes), width, deck_y + size.height + 1, tuple(captions) if deck_x else ())


def _steps(older: int, open_cards: int, size: Size, spare: int) -> list[int]:
    """From each card to the next. `spare` is the width that the open cards leave when they lie apart."""
    pitch = size.width + 1
    steps = [pitch] * (open_cards - 1)
    if spare >= 2 * older:
        step = spare // max(older, 1)
        return [pitch if step >= pitch else min(step, fan_step(size))] * older + steps
    # With less than a column for each older card, the open ones close up too: first the gaps, then over each other.
    for least in (size.width, _NARROWEST_OPEN):
        for at in reversed(range(len(steps))):
            if spare < older:
                spare, steps[at] = spare + steps[at] - least, least
    shown = min(older, spare)
    wide = min(spare - shown, shown)
    return [0] * (older - shown) + [1] * (shown - wide) + [2] * wide + steps


# Each places a row in the space that the other rows leave, or returns None if it cannot.
SHAPES = {Form.WRAPPED: _wrapped, Form.FANS: _fans, Form.PEAKS: _peaks, Form.DIAL: _dial, Form.DRAWN_ROW: _drawn_row}
