import tomllib
from itertools import permutations
from pathlib import Path

import pytest

from core.store.settings import load_settings, settings_path
from tests.support.app import playing, remember
from tests.support.gestures import until
from tui.keys import COMMANDS, FIXED_KEYS, KEY_SETS, SCREEN_COMMANDS, KeyChoiceError, Keymap
from tui.screens.shell.profile import Profile

STORED_SETTINGS = sorted(Path(__file__).parents[2].glob("core/store/**/settings.toml"))
assert STORED_SETTINGS


async def test_a_change_shows_at_once_and_is_remembered():
    async with playing("klondike@1") as player:
        await player.press(",", "right", *["down"] * 4, "enter")
        await player.sees("Settings", "9D", but_not="9♦")
    assert player.app.theme == load_settings()[0].theme != "felt"
    async with playing("klondike@1") as player:
        await player.sees("9D")
        assert player.app.theme == load_settings()[0].theme


async def test_a_flag_for_one_run_is_not_remembered():
    async with playing("golf@4", winnable_only=True) as player:
        await player.press(",")
        await player.click("Four-colour deck")
        await player.sees("warm for red")
    settings = load_settings()[0]
    assert (settings.four_colour, settings.winnable_only) == (True, False)


async def test_winnable_deals_and_shuffling_by_hand_turn_each_other_off():
    remember(winnable_only=True)
    async with playing("golf@4") as player:
        await player.press(",", "end", "up", "up", "right")
        await player.sees("1 × riffle")
    settings = load_settings()[0]
    assert (settings.hand_shuffle, settings.winnable_only) == ("riffle:1", False)


async def test_ascii_mode_covers_every_screen():
    async with playing("klondike@1") as player:
        await player.press("space", ",", *["down"] * 5, "enter")
        await player.sees("+- Settings", but_not="♦")
        assert player.text.isascii()
        for key, sign in {"g": "In progress", "?": "Rules", ":": "Menu", "s": "Statistics", "p": "Paused"}.items():
            await player.press("escape", key)
            await player.sees(sign, but_not="Settings -")
            assert player.text.isascii(), player.text


