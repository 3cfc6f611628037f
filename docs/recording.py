"""Plays the real application and records it for the README: `.venv/bin/python docs/recording.py [FILE]`.

The table and the game's clock run on the recording's time, so a slow machine makes the same file as a fast one.
"""

import asyncio
import os
import sys
import tempfile
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from animated_svg import Cells, Shot, as_svg, cells_of
from textual.pilot import Pilot

from core.coach.fair.advice import fair_lines
from core.dealing import Deal
from core.game import Game
from core.rules import DRAW, Move, Transfer, built_in
from core.solver import Budget, solve
from tui.app import BozoApp
from tui.screens.play.screen import PlayScreen
from tui.screens.shell.profile import Profile
from tui.table import TableView
from tui.table.input.rehearsal import keys_for
from tui.table.motion import WIN_SECONDS

TITLE = "A game of Klondike in a terminal: moves by keys, a hint and its reason, the solver's verdict, and the win"
GAME, DEAL, WINDOW = "klondike", 5, (120, 39)
MOVES_BY_KEYS, MOVES_BEFORE_HINT = 3, 30
# Between the scenes the game goes by this many moves at a time.
MOVES_A_SHOT = 6
GLIDE_SHOT_SECONDS, WIN_SHOT_SECONDS = 0.05, 0.1
# The rest of the celebration is cut, which keeps the file small.
WIN_SHOWN_SECONDS = 2.6
TIMEOUT_SECONDS = 600


class Recorder:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.shots: list[Shot] = []
        self.now = 0.0
        self.pilot: Pilot[None]
        self.screen: PlayScreen

    @property
    def table(self) -> TableView:
        return self.screen.table

    async def record(self) -> Cells:
        """Returns the picture that stands for the whole."""
        app = BozoApp(Profile(auto_play=False), self.game)
        try:
            async with app.run_test(size=WINDOW) as self.pilot, asyncio.timeout(TIMEOUT_SECONDS):
                assert app.play
                self.screen = app.play
                return await self._play()
        finally:
            app.put_away()

    async def _play(self) -> Cells:
        await self._wait_for("space")
        await self._follow_motion(3 * GLIDE_SHOT_SECONDS)
        await self._hold(0.8)
        opening = self._opening()
        typed = [at for at, move in enumerate(opening) if move != DRAW][:MOVES_BY_KEYS]
        for last, at in pairwise([-1, *typed]):
            await self._hurry(opening[last + 1 : at])
            await self._type(opening[at])
        await self._hurry(opening[typed[-1] + 1 :])
        await self._follow_motion(GLIDE_SHOT_SECONDS)
        await self.pilot.press("h")
        await self._wait_for("Hint: ")
        await self._hold(3)
        still = self.shots[-1].cells
        await self.pilot.press("j")
        await self._follow_motion(GLIDE_SHOT_SECONDS)
        await self._hold(0.5)
        await self.pilot.press("w")
        await self._wait_for("can be won")
        await self._hold(2.5)
        await self._hurry(self._winning_line())
        for _ in range(round(WIN_SHOWN_SECONDS / WIN_SHOT_SECONDS)):
            await self._hold(WIN_SHOT_SECONDS)
        self.now += WIN_SECONDS
        while len(self.pilot.app.screen_stack) == 1:
            await self.pilot.pause(0.1)
        await self._hold(2.5)
        return still

    def _opening(self) -> list[Move]:
        """The fair player's moves, up to one from pile to pile, which makes a telling hint."""
        moves: list[Move] = []
        for line in fair_lines(self.game.rules, self.game.start, Budget()):
            hint = line[0]
            if len(moves) >= MOVES_BEFORE_HINT and isinstance(hint, Transfer) and hint.source.area is hint.target.area:
                break
            moves += line
        return moves

    def _winning_line(self) -> list[Move]:
        result = solve(self.game.rules, self.game.position, Budget(nodes=1_000_000))
        assert result.moves, "the game is lost: choose another deal"
        return list(result.moves)

    async def _type(self, move: Move) -> None:
        game = self.game
        keys = keys_for(game.referee, game.position, (move,), self.table.labels)
        assert keys, f"no keys make {move}"
        await self._follow_motion(GLIDE_SHOT_SECONDS)
        for key in keys:
            await self.pilot.press(key)
            await self._follow_motion(GLIDE_SHOT_SECONDS)
            await self._hold(0.5)

    async def _hurry(self, line: list[Move]) -> None:
        for left, move in zip(reversed(range(len(line))), line, strict=True):
            self.table.post_message(TableView.Played((move,)))
            await self.pilot.pause()
            # Past the card's flight, and in all about as long as a player would take.
            self.now += 2 if left else 0
            if left % MOVES_A_SHOT == 0:
                await self._hold(0.15)

    async def _wait_for(self, words: str) -> None:
        while not any(words in strip.text for strip in self.pilot.app.screen._compositor.render_strips()):
            await self.pilot.pause(0.1)

    async def _follow_motion(self, seconds_a_shot: float) -> None:
        await self._settle()
        while self.table.is_animating:
            await self._hold(seconds_a_shot)
            await self._settle()

    async def _hold(self, seconds: float) -> None:
        await self._settle()
        self.shots.append(Shot(cells_of(self.pilot.app.screen._compositor.render_strips()), seconds))
        self.now += seconds

    async def _settle(self) -> None:
        """Bring the screen up to the recording's time, without waiting for the application's timers."""
        await self.pilot.pause(0.05)
        self.table._paint()
        self.screen._run_clock()
        await self.pilot.pause(0.05)


def main(path: Path) -> None:
    recorder = Recorder(Game.dealt(built_in(GAME), Deal(DEAL)))
    with (
        tempfile.TemporaryDirectory() as home,
        patch("tui.table.view.monotonic", lambda: recorder.now),
        patch("core.store.saves.attempt.time", SimpleNamespace(monotonic=lambda: recorder.now)),
        patch("textual.constants.COLOR_SYSTEM", "truecolor"),
    ):
        os.environ.pop("NO_COLOR", None)
        os.environ["BOZO_HOME"] = home
        still = asyncio.run(recorder.record())
    size = path.write_bytes(as_svg(TITLE, recorder.shots, still).encode())
    print(f"{path}: {sum(shot.seconds for shot in recorder.shots):.1f} seconds, {size // 1000} KB")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_suffix(".svg"))
