"""Reads a text of lines, with keys or without: ours, as people write it, and the boards of fc-solve and PySol."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from core.cards import UNSEEN, suit_of
from core.errors import NotationError, quoted
from core.notation.keys import (
    AREAS,
    BOARD_HEADERS,
    ONE_CARD_EACH,
    PILE_WORDS,
    LineKey,
    heads_columns,
    key_of,
    why_no_key,
)
from core.notation.lines import TextLine
from core.notation.listing import Header, Line, Listing, WrittenCard, foundation_up_to, has_piles
from core.notation.spelling import Placed, placed_entries, read_entries, written_out
from core.rules import Rules
from core.rules.model.position import Area
from core.rules.model.words import Family
from core.rules.play.validity import bases_of

_SUIT_AND_COUNT = re.compile(r"\b[SHCD]-\w", re.IGNORECASE)
_EMPTY_SUIT = re.compile(r"\b[SHCD]-0\b", re.IGNORECASE)
_OUR_HEADS = re.compile(r"t1 {2,}t2\b")
_STRAY_COLONS = re.compile(r'^[:,; \t"“”]*')


class TableLine(NamedTuple):
    """A line of the tableau, which may yet be a pile or a row."""

    number: int
    text: str
    placed: list[Placed]
    # Exactly as in the file. It is empty where that does not show where each card lies, as with ??x3.
    raw: str

    @property
    def line(self) -> Line:
        return Line(f"line {self.number}", [placed.entry for placed in self.placed])


@dataclass
class Transcript:
    """What the lines say before the game is known."""

    # All but the tableau, and the foundations that may be given by their top cards.
    listing: Listing = field(default_factory=Listing)
    tableau: list[TableLine] = field(default_factory=list)
    foundations: list[Line] = field(default_factory=list)
    # It has none of our keys for the tableau or the stock, and so is written as fc-solve and PySol write.
    is_board: bool = True
    # Every line of the tableau has a key.
    has_keys: bool = False
    # Keys or another program's signs mark the lines as piles; a line that heads the columns marks them as rows.
    says_piles: bool = False
    says_rows: bool = False
    # The columns are headed as `format_table` heads them, which puts every card under its pile.
    has_our_heads: bool = False
    # The keys have a word such as `column`, which nobody would use for the rows of a pyramid.
    names_piles: bool = False
    # The line of the last of another program's headers, or 0.
    last_header: int = 0
    # Which lines of the tableau follow the stock without a key, and so may be the rest of it.
    after_stock: range = range(0)
    # For a message: the first line without a key that was read as the rest of another.
    run_on: str = ""

    def listing_for(self, rules: Rules, tableau: list[Line]) -> Listing:
        listing = Listing({**self.listing.lines, Area.TABLEAU: tableau}, self.listing.settings)
        listing.abridged = self.is_board and has_piles(rules) and bool(self.foundations)
        listing.lines[Area.FOUNDATION] = sorted(
            [
                *listing.lines[Area.FOUNDATION],
                *(pile for line in self.foundations for pile in self._piles(line, rules)),
            ],
            key=lambda line: (len(line.where), line.where),
        )
        return listing.copy()

    def _piles(self, line: Line, rules: Rules) -> list[Line]:
        """`foundations` lists the top card of each, or in our text the cards of one."""
        cards, builds = line.cards, rules.family is Family.BUILD
        lists_tops = self.is_board or (builds and len(set(map(suit_of, cards))) == len(cards) and UNSEEN not in cards)
        if not (has_piles(rules) and lists_tops and (cards or self.is_board)):
            return [line]
        if UNSEEN in cards:
            raise NotationError(
                f"{line.where}: the top card of a foundation shows, so it must be named and cannot be ??"
            )
        counts_up = builds and len(bases_of(rules)) == 1
        return [Line(line.where, foundation_up_to(top, rules) if counts_up else [WrittenCard(top)]) for top in cards]


def read_transcript(lines: list[TextLine], has_tableau: bool = True) -> Transcript:
    """In a game with no tableau, a line without a key can only be the rest of another."""
    return _Transcriber(lines, has_tableau).read()


class _Transcriber:
    def __init__(self, lines: list[TextLine], has_tableau: bool) -> None:
        self._lines = [line for line in lines if not heads_columns(line.text)]
        has_heads = len(self._lines) < len(lines)
        headings = {line.number for line, below in pairwise(self._lines) if _heads_numbered_piles(line, below)}
        self._lines = [line for line in self._lines if line.number not in headings]
        self._keys: list[LineKey | None] = []
        piles: list[LineKey] = []
        for line in self._lines:
            self._keys.append(key := key_of(line.text, len(piles)))
            if key and key.area is Area.TABLEAU:
                piles.append(key)
        # A lone `tableau:` heads the lines under it.
        has_keys = len(piles) > 1 or any(key.number is not None for key in piles)
        self._transcript = Transcript(
            is_board=not any(key and key.word in ("tableau", "stock") for key in self._keys),
            has_keys=has_keys,
            says_piles=has_keys and any(key.names_a_pile for key in piles),
            says_rows=has_heads,
            has_our_heads=has_heads and any(_OUR_HEADS.match(line.text) for line in lines),
            names_piles=any(key.word in PILE_WORDS for key in piles),
        )
        self._needs_key_for_tableau = bool(piles) or not has_tableau
        self._first_numbers: dict[Area, int] = {}
        # The key that a line without one may go on from, and how many lines of the tableau came before it.
        self._last: LineKey | None = None
        self._piles_above = 0

    def read(self) -> Transcript:
        for line, key in zip(self._lines, self._keys, strict=True):
            try:
                if key:
                    self._read_keyed(line, key)
                else:
                    self._read_bare(line)
            except NotationError as error:
                raise NotationError(f"{line.where}: {error}") from None
        return self._transcript

    def _read_keyed(self, line: TextLine, key: LineKey) -> None:
        transcript = self._transcript
        self._last, self._piles_above = key, len(transcript.tableau)
        value = line.text[key.end :]
        if key.area is None:
            if key.word in transcript.listing.settings:
                raise NotationError(f"`{key.word}` was already given on {transcript.listing.settings[key.word].where}")
            transcript.listing.settings[key.word] = Header(line.where, value.strip(':,;| \t"“”'))
        elif key.area is Area.TABLEAU:
            self._check_order(key, len(transcript.tableau))
            is_heading = not transcript.has_keys and not value.strip(": ") and line is not self._lines[-1]
            if not is_heading:
                transcript.tableau.append(_table_line(line, key.end))
        else:
            self._read_area(line, key, key.area, value.strip(":,; \t"))

    def _read_area(self, line: TextLine, key: LineKey, area: Area, value: str) -> None:
        transcript = self._transcript
        has_tops = area is Area.FOUNDATION and key.word in BOARD_HEADERS
        lines = transcript.foundations if has_tops else transcript.listing.lines[area]
        if transcript.is_board and key.word in BOARD_HEADERS:
            transcript.last_header = line.number
            transcript.says_piles |= key.word == "talon" or bool(has_tops and _SUIT_AND_COUNT.search(value))
            # As in fc-solve, a repeated header replaces the earlier one.
            lines.clear()
        self._check_order(key, len(lines))
        entries = read_entries(_EMPTY_SUIT.sub("", value) if has_tops else value)
        if key.word in ONE_CARD_EACH or (key.word.startswith("free") and key.number is None):
            lines.extend(Line(line.where, [entry]) for entry in entries)
        else:
            lines.append(Line(line.where, entries))
        if area is Area.STOCK:
            transcript.after_stock = range(len(transcript.tableau), len(transcript.tableau))

    def _check_order(self, key: LineKey, count: int) -> None:
        if key.number is None or key.area is None:
            return
        due = count + self._first_numbers.setdefault(key.area, 1 if count else min(key.number, 1))
        if key.number != due:
            noun = key.word if len(key.word) > 1 else key.area.name.lower()
            raise NotationError(f"{noun} {key.number} is out of order: {noun} {due} is next")

    def _read_bare(self, line: TextLine) -> None:
        transcript, last = self._transcript, self._last
        word, colon, _ = line.text.partition(":")
        if colon and word:
            raise NotationError(why_no_key(word.strip()))
        if not colon and last and last.area and self._runs_on(last):
            self._extend(last.area, line)
        elif transcript.has_keys:
            raise NotationError(f"{quoted(line.text)} needs a key and a colon, as in `tableau: (6S) 8C 7D`")
        else:
            transcript.says_piles |= bool(colon)
            transcript.tableau.append(_table_line(line, len(colon)))
            if last and last.area is Area.STOCK:
                transcript.after_stock = range(transcript.after_stock.start, len(transcript.tableau))

    def _runs_on(self, last: LineKey) -> bool:
        """Whether the tableau is known to be elsewhere than on the lines that follow this key."""
        transcript = self._transcript
        if last.word in BOARD_HEADERS and last.area is not Area.STOCK:
            return False
        if transcript.has_keys or last.area is Area.TABLEAU:
            return transcript.has_keys
        return self._needs_key_for_tableau or (self._piles_above > 0 and last.word != "talon")

    def _extend(self, area: Area, line: TextLine) -> None:
        transcript = self._transcript
        if area is Area.TABLEAU:
            transcript.tableau[-1] = transcript.tableau[-1]._replace(raw="")
            transcript.tableau[-1].placed.extend(_table_line(line, 0).placed)
            onto = f"line {transcript.tableau[-1].number}"
        elif transcript.listing.lines[area]:
            onto, entries = transcript.listing.lines[area][-1]
            entries.extend(read_entries(line.text))
        else:
            raise NotationError(f"{quoted(line.text)} needs a key and a colon, as in `cell: 8C`")
        transcript.run_on = transcript.run_on or f"{line.where} has no key, so it was read as the rest of {onto}"


def _heads_numbered_piles(line: TextLine, below: TextLine) -> bool:
    first = key_of(below.text) if AREAS.get(line.text.rstrip(": ").lower()) is Area.TABLEAU else None
    return first is not None and first.area is Area.TABLEAU and first.number in (0, 1)


def _table_line(line: TextLine, key_end: int) -> TableLine:
    """Spaces stand in for the key, so that the cards keep their columns."""
    text = line.whole.rstrip(": ")
    if key_end:
        end = line.whole.index(line.text) + key_end
        text = " " * end + _STRAY_COLONS.sub(lambda found: found[0].replace(":", " "), text[end:])
    in_full = written_out(text)
    return TableLine(line.number, in_full, list(placed_entries(in_full)), line.raw if in_full == text else "")
