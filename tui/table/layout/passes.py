"""Where the table says which pass through the stock this is."""

from collections.abc import Iterator
from functools import lru_cache

from core.rules import STOCK, WASTE, PileRules, Position
from tui.table.layout.geometry import Block, Caption, Rect, Seat


def pass_lines(piles: PileRules, position: Position) -> tuple[str, str] | None:
    """None unless there are several passes, and a limit."""
    if piles.draw.passes in (1, None):
        return None
    return "round" if piles.redeal else "pass", f"{position.pass_number} of {piles.draw.passes}"


@lru_cache(maxsize=16)
def beside_stock(plan: Block, lines: tuple[str, str]) -> tuple[Caption, ...]:
    """The words in one line or two, on felt that no pile or label can ever cover; none if there is no such place."""
    seats, table = {seat.place: seat for seat in plan.seats}, Rect(0, 0, plan.width, plan.height)
    taken = [rect for seat in plan.seats for rect in _claimed(seat)]
    for x, y, texts in _choices(seats[STOCK], seats.get(WASTE, seats[STOCK]), lines):
        width = max(map(len, texts))
        rect = Rect(x, y, width, len(texts))
        if rect.overlap(table) == width * len(texts) and not any(rect.overlap(other) for other in taken):
            return tuple(Caption(x + width // 2, row, text) for row, text in enumerate(texts, y))
    return ()


def _claimed(seat: Seat) -> Iterator[Rect]:
    yield seat.zone
    if seat.label_row is not None:
        yield Rect(seat.x, seat.y + seat.label_row, seat.size.width, 1)


def _choices(stock: Seat, waste: Seat, lines: tuple[str, str]) -> Iterator[tuple[int, int, tuple[str, ...]]]:
    width, height = stock.size
    for texts in ((" ".join(lines),), lines):
        length, middle = max(map(len, texts)), stock.y + (height - len(texts)) // 2
        yield stock.x + max(width - length, 0) // 2, stock.y + height, texts
        yield stock.x - length - 1, middle, texts
        if waste is stock:
            yield stock.x + width + 1, middle, texts
