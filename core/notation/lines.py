"""The lines of a typed text, and the title that may stand above them."""

import re
from typing import NamedTuple

from core.notation.keys import heads_columns, key_of, resembles_key
from core.notation.spelling import looks_like_cards
from core.rules.model.position import Area
from core.text.reading import as_typed, split_lines

_RULE = re.compile(r"```.*|[-=_*]{3,}|[-: ]*+[+|][-:+| ]*+")
_NUMBER_SIGN = re.compile(r"^(\s*+[a-z]++ *+)#(?=[0-9]{1,2} ?:)", re.IGNORECASE)
_CARD_FREE_LINES = 3


class TextLine(NamedTuple):
    number: int
    # Without the spaces and empty cells round it.
    text: str
    # With them, as they say which column a card stands in.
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


def blank_lines(text: str) -> list[int]:
    """The numbers of the lines with nothing on them. What follows the last line break is no line."""
    return [number for number, line in enumerate(split_lines(text)[:-1], 1) if not as_typed(line).strip(",; \t")]


def split_heading(lines: list[TextLine]) -> tuple[str, list[TextLine]]:
    """The title, and the lines below it and its subtitles."""
    start = 0
    while start < min(len(lines), _CARD_FREE_LINES) and _is_heading(lines[start].text):
        start += 1
    return lines[0].text if start else "", lines[start:]


def _is_heading(line: str) -> bool:
    """Anything that looks like a pile or a setting, even a mistyped one, is not."""
    word, colon, value = line.partition(":")
    key = key_of(line)
    if heads_columns(line) or line == "-" or looks_like_cards(value if colon else line):
        return False
    if key and key.word and key.area is Area.TABLEAU and key.number in (0, 1):
        return False
    # FreeCell is a game as well as a key.
    if key and key.word != "freecell" and (line[key.end - 1] in ":=\t,;|" or looks_like_cards(line[key.end :])):
        return False
    return not colon or bool(word.strip() and not resembles_key(word.strip()))
