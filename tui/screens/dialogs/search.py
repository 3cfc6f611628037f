"""A panel with a list that narrows as the player types, and its text box."""

from collections.abc import Iterable
from typing import Any, TypeVar

from textual.widgets import Input

from tui.screens.dialogs.panels import Panel, priority_bindings
from tui.screens.widgets.lists import ChoiceList

LONGEST_ENTRY = 300

_Result = TypeVar("_Result")


class TextBox(Input):
    def __init__(self, placeholder: str, text: str = "", spared_keys: str = "") -> None:
        """`spared_keys` are characters that are left to the panel's bindings."""
        super().__init__(text, placeholder=placeholder, compact=True, max_length=LONGEST_ENTRY, select_on_focus=False)
        self._spared_keys = set(spared_keys)
        # A blinking cursor would keep an idle screen repainting.
        self.cursor_blink = False

    def text_select_all(self) -> None:
        """Textual calls this at a double click. Its own version selects nothing that shows or can be copied."""
        self.select_all()

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return character not in self._spared_keys and super().check_consume_key(key, character)


def closeness(query: str, names: Iterable[str]) -> int | None:
    """How well the best of the names fits what was typed, 0 being exact, or None if none does."""
    wanted = _letters(query)
    fits = [(name != wanted) + (not name.startswith(wanted)) for name in map(_letters, names) if wanted in name]
    return min(fits, default=None)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))


class ListPanel(Panel[_Result]):
    """The arrows and Enter always go to its list, and typing to any text box, so the focus never has to move."""

    BINDINGS = priority_bindings(
        ("up", "move('cursor_up')"),
        ("down", "move('cursor_down')"),
        ("pageup", "move('page_up')"),
        ("pagedown", "move('page_down')"),
        ("enter", "pick"),
    )

    @property
    def list_in_use(self) -> ChoiceList[Any]:
        return self.query_one(ChoiceList)

    def action_pick(self) -> None:
        if (result := self.list_in_use.result) is not None:
            self.close(result)

    async def action_move(self, action: str) -> None:
        await self.list_in_use.run_action(action)

    def on_option_list_option_selected(self) -> None:
        self.action_pick()
