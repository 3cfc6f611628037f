"""Reads the player's lines. The game runs on another thread, so that the coach can work while the player thinks."""

import asyncio
import sys
from collections.abc import Callable, Coroutine, Iterator, Mapping
from contextlib import suppress
from functools import partial
from threading import Thread
from typing import Any

from core.errors import BadInputError, printable
from core.rules import built_in
from core.text.reading import decode, stream_lines
from tui.screens.play.next_game import first_game, saved_or_new
from tui.screens.shell.profile import GameChoice, Profile
from tui.text.commands import TextCommands
from tui.text.table import TextTable

LONGEST_LINE = 300
_FIRST_GAME = "klondike"


def run(choice: GameChoice | None, for_this_run: Mapping[str, object], on_progress: Callable[[str], None]) -> int:
    """Play until `quit` or the end of the input. With no game given, take up the last one."""
    # Text mode says whether two cards match, so there is nothing to spot.
    profile = Profile(on_progress, **for_this_run, spot_matches=False)
    first = first_game(profile, choice) or saved_or_new(profile, built_in(_FIRST_GAME))
    table = TextTable(profile, first, partial(print, flush=True))
    commands, loop = TextCommands(table), asyncio.new_event_loop()
    Thread(target=loop.run_forever, daemon=True).start()

    def wait_for(work: Coroutine[Any, Any, None]) -> None:
        answer = asyncio.run_coroutine_threadsafe(work, loop)
        try:
            answer.result()
        except KeyboardInterrupt:
            answer.cancel()
            asyncio.run_coroutine_threadsafe(table.interrupt(), loop).result()

    profile.store.look_for_damage(lambda progress: None)
    try:
        wait_for(table.begin())
        for line in _lines():
            wait_for(commands.take(line))
            if commands.has_quit:
                break
    finally:
        asyncio.run_coroutine_threadsafe(table.close(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        profile.close()
    if not profile.store.has_lost_play:
        print("Your game is saved." if table.attempt.is_worth_keeping and not table.attempt.is_over else "Goodbye.")
    for warning in profile.take_warnings():
        print(printable(warning), file=sys.stderr)
    return int(profile.store.has_lost_play)


def _lines() -> Iterator[str]:
    for line in stream_lines(sys.stdin.buffer, LONGEST_LINE) if sys.stdin else ():
        # Bytes that are no text at all get the answer for any other line that means nothing.
        text = "\ufffd"
        with suppress(BadInputError):
            text = decode(line) if line else ""
        yield text
