"""The themes in assets/themes: colours for the table, and a Textual theme for the screens around it."""

import tomllib
from collections.abc import MutableMapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from textual.app import App
from textual.theme import BUILTIN_THEMES, Theme

import assets

THEME_NAMES = ("felt", "midnight", "claret", "light", "high-contrast", "terminal")
DEFAULT_THEME, SIXTEEN_COLOURS = THEME_NAMES[0], THEME_NAMES[-1]
# Words of TERM that mean 24-bit colour. These terminals also set COLORTERM, but ssh and sudo pass on only TERM.
_TRUE_COLOUR = {"alacritty", "contour", "direct", "foot", "ghostty", "iterm2", "kitty", "mintty", "rio", "wezterm"}


class Palette(NamedTuple):
    """The table's colours, as Rich spells them."""

    felt: str
    outline: str
    caption: str
    key: str
    back: str
    deep_back: str
    pattern: str
    face: str
    shade: str
    deep_shade: str
    edge: str
    black: str
    red: str
    # The two suits that change in a four-colour deck. Clubs stay dark and cold, diamonds warm.
    clubs: str
    diamonds: str
    # Tints of a marked card's face.
    cursor: str
    held: str
    target: str
    hint: str
    # The court cards' paints.
    gold: str
    skin: str
    robe: str


@cache
def _read(name: str) -> dict[str, Any]:
    path = Path(assets.__file__).with_name("themes") / f"{name}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))


def theme_title(name: str) -> str:
    return str(_read(name)["title"])


def _colours(name: str, section: str, has_256_colours: bool) -> dict[str, Any]:
    """With 256 colours, Rich shows the nearest to each. A theme replaces those whose nearest cannot be read."""
    values = _read(name)
    return {**values[section], **(values.get(f"{section}-256", {}) if has_256_colours else {})}


def palette(name: str, has_256_colours: bool = False) -> Palette:
    return Palette(**_colours(DEFAULT_THEME, "table", has_256_colours) | _colours(name, "table", has_256_colours))


def app_theme(name: str, has_256_colours: bool = False) -> Theme:
    colours = _colours(name, "app", has_256_colours)
    if name == SIXTEEN_COLOURS:
        return replace(BUILTIN_THEMES["ansi-dark"], name=name, **colours)
    return Theme(name=name, dark=_read(name)["dark"], **colours)


def usable_theme(app: App[Any], name: str) -> str:
    """The named theme if it exists and this terminal can show it; otherwise the one that serves in its place."""
    if app.no_color or app.console.color_system in ("standard", "windows"):
        return SIXTEEN_COLOURS
    return name if name in THEME_NAMES else DEFAULT_THEME


def usable_palette(app: App[Any], name: str) -> Palette:
    return palette(usable_theme(app, name), app.console.color_system == "256")


def apply_theme(app: App[Any], name: str) -> None:
    theme = app_theme(usable_theme(app, name), app.console.color_system == "256")
    app.register_theme(theme)
    app.theme = theme.name


def correct_colour_variables(environment: MutableMapping[str, str]) -> None:
    """Correct what Textual and Rich would conclude about colour from these environment variables."""
    # By no-color.org an empty NO_COLOR is the same as none, but Textual asks only whether it is there.
    if not environment.get("NO_COLOR"):
        environment.pop("NO_COLOR", None)
    words = environment.get("TERM", "").lower().split("-")
    # GNU Screen names the terminal outside it, as in screen.xterm-kitty, but does not pass all of its colours on.
    if _TRUE_COLOUR.intersection(words) and not words[0].startswith("screen"):
        environment["COLORTERM"] = "truecolor"
    elif "256color" in words[:-1]:
        # Rich reads only the last word, and would miss the one in screen-256color-bce.
        environment["TERM"] = "-".join(words[: words.index("256color") + 1])
