"""Splits a text into lines, and recognises a title and the key that says what each line lists."""

import re
from itertools import pairwise
from typing import NamedTuple

from core.errors import did_you_mean, nearest, quoted
from core.notation.spelling import looks_like_cards, starts_with_card
from core.rules import Area
from core.text.reading import as_typed, split_lines

_SETTINGS = ("game", "pass", "base", "compared", "seed", "layout")
# The headers of fc-solve and PySol.
SOLVER_HEADERS = ("foundations", "founds", "found", "freecells", "fc", "talon")
_SEVERAL_CELLS = ("cells", "freecells", "free cells", "fc")
PILE_WORDS = ("tableau pile", "pile", "piles", "column", "columns", "col", "stack", "cascade")

_SYNONYMS = {
    Area.TABLEAU: ("tableau", *PILE_WORDS, "row"),
    Area.FOUNDATION: ("foundation", "foundations", "founds", "found"),
    Area.CELL: ("cell", "freecell", "free cell", *_SEVERAL_CELLS),
    Area.RESERVE: ("reserve", "reserves"),
    Area.STOCK: ("stock", "deck", "talon", "draw pile"),
    Area.WASTE: ("waste",),
    Area.DISCARD: ("discard", "discards"),
}
_AREAS = {word: area for area, words in _SYNONYMS.items() for word in words}
_OUR_KEYS = (*(area.name.lower() for area in Area), *_SETTINGS)
_WORDS = "|".join(sorted([*_AREAS, *_SETTINGS], key=len, reverse=True))
# A spreadsheet puts a tab or a comma where the colon goes.
# A count may follow the key, as in `Stock (24):`. As in a move, t3 is the third pile.
_NAMED = re.compile(
    rf"(?:[-*•] )?(?:(?P<word>{_WORDS})(?![a-z])"
    r"(?: *+(?P<number>[0-9]{0,3}) *+(?:\([0-9]+(?: cards?)?\) *+)?[:=\t,;|]|(?= )|$)"
    r"|(?P<letter>[tfcr])(?P<slot>[0-9]{1,2})(?: *+[:=]|(?<=t[0-9])[\t,;|]|(?<=t[0-9]{2})[\t,;|]))",
    re.IGNORECASE | re.ASCII,
)
_NUMBER = re.compile(r"([0-9]{1,2})(?: *+([:.)=\t,;|])|(?= )|$)")
_LABEL = re.compile(r"([a-z]*) ?([0-9]+)|\b([a-z])\b", re.IGNORECASE)
_BETWEEN_LABELS = ' ,;:|"\t'
_FEWEST_COLUMNS = 3
_RULE = re.compile(r"```.*|[-=_*]{3,}|[-: ]*+[+|][-:+| ]*+")
_NUMBER_SIGN = re.compile(r"^(\s*+[a-z]++ *+)#(?=[0-9]{1,2} ?:)", re.IGNORECASE)
_MOST_TITLE_LINES = 3


class LineKey(NamedTuple):
    # In lower case. It is empty where a number stands alone.
    word: str
    # None for a setting.
    area: Area | None
    number: int | None
    # Where the rest of the line begins.
    end: int
    # False for `row` and for a spreadsheet's row number, since those may be rows of the table as well as piles.
    names_a_pile: bool = False

    @property
    def lists_one_card_each(self) -> bool:
        """Whether the line has a card for each of several cells."""
        return self.word in _SEVERAL_CELLS or (self.word.startswith("free") and self.number is None)


def key_of(line: str, piles_so_far: int = 0) -> LineKey | None:
    if found := _NAMED.match(line):
        word = (found["word"] or found["letter"]).lower()
        area = Area(word) if found["letter"] else _AREAS.get(word)
        digits, end = found["number"] or found["slot"], found.end()
        if area and not digits and (numbered := _leading_number(line[end:].lstrip(), piles_so_far)):
            digits, end = numbered[1], len(line) - len(line[end:].lstrip()) + numbered.end()
        return LineKey(word, area, int(digits) if digits else None, end, area is Area.TABLEAU and word != "row")
    if found := _leading_number(line, piles_so_far):
        return LineKey("", Area.TABLEAU, int(found[1]), found.end(), found[2] == ":")
    return None


