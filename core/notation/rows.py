"""Turns a tableau that was typed in rows, as it lies, into its piles.

Each card needs a column. A spreadsheet's cells give it, or the spaces that line the rows up, or in a new deal the
sizes of the piles. Spaces depend on how wide the characters were for whoever typed them: ♠️ is one cell in some
terminals and two in others. So each usual way of measuring is tried, and they must all agree.
"""

import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple, TypeAlias

from core.errors import NotationError
from core.notation.spelling import PlacedCard
from core.notation.typed_text import TableauLine
from core.notation.written import WrittenPile
from core.text.reading import as_typed, characters
from core.text.words import counted

# This many spaces could hold a card. Fewer only separate two cards.
_GAP = "   "
HOW_TO_MARK = "; write - for each place of a row that has no card"
_DELIMITERS = "\t|;,"
# A paste often changes the margin of its first line alone.
_FEWEST_MARGINS = 3
# Measuring takes time that grows as the square of the width, and no game has more piles than this.
_WIDEST_MEASURED = 60
_EMOJI_SELECTOR = "\ufe0f"

# For each row, the column of each of its cards and dashes.
_Columns: TypeAlias = list[list[int]]
# Where a card begins, and where it ends.
_Span: TypeAlias = tuple[int, int]
_Spans: TypeAlias = tuple[tuple[_Span, ...], ...]


def taper(rows: Sequence[TableauLine], width: int) -> bool:
    """Whether the first line has `width` entries and none is longer than the one above, as rows must be."""
    counts = [len(row.pile.cards) for row in rows]
    return bool(rows) and len(rows[0].placed) == width and all(upper >= lower for upper, lower in pairwise(counts))


def resemble_rows(rows: Sequence[TableauLine], width: int) -> bool:
    """Whether they were most likely meant for rows, even if they hold a mistake."""
    lengths = Counter(len(row.placed) for row in rows)
    is_as_wide = bool(rows) and width in (len(rows[0].placed), lengths.most_common(1)[0][0])
    hides_on_top = any(
        right.entry.face_down > left.entry.face_down for row in rows for left, right in pairwise(row.placed)
    )
    return is_as_wide and (len(rows) != width or hides_on_top)


def have_gaps(rows: Sequence[TableauLine]) -> bool:
    """Whether the cards hang in columns, some of them beside a gap, as no list of piles has them."""
    with suppress(NotationError):
        if rows and (columns := _as_lined_up(rows, len(rows[0].placed))):
            _piles(rows, columns, len(rows[0].placed))
            return _has_card_past_gap(rows, columns)
    return False


def is_drawing(rows: Sequence[TableauLine]) -> bool:
    """Whether the lines are set out to show a shape, as a pyramid is. A list of piles starts at one margin."""
    margins = {_margin(row) for row in rows if row.pile.cards}
    return len(margins) >= _FEWEST_MARGINS and max(margins) - min(margins) >= len(_GAP)


class RowsAsPiles(NamedTuple):
    piles: list[WrittenPile]
    # The text shows where each card lies. Otherwise the short rows were laid on the piles that are dealt that long.
    is_lined_up: bool


def piles_in(rows: Sequence[TableauLine], sizes: Sequence[int], is_our_table: bool) -> list[RowsAsPiles]:
    """The ways to read the rows as piles that are dealt these sizes, the likeliest first; or else an error.

    Headings over the columns do not show that short rows lie at the left, except in a table that we printed.
    """
    width = len(sizes)
    rows = [row for row in rows if row.pile.cards or row is rows[0]]
    lined_up, as_dealt = _as_lined_up(rows, width), _as_dealt(rows, sizes)
    if as_dealt and as_dealt != lined_up and _show_other_gaps(rows, as_dealt):
        as_dealt = None
    starts = [[placed.start for placed in row.placed] for row in rows]
    # The top row must always mark an empty pile, so only a gap further down shows that the rows are lined up.
    if lined_up and _has_card_past_gap(rows[1:], lined_up[1:]):
        choices = [lined_up, as_dealt]
    elif _fill_rectangle(rows) or all(len(row.placed) == width for row in rows):
        choices = [as_dealt, lined_up]
    elif is_our_table and all(row == starts[0][: len(row)] for row in starts):
        choices = [lined_up]
    else:
        choices = [as_dealt]
    found, problem = [], _why_unplaced(rows, width)
    for columns in filter(None, choices[:1] if lined_up == as_dealt else choices):
        try:
            found.append(RowsAsPiles(_piles(rows, columns, width), is_lined_up=columns == lined_up))
        except NotationError as error:
            problem = str(error)
    if not found:
        raise NotationError(problem)
    return found


