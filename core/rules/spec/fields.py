"""The fields of a rules file: the values, the default and the families of each.

Those that concern piles are shorthand, which `shorthand` turns into named sets of piles. Only this package reads them.
"""

from dataclasses import dataclass, field, fields
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from core.cards import SUIT_NAMES, Pile, ordered_deck
from core.rules.model.patterns import group_of
from core.rules.model.words import (
    Build,
    Direction,
    Effect,
    Family,
    Goal,
    Lift,
    Redeal,
    Remove,
    RuleWord,
    Scoring,
    SinkKings,
    Spaces,
    Start,
    TopUp,
)
from core.rules.spec.pile_sets import (
    COURSE,
    FACE_DOWN,
    MOST_CELLS,
    MOST_FOUNDATIONS,
    MOST_PLACES,
    MOST_RESERVES,
    PileSet,
)
from core.rules.spec.values import (
    CloseUp,
    Either,
    FaceDown,
    Flag,
    FoundationBuild,
    Kind,
    ListOf,
    OneOf,
    Passes,
    Percentage,
    Refill,
    Shape,
    Spelled,
    Stock,
    Text,
    Whole,
    checked,
)

MOST_PASSES = 8
MOST_DECKS = 3
LONGEST_GAME_ID = 100
MOST_CARDS = 52 * MOST_DECKS

BUILD, MATCH, ROW, CLOCK, GAPS = FAMILIES = tuple(Family)
GROUP = Spelled(group_of, 'a group of one to four ranks, such as "A 8", "10 J Q K" or "Q K of different suits"')
# The headings under which games are listed, in that order.
CATEGORIES = (
    *("Klondike-like", "FreeCell-like", "Spider-like", "Yukon-like", "Canfield-like", "Open packing", "Packing"),
    *("No building", "Golf-like", "Matching", "Gaps", "Row", "Clock"),
)

_Value = TypeVar("_Value")


class FieldSpec(NamedTuple):
    kind: Kind
    families: tuple[Family, ...]


def _rule(default: _Value, kind: Kind, *families: Family) -> _Value:
    return field(default=default, metadata={"spec": FieldSpec(kind, families or FAMILIES)})


def _label(default: _Value, kind: Kind) -> _Value:
    """A field that changes no move, and so is not compared."""
    return field(default=default, compare=False, metadata={"spec": FieldSpec(kind, FAMILIES)})


@dataclass(frozen=True)
class Published:
    """A win rate from the literature, in per cent, with every card known."""

    rate: float
    source: str
    # Half the width of the source's 95% interval, or of its rounding.
    margin: float = 0.0
    # How many deals the source played, where it gives a count and no interval.
    deals: int = 0
    note: str = ""

    def __post_init__(self) -> None:
        for name, kind in PUBLISHED_KINDS.items():
            checked(f"published.{name}", kind, getattr(self, name))


PUBLISHED_KINDS: dict[str, Kind] = {
    "rate": Percentage(),
    "source": Text(200),
    "margin": Percentage(),
    "deals": Whole(0, 10**15),
    "note": Text(200),
}


