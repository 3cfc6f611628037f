"""The panel at the end of a game: how it went, and what next."""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult

from core.store import Attempt, Outcome, Tally
from core.text.words import clock_text, numbered
from tui.screens.dialogs import Choice, Dialog, framed
from tui.screens.profile import Profile

_WHEN_OVER = {"new": "New deal", "restart": "Replay", "review": "Review", "statistics": "Statistics", "games": "Games"}
_WHEN_STUCK = {
    "undo": "Undo",
    "rewind": "Back to winnable",
    "review": "Review",
    "restart": "Restart",
    "new": "New deal",
}


class Ending(Dialog):
    """Closes with the name of a command. It sits low, so that the last position stays in view."""

    def __init__(self, attempt: Attempt, profile: Profile, command_at: Callable[[int, int], str | None]) -> None:
        """`command_at` finds the buttons that show round the panel, which keep working."""
        self._keymap, self._command_at = profile.keymap, command_at
        labels = _WHEN_STUCK if attempt.outcome is None else _WHEN_OVER
        if attempt.game.has_blanks:
            labels = {command: label for command, label in labels.items() if command != "rewind"}
        choices = [Choice(command, self._keymap.keys[command], label) for command, label in labels.items()]
        super().__init__(_title(attempt), _account(attempt, profile), choices, classes="low")

    def compose(self) -> ComposeResult:
        # The row of buttons has no room for this one.
        frame = framed(self._heading, self._text, self._buttons)
        frame.border_subtitle = "esc Close"
        yield frame

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.close(self._command_at(event.screen_x, event.screen_y))
        elif event.screen_y == self.query_one(".frame").region.bottom - 1:
            self.close(None)

    def on_key(self, event: events.Key) -> None:
        # The table's keys keep working, but for the draw: a player who is tapping it should get to read this.
        command = self._keymap.command_for(event.key)
        if command not in (None, "draw", "select", "cancel", "left", "right", "up", "down"):
            event.prevent_default().stop()
            self.close(command)


def _title(attempt: Attempt) -> str:
    game = attempt.game
    if game.is_won:
        return "Solved" if attempt.outcome is Outcome.AUTO_SOLVED else "You won!"
    if attempt.outcome is None:
        return "No useful move is left"
    return f"{numbered(game.referee.cards_left(game.position), 'card')} left"


def _account(attempt: Attempt, profile: Profile) -> list[str]:
    game, store = attempt.game, profile.store
    left = game.referee.cards_left(game.position)
    effort = f"{numbered(game.move_count, 'move')} in {clock_text(attempt.seconds)}"
    if attempt.outcome is None:
        return [
            f"{numbered(left, 'card')} left after {effort}.",
            "Take moves back and play on, or deal anew for a loss.",
        ]
    if game.rules.has_choices:
        return [f"{attempt.summary}: {effort}.", *(_record(store.tally_for(game.rules)) if store.catch_up() else [])]
    from core.lab import rarity_sentence

    lines = [f"{attempt.summary}: {effort}."] if game.is_won or attempt.practice else []
    scores = store.cards_left(store.selection_for(game.rules)) if store.catch_up() else {}
    return [*lines, rarity_sentence(game.rules, left), *_scores(scores)]


def _record(tally: Tally) -> list[str]:
    if not tally.played:
        return []
    own = tally.unassisted
    records = [f"{own.streak} in a row"] if own.streak > 1 else []
    records += [] if own.best_seconds is None else [f"best time {clock_text(own.best_seconds)}"]
    return [f"You have won {tally.won} of {tally.played}." + (f" Unassisted: {', '.join(records)}." if records else "")]


def _scores(scores: dict[int, int]) -> list[str]:
    games = sum(scores.values())
    if games < 2:
        return []
    mean = sum(left * times for left, times in scores.items()) / games
    return [f"Your {games:,} games have left from {min(scores)} to {max(scores)} cards, {mean:.1f} on average."]
