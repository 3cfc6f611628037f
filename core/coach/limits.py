"""How long each kind of answer may take."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from core.solver import COMPILED, Budget


class DealSearchLimits(NamedTuple):
    # After this long, settle for the winnable deals found so far; or, if every deal was lost, give up.
    seconds: float = 2.0
    # How long to go on for a first win while deals stay undecided.
    longest_seconds: float = 20.0
    # How long to go on in a game without choices, whose deals are played out by the million.
    playing_seconds: float = 120.0


@dataclass(frozen=True)
class Limits:
    # A hint, a live verdict, or one step of a bisection.
    quick: Budget = Budget(seconds=2)  # noqa: RUF009
    # Winnable? and Auto-solve. Asking again about the same position multiplies it.
    thorough: Budget = Budget(seconds=5)  # noqa: RUF009
    # A deal's first try for the statistics. Each later try multiplies it.
    background: Budget = Budget(seconds=5, memory_mb=128)  # noqa: RUF009
    # What one run of the program spends on deals that have stayed unknown before.
    retry_seconds: float = 60
    deals: DealSearchLimits = DealSearchLimits()  # noqa: RUF009
    deals_ahead: DealSearchLimits = DealSearchLimits(10, 30)  # noqa: RUF009
    # Background work waits this long, to stay clear of start-up and of the dealing animation.
    background_delay: float = 2
    # Auto-solve's pause between moves. A long line goes faster.
    pace: float = 0.45
    # The fair player's effort on a hint, and on the outlook with the arrangements that it samples.
    advice: Budget = Budget()  # noqa: RUF009
    outlook: Budget = Budget(nodes=8_000_000 if COMPILED else 200_000)  # noqa: RUF009
    outlook_samples: int = 200
    # The search for the line that gets furthest: for Auto-solve on a lost deal, and for a hint when no line wins.
    furthest: Budget = Budget(seconds=3)  # noqa: RUF009
    fallback_hint: Budget = Budget(nodes=3000)  # noqa: RUF009
    # The effort on one turn of a review.
    grading: Budget = Budget()  # noqa: RUF009
    # What one run of the program spends on grading finished games for the statistics.
    grading_seconds: float = 300


def escalated(budget: Budget, tries: int) -> Budget:
    """Four times as much for each earlier try, up to a limit."""
    factor = 1 << 2 * min(tries, 3)
    return replace(
        budget, seconds=budget.seconds and budget.seconds * factor, nodes=budget.nodes and budget.nodes * factor
    )
