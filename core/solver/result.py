"""What a search is allowed, and what it answers."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from core.rules import Move

DEFAULT_MEMORY_MB = 256


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Budget:
    """Limits for one position. With no time limit, the result is the same on every run and every machine."""

    seconds: float | None = None
    nodes: int | None = None
    memory_mb: int = DEFAULT_MEMORY_MB


class Effort(NamedTuple):
    nodes: int = 0
    backtracks: int = 0
    safe_moves: int = 0
    table_hits: int = 0


@dataclass(frozen=True)
class Result:
    """What a search has found."""

    verdict: Verdict
    # A winning line that has been replayed through the literal rules; empty for the other verdicts.
    moves: tuple[Move, ...]
    effort: Effort
    # Setting up and searching. Turning the line into literal moves, shortening and replaying it are left out.
    seconds: float
    # Why more time would not help an unknown verdict; empty if it might.
    obstacle: str = ""
