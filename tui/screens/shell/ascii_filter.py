"""Replaces every character outside ASCII on its way to the terminal, for the Plain ASCII setting."""

import unicodedata
from functools import lru_cache

from rich.cells import cell_len
from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

_REPLACEMENTS = {
    character: replacement
    for replacement, characters in {
        "-": "─━═╌╍┄╴╶╸╺▔–—−·",
        "|": "│┃║╎╏┆▏▕▎▊",
        "_": "▁",
        ".": "…░",
        "*": "•●★",
        "o": "○",
        "<": "←◀‹≤",
        ">": "→▶›≥",
        "^": "↑▲",
        "v": "↓▼✓",
        "x": "×✗",
        "~": "≈±",
        "'": "‘’",
        '"': "“”",
        "S": "♠",
        "H": "♥",
        "C": "♣",
        "D": "♦",
        " ": "\u2800",
    }.items()
    for character in characters
}


@lru_cache(maxsize=1024)
def _replacement(character: str) -> str:
    """ASCII that takes as many cells as the character does."""
    if character in _REPLACEMENTS:
        return _REPLACEMENTS[character]
    for first, last, replacement in (("\u2500", "\u257f", "+"), ("\u2580", "\u259f", "#"), ("\u2801", "\u28ff", "*")):
        if first <= character <= last:
            return replacement
    plain = unicodedata.normalize("NFKD", character)[0]
    return (plain if plain.isascii() else "?") * cell_len(character)


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            segment if segment.text.isascii() else Segment("".join(map(_replacement, segment.text)), segment.style)
            for segment in segments
        ]
