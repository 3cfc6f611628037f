"""The widgets of the statistics screen."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar

from rich.console import RenderableType
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from core.store.settings import Settings
from tui.clicks import ClickTarget
from tui.statistics.columns import Column, Columns
from tui.statistics.summary import FIXED_LINES, Record, Summary, SummaryLook

_TALLEST_CHART = 17
_WHEEL_ROWS = 3


class SummaryPane(Widget):
    ALLOW_SELECT = False
    COMPONENT_CLASSES: ClassVar[set[str]] = {"good", "bad", "accent", "quiet"}
    DEFAULT_CSS = """
    SummaryPane { padding: 1 2 0 2; }
    SummaryPane > .good { color: $success; }
    SummaryPane > .bad { color: $error; }
    SummaryPane > .accent { color: $accent; }
    SummaryPane > .quiet { color: $foreground 70%; }
    """

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings
        self._shown: Record | str = ""

    def show(self, record_or_message: Record | str) -> None:
        self._shown = record_or_message
        self.refresh()

    def render(self) -> RenderableType:
        if isinstance(self._shown, str):
            lines = (line.center(self.size.width) for line in self._shown.splitlines())
            return Text("\n" * (self.size.height // 3) + "\n".join(lines))
        good, bad, accent, quiet = (
            str(Style(color=self.get_component_rich_style(name).color)) for name in ("good", "bad", "accent", "quiet")
        )
        look = SummaryLook(good, bad, accent, quiet, self._settings.ascii_only, self._settings.scores)
        tally = self._shown.tally
        height = min(self.size.height - FIXED_LINES - bool(tally.other_scores and tally.mistake_kinds), _TALLEST_CHART)
        # With an odd number of rows, the middle of the scale is 50%.
        return Summary(self._shown, look, height - 1 + height % 2)


class RowTable(Widget):
    """A table with a heading and a cursor. It asks only for the rows on show, so it can have any number."""

    ALLOW_SELECT = False
    COMPONENT_CLASSES: ClassVar[set[str]] = {"heading", "cursor", "good", "quiet", "plain"}
    DEFAULT_CSS = """
    RowTable { margin: 0 1; }
    RowTable > .heading { color: $accent; text-style: bold; }
    RowTable > .cursor { text-style: reverse; }
    RowTable > .good { color: $success; }
    RowTable > .quiet { color: $foreground 70%; }
    """

    class Moved(Message):
        """The player has moved the cursor."""

    class Chosen(Message):
        """The player has clicked on the row under the cursor."""

    def __init__(self, shows_scores: bool) -> None:
        super().__init__()
        self._shows_scores = shows_scores
        self.count = self.cursor = self._top = 0
        self._columns: Sequence[Column[Any]] = ()
        self._row_at: Callable[[int], Any] = lambda _: None
        self._look_of: Callable[[Any], str] = lambda _: "plain"

    def show(
        self,
        columns: Sequence[Column[Any]],
        count: int,
        row_at: Callable[[int], Any],
        look_of: Callable[[Any], str],
        cursor: int,
    ) -> None:
        """`row_at` gives None for a row that has gone, and `look_of` names a component class."""
        self._columns, self.count, self._row_at, self._look_of = columns, count, row_at, look_of
        self.cursor = max(min(cursor, count - 1), 0)
        self.refresh()

    @property
    def page(self) -> int:
        return max(self.size.height - 1, 1)

    def move_by(self, rows: int) -> None:
        cursor = max(min(self.cursor + rows, self.count - 1), 0)
        if cursor != self.cursor:
            self.cursor = cursor
            self.refresh()
            self.post_message(self.Moved())

    def render_line(self, y: int) -> Strip:
        width = self.size.width
        self._top = max(min(self._top, self.cursor, self.count - self.page), self.cursor - self.page + 1, 0)
        columns = Columns(self._columns, width - 2, self._shows_scores)
        index = self._top + y - 1
        text, look = "", "plain"
        if y == 0:
            text, look = columns.heading(), "heading"
        elif index < self.count and (row := self._row_at(index)) is not None:
            text, look = columns.line(row), "cursor" if index == self.cursor else self._look_of(row)
        style = self.get_component_rich_style(look)
        return Strip([Segment(f" {text}", style)]).adjust_cell_length(width, style)

    def click_target(self, x: int, y: int) -> ClickTarget:
        """The first click moves the cursor to a row, and the second opens it."""
        return ClickTarget((tuple(self._columns), self._top + y), repeats=True)

    def on_click(self, event: events.Click) -> None:
        index = self._top + event.y - 1
        if event.y == 0 or index >= self.count:
            return
        if index == self.cursor:
            self.post_message(self.Chosen())
        else:
            self.move_by(index - self.cursor)

    def on_mouse_scroll_down(self) -> None:
        self.move_by(_WHEEL_ROWS)

    def on_mouse_scroll_up(self) -> None:
        self.move_by(-_WHEEL_ROWS)
