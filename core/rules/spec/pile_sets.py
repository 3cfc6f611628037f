"""The named sets of piles in a rules file: the keys of a `[pile.name]` table, and what each may hold."""

import re
from collections.abc import Mapping
from copy import copy
from typing import Any, NamedTuple

from core.cards import SUIT_NAMES
from core.errors import RulesError, quoted
from core.rules.model.patterns import building_of, course_of
from core.rules.model.position import CELL, FOUNDATION, RESERVE, TABLEAU, Area
from core.rules.model.words import Lift, Shows, Spaces
from core.rules.spec.values import Either, FaceDown, Kind, ListOf, OneOf, Spelled, Text, Whole, check_names, checked

# Tableau piles, cells and reserves together. The generic space keeps a set of them in one word.
MOST_PLACES = 60
MOST_CELLS = 10
MOST_RESERVES = 16
MOST_FOUNDATIONS = 12
MOST_SETS = 20

COURSE = Spelled(course_of, 'a course such as "A to K", "2 to K by 2", "10S to A" or "6 down to A x4"')
FACE_DOWN = Either(OneOf(*FaceDown), ListOf(Whole(0, 51), MOST_PLACES))
# The sets that the short fields stand for. A table with one of these names changes that set.
STANDARD_AREAS = {
    "tableau": TABLEAU,
    "cells": CELL,
    "reserves": RESERVE,
    "foundations": FOUNDATION,
    "stock": Area.STOCK,
    "waste": Area.WASTE,
}
_AREAS = {"tableau": TABLEAU, "cell": CELL, "reserve": RESERVE, "foundation": FOUNDATION}
_NAME = re.compile(r"[^\W\d_][\w-]{0,19}")


class PileSet(NamedTuple):
    """Piles that share a rule. None means that the file does not say. docs/rules-files.md explains each key."""

    name: str
    area: Area
    number: int | None = None
    deal: int | tuple[int, ...] | None = None
    face_down: FaceDown | tuple[int, ...] | None = None
    shows: Shows | None = None
    build: str | None = None
    course: str | tuple[str, ...] | None = None
    suits: tuple[str, ...] | None = None
    lift: Lift | None = None
    spaces: Spaces | None = None
    cap: int | None = None
    refill: tuple[str, ...] | None = None
    takes_from: tuple[str, ...] | None = None
    spaces_take_from: tuple[str, ...] | None = None
    gives_to: tuple[str, ...] | None = None
    deals_to: tuple[str, ...] | None = None

    @property
    def sizes(self) -> tuple[int, ...]:
        """How many cards each pile is dealt."""
        if isinstance(self.deal, tuple):
            return self.deal
        listed = len(self.course) if isinstance(self.course, tuple) else len(self.suits or ()) or 1
        return (self.deal or 0,) * (listed if self.number is None else self.number)

    @property
    def courses(self) -> tuple[str, ...]:
        return (self.course,) * len(self.sizes) if isinstance(self.course, str) else self.course or ()

    def given(self) -> dict[str, Any]:
        """The fields that the file sets."""
        return {name: value for name, value in zip(self._fields[2:], self[2:], strict=True) if value is not None}

    def table(self) -> dict[str, Any]:
        """Plain values that `read_sets` turns back into this."""
        area = {} if self.name in STANDARD_AREAS else {"area": self.area.name.lower()}
        given = {"count" if name == "number" else name: value for name, value in self.given().items()}
        return {"name": self.name, **area, **given}


