"""The application: it opens the first screen, and saves the game however it ends."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.filter import LineFilter
from textual.message import Message
from textual.screen import Screen

import assets
from core.errors import printable
from core.game.real_cards import RealGame
from tui.frames import ChangesOnlyApp
from tui.key_names import is_modifier_key, standardise
from tui.screens.play.next_game import NextGame, chosen_game, first_game
from tui.screens.record_watch import RecordWatch, quit_safely
from tui.screens.shell.ascii_filter import AsciiFilter
from tui.screens.shell.input_order import OrderedInputApp
from tui.screens.shell.profile import GameChoice, Profile
from tui.themes import apply_theme, correct_colour_variables

if TYPE_CHECKING:
    from tui.screens.play.commands import Commands
    from tui.screens.play.screen import PlayScreen
    from tui.screens.play.unasked_cards import UnaskedCardGuard

_STYLES = Path(assets.__file__).parent
_ASCII = AsciiFilter()
# How long a process whose terminal has gone may take to save and leave.
_HANG_UP_SECONDS = 10


class BozoApp(OrderedInputApp, ChangesOnlyApp):
    TITLE = "Bozo Solitaire"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "copy_or_quit", priority=True)]

    def __init__(self, profile: Profile, choice: GameChoice | None = None, assumptions: Sequence[str] = ()) -> None:
        self._assumptions = assumptions
        self.profile = profile
        self.play: PlayScreen | None = None
        self._first = first_game(profile, choice)
        correct_colour_variables(os.environ)
        super().__init__(
            # Adding a stylesheet later makes Textual parse them all again, so the picker's is given here.
            css_path=[_STYLES / "play.tcss", *([] if self._first else [_STYLES / "frames.tcss"])],
            # Left to itself, Textual answers NO_COLOR with shades of grey, which are colours too.
            ansi_color=True if "NO_COLOR" in os.environ else None,
        )
        apply_theme(self, profile.settings.theme)
        self.stylesheet.set_variables(self.get_css_variables())

    def refresh_css(self, *arguments: Any, **options: Any) -> None:
        """Textual calls this when the first theme is set. With no screen to restyle, that only delays the start."""
        if self.screen_stack:
            super().refresh_css(*arguments, **options)

    def get_default_screen(self) -> Screen[Any]:
        if self._first:
            return self._play_screen(self._first)
        from tui.screens.picker.screen import Picker

        return Picker(self.profile, on_close=self._first_game_picked)

    def _first_game_picked(self, choice: GameChoice | None) -> None:
        if choice is None:
            quit_safely(self, self.profile)
        elif first := chosen_game(self.profile, choice):
            self.push_screen(self._play_screen(first))

    def _play_screen(self, first: NextGame) -> "PlayScreen":
        from tui.screens.play.screen import PlayScreen

        first = first.with_note(" ".join(self.profile.keymap.notes.values()))
        self.play = PlayScreen(
            self.profile, first, lambda name: self.commands.run(name), lambda text: self.commands.deals.pasted(text)
        )
        return self.play

    @cached_property
    def commands(self) -> "Commands":
        from tui.screens.play.commands import Commands

        assert self.play is not None
        return Commands(self.play)

    def on_mount(self) -> None:
        if not self.is_headless:
            self._catch_signals()
        if self._assumptions:
            from tui.screens.dialogs.messages import problem_notice

            self.call_after_refresh(self.push_screen, problem_notice("How the position was read", self._assumptions))
        self.call_after_refresh(RecordWatch(self, self.profile).start)
        # After a stop from outside, Textual takes the terminal again but draws nothing.
        self.app_resume_signal.subscribe(self, lambda _: self.redraw())

    def post_message(self, message: Message) -> bool:
        if isinstance(message, events.Key):
            if is_modifier_key(message.key):
                return True
            standardise(message)
        return super().post_message(message)

    async def take_key(self, event: events.Key) -> None:
        if self.play and isinstance(self.play.game, RealGame):
            await self._card_guard.take_key(event)
        else:
            await self.deliver(event)

    async def deliver(self, event: events.Event) -> None:
        if self.play and isinstance(self.play.game, RealGame) and not isinstance(event, events.Key):
            self._card_guard.forget()
        await super().deliver(event)

    @cached_property
    def _card_guard(self) -> "UnaskedCardGuard":
        from tui.screens.play.unasked_cards import UnaskedCardGuard

        assert self.play is not None
        return UnaskedCardGuard(self, self.play)

    def action_copy_or_quit(self) -> None:
        from textual.widgets import Input, TextArea

        from tui.screens.dialogs.messages import COPIED

        in_box = self.focused.selected_text if isinstance(self.focused, Input | TextArea) else ""
        if text := in_box or self.screen.get_selected_text():
            self.copy_to_clipboard(text)
            self.notify(COPIED)
        elif self.screen.selections:
            # Textual cannot read the text out of a table or a chart.
            self.screen.clear_selection()
            self.notify("To copy this text, use the terminal's own selection: in most, drag with Shift held.")
        else:
            quit_safely(self, self.profile)

    async def action_quit(self) -> None:
        quit_safely(self, self.profile)

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, _ASCII] if self.profile.settings.ascii_only else filters

    def _catch_signals(self) -> None:
        loop = asyncio.get_running_loop()

        def hang_up(*_: object) -> None:
            # The loop may be stuck writing to the terminal. Every move is saved already, so it is safe to die.
            signal.alarm(_HANG_UP_SECONDS)
            loop.call_soon_threadsafe(self._leave_without_terminal)

        # Only the main thread may catch signals, and Windows has no SIGHUP.
        with suppress(ValueError, AttributeError):
            signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(self.exit))
            signal.signal(signal.SIGHUP, hang_up)

    def _leave_without_terminal(self) -> None:
        """Textual's own way out writes to the terminal, and would wait for ever."""
        self.put_away()
        os._exit(128 + signal.SIGHUP)

    def put_away(self) -> None:
        if self.play is not None:
            self.play.close()
        self.profile.close()


def run(
    choice: GameChoice | None,
    for_this_run: Mapping[str, object],
    assumptions: Sequence[str],
    on_progress: Callable[[str], None],
) -> int:
    """Play the given game. With none, take up the game in progress, or else open the picker.

    `for_this_run` overrides settings. `on_progress` shows an upgrade or a recovery before the first screen.
    """
    app = BozoApp(Profile(on_progress, **for_this_run), choice, assumptions)
    try:
        app.run()
    finally:
        app.put_away()
    for warning in app.profile.take_warnings():
        print(printable(warning), file=sys.stderr)
    return app.return_code or int(app.profile.store.has_lost_play)
