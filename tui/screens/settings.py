"""The settings. Each change shows on the table behind at once, and is remembered."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

from core.rules import Rules
from core.store.settings import CARD_SIZES, DIFFICULTIES
from core.text.words import sentence
from tui.key_names import written_key
from tui.keys import COMMANDS, KEY_SETS, KeyChoiceError
from tui.screens.dialogs.panels import KeymapPanel, framed, plain_text
from tui.screens.shell.profile import Profile
from tui.screens.widgets.bar import Bar, link, two_way_link
from tui.screens.widgets.lists import ChoiceList
from tui.themes import THEME_NAMES, apply_theme, theme_title

_LABEL_WIDTH = 21


class ValueListPanel(KeymapPanel[None]):
    """A list of labelled values, with a note about the one under the cursor."""

    ACTIONS: ClassVar = {
        **{"up": "move('cursor_up')", "down": "move('cursor_down')", "home": "move('first')", "end": "move('last')"},
        **{"pageup": "move('page_up')", "pagedown": "move('page_down')", "settings": "close"},
        **{"left": "change(-1)", "right": "change(1)", "select": "change(1)", "space": "change(1)"},
    }

    def __init__(self, profile: Profile, on_change: Callable[[], None]) -> None:
        super().__init__(profile)
        self._on_change = on_change
        self.choices = ChoiceList[None]()
        self.note = Static(classes="note")

    def rows(self) -> list[tuple[str, str, str]]:
        """Each row's label, value and note."""
        raise NotImplementedError

    def action_change(self, step: int) -> None:
        raise NotImplementedError

    @property
    def row(self) -> int:
        return self.choices.highlighted or 0

    def on_mount(self) -> None:
        self.choices.add_options([""] * len(self.rows())).highlighted = 0
        self.fill()

    def fill(self) -> None:
        for index, (label, value, _) in enumerate(self.rows()):
            prompt = Content.assemble(f" {label:<{_LABEL_WIDTH}}", (value, "bold"))
            self.choices.replace_option_prompt_at_index(index, prompt)

    def on_option_list_option_highlighted(self) -> None:
        self.note.update(plain_text(self.rows()[self.row][2]))

    def on_option_list_option_selected(self) -> None:
        self.action_change(1)

    async def action_move(self, action: str) -> None:
        await self.choices.run_action(action)


class Setting(NamedTuple):
    field: str
    label: str
    about: str
    values: Sequence[Any] = (False, True)


_SHUFFLE_COUNTS = {"riffle": (1, 2, 3, 4, 5, 6, 7, 10), "overhand": (1, 3, 5, 10, 20, 50)}
_SHUFFLES = {f"{kind}:{times}": f"{times} × {kind}" for kind, counts in _SHUFFLE_COUNTS.items() for times in counts}
_THEMES = {name: theme_title(name) for name in THEME_NAMES}
# Any other value is shown as it is stored.
_VALUE_NAMES: dict[Any, str] = {None: "as above", False: "off", True: "on", **_THEMES, **_SHUFFLES}
# What else must be switched off when a setting is switched on.
_EXCLUDES: dict[str, dict[str, Any]] = {
    "winnable_only": {"hand_shuffle": "off"},
    "hand_shuffle": {"winnable_only": False},
    "auto_discard": {"spot_matches": False},
    "spot_matches": {"auto_discard": False},
}
_SETTINGS = (
    Setting("theme", "Theme", "The colours of the table and of every screen.", THEME_NAMES),
    Setting("four_colour", "Four-colour deck", "A colour for each suit: warm for red, cold for black."),
    Setting("four_colour_in", "  in this game", "Four colours, or two, for {game} alone.", (None, True, False)),
    Setting("card_size", "Card size", "The largest that cards may be. With auto they fill the window.", CARD_SIZES),
    Setting("suit_letters", "Suits as letters", "S, H, C and D in place of the symbols."),
    Setting("ascii_only", "Plain ASCII", "For fonts that have no lines or suit symbols."),
    Setting("animations", "Animations", "Cards slide as they move. Keys never wait for them."),
    Setting("auto_play", "Auto-play", "Cards go to the foundations when that cannot lose the game."),
    Setting("auto_discard", "Automatic discards", "Bozo and One-Handed discard each match for you."),
    Setting(
        "spot_matches", "Spot the matches", "Bozo and One-Handed mark no cards, and point out a match that you miss."
    ),
    Setting("scores", "Show scores", "Hidden scores are still kept in the statistics."),
    Setting("proven_hints", "Proven hints", "Hints follow a winning line, which sees the face-down cards."),
    Setting("live_verdict", "Live verdict", "Winnable? after each move from your next. Wins then count as assisted."),
    Setting("winnable_only", "Winnable deals only", "From the next deal on, the solver checks each deal first."),
    Setting("difficulty", "Their difficulty", "By how often plain play wins the deal.", DIFFICULTIES),
    Setting(
        "hand_shuffle",
        "Shuffle by hand",
        "The next deal is your last game, gathered up and shuffled this often.",
        ["off", *_SHUFFLES],
    ),
    Setting("key_set", "Key set", "In the vi set h, j, k and l move the cursor, and H hints.", list(KEY_SETS)),
)


