"""Asks what each card is as it turns up in a game of real cards. It takes the two rows under the table."""

from collections.abc import Callable, Collection

from textual import events
from textual.app import ComposeResult

from core.cards import ACE, RANK_LABELS, RANK_NAMES, SUIT_LETTERS, SUIT_NAMES, Card, Pile, make_card, rank_of, suit_of
from core.game.real_cards import RealGame
from core.rules import Area, Place, Rules
from core.text.words import listed
from tui.screens.dialogs.messages import ask
from tui.screens.dialogs.panels import Panel, priority_bindings
from tui.screens.widgets.bar import Bar, Span, button
from tui.table import TableView

_TEN = 10
_MOST_CARDS_TOLD = 4
RANK_KEYS = {label.lower(): rank for rank, label in enumerate(RANK_LABELS) if len(label) == 1} | {"t": _TEN, "0": _TEN}
SUIT_KEYS = {key: suit for keys in (SUIT_LETTERS.lower(), "♠♥♣♦") for suit, key in enumerate(keys)}


class CardQuestion(Panel[bool]):
    """Closes with True once every card is named. It changes the game, and calls `on_change` after each change."""

    closes_on_outside_click = False
    BINDINGS = priority_bindings(("backspace,delete", "back"), ("enter", "same_card"))

    def __init__(self, game: RealGame, table: TableView, on_change: Callable[[], None]) -> None:
        super().__init__()
        self._game, self._table, self._on_change = game, table, on_change
        self._question_row, self._answer_row = Bar(), Bar()
        self._rank: int | None = None
        self._suit: int | None = None
        # A 1 is the ace if a suit follows it, and the ten if a 0 does.
        self._has_typed_one = False

    def compose(self) -> ComposeResult:
        yield from (self._question_row, self._answer_row)

    def on_mount(self) -> None:
        self._restart_question()

    def on_key(self, event: events.Key) -> None:
        event.stop()
        key = (event.character or "").lower()
        if key == "1":
            self._rank, self._has_typed_one = None, True
            self._show()
        elif key in RANK_KEYS:
            self.action_rank(RANK_KEYS[key])
        elif key in SUIT_KEYS and self._has_typed_one:
            self._pick(ACE, SUIT_KEYS[key])
        elif key in SUIT_KEYS:
            self.action_suit(SUIT_KEYS[key])

    def action_rank(self, rank: int) -> None:
        self._pick(rank, self._suit)

    def action_suit(self, suit: int) -> None:
        self._pick(self._rank, suit)

    def action_same_card(self) -> None:
        card = self._game.last_answer
        if self.is_active and card is not None and not self._is_half_typed:
            self._pick(rank_of(card), suit_of(card))

    @property
    def _is_half_typed(self) -> bool:
        return self._has_typed_one or (self._rank, self._suit) != (None, None)

    def action_back(self) -> None:
        if self.is_active and not self._is_half_typed and self._game.take_back_name():
            self._on_change()
        self._restart_question()

    def action_close(self) -> None:
        if self._game.can_cancel or not self._game.named_this_turn:
            self.close(False)
        else:
            ask(self, "Drop this deal, with the cards that you have named?", lambda: self.close(False))

    def _pick(self, rank: int | None, suit: int | None) -> None:
        if not self._game.is_asking:
            return
        if rank is not None and suit is None and self._game.rules.suits == 1:
            suit = 0
        if rank is None or suit is None:
            # Even a rank with no card left is kept, so that the suit typed after it is not taken for the next card's.
            self._rank, self._suit, self._has_typed_one = rank, suit, False
            self._show()
        elif (card := make_card(rank, suit)) in self._game.unnamed:
            self._game.name(card)
            self._on_change()
            self._restart_question()
        else:
            self._restart_question(f"the {self._table.name_of(card)} is {_whereabouts(self._game, card)}.")

    def _restart_question(self, problem: str = "") -> None:
        self._rank, self._suit, self._has_typed_one = None, None, False
        if self._game.is_asking:
            self._show(problem)
        else:
            self.close(True)

    def _show(self, problem: str = "") -> None:
        game = self._game
        question, done = game.questions[0], len(game.named_this_turn)
        self._table.ask_about(question.place, question.depth)
        total = done + len(game.questions)
        where = _where(game, question.place) + (f" ({done + 1} of {total})" if total > 1 else "")
        buttons = button("bksp", "Back", "back") + button("esc", "Cancel", "close")
        if game.last_answer is not None and not (problem or self._is_half_typed):
            buttons = button("enter", self._table.name_of(game.last_answer), "same_card") + buttons
        prompt = Span(problem, "bad") if problem else Span(self._prompt())
        self._question_row.show([Span(f"{where}: ", "strong"), prompt], buttons)
        self._answer_row.show(self._answers())

    def _prompt(self) -> str:
        if self._has_typed_one:
            return "0 for the ten, a for the ace."
        if self._rank is not None:
            return f"the {RANK_NAMES[self._rank]} of which suit?"
        if self._suit is not None:
            return f"which of the {SUIT_NAMES[self._suit]}?"
        question = "which rank?" if self._game.rules.suits == 1 else "which card?"
        if self._game.last_answer is not None:
            return question
        # The player has yet to make that move with the real cards.
        if gone := self._game.sent_home_this_turn:
            return f"{question} The {self._table.name_of(gone[-1])} went home."
        return f"{question} Type it, as in {'7' if self._game.rules.suits == 1 else '7h'}."

    def _answers(self) -> list[Span]:
        return rank_and_suit_buttons(self._game.rules, self._table, self._game.unnamed, self._rank, self._suit)


