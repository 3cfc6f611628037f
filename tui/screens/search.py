"""A list that narrows as the player types."""

from collections.abc import Iterable
from typing import ClassVar, TypeVar

from textual.binding import Binding, BindingType
from textual.widgets import Input
from textual.widgets.option_list import Option

from tui.screens.choice_list import ChoiceList
from tui.screens.dialogs import Panel

LONGEST_ENTRY = 300

_Result = TypeVar("_Result")


def text_box(placeholder: str, text: str = "") -> Input:
    box = Input(text, placeholder=placeholder, compact=True, max_length=LONGEST_ENTRY, select_on_focus=False)
    # A blinking cursor would keep an idle screen repainting.
    box.cursor_blink = False
    return box


def closeness(query: str, names: Iterable[str]) -> int | None:
    """How well the best of the names fits what was typed, 0 being exact, or None if none does."""
    wanted = _letters(query)
    fits = [(name != wanted) + (not name.startswith(wanted)) for name in map(_letters, names) if wanted in name]
    return min(fits, default=None)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


class SearchPanel(Panel[_Result]):
    """Typing always goes to the box and the arrows to the list, so the focus never has to move."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move('cursor_up')", priority=True),
        Binding("down", "move('cursor_down')", priority=True),
        Binding("pageup", "move('page_up')", priority=True),
        Binding("pagedown", "move('page_down')", priority=True),
        Binding("enter", "pick", priority=True),
    ]

    def __init__(self, placeholder: str, clicks_to_select: int = 1) -> None:
        super().__init__()
        self.box = text_box(placeholder)
        self.choices = ChoiceList(clicks_to_select)
        self._results: list[_Result | None] = []

    def rows(self, query: str) -> Iterable[tuple[Option, _Result | None]]:
        """Each row to show, with what picking it gives. A heading is a disabled row."""
        raise NotImplementedError

    @property
    def highlighted(self) -> _Result | None:
        index = self.choices.highlighted
        return None if index is None else self._results[index]

    def fill(self, keep_place: bool = False) -> None:
        place = self.choices.highlighted if keep_place else None
        rows = list(self.rows(self.box.value))
        self._results = [result for _, result in rows]
        self.choices.set_options([option for option, _ in rows])
        if place is None:
            self.choices.action_first()
            self.choices.scroll_home(animate=False)
        else:
            self.choices.highlighted = place

    def on_input_changed(self) -> None:
        self.fill()

    async def action_move(self, action: str) -> None:
        await self.choices.run_action(action)

    def action_pick(self) -> None:
        if self.highlighted is not None:
            self.close(self.highlighted)

    def on_option_list_option_selected(self) -> None:
        self.action_pick()
