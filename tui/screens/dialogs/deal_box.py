"""The box for typing or pasting a deal ID."""

from textual.app import ComposeResult
from textual.widgets import Static

from core.errors import BadInputError, printable
from core.game import Game, parse_deal_id
from core.rules import Catalogue, Rules
from core.text.words import sentence
from tui.screens.dialogs.panels import Panel, framed, plain_text
from tui.screens.dialogs.search import LONGEST_ENTRY, TextBox
from tui.screens.widgets.bar import Bar, button


class DealBox(Panel[Game]):
    closes_on_outside_click = False

    def __init__(self, catalogue: Catalogue, rules: Rules, text: str = "") -> None:
        super().__init__()
        self._catalogue = catalogue
        self._rules = rules
        self._box = TextBox("Deal ID or number", printable(text[:LONGEST_ENTRY]))
        self._problem = Static(classes="problem")

    def compose(self) -> ComposeResult:
        examples = plain_text(
            f"A number such as 123 deals {self._rules.name}. An ID names its game too:",
            "golf@123, freecell@ms:11982, yukon@pysol:123456, bozo@7+riffle:3",
        )
        buttons = Bar([*button("enter", "Play it", "play"), *button("esc", "Back", "close")])
        yield framed("Deal by ID", Static(examples), self._box, self._problem, buttons)

    def on_input_changed(self) -> None:
        self._problem.update("")

    def on_input_submitted(self) -> None:
        self.action_play()

    def action_play(self) -> None:
        try:
            self.close(Game.dealt(*parse_deal_id(self._box.value, self._catalogue, self._rules)))
        except BadInputError as error:
            self._problem.update(plain_text(sentence(str(error))))
