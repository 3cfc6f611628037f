"""Turns a tableau that was typed in rows, as it lies, into its piles."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from core.errors import NotationError
from core.notation.alignment import Columns, Span, TypedRow, aligned_columns
from core.notation.listing import Line, column_sizes
from core.notation.spelling import Placed
from core.notation.transcript import TableLine
from core.rules import Rules, piles_of
from core.rules.spec.pile_sets import MOST_PLACES
from core.text.words import counted

# So many spaces could hold a card. Fewer only part two cards.
_GAP = "   "
HOW_TO_MARK = "; write - for each place of a row that has no card"
_DELIMITERS = "\t|;,"
# A paste often changes the margin of its first line alone.
_FEWEST_MARGINS = 3


def can_lie_in_rows(rules: Rules) -> bool:
    return len(column_sizes(rules)) > 1 and not piles_of(rules).gallery_size


def taper(rows: Sequence[TableLine], width: int) -> bool:
    """Whether the lines have the lengths that the rows of so many piles must have."""
    counts = [len(row.line.cards) for row in rows]
    return bool(rows) and len(rows[0].placed) == width and all(upper >= lower for upper, lower in pairwise(counts))


def resemble_rows(rows: Sequence[TableLine], width: int) -> bool:
    """Whether they were most likely meant for rows, slips and all."""
    lengths = Counter(len(row.placed) for row in rows)
    is_as_wide = bool(rows) and width in (len(rows[0].placed), lengths.most_common(1)[0][0])
    hides_on_top = any(
        right.entry.face_down > left.entry.face_down for row in rows for left, right in pairwise(row.placed)
    )
    return is_as_wide and (len(rows) != width or hides_on_top)


def have_gaps(rows: Sequence[TableLine]) -> bool:
    """Whether the cards hang in columns, some of them beside a gap, as no list of piles has them."""
    with suppress(NotationError):
        if rows and (columns := _as_lined_up(rows, len(rows[0].placed))):
            _piles(rows, columns, len(rows[0].placed))
            return _skips(rows, columns)
    return False


def is_drawing(rows: Sequence[TableLine]) -> bool:
    """Whether the lines are set out to show a shape, as a pyramid is. A list of piles starts at one margin."""
    margins = {_margin(row) for row in rows if row.line.cards}
    return len(margins) >= _FEWEST_MARGINS and max(margins) - min(margins) >= len(_GAP)


class RowReading(NamedTuple):
    piles: list[Line]
    # The text shows where each card lies. Otherwise the short rows were laid on the piles that are dealt that long.
    is_shown: bool


def piles_in(rows: Sequence[TableLine], rules: Rules, is_our_table: bool) -> list[RowReading]:
    """The ways to read the rows, the likeliest first. There is at least one, or an error.

    Headings over the columns do not show that short rows lie at the left, except in a table that we printed.
    """
    width = len(column_sizes(rules))
    rows = [row for row in rows if row.line.cards or row is rows[0]]
    lined_up, as_dealt = _as_lined_up(rows, width), _as_dealt(rows, column_sizes(rules))
    if as_dealt and as_dealt != lined_up and _show_other_gaps(rows, as_dealt):
        as_dealt = None
    # An empty pile has to be marked, so that alone does not show that the gaps below are.
    if lined_up and _skips(rows[1:], lined_up[1:]):
        ways = [lined_up, as_dealt]
    elif _fill_rectangle(rows) or all(len(row.placed) == width for row in rows):
        ways = [as_dealt, lined_up]
    elif is_our_table and all(_starts(row) == _starts(rows[0])[: len(row.placed)] for row in rows):
        ways = [lined_up]
    else:
        ways = [as_dealt]
    readings, problem = [], _why_unplaced(rows, width)
    for columns in filter(None, ways[:1] if lined_up == as_dealt else ways):
        try:
            readings.append(RowReading(_piles(rows, columns, width), is_shown=columns == lined_up))
        except NotationError as error:
            problem = str(error)
    if not readings:
        raise NotationError(problem)
    return readings


def _as_dealt(rows: Sequence[TableLine], sizes: Sequence[int]) -> Columns | None:
    """A short row of a new deal lies on the piles that are that long."""
    columns = [[pile for pile, size in enumerate(sizes) if size > depth] for depth in range(max(sizes))]
    return columns if list(map(len, columns)) == [len(row.placed) for row in rows] else None


def _show_other_gaps(rows: Sequence[TableLine], columns: Columns) -> bool:
    """Whether a short row starts late, or has room for a card between two, where `columns` has no gap."""
    top = rows[0].placed
    step = (top[-1].start - top[0].start) / max(len(top) - 1, 1)
    for (above, row), places in zip(pairwise(rows), columns[1:], strict=True):
        if len(places) == len(top):
            continue
        is_indented = row.text[: row.placed[0].start].isspace() and _margin(row) - _margin(above) >= len(_GAP) - 1
        if is_indented and places[0] == 0:
            return True
        for (left, right), (place, following) in zip(pairwise(row.placed), pairwise(places), strict=True):
            has_room = _GAP in row.text[left.end : right.start] and right.start - left.start > 1.5 * step
            if has_room and following == place + 1:
                return True
    return False


def _starts(row: TableLine) -> list[int]:
    return [placed.start for placed in row.placed]


def _margin(row: TableLine) -> int:
    """Up to the first card, since a drawing may be padded with dots or dashes."""
    first = next((placed for placed in row.placed if placed.entry.card is not None), row.placed[0])
    return len(row.text[: _span(row, first)[0]].expandtabs())


def _as_lined_up(rows: Sequence[TableLine], width: int) -> Columns | None:
    if not rows or not rows[0].placed:
        return None
    sign = _delimiter(rows)
    if not sign:
        return _by_spaces(rows, width)
    columns = _by_cells(rows, width, sign)
    if not columns or not all(0 <= column < width for row in columns for column in row):
        return None
    if _fill_rectangle(rows) or not any(_GAP in row.raw.rstrip() for row in rows):
        return columns
    # Commas between the cards may go with spaces for the gaps.
    by_spaces = _by_spaces(rows, width)
    if not _skips(rows[1:], columns[1:]):
        return by_spaces
    return columns if by_spaces in (None, columns) else None


def _delimiter(rows: Sequence[TableLine]) -> str:
    """The sign between the cells of a spreadsheet, if every card has a cell to itself."""
    for sign in _DELIMITERS:
        gaps = [row.text[left.end : right.start] for row in rows for left, right in pairwise(row.placed)]
        if gaps and all(sign in gap for gap in gaps):
            return sign
    return ""


def _fill_rectangle(rows: Sequence[TableLine]) -> bool:
    """Then the empty cells at the end of a row were written, and not left to be guessed."""
    sign = _delimiter(rows)
    return bool(sign) and len({row.text.count(sign) for row in rows}) == 1


def _by_cells(rows: Sequence[TableLine], width: int, sign: str) -> Columns | None:
    cells = [[row.text.count(sign, 0, placed.start) for placed in row.placed] for row in rows]
    # An empty cell of the top row is an empty pile, unless there are enough piles without it.
    heads = cells[0] if len(cells[0]) == width else list(range(cells[0][0], cells[0][-1] + 1))
    if len(heads) != width:
        return None
    column_of = {cell: column for column, cell in enumerate(heads)}
    return [list(range(width)) if len(row) == width else [column_of.get(cell, -1) for cell in row] for row in cells]


def _by_spaces(rows: Sequence[TableLine], width: int) -> Columns | None:
    if len(rows[0].placed) != width or width > MOST_PLACES:
        return None
    if all(len(row.placed) == width for row in rows):
        return [list(range(width))] * len(rows)
    return aligned_columns(tuple(map(_typed, rows))) if all(row.raw for row in rows) else None


def _typed(row: TableLine) -> TypedRow:
    return TypedRow(row.raw, tuple(_span(row, placed) for placed in row.placed))


def _span(row: TableLine, placed: Placed) -> Span:
    """With the brackets that touch the card."""
    opens, closes = row.text.endswith(tuple("([<"), 0, placed.start), row.text.startswith(tuple(")]>"), placed.end)
    return placed.start - opens, placed.end + closes


def _skips(rows: Sequence[TableLine], columns: Columns) -> bool:
    """Whether some row has a card to the right of an empty place."""
    for row, places in zip(rows, columns, strict=True):
        filled = [place for place, placed in zip(places, row.placed, strict=True) if placed.entry.card is not None]
        if filled != list(range(len(filled))):
            return True
    return False


def _piles(rows: Sequence[TableLine], columns: Columns, width: int) -> list[Line]:
    piles = [Line(f"column {column + 1}", []) for column in range(width)]
    for depth, (row, places) in enumerate(zip(rows, columns, strict=True)):
        for column, placed in zip(places, row.placed, strict=True):
            if placed.entry.card is None:
                continue
            if len(piles[column].entries) != depth:
                card = row.text[placed.start : placed.end]
                problem = f"{card} is in column {column + 1}, under an empty place"
                raise NotationError(f"line {row.number}: {problem}{HOW_TO_MARK}")
            piles[column].entries.append(placed.entry)
    return piles


def _why_unplaced(rows: Sequence[TableLine], width: int) -> str:
    odd = [row for row in rows if len(row.placed) > width] or [row for row in rows if len(row.placed) < width]
    if not odd:
        return "the position lists no tableau"
    problem = f"line {odd[0].number} has {counted(len(odd[0].placed), 'card')}, as a row of {width} piles"
    return problem + HOW_TO_MARK * (len(odd[0].placed) < width)
