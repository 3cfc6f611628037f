"""The description of a game: what each pile takes, gives and is dealt, and what a draw does.

A rules file is compiled into this, and everything that plays, draws or searches a game reads it. A new field needs a
default that plays as before. The solver's shortcuts then refuse any other value until they have been checked with it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from core.cards import ACE, KING, Card, rank_of
from core.rules.model import card_tables
from core.rules.model.card_tables import ANY_CARD, Lifts, Takes, from_base, real_rank
from core.rules.model.patterns import Course
from core.rules.model.position import CELL, FOUNDATION, RESERVE, STOCK, TABLEAU, WASTE, Area, Place, Position
from core.rules.model.words import (
    Build,
    Direction,
    Effect,
    Family,
    Lift,
    Redeal,
    Remove,
    Shows,
    SinkKings,
    Spaces,
    Start,
    TopUp,
)

# Where the cards that a player moves to a pile may come from, unless the rules say otherwise.
USUAL_SOURCES = {
    TABLEAU: frozenset([TABLEAU, CELL, RESERVE, Area.WASTE]),
    CELL: frozenset([TABLEAU, CELL, Area.WASTE]),
    FOUNDATION: frozenset([TABLEAU, CELL, RESERVE, Area.WASTE]),
}


@dataclass(frozen=True, slots=True)
class PileRule:
    """One pile. By default it takes nothing and gives nothing."""

    # The name of the set of piles that it belongs to, such as "tableau" or "terrace".
    name: str
    area: Area
    ranks: int = KING

    # Which suits go on its top card, and which ranks: `step` at a time, and from king to ace if it wraps.
    build: Build = Build.NONE
    direction: Direction = Direction.DOWN
    step: int = 1
    wraps: bool = False
    stops_at_king: bool = False
    # What it takes while it is empty.
    spaces: Spaces = Spaces.NONE
    # The ranks that it takes in turn, which replace the five fields above. An ordinary foundation has none.
    course: Course | None = None
    # The suit that a foundation must be started in, where the deal does not start it.
    suit: int | None = None
    lift: Lift = Lift.ONE
    # The most cards that it holds, which for a foundation is when it is complete.
    capacity: int | None = None

    # The sets, by name, from which a card may be moved here: onto a card, and into the empty pile.
    takes_from: frozenset[str] = frozenset()
    space_takes_from: frozenset[str] = frozenset()
    # The first of these that has a card gives it to the empty pile at once. An empty waste is refilled by a draw.
    refilled_from: tuple[Place, ...] = ()
    # A foundation that takes its cards all at once and by itself, when they lie in order on a tableau pile.
    collects: bool = False
    # The foundation that must already hold each rank that this one takes, as in Osmosis.
    follows: int | None = None
    # The tableau piles that must be empty before its top card is in play.
    covered_by: tuple[int, ...] = ()

    shows: Shows = Shows.ALL
    # How many of its face-up cards can be read, from the top, if not all.
    fanned: int | None = None
    dealt: int = 0
    dealt_face_down: int = 0

    # The rest follows from the fields above, or from the routes of the other piles.
    gives_to: frozenset[Area] = field(default=frozenset(), compare=False)
    takes: Takes = field(init=False, compare=False, repr=False)
    lifts: Lifts = field(init=False, compare=False, repr=False)
    # A tableau place with a course, as in Mod3. It grows only if its bottom card is the first of that course.
    anchored: bool = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        if self.course or (self.area is FOUNDATION and self.direction is Direction.UP):
            course = self.sequence if self.suit is None else self.sequence._replace(suit=self.suit)
            takes = card_tables.along(course, self.ranks, self.build)
        else:
            order = (self.direction, self.step, self.wraps, self.stops_at_king)
            takes = card_tables.building(self.ranks, self.build, *order, self.spaces)
        object.__setattr__(self, "takes", takes)
        object.__setattr__(self, "lifts", card_tables.lifting(self.lift, takes.on))
        object.__setattr__(self, "anchored", self.area is TABLEAU and self.course is not None)

    @property
    def exists(self) -> bool:
        return self.capacity != 0

    @property
    def sequence(self) -> Course:
        """The course of a foundation, which for an ordinary one is from ace to king."""
        return self.course or Course(ACE, None, self.ranks)

    def can_park(self, other: "PileRule") -> bool:
        """Whether any card of the other pile may be moved here while this one is empty, and then built back there."""
        has_routes = other.name in self.space_takes_from and self.name in other.takes_from
        return self.takes.empty == ANY_CARD and has_routes and not self.refilled_from

    def plays_like(self, other: "PileRule") -> bool:
        """Whether the two differ only in what they are dealt."""
        if (self.dealt, self.dealt_face_down) == (other.dealt, other.dealt_face_down):
            return self == other
        return self == replace(other, dealt=self.dealt, dealt_face_down=self.dealt_face_down)


def no_pile(area: Area) -> PileRule:
    """Stands for a stock, a waste or discards that a game does not have."""
    return PileRule(area.name.lower(), area, capacity=0)


class DealRule(NamedTuple):
    """What the deal does besides giving each pile its cards."""

    start: Start = Start.NONE
    sink_kings: SinkKings = SinkKings.NO
    # It goes by rows, and a card that fits a foundation goes there.
    plays_home: bool = False
    # This many cards are left out of the game, and count as discards.
    unused: int = 0

    @property
    def player_chooses_base(self) -> bool:
        return self.start.is_chosen_by_player

    @property
    def starts_foundations(self) -> bool:
        return self.start is not Start.NONE and not self.player_chooses_base


class DrawRule(NamedTuple):
    """What a draw does: it turns cards onto the waste, or deals one onto each of some other piles."""

    onto: tuple[Place, ...] = ()
    at_a_time: int = 1
    # Times through the stock; None for no limit.
    passes: int | None = 1
    # It is allowed while a pile that it deals onto is empty.
    onto_spaces: bool = True
    # It is allowed only while the waste is empty.
    waits_for_waste: bool = False
    # Where the last cards go, if they are too few to go round and have places of their own.
    last_onto: tuple[Place, ...] = ()

    @property
    def turns_to_waste(self) -> bool:
        return self.onto == (WASTE,)

    @property
    def deals_across(self) -> bool:
        return TABLEAU in (place.area for place in self.onto)

    @property
    def deals_round(self) -> bool:
        """Onto the tableau or the reserves."""
        return bool(self.onto) and self.onto[0].area in (TABLEAU, RESERVE)

    @property
    def goes_to_one_pile(self) -> bool:
        """The waste or the pile that cards are played to, so that several draws are one step to a player."""
        return bool(self.onto) and not self.deals_round

    def targets(self, cards_left: int) -> tuple[Place, ...]:
        return self.last_onto if cards_left <= len(self.last_onto) else self.onto


def by_rows(sizes: Sequence[int]) -> Iterator[int]:
    """The pile for each card in turn, where piles of these sizes are dealt a row at a time."""
    return (pile for row in range(max(sizes)) for pile, size in enumerate(sizes) if row < size)


class RedealRule(NamedTuple):
    """A draw with no stock gathers the tableau, pile by pile, and deals it again. `DrawRule.passes` limits that."""

    method: Redeal = Redeal.COLUMNS
    # The pile to which each card goes in turn.
    order: tuple[int, ...] = ()

    @property
    def from_top(self) -> bool:
        """Whether each pile is picked up from its top card, and not from its bottom one."""
        return self.method is Redeal.SWEEPS


class DiscardRule(NamedTuple):
    """What goes to the discards, from among the cards in play."""

    # The ranks, in order, of each set that leaves together.
    sets: tuple[tuple[int, ...], ...] = ()
    # What the two cards of each pair add up to, in a game such as Pyramid.
    total: int | None = None
    # A card leaves only while a higher one of its suit is on top of a tableau pile, as in Aces Up.
    needs_higher_card: bool = False
    same_suit: bool = False
    # Those of the sets in which no two cards may be of one suit.
    in_different_suits: frozenset[tuple[int, ...]] = frozenset()

    def allows_suits(self, ranks: tuple[int, ...], suits: Sequence[int]) -> bool:
        """Whether the cards of one of the sets may be of these suits."""
        if ranks in self.in_different_suits:
            return len(set(suits)) == len(suits)
        return not self.same_suit or len(set(suits)) == 1


class RowRule(NamedTuple):
    """A row of single cards that closes up. It is drawn from the stock, as in Bozo, or dealt, as in Accordion."""

    is_drawn: bool = False
    # How far apart the compared cards lie.
    distances: tuple[int, ...] = ()
    suit_match: Effect = Effect.NOTHING
    rank_match: Effect = Effect.NOTHING
    # When a draw takes as many cards as a comparison needs.
    top_up: TopUp = TopUp.ALWAYS
    # Cards are compared again straight after a discard.
    recheck: bool = True
    # The game is won by drawing the whole deck with no discard.
    keeps_cards: bool = False


class GapsRule(NamedTuple):
    # The suit of each row, if they have one.
    row_suits: tuple[int, ...] = ()
    twos_move: bool = False


class _NamesByBase(dict[int, tuple[Card, ...]]):
    def __init__(self, ranks: int) -> None:
        self._ranks = ranks

    def __missing__(self, base: int) -> tuple[Card, ...]:
        return self.setdefault(base, from_base(base, self._ranks))


@dataclass(frozen=True, eq=False, repr=False)
class PileRules:
    """The piles of one game. The row, clock and Gaps games give only sizes here, and their referees the moves."""

    family: Family
    ranks: int
    tableau: tuple[PileRule, ...]
    foundations: tuple[PileRule, ...] = ()
    cells: tuple[PileRule, ...] = ()
    reserves: tuple[PileRule, ...] = ()
    stock: PileRule = field(default_factory=lambda: no_pile(Area.STOCK))
    waste: PileRule = field(default_factory=lambda: no_pile(Area.WASTE))
    discard: PileRule = field(default_factory=lambda: no_pile(Area.DISCARD))
    deal: DealRule = field(default_factory=DealRule)
    draw: DrawRule = field(default_factory=DrawRule)
    redeal: RedealRule | None = None
    # Which kind of matching game it is, if it is one.
    matching: Remove | None = None
    discarding: DiscardRule = field(default_factory=DiscardRule)
    row: RowRule = field(default_factory=RowRule)
    gaps: GapsRule = field(default_factory=GapsRule)
    # The game is won when these hold no more than `kept` cards.
    to_clear: tuple[Area, ...] = ()
    kept: int = 0
    # Where the tableau is single cards that lie in rows, as a pyramid does: how many are in each row, from the top.
    row_sizes: tuple[int, ...] = ()
    # The length of those rows, where the rules care which card lies beside which; otherwise 0.
    grid_width: int = 0
    # The length of a row of the gallery, if there is one.
    gallery_width: int = 0
    # A draw slides the cards of a grid together.
    closes_on_draw: bool = False
    # Each suit has two foundations, one up from the ace and one down from the king, as in Bisley.
    foundations_meet: bool = False

    @cached_property
    def by_area(self) -> dict[Area, tuple[PileRule, ...]]:
        return {
            TABLEAU: self.tableau,
            CELL: self.cells,
            RESERVE: self.reserves,
            FOUNDATION: self.foundations,
            Area.WASTE: (self.waste,),
            Area.STOCK: (self.stock,),
            Area.DISCARD: (self.discard,),
        }

    @cached_property
    def at(self) -> dict[Place, PileRule]:
        """By place. One with no slot stands for the first of its area."""
        firsts = {Place(area): rules[0] for area, rules in self.by_area.items() if rules}
        return firsts | {
            Place(area, slot): rule for area, rules in self.by_area.items() for slot, rule in enumerate(rules)
        }

    def of(self, *areas: Area) -> Iterator[tuple[Place, PileRule]]:
        """The piles that the game has in these areas."""
        for area in areas:
            is_single = area in (Area.WASTE, Area.STOCK, Area.DISCARD)
            for slot, rule in enumerate(self.by_area[area]):
                if rule.exists or not is_single:
                    yield Place(area, None if is_single else slot), rule

    @cached_property
    def sets(self) -> dict[str, tuple[Place, ...]]:
        """The places of each named set of piles."""
        sets: dict[str, list[Place]] = {}
        for place, rule in self.of(*Area):
            sets.setdefault(rule.name, []).append(place)
        return {name: tuple(places) for name, places in sets.items()}

    @cached_property
    def names(self) -> dict[int, tuple[Card, ...]]:
        """By base rank and card, the card's name in the tables."""
        return _NamesByBase(self.ranks)

    @cached_property
    def pile_sizes(self) -> tuple[int, ...]:
        """How many cards are dealt to each tableau pile. A row has only as many places as it has cards."""
        return tuple(rule.dealt for rule in self.tableau if rule.dealt or self.family is not Family.ROW)

    @cached_property
    def face_down_counts(self) -> tuple[int, ...]:
        """How many of those lie face down."""
        return tuple(rule.dealt_face_down for rule in self.tableau[: len(self.pile_sizes)])

    @cached_property
    def gallery_size(self) -> int:
        """How many places of the tableau are anchored. They come first."""
        return sum(rule.anchored for rule in self.tableau)

    @cached_property
    def concealing(self) -> tuple[Place, ...]:
        """The piles in which a card may lie face down."""
        hides = any(self.face_down_counts)
        return tuple(
            place
            for place, rule in self.of(*Area)
            if rule.shows is not Shows.ALL and (hides or rule.shows is not Shows.TURNED)
        )

    @cached_property
    def refilled(self) -> tuple[tuple[Place, PileRule], ...]:
        """The piles that are refilled when empty, in the order in which that is done."""
        return tuple((place, rule) for place, rule in self.of(*Area) if rule.refilled_from)

    @cached_property
    def refills_from_waste(self) -> bool:
        """Whether a refill takes a card from the waste, or from a stock that is turned onto one."""
        sources = {source for _, rule in self.refilled for source in rule.refilled_from}
        return self.waste.exists and not sources.isdisjoint((WASTE, STOCK))

    @cached_property
    def waste_is_open(self) -> bool:
        """Whether the waste may be looked through. Its cards have shown one by one, and will not come round freely."""
        draw = self.draw
        is_limited = draw.turns_to_waste and draw.at_a_time == 1 and draw.passes is not None
        return self.family is Family.BUILD and is_limited and not draw.waits_for_waste

    @cached_property
    def stock_is_free(self) -> bool:
        """Whether every card of the stock can be played at any time, without changing which others can."""
        return self.draw == DrawRule((WASTE,), 1, None) and not self.refills_from_waste and not self.stock.gives_to

    @cached_property
    def collects(self) -> bool:
        return any(rule.collects for rule in self.foundations)

    @cached_property
    def gives_back(self) -> bool:
        return any(rule.gives_to for rule in self.foundations)

    @cached_property
    def overlaps(self) -> bool:
        return any(rule.covered_by for rule in self.tableau)

    @cached_property
    def has_draw(self) -> bool:
        return bool(self.draw.onto) or self.redeal is not None or self.closes_on_draw

    @cached_property
    def shuffles(self) -> bool:
        return self.redeal is not None and self.redeal.method is Redeal.SHUFFLE

    @cached_property
    def has_plain_foundations(self) -> bool:
        """Whether any that are built go up in suit from the base, so that a top card tells those under it."""
        plain = (None, Build.SUIT, Direction.UP)
        return self.family is not Family.BUILD or all(
            (rule.course, rule.build, rule.direction) == plain for rule in self.foundations
        )

    @cached_property
    def foundations_overlap(self) -> bool:
        """Whether some card has a place on two foundations that go on in different ways."""
        tables = {rule.takes for rule in self.foundations}
        taken = [takes.empty.union(*takes.on) for takes in tables]
        return sum(map(len, taken)) > len(frozenset[Card]().union(*taken))

    @cached_property
    def needs_choice_of_foundation(self) -> bool:
        """Whether the player has to say which foundation takes a card."""
        return self.foundations_overlap and not self.foundations_meet

    @cached_property
    def alike(self) -> frozenset[Area]:
        """The areas in which nothing but the stock can tell one pile from another."""
        areas = (TABLEAU, CELL, FOUNDATION)
        return frozenset(
            area for area in areas if all(self.by_area[area][0].plays_like(rule) for rule in set(self.by_area[area]))
        )

    @property
    def cards_left_by_win(self) -> int:
        return self.stock.dealt if self.row.keeps_cards else 0

    def short_of_goal(self, cards_left: int) -> int:
        """How far from a win it is to end with so many cards."""
        return abs(cards_left - self.cards_left_by_win)

    def has_redeal_left(self, position: Position) -> bool:
        return self.redeal is not None and position.pass_number != self.draw.passes

    def awaits_base(self, position: Position) -> bool:
        """Whether the player has yet to choose the base. Until then `position.base` is the ace, and means nothing."""
        return self.deal.player_chooses_base and not any(position.foundations)

    def starting_rank(self, place: Place, base: int) -> int | None:
        """The rank that an empty pile takes, if it takes just one."""
        cards = self.at[place].takes.empty
        return real_rank(min(cards), base, self.ranks) if len(set(map(rank_of, cards))) == 1 else None
