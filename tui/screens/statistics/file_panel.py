"""The panel that asks for a file: typed, pasted, dropped on the terminal, or picked from the player's backups."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.widgets import Input, Static
from textual.widgets.option_list import Option

from core.errors import BadInputError, printable
from core.text.words import sentence
from tui.paths import path_from, unquoted
from tui.screens.dialogs.panels import framed, plain_text
from tui.screens.dialogs.search import ListPanel, TextBox
from tui.screens.widgets.bar import Bar, button, two_way_link
from tui.screens.widgets.lists import ChoiceList
from tui.statistics.backups import list_row

_LONGEST_PATH = 4096
# Of a longer message, only this much of each end is shown, so that the buttons stay in view.
_PROBLEM_ENDS = 140


class FileQuestion(NamedTuple):
    # Also the label of the button that goes ahead.
    title: str
    lines: Sequence[str]
    placeholder: str
    may_be_empty: bool = False


class FileAnswer(NamedTuple):
    # What was in the box, to be offered again if the file is refused.
    text: str
    # None if the box was empty.
    path: Path | None


class _PathBox(TextBox):
    def __init__(self, placeholder: str, text: str) -> None:
        super().__init__(placeholder)
        self.max_length = _LONGEST_PATH
        self.value = text

    def on_resize(self) -> None:
        """The end of a long path is the part to show. Textual cannot scroll to it before the box has a size."""
        self.scroll_to(x=self.max_scroll_x, animate=False, force=True)

    def on_paste(self, event: events.Paste) -> None:
        """A whole path, such as that of a dropped file, takes the place of what is in the box."""
        path = unquoted(event.text)
        if path.startswith("~") or Path(path).is_absolute():
            self.select_all()


class FilePanel(ListPanel[FileAnswer]):
    closes_on_outside_click = False

    def __init__(self, question: FileQuestion, backups: Sequence[Path], text: str = "", problem: str = "") -> None:
        super().__init__()
        self._question, self._backups, self._refused = question, backups, text
        self._box = _PathBox(question.placeholder, text)
        self._list = ChoiceList[Path](clicks_to_select=2)
        self._problem = Static(classes="problem")
        self._show_problem(problem)

    def compose(self) -> ComposeResult:
        title = self._question.title
        buttons = [*button("enter", title, "pick"), *button("esc", "Back", "close")]
        listing = []
        if self._backups:
            buttons += two_way_link("↑↓", "Choose a backup", "move('cursor_up')", "move('cursor_down')")
            listing = [Static("Your backups, newest first:"), self._list]
        yield framed(title, Static(plain_text(*self._question.lines)), self._box, self._problem, *listing, Bar(buttons))

    def on_mount(self) -> None:
        self._list.show((Option(plain_text(f" {list_row(path)}")), path) for path in self._backups)

    def _show_problem(self, problem: str) -> None:
        if len(problem) > 2 * _PROBLEM_ENDS:
            problem = f"{problem[:_PROBLEM_ENDS]}...{problem[-_PROBLEM_ENDS:]}"
        self._problem.update(plain_text(problem))

    def on_option_list_option_highlighted(self) -> None:
        if path := self._list.result:
            with self._box.prevent(Input.Changed):
                self._box.value = printable(path)
            self._box.cursor_position = len(self._box.value)

    def on_input_changed(self) -> None:
        self._list.highlighted = None
        if self._box.value != self._refused:
            self._show_problem("")

    def action_pick(self) -> None:
        text = self._box.value
        if path := self._list.result:
            self.close(FileAnswer(printable(path), path))
        elif text.strip():
            try:
                self.close(FileAnswer(text, path_from(unquoted(text))))
            except BadInputError as error:
                self._show_problem(sentence(str(error)))
        elif self._question.may_be_empty:
            self.close(FileAnswer("", None))
        else:
            self._show_problem("Name a file first.")
