"""Card sizes, and the boxes that piles take up on the table. Everything is measured in terminal cells."""

from collections.abc import Iterable
from typing import NamedTuple

from core.rules import Place
from core.rules.model.layout import Spread


class Size(NamedTuple):
    width: int
    height: int


# From the largest down. A cell is about twice as tall as it is wide.
CARD_SIZES = tuple(
    Size(*size)
    for size in ((21, 16), (15, 11), (13, 9), (11, 7), (9, 7), (9, 6), (7, 5), (7, 4), (6, 4), (5, 4), (5, 3), (4, 2))
)
# From this size up, a card's rank and suit (its index) are drawn large. Only piles around the tableau are this size.
SMALLEST_LARGE = Size(15, 9)
# How much of a covered card must show for a large index.
LARGE_INDEX = Size(7, 3)


def is_large(size: Size) -> bool:
    return size.width >= SMALLEST_LARGE.width


class Rect(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def contains(self, x: int, y: int) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height

    def distance_to(self, x: int, y: int) -> int:
        """In cell widths; 0 for a cell inside."""
        across = max(self.x - x, x - (self.x + self.width - 1), 0)
        down = max(self.y - y, y - (self.y + self.height - 1), 0)
        return across + 2 * down

    def overlap(self, other: "Rect") -> int:
        """How many cells lie in both."""
        width = min(self.x + self.width, other.x + other.width) - max(self.x, other.x)
        height = min(self.y + self.height, other.y + other.height) - max(self.y, other.y)
        return max(width, 0) * max(height, 0)


class PileBox(NamedTuple):
    """Where a pile lies. `x` and `y` are the corner of its bottom card."""

    place: Place
    x: int
    y: int
    size: Size
    spread: Spread = Spread.SQUARED
    # The length that the pile may fill in the direction of its spread. For a squared pile that the next one
    # overlaps, the width left showing.
    room: int = 0
    # The label's row, counted from `y`.
    label_row: int | None = -1
    # Left and Right take the cursor through the piles by this, and then from left to right: a row of the layout,
    # and a line within it.
    order: tuple[int, int] = (0, 0)

    @property
    def zone(self) -> Rect:
        """All that the pile can cover."""
        width, height = self.size
        if self.spread is Spread.DOWN:
            return Rect(self.x, self.y, width, self.room)
        left = self.x + width - self.room if self.spread is Spread.LEFT else self.x
        return Rect(left, self.y, self.room or width, height)


class Caption(NamedTuple):
    """Words on the felt, centred on `x`."""

    x: int
    y: int
    text: str


class Block(NamedTuple):
    """Piles within a rectangle whose corner is at 0, 0."""

    boxes: tuple[PileBox, ...]
    width: int
    height: int
    captions: tuple[Caption, ...] = ()

    def moved(self, x: int, y: int, cursor_row: int | None = None) -> "Block":
        boxes = tuple(
            box._replace(
                x=box.x + x, y=box.y + y, order=box.order if cursor_row is None else (cursor_row, box.order[1])
            )
            for box in self.boxes
        )
        captions = tuple(Caption(caption.x + x, caption.y + y, caption.text) for caption in self.captions)
        return self._replace(boxes=boxes, captions=captions)

    def fits(self, window: Size) -> bool:
        return self.width <= window.width and self.height <= window.height


def enclose(boxes: Iterable[PileBox]) -> Block:
    """The block that reaches from 0, 0 to the far corner of the boxes and their labels."""
    held = tuple(boxes)
    right = max((box.zone.x + box.zone.width for box in held), default=0)
    bottom = max((box.y + max(box.zone.height, (box.label_row or 0) + 1) for box in held), default=0)
    return Block(held, right, bottom)


def joined(blocks: list[Block], width: int, height: int) -> Block:
    boxes, captions = sum((block.boxes for block in blocks), ()), sum((block.captions for block in blocks), ())
    return Block(boxes, width, height, captions)


def fan_step(size: Size) -> int:
    """How much of a covered card shows in a fan that has room to spare."""
    return LARGE_INDEX.width if is_large(size) else 4 if size.width > 9 else 3


def column_step(size: Size) -> int:
    """How much of a covered card shows in a column that has room to spare."""
    return LARGE_INDEX.height if is_large(size) else 1
