"""Numbers as the statistics show them."""

import time

from core.game.scoring import score_text
from core.rules.catalogue.measured import measured_counts
from core.rules.model.words import Scoring
from core.store.tables.games import PlayedGame
from core.store.tables.statistics import ScoreRecord, Totals
from core.text.words import clock_text
from tui.odds.known import known_rate

NOTHING = "-"


def whole(number: float | None) -> str:
    return NOTHING if number is None else f"{number:,.0f}"


def percent(share: float | None) -> str:
    """Rounding never gives 0% or 100%: those mean exactly none and exactly all."""
    if share is None:
        return NOTHING
    if share in (0, 1):
        return f"{share:.0%}"
    return "<0.1%" if share < 0.0005 else f"{min(share, 0.999):.1%}"


def ceiling(game: PlayedGame | None) -> str:
    """The share of deals that can be won with every card known."""
    if game is None or game.rules is None or game.ceiling is None:
        return NOTHING
    return known_rate(game.rules) if measured_counts(game.rules) else percent(game.ceiling)


def fair_rate(game: PlayedGame | None) -> str:
    """How often the coach wins without peeking. Its samples are too small to justify a decimal."""
    if game is None or game.fair_rate is None:
        return NOTHING
    if game.fair_rate == game.ceiling:
        return ceiling(game)
    return f"{game.fair_rate:.0%}" if 0.01 <= game.fair_rate <= 0.99 else percent(game.fair_rate)


def mean(number: float | None) -> str:
    return NOTHING if number is None else f"{number:,.1f}"


def winnable_rate(tally: Totals) -> str:
    """The win rate on winnable deals. It is a range if undecided deals could move it by more than a point."""
    if tally.winnable_win_rate is None:
        return NOTHING
    low, high = tally.winnable_win_rate
    return percent(low) if high - low <= 0.01 else f"{low * 100:.0f}-{high:.0%}"


def score(scoring: Scoring, points: int | None) -> str:
    return NOTHING if points is None else score_text(scoring, points)


def scores(record: ScoreRecord) -> str:
    """As in "Best score 700, bankroll $12", leaving out what the record lacks."""
    named = {"best score": record.best, "bankroll": record.bankroll, "best match": record.best_match}
    words = ", ".join(f"{name} {score(record.scoring, points)}" for name, points in named.items() if points is not None)
    return words[:1].upper() + words[1:]


def other_scores(tally: Totals) -> str:
    """The best scores under each other way of scoring that the game has been played with."""
    worded = ((record.scoring.title(), scores(record)) for record in tally.other_scores)
    return "   ".join(f"{scoring} scoring: {words.lower()}" for scoring, words in worded if words)


def clock(seconds: float | None) -> str:
    return NOTHING if seconds is None else clock_text(seconds)


def day(timestamp: int) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(timestamp))


def time_of_day(timestamp: int) -> str:
    return time.strftime("%H:%M", time.localtime(timestamp))
