"""A game's options: draw, passes, suits, cells and scoring."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.widgets import Static

from core.errors import RulesError
from core.rules import Rules
from core.rules.catalogue.variants import after_choosing, chosen_options, options_of
from core.text.words import sentence
from tui.odds.known import known_rate
from tui.screens.dialogs.panels import KeymapPanel, framed, plain_text
from tui.screens.picker.entries import PickerEntries
from tui.screens.shell.profile import Profile
from tui.screens.widgets.bar import Bar, Span, link, two_way_link


class OptionsPanel(KeymapPanel[Rules]):
    """Closes with the game to play."""

    ACTIONS: ClassVar = {
        **{"left": "step(0, -1)", "right": "step(0, 1)", "up": "step(-1, 0)", "down": "step(1, 0)"},
        **{"select": "play", "*": "favourite"},
    }

    def __init__(self, rules: Rules, main: Rules, entries: PickerEntries, profile: Profile) -> None:
        super().__init__(profile)
        self._rules, self._main, self._entries = rules, main, entries
        self._offered, self._row = options_of(main), 0
        self._bars = [Bar() for _ in self._offered]
        self._note = Static(classes="note")

    def compose(self) -> ComposeResult:
        keys = [
            *link("enter", "Play", "play"),
            *two_way_link("↑↓", "Option", "step(-1, 0)", "step(1, 0)", repeats=False),
            *two_way_link("←→", "Change", "step(0, -1)", "step(0, 1)", repeats=False),
            *link("*", "Favourite", "favourite"),
            *link("esc", "Back", "close"),
        ]
        yield framed(f"Options of {self._main.name}", *self._bars, self._note, Bar(keys, id="keys"))

    def on_mount(self) -> None:
        self._show()

    def action_play(self) -> None:
        self.close(self._rules)

    def action_favourite(self) -> None:
        self._entries.switch_favourite(self._rules)
        self._show()

    def action_step(self, rows: int, places: int) -> None:
        self._row = (self._row + rows) % len(self._offered)
        name, values = list(self._offered.items())[self._row]
        value = chosen_options(self._rules)[name]
        if places:
            self.action_choose(self._row, (values.index(value) + places) % len(values) if value in values else 0)
        else:
            self._show()

    def action_choose(self, row: int, place: int) -> None:
        self._row, (name, values) = row, list(self._offered.items())[row]
        wanted = after_choosing(chosen_options(self._rules), name, values[place])
        options = {name: wanted[name] for name in self._offered}
        try:
            self._rules = self._entries.catalogue.with_options(self._main, options)
        except RulesError as error:
            self._show(sentence(str(error)))
        else:
            self._show()

    def _show(self, refusal: str = "") -> None:
        rules, chosen = self._rules, chosen_options(self._rules)
        for row, (bar, (name, values)) in enumerate(zip(self._bars, self._offered.items(), strict=True)):
            label = f"{'›' if row == self._row else ' '} {name.title():<9}"
            buttons = [
                Span(f" {str(value).title()} ", "chosen" if value == chosen[name] else "plain", f"choose({row}, {at})")
                for at, value in enumerate(values)
            ]
            bar.show([Span(label, "key" if row == self._row else "plain"), *buttons])
        rate = known_rate(rules)
        name = "★ " * (rules.id in self._entries.favourites) + rules.name
        odds = f"With every card known, {rate} of deals can be won." if rate else "`bozo odds` can measure its odds."
        self._note.update(plain_text(name, refusal or odds))
