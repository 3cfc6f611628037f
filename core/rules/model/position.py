"""Where every card lies."""

from enum import StrEnum
from typing import Any, NamedTuple

from core.cards import ACE, Pile


class Area(StrEnum):
    TABLEAU = "t"
    CELL = "c"
    RESERVE = "r"
    FOUNDATION = "f"
    WASTE = "w"
    STOCK = "s"
    DISCARD = "d"


# Before Python 3.12, naming a member through its enum is slow enough to double the time that a replay takes.
TABLEAU, CELL, RESERVE, FOUNDATION, _WASTE_AREA, _STOCK_AREA, _ = Area


class Place(NamedTuple):
    """A pile. `slot` counts from 0; it is None for the single piles and for "whichever foundation takes it"."""

    area: Area
    slot: int | None = None

    def __str__(self) -> str:
        return self.area.value if self.slot is None else f"{self.area.value}{self.slot + 1}"


WASTE = Place(Area.WASTE)
STOCK = Place(Area.STOCK)
DISCARD = Place(Area.DISCARD)
ANY_FOUNDATION = Place(Area.FOUNDATION)


class Position(NamedTuple):
    """Piles run from the bottom card to the top, but for the stock, which is in the order of drawing.

    In games of slots or a row, each card place is a tableau pile of one card, or of none.
    """

    tableau: tuple[Pile, ...]
    # How many cards at the bottom of each tableau pile are face down.
    face_down: tuple[int, ...]
    foundations: tuple[Pile, ...] = ()
    cells: tuple[Pile, ...] = ()
    # Only the top card of a reserve is face up.
    reserves: tuple[Pile, ...] = ()
    stock: Pile = ()
    waste: Pile = ()
    discard: Pile = ()
    # Stays at 1 where passes are unlimited, so that going round the stock gives an equal position.
    pass_number: int = 1
    # The rank that starts a foundation.
    base: int = ACE
    # Row games: the last move was a discard, and the rules want a draw before the next comparison.
    compared: bool = False
    # What fixes the shuffled redeals that are still to come. It is 0 once there is none.
    seed: int = 0

    def piles(self, area: Area) -> tuple[Pile, ...]:
        """The piles of an area, each with its top card last (so the stock is reversed)."""
        if area is TABLEAU:
            return self.tableau
        if area is FOUNDATION:
            return self.foundations
        if area is CELL:
            return self.cells
        if area is RESERVE:
            return self.reserves
        if area is _STOCK_AREA:
            return (self.stock[::-1],)
        return (self.waste if area is _WASTE_AREA else self.discard,)

    def pile(self, place: Place) -> Pile:
        area, slot = place
        return (self.tableau if area is TABLEAU else self.piles(area))[slot or 0]

    def has(self, place: Place) -> bool:
        area, slot = place
        return 0 <= (slot or 0) < len(self.tableau if area is TABLEAU else self.piles(area))

    def places(self, area: Area) -> list[Place]:
        if area in (Area.WASTE, Area.STOCK, Area.DISCARD):
            return [Place(area)]
        return [Place(area, slot) for slot in range(len(self.piles(area)))]

    def with_pile(self, place: Place, pile: Pile) -> "Position":
        area, slot = place
        # Lines are replayed by the million in the laboratory, and this is twice as fast as _replace.
        values: list[Any] = [*self]
        field = _FIELD_OF[area]
        if slot is None:
            values[field] = pile[::-1] if area is _STOCK_AREA else pile
        else:
            piles = [*values[field]]
            piles[slot] = pile
            values[field] = tuple(piles)
        return tuple.__new__(Position, values)

    def cards(self) -> Pile:
        """Every card of the game, wherever it lies."""
        return tuple(card for area in Area for pile in self.piles(area) for card in pile)


_FIELD_OF = {
    area: Position._fields.index(name)
    for area, name in (
        (Area.TABLEAU, "tableau"),
        (Area.FOUNDATION, "foundations"),
        (Area.CELL, "cells"),
        (Area.RESERVE, "reserves"),
        (Area.STOCK, "stock"),
        (Area.WASTE, "waste"),
        (Area.DISCARD, "discard"),
    )
}
