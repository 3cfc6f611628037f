"""The one model of a pile. Whatever needs to know what a pile does reads these descriptions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from core.cards import Card, rank_of
from core.rules.model.card_tables import ANY_CARD, ANYTHING_ON_ANY, CardTable, Lifts, Takes, from_base, real_rank
from core.rules.model.position import WASTE, Area, Place, Position


class Shows(Enum):
    """Which of a pile's cards lie face up."""

    ALL = auto()
    TOP = auto()
    NONE = auto()
    # Those above the count that the position keeps for the pile.
    TURNED = auto()


class PileRule(NamedTuple):
    """By default, a pile that takes nothing and gives nothing."""

    takes: Takes = Takes()
    # The kinds of pile from which a card may be moved here: onto a card, and into the empty pile.
    takes_from: frozenset[Area] = frozenset()
    space_takes_from: frozenset[Area] = frozenset()
    gives_to: frozenset[Area] = frozenset()
    lifts: Lifts = Lifts()
    # The most cards that it holds, which for a foundation is when it is complete.
    capacity: int | None = None
    # A foundation that takes its cards all at once and by itself, when they lie in order on a tableau pile.
    collects: bool = False
    # The first of these that has a card gives it to the empty pile at once.
    refilled_from: tuple[Place, ...] = ()
    # The tableau piles that must be empty before its top card is in play.
    covered_by: tuple[int, ...] = ()
    shows: Shows = Shows.ALL
    # How many of its face-up cards can be read, from the top, if not all.
    fanned: int | None = None
    # It grows only from a card that it would take when empty. Its cards are then where they belong.
    anchored: bool = False
    # The foundation that must already hold each rank that this one takes.
    follows: int | None = None
    dealt: int = 0
    dealt_face_down: int = 0

    @property
    def exists(self) -> bool:
        return self.capacity != 0

    @property
    def lets_any_card_wait(self) -> bool:
        """Whether any card of the tableau may be moved here while it is empty."""
        return self.takes.empty == ANY_CARD and Area.TABLEAU in self.space_takes_from

    def plays_like(self, other: "PileRule") -> bool:
        return self[:_DEALING] == other[:_DEALING]


# The fields from here on concern only the deal.
_DEALING = PileRule._fields.index("dealt")
NO_PILE = PileRule(capacity=0)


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
        return bool(self.onto) and self.onto[0].area is Area.TABLEAU

    @property
    def deals_round(self) -> bool:
        """Onto the tableau or the reserves."""
        return bool(self.onto) and self.onto[0].area in (Area.TABLEAU, Area.RESERVE)

    @property
    def goes_to_one_pile(self) -> bool:
        """The waste or the pile that cards are played to, so that several draws are one step to a player."""
        return bool(self.onto) and not self.deals_round

    def targets(self, cards_left: int) -> tuple[Place, ...]:
        return self.last_onto if cards_left <= len(self.last_onto) else self.onto


class RedealRule(NamedTuple):
    """A draw with no stock gathers the tableau, pile by pile, and deals it again. `DrawRule.passes` limits that."""

    # The pile to which each card goes in turn.
    seats: tuple[int, ...] = ()
    # Each pile is picked up from its top card, and not from its bottom one.
    from_top: bool = False
    shuffles: bool = False


class DiscardRule(NamedTuple):
    """What goes to the discards, from among the cards in play."""

    # The ranks, in order, of each set that leaves together.
    sets: tuple[tuple[int, ...], ...] = ()
    # For each card, those of which one must be on top of a tableau pile.
    beside: CardTable = ANYTHING_ON_ANY
    same_suit: bool = False
    # Those of the sets in which no two cards may be of one suit.
    in_different_suits: frozenset[tuple[int, ...]] = frozenset()

    def allows_suits(self, ranks: tuple[int, ...], suits: Sequence[int]) -> bool:
        """Whether the cards of one of the sets may be of these suits."""
        if ranks in self.in_different_suits:
            return len(set(suits)) == len(suits)
        return not self.same_suit or len(set(suits)) == 1


