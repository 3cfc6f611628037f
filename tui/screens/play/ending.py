"""The words for a game that is over, stuck or plainly won. The table and text mode both say them."""

from collections.abc import Callable, Mapping
from math import ceil, gcd
from typing import TYPE_CHECKING

from core.coach.deals.challenges import Challenge
from core.game import Game
from core.store.saves.attempt import GameAttempt
from core.store.store import Store
from core.store.tables.counting import Outcome
from core.text.offers import Offer
from core.text.words import clock_text, listed, numbered
from tui.screens.play.scoreboard import Scoreboard

if TYPE_CHECKING:
    from core.store.tables.statistics import Totals

_BARS = "·▁▂▃▄▅▆▇█"
_HISTOGRAM_WIDTH = 54


def situation(attempt: GameAttempt, is_stuck: bool, offer: Callable[..., str]) -> str:
    """One line, which is empty in an ordinary position. `offer` names commands by their keys."""
    game = attempt.game
    if attempt.is_over:
        next_steps = offer(Offer.NEW_DEAL, Offer.REPLAY, *[Offer.REVIEW] * game.rules.has_choices)
        return f"{'The game is won' if game.is_won else 'The cards have run out'}. {next_steps}"
    if is_stuck and not game.cursor:
        return f"This deal has no useful move at all. {offer(Offer.NEW_DEAL)}"
    if is_stuck:
        return f"No useful move is left. {offer(Offer.UNDO, Offer.LOOK_BACK, Offer.NEW_DEAL)}"
    return f"The rest is plain: {offer(Offer.FINISH)}" if game.finishing_moves() else ""


def title(attempt: GameAttempt) -> str:
    game = attempt.game
    if game.is_won:
        return "Solved" if attempt.outcome is Outcome.AUTO_SOLVED else "You won!"
    if attempt.outcome is None:
        return "No useful move is left"
    return f"{numbered(game.referee.cards_left(game.position), 'card')} {'kept' if _keeps_cards(game) else 'left'}"


def _keeps_cards(game: Game) -> bool:
    return game.referee.piles.row.keeps_cards


def summary(
    store: Store, attempt: GameAttempt, board: Scoreboard, challenge: Challenge | None, with_chart: bool = True
) -> list[str]:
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
            from tui.daily import standing

            lines.append(standing(store.challenges.dealt(), challenge.day))
        return [*lines, *(_record(store.totals_for(game.rules)) if is_written else [])]
    from core.lab.rarity import expected_cards_left, rarity_sentence

    lines = [f"{attempt.summary}: {effort}."] if game.is_won or attempt.practice else []
    histogram = _histogram(expected_cards_left(game.rules), left, game) if with_chart else []
    scores = store.cards_left(store.selection_for(game.rules)) if is_written else {}
    return [*lines, *news, rarity_sentence(game.rules, left), *histogram, *board.summary(), *_scores(scores)]


def _histogram(shares: Mapping[int, float], left: int, game: Game) -> list[str]:
    """The share of deals that leave each number of cards, from none to all, and a pointer under this game's."""
    cards = len(game.rules.deck)
    step = gcd(*shares, left, cards)
    width, tallest = max(_HISTOGRAM_WIDTH // (cards // step + 1), 1), max(shares.values())
    heights = (ceil((len(_BARS) - 1) * shares.get(at, 0) / tallest) for at in range(0, cards + 1, step))
    lead, end = ("0 ", f" {cards}: best") if _keeps_cards(game) else ("best: 0 ", f" {cards} left")
    pointer = " " * (len(lead) + left // step * width) + "▲" * width
    return [f"{lead}{''.join(_BARS[height] * width for height in heights)}{end}", f"{pointer} {left}"]


def _record(tally: "Totals") -> list[str]:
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
