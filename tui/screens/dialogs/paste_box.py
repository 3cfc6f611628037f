"""The box for a position typed from real cards or pasted from another program."""

from unicodedata import category

from textual import events
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static, TextArea
from textual.widgets.option_list import Option

from core.errors import AmbiguityError, BadInputError, printable
from core.game import Game
from core.game.real_cards import game_from_view
from core.notation import interpret_position
from core.rules import Catalogue
from core.rules.play.blanks import blank_deal
from core.store.saves.attempt import GameAttempt
from core.text.words import sentence
from tui.screens.dialogs.consent import with_position_text
from tui.screens.dialogs.messages import Choice, Dialog
from tui.screens.dialogs.panels import Panel, framed, plain_text, priority_bindings
from tui.screens.dialogs.search import ListPanel
from tui.screens.widgets.bar import Bar, button, link, two_way_link
from tui.screens.widgets.lists import ChoiceList

# Far more than any position takes, and little enough for the editor to stay quick.
LONGEST_PASTE = 20_000

_EXAMPLE = """\
Paste or type a position: one pile a line, bottom card first.

  game: klondike
  foundation: AS 2S
  tableau: (6S) 8C 7D      # brackets mark a face-down card
  tableau: -               # an empty pile
  tableau: (??) (??) KH    # ?? is a card that you have not seen
  stock: 5H 9C ??x20       # twenty of them

Rows as the cards lie, a spreadsheet or another solver's board work too.

Have you just dealt real cards? Choose Blank deal: you are asked for each
card that shows, and later for each one that turns up."""

_WORDING = {
    "game": ("Which game is it?", "The text names no game, and fits each of these."),
    "layout": ("Piles or rows?", "The lines make a position either way."),
}


class AmbiguityQuestion(ListPanel[str]):
    """Asks how a text that can be read in several ways was meant. Closes with one of the error's choices."""

    def __init__(self, question: AmbiguityError) -> None:
        super().__init__()
        self._question = question
        self._list = ChoiceList[str]()

    def compose(self) -> ComposeResult:
        title, why = _WORDING[self._question.setting]
        keys = [
            *link("enter", "This one", "pick"),
            *two_way_link("↑↓", "Move", "move('cursor_up')", "move('cursor_down')"),
            *link("esc", "Back", "close"),
        ]
        yield framed(title, Static(why), self._list, Bar(keys, id="keys"))

    def on_mount(self) -> None:
        self._list.show((Option(plain_text(f" {label}")), value) for value, label in self._question.choices.items())
        self._list.go_to_top()


class PositionEditor(TextArea):
    def on_paste(self, event: events.Paste) -> None:
        # The panel checks a paste before it lands here.
        event.prevent_default()

    def text_select_all(self) -> None:
        """A double click selects one line, which is one pile."""
        self.select_line(self.cursor_location[0])


class PasteBox(Panel[Game]):
    closes_on_outside_click = False
    BINDINGS = priority_bindings(("ctrl+s", "play"), ("ctrl+t", "copy_table"), ("ctrl+n", "blank_deal"))

    def __init__(self, catalogue: Catalogue, attempt: GameAttempt, text: str = "") -> None:
        super().__init__(classes="tall")
        self._catalogue = catalogue
        self._attempt = attempt
        self._first_paste = text
        self._editor = PositionEditor(show_line_numbers=True, compact=True, placeholder=Content(_EXAMPLE))
        self._editor.cursor_blink = False
        self._editor.indent_width = len("(10D) ")
        self._problem = Static(classes="problem")

    def compose(self) -> ComposeResult:
        buttons = [
            *button("ctrl+s", "Play", "play"),
            *button("ctrl+t", "Start from the table", "copy_table"),
            *button("ctrl+n", "Blank deal", "blank_deal"),
            *button("esc", "Back", "close"),
        ]
        yield framed("Paste a position", self._editor, self._problem, Bar(buttons))

    def on_mount(self) -> None:
        self._insert(self._first_paste)

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        self._insert(event.text)

    def _insert(self, text: str) -> None:
        if len(self._editor.text) + len(text) > LONGEST_PASTE:
            self._problem.update(f"That is too long for a position: the box holds {LONGEST_PASTE:,} characters.")
            return
        # Tabs stay, as they say which column of a spreadsheet a card stands in.
        spaced = (" " if letter.isspace() and letter not in "\t\r\n" else letter for letter in text)
        visible = "".join(letter for letter in spaced if category(letter) not in ("Cf", "Mn"))
        lines = visible.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        safe = "\n".join("\t".join(map(printable, line.split("\t"))) for line in lines)
        self._editor.replace(safe, *self._editor.selection, maintain_selection_offset=False)
        self._problem.update("")

    def action_copy_table(self) -> None:
        with_position_text(self, self._attempt, self._attempt.game.shown, self._replace_text)

    def _replace_text(self, text: str) -> None:
        self._editor.select_all()
        self._insert(text)

    def action_play(self) -> None:
        self._read({})

    def _read(self, answers: dict[str, str]) -> None:
        """`answers` has the player's answers so far to questions about an ambiguous text."""
        text, catalogue = self._editor.text, self._catalogue
        try:
            rules = catalogue.find(answers["game"]) if "game" in answers else None
            reading, assumptions = interpret_position(
                text, rules, catalogue, fallback=self._attempt.game.rules, layout=answers.get("layout", "")
            )
        except AmbiguityError as question:
            setting = question.setting
            self.app.push_screen(
                AmbiguityQuestion(question), lambda value: self._read({**answers, setting: value}) if value else None
            )
        except BadInputError as error:
            self._problem.update(plain_text(sentence(str(error))))
        else:
            self._confirm(game_from_view(reading.rules, reading.named), assumptions)

    def _confirm(self, game: Game, assumptions: tuple[str, ...]) -> None:
        if assumptions:
            choices = [Choice("play", "enter", "Play it"), Choice("back", "esc", "Back")]
            Dialog("How the position was read", assumptions, choices).open(self.app, play=lambda: self.close(game))
        else:
            self.close(game)

    def action_blank_deal(self) -> None:
        rules = self._attempt.game.rules
        try:
            self.close(game_from_view(rules, blank_deal(rules)))
        except BadInputError as error:
            self._problem.update(plain_text(sentence(str(error))))
