"""What a rules file spells out in a few words: a way to build, the course of a foundation, and a group of ranks."""

import re
from functools import lru_cache
from typing import NamedTuple

from core.cards import RANK_LABELS, SUIT_LETTERS, Card, make_card
from core.rules.model.words import Build, Direction

_RANK = "(10|[2-9AJQK])"
_COURSE = re.compile(rf"{_RANK}([SHCD])? (?:UP )?(DOWN )?TO {_RANK}(?: BY (1[0-2]|[1-9]))?(?: X ?(1[0-2]|[1-9]))?")
_GROUP = re.compile(rf"{_RANK}(?: {_RANK}){{0,3}}")
_DIFFERENT_SUITS = " OF DIFFERENT SUITS"


class Course(NamedTuple):
    """As in "2 to K by 2", "10S to A" and "6 down to A x4"."""

    first: int
    # Of the first card, which the deal then puts in place.
    suit: int | None
    last: int
    step: int = 1
    laps: int = 1

    @property
    def starter(self) -> Card | None:
        return None if self.suit is None else make_card(self.first, self.suit)

    def lap(self, ranks: int) -> tuple[int, ...]:
        """Its ranks in order, with the ace after the highest; none if that never comes to the last."""
        passed = [(self.first - 1 + self.step * turn) % ranks + 1 for turn in range(ranks)]
        return tuple(passed[: passed.index(self.last) + 1]) if self.last in passed and self.first <= ranks else ()


class Group(NamedTuple):
    """As in "10 J Q K" and "Q K of different suits". The ranks are in order."""

    ranks: tuple[int, ...]
    needs_different_suits: bool


class Building(NamedTuple):
    """As in "down alternate wrap", "up by 2 suit" and "none"."""

    build: Build = Build.ANY
    direction: Direction = Direction.DOWN
    step: int = 1
    wraps: bool = False


def _tidied(text: str) -> str:
    return " ".join(text.upper().replace("\u00d7", "X").split())


@lru_cache(maxsize=1024)
def course_of(text: str) -> Course:
    if not (found := _COURSE.fullmatch(_tidied(text))):
        raise ValueError(text)
    first, suit, down, last, step, laps = found.groups()
    return Course(
        RANK_LABELS.index(first),
        SUIT_LETTERS.index(suit) if suit else None,
        RANK_LABELS.index(last),
        int(step or 1) * (-1 if down else 1),
        int(laps or 1),
    )


@lru_cache(maxsize=256)
def building_of(text: str) -> Building:
    """The words may come in any order."""
    words = re.findall(r"by (?:1[0-2]|[1-9])\b|\S+", _tidied(text.replace(",", " ")).lower())
    builds = [Build(word) for word in words if word in tuple(Build)]
    directions = [Direction(word) for word in words if word in tuple(Direction)]
    steps = [int(word[3:]) for word in words if word.startswith("by ")]
    wraps = [True for word in words if word == "wrap"]
    counts = [len(builds), len(directions), len(steps), len(wraps)]
    is_level = Build.NONE in builds or Direction.SAME_RANK in directions or Direction.ANY_RANK in directions
    if max(counts) != 1 or sum(counts) != len(words) or (is_level and (steps or wraps)):
        raise ValueError(text)
    return Building((*builds, Build.ANY)[0], (*directions, Direction.DOWN)[0], (*steps, 1)[0], bool(wraps))


def group_of(text: str) -> Group:
    tidied = _tidied(text.replace(",", " ").replace("+", " "))
    labels = tidied.removesuffix(_DIFFERENT_SUITS)
    if not _GROUP.fullmatch(labels):
        raise ValueError(text)
    ranks = tuple(sorted(map(RANK_LABELS.index, labels.split())))
    # In one deck, cards of the same rank differ in suit anyway.
    return Group(ranks, labels != tidied and len(set(ranks)) > 1)
