"""The player's settings, in a TOML file that they may edit."""

import os
from codecs import BOM_UTF8
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from core.dealing.deal import HAND_SHUFFLES, MOST_SHUFFLES, parse_shuffle
from core.errors import BadInputError, did_you_mean, nearest, printable, quoted
from core.folders import config_folder
from core.store.files import write_whole
from core.store.settings.text import Assignment, Name, Problem, SettingsText
from core.text.reading import check_size, decode, encoding_of, read_file_bytes

DIFFICULTIES = ("any", "easy", "medium", "hard")
KEY_SETS = ("standard", "vi")
CARD_SIZES = ("auto", "small", "medium", "large")
MOST_CHARACTERS = 32_000
MOST_WARNINGS = 5

_HEADING = "# Bozo Solitaire's settings, one to a line. The settings screen changes them too, and keeps your comments."


@dataclass(frozen=True)
class Settings:
    """docs/playing.md explains each."""

    theme: str = "felt"
    four_colour: bool = False
    suit_letters: bool = False
    ascii_only: bool = False
    animations: bool = True
    auto_play: bool = True
    auto_discard: bool = False
    live_verdict: bool = False
    winnable_only: bool = False
    difficulty: str = "any"
    hand_shuffle: str = "off"
    key_set: str = "standard"
    # Keys that replace those of the key set, by action.
    keys: Mapping[str, str] = field(default_factory=dict, hash=False)
    proven_hints: bool = False
    scores: bool = True
    spot_matches: bool = False
    card_size: str = "auto"
    # What replaces `four_colour` in some games, by their ids.
    four_colour_in: Mapping[str, bool] = field(default_factory=dict, hash=False)

    def has_four_colours(self, game_id: str) -> bool:
        """A choice for a game holds whatever its options, which follow a + in its id."""
        return self.four_colour_in.get(game_id.partition("+")[0], self.four_colour)


# The settings that are tables, each with a line as an example.
_TABLES = {"keys": 'hint = "x"', "four_colour_in": "spider = true"}
_DEFAULTS = {entry.name: entry.default for entry in fields(Settings) if entry.name not in _TABLES}


def settings_path() -> Path:
    return config_folder() / "settings.toml"


def load_settings(
    themes: Collection[str] = (),
    actions: Collection[str] = (),
    refused_keys: Callable[[Settings], Mapping[str, str]] = lambda _: {},
) -> tuple[Settings, list[str]]:
    """The settings, and a warning for each line that was ignored. Themes and actions are checked if they are given.

    `refused_keys` gives the reason for each action that cannot have its key.
    """
    path = printable(settings_path())
    try:
        text = SettingsText(_text_of(_read()))
    except BadInputError as error:
        return Settings(), [f"Ignored {path}: {error}"]
    settings, problems = _interpret(text, themes, actions)
    if refused := refused_keys(settings):
        lines = {entry.name: entry.line for entry in reversed(text.entries)}
        problems = sorted([*problems, *(Problem(lines["keys", action], why) for action, why in refused.items())])
        allowed = {action: key for action, key in settings.keys.items() if action not in refused}
        settings = replace(settings, keys=allowed)
    warnings = [f"Ignored line {line} of {path}: {problem}" for line, problem in problems[:MOST_WARNINGS]]
    if len(problems) > MOST_WARNINGS:
        warnings.append(f"Ignored {len(problems) - MOST_WARNINGS} more of the lines in {path}")
    return settings, warnings


def save_settings(settings: Settings, previous: Settings | None = None) -> str | None:
    """Write the settings that differ from `previous`, or else from the file. A failure gives a warning.

    The rest of the file stays as it is: its encoding, comments, mistakes, and what another running copy has changed.
    """
    try:
        old = _read()
        text = SettingsText(_text_of(old) or _HEADING + "\n")
        before = _by_name(previous or _interpret(text)[0]) if old else {}
        after = _by_name(settings)
        changed = [name for name in after | before if before.get(name) != after.get(name)]
        for name in changed:
            text.set(name, after.get(name))
        if changed:
            _write(_encoded_like(old, str(text)))
    except (OSError, BadInputError) as error:
        cause = str(getattr(error, "strerror", None) or error).lower()
        return f"Settings cannot be saved in {printable(settings_path())} ({cause}). They hold until you quit."
    return None


def _by_name(settings: Settings) -> dict[Name, object]:
    plain: dict[Name, object] = {(name,): getattr(settings, name) for name in _DEFAULTS}
    return plain | {(table, name): value for table in _TABLES for name, value in getattr(settings, table).items()}


