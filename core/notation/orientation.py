"""Decides whether the typed lines of a tableau are piles or rows of the table. Where both would do, it gives both."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from core.errors import AmbiguityError, BadInputError, NotationError
from core.notation.builder import ShapeError, build_position
from core.notation.rows import HOW_TO_MARK, RowsAsPiles, have_gaps, is_drawing, piles_in, resemble_rows, taper
from core.notation.typed_text import PILES, ROWS, TypedText
from core.notation.written import (
    DealMatch,
    GameLayout,
    ParsedPosition,
    WrittenPile,
    WrittenPosition,
    joined,
    marks_face_down,
)
from core.rules import Area, Position, Rules
from core.text.words import counted, listed, plural


class Interpretation(NamedTuple):
    reading: ParsedPosition
    # A sentence for each thing that the text left open and that had to be assumed, to be shown to whoever typed it.
    assumptions: tuple[str, ...] = ()

    @property
    def position(self) -> Position:
        return self.reading.named.position

    def assuming(self, *sentences: str) -> "Interpretation":
        return self._replace(assumptions=(*sentences, *self.assumptions))


def layout_question(rules: Rules) -> AmbiguityError:
    return AmbiguityError(
        f"each line could be a pile of {rules.name}, or a row of the table as it lies; "
        "say which with a line `layout: piles` or `layout: rows`",
        "layout",
        {PILES: "Each line is a pile, from its bottom card to its top", ROWS: "Each line is a row, as the cards lie"},
    )


def interpret_piles(game: GameLayout, written: WrittenPosition) -> Interpretation:
    """Build the position, with a warning if the text is valid but seems to have left something out."""
    found = Interpretation(build_position(game, written))
    position, unlisted, hidden = found.position, len(game.rules.deck) - written.card_count(), sum(game.face_down)
    is_early = 2 * sum(map(len, position.tableau)) > sum(game.sizes) > 0
    if unlisted and is_early and game.stock_size and not position.stock:
        cards = counted(unlisted, "card")
        return found.assuming(f"No stock is listed, so the {cards} that the text lacks counted as played.")
    if hidden and game.deal_match(position) and not any(position.face_down):
        note = f"No card is in brackets, so all were read as face up, though {game.name} deals {hidden} face down."
        return found.assuming(note)
    return found


def interpret_lines(game: GameLayout, text: TypedText, layout: str, blank_lines: list[int]) -> list[Interpretation]:
    """`layout` is PILES or ROWS if the user has said which, and otherwise empty."""
    for notes, changed in _with_unkeyed_stock(game, text):
        with suppress(BadInputError):
            found = _piles_or_rows(game, changed, layout, [])
            if game.deal_match(found[0].position):
                return [one.assuming(*notes) for one in found]
    try:
        return _piles_or_rows(game, text, layout, blank_lines)
    except ShapeError as error:
        raise ShapeError(f"{error}{text.continuation_note}") from None


def _with_unkeyed_stock(game: GameLayout, text: TypedText) -> Iterator[tuple[list[str], TypedText]]:
    """The text with some lines of its tableau moved to the stock, where that makes just the stock of a new deal."""
    lines, stock = text.tableau, text.written.areas[Area.STOCK]
    # The stock may run on over the lines that follow it.
    size, start = len(joined(stock + text.written.areas[Area.WASTE]).cards), text.after_stock.start
    for index in text.after_stock[: game.stock_size]:
        size += len(lines[index].pile.cards)
        if size == game.stock_size:
            whole = text.written.with_area(Area.STOCK, stock + [line.pile for line in lines[start : index + 1]])
            yield [], replace(text, written=whole, tableau=lines[:start] + lines[index + 1 :])
            break
    # Or it may be the first or the last line, if it is too long for a pile or a row.
    longest = max(game.piles.row_sizes if game.piles.overlaps else (len(game.columns), *game.columns))
    if lines and game.stock_size > longest > 0 and not (text.has_keys or stock):
        for line, others in ((lines[0], lines[1:]), (lines[-1], lines[:-1])):
            if len(line.placed) == game.stock_size:
                keyed = replace(text, written=text.written.with_area(Area.STOCK, [line.pile]), tableau=others)
                yield [f"Line {line.number} has no key, and was read as the stock."], keyed


def _piles_or_rows(game: GameLayout, text: TypedText, layout: str, blank_lines: list[int]) -> list[Interpretation]:
    if layout == PILES or not game.can_lie_in_rows:
        return [_as_piles(game, text, blank_lines)]
    if layout == ROWS:
        return [_as_rows(game, text)]
    lines, width = text.tableau, len(game.columns)
    if text.has_keys and text.says_piles:
        return [_as_keyed_piles(game, text)]
    rows = _attempt_rows(game, text)
    is_table = text.says_rows or have_gaps(lines)
    if isinstance(rows, Interpretation) and (is_table or len(lines) != width):
        return [rows]
    could_be_rows = is_table or (taper(lines, width) and not text.says_piles)
    piles = _attempt(partial(_as_piles, game, text, [] if could_be_rows else blank_lines))
    if isinstance(rows, Interpretation):
        return [rows] if isinstance(piles, BadInputError) else _likelier(game, text, piles, rows)
    if isinstance(piles, BadInputError):
        raise rows if is_table or (resemble_rows(lines, width) and not text.says_piles) else piles
    # Only piles worked. But these may be rows that are a card short, because an empty pile was left unmarked.
    could_be_rows |= len(lines) == width and taper(lines, width - 1) and not text.says_piles
    if could_be_rows and not game.deal_match(piles.position):
        raise layout_question(game.rules)
    hides_as_dealt = any(game.face_down) and piles.position.face_down == game.face_down
    if (is_drawing(lines) or have_gaps(lines)) and not hides_as_dealt:
        raise ShapeError(
            f"the lines look like a drawing of the table, but are not the rows of {game.name}; "
            "if each is a pile, add a line `layout: piles`"
        )
    return [piles]


def _attempt(read: Callable[[], Interpretation]) -> Interpretation | BadInputError:
    try:
        return read()
    except BadInputError as error:
        return error


def _attempt_rows(game: GameLayout, text: TypedText) -> Interpretation | BadInputError:
    return _attempt(lambda: _as_rows(game, text).assuming("The lines were read as rows, as the cards lie."))


def _likelier(game: GameLayout, text: TypedText, piles: Interpretation, rows: Interpretation) -> list[Interpretation]:
    """Both, unless another program's signs tell, or only one has its brackets where cards are dealt face down."""
    if text.says_piles and game.deal_match(piles.position) >= game.deal_match(rows.position):
        return [piles]
    as_dealt = [one for one in (piles, rows) if one.position.face_down == game.face_down]
    return as_dealt if len(as_dealt) == 1 and marks_face_down([line.pile for line in text.tableau]) else [piles, rows]


