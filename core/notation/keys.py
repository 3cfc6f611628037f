"""The words and numbers that begin a line and say what it lists."""

import re
from typing import NamedTuple

from core.errors import did_you_mean, nearest, quoted
from core.notation.spelling import looks_like_cards, starts_with_card
from core.rules.model.position import Area

SETTINGS = ("game", "pass", "base", "compared", "seed", "layout")
# The headers of fc-solve and PySol.
BOARD_HEADERS = ("foundations", "founds", "found", "freecells", "fc", "talon")
# A line with one of these lists a card for each of several places.
ONE_CARD_EACH = ("cells", "freecells", "free cells", "fc")
PILE_WORDS = ("tableau pile", "pile", "piles", "column", "columns", "col", "stack", "cascade")

_SYNONYMS = {
    Area.TABLEAU: ("tableau", *PILE_WORDS, "row"),
    Area.FOUNDATION: ("foundation", "foundations", "founds", "found"),
    Area.CELL: ("cell", "freecell", "free cell", *ONE_CARD_EACH),
    Area.RESERVE: ("reserve", "reserves"),
    Area.STOCK: ("stock", "deck", "talon", "draw pile"),
    Area.WASTE: ("waste",),
    Area.DISCARD: ("discard", "discards"),
}
_LETTERS = {"t": Area.TABLEAU, "f": Area.FOUNDATION, "c": Area.CELL, "r": Area.RESERVE}
AREAS = {word: area for area, words in _SYNONYMS.items() for word in words}
_OUR_KEYS = (*(area.name.lower() for area in Area), *SETTINGS)
_WORDS = "|".join(sorted([*AREAS, *SETTINGS], key=len, reverse=True))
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
_FEWEST_COLUMNS = 3


class LineKey(NamedTuple):
    # In lower case. It is empty where a number stands alone.
    word: str
    # None for a setting.
    area: Area | None
    number: int | None
    # Where the rest of the line begins.
    end: int
    # A spreadsheet numbers its rows, and a row may be a row of the table as well as a pile.
    names_a_pile: bool = False


def key_of(line: str, piles_so_far: int = 0) -> LineKey | None:
    if found := _NAMED.match(line):
        word = (found["word"] or found["letter"]).lower()
        area, digits, end = AREAS.get(word, _LETTERS.get(word)), found["number"] or found["slot"], found.end()
        if area and not digits and (counted := _leading_number(line[end:].lstrip(), piles_so_far)):
            digits, end = counted[1], len(line) - len(line[end:].lstrip()) + counted.end()
        return LineKey(word, area, int(digits) if digits else None, end, area is Area.TABLEAU and word != "row")
    if found := _leading_number(line, piles_so_far):
        return LineKey("", Area.TABLEAU, int(found[1]), found.end(), found[2] == ":")
    return None


def _leading_number(text: str, piles_so_far: int) -> re.Match[str] | None:
    """Without a colon, only the number that is due, before cards: any other is a rank that lacks its suit."""
    found = _NUMBER.match(text)
    if not found or found[2] == ":":
        return found
    rest = text[found.end() :]
    is_due = int(found[1]) == piles_so_far + 1 and not starts_with_card(text)
    return found if is_due and (not rest.strip("-, \t") or looks_like_cards(rest)) else None


def heads_columns(line: str) -> bool:
    """Whether the line only numbers or letters the columns of a table."""
    labels = _LABEL.findall(line) if len(line) < 1000 and not starts_with_card(line) else []
    if len(labels) < _FEWEST_COLUMNS or _LABEL.sub("", line).strip(' ,;:|"\t') or len({one[0] for one in labels}) > 1:
        return False
    places = [int(number) if number else ord(letter.lower()) - ord("a") for _, number, letter in labels]
    return places[0] in (0, 1) and places == list(range(places[0], places[0] + len(places)))


def resembles_key(word: str) -> bool:
    return word.isalpha() and nearest(word, (*_OUR_KEYS, *BOARD_HEADERS)) is not None


def why_no_key(word: str) -> str:
    bare = word.rstrip("0123456789 ")
    advice = did_you_mean(bare, [*AREAS, *SETTINGS]) or f"; the keys are {', '.join(_OUR_KEYS)}"
    return f"{quoted(word)} is not a key{advice}"