@dataclass(frozen=True)
class RuleFields:
    """Unchecked: a game is a `Rules`. A new field goes last, and its default plays as every game did without it."""

    id: str = _label("custom", Text(LONGEST_GAME_ID))
    name: str = _label("Custom", Text(60))
    aliases: tuple[str, ...] = _label((), ListOf(Text(60), 20))
    description: str = _label("", Text(200))
    published: Published | None = field(default=None, compare=False)

    family: Family = _rule(BUILD, OneOf(*FAMILIES))
    ranks: int = _rule(13, Whole(2, 13))
    decks: int = _rule(1, Whole(1, MOST_DECKS), BUILD)
    suits: int = _rule(4, OneOf(1, 2, 3, 4), BUILD)

    piles: tuple[int, ...] = _rule((), ListOf(Whole(0, 52), MOST_PLACES), BUILD, MATCH)
    face_down: FaceDown | tuple[int, ...] = _rule(FaceDown.NONE, FACE_DOWN, BUILD, MATCH)
    start: Start = _rule(Start.NONE, OneOf(*Start), BUILD, MATCH)
    cells: int = _rule(0, Whole(0, MOST_CELLS), BUILD, MATCH)
    stock: Stock = _rule(Stock.NONE, OneOf(*Stock), BUILD, MATCH, ROW)
    draw: int = _rule(1, Whole(1, 13), BUILD, ROW)
    passes: int | Passes = _rule(1, Either(Whole(1, MOST_PASSES), OneOf(*Passes)), BUILD, MATCH)

    build: Build = _rule(Build.ALTERNATE, OneOf(*Build), BUILD)
    direction: Direction = _rule(Direction.DOWN, OneOf(Direction.DOWN, Direction.UP_OR_DOWN), BUILD)
    lift: Lift = _rule(Lift.ONE, OneOf(*Lift), BUILD)
    spaces: Spaces = _rule(Spaces.ANY, OneOf(Spaces.ANY, Spaces.KING, Spaces.WASTE, Spaces.NONE), BUILD)
    refill: Refill = _rule(Refill.NONE, OneOf(*Refill), BUILD)
    filled_cells: int = _rule(0, Whole(0, MOST_CELLS), BUILD)
    reserves: tuple[int, ...] = _rule((), ListOf(Whole(0, 52), MOST_RESERVES), BUILD)
    take_back: bool = _rule(False, Flag(), BUILD)
    suits_leave: bool = _rule(False, Flag(), BUILD)
    deal_to_spaces: bool = _rule(True, Flag(), BUILD)

    remove: Remove = _rule(Remove.NEIGHBOUR, OneOf(*Remove), MATCH)
    shape: Shape = _rule(Shape.PILES, OneOf(*Shape), MATCH)
    peaks: int = _rule(1, Whole(1, 4), MATCH)
    rows: int = _rule(7, Whole(2, 9), MATCH)
    slots: int = _rule(9, Whole(2, MOST_PLACES), MATCH)
    total: int = _rule(13, Whole(2, 14), MATCH)
    wrap: bool = _rule(False, Flag(), MATCH)
    king_stops: bool = _rule(False, Flag(), MATCH)

    distances: tuple[int, ...] = _rule((3,), ListOf(Whole(1, 8), 4), ROW)
    suit_match: Effect = _rule(Effect.BETWEEN, OneOf(*Effect), ROW)
    rank_match: Effect = _rule(Effect.ALL, OneOf(*Effect), ROW)
    top_up: TopUp = _rule(TopUp.ALWAYS, OneOf(*TopUp), ROW)
    recheck: bool = _rule(True, Flag(), ROW)

    foundations: tuple[str, ...] = _rule((), ListOf(COURSE, MOST_FOUNDATIONS), BUILD)
    foundation_build: FoundationBuild = _rule(FoundationBuild.SUIT, OneOf(*FoundationBuild), BUILD)
    gallery: tuple[str, ...] = _rule((), ListOf(COURSE, 4), BUILD)
    must_place: bool = _rule(False, Flag(), BUILD)
    cap: int = _rule(0, Whole(0, 52), BUILD)
    open_reserves: bool = _rule(False, Flag(), BUILD)
    sink_kings: SinkKings = _rule(SinkKings.NO, OneOf(*SinkKings), BUILD)
    play_on_deal: bool = _rule(False, Flag(), BUILD)
    redeals: int | Passes = _rule(0, Either(Whole(0, MOST_PASSES - 1), OneOf(*Passes)), BUILD, MATCH, GAPS)
    redeal: Redeal = _rule(Redeal.COLUMNS, OneOf(*Redeal), BUILD)

    groups: tuple[str, ...] = _rule((), ListOf(GROUP, 13), MATCH)
    same_suit: bool = _rule(False, Flag(), MATCH)
    columns: int = _rule(5, Whole(2, 9), MATCH)
    close_up: CloseUp = _rule(CloseUp.ON_DRAW, OneOf(*CloseUp), MATCH)

    row_cards: int = _rule(0, Whole(0, 52), ROW)

    row_suits: tuple[str, ...] = _rule((), ListOf(OneOf(*SUIT_NAMES), 4), GAPS)
    twos_move: bool = _rule(False, Flag(), GAPS)

    scoring: Scoring = _label(Scoring.USUAL, OneOf(*Scoring))
    category: str = _label("", OneOf(*CATEGORIES))
    layout: tuple[str, ...] = _label((), ListOf(Text(200), 12))
    # The `[pile.name]` tables.
    pile: tuple[PileSet, ...] = ()
    goal: Goal = _rule(Goal.DISCARD, OneOf(*Goal), ROW)
    story: str = _label("", Text(600))

    def __post_init__(self) -> None:
        """`Rules` checks the fields here. It is no dataclass itself, as making one this large slows the start."""

    @cached_property
    def deck(self) -> Pile:
        """The ordered deck."""
        return ordered_deck(self.ranks, self.decks, self.suits)

    @property
    def deals_face_down(self) -> bool:
        """Whether `face_down` hides any card of `piles`."""
        if isinstance(self.face_down, tuple):
            return any(self.face_down)
        return self.face_down is FaceDown.COVERED and max(self.piles, default=0) > 1

    @cached_property
    def has_choices(self) -> bool:
        """False where the deal alone decides the game."""
        return self.family != CLOCK and not (self.family is ROW and self.stock is Stock.ROW)

    @cached_property
    def scorings(self) -> tuple[Scoring, ...]:
        """The ways of scoring that make sense in this game, the usual one first."""
        if self.family is BUILD and self.suits_leave:
            return Scoring.SPIDER, Scoring.NONE
        if self.family is BUILD and not self.gallery:
            by_card = (Scoring.STANDARD, Scoring.TIMED, Scoring.VEGAS)
            is_usual = self.stock is Stock.WASTE and self.deals_face_down
            return (*by_card, Scoring.NONE) if is_usual else (Scoring.NONE, *by_card)
        if self.stock is Stock.FOUNDATION:
            is_peaked = self.shape is Shape.PEAKS
            return (Scoring.STREAKS, Scoring.GOLF, Scoring.NONE) if is_peaked else (Scoring.GOLF, Scoring.NONE)
        return (Scoring.NONE,)

    @property
    def scored_by(self) -> Scoring:
        """Never USUAL. Records that differ only in this are equal, so ask the game's own and not a referee's."""
        return self.scorings[0] if self.scoring is Scoring.USUAL else self.scoring

    def rule_fields(self) -> dict[str, Any]:
        """The fields that decide play, for this record's family, as plain values."""
        return dict(self._deciding)

    def changed_fields(self) -> dict[str, Any]:
        """Those of `rule_fields` that differ from their defaults, so that a field added later changes nothing."""
        return {name: value for name, value in self._deciding.items() if value != getattr(RuleFields, name)}

    @cached_property
    def _deciding(self) -> dict[str, Any]:
        values = {name: getattr(self, name) for name in _DECIDING if self.family in FIELD_SPECS[name].families}
        plain = {name: value.value if isinstance(value, RuleWord) else value for name, value in values.items()}
        return plain | ({"pile": tuple(pile_set.table() for pile_set in self.pile)} if self.pile else {})


FIELD_SPECS: dict[str, FieldSpec] = {
    entry.name: entry.metadata["spec"] for entry in fields(RuleFields) if "spec" in entry.metadata
}
_DECIDING = [entry.name for entry in fields(RuleFields) if entry.compare and "spec" in entry.metadata]
