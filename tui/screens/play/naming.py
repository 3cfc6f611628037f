"""The stage's part in a game of real cards: it opens the question, and keeps the table and the save up with it."""

from collections.abc import Callable

from core.cards import Pile
from core.game.real_cards import RealGame
from core.store import Attempt
from core.store.settings import Settings
from core.text.words import listed
from tui.screens.card_question import CardQuestion
from tui.table import TableView

_MOST_CARDS_TOLD = 4


def ask_for_cards(attempt: Attempt, table: TableView, auto: Settings | None, then: Callable[[bool], None]) -> None:
    """`auto` has the settings for automatic moves, if any may follow. `then` is told whether the cards were named."""
    game = attempt.game
    assert isinstance(game, RealGame)

    def changed() -> None:
        table.show(game.rules, game.shown)
        if auto and (moves := game.play_on(auto.auto_play, auto.auto_discard)):
            table.show(game.rules, game.shown, moves)
        attempt.save()

    def closed(is_named: bool | None) -> None:
        table.ask_about(None)
        then(bool(is_named))

    table.app.push_screen(CardQuestion(game, table, changed), closed)


def turn_report(game: RealGame, table: TableView) -> str:
    """What was named, to be checked, and what went home by itself, to be done with the real cards too."""

    def told(cards: Pile) -> str:
        return listed(map(table.name_of, cards)) if len(cards) <= _MOST_CARDS_TOLD else f"{len(cards)} cards"

    named, gone = game.named_this_turn, game.sent_home_this_turn
    return " ".join(f"{what} {told(cards)}." for what, cards in (("Named", named), ("Also sent home:", gone)) if cards)
