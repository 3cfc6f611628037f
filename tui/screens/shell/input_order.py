"""Input that arrives in a burst, from fast fingers or a slow link, must act as if it had been typed slowly.

Textual hands each key to a widget's queue at once, and looks up its binding only when it has come back, behind the
rest of the burst. So a second key would meet the table as it was before the first key's move, or land on a screen
that the first key was about to close.

Textual has no public way to order input. Where a release lacks what this rests on, input goes Textual's own way.
"""

import asyncio
from collections import deque
from contextlib import suppress
from time import monotonic
from typing import Any

from textual import events
from textual.app import App
from textual.errors import NoWidget
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget

from tui.clicks import ClickFilteringApp

# Keyboards wait up to a second before a held key repeats, and then repeat it far faster than a finger does.
_FIRST_REPEAT_SECONDS = 1.1
_REPEAT_SECONDS = 0.15
# This many presses, none further apart than this, are a key that is held or drummed.
_STREAM_PRESSES = 3
_STREAM_SECONDS = 0.4
_ORDERED = (events.Key, events.MouseDown, events.MouseUp, events.Paste)
# Only a handler that is itself waiting for the application could take this long.
_TIMEOUT_SECONDS = 2


class KeyRepeats:
    """Keeps the repeats of a held key from a screen that its first press opened.

    A terminal never says that a key has come up, so a held one is known only by its timing.
    """

    def __init__(self) -> None:
        self._arrived: deque[events.Key] = deque()
        self._last: events.Key | None = None
        self._screen: object = None
        self._presses = 0

    def note_arrival(self, event: events.Key) -> None:
        self._arrived.append(event)

    async def is_stray(self, event: events.Key, screen: object) -> bool:
        """Whether this is a repeat of a key that went down on another screen."""
        while self._arrived and self._arrived.popleft() is not event:
            pass
        last, self._last = self._last, event
        gap = event.time - last.time if last and last.key == event.key else _FIRST_REPEAT_SECONDS
        if screen is not self._screen and gap < _FIRST_REPEAT_SECONDS:
            was_streaming = self._presses >= _STREAM_PRESSES and gap < _STREAM_SECONDS
            if was_streaming or await self._repeats(event):
                self._presses = _STREAM_PRESSES
                return True
        self._presses = self._presses + 1 if screen is self._screen and gap < _STREAM_SECONDS else 1
        self._screen = screen
        return False

    async def _repeats(self, event: events.Key) -> bool:
        """The first repeat of a held key looks like a second press, until the next comes hard behind it."""
        deadline = monotonic() + _REPEAT_SECONDS
        while not self._arrived and monotonic() < deadline:
            await asyncio.sleep(0.01)
        following = self._arrived[0] if self._arrived else None
        return following is not None and following.key == event.key and following.time - event.time < _REPEAT_SECONDS


def _can_order_input() -> bool:
    needs = ((App, "on_event"), (Message, "is_forwarded"), (Widget, "task"), (Widget, "ancestors_with_self"))
    return all(hasattr(owner, name) for owner, name in needs)


class DeferredScreen(Screen[None], inherit_bindings=False):
    """A screen that puts part of its set-up off until it has been drawn. Input waits until it sets `ready`."""

    def __init__(self) -> None:
        super().__init__()
        self.ready = asyncio.Event()


class OrderedInputApp(ClickFilteringApp):
    """Takes no input until the one before it, and every message that it caused, has been handled."""

    def __init__(self, **options: Any) -> None:
        # During `deliver`, collects the keys that no widget used, which Textual sends back to try the bindings.
        self._returned: list[events.Key] | None = None
        self._key_repeats = KeyRepeats()
        self._keeps_order = _can_order_input()
        super().__init__(**options)

    def post_message(self, message: Message) -> bool:
        if isinstance(message, events.Key) and self._keeps_order:
            if not message.is_forwarded:
                self._key_repeats.note_arrival(message)
            elif self._returned is not None:
                self._returned.append(message)
                return True
        return super().post_message(message)

    async def on_event(self, event: events.Event) -> None:
        is_ordered = self._keeps_order and isinstance(event, _ORDERED)
        if not is_ordered or event.is_forwarded or not self.screen_stack:
            await super().on_event(event)
            return
        if isinstance(self.screen, DeferredScreen) and not self.screen.ready.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(self.screen.ready.wait(), _TIMEOUT_SECONDS)
        if isinstance(event, events.MouseDown):
            await super().on_event(event)
        elif not isinstance(event, events.Key):
            await self.deliver(event)
        elif not await self._key_repeats.is_stray(event, self.screen):
            await self.take_key(event)

    async def take_key(self, event: events.Key) -> None:
        """A subclass may hold a key back, and deliver it later."""
        await self.deliver(event)

    async def deliver(self, event: events.Event) -> None:
        """Hand an input to its widget, and wait for all that it sets off."""
        screen, receiver = self.screen, self._receiver(event)
        returned: list[events.Key] = []
        self._returned = returned
        try:
            await super().on_event(event)
            await _wait_for_handlers(receiver)
        finally:
            self._returned = None
        for key in returned:
            await super().on_event(key)
            await _wait_for_handlers(receiver)
        # A screen that has closed hands its result to one below, which may open another.
        while self.screen_stack and self.screen is not screen:
            screen = self.screen
            await _wait_for_handlers(screen)

    def _receiver(self, event: events.Event) -> Widget:
        if isinstance(event, events.MouseUp):
            with suppress(NoWidget):
                return self.mouse_captured or self.get_widget_at(event.x, event.y)[0]
        return self.focused or self.screen


async def _wait_for_handlers(start: Widget) -> None:
    """Wait for a widget to take its input, and then for its answer to rise through the widgets above it."""
    for node in (start, *start.ancestors_with_self):
        reached = asyncio.get_running_loop().create_future()
        if isinstance(node, Widget) and node.call_later(_resolve, reached):
            await asyncio.wait((reached, node.task), timeout=_TIMEOUT_SECONDS, return_when=asyncio.FIRST_COMPLETED)


def _resolve(reached: asyncio.Future[None]) -> None:
    # Textual inspects a callback's signature, and can remember it only for a plain function.
    reached.set_result(None)