def _as_dealt(rows: Sequence[TableauLine], sizes: Sequence[int]) -> _Columns | None:
    """A short row of a new deal lies on the piles that are that long."""
    columns = [[pile for pile, size in enumerate(sizes) if size > depth] for depth in range(max(sizes))]
    return columns if list(map(len, columns)) == [len(row.placed) for row in rows] else None


def _show_other_gaps(rows: Sequence[TableauLine], columns: _Columns) -> bool:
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


def _margin(row: TableauLine) -> int:
    """Up to the first card, since a drawing may be padded with dots or dashes."""
    first = next((placed for placed in row.placed if placed.entry.card is not None), row.placed[0])
    return len(row.text[: _span(row, first)[0]].expandtabs())


def _as_lined_up(rows: Sequence[TableauLine], width: int) -> _Columns | None:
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
    if not _has_card_past_gap(rows[1:], columns[1:]):
        return by_spaces
    return columns if by_spaces in (None, columns) else None


def _delimiter(rows: Sequence[TableauLine]) -> str:
    """The sign between the cells of a spreadsheet, if every card has a cell to itself."""
    for sign in _DELIMITERS:
        gaps = [row.text[left.end : right.start] for row in rows for left, right in pairwise(row.placed)]
        if gaps and all(sign in gap for gap in gaps):
            return sign
    return ""


def _fill_rectangle(rows: Sequence[TableauLine]) -> bool:
    """Whether every row has as many cells, so that the empty ones at its end were written and need no guess."""
    sign = _delimiter(rows)
    return bool(sign) and len({row.text.count(sign) for row in rows}) == 1


def _by_cells(rows: Sequence[TableauLine], width: int, sign: str) -> _Columns | None:
    cells = [[row.text.count(sign, 0, placed.start) for placed in row.placed] for row in rows]
    # An empty cell of the top row is an empty pile, unless there are enough piles without it.
    heads = cells[0] if len(cells[0]) == width else list(range(cells[0][0], cells[0][-1] + 1))
    if len(heads) != width:
        return None
    column_of = {cell: column for column, cell in enumerate(heads)}
    return [list(range(width)) if len(row) == width else [column_of.get(cell, -1) for cell in row] for row in cells]


def _by_spaces(rows: Sequence[TableauLine], width: int) -> _Columns | None:
    if len(rows[0].placed) != width or width > _WIDEST_MEASURED:
        return None
    if all(len(row.placed) == width for row in rows):
        return [list(range(width))] * len(rows)
    typed = tuple(_RawRow(row.raw, tuple(_span(row, placed) for placed in row.placed)) for row in rows)
    return _aligned_columns(typed) if all(row.raw for row in rows) else None


def _span(row: TableauLine, placed: PlacedCard) -> _Span:
    """With the brackets that touch the card."""
    opens, closes = row.text.endswith(tuple("([<"), 0, placed.start), row.text.startswith(tuple(")]>"), placed.end)
    return placed.start - opens, placed.end + closes


def _has_card_past_gap(rows: Sequence[TableauLine], columns: _Columns) -> bool:
    """Whether some row has a card to the right of an empty place."""
    for row, places in zip(rows, columns, strict=True):
        filled = [place for place, placed in zip(places, row.placed, strict=True) if placed.entry.card is not None]
        if filled != list(range(len(filled))):
            return True
    return False


def _piles(rows: Sequence[TableauLine], columns: _Columns, width: int) -> list[WrittenPile]:
    piles = [WrittenPile(f"column {column + 1}", []) for column in range(width)]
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


def _why_unplaced(rows: Sequence[TableauLine], width: int) -> str:
    odd = [row for row in rows if len(row.placed) > width] or [row for row in rows if len(row.placed) < width]
    if not odd:
        return "the position lists no tableau"
    problem = f"line {odd[0].number} has {counted(len(odd[0].placed), 'card')}, as a row of {width} piles"
    return problem + HOW_TO_MARK * (len(odd[0].placed) < width)


class _RawRow(NamedTuple):
    # Exactly as in the file.
    text: str
    # Of each card or dash with its brackets, as indexes into `as_typed(text)`.
    spans: tuple[_Span, ...]


class _Ruler(NamedTuple):
    """One way to measure text: the width of each character, and the distance between tab stops."""

    width: Callable[[str], int]
    tab: int = 8


