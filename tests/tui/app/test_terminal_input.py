"""Keys as terminals send them, Ctrl+C, and what the environment says about colour."""

import os
from itertools import permutations
from string import ascii_lowercase
from unittest.mock import patch

import pytest
from textual import events
from textual._xterm_parser import XTermParser

from tests.support.app import mouse_events, parametrize_for_ci, playing
from tests.support.gestures import until
from tui.app import BozoApp
from tui.key_names import legacy_name, standardise
from tui.keys import KeyChoiceError, Keymap
from tui.screens.shell.profile import Profile

BITS = {"shift": 1, "alt": 2, "ctrl": 4}
# The number and the last character of each key's sequence in xterm.
XTERM = {"insert": "2~", "delete": "3~", "pageup": "5~", "pagedown": "6~", "home": "1H", "end": "1F"}
XTERM |= {"f1": "1P", "f2": "1Q", "f3": "1R", "f4": "1S"}
XTERM |= {f"f{key}": f"{code}~" for key, code in enumerate((15, 17, 18, 19, 20, 21, 23, 24), 5)}


def parsed(text):
    parser = XTermParser()
    return [*parser.feed(text), *parser.feed("")]


def sequences(modifiers, base):
    """What xterm sends for a key, and what the kitty protocol does."""
    field = 1 + sum(BITS[modifier] for modifier in modifiers)
    if base in XTERM:
        return [f"\x1b[{XTERM[base][:-1]};{field}{XTERM[base][-1]}"]
    plain = {"space": " ", "backspace": "\x7f"}.get(base, base)
    legacy = ("\b" if base == "backspace" else chr(ord(plain) & 31)) if "ctrl" in modifiers else plain
    return ["\x1b" * ("alt" in modifiers) + legacy, f"\x1b[{ord(plain)};{field}u"]


def command_of(keymap, sequence):
    (event,) = parsed(sequence)
    standardise(event)
    return keymap.command_for(event.key)


def test_every_key_that_the_settings_accept_gives_its_command():
    accepted = set()
    for modifiers in (order for count in (1, 2, 3) for order in permutations(BITS, count)):
        for base in (*XTERM, "space", "backspace", *ascii_lowercase * ("shift" not in modifiers)):
            key = "+".join((*modifiers, base))
            keymap = Keymap("standard", {"hint": key})
            if not (keymap.problems or base == "f3" or legacy_name(key) == "space"):
                accepted.add(key)
                assert {command_of(keymap, sequence) for sequence in sequences(modifiers, base)} == {"hint"}, key
    assert accepted >= {"ctrl+alt+x", "alt+ctrl+x", "shift+ctrl+f5", "alt+b", "ctrl+space", "alt+backspace"}
    for character in "é§±€ß+":
        assert command_of(Keymap("standard", {"hint": character}), character) == "hint"


def test_a_key_that_needs_the_kitty_protocol_is_kept_and_takes_no_other_key_away():
    keymap = Keymap("standard", {"hint": "shift+space", "undo": "alt+backspace", "redo": "ctrl+w"})
    sent = ("\x1b[32;2u", " ", "\x1b[127;3u", "\x17")
    assert [command_of(keymap, sequence) for sequence in sent] == ["hint", "draw", "undo", "redo"]


@pytest.mark.parametrize(
    ("key", "reason"),
    [
        ("ctrl+alt+c", "as ctrl.c, the key for Quit"),
        ("ctrl+alt+m", "as enter"),
    ],
)
def test_a_key_that_would_not_arrive_is_refused_with_the_reason(key, reason):
    with pytest.raises(KeyChoiceError, match=reason):
        Keymap("standard", {}).check("hint", key)


async def test_chosen_keys_work_for_commands_the_cursor_and_a_pause():
    async with playing("golf@1", keys={"draw": "§", "pause": "ctrl+alt+x", "right": "alt+f"}) as player:
        await player.send(*parsed("§\x1b[120;7u"))
        await player.sees("Paused", "Moves 1")
        await player.send(*parsed("\x1b\x18"), *parsed("\x1bf"))
        await player.sees("◀", but_not="Paused")


async def test_the_keypad_under_the_kitty_protocol_does_what_the_main_keys_do():
    keypad = dict(zip("0123456789./*-+\r=,", (f"\x1b[{code};129u" for code in range(57399, 57417)), strict=True))
    async with playing("golf@1", keys={"draw": ".", "step": "x", "undo": "-"}) as player:
        await player.send(*parsed("".join(keypad[sign] for sign in "..-")))
        await player.sees("Moves 1")
        await player.press("I")
        await player.send(*parsed("".join(keypad[sign] for sign in "1./*-+=,9")))
        await player.sees("1./*-+=,9")
        await player.press("escape", "g", *"spider")
        await player.send(*parsed(keypad["+"]))
        await player.sees("Options of Spider")


@parametrize_for_ci("opening", "IPg")
async def test_ctrl_c_copies_from_a_text_box_and_quits_when_nothing_is_selected(opening):
    async with playing("golf@1") as player:
        await player.press(opening, *"yukon", "shift+home", "ctrl+c")
        await player.sees("yukon")
        assert (player.app.clipboard, player.app._exit) == ("yukon", False)
        await player.press("end", "ctrl+c")
        await until(lambda: player.app._exit)


@parametrize_for_ci("opening", "IP")
async def test_a_double_click_in_a_text_box_selects_its_line(opening):
    async with playing("golf@1") as player:
        await player.press(opening, *"canfield")
        await player.sees("canfield")
        await player.send(*mouse_events(*player.find("canfield"), *[events.MouseDown, events.MouseUp] * 2))
        await player.press("ctrl+c")
        assert player.app.clipboard == "canfield"


async def test_ctrl_c_copies_text_that_is_selected_on_the_screen_and_never_quits_after_a_drag():
    async def drag_over(text):
        await player.sees(text)
        x, y = player.find(text)
        await player.send(*mouse_events(x, y, events.MouseDown))
        await player.send(*mouse_events(x + len(text) - 1, y, events.MouseMove, events.MouseUp))
        await player.press("ctrl+c")

    async with playing("golf@1") as player:
        await player.press("I")
        await drag_over("freecell@ms:11982")
        assert player.app.clipboard == "freecell@ms:11982"
        await player.press("escape", "?")
        await drag_over("On the table")
        assert not player.app._exit


@pytest.mark.parametrize(
    ("environment", "colours", "theme"),
    [
        *(
            ({"TERM": term}, "truecolor", "felt")
            for term in ("xterm-ghostty", "alacritty", "foot", "foot-extra", "xterm-kitty", "wezterm", "tmux-direct")
        ),
        ({"TERM": "screen-256color-bce"}, "256", "felt"),
        ({"TERM": "xterm-256color", "NO_COLOR": ""}, "256", "felt"),
        ({"TERM": "xterm-256color", "NO_COLOR": "0"}, "256", "terminal"),
        ({"TERM": "linux"}, "standard", "terminal"),
    ],
)
@pytest.mark.skipif(os.name == "nt", reason="the Windows console is asked, and not the environment")
def test_the_colours_of_a_terminal_are_known_from_its_environment(environment, colours, theme):
    others = {name: value for name, value in os.environ.items() if name not in ("COLORTERM", "NO_COLOR")}
    with patch.dict(os.environ, others | environment, clear=True):
        app = BozoApp(Profile())
    app.put_away()
    assert (app.console.color_system, app.theme, app.no_color) == (colours, theme, bool(environment.get("NO_COLOR")))
