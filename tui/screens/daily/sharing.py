"""Copies the results of challenges."""

from collections.abc import Sequence

from textual.widget import Widget

from core.coach.challenges import Challenge
from core.store import Store
from tui.daily import text_to_share
from tui.screens.dialogs import Notice, show_copied


def share(asker: Widget, store: Store, challenges: Sequence[Challenge]) -> None:
    dealt = store.calendar.dealt()
    if played := [challenge for challenge in challenges if challenge in dealt]:
        show_copied(asker, "Your result", text_to_share(dealt, played))
    else:
        asker.app.push_screen(Notice("Nothing to share yet", ["Play one of this day's challenges first."]))