def _leading_number(text: str, piles_so_far: int) -> re.Match[str] | None:
    """A pile's number. Without a colon it must be the next one and precede cards, or it is a rank lacking its suit."""
    found = _NUMBER.match(text)
    if not found or found[2] == ":":
        return found
    rest = text[found.end() :]
    is_next = int(found[1]) == piles_so_far + 1 and not starts_with_card(text)
    return found if is_next and (not rest.strip("-, \t") or looks_like_cards(rest)) else None


def is_column_headings(line: str) -> bool:
    """Whether the line only numbers or letters the columns of a table."""
    could_be_labels = len(line) < 1000 and _LABEL.match(line.lstrip(_BETWEEN_LABELS)) and not starts_with_card(line)
    labels = _LABEL.findall(line) if could_be_labels else []
    # Two bare numbers or letters could be anything, but `format_table` heads two piles with t1 and t2.
    fewest = 2 if line.startswith("t1 ") else _FEWEST_COLUMNS
    if len(labels) < fewest or _LABEL.sub("", line).strip(_BETWEEN_LABELS) or len({one[0] for one in labels}) > 1:
        return False
    places = [int(number) if number else ord(letter.lower()) - ord("a") for _, number, letter in labels]
    return places[0] in (0, 1) and places == list(range(places[0], places[0] + len(places)))


def why_no_key(word: str) -> str:
    bare = word.rstrip("0123456789 ")
    advice = did_you_mean(bare, [*_AREAS, *_SETTINGS]) or f"; the keys are {', '.join(_OUR_KEYS)}"
    return f"{quoted(word)} is not a key{advice}"


class TextLine(NamedTuple):
    number: int
    # Without the spaces and empty cells round it.
    text: str
    # With those spaces and cells, which say which column a card stands in.
    whole: str
    # Exactly as in the file, with its wide and invisible characters.
    raw: str

    @property
    def where(self) -> str:
        return f"line {self.number}"


def content_lines(text: str) -> list[TextLine]:
    """The lines that say something: no comments, blank lines, empty spreadsheet rows, rules or Markdown fences."""
    lines = []
    # Quotes are a spreadsheet's, round a cell.
    for number, line in enumerate(split_lines(text), 1):
        whole = _NUMBER_SIGN.sub(r"\1 ", as_typed(line).replace('"', " ")).partition("#")[0]
        inner = whole.strip().strip(",;| \t")
        if inner.strip() and not _RULE.fullmatch(inner):
            lines.append(TextLine(number, inner, whole, line))
    return lines


def keyed(lines: list[TextLine]) -> list[tuple[TextLine, LineKey | None]]:
    """Each line with its key, if it has one. A heading such as `Columns:` above numbered piles is left out."""
    headings = {line for line, below in pairwise(lines) if _heads_numbered_piles(line, below)}
    found, piles_so_far = [], 0
    for line in lines:
        if line not in headings:
            key = key_of(line.text, piles_so_far)
            found.append((line, key))
            piles_so_far += key is not None and key.area is Area.TABLEAU
    return found


def _heads_numbered_piles(line: TextLine, below: TextLine) -> bool:
    first = key_of(below.text) if line.text.rstrip(": ").lower() in _SYNONYMS[Area.TABLEAU] else None
    return first is not None and first.area is Area.TABLEAU and first.number in (0, 1)


def blank_lines(text: str) -> list[int]:
    """The numbers of the lines with nothing on them. What follows the last line break is no line."""
    return [number for number, line in enumerate(split_lines(text)[:-1], 1) if not as_typed(line).strip(",; \t")]


def split_title(lines: list[TextLine]) -> tuple[str, list[TextLine]]:
    """The title, and the lines below it and its subtitles."""
    start = 0
    while start < min(len(lines), _MOST_TITLE_LINES) and _is_title(lines[start].text):
        start += 1
    return lines[0].text if start else "", lines[start:]


def _is_title(line: str) -> bool:
    """Anything that looks like a pile or a setting, even a mistyped one, is not."""
    word, colon, value = line.partition(":")
    key = key_of(line)
    if is_column_headings(line) or line == "-" or looks_like_cards(value if colon else line):
        return False
    if key and key.word and key.area is Area.TABLEAU and key.number in (0, 1):
        return False
    # FreeCell is a game as well as a key.
    if key and key.word != "freecell" and (line[key.end - 1] in ":=\t,;|" or looks_like_cards(line[key.end :])):
        return False
    word = word.strip()
    return not colon or bool(word and not (word.isalpha() and nearest(word, (*_OUR_KEYS, *SOLVER_HEADERS))))
