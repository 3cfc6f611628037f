"""The values that a field of a rules file can hold. Each kind can check a value and say what it expects."""

import re
from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple, Protocol

from core.errors import RulesError, did_you_mean, quoted
from core.rules.model.words import RuleWord

_JOINERS = re.compile("[\u200c\u200d]")


# The words that only a rules file uses. The compiler turns them into those of the description.
class Stock(RuleWord):
    NONE = "none"
    WASTE = "waste"
    ACROSS = "across"
    FOUNDATION = "foundation"
    GAPS = "gaps"
    ROW = "row"
    RESERVES = "reserves"


class FoundationBuild(RuleWord):
    SUIT = "suit"
    ANY = "any"
    ALTERNATE = "alternate"
    OSMOSIS = "osmosis"


class Refill(RuleWord):
    NONE = "none"
    RESERVE = "reserve"
    WASTE = "waste"
    STOCK = "stock"


class Shape(RuleWord):
    PILES = "piles"
    PEAKS = "peaks"
    SLOTS = "slots"
    GRID = "grid"


class CloseUp(RuleWord):
    ON_DRAW = "on-draw"
    AT_ONCE = "at-once"


class Passes(RuleWord):
    UNLIMITED = "unlimited"


class FaceDown(RuleWord):
    NONE = "none"
    COVERED = "covered"


class Kind(Protocol):
    def accepts(self, value: object) -> bool: ...

    @property
    def expected(self) -> str: ...


def require(holds: bool, name: str, problem: str) -> None:
    if not holds:
        raise RulesError(f"field '{name}' {problem}")


def check_names(names: Iterable[str], known: Collection[str], table: str = "", advice: str = "") -> None:
    for name in names:
        if name not in known:
            message = f"there is no field {quoted(f'{table}{name}')}{did_you_mean(str(name), known)}"
            raise RulesError(f"{message}{'' if message.endswith('?') else '.'} {advice}" if advice else message)


def checked(name: str, kind: Kind, value: object) -> object:
    """The value as a record holds it, with a word as its enum."""
    if not kind.accepts(value):
        if isinstance(kind, ListOf) and isinstance(kind.item, Spelled) and type(value) is tuple:
            for item in value:
                if not kind.item.accepts(item):
                    raise RulesError(f"field '{name}' lists {quoted(item)}, which is not {kind.item.expected}")
        shown = str(value).lower() if isinstance(value, bool) else quoted([*value] if type(value) is tuple else value)
        raise RulesError(f"field '{name}' must be {kind.expected}, not {shown}")
    if isinstance(kind, Either):
        kind = kind.first if kind.first.accepts(value) else kind.second
    return next(choice for choice in kind.choices if choice == value) if isinstance(kind, OneOf) else value


class Whole(NamedTuple):
    lowest: int
    highest: int

    def accepts(self, value: object) -> bool:
        return type(value) is int and self.lowest <= value <= self.highest

    @property
    def expected(self) -> str:
        return f"a whole number from {self.lowest} to {self.highest}"


class OneOf:
    def __init__(self, *choices: str | int) -> None:
        self.choices = choices

    def accepts(self, value: object) -> bool:
        return (isinstance(value, str) or type(value) is int) and value in self.choices

    @property
    def expected(self) -> str:
        *others, last = (f'"{choice}"' if isinstance(choice, str) else str(choice) for choice in self.choices)
        return f"{', '.join(others)} or {last}" if others else last


class Flag:
    expected = "true or false"

    def accepts(self, value: object) -> bool:
        return isinstance(value, bool)


class Percentage:
    expected = "a number from 0 to 100"

    def accepts(self, value: object) -> bool:
        return isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value <= 100


class Text(NamedTuple):
    longest: int

    def accepts(self, value: object) -> bool:
        # Emoji and several scripts need the two joiners, which Python counts as unprintable.
        return isinstance(value, str) and len(value) <= self.longest and _JOINERS.sub("", value).isprintable()

    @property
    def expected(self) -> str:
        return f"one line of printable text, at most {self.longest} characters"


class Spelled(NamedTuple):
    """Short text that `read` takes without a ValueError."""

    read: Callable[[str], object]
    expected: str

    def accepts(self, value: object) -> bool:
        if not isinstance(value, str) or not Text(40).accepts(value):
            return False
        try:
            self.read(value)
        except ValueError:
            return False
        return True


class ListOf(NamedTuple):
    item: Kind
    longest: int

    def accepts(self, value: object) -> bool:
        return isinstance(value, tuple) and len(value) <= self.longest and all(map(self.item.accepts, value))

    @property
    def expected(self) -> str:
        return f"a list of at most {self.longest} items, each {self.item.expected}"


class Either(NamedTuple):
    first: Kind
    second: Kind

    def accepts(self, value: object) -> bool:
        return self.first.accepts(value) or self.second.accepts(value)

    @property
    def expected(self) -> str:
        return f"{self.first.expected}, or {self.second.expected}"