class _NamesByBase(dict[int, tuple[Card, ...]]):
    def __init__(self, ranks: int) -> None:
        self._ranks = ranks

    def __missing__(self, base: int) -> tuple[Card, ...]:
        return self.setdefault(base, from_base(base, self._ranks))


@dataclass(frozen=True, eq=False)
class PileRules:
    """The piles of one game."""

    ranks: int
    tableau: tuple[PileRule, ...]
    foundations: tuple[PileRule, ...] = ()
    cells: tuple[PileRule, ...] = ()
    reserves: tuple[PileRule, ...] = ()
    stock: PileRule = NO_PILE
    waste: PileRule = NO_PILE
    discard: PileRule = NO_PILE
    draw: DrawRule = field(default_factory=DrawRule)
    discarding: DiscardRule = field(default_factory=DiscardRule)
    # The game is won when these hold no more than `kept` cards.
    to_clear: tuple[Area, ...] = ()
    kept: int = 0
    redeal: RedealRule | None = None
    # A draw slides the cards of a grid together.
    closes_on_draw: bool = False
    # A card that two foundations take is the last that either can, as they have come to it from both ends of its suit.
    homes_meet: bool = False

    @cached_property
    def by_area(self) -> dict[Area, tuple[PileRule, ...]]:
        return {
            Area.TABLEAU: self.tableau,
            Area.CELL: self.cells,
            Area.RESERVE: self.reserves,
            Area.FOUNDATION: self.foundations,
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

    @cached_property
    def concealing(self) -> tuple[Place, ...]:
        """The piles in which a card may lie face down."""
        hides = any(rule.dealt_face_down for rule in self.tableau)
        return tuple(
            place
            for place, rule in self.of(*Area)
            if rule.shows is not Shows.ALL and (hides or rule.shows is not Shows.TURNED)
        )

    def of(self, *areas: Area) -> Iterator[tuple[Place, PileRule]]:
        """The piles that the game has in these areas."""
        for area in areas:
            is_single = area in (Area.WASTE, Area.STOCK, Area.DISCARD)
            for slot, rule in enumerate(self.by_area[area]):
                if rule.exists or not is_single:
                    yield Place(area, None if is_single else slot), rule

    @cached_property
    def names(self) -> dict[int, tuple[Card, ...]]:
        """By base rank and card, the card's name in the tables."""
        return _NamesByBase(self.ranks)

    @cached_property
    def refills(self) -> bool:
        return any(rule.refilled_from for rule in self.tableau)

    @cached_property
    def refills_from_waste(self) -> bool:
        return any(WASTE in rule.refilled_from for rule in self.tableau)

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
        return self.redeal is not None and self.redeal.shuffles

    @cached_property
    def homes_overlap(self) -> bool:
        """Whether some card has a place on two foundations that go on in different ways."""
        tables = {rule.takes for rule in self.foundations}
        taken = [takes.empty.union(*takes.on) for takes in tables]
        return sum(map(len, taken)) > len(frozenset[Card]().union(*taken))

    @cached_property
    def homes_differ(self) -> bool:
        """Whether the player has to say which foundation takes a card."""
        return self.homes_overlap and not self.homes_meet

    def has_redeal_left(self, position: Position) -> bool:
        return self.redeal is not None and position.pass_number != self.draw.passes

    @cached_property
    def alike(self) -> frozenset[Area]:
        """The areas in which nothing but the stock can tell one pile from another."""
        areas = (Area.TABLEAU, Area.CELL, Area.FOUNDATION)
        return frozenset(
            area for area in areas if all(self.by_area[area][0].plays_like(rule) for rule in self.by_area[area])
        )

    def starting_rank(self, place: Place, base: int) -> int | None:
        """The rank that an empty pile takes, if it takes just one."""
        cards = self.at[place].takes.empty
        return real_rank(min(cards), base, self.ranks) if len(set(map(rank_of, cards))) == 1 else None
