"""Adds days to the calendar of daily challenges. Days that it already has are never changed."""

import argparse
import json
from collections.abc import Container
from datetime import date, timedelta

from core.coach.deals.challenges import CALENDAR_FILE, FIRST_DAY, Challenge, challenges_of, first_deal_number
from core.dealing import Deal
from core.rules import referee_for
from core.solver import Budget, solve
from tests.challenge_calendar.roughness import roughness

_CANDIDATES = 60
# From Monday: the place wanted among the candidates, which are sorted from the easiest to the hardest.
_WEEKDAY_PLACES = (0, 6, 20, 30, 40, 53, 59)
# Only quick wins are taken, so that the whole calendar can be proved again in a minute.
_MOST_NODES = 40_000
# The days before this one were played with deals that two games may share.
_FIRST_DAY_OF_SEPARATE_DECKS = date(2027, 1, 4)


def choose_deal(challenge: Challenge, taken: Container[Deal]) -> Deal:
    """Of the day's candidates that are not taken and that the solver wins, the nearest to the weekday's place."""
    rules, first = challenge.rules, first_deal_number(challenge.day)
    starts = {deal: referee_for(rules).deal(deal) for deal in map(Deal, range(first, first + _CANDIDATES))}
    by_roughness = sorted(starts, key=lambda deal: roughness(rules, starts[deal]))
    wanted = _WEEKDAY_PLACES[challenge.day.weekday()]
    for place in sorted(range(_CANDIDATES), key=lambda place: abs(place - wanted)):
        if (deal := by_roughness[place]) not in taken:
            result = solve(rules, starts[deal], Budget(nodes=_MOST_NODES), shorten=False)
            # The search may run a little past its budget, by more on a fast machine.
            if result.moves and result.effort.nodes < _MOST_NODES:
                return deal
    raise SystemExit(f"The solver wins none of the {_CANDIDATES} deals of {rules.name} for {challenge.day}.")


def _word_for(day: date) -> str:
    deals: list[Deal] = []
    for challenge in challenges_of(day):
        deals.append(choose_deal(challenge, deals if day >= _FIRST_DAY_OF_SEPARATE_DECKS else ()))
    return "".join(f"{deal.number - first_deal_number(day):02}" for deal in deals)


def extended(months: dict[str, str], last: date) -> dict[str, str]:
    words = {month: days.split() for month, days in months.items()}
    for offset in range(sum(map(len, words.values())), (last - FIRST_DAY).days + 1):
        day = FIRST_DAY + timedelta(offset)
        words.setdefault(f"{day:%Y-%m}", []).append(_word_for(day))
    return {month: " ".join(days) for month, days in words.items()}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tests.challenge_calendar.extend", description=__doc__)
    parser.add_argument("last", type=date.fromisoformat, metavar="YYYY-MM-DD", help="the new last day")
    months = extended(json.loads(CALENDAR_FILE.read_bytes()), parser.parse_args().last)
    CALENDAR_FILE.write_text(json.dumps(months, indent=0) + "\n", encoding="ascii", newline="\n")


if __name__ == "__main__":
    main()
