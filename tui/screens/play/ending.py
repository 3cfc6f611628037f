"""The panel at the end of a game: how it went, and what next."""

from collections.abc import Mapping
from math import ceil, gcd

from textual import events
from textual.app import ComposeResult

from core.store import Attempt, Outcome, Tally
from core.text.words import clock_text, listed, numbered
from tui.daily import standing
from tui.screens.dialogs import Choice, Dialog, framed
from tui.screens.play.stage import Stage

_WHEN_OVER = {"new": "New deal", "restart": "Replay", "review": "Review", "statistics": "Statistics", "games": "Games"}
_AFTER_CHALLENGE = {"daily": "Challenges", "copy": "Share", "review": "Review", "new": "New deal", "games": "Games"}
_AFTER_CHANCE = {"new": "New deal", "restart": "Replay", "statistics": "Statistics", "odds": "Odds", "games": "Games"}
_BARS = "·▁▂▃▄▅▆▇█"
_SPREAD_WIDTH = 54
_WHEN_STUCK = {
    "undo": "Undo",
    "rewind": "Back to winnable",
    "review": "Review",
    "restart": "Restart",
    "new": "New deal",
}


class Ending(Dialog):
    """Closes with the name of a command. It sits low, so that the last position stays in view."""

    def __init__(self, screen: Stage) -> None:
        attempt = screen.attempt
        # The buttons that show round the panel keep working.
        self._keymap, self._command_at = screen.profile.keymap, screen.command_at
        labels = _WHEN_STUCK if attempt.outcome is None else _AFTER_CHALLENGE if screen.challenge else _WHEN_OVER
        if attempt.game.has_blanks:
            labels = {command: label for command, label in labels.items() if command != "rewind"}
        if not attempt.game.rules.has_choices:
            labels = _AFTER_CHANCE
        choices = [Choice(command, self._keymap.keys[command], label) for command, label in labels.items()]
        super().__init__(_title(attempt), _account(screen), choices, classes="low")

    def compose(self) -> ComposeResult:
        # The row of buttons has no room for this one.
        frame = framed(self._heading, self._text, self._buttons)
        frame.border_subtitle = "esc Close"
        yield frame

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.close(self._command_at(event.screen_x, event.screen_y))
        elif event.screen_y == self.query_one(".frame").region.bottom - 1:
            self.close(None)

    def on_key(self, event: events.Key) -> None:
        # The table's keys keep working, but for the draw: a player who is tapping it should get to read this.
        command = self._keymap.command_for(event.key)
        if command not in (None, "draw", "select", "cancel", "left", "right", "up", "down"):
            event.prevent_default().stop()
            self.close(command)


def _title(attempt: Attempt) -> str:
    game = attempt.game
    if game.is_won:
        return "Solved" if attempt.outcome is Outcome.AUTO_SOLVED else "You won!"
    if attempt.outcome is None:
        return "No useful move is left"
    return f"{numbered(game.referee.cards_left(game.position), 'card')} left"


def _account(screen: Stage) -> list[str]:
    attempt, game, store, board = screen.attempt, screen.game, screen.profile.store, screen.scoreboard
    left = game.referee.cards_left(game.position)
    effort = f"{numbered(game.move_count, 'move')} in {clock_text(attempt.seconds)}"
    feats = board.feats()
    news = [f"★ {listed(feats)[0].upper()}{listed(feats)[1:]}!"] if feats else []
    if attempt.outcome is None:
        cost = "." if attempt.practice else " for a loss."
        lines = [f"{numbered(left, 'card')} left after {effort}.", *board.account(), *news]
        return [*lines, f"Take moves back and play on, or deal anew{cost}"]
    is_written = store.catch_up()
    if game.rules.has_choices:
        lines = [f"{attempt.summary}: {effort}.", *board.account(), *news]
        if screen.challenge and is_written:
            lines.append(standing(store.calendar.dealt(), screen.challenge.day))
        return [*lines, *(_record(store.tally_for(game.rules)) if is_written else [])]
    from core.lab import expected_cards_left, rarity_sentence

    lines = [f"{attempt.summary}: {effort}."] if game.is_won or attempt.practice else []
    spread = _spread(expected_cards_left(game.rules), left, len(game.rules.deck))
    scores = store.cards_left(store.selection_for(game.rules)) if is_written else {}
    return [*lines, *news, rarity_sentence(game.rules, left), *spread, *board.account(), *_scores(scores)]


def _spread(shares: Mapping[int, float], left: int, cards: int) -> list[str]:
    """The share of deals that leave each number of cards, from none to all, and a pointer under this game's."""
    step = gcd(*shares, left, cards)
    width, tallest = max(_SPREAD_WIDTH // (cards // step + 1), 1), max(shares.values())
    heights = (ceil((len(_BARS) - 1) * shares.get(at, 0) / tallest) for at in range(0, cards + 1, step))
    lead = "best: 0 "
    pointer = " " * (len(lead) + left // step * width) + "▲" * width
    return [f"{lead}{''.join(_BARS[height] * width for height in heights)} {cards} left", f"{pointer} {left}"]


def _record(tally: Tally) -> list[str]:
    if not tally.played:
        return []
    own = tally.unassisted
    records = [f"{own.streak} in a row"] if own.streak > 1 else []
    records += [] if own.best_seconds is None else [f"best time {clock_text(own.best_seconds)}"]
    return [f"You have won {tally.won} of {tally.played}." + (f" Unassisted: {', '.join(records)}." if records else "")]


def _scores(scores: dict[int, int]) -> list[str]:
    games = sum(scores.values())
    if games < 2:
        return []
    mean = sum(left * times for left, times in scores.items()) / games
    return [f"Your {games:,} games have left from {min(scores)} to {max(scores)} cards, {mean:.1f} on average."]
