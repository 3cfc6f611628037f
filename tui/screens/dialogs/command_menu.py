"""Every command, found by typing part of its name."""

from collections.abc import Iterator

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets.option_list import Option

from tui.keys import SCREEN_COMMANDS, Keymap
from tui.screens.dialogs.panels import framed
from tui.screens.dialogs.search import ListPanel, TextBox, closeness
from tui.screens.widgets.bar import Bar, link
from tui.screens.widgets.lists import ChoiceList


class CommandMenu(ListPanel[str]):
    """Closes with the name of a command."""

    def __init__(self, keymap: Keymap) -> None:
        super().__init__()
        self._keymap = keymap
        self._box, self._commands = TextBox("Type to find a command"), ChoiceList[str]()

    def compose(self) -> ComposeResult:
        keys = Bar([*link("enter", "Do it", "pick"), *link("esc", "Back", "close")])
        yield framed("Menu", self._box, self._commands, keys)

    def on_mount(self) -> None:
        self.on_input_changed()

    def on_input_changed(self) -> None:
        self._commands.show(self._rows(self._box.value))
        self._commands.go_to_top()

    def _rows(self, query: str) -> Iterator[tuple[Option, str | None]]:
        found = []
        for command in SCREEN_COMMANDS:
            by_name, by_purpose = closeness(query, [command.title]), closeness(query, [command.about])
            if command.name != "palette" and (by_name, by_purpose) != (None, None):
                found.append((3 if by_name is None else by_name, command))
        for _, command in sorted(found, key=lambda entry: entry[0]):
            key = self._keymap.keys[command.name]
            yield Option(Content.assemble((f"{key:>7}  {command.title:<18}", "bold"), command.about)), command.name
        if not found:
            yield Option("No command has that name.", disabled=True), None
