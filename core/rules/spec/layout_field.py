"""Reads and checks the `layout` field: rows of words such as `stock`, `wings[1-4]:left`, `.` and `|`."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple, NoReturn

from core.errors import RulesError, did_you_mean, quoted
from core.rules.model.layout import Spread
from core.rules.model.piles import PileRules
from core.rules.model.position import STOCK, Place
from core.rules.model.words import Family
from core.rules.spec.compiler import compile_piles
from core.rules.spec.fields import RuleFields
from core.rules.spec.shorthand import places_by_set, sets_of

Sets = Mapping[str, tuple[Place, ...]]

_WORD = re.compile(r"([^\[\]:]+)(?:\[([0-9]{1,3})(?:-([0-9]{1,3}))?\])?(?::(.+))?")


class Word(NamedTuple):
    """The piles that one word stands for. A dot has none."""

    name: str
    places: tuple[Place, ...] = ()
    spread: Spread | None = None


def check_layout(rules: RuleFields) -> None:
    """The list of games reads every file, so this avoids compiling the piles of a building game."""
    if rules.family in (Family.ROW, Family.CLOCK):
        _refuse(f"does not apply to the {rules.family} family")
    if rules.family is Family.BUILD:
        read_layout(rules.layout, _building_sets(rules))
        return
    piles = compile_piles(rules)
    panels = read_layout(rules.layout, sets_on_table(piles))
    if piles.overlaps or piles.grid_width:
        whole = [Word("tableau", piles.sets["tableau"])]
        if not any(whole in panel for panel in panels):
            _refuse("must give 'tableau' one row to itself, with no numbers or direction: the rules fix its shape")


def sets_on_table(piles: PileRules) -> Sets:
    """The discards of Gaps are the aces, which are out of the game from the start."""
    return {name: places for name, places in piles.sets.items() if name != "discard" or piles.family is not Family.GAPS}


def _building_sets(rules: RuleFields) -> Sets:
    """The same as `sets_on_table`, but from the fields."""
    sets: dict[str, tuple[Place, ...]] = {"stock": (STOCK,)} if rules.redeals else {}
    return sets | places_by_set(sets_of(rules))


def read_layout(rows: tuple[str, ...], sets: Sets) -> list[list[list[Word]]]:
    """The words by panel and row, without blank rows. Raises RulesError unless each pile has exactly one place."""
    parts = [[[_word(text, sets) for text in part.split()] for part in row.split("|")] for row in rows]
    for number, row in enumerate(parts, 1):
        if len(row) != len(parts[0]):
            _refuse(f"must have as many '|' in row {number} as in row 1")
    words = [word for row in parts for part in row for word in part]
    shares = {name: _shares(name, places, words) for name, places in sets.items()}

    def with_places(word: Word) -> Word:
        return word._replace(places=next(shares[word.name])) if word.name in sets else word

    placed = [[list(map(with_places, part)) for part in row] for row in parts]
    return [list(filter(None, panel)) for panel in zip(*placed, strict=True) if any(panel)]


def _word(text: str, sets: Sets) -> Word:
    """It has places only if it gives their numbers."""
    if text == ".":
        return Word(text)
    if not (found := _WORD.fullmatch(text)):
        _refuse(f"cannot read {quoted(text)}; write a set as in tableau, tableau[2], tableau[1-4] or tableau:right")
    name, first, last, direction = found.groups()
    if name not in sets:
        advice = did_you_mean(name, sets) or f"; it has {', '.join(sets)}"
        _refuse(f"names {quoted(name)}, which is not a set of piles in this game{advice}")
    if direction and direction not in tuple(Spread):
        _refuse(f"has {quoted(text)}, but a direction must be down, right, left or squared")
    if direction and name == "stock":
        _refuse(f"has {quoted(text)}, but the stock is always squared")
    places: tuple[Place, ...] = ()
    if first:
        start, stop = int(first), int(last or first)
        if min(start, stop) < 1 or max(start, stop) > len(sets[name]):
            _refuse(f"has {quoted(text)}, but the piles of {quoted(name)} are numbered from 1 to {len(sets[name])}")
        places = sets[name][min(start, stop) - 1 : max(start, stop)][:: 1 if start <= stop else -1]
    return Word(name, places, Spread(direction) if direction else None)


def _shares(name: str, places: tuple[Place, ...], words: list[Word]) -> Iterator[tuple[Place, ...]]:
    """The piles for each mention of a set in turn. Mentions without numbers share the piles that no number names."""
    mentions = [word.places for word in words if word.name == name]
    numbered = [place for mention in mentions for place in mention]
    for place in numbered:
        if numbered.count(place) > 1:
            _refuse(f"places {name}[{places.index(place) + 1}] twice")
    rest, sharers = tuple(place for place in places if place not in numbered), mentions.count(())
    if rest and not sharers:
        _refuse(f"has no place for {name}[{places.index(rest[0]) + 1}]" if numbered else f"has no place for {name}")
    if sharers > len(rest):
        _refuse(f"places a pile of {quoted(name)} twice: it names the set more often than it has piles")
    if sharers and len(rest) % sharers:
        _refuse(f"cannot share {len(rest)} piles of {quoted(name)} equally among {sharers} places; give their numbers")
    size = len(rest) // max(sharers, 1)
    equal_shares = (rest[turn * size : (turn + 1) * size] for turn in range(sharers))
    return (mention or next(equal_shares) for mention in mentions)


def _refuse(problem: str) -> NoReturn:
    raise RulesError(f"field 'layout' {problem}")
