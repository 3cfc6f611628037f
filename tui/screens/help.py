"""The help panel: keys and rules. Both come from the data that the game runs on, so neither can go out of date."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import ClassVar

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Static

from core.errors import printable
from core.rules import Rules, describe_rules
from core.rules.catalogue.variants import story_of
from tui.keys import SCREEN_COMMANDS
from tui.odds.known import known_rate_in_full
from tui.screens.dialogs.panels import KeymapPanel, framed, priority_bindings
from tui.screens.shell.profile import Profile
from tui.screens.widgets.bar import Bar, Span, link, two_way_link
from tui.table import controls

_HEADING = "bold underline"
_CLICK_ROWS = 5


class Help(KeymapPanel[None]):
    DEFAULT_CLASSES = "tall"
    ACTIONS: ClassVar = {"help": "close", "select": "close", "up": "scroll(-1)", "down": "scroll(1)"}
    BINDINGS = priority_bindings(("tab,right", "turn(1)"), ("shift+tab,left", "turn(-1)"))

    def __init__(
        self, rules: Rules, profile: Profile, page: str = "keys", choosing: Sequence[tuple[str, str]] = ()
    ) -> None:
        """`choosing` has the rows of an extra page, which explains the picker."""
        super().__init__(profile)
        self._rules, self._page = rules, page
        self._pages: dict[str, Callable[[], RenderableType]] = {"keys": self._keys, "rules": self._rules_text}
        if choosing:
            self._pages = {"choosing": lambda: self._grid(choosing), **self._pages}
        self._text = Static()
        self._scroller = VerticalScroll(self._text)
        self._tabs = Bar()

    def compose(self) -> ComposeResult:
        yield framed("Help" if "choosing" in self._pages else self._rules.name, self._scroller, self._tabs)

    def on_mount(self) -> None:
        self.action_show(self._page)

    def action_turn(self, step: int) -> None:
        names = list(self._pages)
        self.action_show(names[(names.index(self._page) + step) % len(names)])

    def action_show(self, page: str) -> None:
        self._page = page
        self._text.update(self._pages[page]())
        self._scroller.scroll_home(animate=False)
        tabs = [
            Span(f" {name.title()} ", "chosen" if name == page else "button", f"show('{name}')") for name in self._pages
        ]
        scrolling = two_way_link("↑↓", "Scroll", f"scroll({-_CLICK_ROWS})", f"scroll({_CLICK_ROWS})")
        self._tabs.show(tabs, [*link("tab", "Next page", "turn(1)"), *scrolling, *link("esc", "Back", "close")])

    def action_scroll(self, rows: int) -> None:
        self._scroller.scroll_relative(y=rows, animate=False)

    def _keys(self) -> RenderableType:
        keys = self._profile.keymap.keys
        groups = [list(commands) for _, commands in groupby(SCREEN_COMMANDS, key=lambda command: command.group)]
        columns = Table.grid(padding=(0, 1), expand=True)
        columns.add_row(*[Text(group[0].group, _HEADING) for group in groups])
        columns.add_row(*[self._grid((keys[command.name], command.title) for command in group) for group in groups])
        return Group(
            columns,
            *map(Text, self._profile.keymap.notes.values()),
            Text(),
            Text("On the table", _HEADING),
            self._grid(controls(self._rules, self._profile.settings)),
            Text("\nWhat the commands do", _HEADING),
            self._grid((command.title, command.about) for command in SCREEN_COMMANDS),
        )

    def _rules_text(self) -> RenderableType:
        from core.coach.tips import tips_for

        rules = self._rules
        rows = [(topic, text) for topic, _, text in (line.partition(": ") for line in describe_rules(rules))]
        if story := story_of(rules):
            rows.append(("Story", story))
        if rules.aliases:
            rows.append(("Also called", ", ".join(rules.aliases)))
        if rate := known_rate_in_full(rules):
            rows.append(("Winnable", f"With every card known, {rate}"))
        rows += [("" if place else "Tips", f"- {tip}") for place, tip in enumerate(tips_for(rules))]
        name = f"{rules.name}: " if "choosing" in self._pages else ""
        return Group(Text(printable(name + rules.description) + "\n", "bold"), self._grid(rows))

    def _grid(self, rows: Iterable[tuple[str, str]]) -> Table:
        grid = Table.grid(padding=(0, 1))
        grid.add_column(style=self._tabs.get_component_rich_style("bar--key", partial=True), no_wrap=True)
        for head, text in rows:
            grid.add_row(Text(printable(head)), Text(printable(text)))
        return grid
