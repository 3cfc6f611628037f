"""The whole application, driven by key and mouse events and read from its screen."""

import asyncio
import os
import time
from contextlib import asynccontextmanager, nullcontext
from dataclasses import replace
from functools import partial
from itertools import count
from unittest.mock import patch

import pytest
from textual import events
from textual._compositor import Compositor
from textual._context import visible_screen_stack
from textual.keys import _character_to_key

from core.cards import format_card
from core.coach.live.coach import Coach
from core.dealing import Deal
from core.game import Game, parse_deal_id
from core.notation import parse_position
from core.rules import Catalogue
from core.solver import Budget
from core.store.settings import Settings, save_settings
from tests.support.catalogue import EVERYTHING
from tests.support.coaching import PATIENT
from tests.support.gestures import PATIENCE_SECONDS, is_at_rest, screen_lines, until
from tui.app import BozoApp
from tui.screens.shell.profile import Profile

# No limit is a time, so a loaded machine gives the same answers.
LIMITS = replace(PATIENT, quick=Budget(nodes=300_000), thorough=Budget(nodes=300_000))


def dealt(deal_id):
    return Game.dealt(*parse_deal_id(deal_id, Catalogue()))


def laid_out(text, deal=None):
    """With a deal, the store counts the game as a real one."""
    return Game(*parse_position(text), deal)


def remember(**settings):
    save_settings(replace(Settings(animations=False), **settings))


def _draw_nothing(compositor, **_):
    compositor._dirty_regions.clear()


def parametrize_for_ci(names, cases, **options):
    """Like `pytest.mark.parametrize`, but every case after the first is marked as slow."""
    rows = [(case,) for case in cases] if isinstance(names, str) else cases
    marked = [pytest.param(*row, marks=[pytest.mark.slow] if index else []) for index, row in enumerate(rows)]
    return pytest.mark.parametrize(names, marked, **options)


class Player:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app
        self._seconds = count()

    @property
    def game(self):
        return self.app.play.game

    @property
    def tally(self):
        return self.app.profile.store.totals_for(self.game.rules)

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def lines(self):
        """What the player sees: a panel with the table that shows round it."""
        token = visible_screen_stack.set(self.app._background_screens)
        try:
            return screen_lines(self.app)
        finally:
            visible_screen_stack.reset(token)

    async def send(self, *inputs):
        """Post the events in one burst, as a terminal may, and wait until the application has taken them all."""
        for event in inputs:
            event.set_sender(self.app)
            self.app.post_message(event)
        done = asyncio.Event()
        self.app.call_later(done.set)
        await until(lambda: done.is_set() or self.app._exit)

    async def press(self, *keys):
        await self.send(*map(key_event, keys))

    async def paste(self, text):
        await self.send(events.Paste(text))

    async def click(self, text):
        await self.sees(text)
        # Each click is a second after the last, so that none is half of a double one.
        click, moment = mouse_events(*self.find(text), events.MouseDown, events.MouseUp), next(self._seconds)
        for event in click:
            event.time = moment
        await self.send(*click)

    def find(self, text):
        """The cell where the text last starts."""
        lines = self.lines
        y = max(row for row, line in enumerate(lines) if text in line)
        return lines[y].index(text), y

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)

    async def sees(self, *texts, but_not=None):
        """Wait for a finished frame that shows all the texts, so that the rest of it can be asserted on too."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        # A screen that opened while frames were held back draws nothing until it is woken.
        self.app.screen.check_idle()
        for tries in count(1):
            await until(lambda: is_at_rest(self.app))
            screen = self.text
            # A long message is broken over two rows.
            unbroken = " ".join(screen.split())
            if all(text in screen or text in unbroken for text in texts) and not (but_not and but_not in screen):
                return
            assert time.monotonic() < deadline, f"{texts}, but not {but_not!r}, never showed:\n{screen}"
            await asyncio.sleep(min(0.003 * tries, 0.03))


def key_event(key):
    if len(key) == 1:
        return events.Key(_character_to_key(key), key)
    return events.Key(key, " " if key == "space" else None)


def mouse_events(x, y, *kinds, button=1):
    return [kind(None, x, y, 0, 0, button, False, False, False) for kind in kinds]


@asynccontextmanager
async def playing(game=None, rules=None, size=(80, 24), limits=LIMITS, **for_this_run):
    """Run the application on a game or a deal ID. Animations are off, unless they are asked for."""
    game = dealt(game) if isinstance(game, str) else game
    with patch.dict(os.environ, COLORTERM="truecolor"):
        app = BozoApp(Profile(**{"animations": False, **for_this_run}), game or rules)
    with (
        patch("core.coach.live.coach.Coach", partial(Coach, limits=limits)),
        patch("tui.screens.shell.input_order._TIMEOUT_SECONDS", PATIENCE_SECONDS),
        # Frames that no test reads are a quarter of the cost, so only CI draws them.
        nullcontext() if EVERYTHING else patch.object(Compositor, "render_update", _draw_nothing),
    ):
        try:
            async with app.run_test(size=size) as pilot:
                await until(lambda: app.play is None or app.play.ready.is_set())
                yield Player(pilot)
        finally:
            app.put_away()


def golf_ending(*piles, stock="", deal=1):
    """Golf with the five of clubs on the foundation, and under it every card that is not named."""
    named = f"{' '.join(piles)} {stock} 5C".split()
    played = " ".join(card for card in map(format_card, range(52)) if card not in named)
    tableau = "".join(f"tableau: {pile}\n" for pile in (*piles, *"-" * (7 - len(piles))))
    return laid_out(f"game: golf\nfoundation: {played} 5C\n{tableau}stock: {stock or '-'}", Deal(deal))


def fork():
    """Piles 2, 2, 1 win. Pile 1 first leaves no move."""
    return golf_ending("4S", "5D 6H")
