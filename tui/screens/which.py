"""The question that a text raises when it can be read in several ways."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import OptionList, Static

from core.errors import AmbiguityError
from tui.screens.bar import Bar, link, two_way_link
from tui.screens.choice_list import ChoiceList
from tui.screens.dialogs import Panel, framed, plain

_WORDING = {
    "game": ("Which game is it?", "The text names no game, and fits each of these."),
    "layout": ("Piles or rows?", "The lines make a position either way."),
}


class WhichReading(Panel[str]):
    """Closes with one of the error's choices."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move('cursor_up')"),
        Binding("down", "move('cursor_down')"),
        Binding("enter", "choose"),
    ]

    def __init__(self, question: AmbiguityError) -> None:
        super().__init__()
        self._question = question
        self._list = ChoiceList()

    def compose(self) -> ComposeResult:
        title, why = _WORDING[self._question.setting]
        keys = [
            *link("enter", "This one", "choose"),
            *two_way_link("↑↓", "Move", "move('cursor_up')", "move('cursor_down')"),
            *link("esc", "Back", "close"),
        ]
        yield framed(title, Static(why), self._list, Bar(keys, id="keys"))

    def on_mount(self) -> None:
        self._list.add_options([plain(f" {label}") for label in self._question.choices.values()]).highlighted = 0

    async def action_move(self, action: str) -> None:
        await self._list.run_action(action)

    def action_choose(self) -> None:
        self.close(list(self._question.choices)[self._list.highlighted or 0])

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self.action_choose()
