"""Solves every deal in the calendar of daily challenges, and replays each win. It fails if any is not won."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from datetime import date, timedelta
from functools import cache

from core.coach.deals.challenges import FIRST_DAY, challenges_of, last_day
from core.rules import referee_for
from core.solver import Budget
from core.solver.replayer import replayer_for
from core.solver.solver import Solver

# Each deal was won in 40,000 nodes when it was chosen. A solver that searches in another order may need far more.
_BUDGET = Budget(nodes=200_000_000, memory_mb=1024)
_replayer_for = cache(replayer_for)


def unproved_on(day: date) -> list[str]:
    """The ID and the verdict of each of the day's deals that is not won."""
    unproved = []
    for challenge in challenges_of(day):
        rules, deal = challenge.rules, challenge.deal
        solver = Solver(rules, referee_for(rules).deal(deal), _BUDGET.memory_mb)
        solver.run(nodes=_BUDGET.nodes)
        result = solver.result(shorten=False, replayer=_replayer_for(rules))
        if not result.moves:
            unproved.append(f"{challenge.deal_id(deal)}: {result.verdict}")
    return unproved


def main() -> None:
    argparse.ArgumentParser(prog="python -m tests.challenge_calendar.prove", description=__doc__).parse_args()
    days = [FIRST_DAY + timedelta(offset) for offset in range((last_day() - FIRST_DAY).days + 1)]
    with ProcessPoolExecutor() as pool:
        unproved = [line for lines in pool.map(unproved_on, days, chunksize=100) for line in lines]
    if unproved:
        raise SystemExit("\n".join(["These challenges were not won:", *unproved]))
    print(f"Every challenge of the {len(days):,} days from {FIRST_DAY} to {last_day()} was won.")


if __name__ == "__main__":
    main()
