"""What may be put on what, as tables that are looked up by card, each with its words.

A table names cards as if the foundations began with the ace, so that one table serves every base. If they begin with
a five, the 5♥ is looked up as the A♥ and the 4♥ as the K♥. `from_base` gives those names.
"""

from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple, TypeAlias

from core.cards import ACE, KING, Card, make_card, rank_of, suit_of
from core.rules.model.patterns import Course
from core.rules.model.words import Build, Direction, Lift, Spaces

CardSet: TypeAlias = frozenset[Card]
# For each card, a set of cards.
CardTable: TypeAlias = tuple[CardSet, ...]

_ACES = [make_card(ACE, suit) for suit in range(4)]
NO_CARD: CardSet = frozenset()
ANY_CARD: CardSet = frozenset(range(52))
NOTHING_ON_ANY: CardTable = (NO_CARD,) * 52
ANYTHING_ON_ANY: CardTable = (ANY_CARD,) * 52

# Whether a card of one suit goes on a card of another, and the words for that.
_SUITS: dict[Build, tuple[Callable[[int, int], bool], str]] = {
    Build.ALTERNATE: (lambda suit, under: suit % 2 != under % 2, "in alternate colours"),
    Build.SUIT: (lambda suit, under: suit == under, "in suit"),
    Build.ANY: (lambda suit, under: True, "in any suit"),
    Build.COLOUR: (lambda suit, under: suit % 2 == under % 2, "in the same colour"),
    Build.OTHER_SUIT: (lambda suit, under: suit != under, "in any other suit"),
}
# How many ranks higher a card may be than the one under it, and the words for that.
_STEPS = {
    Direction.DOWN: ((-1,), "down"),
    Direction.UP: ((1,), "up"),
    Direction.UP_OR_DOWN: ((1, -1), "up or down"),
    Direction.SAME_RANK: ((0,), "on the same rank"),
    Direction.ANY_RANK: (tuple(range(-12, 13)), "on any rank"),
}


class Takes(NamedTuple):
    """What a pile takes on each top card, and when it is empty."""

    on: CardTable = NOTHING_ON_ANY
    empty: CardSet = NO_CARD
    # What follows "build", as in "down in suit".
    words: str = ""


class Lifts(NamedTuple):
    """What leaves a pile together for another. The top card may always go elsewhere alone."""

    # For each card, those that move along when they lie on it.
    riders: CardTable = NOTHING_ON_ANY
    # All the face-up cards move, or none.
    only_whole: bool = False
    # The top card may move alone even so.
    or_top_card: bool = False
    words: str = "Move one card at a time."
    # Why a run that is built correctly stays put.
    refusal: str = "cards move one at a time"

    @property
    def singly(self) -> bool:
        return self.riders is NOTHING_ON_ANY

    @property
    def anything(self) -> bool:
        return self.riders is ANYTHING_ON_ANY


@cache
def from_base(base: int, ranks: int) -> tuple[Card, ...]:
    """For each card, its name in the tables where the foundations begin with this rank."""
    renamed = [(rank - base) % ranks for rank in range(ACE, KING + 1)]
    return tuple([ace + height for ace in _ACES for height in renamed])


def real_rank(card: Card, base: int, ranks: int) -> int:
    """The rank that a card of the tables stands for."""
    return (rank_of(card) + base - 2) % ranks + 1


def of_ranks(ranks: Iterable[int]) -> CardSet:
    return frozenset([ace + rank - ACE for rank in ranks for ace in _ACES])


@cache
def _sequence(ranks: int, steps: tuple[int, ...], build: Build, wraps: bool = False) -> CardTable:
    suits_fit, _ = _SUITS[build]
    table = [NO_CARD] * 52
    for under, ace in enumerate(_ACES):
        firsts = [first for suit, first in enumerate(_ACES) if suits_fit(suit, under)]
        for step in steps:
            for height in range(ranks):
                reached = (height + step) % ranks if wraps else height + step
                if 0 <= reached < ranks:
                    table[ace + height] = table[ace + height].union([first + reached for first in firsts])
    return tuple(table)


def suit_words(build: Build) -> str:
    """As in "in alternate colours"."""
    return _SUITS[build][1]


def _order_words(direction: Direction, step: int) -> str:
    return _STEPS[direction][1] + (f" by {step}" if step > 1 else "")


@cache
def building(
    ranks: int, build: Build, direction: Direction, step: int, wraps: bool, stops_at_king: bool, spaces: Spaces
) -> Takes:
    """The table of a pile that builds in the same way however many cards it holds."""
    empty = {Spaces.ANY: ANY_CARD, Spaces.KING: of_ranks([ranks]), Spaces.ACE: of_ranks([ACE])}.get(spaces, NO_CARD)
    if build is Build.NONE:
        return Takes(empty=empty)
    table = _sequence(ranks, tuple(step * sign for sign in _STEPS[direction][0]), build, wraps)
    if stops_at_king:
        table = tuple(NO_CARD if rank_of(under) == ranks else cards for under, cards in enumerate(table))
    return Takes(table, empty, f"{_order_words(direction, step)} {suit_words(build)}")


@cache
def along(course: Course, ranks: int, build: Build) -> Takes:
    """The table of a pile that follows a course, as a foundation does. Each lap begins in any suit."""
    lap, table = course.lap(ranks), _sequence(ranks, (course.step,), build, wraps=True)
    firsts = of_ranks([course.first])
    passed = of_ranks(lap[:-1])
    if build is Build.SUIT and course.suit is not None and course.laps == 1:
        passed = frozenset(card for card in passed if suit_of(card) == course.suit)
    again = firsts if course.laps > 1 else NO_CARD
    on = tuple(
        table[card] if card in passed else again if rank_of(card) == course.last else NO_CARD for card in range(52)
    )
    order = _order_words(Direction.UP if course.step > 0 else Direction.DOWN, abs(course.step))
    return Takes(on, firsts if course.starter is None else frozenset([course.starter]), f"{order} {suit_words(build)}")


@cache
def higher_in_suit(ranks: int) -> CardTable:
    """For each card, those that beat it. Aces are high."""
    order = [*range(2, ranks + 1), ACE]
    above = {rank: order[place + 1 :] for place, rank in enumerate(order)}
    return tuple(
        frozenset(make_card(rank, suit_of(card)) for rank in above.get(rank_of(card), ())) for card in range(52)
    )


@cache
def lifting(lift: Lift, built: CardTable) -> Lifts:
    match lift:
        case Lift.ONE:
            return Lifts()
        case Lift.RUN:
            return Lifts(built, words="A run built that way moves together, whole or in part.")
        case Lift.SUIT_RUN:
            riders = tuple(
                frozenset(card for card in cards if suit_of(card) == suit_of(under))
                for under, cards in enumerate(built)
            )
            words = "A run moves together only if it is all in one suit."
            return Lifts(riders, words=words, refusal="only a run in one suit moves together")
        case Lift.PILE:
            words = "Only a whole pile moves onto another: all its face-up cards, if they make a run."
            return Lifts(built, only_whole=True, words=words)
        case Lift.TOP_OR_PILE:
            words = "Move the top card alone, or the whole pile: all its face-up cards, if they make a run."
            return Lifts(built, only_whole=True, or_top_card=True, words=words)
        case Lift.ANY:
            return Lifts(ANYTHING_ON_ANY, words="Any face-up card moves, taking along whatever lies on it.")
