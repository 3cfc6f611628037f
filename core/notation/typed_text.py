"""Sorts the lines of a typed position into areas: ours, as people write it, and the boards of fc-solve and PySol."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from core.cards import UNSEEN, make_card, rank_of, suit_of
from core.errors import NotationError, quoted
from core.notation.lines import PILE_WORDS, SOLVER_HEADERS, LineKey, TextLine, is_column_headings, keyed, why_no_key
from core.notation.spelling import PlacedCard, expand_counts, placed_entries, read_entries
from core.notation.written import GameLayout, Setting, WrittenCard, WrittenPile, WrittenPosition, errors_at
from core.rules import Area
from core.rules.model.words import Family
from core.rules.play.validity import bases_of

ROWS, PILES = "rows", "piles"

_SUIT_AND_COUNT = re.compile(r"\b[SHCD]-\w", re.IGNORECASE)
_EMPTY_SUIT = re.compile(r"\b[SHCD]-0\b", re.IGNORECASE)
_OUR_HEADINGS = re.compile(r"t1 {2,}t2\b")
_STRAY_COLONS = re.compile(r'^[:,; \t"“”]*')


class TableauLine(NamedTuple):
    """A line of the tableau, which may yet be a pile or a row."""

    number: int
    text: str
    placed: list[PlacedCard]
    # Exactly as in the file. It is empty where that does not show where each card lies, as with ??x3.
    raw: str

    @property
    def pile(self) -> WrittenPile:
        return WrittenPile(f"line {self.number}", [placed.entry for placed in self.placed])


@dataclass
class TypedText:
    """What the lines say before the game is known."""

    # All but the tableau, and the foundations that may be given by their top cards alone.
    written: WrittenPosition = field(default_factory=WrittenPosition)
    tableau: list[TableauLine] = field(default_factory=list)
    foundations: list[WrittenPile] = field(default_factory=list)
    # It has neither of our keys `tableau` and `stock`, and so is written as fc-solve and PySol write.
    is_solver_style: bool = True
    # Every line of the tableau has a key.
    has_keys: bool = False
    # Keys or another program's signs mark the lines as piles; a line that heads the columns marks them as rows.
    says_piles: bool = False
    says_rows: bool = False
    # The columns are headed as `format_table` heads them, so every card stands under its pile.
    has_our_headings: bool = False
    # The keys have a word such as `column`, which nobody would use for the rows of a pyramid.
    has_pile_words: bool = False
    # The number of the last line that has another program's header, or 0.
    last_header_line: int = 0
    # Which lines of the tableau follow the stock without a key, and so may be the rest of it.
    after_stock: range = range(0)
    # The end of an error message, about the first line without a key that was read as the rest of another.
    continuation_note: str = ""

    def declared_layout(self) -> str:
        """ROWS or PILES if a `layout:` line says so, and otherwise empty."""
        where, text = self.written.settings.get("layout", ("", ""))
        layout = {"row": ROWS, "pile": PILES, "column": PILES}.get(text.lower().removesuffix("s"), "")
        if where and not layout:
            raise NotationError(f"{where}: the layout is rows or piles, not {quoted(text)}")
        return layout

    def with_tableau(self, game: GameLayout, tableau: list[WrittenPile]) -> WrittenPosition:
        """The whole position in one game, once the lines of the tableau have been made into piles."""
        foundations = [pile for line in self.foundations for pile in self._foundations_in(line, game)]
        foundations[:0] = self.written.areas[Area.FOUNDATION]
        foundations.sort(key=lambda pile: (len(pile.where), pile.where))
        omits_played_cards = self.is_solver_style and game.suits_other_programs and bool(self.foundations)
        areas = {**self.written.areas, Area.TABLEAU: tableau, Area.FOUNDATION: foundations}
        return WrittenPosition(areas, self.written.settings, omits_played_cards)

    def _foundations_in(self, line: WrittenPile, game: GameLayout) -> list[WrittenPile]:
        """A `foundations` line lists the top card of each, or in our text it may list the cards of one."""
        rules, cards = game.rules, line.cards
        builds, bases = rules.family is Family.BUILD, bases_of(rules)
        is_one_per_suit = builds and len(set(map(suit_of, cards))) == len(cards) > 0 and UNSEEN not in cards
        if not (game.suits_other_programs and (self.is_solver_style or is_one_per_suit)):
            return [line]
        if UNSEEN in cards:
            problem = "the top card of a foundation shows, so it must be named and cannot be ??"
            raise NotationError(f"{line.where}: {problem}")
        piles = []
        for top in cards:
            height = (rank_of(top) - bases[0]) % rules.ranks if builds and len(bases) == 1 else 0
            under = [make_card((bases[0] - 1 + step) % rules.ranks + 1, suit_of(top)) for step in range(height)]
            piles.append(WrittenPile(line.where, list(map(WrittenCard, [*under, top]))))
        return piles


class LineReader:
    """In a game with no tableau, a line without a key can only be the rest of another."""

    def __init__(self, lines: list[TextLine], has_tableau: bool = True) -> None:
        body = [line for line in lines if not is_column_headings(line.text)]
        has_headings = len(body) < len(lines)
        self._lines = keyed(body)
        keys = [key for _, key in self._lines if key]
        piles = [key for key in keys if key.area is Area.TABLEAU]
        # A lone `tableau:` heads the lines under it.
        has_keys = len(piles) > 1 or any(key.number is not None for key in piles)
        self._text = TypedText(
            is_solver_style=not any(key.word in ("tableau", "stock") for key in keys),
            has_keys=has_keys,
            says_piles=has_keys and any(key.names_a_pile for key in piles),
            says_rows=has_headings,
            has_our_headings=has_headings and any(_OUR_HEADINGS.match(line.text) for line in lines),
            has_pile_words=any(key.word in PILE_WORDS for key in piles),
        )
        self._needs_key_for_tableau = bool(piles) or not has_tableau
        self._first_numbers: dict[Area, int] = {}
        # The latest key, which a line without one may continue, and how many lines of the tableau came before it.
        self._last: LineKey | None = None
        self._piles_above = 0

    def read(self) -> TypedText:
        for line, key in self._lines:
            with errors_at(line.where):
                if key:
                    self._read_keyed(line, key)
                else:
                    self._read_bare(line)
        return self._text

    def _read_keyed(self, line: TextLine, key: LineKey) -> None:
        text = self._text
        self._last, self._piles_above = key, len(text.tableau)
        value = line.text[key.end :]
        if key.area is None:
            if key.word in text.written.settings:
                raise NotationError(f"`{key.word}` was already given on {text.written.settings[key.word].where}")
            text.written.settings[key.word] = Setting(line.where, value.strip(':,;| \t"“”'))
        elif key.area is Area.TABLEAU:
            self._check_order(key, len(text.tableau))
            is_heading = not text.has_keys and not value.strip(": ") and line is not self._lines[-1][0]
            if not is_heading:
                text.tableau.append(_tableau_line(line, key.end))
        else:
            self._read_area(line, key, key.area, value.strip(":,; \t"))

    def _read_area(self, line: TextLine, key: LineKey, area: Area, value: str) -> None:
        text = self._text
        has_tops = area is Area.FOUNDATION and key.word in SOLVER_HEADERS
        lines = text.foundations if has_tops else text.written.areas[area]
        if text.is_solver_style and key.word in SOLVER_HEADERS:
            text.last_header_line = line.number
            text.says_piles |= key.word == "talon" or bool(has_tops and _SUIT_AND_COUNT.search(value))
            # As in fc-solve, a repeated header replaces the earlier one.
            lines.clear()
        self._check_order(key, len(lines))
        pile = WrittenPile(line.where, read_entries(_EMPTY_SUIT.sub("", value) if has_tops else value))
        lines += pile.one_card_each() if key.lists_one_card_each else [pile]
        if area is Area.STOCK:
            text.after_stock = range(len(text.tableau), len(text.tableau))

    def _check_order(self, key: LineKey, count: int) -> None:
        if key.number is None or key.area is None:
            return
        expected = count + self._first_numbers.setdefault(key.area, 1 if count else min(key.number, 1))
        if key.number != expected:
            noun = key.word if len(key.word) > 1 else key.area.name.lower()
            raise NotationError(f"{noun} {key.number} is out of order: {noun} {expected} is next")

    def _read_bare(self, line: TextLine) -> None:
        text, last = self._text, self._last
        word, colon, _ = line.text.partition(":")
        if colon and word:
            raise NotationError(why_no_key(word.strip()))
        if not colon and last and last.area and self._continues(last):
            self._extend(last.area, line)
        elif text.has_keys:
            raise NotationError(f"{quoted(line.text)} needs a key and a colon, as in `tableau: (6S) 8C 7D`")
        else:
            text.says_piles |= bool(colon)
            text.tableau.append(_tableau_line(line, len(colon)))
            if last and last.area is Area.STOCK:
                text.after_stock = range(text.after_stock.start, len(text.tableau))

    def _continues(self, last: LineKey) -> bool:
        """Whether a line without a key continues this one, because the tableau is known to be elsewhere."""
        text = self._text
        if last.word in SOLVER_HEADERS and last.area is not Area.STOCK:
            return False
        if text.has_keys or last.area is Area.TABLEAU:
            return text.has_keys
        return self._needs_key_for_tableau or (self._piles_above > 0 and last.word != "talon")

    def _extend(self, area: Area, line: TextLine) -> None:
        text = self._text
        if area is Area.TABLEAU:
            text.tableau[-1] = text.tableau[-1]._replace(raw="")
            text.tableau[-1].placed.extend(_tableau_line(line, 0).placed)
            onto = f"line {text.tableau[-1].number}"
        elif text.written.areas[area]:
            onto, entries = text.written.areas[area][-1]
            entries.extend(read_entries(line.text))
        else:
            raise NotationError(f"{quoted(line.text)} needs a key and a colon, as in `cell: 8C`")
        if not text.continuation_note:
            text.continuation_note = f"; {line.where} has no key, so it was read as the rest of {onto}"


def _tableau_line(line: TextLine, key_end: int) -> TableauLine:
    """Spaces stand in for the key, so that the cards keep their columns."""
    text = line.whole.rstrip(": ")
    if key_end:
        end = line.whole.index(line.text) + key_end
        text = " " * end + _STRAY_COLONS.sub(lambda found: found[0].replace(":", " "), text[end:])
    in_full = expand_counts(text)
    return TableauLine(line.number, in_full, list(placed_entries(in_full)), line.raw if in_full == text else "")