def _read() -> bytes:
    path = settings_path()
    # Unlike Path.exists, this is False in a folder that may not be entered.
    return read_file_bytes(path, MOST_CHARACTERS) if os.path.exists(path) else b""  # noqa: PTH110


def _text_of(content: bytes) -> str:
    text = decode(content) if content else ""
    check_size(len(text), MOST_CHARACTERS)
    return text


def _encoded_like(old: bytes, text: str) -> bytes:
    """A character that the old encoding lacks can only be in a new string, where TOML reads an escape like \\u2660."""
    encoding = "utf-8-sig" if old.startswith(BOM_UTF8) else encoding_of(old)
    return text.encode(encoding or "utf-8", errors="backslashreplace")


def _write(content: bytes) -> None:
    path = Path(os.path.realpath(settings_path()))
    path.parent.mkdir(parents=True, exist_ok=True)
    # Renaming would replace even a file that the player has made read-only. Opening it for writing is refused.
    with suppress(FileNotFoundError):
        path.open("r+b").close()
    write_whole(path, lambda draft: draft.write_bytes(content))


def _interpret(
    text: SettingsText, themes: Collection[str] = (), actions: Collection[str] = ()
) -> tuple[Settings, list[Problem]]:
    choices = {"theme": themes, "difficulty": DIFFICULTIES, "key_set": KEY_SETS, "card_size": CARD_SIZES}
    values: dict[str, Any] = {table: {} for table in _TABLES}
    problems = list(text.problems)
    first_lines: dict[Name, int] = {}
    for entry in text.entries:
        try:
            if entry.name in first_lines:
                raise BadInputError(f"{entry.name[-1]!r} is already set on line {first_lines[entry.name]}")
            if len(entry.name) == 2 and entry.name[0] in _TABLES:
                table, name = entry.name
                if name in _DEFAULTS:
                    raise BadInputError(f"{name} belongs above [{table}]")
                values[table][name] = (
                    _checked_key(entry, actions) if table == "keys" else _checked_flag(name, entry.value)
                )
            elif entry.name[0] not in _TABLES or entry.name[1:] or entry.value != {}:
                values[entry.name[0]] = _checked_value(entry, choices.get(entry.name[0], ()))
            first_lines[entry.name] = entry.line
        except BadInputError as error:
            problems.append(Problem(entry.line, str(error)))
    return Settings(**values), sorted(problems)


def _checked_key(entry: Assignment, actions: Collection[str]) -> str:
    action, key = entry.name[1], entry.value
    if actions and action not in actions:
        raise BadInputError(f"there is no action called {action!r}{did_you_mean(action, actions)}")
    if not _is_word(key):
        raise BadInputError(f'the key for {action!r} must be in quotes, as in "x" or "ctrl+z", not {_shown(key)}')
    return str(key)


def _checked_value(entry: Assignment, choices: Collection[str]) -> object:
    name, value = ".".join(entry.name), entry.value
    if name in _TABLES:
        raise BadInputError(f"{name} is a table: write [{name}], and below it lines such as {_TABLES[name]}")
    if name not in _DEFAULTS:
        if entry.name[0] not in _TABLES and len(entry.name) > 1 and (table := nearest(entry.name[0], _TABLES)):
            raise BadInputError(f"there is no table called {entry.name[0]!r}; did you mean {table!r}?")
        raise BadInputError(f"there is no setting called {name!r}{did_you_mean(name, _DEFAULTS)}")
    if isinstance(_DEFAULTS[name], bool):
        return _checked_flag(name, value)
    if name == "hand_shuffle":
        return _checked_shuffle(value)
    word = value.strip().lower() if isinstance(value, str) else ""
    if choices and word not in choices:
        raise BadInputError(
            f"{name} must be one of {', '.join(choices)}, not {_shown(value)}{did_you_mean(word, choices)}"
        )
    if not _is_word(word):
        raise BadInputError(f"{name} must be a name in quotes, not {_shown(value)}")
    return word


def _checked_flag(name: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise BadInputError(f"{printable(name)} must be true or false, without quotes, not {_shown(value)}")
    return value


def _checked_shuffle(value: object) -> str:
    if isinstance(value, str):
        if value.strip().lower() == "off":
            return "off"
        with suppress(BadInputError):
            if (shuffle := parse_shuffle(value)).kind in HAND_SHUFFLES:
                return str(shuffle)
    raise BadInputError(
        f'hand_shuffle must be "off", "riffle:K" or "overhand:K" with K up to {MOST_SHUFFLES}, not {_shown(value)}'
    )


def _is_word(value: object) -> bool:
    return isinstance(value, str) and 0 < len(value) <= 40 and value.isprintable()


def _shown(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else quoted(value)
