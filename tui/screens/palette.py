"""Every command, found by typing part of its name."""

from collections.abc import Iterator

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets.option_list import Option

from tui.keys import SCREEN_COMMANDS, Keymap
from tui.screens.bar import Bar, link
from tui.screens.dialogs import framed
from tui.screens.search import SearchPanel, closeness


class CommandMenu(SearchPanel[str]):
    """Closes with the name of a command."""

    def __init__(self, keymap: Keymap) -> None:
        super().__init__("Type to find a command")
        self._keymap = keymap

    def compose(self) -> ComposeResult:
        keys = Bar([*link("enter", "Do it", "pick"), *link("esc", "Back", "close")])
        yield framed("Menu", self.box, self.choices, keys)

    def on_mount(self) -> None:
        self.fill()

    def rows(self, query: str) -> Iterator[tuple[Option, str | None]]:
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
