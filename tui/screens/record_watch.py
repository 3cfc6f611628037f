"""What the whole application does for the record: it shows a recovery, and asks before quitting would lose play."""

from typing import TYPE_CHECKING, Any

from textual.app import App
from textual.message import Message

from tui.screens.shell.profile import Profile

if TYPE_CHECKING:
    from tui.screens.dialogs.messages import Waiting

# The group of the workers that use the record while the player carries on, as an export does.
RECORD_WORKERS = "export or reset"


class RecordReplaced(Message, bubble=False):
    """Tells a screen that what it has read of the record may be out of date."""


class RecordWatch:
    """Has the store check the record for damage, and shows the progress of a recovery in a panel."""

    def __init__(self, app: App[Any], profile: Profile) -> None:
        self._app, self._profile = app, profile
        self._panel: Waiting[None] | None = None

    def start(self) -> None:
        def from_any_thread(progress: str) -> None:
            self._app.call_later(self._show, progress)

        self._profile.store.look_for_damage(from_any_thread)

    def _show(self, progress: str) -> None:
        """An empty `progress` means that the recovery has ended."""
        from tui.screens.dialogs.messages import Waiting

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
        for screen in self._app.screen_stack:
            screen.post_message(RecordReplaced())
        show_warnings(self._app, self._profile)


def show_warnings(app: App[Any], profile: Profile) -> None:
    if warnings := profile.take_warnings():
        from tui.screens.dialogs.messages import problem_notice

        app.push_screen(problem_notice("Warning", warnings))


def quit_safely(app: App[Any], profile: Profile) -> None:
    """Quit, unless some play can be kept nowhere and the player would rather stay."""
    cause = profile.store.secure_play()
    if cause is None:
        app.exit()
    elif not app.screen.has_class("unsaved"):
        from tui.screens.dialogs.messages import Choice, Dialog

        problem = f"Your latest play cannot be saved in {profile.store.folder} ({cause})."
        choices = [Choice("stay", "n", "Stay"), Choice("again", "t", "Try again"), Choice("quit", "y", "Quit anyway")]
        dialog = Dialog("Not saved", [problem, "", "If you quit, it is lost."], choices, classes="unsaved")
        dialog.open(app, again=lambda: quit_safely(app, profile), quit=app.exit)
