"""A position as it is written, before it is checked against a game, and what each game expects to be written."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import NamedTuple, Self

from core.cards import UNSEEN, Card, Pile
from core.errors import BadInputError
from core.rules import Area, Position, Rules, View, piles_of
from core.rules.model.words import Family


class ParsedPosition(NamedTuple):
    """A position as a text gives it."""

    rules: Rules
    # With UNSEEN for each ?? that could be more than one card.
    named: View
    # What a player knows: not the cards that are in brackets or lie face down, even where they are named.
    seen: View


class WrittenCard(NamedTuple):
    """None stands for a dash, and UNSEEN for ??."""

    card: Card | None
    face_down: bool = False
    # It was written ??, and has been given a card since.
    was_blank: bool = False

    @property
    def is_blank(self) -> bool:
        return self.card == UNSEEN


class WrittenPile(NamedTuple):
    # How a message points here, such as "line 3".
    where: str
    entries: list[WrittenCard]

    @property
    def cards(self) -> Pile:
        return tuple([entry.card for entry in self.entries if entry.card is not None])

    def one_card_each(self) -> list["WrittenPile"]:
        """For a line that lists several places of one card."""
        return [WrittenPile(self.where, [entry]) for entry in self.entries]


def joined(parts: Sequence[WrittenPile]) -> WrittenPile:
    """A long pile may be written over several lines."""
    return WrittenPile(parts[0].where if parts else "", [entry for part in parts for entry in part.entries])


def marks_face_down(piles: Sequence[WrittenPile]) -> bool:
    return any(entry.face_down or entry.is_blank for pile in piles for entry in pile.entries)


@contextmanager
def errors_at(where: str) -> Iterator[None]:
    """Start the message of any error in the input with its place in the text."""
    try:
        yield
    except BadInputError as error:
        raise type(error)(f"{where}: {error}") from None


class Setting(NamedTuple):
    """A line such as `pass: 2`."""

    where: str
    text: str


@dataclass
class WrittenPosition:
    areas: dict[Area, list[WrittenPile]] = field(default_factory=lambda: {area: [] for area in Area})
    settings: dict[str, Setting] = field(default_factory=dict)
    # The format gives only the top of a play pile such as Golf's, so any cards that it leaves out lie under that.
    omits_played_cards: bool = False

    def all_piles(self) -> list[WrittenPile]:
        return [pile for piles in self.areas.values() for pile in piles]

    def card_count(self) -> int:
        return sum(len(pile.cards) for pile in self.all_piles())

    def with_area(self, area: Area, piles: list[WrittenPile]) -> Self:
        return replace(self, areas={**self.areas, area: piles})


class DealMatch(IntEnum):
    """How far the sizes of a position's piles are those of a new deal."""

    NONE = 0
    REORDERED = 1
    EXACT = 2


class GameLayout:
    """How the table of one game is written, and what a new deal of it looks like."""

    def __init__(self, rules: Rules) -> None:
        piles = piles_of(rules)
        self.rules, self.piles, self.name = rules, piles, rules.name
        # How many cards are dealt to each tableau pile, how many of those lie face down, and how many are left.
        self.sizes, self.face_down = piles.pile_sizes, piles.face_down_counts
        self.stock_size = min(piles.stock.dealt, len(rules.deck) - sum(self.sizes))
        self.deal_shape = (sorted(self.sizes), self.stock_size, sum(rule.dealt for rule in piles.cells))
        # The sizes of the columns. A pyramid, a grid, a row and a clock have none.
        has_columns = rules.family in (Family.BUILD, Family.MATCH) and not piles.row_sizes
        self.columns = self.sizes[piles.gallery_size :] if has_columns else ()
        self.can_lie_in_rows = len(self.columns) > 1 and not piles.gallery_size
        # The whole tableau is written on one line.
        self.is_one_line = rules.family is Family.ROW or (len(piles.row_sizes) == 1 and not piles.grid_width)
        # Other programs' lists of piles can describe it.
        self.suits_other_programs = not piles.row_sizes and not piles.discard.exists and piles.has_plain_foundations

    def deal_match(self, position: Position) -> DealMatch:
        sizes, undealt = tuple(map(len, position.tableau)), len(position.stock)
        # A waste that turns itself already has its first cards in a new deal.
        if self.piles.waste.refilled_from and len(position.waste) <= self.piles.draw.at_a_time:
            undealt += len(position.waste)
        if (sorted(sizes), undealt, sum(map(len, position.cells))) != self.deal_shape:
            return DealMatch.NONE
        return DealMatch.EXACT if sizes == self.sizes else DealMatch.REORDERED