_NAMES = ListOf(Text(20), MOST_SETS)
# What each key may hold, and the areas in which it means something.
_KEYS: dict[str, tuple[Kind, tuple[Area, ...]]] = {
    "count": (Whole(1, MOST_PLACES), (TABLEAU, CELL, RESERVE, FOUNDATION)),
    "deal": (Either(Whole(0, 52), ListOf(Whole(0, 52), MOST_PLACES)), (TABLEAU, CELL, RESERVE)),
    "face_down": (FACE_DOWN, (TABLEAU,)),
    "shows": (OneOf(Shows.TOP, Shows.ALL), (RESERVE,)),
    "build": (
        Spelled(building_of, 'words such as "down alternate", "up-or-down suit wrap", "up by 2 any" or "none"'),
        (TABLEAU, FOUNDATION),
    ),
    "course": (Either(COURSE, ListOf(COURSE, MOST_FOUNDATIONS)), (FOUNDATION,)),
    "suits": (ListOf(OneOf(*SUIT_NAMES), MOST_FOUNDATIONS), (FOUNDATION,)),
    "lift": (OneOf(*Lift), (TABLEAU,)),
    "spaces": (OneOf(Spaces.ANY, Spaces.KING, Spaces.ACE, Spaces.NONE), (TABLEAU,)),
    "cap": (Whole(0, 52), (TABLEAU,)),
    "refill": (_NAMES, (TABLEAU, CELL, RESERVE, Area.WASTE)),
    "takes_from": (_NAMES, (TABLEAU, CELL, FOUNDATION)),
    "spaces_take_from": (_NAMES, (TABLEAU,)),
    "gives_to": (_NAMES, (TABLEAU, CELL, RESERVE, FOUNDATION, Area.WASTE)),
    "deals_to": (_NAMES, (Area.STOCK,)),
}


def read_sets(tables: object) -> tuple[PileSet, ...]:
    """From the tables of a file, by name; from a list of tables that each have a name; or from sets already read."""
    if isinstance(tables, Mapping):
        named = list(tables.items())
    elif isinstance(tables, tuple):
        plain = [table.table() if isinstance(table, PileSet) else copy(table) for table in tables]
        named = [(table.pop("name", None) if isinstance(table, dict) else table, table) for table in plain]
    else:
        raise RulesError("field 'pile' must be tables, each headed by a line such as [pile.columns]")
    sets = tuple(_read_set(name, table) for name, table in named)
    if not len({pile_set.name for pile_set in sets}) == len(sets) <= MOST_SETS:
        raise RulesError(f"field 'pile' must have at most {MOST_SETS} sets, each with a name of its own")
    return sets


def _read_set(name: object, table: object) -> PileSet:
    if not isinstance(table, Mapping):
        raise RulesError(f"field 'pile' has {quoted(name)} outside any set; put it under a line such as [pile.columns]")
    if not isinstance(name, str) or not _NAME.fullmatch(name) or name in ("gallery", "discard"):
        raise RulesError(
            f"field 'pile' cannot call a set {quoted(name)}: use one word of up to 20 characters, "
            "other than gallery or discard"
        )
    prefix = f"pile.{name}."
    advice = "A field of the whole game goes above the first line in square brackets"
    check_names(table, ["area", *_KEYS], prefix, advice)
    area = STANDARD_AREAS.get(name, TABLEAU)
    if "area" in table:
        checked(f"{prefix}area", OneOf(area.name.lower()) if name in STANDARD_AREAS else OneOf(*_AREAS), table["area"])
        area = _AREAS.get(table["area"], area)
    values: dict[str, Any] = {}
    for key, (kind, areas) in _KEYS.items():
        if key not in table:
            continue
        if area not in areas:
            raise RulesError(f"field '{prefix}{key}' does not apply to a {area.name.lower()} pile")
        value = tuple(table[key]) if isinstance(table[key], list) else table[key]
        value = (value,) if kind is _NAMES and isinstance(value, str) else value
        values["number" if key == "count" else key] = checked(prefix + key, kind, value)
    return PileSet(name, area, **values)


def changed_by(pile_set: PileSet, changes: PileSet) -> PileSet:
    """One set with the keys that the other gives. A new list of sizes or courses replaces the old count, and so on."""
    if isinstance(changes.deal, tuple) or isinstance(changes.course, tuple):
        pile_set = pile_set._replace(number=None)
    elif changes.deal is not None and isinstance(pile_set.deal, tuple):
        pile_set = pile_set._replace(number=len(pile_set.deal) or None)
    elif changes.number is not None and isinstance(pile_set.deal, tuple) and len(set(pile_set.deal)) < 2:
        pile_set = pile_set._replace(deal=max(pile_set.deal, default=0))
    return pile_set._replace(name=changes.name, **changes.given())
