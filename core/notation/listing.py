"""What a text says, in any format, before it is fitted to a game."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from core.cards import UNSEEN, Card, Pile, make_card, rank_of, suit_of
from core.rules import Rules, piles_of
from core.rules.model.position import Area
from core.rules.model.words import Family
from core.rules.play.validity import bases_of, has_discards


class WrittenCard(NamedTuple):
    """A card as it was written. None stands for a dash, and UNSEEN for ??."""

    card: Card | None
    face_down: bool = False
    # It was written ??, and has been given a card since.
    was_blank: bool = False

    @property
    def is_blank(self) -> bool:
        return self.card == UNSEEN


class Line(NamedTuple):
    # How a message points here, such as "line 3".
    where: str
    entries: list[WrittenCard]

    @property
    def cards(self) -> Pile:
        return tuple(entry.card for entry in self.entries if entry.card is not None)


def joined(lines: Sequence[Line]) -> Line:
    """A long pile may be written over several lines."""
    return Line(lines[0].where if lines else "", [entry for line in lines for entry in line.entries])


def marks_face_down(lines: Sequence[Line]) -> bool:
    return any(entry.face_down or entry.is_blank for line in lines for entry in line.entries)


class Header(NamedTuple):
    where: str
    text: str


@dataclass
class Listing:
    lines: dict[Area, list[Line]] = field(default_factory=lambda: {area: [] for area in Area})
    settings: dict[str, Header] = field(default_factory=dict)
    # The format shows only the top of a play pile, so the cards that it leaves out lie under that.
    abridged: bool = False

    def copy(self) -> "Listing":
        """Fitting a listing to a game fills its blanks in, so each game needs its own."""
        lines = {area: [Line(line.where, [*line.entries]) for line in self.lines[area]] for area in Area}
        return Listing(lines, self.settings, self.abridged)


def foundation_up_to(top: Card, rules: Rules) -> list[WrittenCard]:
    """A building game's foundation, for the formats that give only its top card."""
    base = bases_of(rules)[0]
    heights = range((rank_of(top) - base) % rules.ranks)
    return [
        *(WrittenCard(make_card((base - 1 + height) % rules.ranks + 1, suit_of(top))) for height in heights),
        WrittenCard(top),
    ]


def has_piles(rules: Rules) -> bool:
    """Whether other programs' lists of piles can describe the game."""
    piles = piles_of(rules)
    return not piles.row_sizes and not has_discards(rules) and piles.has_plain_foundations


def column_sizes(rules: Rules) -> tuple[int, ...]:
    """How many cards are dealt to each column. A pyramid, a grid, a row and a clock have no columns."""
    piles = piles_of(rules)
    has_columns = rules.family in (Family.BUILD, Family.MATCH) and not piles.row_sizes
    return piles.pile_sizes[piles.gallery_size :] if has_columns else ()


def is_one_line(rules: Rules) -> bool:
    """Whether the tableau is written on one line."""
    piles = piles_of(rules)
    return rules.family is Family.ROW or (len(piles.row_sizes) == 1 and not piles.grid_width)


def stock_size(rules: Rules) -> int:
    """How many cards the deal leaves for the stock."""
    piles = piles_of(rules)
    return min(piles.stock.dealt, len(rules.deck) - sum(piles.pile_sizes))
