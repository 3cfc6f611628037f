"""A bare app around the table, and positions that stretch it."""

import os
from contextlib import asynccontextmanager
from dataclasses import replace
from unittest.mock import patch

from core.cards import parse_cards
from core.dealing import Deal
from core.game import Game
from core.rules import Catalogue, Position, built_in, referee_for
from core.store.settings import Settings
from tests.support.gestures import until
from tui.clicks import ClickFilteringApp
from tui.table import TableView
from tui.table.layout import Size, lay_out
from tui.table.paint.canvas import Canvas
from tui.table.paint.look import Look
from tui.table.paint.painter import Frame, Painter
from tui.themes import apply_theme, palette

GAME_IDS = [rules.id for rules in Catalogue().games()]
STILL = Settings(animations=False)
# What the play screen leaves for the table in an 80x24 terminal.
SMALL = (80, 21)
LARGE = (200, 57)
FELT = Look(palette("felt"))


class TableApp(ClickFilteringApp):
    """Plays whatever the table asks for, and keeps what it says."""

    BINDINGS = (("space", "draw"),)

    def __init__(self, game, settings):
        super().__init__()
        self.game, self.settings = game, settings
        self.table = TableView()
        self.refusals, self.prompts, self.other_keys = [], [], []

    def compose(self):
        yield self.table

    def on_mount(self):
        apply_theme(self, self.settings.theme)
        self.table.set_look(self.settings)
        self.start(self.game)
        self.table.focus()

    def start(self, game):
        self.game = game
        self.table.show(game.rules, game.position)

    @property
    def played(self):
        return [" ".join(map(str, turn.moves)) for turn in self.game.turns]

    def action_draw(self):
        self.table.draw()

    def on_key(self, event):
        self.other_keys.append(event.key)

    def on_table_view_played(self, message):
        turn = self.game.play(message.moves, auto_discard=self.settings.auto_discard)
        self.table.show(self.game.rules, turn.position, turn.moves)

    def on_table_view_refused(self, message):
        self.refusals.append(message.reason)

    def on_table_view_prompt(self, message):
        self.prompts.append(message.text)


@asynccontextmanager
async def table_for(game, size=SMALL, colours="truecolor", **settings):
    """`colours` is the terminal's colour system, or None for NO_COLOR."""
    with patch("textual.constants.COLOR_SYSTEM", colours or "truecolor"), patch.dict(os.environ, NO_COLOR="1"):
        if colours:
            del os.environ["NO_COLOR"]
        app = TableApp(game, replace(STILL, **settings))
    async with app.run_test(size=size) as pilot:
        await until(lambda: app.table.size == size and app.focused is app.table)
        await pilot.pause()
        yield pilot


def scene_of(game, size=SMALL):
    return lay_out(game.rules, game.position, Size(*size))


def painted(frame, size=SMALL, look=FELT):
    """The rows of a frame, or of a scene at rest, with no application around them."""
    canvas = Canvas(Size(*size), look)
    canvas.repaint(Painter(look, frame if isinstance(frame, Frame) else Frame(frame)).stamps())
    return [canvas.strip(y) for y in range(size[1])]


def painted_text(frame, size=SMALL, look=FELT):
    return "\n".join(row.text for row in painted(frame, size, look))


def dealt(game_id, number=1):
    return Game.dealt(built_in(game_id), Deal(number))


def staged(game_id, *piles, **fields):
    """A game with these tableau piles, the rest empty. Cards before a "|" are face down; other fields are card text."""
    rules = built_in(game_id)
    start = referee_for(rules).deal(Deal(1))
    texts = [*piles, *[""] * (0 if rules.family == "row" else len(start.tableau) - len(piles))]
    values = {name: [""] * len(getattr(start, name)) for name in ("foundations", "cells", "reserves")}
    for name, given in fields.items():
        values[name] = [*given, *values[name][len(given) :]] if isinstance(given, list) else given
    position = Position(
        tuple(parse_cards(text.replace("|", " ")) for text in texts),
        tuple(len(text.rpartition("|")[0].split()) for text in texts),
        **{
            name: tuple(map(parse_cards, value)) if isinstance(value, list) else parse_cards(value)
            for name, value in values.items()
        },
    )
    return Game(rules, position)