async def test_without_colour_the_text_is_uncoloured_and_the_highlight_shows(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with playing() as player:
        await player.sees("Start with", "All luck")
        segments = [segment for strip in player.app.screen._compositor.render_strips() for segment in strip]
        styles = [segment.style for segment in segments if segment.style]
        assert all(colour is None or colour.is_default for style in styles for colour in (style.color, style.bgcolor))
        assert any("Klondike" in segment.text and segment.style.reverse for segment in segments)


async def test_a_key_is_changed_and_a_clash_is_refused():
    async with playing("klondike@1") as player:
        await player.press(",", "end", "enter", "down", "enter", "h")
        await player.sees("h is already the key for")
        await player.press("enter", "e", "escape", "escape")
        await player.sees("e Undo", but_not="Settings")
        await player.press("space", "u")
        assert player.game.cursor == 1
        # The waste has given up its label.
        await player.press("e")
        assert player.game.cursor == 0
        await until(lambda: load_settings()[0].keys == {"undo": "e"})
        await player.press(",", "end", "enter", "down", "delete", "escape", "escape")
        await player.sees("u Undo", but_not="Settings")
    assert load_settings()[0].keys == {}


async def test_the_vi_set_moves_the_cursor_and_moves_the_hint():
    async with playing("golf@1", key_set="vi") as player:
        await player.sees("H Hint")
        await player.press("l", "l", "h", "enter")
        await player.sees("Moves 1")


async def test_the_settings_follow_a_key_set_as_soon_as_it_is_chosen():
    async with playing("golf@1") as player:
        await player.press(",", "end", "up", "right", "k", "l")
        await player.sees("1 × riffle")


async def test_bad_settings_are_reported_and_play_goes_on():
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text('theme = "[b]neon"\n[keys]\nundo = "ctrl+q"\n')
    async with playing("klondike@1") as player:
        await player.sees("Warning", "line 1 of", "[b]neon", "line 3 of")
        assert "ctrl+qisalreadythekeyforQuit" in "".join(player.text.replace("│", "").split())
        await player.press("enter", "space", "u")
        await player.sees("u Undo", "Moves 0", but_not="Warning")


async def test_warnings_that_overflow_the_window_scroll_and_the_record_comes_first(bozo_home):
    bozo_home.mkdir()
    settings_path().write_text("".join(f"{'nonsense ' * 5}{number}\n" for number in range(9)))
    (bozo_home / "records.sqlite3").write_text("damaged" * 100)
    async with playing("klondike@1") as player:
        await player.sees("was damaged", "enter OK", but_not="Ignored 4 more")
        await player.press("pagedown", "pagedown")
        await player.sees("Ignored 4 more", "enter OK", but_not="was damaged")
        await player.press("enter")
        await player.sees("9♦", but_not="Warning")


async def test_a_damaged_database_is_reported_with_its_new_place(bozo_home):
    async with playing("klondike@1"):
        pass
    database = max(bozo_home.rglob("*.*"), key=lambda path: path.stat().st_size)
    database.write_bytes(b"not a database" * 500)
    async with playing() as player:
        await player.sees("Warning")
        kept = next(path for path in bozo_home.rglob("*.*") if path.read_bytes().startswith(b"not a database"))
        assert kept.name in "".join(player.text.replace("│", "").split())


async def test_help_lists_every_command_with_its_present_key_and_the_rules():
    async with playing("klondike@1", keys={"odds": "O"}) as player:
        await player.press("?")
        await player.sees("O Odds", "On the table", *[command.title for command in SCREEN_COMMANDS])
        await player.click("Rules")
        await player.sees("Only a king", "81.945%")
        await player.press("?")
        await player.sees("9♦")


async def test_the_menu_runs_a_command_by_name_and_every_command_has_a_handler():
    async with playing("klondike@1") as player:
        await player.press("ctrl+p", *"by id", "enter", "7", "enter")
        await player.sees("Klondike  Deal 7")
        await player.click("Menu")
        await player.click("turn or deal")
        await player.sees(but_not="Moves 0")
        assert set(player.app.commands._handlers) == {command.name for command in SCREEN_COMMANDS}


@pytest.mark.parametrize("key_set", ["standard", "vi"])
def test_no_two_commands_share_a_key(key_set):
    keymap = Keymap(key_set, {})
    assert [keymap.command_for(keymap.keys[name]) for name in COMMANDS] == list(COMMANDS)


def test_two_commands_can_swap_keys_but_not_choose_the_same():
    keymap = Keymap("standard", {"undo": "r", "redo": "u"})
    assert (keymap.command_for("r"), keymap.command_for("u"), keymap.notes) == ("undo", "redo", {})
    keymap = Keymap("standard", {"hint": "ctrl+alt+x", "undo": "ctrl+x", "redo": "ctrl+x"})
    assert (keymap.choices, set(keymap.problems)) == ({"undo": "ctrl+x"}, {"hint", "redo"})


@pytest.mark.parametrize("key", ["3", "enter", "ctrl+c", "ctrl+m", "tab", "banana", ""])
def test_keys_that_are_refused(key):
    with pytest.raises(KeyChoiceError):
        Keymap("standard", {}).check("hint", key)


@pytest.mark.parametrize(("pressed", "command"), [("question_mark", "help"), ("shift+r", "restart"), ("slash", "odds")])
def test_keys_are_known_by_textuals_names(pressed, command):
    assert Keymap("standard", {"odds": "/"}).command_for(pressed) == command


def assert_choices_stand_and_every_command_has_a_key(keymap, chosen):
    assert ({name: keymap.keys[name] for name in chosen}, keymap.problems) == (chosen, {})
    assert [keymap.command_for(keymap.keys[name]) for name in COMMANDS] == list(COMMANDS)
    moved = {name for name in COMMANDS if name not in chosen and keymap.keys[name] != keymap.defaults[name]}
    assert set(keymap.notes) == moved


@pytest.mark.parametrize("key_set", KEY_SETS)
def test_any_command_gives_up_its_key_to_a_choice_and_gets_another(key_set):
    defaults = {name: key for name, key in Keymap(key_set, {}).keys.items() if key not in FIXED_KEYS}
    for taker, loser in permutations(defaults, 2):
        keymap = Keymap(key_set, {taker: defaults[loser]})
        assert_choices_stand_and_every_command_has_a_key(keymap, {taker: defaults[loser]})
        assert list(keymap.notes) == [loser]
    names = list(defaults)
    half = {taker: defaults[loser] for taker, loser in zip(names[::2], names[1::2], strict=False)}
    assert_choices_stand_and_every_command_has_a_key(Keymap(key_set, half), half)


@pytest.mark.parametrize("stored", STORED_SETTINGS, ids=lambda path: path.parent.name)
def test_the_settings_of_every_release_keep_their_keys(stored):
    settings_path().parent.mkdir(parents=True)
    settings_path().write_bytes(stored.read_bytes())
    profile = Profile()
    profile.change(theme="claret")
    profile.close()
    chosen = tomllib.loads(stored.read_text()).get("keys", {})
    assert_choices_stand_and_every_command_has_a_key(profile.keymap, chosen)
    assert (profile.take_warnings(), load_settings()[0].keys) == ([], chosen)


async def test_the_player_is_told_of_a_command_that_has_moved_and_its_new_key_works():
    remember(key_set="vi", keys={"undo": "l"})
    note = "Cursor right is on F, since you gave l to Undo."
    async with playing("golf@1") as player:
        await player.sees(note)
        await player.press("F", "F", "h", "enter")
        await player.sees("Moves 1")
        await player.press("l", "?")
        await player.sees(note)
        assert player.game.cursor == 0
