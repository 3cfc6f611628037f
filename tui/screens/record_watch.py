"""What the whole application does for the record: it shows a recovery, and asks before quitting would lose play."""

from typing import TYPE_CHECKING, Any

from textual.app import App
from textual.message import Message

from tui.screens.profile import Profile

if TYPE_CHECKING:
    from tui.screens.dialogs import Waiting

# The group of the workers that use the record while the player carries on, as an export does.
RECORD_WORKERS = "export or reset"
_QUIT_ANYWAY, _TRY_AGAIN = "quit anyway", "try again"


class RecordReplaced(Message, bubble=False):
    """Tells a screen that what it has read of the record may be out of date."""


class RecordWatch:
    def __init__(self, app: App[Any], profile: Profile) -> None:
        self._app, self._profile = app, profile
        self._panel: Waiting[None] | None = None

    def start(self) -> None:
        def from_any_thread(progress: str) -> None:
            self._app.call_later(self._show, progress)

        self._profile.store.look_for_damage(from_any_thread)

    def _show(self, progress: str) -> None:
        from tui.screens.dialogs import Waiting

        if progress and self._panel:
            self._panel.say([progress])
        elif progress:
            self._panel = Waiting("Your record", [progress])
            self._app.push_screen(self._panel, self._tell_outcome)
        elif self._panel:
            panel, self._panel = self._panel, None
            panel.close(None)
        else:
            self._tell_outcome(None)

    def _tell_outcome(self, _: None) -> None:
        from tui.screens.dialogs import troubles

        for screen in self._app.screen_stack:
            screen.post_message(RecordReplaced())
        if warnings := self._profile.take_warnings():
            self._app.push_screen(troubles("Warning", warnings))


def quit_safely(app: App[Any], profile: Profile) -> None:
    """Quit, unless some play can be kept nowhere and the player would rather stay."""
    cause = profile.store.secure_play()
    if cause is None:
        app.exit()
        return
    from tui.screens.dialogs import Choice, Dialog

    def answered(choice: str | None) -> None:
        if choice == _QUIT_ANYWAY:
            app.exit()
        elif choice == _TRY_AGAIN:
            quit_safely(app, profile)

    if not app.screen.has_class("unsaved"):
        lines = [
            f"Your latest play cannot be saved in {profile.store.folder} ({cause}).",
            "",
            "If you quit, it is lost.",
        ]
        choices = [
            Choice("stay", "n", "Stay"),
            Choice(_TRY_AGAIN, "t", "Try again"),
            Choice(_QUIT_ANYWAY, "y", "Quit anyway"),
        ]
        app.push_screen(Dialog("Not saved", lines, choices, classes="unsaved"), answered)