class SettingsPanel(ValueListPanel):
    DEFAULT_CLASSES = "side"

    def __init__(self, profile: Profile, rules: Rules, on_change: Callable[[], None]) -> None:
        """`rules` are those of the game that the settings for one game apply to."""
        super().__init__(profile, on_change)
        self._game_id, self._game_name = rules.id.partition("+")[0], rules.name.partition(",")[0]

    def compose(self) -> ComposeResult:
        changing = two_way_link("←→", "Change", "change(-1)", "change(1)", repeats=False)
        yield framed("Settings", self.choices, self.note, Bar([*changing, *link("esc", "Back", "close")]))

    def rows(self) -> list[tuple[str, str, str]]:
        values = map(self._value_of, _SETTINGS)
        rows = [
            (setting.label, _VALUE_NAMES.get(value, value), setting.about.format(game=self._game_name))
            for setting, value in zip(_SETTINGS, values, strict=True)
        ]
        return [*rows, ("Change keys...", "", "Give any command another key.")]

    def _value_of(self, setting: Setting) -> Any:
        value = getattr(self._profile.settings, setting.field)
        return value.get(self._game_id) if isinstance(value, Mapping) else value

    def action_change(self, step: int) -> None:
        if self.row == len(_SETTINGS):
            self.app.push_screen(KeysPanel(self._profile, self._on_change))
            return
        setting = _SETTINGS[self.row]
        values, value = setting.values, self._value_of(setting)
        chosen = values[(values.index(value) + step) % len(values)] if value in values else values[0]
        switched_off = {} if chosen in (False, "off") else _EXCLUDES.get(setting.field, {})
        if isinstance(by_game := getattr(self._profile.settings, setting.field), Mapping):
            chosen = {game: value for game, value in {**by_game, self._game_id: chosen}.items() if value is not None}
        self._profile.change(**{setting.field: chosen}, **switched_off)
        if setting.field == "theme":
            apply_theme(self.app, chosen)
        elif setting.field == "ascii_only":
            self.app.refresh_css(animate=False)
        self._on_change()
        self.fill()


class KeysPanel(ValueListPanel):
    """Gives the commands other keys."""

    DEFAULT_CLASSES = "side tall"
    # The command whose new key is the next one pressed.
    _waiting: str | None = None

    def compose(self) -> ComposeResult:
        keys = [*link("enter", "Change", "change(1)"), *link("del", "Reset", "reset"), *link("esc", "Back", "close")]
        yield framed("Keys", self.choices, self.note, Bar(keys))

    def rows(self) -> list[tuple[str, str, str]]:
        keymap = self._profile.keymap
        return [
            (command.title, keymap.keys[name], keymap.notes.get(name, sentence(command.about)))
            for name, command in COMMANDS.items()
        ]

    def action_change(self, step: int) -> None:
        self._waiting = list(COMMANDS)[self.row]
        self.note.update(plain_text(f"Press the new key for {COMMANDS[self._waiting].title}, or esc to keep the old."))

    def action_reset(self) -> None:
        name = list(COMMANDS)[self.row]
        self._give(name, self._profile.keymap.defaults[name])

    def action_close(self) -> None:
        if self._waiting is None:
            self.close(None)
        else:
            self._waiting = None
            self.on_option_list_option_highlighted()

    async def on_key(self, event: events.Key) -> None:
        if self._waiting is not None:
            self._give(self._waiting, written_key(event.key))
        elif event.key in ("delete", "backspace"):
            self.action_reset()
        else:
            return
        event.prevent_default().stop()

    def _give(self, name: str, key: str) -> None:
        keymap = self._profile.keymap
        self._waiting = None
        try:
            keymap.check(name, key)
        except KeyChoiceError as error:
            self.note.update(plain_text(f"Not changed: {error}."))
            return
        choices = {other: chosen for other, chosen in keymap.choices.items() if other != name}
        self._profile.change(keys=choices if key == keymap.defaults[name] else {**choices, name: key})
        self._on_change()
        self.fill()
        self.note.update(plain_text(f"{COMMANDS[name].title} is now on {key}."))
