"""Reads the two forms of ShootMe's Klondike-Solver: the 156 digits that it takes, and the layout that it prints."""

import re

from core.cards import ACE, CLUBS, DIAMONDS, HEARTS, KING, SPADES, make_card
from core.errors import NotationError, quoted
from core.notation.lines import TextLine
from core.notation.listing import Line, Listing, WrittenCard
from core.notation.spelling import looks_like_cards, read_entries
from core.rules.model.piles import by_rows
from core.rules.model.position import Area

_SUITS = {"1": CLUBS, "2": DIAMONDS, "3": HEARTS, "4": SPADES}
_DIGITS = 156
# Fewer may be a deal number or a title.
_FEWEST_DIGITS = 60
_PILE_SIZES = range(1, 8)
_AREAS = (Area.WASTE, *[Area.TABLEAU] * 7, Area.STOCK, *[Area.FOUNDATION] * 4)
_NUMBERED = re.compile(r"([0-9]{1,2}) *+:(.*)")
_FACE_DOWN = re.compile(r"-[2-9ATJQK][SHCD]", re.IGNORECASE)
_HOME = re.compile(r"(?:(?:\S+ +){0,12}A[SHCD])?", re.IGNORECASE)


def read_digits(lines: list[TextLine]) -> Listing | None:
    """None for any other text. A title or a `game:` line may stand above."""
    numeric = [line for line in lines if re.fullmatch(r"[0-9 ,\t\"']+", line.text)]
    digits = re.sub(r"\D", "", "".join(line.text for line in numeric))
    words = [word for line in numeric for word in re.findall("[0-9]+", line.text)]
    if len(digits) < _FEWEST_DIGITS or max(map(len, words)) < 3:
        return None
    if len(digits) != _DIGITS:
        raise NotationError(f"a deal of Klondike-Solver has {_DIGITS} digits, three for each card, not {len(digits)}")
    where, cards = numeric[0].where, []
    for start in range(0, _DIGITS, 3):
        rank, suit = int(digits[start : start + 2]), digits[start + 2]
        if not ACE <= rank <= KING or suit not in _SUITS:
            problem = f"card {start // 3 + 1}, {quoted(digits[start : start + 3])}, is not a card"
            raise NotationError(f"{where}: {problem}; Klondike-Solver has ranks 01 to 13 and suits 1 to 4")
        cards.append(make_card(rank, _SUITS[suit]))
    listing = Listing()
    piles = listing.lines[Area.TABLEAU] = [Line(f"pile {size}", []) for size in _PILE_SIZES]
    for seat, card in zip(by_rows(_PILE_SIZES), cards, strict=False):
        piles[seat].entries.append(WrittenCard(card, len(piles[seat].entries) < seat))
    listing.lines[Area.STOCK] = [Line("the stock", list(map(WrittenCard, cards[sum(_PILE_SIZES) :])))]
    return listing


def read_diagram(lines: list[TextLine]) -> Listing | None:
    """None for any other text. Lines 0 to 12 are the waste, piles, stock and foundations, top card first."""
    numbered = [(line, found) for line in lines if (found := _NUMBERED.fullmatch(line.text))]
    piles = {int(found[1]): found[2].strip() for _, found in numbered}
    homes = [piles.get(number, "?") for number in range(9, len(_AREAS))]
    has_marks = 8 in piles and any(_FACE_DOWN.search(text) and " -" in text for text in piles.values())
    if not has_marks and not (list(piles) == list(range(len(_AREAS))) and all(map(_HOME.fullmatch, homes))):
        return None
    for line in lines:
        if not _NUMBERED.fullmatch(line.text) and looks_like_cards(line.text.rpartition(":")[2]):
            raise NotationError(f"{line.where}: in Klondike-Solver's layout every line of cards has a number")
    listing, due = Listing(), int(numbered[0][1][1] != "0")
    for number, (line, found) in enumerate(numbered, due):
        if int(found[1]) != number or number >= len(_AREAS):
            raise NotationError(f"{line.where}: Klondike-Solver's layout has the lines 0 to 12, once each and in order")
        listing.lines[_AREAS[number]].append(_pile(line.where, found[2], _AREAS[number]))
    return listing


def _pile(where: str, text: str, area: Area) -> Line:
    face_up, *face_down = text.split("-")
    try:
        hidden = [entry._replace(face_down=True) for part in face_down for entry in read_entries(part)]
        entries = read_entries(face_up) + hidden
    except NotationError as error:
        raise NotationError(f"{where}: {error}") from None
    return Line(where, entries if area is Area.STOCK else entries[::-1])
