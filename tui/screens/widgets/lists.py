"""The list that the panels use."""

from collections.abc import Iterable
from typing import Generic, TypeVar

from rich.style import Style
from textual import events
from textual.strip import Strip
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tui.clicks import ClickTarget

_Result = TypeVar("_Result")


class ChoiceList(OptionList, Generic[_Result], can_focus=False):
    """One line a row, each with what picking it gives. A heading is a disabled row. The panel moves the highlight."""

    def __init__(self, clicks_to_select: int = 1) -> None:
        """With two, a click on another row only moves the highlight, so that the player can read about it first."""
        super().__init__(compact=True, markup=False)
        self._clicks_to_select = clicks_to_select
        self.results: list[_Result | None] = []

    @property
    def result(self) -> _Result | None:
        return None if self.highlighted is None else self.results[self.highlighted]

    def show(self, rows: Iterable[tuple[Option, _Result | None]]) -> None:
        listed = list(rows)
        self.results = [result for _, result in listed]
        self.set_options([option for option, _ in listed])

    def go_to_top(self) -> None:
        self.action_first()
        self.scroll_home(animate=False)

    def on_click(self, event: events.Click) -> None:
        row = event.style.meta.get("option")
        if self._clicks_to_select > 1 and row not in (None, self.highlighted):
            event.prevent_default()
            if not self.get_option_at_index(row).disabled:
                self.highlighted = row

    def click_target(self, x: int, y: int) -> ClickTarget:
        row = y + self.scroll_offset.y
        if row >= self.option_count:
            return ClickTarget()
        return ClickTarget(self.get_option_at_index(row), repeats=self._clicks_to_select > 1)

    def render_line(self, y: int) -> Strip:
        strip = super().render_line(y)
        # Without colour only reverse video shows the highlight, and a stylesheet cannot ask for it here.
        if self.app.native_ansi_color and y + self.scroll_offset.y == self.highlighted:
            return strip.apply_style(Style(reverse=True))
        return strip
