import stat
import sys
import tomllib
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.store.settings import Settings, load_settings, save_settings, settings_path
from tests.support.disks import full_disk, read_only

THEMES, ACTIONS = ("felt", "light"), ("hint", "undo")
CHANGED = Settings(theme="light", animations=False, hand_shuffle="riffle:3", keys={"hint": "#", "undo": "ctrl+z"})
TEXT = (
    '# Mine, café\ntheme = "Light"  # easier by day\nanimations = false\nhand_shuffle = "riffle: 3"\n'
    '\n[keys]\nhint = "#"\nundo = "ctrl+z"\n'
)


def write(content):
    settings_path().parent.mkdir(exist_ok=True)
    settings_path().write_bytes(content if isinstance(content, bytes) else content.encode())


def load():
    return load_settings(THEMES, ACTIONS)


def test_no_file_means_the_defaults_and_creates_nothing(bozo_home):
    assert load() == (Settings(), [])
    assert not bozo_home.exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_as_any_editor_saves_it(encoding, newline):
    write(TEXT.replace("\n", newline).encode(encoding))
    assert load() == (CHANGED, [])
    assert save_settings(replace(CHANGED, ascii_only=True)) is None
    assert load() == (replace(CHANGED, ascii_only=True), [])
    assert "café" in settings_path().read_text(encoding)


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("four_color = true", "did you mean 'four_colour'?"),
        ('theme = "ligth"', "did you mean 'light'?"),
        ("theme = light", "is not TOML"),
        ("theme = 3", "one of felt, light, not 3"),
        ('auto_play = "false"', "true or false, without quotes"),
        ('difficulty = "impossible"', "any, easy, medium, hard"),
        ('hand_shuffle = "riffle:999999"', "K up to 100000"),
        ('hand_shuffle = "none"', '"riffle:K"'),
        ("animations = true", "already set on line 2"),
        ('keys.hnit = "x"', "did you mean 'hint'?"),
        ("keys.hint = 7", "in quotes"),
        ('key.hint = "x"', "did you mean 'keys'?"),
        ('keys = "vi"', "[keys]"),
        ("keys.theme = 'light'", "belongs above [keys]"),
        ('"\\u001b[2J" = 1', "\\x1b[2J"),
        ("theme = " + "[" * 5000, "longer than 300"),
        ("theme = " + "[" * 290, "is not TOML"),
    ],
)
def test_a_mistake_costs_its_own_line_and_is_named(line, says):
    write(f"# settings\nanimations = false\n{line}\nascii_only = true\n")
    settings, (warning,) = load()
    assert settings == Settings(animations=False, ascii_only=True)
    assert f"line 3 of {settings_path()}" in warning
    assert says in warning
    assert save_settings(replace(settings, suit_letters=True), settings) is None
    assert f"\n{line}\n" in settings_path().read_text()


def test_four_colours_for_one_game_are_read_changed_and_checked():
    write('four_colour = true\n[four_colour_in]\ngolf = false\nspider = "yes"\n')
    settings, (warning,) = load()
    assert [settings.has_four_colours(game) for game in ("golf", "golf+x=1", "spider")] == [False, False, True]
    assert "line 4" in warning and "spider must be true or false" in warning
    assert save_settings(replace(settings, four_colour_in={"my-é": False})) is None
    assert load()[0].four_colour_in == {"my-é": False}


def test_curly_quotes_and_no_break_spaces_from_a_word_processor():
    write("theme\u00a0=\u00a0“light”")
    assert load() == (Settings(theme="light"), [])


def test_saving_changes_only_the_lines_that_it_must():
    write(TEXT)
    save_settings(replace(CHANGED, theme="felt", key_set="vi", keys={"hint": "x"}))
    assert settings_path().read_text("utf-8") == (
        '# Mine, café\ntheme = "felt"  # easier by day\nanimations = false\nhand_shuffle = "riffle: 3"\n'
        'key_set = "vi"\n\n[keys]\nhint = "x"\n'
    )


ACCENTED = "Réglages de Zoë – ½ €, “à moi”"
UNTIDY = '#%\r\n\r\n  theme="light"\t #% \nanimations  =  false#%\r[keys] # %\nhint = "é"  # %\n\n\n# %'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("comment", [ACCENTED, "café ÿþ", "é it's # " * 50], ids=["accented", "latin-1", "long"])
def test_a_change_keeps_the_encoding_and_every_other_byte(comment, encoding):
    write((text := UNTIDY.replace("%", comment)).encode(encoding))
    assert load() == (Settings(theme="light", animations=False, keys={"hint": "é"}), [])
    assert save_settings(changed := Settings(scores=False, keys={"hint": "ü"})) is None
    for old, new in (('"light"', '"felt"'), ("false", "true"), ("[keys]", "scores = false\r\n[keys]"), ('"é"', '"ü"')):
        text = text.replace(old, new)
    assert (settings_path().read_bytes(), load()) == (text.encode(encoding), (changed, []))


@pytest.mark.parametrize(("comment", "encoding"), [("Мои настройки", "cp1251"), ("設定", "iso-2022-jp")])
def test_a_comment_in_another_code_page_keeps_its_bytes(comment, encoding):
    write(f"animations = false # {comment}\n".encode(encoding))
    assert load() == (Settings(animations=False), [])
    assert save_settings(Settings()) is None
    assert settings_path().read_text(encoding) == f"animations = true # {comment}\n"


