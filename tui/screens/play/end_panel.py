"""The panel at the end of a game: how it went, and what next."""

from collections.abc import Mapping, Sequence
from math import ceil, gcd

from textual import events

from core.coach.deals.challenges import Challenge
from core.store.saves.attempt import GameAttempt
from core.store.store import Store
from core.store.tables.counting import Outcome
from core.store.tables.statistics import Totals
from core.text.words import clock_text, listed, numbered
from tui.daily import standing
from tui.keys import COMMANDS
from tui.screens.dialogs.panels import Choice, Dialog
from tui.screens.play.scoreboard import Scoreboard
from tui.screens.shell.profile import Profile
from tui.screens.widgets.bar import Bar

# The commands on offer.
_WHEN_STUCK = ("undo", "rewind", "review", "restart", "new")
_WHEN_OVER = ("new", "restart", "review", "statistics", "games")
_AFTER_CHALLENGE = ("daily", "copy", "review", "new", "games")
_WITHOUT_CHOICES = ("new", "restart", "statistics", "odds", "games")
_BARS = "·▁▂▃▄▅▆▇█"
_HISTOGRAM_WIDTH = 54


class EndPanel(Dialog):
    """Closes with the name of a command. It sits low, so that the last position stays in view."""

    # The row of buttons has no room for this one.
    subtitle = "esc Close"

    def __init__(
        self,
        profile: Profile,
        attempt: GameAttempt,
        board: Scoreboard,
        challenge: Challenge | None,
        bars: Sequence[Bar],
    ) -> None:
        """`bars` are those of the play screen. They show around the panel, and their buttons keep working."""
        self._keymap, self._bars = profile.keymap, bars
        offered = _WHEN_STUCK if attempt.outcome is None else _AFTER_CHALLENGE if challenge else _WHEN_OVER
        if not attempt.game.rules.has_choices:
            offered = _WITHOUT_CHOICES
        labels = {} if offered is _WHEN_STUCK else {"restart": "Replay", "copy": "Share"}
        choices = [
            Choice(command, self._keymap.keys[command], labels.get(command, COMMANDS[command].title))
            for command in offered
            if command != "rewind" or not attempt.game.has_blanks
        ]
        super().__init__(_title(attempt), _summary(profile.store, attempt, board, challenge), choices, classes="low")

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            x, y = event.screen_offset
            self.close(next((bar.span_at(x).command for bar in self._bars if bar.region.contains(x, y)), None))
        elif event.screen_y == self.query_one(".frame").region.bottom - 1:
            self.close(None)

    def on_key(self, event: events.Key) -> None:
        # The table's keys keep working, except Draw: a player who is tapping it should get to read this.
        command = self._keymap.command_for(event.key)
        if command not in (None, "draw", "select", "cancel", "left", "right", "up", "down"):
            event.prevent_default().stop()
            self.close(command)


def _title(attempt: GameAttempt) -> str:
    game = attempt.game
    if game.is_won:
        return "Solved" if attempt.outcome is Outcome.AUTO_SOLVED else "You won!"
    if attempt.outcome is None:
        return "No useful move is left"
    return f"{numbered(game.referee.cards_left(game.position), 'card')} left"


def _summary(store: Store, attempt: GameAttempt, board: Scoreboard, challenge: Challenge | None) -> list[str]:
    game = attempt.game
    left = game.referee.cards_left(game.position)
    effort = f"{numbered(game.move_count, 'move')} in {clock_text(attempt.seconds)}"
    records = board.new_records()
    news = [f"★ {listed(records)[0].upper()}{listed(records)[1:]}!"] if records else []
    if attempt.outcome is None:
        cost = "." if attempt.practice else " for a loss."
        lines = [f"{numbered(left, 'card')} left after {effort}.", *board.summary(), *news]
        return [*lines, f"Take moves back and play on, or deal anew{cost}"]
    is_written = store.catch_up()
    if game.rules.has_choices:
        lines = [f"{attempt.summary}: {effort}.", *board.summary(), *news]
        if challenge and is_written:
            lines.append(standing(store.challenges.dealt(), challenge.day))
        return [*lines, *(_record(store.totals_for(game.rules)) if is_written else [])]
    from core.lab.rarity import expected_cards_left, rarity_sentence

    lines = [f"{attempt.summary}: {effort}."] if game.is_won or attempt.practice else []
    histogram = _histogram(expected_cards_left(game.rules), left, len(game.rules.deck))
    scores = store.cards_left(store.selection_for(game.rules)) if is_written else {}
    return [*lines, *news, rarity_sentence(game.rules, left), *histogram, *board.summary(), *_scores(scores)]


def _histogram(shares: Mapping[int, float], left: int, cards: int) -> list[str]:
    """The share of deals that leave each number of cards, from none to all, and a pointer under this game's."""
    step = gcd(*shares, left, cards)
    width, tallest = max(_HISTOGRAM_WIDTH // (cards // step + 1), 1), max(shares.values())
    heights = (ceil((len(_BARS) - 1) * shares.get(at, 0) / tallest) for at in range(0, cards + 1, step))
    lead = "best: 0 "
    pointer = " " * (len(lead) + left // step * width) + "▲" * width
    return [f"{lead}{''.join(_BARS[height] * width for height in heights)} {cards} left", f"{pointer} {left}"]


def _record(tally: Totals) -> list[str]:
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
