"""What the coach needs from whatever shows the game and keeps its record."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, Protocol

from core.cards import Card
from core.coach.marks import Mark
from core.coach.notes import GradedGames
from core.game import Game
from core.rules import Move, Position, Rules
from core.solver import Verdict


class VerdictKeeper(Protocol):
    """Holds what has been proved, by cursor, and drops it when the history changes."""

    @property
    def verdicts(self) -> Mapping[int, Verdict]: ...

    def keep_verdict(self, cursor: int, verdict: Verdict) -> None: ...


class GameOnRecord(VerdictKeeper, Protocol):
    @property
    def game(self) -> Game: ...

    @property
    def is_over(self) -> bool: ...

    @property
    def help_changes_count(self) -> bool: ...

    @property
    def auto_solve_changes_count(self) -> bool: ...

    def mark(self, mark: Mark) -> None: ...


class Unjudged(NamedTuple):
    """A finished game whose deal has no verdict yet, and how often the solver has tried it."""

    id: int
    rules: Rules
    start: Position
    tries: int


class PastGames(GradedGames, Protocol):
    def unjudged(self) -> list[Unjudged]: ...

    def record_verdict(self, result_id: int, verdict: Verdict) -> None: ...

    def score_earlier_games(self) -> bool: ...


class CoachSettings(Protocol):
    @property
    def auto_play(self) -> bool: ...

    @property
    def proven_hints(self) -> bool: ...

    @property
    def live_verdict(self) -> bool: ...

    @property
    def winnable_only(self) -> bool: ...

    @property
    def difficulty(self) -> str: ...


class FrontEnd(Protocol):
    @property
    def attempt(self) -> GameOnRecord: ...

    @property
    def store(self) -> PastGames: ...

    @property
    def settings(self) -> CoachSettings: ...

    @property
    def is_guided(self) -> bool:
        """Whether a guide is suggesting each move."""

    def say(self, text: str) -> None:
        """Put plain text on the message line."""

    def show_verdict(self, text: str, verdict: Verdict | None) -> None:
        """Put a few words on the status line; no text clears them."""

    def point_at(self, moves: Sequence[Move] | None) -> None: ...

    def describe(self, moves: Sequence[Move]) -> str:
        """Moves from the position on show, in cards; with their keys, if they are the ones pointed at."""

    def name_of(self, card: Card) -> str: ...

    def key_for(self, action: str) -> str: ...

    def play_for_player(self, moves: Sequence[Move]) -> None:
        """Play one turn with no auto-play, and call `position_changed(by_player=False)`."""

    def play_hint(self, moves: Sequence[Move], message: str) -> None:
        """Play one turn as the player's own. The message is said unless the table has more pressing news."""

    def go_to(self, cursor: int) -> None:
        """Move through the history, and call `position_changed(by_player=False)`."""

    def ask(self, question: str, on_yes: Callable[[], None]) -> None: ...

    def auto_state_changed(self) -> None: ...