def _as_keyed_piles(game: GameLayout, text: TypedText) -> Interpretation:
    """Whatever their keys say, lines that make no position as piles and a new deal as rows are that deal."""
    try:
        return _as_piles(game, text, [])
    except BadInputError:
        rows = _attempt_rows(game, text)
        if isinstance(rows, Interpretation) and game.deal_match(rows.position):
            return rows
        raise


def _as_piles(game: GameLayout, text: TypedText, blank_lines: list[int]) -> Interpretation:
    empty = _empty_piles(game, text, blank_lines)
    piles = {line.number: line.pile for line in text.tableau} | {at: WrittenPile(f"line {at}", []) for at in empty}
    found = interpret_piles(game, text.with_tableau(game, [piles[number] for number in sorted(piles)]))
    if not empty:
        return found
    return found.assuming(f"Each blank line was read as an empty pile: {plural(len(empty), 'line')} {listed(empty)}.")


def _empty_piles(game: GameLayout, text: TypedText, blank_lines: list[int]) -> list[int]:
    """PySol writes an empty pile as a blank line. Without its headers, only one between two piles can be meant so."""
    lacking, lines = len(game.sizes) - len(text.tableau), text.tableau
    if lacking <= 0 or not lines or text.has_keys or not (game.columns and text.is_solver_style):
        return []
    if text.last_header_line:
        return [number for number in blank_lines if number > text.last_header_line][:lacking]
    between = [number for number in blank_lines if lines[0].number < number < lines[-1].number]
    return between if len(between) == lacking else []


def _as_rows(game: GameLayout, text: TypedText) -> Interpretation:
    choices = piles_in(text.tableau, game.columns, text.has_our_headings and text.declared_layout() == ROWS)
    outcomes = [_attempt(partial(_from_rows, game, text, choice)) for choice in choices]
    found = [outcome for outcome in outcomes if isinstance(outcome, Interpretation)]
    if not found:
        raise next(outcome for outcome in outcomes if isinstance(outcome, BadInputError))
    if len(found) > 1 and not choices[0].is_lined_up:
        raise NotationError(f"the short rows could lie at the left, or as {game.name} deals them{HOW_TO_MARK}")
    return found[0]


def _from_rows(game: GameLayout, text: TypedText, rows: RowsAsPiles) -> Interpretation:
    piles = rows.piles
    found = interpret_piles(game, text.with_tableau(game, piles))
    if game.deal_match(found.position) is DealMatch.EXACT and any(game.face_down) and not marks_face_down(piles):
        for pile, hidden in zip(piles, game.face_down, strict=True):
            pile.entries[:hidden] = [entry._replace(face_down=True) for entry in pile.entries[:hidden]]
        note = f"No card is in brackets, so those that {game.name} deals face down were read so."
        found = interpret_piles(game, text.with_tableau(game, piles)).assuming(note)
    if rows.is_lined_up:
        return found
    if marks_face_down(piles) and found.position.face_down != game.face_down:
        raise NotationError(f"this is no new deal of {game.name}, so its short rows must show their gaps{HOW_TO_MARK}")
    note = f"The short rows were laid on the piles that {game.name} deals that long."
    return found._replace(assumptions=(*found.assumptions, note))
