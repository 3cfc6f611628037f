"""Reads the deals of other solvers: the JSON of Solvitaire and lonelybot, and ShootMe's Klondike-Solver's two forms."""

import re

from core.cards import ACE, CLUBS, DIAMONDS, HEARTS, KING, SPADES, UNSEEN, Card, make_card, suit_of
from core.errors import NotationError, did_you_mean, quoted
from core.notation.builder import ShapeError
from core.notation.lines import TextLine
from core.notation.spelling import looks_like_cards, read_card, read_entries
from core.notation.written import GameLayout, WrittenCard, WrittenPile, WrittenPosition, errors_at
from core.rules import Area
from core.rules.model.piles import by_rows
from core.rules.model.words import Family, Start

_JSON_AREAS = {
    "tableau piles": Area.TABLEAU,
    "accordion": Area.TABLEAU,
    "foundations": Area.FOUNDATION,
    "foundation": Area.FOUNDATION,
    "hole": Area.FOUNDATION,
    "cells": Area.CELL,
    "reserve": Area.RESERVE,
    "stock": Area.STOCK,
    "waste": Area.WASTE,
}
_MOST_JSON_FOUNDATIONS = 8

_SUIT_DIGITS = {"1": CLUBS, "2": DIAMONDS, "3": HEARTS, "4": SPADES}
_DIGITS = 156
# Fewer may be a deal number or a title.
_FEWEST_DIGITS = 60
_KLONDIKE_SIZES = range(1, 8)
_DIAGRAM_AREAS = (Area.WASTE, *[Area.TABLEAU] * 7, Area.STOCK, *[Area.FOUNDATION] * 4)
_NUMBERED = re.compile(r"([0-9]{1,2}) *+:(.*)")
_FACE_DOWN = re.compile(r"-[2-9ATJQK][SHCD]", re.IGNORECASE)
_FOUNDATION = re.compile(r"(?:(?:\S+ +){0,12}A[SHCD])?", re.IGNORECASE)


def read_solver_json(content: dict[str, object], game: GameLayout) -> WrittenPosition:
    """Every list runs from the bottom card up, the stock's too."""
    rules = game.rules
    if not (rules.family is Family.ROW and rules.has_choices if "accordion" in content else game.suits_other_programs):
        raise ShapeError(f"this JSON is not a Solvitaire deal of {game.name}")
    written = WrittenPosition(omits_played_cards=True)
    for key, value in content.items():
        if key not in _JSON_AREAS:
            raise NotationError(f"{quoted(key)} is not a key of a Solvitaire deal{did_you_mean(key, _JSON_AREAS)}")
        written.areas[_JSON_AREAS[key]] += _json_piles(key, value, game)
    if game.piles.deal.start is Start.ACES and not content.keys() & {"foundations", "foundation"}:
        aces = (WrittenCard(make_card(ACE, suit % rules.suits)) for suit in range(len(game.piles.foundations)))
        written.areas[Area.FOUNDATION] = WrittenPile("the starting foundations", list(aces)).one_card_each()
    return written


def _json_piles(key: str, value: object, game: GameLayout) -> list[WrittenPile]:
    """Solvitaire reads flat lists for most areas, but prints a list for each pile, and "" for an empty one."""
    area, where = _JSON_AREAS[key], f'"{key}"'
    items = value if isinstance(value, list) else [value]
    one_each = area is Area.CELL or (area is Area.RESERVE and len(game.piles.reserves) > 1)
    if one_each or any(isinstance(item, list) for item in items):
        # A small suit letter means face down, but only in the tableau of a game that hides cards.
        hides = area is Area.TABLEAU and any(game.face_down)
        return [_json_pile(f"{where} item {number}", item, hides) for number, item in enumerate(items, 1)]
    pile = _json_pile(where, items, hides=False)
    if area is Area.STOCK:
        pile.entries.reverse()
    return _split_by_suit(pile) if area is Area.FOUNDATION and key != "hole" else [pile]


