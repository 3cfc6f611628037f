"""The lines of a typed text, and the title that may stand above them."""

import re

from core.errors import nearest
from core.notation.listing import AREAS, SETTINGS, looks_like_cards
from core.text.reading import split_lines, tidy

NumberedLine = tuple[int, str]

_KEYS = (*AREAS, *SETTINGS, "founds", "freecells", "fc", "talon")
_RULE = re.compile(r"```.*|[-=_*]{3,}")
_CARD_FREE_LINES = 3


def content_lines(text: str) -> list[NumberedLine]:
    """The lines that say something: no comments, blank lines, empty spreadsheet rows, rules or Markdown fences."""
    lines = (tidy(line).partition("#")[0].strip().strip(",; \t") for line in split_lines(text))
    return [(number, line) for number, line in enumerate(lines, 1) if line.strip() and not _RULE.fullmatch(line)]


def split_heading(lines: list[NumberedLine]) -> tuple[str, list[NumberedLine]]:
    """The title, and the lines below it and its subtitles."""
    start = 0
    while start < min(len(lines), _CARD_FREE_LINES) and _is_heading(lines[start][1]):
        start += 1
    return lines[0][1] if start else "", lines[start:]


def _is_heading(line: str) -> bool:
    """Anything that looks like a pile or a setting, even a mistyped one, is not."""
    key, colon, value = line.partition(":")
    if not colon:
        key, *rest = re.split(r"[\t,;=]", line, maxsplit=1)
        return not looks_like_cards(line) and line != "-" and not (rest and key.strip().lower() in _KEYS)
    word = key.strip()
    return bool(word) and not looks_like_cards(value) and not (word.isalpha() and nearest(word, _KEYS))