def rank_and_suit_buttons(
    rules: Rules, table: TableView, cards: Collection[Card], chosen_rank: int | None, chosen_suit: int | None
) -> list[Span]:
    """Every rank and suit keeps its place. Those that none of `cards` can still have are left as dots."""
    ranks = {rank_of(card) for card in cards if chosen_suit in (None, suit_of(card))}
    suits = {suit_of(card) for card in cards if chosen_rank in (None, rank_of(card))}
    spans = []
    for rank in range(1, rules.ranks + 1):
        spans += _choice(RANK_LABELS[rank], f"rank({rank})", rank in ranks, rank == chosen_rank)
    spans.append(Span(" "))
    for suit in range(rules.suits if rules.suits > 1 else 0):
        key, sign = SUIT_LETTERS[suit].lower(), table.name_of(make_card(ACE, suit))[1:]
        label = key if sign.isalpha() else f"{key} {sign}"
        spans += _choice(label, f"suit({suit})", suit in suits, suit == chosen_suit)
    return spans


def _choice(label: str, action: str, is_possible: bool, is_chosen: bool) -> list[Span]:
    if not is_possible:
        return [Span(".".center(len(label) + 2), "quiet"), Span(" ")]
    return [Span(f" {label} ", "chosen" if is_chosen else "button-key", action), Span(" ")]


def _pile_label(game: RealGame, place: Place) -> str | None:
    """None where the tableau is single cards in rows, which have no numbers."""
    piles, number = game.referee.piles, (place.slot or 0) + 1
    if piles.row_sizes or piles.row.distances:
        return None
    # Without choices, as in Clock, each pile stands for a rank.
    return str(number) if game.rules.has_choices else RANK_LABELS[number]


def _where(game: RealGame, place: Place) -> str:
    if place.area is not Area.TABLEAU:
        return place.area.name.capitalize()
    return f"Pile {label}" if (label := _pile_label(game, place)) else "Starred"


def _whereabouts(game: RealGame, card: Card) -> str:
    """Why a card cannot be the answer, so that the player can see which of the two was mistyped."""
    shown = game.shown
    places = [place for area in Area for place in shown.places(area) if card in shown.pile(place)]
    if not places:
        return "not in this deck"
    if game.rules.deck.count(card) > 1:
        return "used up"
    if places[0].area is not Area.TABLEAU:
        return f"already in the {places[0].area.name.lower()}"
    return f"already in pile {label}" if (label := _pile_label(game, places[0])) else "already laid out"


def turn_report(game: RealGame, table: TableView) -> str:
    """Lists the cards just named, for the player to check, and those that went home, to be moved on the real table."""

    def told(cards: Pile) -> str:
        return listed(map(table.name_of, cards)) if len(cards) <= _MOST_CARDS_TOLD else f"{len(cards)} cards"

    named, gone = game.named_this_turn, game.sent_home_this_turn
    return " ".join(f"{what} {told(cards)}." for what, cards in (("Named", named), ("Also sent home:", gone)) if cards)