def _code_points(character: str) -> int:
    return int(len(character) == 1)


def _narrow_emoji(character: str) -> int:
    if not as_typed(character):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def _wide_emoji(character: str) -> int:
    return 1 if character == _EMOJI_SELECTOR else _narrow_emoji(character)


def _wide_symbols(character: str) -> int:
    return 2 if len(character) == 1 and unicodedata.category(character) == "So" else _narrow_emoji(character)


# As a program pads text, and as the two kinds of terminal show it.
_USUAL = (_Ruler(_code_points), _Ruler(_narrow_emoji), _Ruler(_wide_emoji))
# East Asian fonts, and some editors. These are too rare to be believed, but they can raise a doubt.
_UNUSUAL = (_Ruler(_wide_symbols), _Ruler(_narrow_emoji, tab=4))


# Cached, because a text that names no game is tried in every game.
@lru_cache(maxsize=8)
def _aligned_columns(rows: tuple[_RawRow, ...]) -> _Columns | None:
    """None if there is doubt about any card. The first row has a card or a dash for every pile."""
    usual = {_on_screen(rows, ruler) for ruler in _USUAL}
    exact = [found for spans in usual if (found := _columns(spans, _exactly_under))]
    rough = [_columns(spans, _roughly_under) for spans in usual]
    unusual = {_on_screen(rows, ruler) for ruler in _UNUSUAL} | set(map(_with_equal_cards, usual))
    doubts = filter(None, (_columns(spans, _exactly_under) for spans in unusual))
    results = [*exact, *(filter(None, rough) if exact else rough), *doubts]
    return results[0] if all(result == results[0] for result in results) else None


def _with_equal_cards(rows: _Spans) -> _Spans:
    """Where nothing is padded, whoever typed a gap may have counted cards, and not allowed for tens or brackets."""
    if len({right[0] - left[1] for left, right in pairwise(rows[0])}) > 1:
        return rows
    narrowest = min(end - start for row in rows for start, end in row)
    evened = []
    for row in rows:
        excess = accumulate((end - start - narrowest for start, end in row), initial=0)
        evened.append(tuple((start - by, start - by + narrowest) for (start, _), by in zip(row, excess, strict=False)))
    return tuple(evened)


def _on_screen(rows: Sequence[_RawRow], ruler: _Ruler) -> _Spans:
    measured = []
    for text, spans in rows:
        edges, cell = list[int](), 0
        for character in characters(text):
            edges += [cell] * len(as_typed(character))
            cell += ruler.tab - cell % ruler.tab if character == "\t" else ruler.width(character)
        edges.append(cell)
        measured.append(tuple((edges[start], edges[end]) for start, end in spans))
    return tuple(measured)


def _columns(rows: _Spans, place: Callable[[Sequence[_Span], Sequence[_Span]], list[int] | None]) -> _Columns | None:
    """Each short row is compared with the last full row above it, and its cards must fall in ascending columns."""
    heads, columns = rows[0], []
    for row in rows:
        if len(row) == len(heads):
            heads = row
            columns.append(list(range(len(row))))
        elif (places := place(row, heads)) and all(left < right for left, right in pairwise([*places, len(heads)])):
            columns.append(places)
        else:
            return None
    return columns


def _exactly_under(row: Sequence[_Span], heads: Sequence[_Span]) -> list[int] | None:
    """Whether cards are set left, right or centred, the shorter of two in a column lies within the longer."""
    places = []
    for start, end in row:
        under = [column for column, (left, right) in enumerate(heads) if (start - left) * (end - right) <= 0]
        if len(under) != 1:
            return None
        places += under
    return places


def _roughly_under(row: Sequence[_Span], heads: Sequence[_Span]) -> list[int] | None:
    """A card follows its neighbour, unless a card would fit between them. Then it must be plainly nearest one pile."""
    if len(heads) < 2:
        return None
    narrowest_card = min(end - start for start, end in (*row, *heads))
    narrowest_space = min(right[0] - left[1] for left, right in pairwise(heads))
    places: list[int] = []
    has_drifted = False
    for index, (start, end) in enumerate(row):
        distances = sorted((abs(start + end - left - right), column) for column, (left, right) in enumerate(heads))
        (nearest, column), (next_nearest, _) = distances[:2]
        if index and start - row[index - 1][1] < narrowest_card + 2 * min(narrowest_space, 1):
            places.append(places[-1] + 1)
            has_drifted = column != places[-1]
        elif has_drifted or 2 * nearest >= next_nearest:
            return None
        else:
            places.append(column)
    return places
