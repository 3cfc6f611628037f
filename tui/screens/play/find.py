"""Asks which rank or card to mark. It takes the two rows under the table, and the marks follow each key."""

from collections.abc import Callable

from textual import events
from textual.app import ComposeResult

from core.cards import ACE, Card, rank_of, suit_of
from core.rules import Rules
from tui.screens.dialogs.panels import Panel, priority_bindings
from tui.screens.play.card_question import RANK_KEYS, SUIT_KEYS, rank_and_suit_buttons
from tui.screens.widgets.bar import Bar, Span, button
from tui.table import TableView


class FindPanel(Panel[bool]):
    """Closes with True to keep the marks. A suit alone marks the whole suit."""

    BINDINGS = priority_bindings(("enter", "keep"))

    def __init__(self, rules: Rules, table: TableView, where: Callable[[frozenset[Card]], str]) -> None:
        """`where` says in words where some cards lie."""
        super().__init__()
        self._rules, self._table, self._where = rules, table, where
        self._question_row, self._answer_row = Bar(), Bar()
        self._rank: int | None = None
        self._suit: int | None = None

    def compose(self) -> ComposeResult:
        yield from (self._question_row, self._answer_row)

    def on_mount(self) -> None:
        self._show()

    def on_key(self, event: events.Key) -> None:
        event.stop()
        key = (event.character or "").lower()
        # A 1 is the ace, until a 0 makes a ten of it.
        if rank := ACE if key == "1" else RANK_KEYS.get(key):
            self.action_rank(rank)
        elif key in SUIT_KEYS:
            self.action_suit(SUIT_KEYS[key])

    def action_rank(self, rank: int) -> None:
        self._rank = rank
        self._show()

    def action_suit(self, suit: int) -> None:
        self._suit = suit
        self._show()
        if self._rank is not None:
            self.action_keep()

    def action_keep(self) -> None:
        self.close(True)

    def _show(self) -> None:
        rules, is_asked = self._rules, (self._rank, self._suit) != (None, None)
        fitting = (card for card in range(52) if self._rank in (None, rank_of(card)))
        cards = frozenset(card for card in fitting if is_asked and self._suit in (None, suit_of(card)))
        self._table.mark(cards)
        text = self._where(cards) if cards else "Type a rank, such as 7, or a card, such as 7h."
        buttons = button("enter", "Keep", "keep") + button("esc", "Clear", "close")
        self._question_row.show([Span("Find: ", "strong"), Span(text)], [Span(" "), *buttons])
        self._answer_row.show(rank_and_suit_buttons(rules, self._table, range(52), self._rank, self._suit))
