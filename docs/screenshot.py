"""Makes the README's picture from the running application: `.venv/bin/python docs/screenshot.py`.

Textual's own export leaves gaps between rows, and fonts differ in their blocks, lines and suits. So those are drawn as
shapes here, as terminals do, and only letters come from the reader's font.
"""

import asyncio
import os
import sys
import tempfile
from collections.abc import Iterator
from html import escape
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from textual.strip import Strip

from core.coach.fair.whole_game import fair_lines
from core.dealing import Deal
from core.game import Game
from core.rules import Transfer, built_in
from core.solver import Budget
from tui.app import BozoApp
from tui.screens.profile import Profile

GAME, DEAL, FEWEST_MOVES = "klondike", 5, 30
COLUMNS, ROWS = 124, 37
WIDTH, HEIGHT = 8, 16

# The top and the height of what a block fills.
BLOCKS = {"█": (0, 16), "▀": (0, 8), "▄": (8, 8)}
LINES = {
    "▔": "M0 .5H8",
    "▏": "M.5 0V16",
    "▕": "M7.5 0V16",
    "─": "M0 8.5H8",
    "│": "M4.5 0V16",
    "╭": "M4.5 16V12Q4.5 8.5 8 8.5",
    "╮": "M4.5 16V12Q4.5 8.5 0 8.5",
    "╰": "M4.5 0V5Q4.5 8.5 8 8.5",
    "╯": "M4.5 0V5Q4.5 8.5 0 8.5",
}
SHAPES = {
    "♠": "M4 3C2 6 0 7 0 9.3S3 12 3.6 10.2L2.6 13H5.4L4.4 10.2C5 12 8 11.6 8 9.3S6 6 4 3Z",
    "♥": "M4 13C2 10 0 8.5 0 6.2S3.3 3 4 5.8C4.7 3 8 3.9 8 6.2S6 10 4 13Z",
    "♦": "M4 3L7.7 8L4 13L.3 8Z",
    "♣": "M3 7.3A2.1 2.1 0 1 1 5 7.3A2 2 0 1 1 4.4 10L5.4 13H2.6L3.6 10A2 2 0 1 1 3 7.3Z",
    "★": "M4 4L5 7H8L5.6 9L6.5 12L4 10.2L1.5 12L2.4 9L0 7H3Z",
    "▼": "M0 5H8L4 12Z",
    "░": "".join(f"M{(row % 2) * 2 + column} {row * 2}h1v1h-1Z" for row in range(8) for column in (0, 4)),
}


class Cell(NamedTuple):
    character: str
    ink: str
    paper: str
    bold: bool


def game_in_progress() -> Game:
    """Some way into the fair player's game, where its next move is from one pile to another."""
    game = Game.dealt(built_in(GAME), Deal(DEAL))
    for line in fair_lines(game.rules, game.start, Budget()):
        hint = line[0]
        if game.cursor >= FEWEST_MOVES and isinstance(hint, Transfer) and hint.source.area is hint.target.area:
            break
        for move in line:
            game.play_turn([move])
    return game


async def take_picture() -> list[Strip]:
    """After asking for a hint."""
    app = BozoApp(Profile(animations=False), game_in_progress())
    try:
        async with app.run_test(size=(COLUMNS, ROWS)) as pilot, asyncio.timeout(60):
            await pilot.press("h")
            while not any("Hint: " in strip.text for strip in app.screen._compositor.render_strips()):
                await pilot.pause(0.1)
            await pilot.pause(0.1)
            return app.screen._compositor.render_strips()
    finally:
        app.put_away()


def cells_of(strip: Strip) -> Iterator[Cell]:
    for text, style, _ in strip:
        assert style and style.bgcolor
        ink, paper = (colour.get_truecolor().hex for colour in (style.color or style.bgcolor, style.bgcolor))
        if style.reverse:
            ink, paper = paper, ink
        yield from (Cell(character, ink, paper, bool(style.bold)) for character in text)


def backgrounds(cells: list[Cell], top: int) -> Iterator[str]:
    """Each reaches under the next one and the next row, so that no seam shows at any scale."""
    left = 0
    for paper, run in groupby(cell.paper for cell in cells):
        width = len(list(run)) * WIDTH
        yield f'<path d="M{left} {top}h{width + 1}v{HEIGHT + 1}H{left}" fill="{paper}"/>'
        left += width


def glyphs(cells: list[Cell], top: int) -> Iterator[str]:
    left = 0
    for (character, ink, _, bold), run in groupby(cells):
        places = range(left, left + len(list(run)) * WIDTH, WIDTH)
        left = places.stop
        if character in BLOCKS:
            y, height = BLOCKS[character]
            yield f'<path d="M{places.start} {top + y}H{left}v{height}H{places.start}" fill="{ink}"/>'
        elif character in LINES or character in SHAPES:
            yield from (f'<use href="#u{ord(character)}" x="{at}" y="{top}" color="{ink}"/>' for at in places)
        elif character != " ":
            look = f'y="{top + 12}" fill="{ink}"' + ' font-weight="bold"' * bold
            yield from (f'<text x="{at + WIDTH // 2}" {look}>{escape(character)}</text>' for at in places)


def as_svg(strips: list[Strip]) -> str:
    rows = [(list(cells_of(strip)), number * HEIGHT) for number, strip in enumerate(strips)]
    width, height = COLUMNS * WIDTH, ROWS * HEIGHT
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}"',
        ' font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="13" text-anchor="middle">',
        "<title>Klondike in a terminal, with a hint and its reason</title>",
        "<defs>",
        *(f'<path id="u{ord(name)}" d="{path}" fill="none" stroke="currentColor"/>' for name, path in LINES.items()),
        *(f'<path id="u{ord(name)}" d="{path}" fill="currentColor"/>' for name, path in SHAPES.items()),
        "</defs><style>svg>path{shape-rendering:crispEdges}</style>",
        *("".join(backgrounds(*row)) for row in rows),
        *("".join(glyphs(*row)) for row in rows),
        "</svg>\n",
    ]
    return "\n".join(parts)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.pop("NO_COLOR", None)
        os.environ.update(BOZO_HOME=home, COLORTERM="truecolor")
        picture = as_svg(asyncio.run(take_picture()))
    Path(sys.argv[1] if sys.argv[1:] else Path(__file__).with_suffix(".svg")).write_text(picture, encoding="utf-8")
