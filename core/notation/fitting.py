"""Fits a transcript to a game, deciding whether its lines are piles or rows. Where both would do, it gives both."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from core.errors import AmbiguityError, BadInputError, NotationError, quoted
from core.notation.assembly import Reading, ShapeError, assemble
from core.notation.listing import Line, Listing, column_sizes, marks_face_down, stock_size
from core.notation.rows import (
    HOW_TO_MARK,
    RowReading,
    can_lie_in_rows,
    have_gaps,
    is_drawing,
    piles_in,
    resemble_rows,
    taper,
)
from core.notation.transcript import Transcript
from core.rules import Rules, piles_of
from core.rules.model.position import Area
from core.text.words import counted, listed, plural

ROWS, PILES = "rows", "piles"


class Interpretation(NamedTuple):
    reading: Reading
    # A sentence for each thing that the text left open, and that whoever typed it should know was taken so.
    assumptions: tuple[str, ...] = ()

    def assuming(self, *sentences: str) -> "Interpretation":
        return self._replace(assumptions=(*sentences, *self.assumptions))


def rows_or_piles(rules: Rules) -> AmbiguityError:
    return AmbiguityError(
        f"each line could be a pile of {rules.name}, or a row of the table as it lies; "
        "say which with a line `layout: piles` or `layout: rows`",
        "layout",
        {PILES: "Each line is a pile, from its bottom card to its top", ROWS: "Each line is a row, as the cards lie"},
    )


def dealt_layout(rules: Rules) -> tuple[list[int], int, int]:
    return sorted(piles_of(rules).pile_sizes), stock_size(rules), sum(rule.dealt for rule in piles_of(rules).cells)


def likeness_to_deal(reading: Reading) -> int:
    """2 for the layout that the game deals, 1 for the same piles in another order, and otherwise 0."""
    rules, position = reading.rules, reading.named.position
    sizes = tuple(map(len, position.tableau))
    if (sorted(sizes), len(position.stock), sum(map(len, position.cells))) != dealt_layout(rules):
        return 0
    return 1 + (sizes == piles_of(rules).pile_sizes)


def fit_listing(rules: Rules, listing: Listing) -> Interpretation:
    unlisted = len(rules.deck) - sum(len(line.cards) for lines in listing.lines.values() for line in lines)
    reading = assemble(rules, listing)
    position = reading.named.position
    is_early = 2 * sum(map(len, position.tableau)) > sum(piles_of(rules).pile_sizes) > 0
    if unlisted and is_early and stock_size(rules) and not position.stock:
        note = f"No stock is listed, so the {counted(unlisted, 'card')} that the text lacks counted as played."
        return Interpretation(reading, (note,))
    hidden = sum(piles_of(rules).face_down_counts)
    if hidden and likeness_to_deal(reading) and not any(position.face_down):
        note = f"No card is in brackets, so all were read as face up, though {rules.name} deals {hidden} face down."
        return Interpretation(reading, (note,))
    return Interpretation(reading)


def fit_transcript(transcript: Transcript, blank_lines: list[int], layout: str, rules: Rules) -> list[Interpretation]:
    if whole := _with_whole_stock(transcript, rules):
        with suppress(BadInputError):
            fits = _fits(whole, [], layout, rules)
            if likeness_to_deal(fits[0].reading):
                return fits
    for row, keyed in _with_stock_keyed(transcript, rules):
        with suppress(BadInputError):
            fits = _fits(keyed, [], layout, rules)
            if likeness_to_deal(fits[0].reading):
                return [fit.assuming(f"Line {row} has no key, and was read as the stock.") for fit in fits]
    try:
        return _fits(transcript, blank_lines, layout, rules)
    except ShapeError as error:
        raise ShapeError(f"{error}; {transcript.run_on}" if transcript.run_on else str(error)) from None


def declared_layout(transcript: Transcript) -> str:
    where, text = transcript.listing.settings.get("layout", ("", ""))
    layout = {"row": ROWS, "pile": PILES, "column": PILES}.get(text.lower().removesuffix("s"), "")
    if where and not layout:
        raise NotationError(f"{where}: the layout is rows or piles, not {quoted(text)}")
    return layout


def _with_whole_stock(transcript: Transcript, rules: Rules) -> Transcript | None:
    """With the lines after the stock moved into it, if some of them make it just the size that is dealt."""
    stock, start = [*transcript.listing.lines[Area.STOCK]], transcript.after_stock.start
    for index in transcript.after_stock:
        stock.append(transcript.tableau[index].line)
        if sum(len(line.cards) for line in stock) == stock_size(rules):
            listing = replace(transcript.listing, lines={**transcript.listing.lines, Area.STOCK: stock})
            return replace(
                transcript, listing=listing, tableau=transcript.tableau[:start] + transcript.tableau[index + 1 :]
            )
        if len(stock) > stock_size(rules):
            break
    return None


def _with_stock_keyed(transcript: Transcript, rules: Rules) -> Iterator[tuple[int, Transcript]]:
    """With the first line or the last as the stock, if there is no other and that is too long for a pile or a row."""
    rows, lines = transcript.tableau, transcript.listing.lines
    longest = max(
        piles_of(rules).row_sizes if piles_of(rules).overlaps else (len(column_sizes(rules)), *column_sizes(rules))
    )
    is_plain = stock_size(rules) > longest > 0
    for row in (rows[0], rows[-1]) if rows and is_plain and not (transcript.has_keys or lines[Area.STOCK]) else ():
        if len(row.placed) == stock_size(rules):
            listing = replace(transcript.listing, lines={**lines, Area.STOCK: [row.line]})
            yield row.number, replace(transcript, listing=listing, tableau=[one for one in rows if one is not row])


def _fits(transcript: Transcript, blank_lines: list[int], layout: str, rules: Rules) -> list[Interpretation]:
    if layout == PILES or not can_lie_in_rows(rules):
        return [_as_piles(transcript, blank_lines, rules)]
    if layout == ROWS:
        return [_as_rows(transcript, rules)]
    lines, width = transcript.tableau, len(column_sizes(rules))
    if transcript.has_keys and transcript.says_piles:
        return [_keyed_as_piles(transcript, rules)]
    rows = _outcome(lambda: _found_in_rows(transcript, rules))
    is_table = transcript.says_rows or have_gaps(lines)
    if isinstance(rows, Interpretation) and (is_table or len(lines) != width):
        return [rows]
    could_be_rows = is_table or (taper(lines, width) and not transcript.says_piles)
    piles = _outcome(lambda: _as_piles(transcript, [] if could_be_rows else blank_lines, rules))
    if isinstance(rows, Interpretation):
        return [rows] if isinstance(piles, BadInputError) else _either(transcript, piles, rows)
    if isinstance(piles, BadInputError):
        raise rows if is_table or (resemble_rows(lines, width) and not transcript.says_piles) else piles
    # So could lines that are one card short of the width, if an empty pile was left unmarked.
    could_be_rows |= len(lines) == width and taper(lines, width - 1) and not transcript.says_piles
    if could_be_rows and not likeness_to_deal(piles.reading):
        raise rows_or_piles(rules)
    if (is_drawing(lines) or have_gaps(lines)) and not _hides_as_dealt(piles):
        raise ShapeError(
            f"the lines look like a drawing of the table, but are not the rows of {rules.name}; "
            "if each is a pile, add a line `layout: piles`"
        )
    return [piles]


def _hides_as_dealt(fit: Interpretation) -> bool:
    dealt = piles_of(fit.reading.rules).face_down_counts
    return any(dealt) and fit.reading.named.position.face_down == dealt


def _keyed_as_piles(transcript: Transcript, rules: Rules) -> Interpretation:
    """Whatever their keys, lines that make no position as piles and a new deal as rows are that deal."""
    try:
        return _as_piles(transcript, [], rules)
    except BadInputError:
        with suppress(BadInputError):
            if likeness_to_deal((rows := _found_in_rows(transcript, rules)).reading):
                return rows
        raise


def _found_in_rows(transcript: Transcript, rules: Rules) -> Interpretation:
    return _as_rows(transcript, rules).assuming("The lines were read as rows, as the cards lie.")


def _outcome(read: Callable[[], Interpretation]) -> Interpretation | BadInputError:
    try:
        return read()
    except BadInputError as error:
        return error


def _either(transcript: Transcript, piles: Interpretation, rows: Interpretation) -> list[Interpretation]:
    """Both, unless another program's signs tell, or only one has its brackets where cards are dealt face down."""
    if transcript.says_piles and likeness_to_deal(piles.reading) >= likeness_to_deal(rows.reading):
        return [piles]
    dealt = piles_of(piles.reading.rules).face_down_counts
    told = [fit for fit in (piles, rows) if fit.reading.named.position.face_down == dealt]
    return told if len(told) == 1 and marks_face_down([row.line for row in transcript.tableau]) else [piles, rows]


