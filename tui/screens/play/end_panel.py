"""The panel at the end of a game: how it went, and what next."""

from collections.abc import Sequence

from textual import events

from core.coach.deals.challenges import Challenge
from core.store.saves.attempt import GameAttempt
from tui.keys import COMMANDS
from tui.screens.dialogs.messages import Choice, Dialog
from tui.screens.play import ending
from tui.screens.play.scoreboard import Scoreboard
from tui.screens.shell.profile import Profile
from tui.screens.widgets.bar import Bar

# The commands on offer.
_WHEN_STUCK = ("undo", "rewind", "review", "restart", "new")
_WHEN_OVER = ("new", "restart", "review", "statistics", "games")
_AFTER_CHALLENGE = ("daily", "copy", "review", "new", "games")
_WITHOUT_CHOICES = ("new", "winnable_deal", "restart", "statistics", "odds")


class EndPanel(Dialog):
    """Closes with the name of a command. It sits low, so that the last position stays in view."""

    # The row of buttons has no room for this one.
    subtitle = "esc Close"

    def __init__(
        self,
        profile: Profile,
        attempt: GameAttempt,
        board: Scoreboard,
        challenge: Challenge | None,
        bars: Sequence[Bar],
    ) -> None:
        """`bars` are those of the play screen. They show around the panel, and their buttons keep working."""
        self._keymap, self._bars = profile.keymap, bars
        offered = _WHEN_STUCK if attempt.outcome is None else _AFTER_CHALLENGE if challenge else _WHEN_OVER
        if not attempt.game.rules.has_choices:
            offered = _WITHOUT_CHOICES
        labels = {} if offered is _WHEN_STUCK else {"restart": "Replay", "copy": "Share"}
        choices = [
            Choice(command, self._keymap.keys[command], labels.get(command, COMMANDS[command].title))
            for command in offered
            if command != "rewind" or not attempt.game.has_blanks
        ]
        lines = ending.summary(profile.store, attempt, board, challenge)
        super().__init__(ending.title(attempt), lines, choices, classes="low")

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            x, y = event.screen_offset
            self.close(next((bar.span_at(x).command for bar in self._bars if bar.region.contains(x, y)), None))
        elif event.screen_y == self.query_one(".frame").region.bottom - 1:
            self.close(None)

    def on_key(self, event: events.Key) -> None:
        # The table's keys keep working, except Draw: a player who is tapping it should get to read this.
        command = self._keymap.command_for(event.key)
        if command not in (None, "draw", "select", "cancel", "left", "right", "up", "down"):
            event.prevent_default().stop()
            self.close(command)
