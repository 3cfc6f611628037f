"""The daily challenges as text, for their calendar, the end of a game and `bozo daily`."""

from collections.abc import Mapping, Sequence
from datetime import date

from core.coach.deals.challenges import EVENTS, Challenge
from core.game.scoring import score_text
from core.store.tables.challenges import ChallengeWin, DealtChallenge, streaks, wins_by_day
from core.store.tables.counting import Outcome, describe
from core.text.words import clock_text, day_text, numbered


def standing(dealt: Mapping[Challenge, DealtChallenge], day: date) -> str:
    won = f"Challenges of {day_text(day)}: {wins_by_day(dealt).get(day, 0)} of {len(EVENTS)} won."
    streak = streaks(dealt, date.today())[0]
    return f"{won} Your streak is {numbered(streak, 'day')}." if streak else won


def victory_text(challenge: Challenge, earliest_win: ChallengeWin) -> str:
    parts = [describe(Outcome.WON, earliest_win.marks, None).lower() + " on a later try" * earliest_win.is_replay]
    parts += [clock_text(earliest_win.seconds), numbered(earliest_win.moves, "move")]
    if earliest_win.score is not None:
        parts.append(f"score {score_text(challenge.rules.scored_by, earliest_win.score)}")
    return ", ".join(parts)


def text_to_share(dealt: Mapping[Challenge, DealtChallenge], challenges: Sequence[Challenge]) -> str:
    """The results of one day's dealt challenges. Each deal ID is on a line of its own, so that it can be pasted."""
    day, level = challenges[0].day, challenges[0].level
    lines = [f"Bozo Solitaire, daily challenge of {day.isoformat()} ({level})"]
    for challenge in challenges:
        deal, earliest_win = dealt[challenge]
        lines += [f"{challenge.rules.name}: {victory_text(challenge, earliest_win) if earliest_win else 'not won yet'}"]
        lines += [challenge.deal_id(deal)]
    if streak := streaks(dealt, date.today())[0]:
        lines.append(f"Streak: {numbered(streak, 'day')}")
    return "\n".join(lines)
