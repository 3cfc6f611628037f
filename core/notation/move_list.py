"""Reads a list of moves: typed, or as `bozo solve` prints it with or without --json."""

import re
from functools import lru_cache

from core.errors import NotationError
from core.notation.lines import content_lines
from core.rules.model.moves import Move, parse_move
from core.text.reading import MOST_MOVE_CHARACTERS, check_size, parse_json

MOVES_HEADING = "Moves:"

_ARROW = re.compile("->|→")
_SPACED_SIGN = re.compile(" ?([>+:]) ?")
_NUMBERING = re.compile(r"^[0-9]+[.)]")


def parse_moves(text: str) -> list[Move]:
    check_size(len(text), MOST_MOVE_CHARACTERS)
    is_json = text.lstrip("\ufeff \t\r\n").startswith(("[", "{"))
    parse = lru_cache(maxsize=None)(parse_move)
    moves: list[Move] = []
    for where, word in _json_words(text) if is_json else _typed_words(text):
        try:
            moves.append(parse(word))
        except NotationError as error:
            raise NotationError(f"{where}move {len(moves) + 1}: {error}") from None
    return moves


def _json_words(text: str) -> list[tuple[str, str]]:
    content = parse_json(text)
    words = content.get("moves") if isinstance(content, dict) else content
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        raise NotationError('JSON moves are a list such as ["t3>t5", "draw"], alone or under "moves"')
    return [("", word) for word in words]


def _typed_words(text: str) -> list[tuple[str, str]]:
    lines = content_lines(text)
    start = next((after for after, line in enumerate(lines, 1) if line.text.lower() == MOVES_HEADING.lower()), 0)
    words = []
    for number, line, *_ in lines[start:]:
        spaced = " ".join(_ARROW.sub(">", line).replace(",", " ").replace(";", " ").split())
        unnumbered = (_NUMBERING.sub("", word) for word in _SPACED_SIGN.sub(r"\1", spaced).split())
        words += [(f"line {number}, ", word) for word in unnumbered if word]
    return words
