"""The base classes of screens and panels."""

from collections.abc import Callable, Mapping
from datetime import date
from pathlib import Path
from typing import Any, ClassVar, TypeVar

from textual import events
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen, Screen
from textual.widget import Widget

import assets
from core.errors import printable
from tui.key_names import written_key
from tui.screens.shell.profile import Profile
from tui.screens.widgets.bar import Bar

FRAME_STYLES = Path(assets.__file__).with_name("frames.tcss")
# One timer set for midnight would be late after the computer has slept, or its clock or time zone has changed.
_DATE_CHECK_SECONDS = 2

_Result = TypeVar("_Result")


def plain_text(*lines: str) -> Content:
    """Lines to be shown as they are, never read as markup."""
    return Content("\n".join(map(printable, lines)))


def framed(title: str, *widgets: Widget, subtitle: str = "") -> Vertical:
    frame = Vertical(*widgets, classes="frame")
    frame.border_title, frame.border_subtitle = plain_text(title), subtitle or None
    return frame


def priority_bindings(*keys_and_actions: tuple[str, str]) -> list[BindingType]:
    """Bindings that are tried before the widget that has the focus sees the key."""
    return [Binding(keys, action, priority=True) for keys, action in keys_and_actions]


class ClosableScreen(Screen[_Result | None]):
    """A screen that opens over another. A button on one of its bars runs the action that it names."""

    def close(self, result: _Result | None) -> None:
        # Dismissing a screen that has already gone would close the one under it.
        if self.is_active:
            self.dismiss(result)

    def action_close(self) -> None:
        self.close(None)

    async def on_bar_pressed(self, event: Bar.Pressed) -> None:
        event.stop()
        await self.run_action(event.command)


class Panel(ModalScreen[_Result | None], ClosableScreen[_Result]):
    """A frame with the screen under it showing around it. Escape closes it with None."""

    CSS_PATH: ClassVar[Any] = [FRAME_STYLES, FRAME_STYLES.with_name("panels.tcss")]
    BINDINGS = priority_bindings(("escape", "close"))
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (81, "wide")]  # noqa: RUF012
    # Off where a stray click would lose typing, or something that has yet to be read.
    closes_on_outside_click = True

    def on_click(self, event: events.Click) -> None:
        if event.widget is self and self.closes_on_outside_click and not self.has_class("curtain"):
            self.action_close()

    def call_on_new_day(self, callback: Callable[[], None]) -> None:
        """For a panel that shows something of today's, and may be left open overnight."""
        day = date.today()

        def check() -> None:
            nonlocal day
            if day != date.today():
                day = date.today()
                callback()

        self.set_interval(_DATE_CHECK_SECONDS, check)


class KeymapPanel(Panel[_Result]):
    """A panel that follows the player's own keys, such as those of the vi set for the cursor."""

    # The action for the name of a command, or else for a key as players write it.
    ACTIONS: ClassVar[Mapping[str, str]] = {}

    def __init__(self, profile: Profile) -> None:
        super().__init__()
        self._profile = profile

    async def on_key(self, event: events.Key) -> None:
        command = self._profile.keymap.command_for(event.key) or ""
        actions = {"quit": "close", **self.ACTIONS}
        if action := actions.get(command) or actions.get(written_key(event.key)):
            event.stop()
            await self.run_action(action)
