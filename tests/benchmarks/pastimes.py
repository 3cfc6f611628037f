"""How hard the challenges are by weekday, and how long puzzles and wins of Bozo take to find."""

import calendar
from datetime import date, timedelta
from statistics import median
from time import perf_counter

from core.coach.deals.casual import casual_wins
from core.coach.deals.challenges import EVENTS, Challenge
from core.coach.deals.winnable import find_winnable_deal
from core.coach.fair import finish
from core.coach.limits import DealSearchLimits
from core.coach.puzzles.finding import fresh_puzzle
from core.dealing import Deal
from core.rules import DRAW, built_in, referee_for

MONDAY, WEEKS, CASUAL_GAMES = date(2027, 1, 4), 26, 50
PUZZLES, BOZO_WINS = 40, 20


def timed(job):
    started = perf_counter()
    return finish(job), perf_counter() - started


def challenges(event):
    shares = []
    for weekday in range(7):
        wins = 0
        for week in range(WEEKS):
            challenge = Challenge(MONDAY + timedelta(7 * week + weekday), event)
            start = referee_for(challenge.rules).deal(challenge.deal)
            wins += casual_wins(challenge.rules, start, range(CASUAL_GAMES))
        shares.append(f"{wins / WEEKS / CASUAL_GAMES:.0%}")
    print(f"| {built_in(event).name} | {' | '.join(shares)} |", flush=True)


def run() -> None:
    print(f"| Casual wins | {' | '.join(calendar.day_abbr)} |\n|---|{'--:|' * 7}")
    for event in EVENTS:
        challenges(event)
    puzzles, waits = zip(*(timed(fresh_puzzle(Deal(number * 10_001))) for number in range(PUZZLES)), strict=True)
    draws = sum((DRAW,) in puzzle.right for puzzle in puzzles)
    print(f"\n{PUZZLES} fresh puzzles: median {median(waits):.2f} s, longest {max(waits):.1f} s")
    print(f"The answer is to draw in {draws}.", flush=True)
    finds = [
        timed(find_winnable_deal(built_in("bozo"), "any", Deal(number * 10**9), DealSearchLimits()))
        for number in range(BOZO_WINS)
    ]
    waits, tried = [seconds for _, seconds in finds], sum(find.lost for find, _ in finds)
    print(
        f"{sum(bool(find.deal) for find, _ in finds)} winning deals of Bozo: mean {sum(waits) / BOZO_WINS:.1f} s, "
        f"longest {max(waits):.1f} s, {tried / sum(waits) / 1e6:.1f} million deals a second"
    )
