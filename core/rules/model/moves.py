"""Moves and their text form."""

import re
from dataclasses import dataclass
from typing import TypeAlias

from core.errors import NotationError, quoted
from core.rules.model.position import Area, Place


@dataclass(frozen=True, slots=True)
class Transfer:
    """Move the top `count` cards of one pile to another."""

    source: Place
    target: Place
    count: int = 1

    def __str__(self) -> str:
        return f"{self.source}>{self.target}" + (f":{self.count}" if self.count != 1 else "")


@dataclass(frozen=True, slots=True)
class Removal:
    """Discard the top cards of two or more places together. The order in which they are named does not matter."""

    places: tuple[Place, ...]

    def __post_init__(self) -> None:
        in_order = sorted(self.places, key=lambda place: (place.area is not Area.TABLEAU, place.area, place.slot or 0))
        object.__setattr__(self, "places", tuple(in_order))

    def __str__(self) -> str:
        return "+".join(map(str, self.places))


@dataclass(frozen=True, slots=True)
class Draw:
    """Turn or deal from the stock, or turn the waste over."""

    def __str__(self) -> str:
        return "draw"


DRAW = Draw()
Move: TypeAlias = Transfer | Removal | Draw

_MOST_REMOVED = 20
_PLACE = re.compile(r"([tcrf])([1-9][0-9]{0,2})|([wsdf])")


def parse_place(text: str) -> Place:
    found = _PLACE.fullmatch(text.strip().lower())
    if not found:
        raise NotationError(f"{quoted(text)} is not a pile; piles are t1, c1, r1, f1 and so on, and w, s, f or d")
    return Place(Area(found[3])) if found[3] else Place(Area(found[1]), int(found[2]) - 1)


def parse_move(text: str) -> Move:
    written = text.strip().lower()
    if written == "draw":
        return DRAW
    if 0 < written.count("+") < _MOST_REMOVED:
        return Removal(tuple(map(parse_place, written.split("+"))))
    found = re.fullmatch(r"([^>:]+)>([^>:]+)(?::\s*([1-9][0-9]{0,2}))?", written)
    if not found:
        raise NotationError(f"{quoted(text)} is not a move; write it as t3>t5, t3>t5:4, t2+w or draw")
    return Transfer(parse_place(found[1]), parse_place(found[2]), int(found[3] or 1))
