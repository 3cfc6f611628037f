"""Which puzzles a player wants."""

from enum import StrEnum
from typing import NamedTuple

from core.coach.scorecard import MistakeKind
from core.rules import Rules

# Fresh puzzles come from these games, unless the player chooses another.
FRESH_GAMES = ("freecell", "golf", "pyramid", "tripeaks", "klondike", "spider-2")


class Difficulty(StrEnum):
    """By how many moves ahead the player has to look."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class PuzzleChoice(NamedTuple):
    """None stands for any."""

    rules: Rules | None = None
    kind: MistakeKind | None = None
    difficulty: Difficulty | None = None