@pytest.mark.parametrize("key", ["ж", "♠", "🂡"])
def test_a_key_that_windows_1252_lacks_is_saved_in_such_a_file(key):
    write(f"# {ACCENTED}\n".encode("cp1252"))
    assert save_settings(changed := Settings(keys={"hint": key})) is None
    assert (load(), ACCENTED in settings_path().read_text("cp1252")) == ((changed, []), True)


@pytest.mark.parametrize(
    ("encoding", "kept"), [("utf-8", "utf-8-sig"), ("utf-16-le", "utf-16"), ("utf-16-be", "utf-16")]
)
def test_a_change_keeps_the_byte_order_mark_and_the_line_endings(encoding, kept):
    write("\ufefftheme = 'light' \uff03 設定 🂡\r\nanimations = false".encode(encoding))
    assert save_settings(Settings(animations=False, scores=False)) is None
    changed = 'theme = "felt" \uff03 設定 🂡\r\nanimations = false\r\nscores = false\r\n'
    assert settings_path().read_bytes() == changed.encode(kept)


def test_values_and_mistakes_from_an_older_windows_editor_are_read():
    write('theme\u00a0= “light”\nthème = 1\n[keys]\nhint = "é"\nundo = “#” # dièse\n'.encode("cp1252"))
    settings, (warning,) = load()
    assert settings == Settings(theme="light", keys={"hint": "é", "undo": "#"})
    assert "thème" in warning


@pytest.mark.skipif(sys.platform == "win32", reason="files have no such modes")
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_change_keeps_the_mode(mode):
    write(TEXT)
    settings_path().chmod(mode)
    assert save_settings(Settings()) is None
    assert stat.S_IMODE(settings_path().stat().st_mode) == mode


def test_a_read_only_file_is_not_replaced_though_its_folder_allows_it(bozo_home):
    write(TEXT)
    with read_only(bozo_home):
        bozo_home.chmod(0o700)
        warning = save_settings(Settings())
    assert "permission denied" in warning
    assert settings_path().read_bytes() == TEXT.encode()


def test_two_copies_keep_each_other_s_changes():
    save_settings(Settings(theme="light"), Settings())
    save_settings(Settings(animations=False), Settings())
    assert load() == (Settings(theme="light", animations=False), [])


KEYS = st.dictionaries(st.sampled_from(ACTIONS), st.sampled_from(["x", '"', "\\", "#", "'", "é", "ctrl+z", "²"]))
SETTINGS = st.builds(Settings, theme=st.sampled_from(THEMES), animations=st.booleans(), keys=KEYS)
STARTS = ["", TEXT, 'keys = {hint = "x", undo = "y"} # inline', 'keys.hint = "x"', "[keys]", "keys = {}"]


@given(st.sampled_from(STARTS), st.lists(SETTINGS, min_size=1, max_size=3))
def test_whatever_is_saved_is_loaded_again_and_is_toml(start, changes):
    write(start)
    for settings in changes:
        assert save_settings(settings) is None
        assert load() == (settings, [])
        assert tomllib.loads(settings_path().read_text("utf-8")).get("keys", {}) == settings.keys


PIECES = ["theme", "keys", "hint", "=", ".", "[", "]", "{", "}", '"', "'", "#", ",", "\n", "true", "1", "\\", " "]


@given(st.one_of(st.binary(max_size=80), st.lists(st.sampled_from(PIECES) | st.text(max_size=2)).map("".join)))
def test_no_file_raises_or_puts_escapes_in_a_warning(content):
    write(content)
    settings, warnings = load()
    failure = save_settings(replace(settings, suit_letters=True), settings)
    assert all(map(str.isprintable, warnings))
    assert failure or load()[0].suit_letters


@pytest.mark.parametrize(
    "content",
    [b"#" * 1_000_000, b"#" * 32_001, b"\x89PNG\0\0\0", b"# \x81\x8d"],
    ids=["huge", "long", "binary", "no encoding"],
)
def test_a_file_that_cannot_be_read_is_not_replaced(content):
    write(content)
    assert str(settings_path()) in load()[1][0]
    assert "cannot be saved" in save_settings(CHANGED)
    assert settings_path().read_bytes() == content


@pytest.mark.parametrize("trouble", [read_only, lambda _: full_disk()], ids=["read-only", "full"])
def test_a_failed_save_warns_and_leaves_the_file_whole(bozo_home, trouble):
    write(TEXT)
    with trouble(bozo_home):
        warning = save_settings(Settings())
    assert "cannot be saved" in warning
    assert (list(bozo_home.iterdir()), load()) == ([settings_path()], (CHANGED, []))


def test_a_linked_file_stays_linked(tmp_path):
    write(TEXT)
    target = settings_path().rename(tmp_path / "dotfile.toml")
    with suppress(OSError):
        settings_path().symlink_to(target)
    if not settings_path().is_symlink():
        pytest.skip("links cannot be made here")
    save_settings(Settings())
    assert 'theme = "felt"' in target.read_text("utf-8")
