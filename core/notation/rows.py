"""Turns a tableau that was typed in rows, as it lies, into its piles."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import TypeAlias

from core.errors import NotationError
from core.notation.listing import Line
from core.notation.spelling import Placed
from core.notation.transcript import TableLine
from core.rules.choices import Shape
from core.rules.record import Rules
from core.text.words import counted

# For each row, the column of each of its cards and dashes.
_Columns: TypeAlias = list[list[int]]

# So many spaces could hold a card. Fewer only part two cards.
_GAP = "   "
_HOW_TO_MARK = "; write - for each place of a row that has no card"
_DELIMITERS = "\t|;,"


def can_lie_in_rows(rules: Rules) -> bool:
    return rules.shape is Shape.PILES and len(rules.piles) > 1 and not rules.gallery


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


def piles_in(rows: Sequence[TableLine], rules: Rules, has_heads: bool) -> list[list[Line]]:
    """The ways to read the rows, the likeliest first. There is at least one, or an error."""
    width = len(rules.piles)
    rows = [row for row in rows if row.line.cards or row is rows[0]]
    lined_up = _as_lined_up(rows, width)
    ways = [_as_dealt(rows, rules.piles)]
    # An empty pile has to be marked, so that alone does not show that the gaps below are.
    if lined_up and _skips(rows[1:], lined_up[1:]):
        ways.insert(0, lined_up)
    elif has_heads or _fill_rectangle(rows) or all(len(row.placed) == width for row in rows):
        ways.append(lined_up)
    readings, problem = [], _why_unplaced(rows, width)
    for columns in filter(None, ways):
        try:
            readings.append(_piles(rows, columns, width))
        except NotationError as error:
            problem = str(error)
    if not readings:
        raise NotationError(problem)
    return readings


def _as_dealt(rows: Sequence[TableLine], sizes: Sequence[int]) -> _Columns | None:
    """A short row of a new deal lies on the piles that are that long."""
    columns = [[pile for pile, size in enumerate(sizes) if size > depth] for depth in range(max(sizes))]
    return columns if list(map(len, columns)) == [len(row.placed) for row in rows] else None


def _as_lined_up(rows: Sequence[TableLine], width: int) -> _Columns | None:
    if not rows or not rows[0].placed:
        return None
    sign = _delimiter(rows)
    columns = _by_cells(rows, width, sign) if sign else _by_spaces(rows, width)
    return columns if columns and all(0 <= column < width for row in columns for column in row) else None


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


def _by_cells(rows: Sequence[TableLine], width: int, sign: str) -> _Columns | None:
    cells = [[row.text.count(sign, 0, placed.start) for placed in row.placed] for row in rows]
    # An empty cell of the top row is an empty pile, unless there are enough piles without it.
    heads = cells[0] if len(cells[0]) == width else list(range(cells[0][0], cells[0][-1] + 1))
    if len(heads) != width:
        return None
    column_of = {cell: column for column, cell in enumerate(heads)}
    return [list(range(width)) if len(row) == width else [column_of.get(cell, -1) for cell in row] for row in cells]


def _by_spaces(rows: Sequence[TableLine], width: int) -> _Columns | None:
    if len(rows[0].placed) != width:
        return None
    margin, heads, columns = _left(rows[0], rows[0].placed[0]), list[float](), []
    for row in rows:
        if len(row.placed) == width:
            heads = [_middle(row, placed) for placed in row.placed]
            columns.append(list(range(width)))
            continue
        places: list[int] = []
        for index, placed in enumerate(row.placed):
            before = row.text[row.placed[index - 1].end : placed.start].expandtabs() if index else ""
            following = places[-1] + 1 if places else 0
            if _GAP in before or (not index and _left(row, placed) - margin >= len(_GAP) - 1):
                middle = _middle(row, placed)
                following = max(following, min(range(width), key=lambda column: abs(heads[column] - middle)))
            places.append(following)
        columns.append(places)
    return columns


def _left(row: TableLine, placed: Placed) -> int:
    return len(row.text[: placed.start].expandtabs())


def _middle(row: TableLine, placed: Placed) -> float:
    return _left(row, placed) + (placed.end - placed.start) / 2


def _skips(rows: Sequence[TableLine], columns: _Columns) -> bool:
    """Whether some row has a card to the right of an empty place."""
    for row, places in zip(rows, columns, strict=True):
        filled = [place for place, placed in zip(places, row.placed, strict=True) if placed.entry.card is not None]
        if filled != list(range(len(filled))):
            return True
    return False


def _piles(rows: Sequence[TableLine], columns: _Columns, width: int) -> list[Line]:
    piles = [Line(f"column {column + 1}", []) for column in range(width)]
    for depth, (row, places) in enumerate(zip(rows, columns, strict=True)):
        for column, placed in zip(places, row.placed, strict=True):
            if placed.entry.card is None:
                continue
            if len(piles[column].entries) != depth:
                card = row.text[placed.start : placed.end]
                problem = f"{card} is in column {column + 1}, under an empty place"
                raise NotationError(f"line {row.number}: {problem}{_HOW_TO_MARK}")
            piles[column].entries.append(placed.entry)
    return piles


def _why_unplaced(rows: Sequence[TableLine], width: int) -> str:
    odd = [row for row in rows if len(row.placed) > width] or [row for row in rows if len(row.placed) < width]
    if not odd:
        return "the position lists no tableau"
    problem = f"line {odd[0].number} has {counted(len(odd[0].placed), 'card')}, as a row of {width} piles"
    return problem + _HOW_TO_MARK * (len(odd[0].placed) < width)