def _split_by_suit(flat: WrittenPile) -> list[WrittenPile]:
    """Sort a flat list of foundation cards into piles. With two decks, a repeated card goes on a second pile."""
    piles: list[list[Card]] = []
    for card in flat.cards:
        if pile := next((pile for pile in piles if suit_of(pile[0]) == suit_of(card) and card not in pile), None):
            pile.append(card)
        else:
            piles.append([card])
        if len(piles) > _MOST_JSON_FOUNDATIONS:
            break
    return [WrittenPile(flat.where, list(map(WrittenCard, pile))) for pile in piles]


def _json_pile(where: str, value: object, hides: bool) -> WrittenPile:
    with errors_at(where):
        return WrittenPile(where, [_json_card(item, hides) for item in (value if isinstance(value, list) else [value])])


def _json_card(item: object, hides: bool) -> WrittenCard:
    if item is None or item == "":
        return WrittenCard(None)
    if not isinstance(item, str):
        raise NotationError(f"{quoted(item)} is not a card")
    text = item.strip()
    # Solvitaire prints ## for a face-down card.
    return WrittenCard(UNSEEN, hides) if text == "##" else WrittenCard(read_card(text), hides and text[-1].islower())


def read_klondike_digits(lines: list[TextLine]) -> WrittenPosition | None:
    """The deal as Klondike-Solver takes it, or None for any other text. A title or a `game:` line may stand above."""
    numeric = [line for line in lines if re.fullmatch(r"[0-9 ,\t\"']+", line.text)]
    words = [word for line in numeric for word in re.findall("[0-9]+", line.text)]
    digits = "".join(words)
    if len(digits) < _FEWEST_DIGITS or max(map(len, words)) < 3:
        return None
    if len(digits) != _DIGITS:
        raise NotationError(f"a deal of Klondike-Solver has {_DIGITS} digits, three for each card, not {len(digits)}")
    cards = []
    for number, code in enumerate(re.findall("...", digits), 1):
        if not ACE <= int(code[:2]) <= KING or code[2] not in _SUIT_DIGITS:
            problem = f"{numeric[0].where}: card {number}, {quoted(code)}, is not a card"
            raise NotationError(f"{problem}; Klondike-Solver has ranks 01 to 13 and suits 1 to 4")
        cards.append(make_card(int(code[:2]), _SUIT_DIGITS[code[2]]))
    piles = [WrittenPile(f"pile {size}", []) for size in _KLONDIKE_SIZES]
    for slot, card in zip(by_rows(_KLONDIKE_SIZES), cards, strict=False):
        piles[slot].entries.append(WrittenCard(card, len(piles[slot].entries) < slot))
    stock = WrittenPile("the stock", list(map(WrittenCard, cards[sum(_KLONDIKE_SIZES) :])))
    return WrittenPosition().with_area(Area.TABLEAU, piles).with_area(Area.STOCK, [stock])


def read_klondike_diagram(lines: list[TextLine]) -> WrittenPosition | None:
    """The layout that Klondike-Solver prints, or None for any other text.

    Lines 0 to 12 are the waste, piles, stock and foundations, top card first, with a dash before a face-down card.
    """
    numbered = [(line, found) for line in lines if (found := _NUMBERED.fullmatch(line.text))]
    piles = {int(found[1]): found[2].strip() for _, found in numbered}
    has_marks = 8 in piles and any(_FACE_DOWN.search(text) and " -" in text for text in piles.values())
    is_complete = list(piles) == list(range(13)) and all(_FOUNDATION.fullmatch(piles[at]) for at in range(9, 13))
    if not has_marks and not is_complete:
        return None
    for line in lines:
        if not _NUMBERED.fullmatch(line.text) and looks_like_cards(line.text.rpartition(":")[2]):
            raise NotationError(f"{line.where}: in Klondike-Solver's layout every line of cards has a number")
    written = WrittenPosition()
    for number, (line, found) in enumerate(numbered, int(numbered[0][1][1] != "0")):
        with errors_at(line.where):
            if int(found[1]) != number or number >= len(_DIAGRAM_AREAS):
                raise NotationError("Klondike-Solver's layout has the lines 0 to 12, once each and in order")
            face_up, *face_down = found[2].split("-")
            hidden = [entry._replace(face_down=True) for part in face_down for entry in read_entries(part)]
            entries, area = read_entries(face_up) + hidden, _DIAGRAM_AREAS[number]
        written.areas[area].append(WrittenPile(line.where, entries if area is Area.STOCK else entries[::-1]))
    return written
