"""Asks before a command that gives help as a side effect, since the player may not know that it assists a win."""

from collections.abc import Callable

from textual.widget import Widget

from core.coach.records import HelpKind
from core.notation import format_position
from core.rules import Position, piles_of
from core.rules.play.view import hides_cards
from core.store.saves.attempt import GameAttempt
from tui.screens.dialogs.messages import ask


def with_consent(asker: Widget, attempt: GameAttempt, mark: HelpKind, why: str, then: Callable[[], None]) -> None:
    def go_on() -> None:
        attempt.mark(mark)
        then()

    if attempt.help_changes_count:
        ask(asker, f"{why}\nSee it, and win assisted?", go_on)
    else:
        go_on()


def with_position_text(asker: Widget, attempt: GameAttempt, position: Position, show: Callable[[str], None]) -> None:
    rules = attempt.game.rules
    text = format_position(rules, position)
    if rules.has_choices and hides_cards(rules, position):
        secret = "the seed of the shuffles" if piles_of(rules).shuffles else "the face-down cards"
        with_consent(asker, attempt, HelpKind.HINT, f"The text shows {secret}.", lambda: show(text))
    else:
        show(text)
