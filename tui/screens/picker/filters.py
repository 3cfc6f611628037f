"""The panel that narrows and sorts the list of all games. The list behind it follows each change."""

from collections.abc import Callable

from textual.app import ComposeResult

from core.rules.catalogue.traits import LONG_MOVES, SHORT_MOVES
from tui.screens.dialogs.panels import framed
from tui.screens.picker.entries import FILTERS, ORDERS, PickerEntries
from tui.screens.settings import ValueListPanel
from tui.screens.shell.profile import Profile
from tui.screens.widgets.bar import Bar, link, two_way_link

_NOTES = {
    "Kind": "Games of one kind have much the same layout and moves.",
    "Decks": "How many decks of 52 cards are dealt.",
    "Length": f"By the moves in a win: up to {SHORT_MOVES} is short, and {LONG_MOVES} or more is long.",
    "Luck": "How much good play changes the result.",
    "Your record": "By the games that counted in your statistics.",
}


class FilterPanel(ValueListPanel):
    DEFAULT_CLASSES = "side"

    def __init__(self, profile: Profile, entries: PickerEntries, on_change: Callable[[], None]) -> None:
        super().__init__(profile, on_change)
        self._entries = entries

    def compose(self) -> ComposeResult:
        changing = two_way_link("←→", "Change", "change(-1)", "change(1)", repeats=False)
        keys = [*changing, *link("del", "Clear", "clear"), *link("esc", "Back", "close")]
        yield framed("Filter and sort", self.choices, self.note, Bar(keys))

    def key_delete(self) -> None:
        self.action_clear()

    def rows(self) -> list[tuple[str, str, str]]:
        rows = [(name, self._entries.filters.get(name, "any"), _NOTES[name]) for name in FILTERS]
        return [*rows, ("Sort by", self._entries.order, "The order of the list, and its headings.")]

    def action_change(self, step: int) -> None:
        entries, (name, value, _) = self._entries, self.rows()[self.row]
        values = ("any", *FILTERS[name]) if name in FILTERS else ORDERS
        chosen = values[(values.index(value) + step) % len(values)]
        if name in FILTERS:
            entries.filters = {
                other: wanted for other, wanted in (entries.filters | {name: chosen}).items() if wanted != "any"
            }
        else:
            entries.order = chosen
        self._changed()

    def action_clear(self) -> None:
        self._entries.clear_filters()
        self._changed()

    def _changed(self) -> None:
        self._on_change()
        self.fill()
