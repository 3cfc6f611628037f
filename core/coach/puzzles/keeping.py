"""What is kept of puzzles from day to day."""

from datetime import date
from typing import NamedTuple, Protocol

from core.game import Game

DAYS_UNTIL_AGAIN = 3


class LostGame(NamedTuple):
    id: int
    # None if its moves cannot be read.
    game: Game | None
    day: date


class SetPuzzle(NamedTuple):
    """The game ends at the puzzle's position."""

    id: str
    game: Game
    # When the player lost it. None for a fresh deal.
    lost_on: date | None
    misses: int = 0


class PuzzleKeeper(Protocol):
    def due(self, today: date) -> list[SetPuzzle]: ...

    def losses(self, limit: int) -> list[LostGame]: ...

    def add(self, game: Game, loss: LostGame | None, today: date) -> SetPuzzle: ...

    def pass_over(self, loss: LostGame) -> None: ...

    def withdraw(self, puzzle_id: str) -> None: ...