def _as_piles(transcript: Transcript, blank_lines: list[int], rules: Rules) -> Interpretation:
    lines = {row.number: row.line for row in transcript.tableau}
    empty = _empty_piles(transcript, blank_lines, rules)
    lines |= {number: Line(f"line {number}", []) for number in empty}
    fit = fit_listing(rules, transcript.listing_for(rules, [lines[number] for number in sorted(lines)]))
    if empty:
        return fit.assuming(f"Each blank line was read as an empty pile: {plural(len(empty), 'line')} {listed(empty)}.")
    return fit


def _empty_piles(transcript: Transcript, blank_lines: list[int], rules: Rules) -> list[int]:
    """PySol writes an empty pile as a blank line. Without its headers, only one between two piles can be meant so."""
    lacking, rows = len(piles_of(rules).pile_sizes) - len(transcript.tableau), transcript.tableau
    is_piled = bool(column_sizes(rules))
    if lacking <= 0 or not rows or transcript.has_keys or not (is_piled and transcript.is_board):
        return []
    if transcript.last_header:
        return [number for number in blank_lines if number > transcript.last_header][:lacking]
    between = [number for number in blank_lines if rows[0].number < number < rows[-1].number]
    return between if len(between) == lacking else []


def _as_rows(transcript: Transcript, rules: Rules) -> Interpretation:
    is_our_table = transcript.has_our_heads and declared_layout(transcript) == ROWS
    readings = piles_in(transcript.tableau, rules, is_our_table)
    outcomes = [_outcome(partial(_from_reading, transcript, reading, rules)) for reading in readings]
    fits = [outcome for outcome in outcomes if isinstance(outcome, Interpretation)]
    if not fits:
        raise next(outcome for outcome in outcomes if isinstance(outcome, BadInputError))
    if len(fits) > 1 and not readings[0].is_shown:
        raise NotationError(f"the short rows could lie at the left, or as {rules.name} deals them{HOW_TO_MARK}")
    return fits[0]


