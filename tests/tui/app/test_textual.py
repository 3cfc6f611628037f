"""What rests on the ways of Textual. CI runs this with the oldest release that is allowed, and with the newest."""

import subprocess
import sys
from string import ascii_letters, digits, punctuation

from textual._xterm_parser import XTermParser
from textual.app import App

from tests.support.app import parametrize_for_ci, playing
from tui.key_names import written_key
from tui.screens.shell import input_order
from tui.themes import app_theme


def test_every_key_is_known_by_the_character_that_types_it():
    for character in ascii_letters + digits + punctuation:
        (event,) = XTermParser().feed(character)
        assert written_key(event.key) == character
    named = ["space", "tab", "enter", "escape", "backspace", "delete", "home", "end", "up", "f5", "ctrl+a"]
    assert list(map(written_key, named)) == named


def test_this_release_lets_input_be_ordered(monkeypatch):
    assert input_order._can_order_input()
    monkeypatch.delattr("textual.message.Message.is_forwarded")
    assert not input_order._can_order_input()


async def test_the_game_is_played_without_ordering_too(monkeypatch):
    monkeypatch.setattr(input_order, "_can_order_input", lambda: False)
    monkeypatch.setattr(input_order, "_wait_for_handlers", None)
    async with playing("golf@1") as player:
        for key, text in {"space": "Moves 1", "?": "esc Back", "escape": "Moves 1", "u": "Moves 0"}.items():
            await player.press(key)
            await player.sees(text)


@parametrize_for_ci("theme", ["claret", "light"])
async def test_the_first_screen_has_its_theme_without_a_second_parse(theme, monkeypatch):
    refreshes, refresh = [], App.refresh_css
    monkeypatch.setattr(App, "refresh_css", lambda *given, **named: refreshes.append(refresh(*given, **named)))
    async with playing(theme=theme) as player:
        await player.sees("Klondike")
        surface = app_theme(theme).to_color_system().generate()["surface"]
        assert player.app.screen.query_one(".frame").styles.background.hex == surface.upper()
        assert not refreshes


def test_the_palette_is_left_out_of_the_start_and_still_answers_if_textual_uses_it():
    script = """
import sys
from tui.quick_start import import_textual
import_textual()
import textual.app
assert not {"textual.command", "ssl"} & sys.modules.keys()
assert type(textual.app.CommandPalette()).__module__ == "textual.command"
assert isinstance(sys.modules["textual.command"].CommandPalette(), textual.app.CommandPalette)
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
