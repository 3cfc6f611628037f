"""Where the piles of a game lie in relation to each other. The table turns this into cells, to suit its window."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from functools import cached_property
from typing import NamedTuple

from core.rules.model.piles import PileRules
from core.rules.model.position import Area, Place


class Spread(StrEnum):
    """The direction in which the cards of a pile overlap. A squared pile shows only its top card."""

    DOWN = "down"
    RIGHT = "right"
    LEFT = "left"
    SQUARED = "squared"


class Item(NamedTuple):
    """A pile in a layout, or with no place an empty space as large as a card."""

    place: Place | None = None
    spread: Spread = Spread.SQUARED
    # How many cards lie under the top one: after the deal, in ordinary play, and at the most.
    dealt: int = 0
    usual: int = 0
    most: int = 0

    @property
    def area(self) -> Area | None:
        return self.place.area if self.place else None

    @property
    def is_long_waste(self) -> bool:
        """Whether it is a waste that is fanned as far as there is room, and not only for the cards of one draw."""
        return self.area is Area.WASTE and self.spread is not Spread.SQUARED and self.most > self.usual


Items = tuple[Item, ...]


class Form(Enum):
    """How a row arranges its groups of piles."""

    # Side by side. Spare width goes between the groups.
    LINE = auto()
    # The same, but set apart from the rows above, as the stock and the foundation are in Golf.
    FOOTER = auto()
    # One group of squared piles, in as many lines as the window needs.
    WRAPPED = auto()
    # Fans in as many lines as the window needs. A second group lies in the middle of them.
    FANS = auto()
    # Cards that overlap as the rules say. A second and a third group lie in the top corners.
    PEAKS = auto()
    # The hours of a clock, with the last pile in the middle.
    DIAL = auto()
    # A row that grows and closes up, above its stock and its discards.
    DRAWN_ROW = auto()


class Row(NamedTuple):
    groups: tuple[Items, ...]
    form: Form = Form.LINE

    @property
    def items(self) -> Items:
        return sum(self.groups, ())


# Rows from top to bottom, each centred.
Panel = tuple[Row, ...]


class When(Enum):
    """When an arrangement is worth trying."""

    ALWAYS = auto()
    WITH_LARGE_CARDS = auto()
    # No arrangement leaves the piles room enough to grow without folding.
    CRAMPED = auto()


class Arrangement(NamedTuple):
    """Panels side by side. `left` and `right` run down the sides, in as many columns as the window's height needs."""

    panels: tuple[Panel, ...]
    left: Items = ()
    right: Items = ()
    when: When = When.ALWAYS


@dataclass(frozen=True, eq=False, repr=False)
class Layout:
    """Layouts are compared by identity, which makes them cheap keys for caches."""

    piles: PileRules
    # What the rules file asks for, if anything; then the same with its top row at the sides, if that can be done.
    written: tuple[Arrangement, ...]
    # For a window in which those do not fit, the most familiar first.
    defaults: tuple[Arrangement, ...]

    @cached_property
    def is_dial(self) -> bool:
        """Whether the piles are hours, and a card that is turned lies at the hour of its rank."""
        return self.defaults[0].panels[0][0].form is Form.DIAL

    @cached_property
    def closes_up(self) -> bool:
        """Whether the tableau is a row in which the cards move up, and so change piles, when others leave."""
        return bool(self.piles.row.distances)

    def lines(self, places: Collection[Place]) -> list[list[Place]]:
        """These places, by the rows in which the first arrangement has them."""
        rows = (row for panel in (self.written or self.defaults)[0].panels for row in panel)
        lines = ([item.place for item in row.items if item.place and item.place in places] for row in rows)
        return [line for line in lines if line]