def _from_reading(transcript: Transcript, reading: RowReading, rules: Rules) -> Interpretation:
    fit = _from_columns(transcript, reading.piles, rules)
    if reading.is_shown:
        return fit
    if marks_face_down(reading.piles) and fit.reading.named.position.face_down != piles_of(rules).face_down_counts:
        raise NotationError(f"this is no new deal of {rules.name}, so its short rows must show their gaps{HOW_TO_MARK}")
    note = f"The short rows were laid on the piles that {rules.name} deals that long."
    return fit._replace(assumptions=(*fit.assumptions, note))


def _from_columns(transcript: Transcript, piles: list[Line], rules: Rules) -> Interpretation:
    """A new deal that is typed with no brackets at all has the face-down cards that are dealt."""
    fit = fit_listing(rules, transcript.listing_for(rules, piles))
    is_new = likeness_to_deal(fit.reading) == 2
    if not (is_new and any(piles_of(rules).face_down_counts)) or marks_face_down(piles):
        return fit
    for pile, hidden in zip(piles, piles_of(rules).face_down_counts, strict=True):
        pile.entries[:hidden] = [entry._replace(face_down=True) for entry in pile.entries[:hidden]]
    note = f"No card is in brackets, so those that {rules.name} deals face down were read so."
    return fit_listing(rules, transcript.listing_for(rules, piles)).assuming(note)
