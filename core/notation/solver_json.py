"""Reads the JSON deals of Solvitaire and lonelybot. Every list runs from the bottom card up, the stock's too."""

from core.cards import ACE, UNSEEN, make_card, suit_of
from core.errors import NotationError, did_you_mean, quoted
from core.notation.assembly import ShapeError
from core.notation.listing import Line, Listing, WrittenCard, has_piles
from core.notation.spelling import read_card
from core.rules import Rules, piles_of
from core.rules.model.position import Area
from core.rules.model.words import Family, Start

_AREAS = {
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
_MOST_FOUNDATIONS = 8


def read_solver_json(content: dict[str, object], rules: Rules) -> Listing:
    if not (rules.family is Family.ROW and rules.has_choices if "accordion" in content else has_piles(rules)):
        raise ShapeError(f"this JSON is not a Solvitaire deal of {rules.name}")
    listing = Listing(abridged=True)
    for key, value in content.items():
        if key not in _AREAS:
            raise NotationError(f"{quoted(key)} is not a key of a Solvitaire deal{did_you_mean(key, _AREAS)}")
        listing.lines[_AREAS[key]] += _lines(key, value, rules)
    if piles_of(rules).deal.start is Start.ACES and not content.keys() & {"foundations", "foundation"}:
        aces = (make_card(ACE, suit % rules.suits) for suit in range(len(piles_of(rules).foundations)))
        listing.lines[Area.FOUNDATION] = [Line("the starting foundations", [WrittenCard(ace)]) for ace in aces]
    return listing


def _lines(key: str, value: object, rules: Rules) -> list[Line]:
    """Solvitaire reads flat lists for most areas, but prints a list for each pile, and "" for an empty one."""
    area, where = _AREAS[key], f'"{key}"'
    items = value if isinstance(value, list) else [value]
    one_each = area is Area.CELL or (area is Area.RESERVE and len(piles_of(rules).reserves) > 1)
    if one_each or any(isinstance(item, list) for item in items):
        # A small suit letter means face down, but only in the tableau of a game that hides cards.
        hides = area is Area.TABLEAU and any(piles_of(rules).face_down_counts)
        return [_line(f"{where} item {number}", item, hides) for number, item in enumerate(items, 1)]
    line = _line(where, items, hides=False)
    if area is Area.STOCK:
        line.entries.reverse()
    if area is not Area.FOUNDATION or key == "hole":
        return [line]
    return _by_suit(line)


def _by_suit(line: Line) -> list[Line]:
    """Sorts a flat list of foundation cards into piles. With two decks, a repeated card goes on a second pile."""
    piles: list[list[int]] = []
    for card in (entry.card for entry in line.entries if entry.card is not None):
        pile = next((pile for pile in piles if suit_of(pile[0]) == suit_of(card) and card not in pile), None)
        if pile:
            pile.append(card)
        else:
            piles.append([card])
        if len(piles) > _MOST_FOUNDATIONS:
            break
    return [Line(line.where, list(map(WrittenCard, pile))) for pile in piles]


def _line(where: str, value: object, hides: bool) -> Line:
    try:
        return Line(where, [_entry(item, hides) for item in (value if isinstance(value, list) else [value])])
    except NotationError as error:
        raise NotationError(f"{where}: {error}") from None


def _entry(item: object, hides: bool) -> WrittenCard:
    if item is None or item == "":
        return WrittenCard(None)
    if not isinstance(item, str):
        raise NotationError(f"{quoted(item)} is not a card")
    text = item.strip()
    # Solvitaire prints ## for a face-down card.
    if text == "##":
        return WrittenCard(UNSEEN, hides)
    return WrittenCard(read_card(text), hides and text[-1].islower())
