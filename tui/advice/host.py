"""What the advisor needs from the screen that it serves."""

from collections.abc import Callable, Sequence
from typing import Protocol

from core.rules import Move
from core.solver import Verdict
from core.store import Attempt, Store
from core.store.settings import Settings


class Host(Protocol):
    @property
    def attempt(self) -> Attempt: ...

    @property
    def store(self) -> Store: ...

    @property
    def settings(self) -> Settings: ...

    def say(self, text: str) -> None:
        """Put plain text on the message line."""

    def show_verdict(self, text: str, verdict: Verdict | None) -> None:
        """Put a few words on the status line; no text clears them."""

    def point_at(self, moves: Sequence[Move] | None) -> None: ...

    def describe(self, moves: Sequence[Move]) -> str:
        """Moves from the position on show, in cards; with their keys, if they are the ones pointed at."""

    def key_for(self, action: str) -> str: ...

    def play_for_player(self, moves: Sequence[Move]) -> None:
        """Play one turn with no auto-play, and call `position_changed(by_player=False)`."""

    def go_to(self, cursor: int) -> None:
        """Move through the history, and call `position_changed(by_player=False)`."""

    def ask(self, question: str, on_yes: Callable[[], None]) -> None: ...

    def auto_state_changed(self) -> None: ...
