"""Input that arrives in a burst, from fast fingers or a slow link, must act as if it had been typed slowly.

Textual hands each key to a widget's queue at once, and looks up its binding only when it has come back, behind the
rest of the burst. So a second key would meet the table as it was before the first key's move, or land on a screen
that the first key was about to close.

Textual has no public way to order input. Where a release lacks what this rests on, input goes Textual's own way.
"""

import asyncio
from contextlib import suppress
from typing import Any

from textual import events
from textual.app import App
from textual.errors import NoWidget
from textual.message import Message
from textual.screen import Screen
from textual.widget import Widget

from tui.clicks import ClickFilteringApp
from tui.screens.repeats import KeyRepeats

_ORDERED = (events.Key, events.MouseUp, events.Paste)
# Only a handler that is itself waiting for the application could take this long.
_PATIENCE_SECONDS = 2


def _can_order_input() -> bool:
    needs = ((App, "on_event"), (Message, "is_forwarded"), (Widget, "task"), (Widget, "ancestors_with_self"))
    return all(hasattr(owner, name) for owner, name in needs)


class DeferredScreen(Screen[None], inherit_bindings=False):
    """A screen that puts part of its set-up off until it has been drawn. Input waits until it sets `ready`."""

    def __init__(self) -> None:
        super().__init__()
        self.ready = asyncio.Event()


class OrderlyApp(ClickFilteringApp):
    """Takes no input until the last, and all that it set off, has been dealt with. A held key stays on its screen."""

    def __init__(self, **options: Any) -> None:
        # While an input is being followed: the keys that no widget has used, on their way to the bindings.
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
        is_ordered = self._keeps_order and isinstance(event, (*_ORDERED, events.MouseDown))
        if not is_ordered or event.is_forwarded or not self.screen_stack:
            await super().on_event(event)
            return
        await _ready(self.screen)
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
            await _follow(receiver)
        finally:
            self._returned = None
        for key in returned:
            await super().on_event(key)
            await _follow(receiver)
        await self._follow_screens(screen)

    def _receiver(self, event: events.Event) -> Widget:
        if isinstance(event, events.MouseUp):
            with suppress(NoWidget):
                return self.mouse_captured or self.get_widget_at(event.x, event.y)[0]
        return self.focused or self.screen

    async def _follow_screens(self, screen: Screen[Any]) -> None:
        """A screen that has closed hands its result to one below, which may open another."""
        while self.screen_stack and self.screen is not screen:
            screen = self.screen
            await _follow(screen)


async def _ready(screen: Screen[Any]) -> None:
    if isinstance(screen, DeferredScreen) and not screen.ready.is_set():
        with suppress(TimeoutError):
            await asyncio.wait_for(screen.ready.wait(), _PATIENCE_SECONDS)


async def _follow(start: Widget) -> None:
    """Wait for a widget to take its input, and then for its answer to rise through the widgets above it."""
    for node in (start, *start.ancestors_with_self):
        if isinstance(node, Widget):
            await _caught_up(node)


async def _caught_up(node: Widget) -> None:
    reached = asyncio.get_running_loop().create_future()
    if node.call_later(_reach, reached):
        await asyncio.wait((reached, node.task), timeout=_PATIENCE_SECONDS, return_when=asyncio.FIRST_COMPLETED)


def _reach(reached: asyncio.Future[None]) -> None:
    # Textual inspects a callback's signature, and can remember it only for a plain function.
    reached.set_result(None)
