"""One double click does one thing: the application filters clicks before any widget sees them."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from textual import events
from textual.app import App
from textual.errors import NoWidget
from textual.screen import Screen
from textual.scrollbar import ScrollBar
from textual.widget import Widget

_DOUBLE_CLICK_SECONDS = 0.5
_DRIFT_CELLS = 1


class ClickTarget(NamedTuple):
    """What is under the pointer within a widget. One that has parts gives this from a method `click_target(x, y)`."""

    # Anything that tells this button or row from the others, and from one that later takes its place.
    identity: Hashable = None
    # A quick second click is meant, as on Undo, or on a row that the first click only highlights.
    repeats: bool = False


def _is_near(first: events.MouseEvent, second: events.MouseEvent) -> bool:
    return max(abs(first.screen_x - second.screen_x), abs(first.screen_y - second.screen_y)) <= _DRIFT_CELLS


def is_double_click(first: events.MouseEvent | None, second: events.MouseEvent) -> bool:
    if first is None or first.button != second.button:
        return False
    return 0 <= second.time - first.time < _DOUBLE_CLICK_SECONDS and _is_near(first, second)


class ClickFilteringApp(App[None]):
    """Drops a click that quickly follows another in the same place, unless it is on a target that repeats.

    Someone who keeps on clicking one button gets through again after the time of a double click. If the first click
    brought something else under the pointer, nothing gets through until they pause.
    """

    # Whether the latest press quickly followed another.
    is_repeated_click = False
    _last_press: events.MouseDown | None = None
    _accepted_press: events.MouseDown | None = None
    _accepted_target: tuple[Widget, Hashable] | None = None

    async def on_event(self, event: events.Event) -> None:
        is_new = not event.is_forwarded and self.screen_stack
        if is_new and isinstance(event, events.MouseDown) and not self._accepts_press(event):
            return
        if is_new and isinstance(event, events.MouseUp) and not self._accepts_release(event):
            return
        await super().on_event(event)

    def _accepts_press(self, event: events.MouseDown) -> bool:
        widget, target = _target_of(event, self.screen)
        self.is_repeated_click, self._last_press = is_double_click(self._last_press, event), event
        if self.is_repeated_click:
            is_too_soon = not target.repeats and is_double_click(self._accepted_press, event)
            if is_too_soon or (widget, target.identity) != self._accepted_target:
                return False
        self._accepted_press, self._accepted_target = event, (widget, target.identity)
        return True

    def _accepts_release(self, event: events.MouseUp) -> bool:
        is_accepted = self._last_press is self._accepted_press
        # A drag is not half of a double click.
        if self._last_press and not _is_near(self._last_press, event):
            self._last_press = self._accepted_press = None
        return is_accepted


def _target_of(event: events.MouseDown, screen: Screen[Any]) -> tuple[Widget, ClickTarget]:
    try:
        widget, region = screen.get_widget_at(event.x, event.y)
    except NoWidget:
        return screen, ClickTarget()
    if hasattr(widget, "click_target"):
        return widget, widget.click_target(event.x - region.x, event.y - region.y)
    # Textual's own widgets select text or scroll further at a second click.
    return widget, ClickTarget(repeats=widget.allow_select or isinstance(widget, ScrollBar))
