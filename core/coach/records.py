"""What the coach keeps in a player's record, and what it needs of the store that holds that record.

A *cursor* is a place in a game's history: the number of turns that have been played.
"""

from collections.abc import Collection, Container, Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import NamedTuple, Protocol

from core.coach.scorecard import GOOD_CHANCE, Grade, Judgement, MistakeKind, accuracy_of
from core.game import Game
from core.rules import Position, Rules
from core.solver import Verdict

# A puzzle that was missed comes back after this long.
DAYS_UNTIL_AGAIN = 3


class HelpKind(StrEnum):
    """A kind of help that the player took. The values are stored, and are never removed from a game's record."""

    UNDO = "undo"
    HINT = "hint"
    VERDICT = "verdict"
    REWIND = "rewind"
    AUTO_SOLVE = "auto"
    GUIDE = "guide"


@dataclass
class ReviewResults:
    """By cursor: the position's verdict and the player's chance in it, and the judgement of the turn played from it."""

    verdicts: dict[int, Verdict] = field(default_factory=dict)
    chances: dict[int, float] = field(default_factory=dict)
    judgements: dict[int, Judgement] = field(default_factory=dict)

    def keep_verdict(self, cursor: int, verdict: Verdict) -> None:
        self.verdicts[cursor] = verdict

    @property
    def decisions(self) -> int:
        return sum(judgement.grade is not None for judgement in self.judgements.values())

    @property
    def mistakes(self) -> list[int]:
        return sorted(cursor for cursor, judgement in self.judgements.items() if judgement.grade is Grade.MISTAKE)

    def accuracy(self, helped: Container[int] = ()) -> float | None:
        """Of the turns that are not among the helped ones."""
        return accuracy_of([judgement for cursor, judgement in self.judgements.items() if cursor not in helped])

    def kinds(self, helped: Container[int] = (), given_up_at: int | None = None) -> list[MistakeKind]:
        """One for each of the player's own mistakes, and one more if they gave up a good position."""
        kinds = [self.judgements[cursor].kind for cursor in self.mistakes if cursor not in helped]
        gave_up = given_up_at is not None and self.chances.get(given_up_at, 0) >= GOOD_CHANCE
        return [kind for kind in kinds if kind] + [MistakeKind.GAVE_UP] * gave_up

    def grades_all_of(self, game: Game) -> bool:
        return game.rules.has_choices and len(self.judgements) == len(game.turns)

    def take_in(self, other: "ReviewResults") -> None:
        """Fill in what is missing here from another review of the same moves."""
        self.verdicts = other.verdicts | self.verdicts
        self.chances = other.chances | self.chances
        self.judgements = other.judgements | self.judgements

    def up_to(self, cursor: int, margin: int = 0) -> "ReviewResults":
        """A copy of what concerns the turns before the cursor, less the judgements of the last `margin` of them."""
        return ReviewResults(
            {at: verdict for at, verdict in self.verdicts.items() if at <= cursor},
            {at: chance for at, chance in self.chances.items() if at <= cursor},
            {at: judgement for at, judgement in self.judgements.items() if at < cursor - margin},
        )


class Unjudged(NamedTuple):
    """A finished game whose deal has no verdict yet, and how often the solver has tried it."""

    id: int
    rules: Rules
    start: Position
    tries: int


class Ungraded(NamedTuple):
    """A finished game that lacks some of its grades. `game` is None if its moves cannot be read."""

    id: int
    game: Game | None


class LostGame(NamedTuple):
    """A game that may hold a puzzle. `game` is None if its moves cannot be read."""

    id: int
    game: Game | None
    day: date


class SavedPuzzle(NamedTuple):
    """A puzzle on record. Its game ends at the position to be solved."""

    id: str
    game: Game
    # When the player lost it. None for a fresh deal.
    lost_on: date | None
    misses: int = 0


class VerdictStore(Protocol):
    """Holds what has been proved of one game, by cursor, and drops it when the history changes."""

    @property
    def verdicts(self) -> Mapping[int, Verdict]: ...

    def keep_verdict(self, cursor: int, verdict: Verdict) -> None: ...


class GameOnRecord(VerdictStore, Protocol):
    @property
    def game(self) -> Game: ...

    @property
    def is_over(self) -> bool: ...

    @property
    def help_changes_count(self) -> bool: ...

    @property
    def auto_solve_changes_count(self) -> bool: ...

    def mark(self, mark: HelpKind, turns: int = 0) -> None:
        """`turns` is how many of the next turns the help has given away."""


class ReviewStore(Protocol):
    def load_review(self, game: Game) -> ReviewResults: ...

    def save_review(self, game: Game, notes: ReviewResults) -> None: ...


class PastGames(ReviewStore, Protocol):
    def unjudged(self) -> list[Unjudged]: ...

    def ungraded(self, passed_over: Collection[int] = ()) -> Ungraded | None: ...

    def record_verdict(self, result_id: int, verdict: Verdict) -> None: ...

    def score_earlier_games(self) -> bool: ...


class PuzzleStore(Protocol):
    def due(self, today: date) -> list[SavedPuzzle]: ...

    def losses(self, limit: int) -> list[LostGame]: ...

    def add(self, game: Game, loss: LostGame | None, today: date) -> SavedPuzzle: ...

    def pass_over(self, loss: LostGame) -> None: ...

    def withdraw(self, puzzle_id: str) -> None: ...
