"""Card sizes, and the boxes that piles take up on the table. Everything is measured in terminal cells."""

from collections.abc import Iterable
from typing import NamedTuple

from textual.geometry import Region, Size

from core.rules import Place
from core.rules.model.layout import Spread

# From the largest down. A cell is about twice as tall as it is wide.
CARD_SIZES = tuple(
    Size(*size)
    for size in ((21, 16), (15, 11), (13, 9), (11, 7), (9, 7), (9, 6), (7, 5), (7, 4), (6, 4), (5, 4), (5, 3), (4, 2))
)
# The largest card that each value of the `card_size` setting allows.
LARGEST_CARDS = {"auto": CARD_SIZES[0], "small": Size(7, 5), "medium": Size(11, 7), "large": Size(15, 11)}
# From this width up, a card spells out its suit. This size itself is used only in the bar, beside larger cards.
SMALLEST_LARGE = Size(15, 9)


def is_large(size: Size) -> bool:
    return size.width >= SMALLEST_LARGE.width


def bar_size(size: Size, window: Size) -> Size:
    """The cards of the bar (the stock, the foundations and so on) are kept to about a sixth of the height."""
    if not is_large(size):
        return size
    smaller = (card for card in CARD_SIZES if is_large(card) and card.width <= size.width)
    return next((card for card in smaller if 6 * card.height <= window.height), SMALLEST_LARGE)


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
    # Its row of the layout, and its line within that row. The cursor goes through the piles in this order.
    order: tuple[int, int] = (0, 0)

    @property
    def zone(self) -> Region:
        """All that the pile can cover."""
        width, height = self.size
        if self.spread is Spread.DOWN:
            return Region(self.x, self.y, width, self.room)
        left = self.x + width - self.room if self.spread is Spread.LEFT else self.x
        return Region(left, self.y, self.room or width, height)

    @property
    def label_zone(self) -> Region:
        return Region() if self.label_row is None else Region(self.x, self.y + self.label_row, self.size.width, 1)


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
        boxes = []
        for box in self.boxes:
            order = box.order if cursor_row is None else (cursor_row, box.order[1])
            boxes.append(box._replace(x=box.x + x, y=box.y + y, order=order))
        captions = tuple(Caption(caption.x + x, caption.y + y, caption.text) for caption in self.captions)
        return Block(tuple(boxes), self.width, self.height, captions)


def enclose(boxes: Iterable[PileBox]) -> Block:
    """The block that reaches from 0, 0 to the far corner of the boxes and their labels."""
    held = tuple(boxes)
    right = max((box.zone.right for box in held), default=0)
    bottom = max((box.y + max(box.zone.height, (box.label_row or 0) + 1) for box in held), default=0)
    return Block(held, right, bottom)


def fan_step(size: Size) -> int:
    """How much of a covered card shows in a fan that has room to spare."""
    return 5 if is_large(size) else 4 if size.width > 9 else 3


def column_step(size: Size) -> int:
    """How much of a covered card shows in a column that has room to spare."""
    return 2 if is_large(size) else 1
