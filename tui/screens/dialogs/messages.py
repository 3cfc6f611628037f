"""The panels that only say something: a question, a notice and a wait."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from textual import events
from textual.app import App, ComposeResult
from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from tui.key_names import with_legacy_names, written_key
from tui.keys import COMMANDS
from tui.screens.dialogs.panels import Panel, framed, plain_text
from tui.screens.widgets.bar import Bar, Span, button

COPIED = "Copied, if your terminal allows that."

_Result = TypeVar("_Result")


class _TextPanel(Panel[_Result]):
    def __init__(self, title: str, lines: Iterable[str], classes: str | None = None) -> None:
        super().__init__(classes=classes)
        self._heading, self._text = title, Static(plain_text(*lines))

    def say(self, lines: Iterable[str]) -> None:
        self._text.update(plain_text(*lines))


class Choice(NamedTuple):
    name: str
    key: str
    label: str


CANCEL = Choice("cancel", "n", "Cancel")


class Dialog(_TextPanel[str]):
    """Closes with the name of a choice: by its key, by a click, or by the arrows and Enter."""

    subtitle = ""

    def __init__(self, title: str, lines: Iterable[str], choices: Sequence[Choice], classes: str | None = None) -> None:
        super().__init__(title, lines, classes)
        self._choices, self._chosen = choices, 0
        self._buttons = Bar(self._spans())

    def compose(self) -> ComposeResult:
        yield framed(self._heading, self._text, self._buttons, subtitle=self.subtitle)

    def open(self, app: App[Any], otherwise: Callable[[], None] = lambda: None, **actions: Callable[[], None]) -> None:
        """Show it. When it closes, call the action that has the name of the choice, or else `otherwise`."""
        app.push_screen(self, lambda name: actions.get(name or "", otherwise)())

    @property
    def offers_commands(self) -> bool:
        """Whether keys of the table work here too, as they do in a pause and at the end of a game."""
        return any(choice.name in COMMANDS for choice in self._choices)

    def _spans(self) -> list[Span]:
        spans = []
        for index, choice in enumerate(self._choices):
            spans += button(choice.key, choice.label, f"choose({index})", is_chosen=index == self._chosen)
        return spans

    def action_choose(self, index: int) -> None:
        self.close(self._choices[index].name)

    def on_key(self, event: events.Key) -> None:
        event.stop()
        keys = with_legacy_names({choice.key: index for index, choice in enumerate(self._choices)})
        if written_key(event.key) in keys:
            self.action_choose(keys[written_key(event.key)])
        elif event.key == "enter":
            self.action_choose(self._chosen)
        elif step := {"left": -1, "shift+tab": -1, "right": 1, "tab": 1}.get(event.key):
            self._chosen = (self._chosen + step) % len(self._choices)
            self._buttons.show(self._spans())


def ask(asker: Widget, question: str, on_yes: Callable[[], None]) -> None:
    dialog = Dialog("Are you sure?", question.splitlines(), [Choice("yes", "y", "Yes"), Choice("no", "n", "No")])
    dialog.open(asker.app, yes=on_yes)


class Notice(Dialog):
    """Text of any length: what does not fit the window scrolls."""

    closes_on_outside_click = False

    def __init__(self, title: str, lines: Iterable[str], classes: str | None = None) -> None:
        super().__init__(title, lines, [Choice("ok", "enter", "OK")], classes)
        self._page = VerticalScroll(self._text, can_focus=False)

    def compose(self) -> ComposeResult:
        yield framed(self._heading, self._page, self._buttons)

    def on_key(self, event: events.Key) -> None:
        page = self._page.size.height
        if rows := {"up": -1, "down": 1, "pageup": -page, "pagedown": page}.get(event.key):
            self._page.scroll_relative(y=rows, animate=False, immediate=True)


class Waiting(_TextPanel[_Result]):
    """Says what is being done. The player cannot close it; whoever does the work calls `close`."""

    _is_done = False
    _result: _Result | None = None

    def compose(self) -> ComposeResult:
        yield framed(self._heading, self._text)

    def close(self, result: _Result | None) -> None:
        """If another panel has opened over this one, it closes as soon as that one has."""
        self._is_done, self._result = True, result
        self.action_close()

    def action_close(self) -> None:
        if self._is_done:
            super().close(self._result)

    def on_screen_resume(self) -> None:
        self.action_close()


def show_copied(asker: Widget, title: str, text: str) -> None:
    """No terminal says whether the clipboard took the text, so it is shown too."""
    asker.app.copy_to_clipboard(text)
    asker.app.push_screen(Notice(f"{title}. {COPIED}", text.splitlines(), classes="bare"))


def problem_notice(title: str, problems: Iterable[str]) -> Notice:
    """Each problem is a paragraph."""
    return Notice(title, [line for problem in problems for line in ("", problem)][1:])
