"""Finds the move that lost a game. Every position before a winnable one is winnable too, so bisection works."""

from collections.abc import Mapping
from typing import NamedTuple

from core.solver import Verdict


class TurningPoint(NamedTuple):
    """Cursors into a game's history. The positions between the two are undecided."""

    last_winnable: int | None
    first_lost: int

    @property
    def is_exact(self) -> bool:
        return self.first_lost == (0 if self.last_winnable is None else self.last_winnable + 1)


def implied_verdict(verdicts: Mapping[int, Verdict], cursor: int) -> Verdict:
    for judged, verdict in verdicts.items():
        if (verdict is Verdict.WINNABLE and judged >= cursor) or (verdict is Verdict.UNWINNABLE and judged <= cursor):
            return verdict
    return Verdict.UNKNOWN


def turning_point(verdicts: Mapping[int, Verdict]) -> TurningPoint:
    """What verdicts that include a loss say about where it came."""
    return TurningPoint(
        max((cursor for cursor, verdict in verdicts.items() if verdict is Verdict.WINNABLE), default=None),
        min(cursor for cursor, verdict in verdicts.items() if verdict is Verdict.UNWINNABLE),
    )


def next_to_judge(verdicts: Mapping[int, Verdict]) -> int | None:
    """The cursor whose verdict would say most, or None once the turning point is as close as it can be got.

    Positions that stayed unknown are closed in on from both sides, and those among them are not tried.
    """
    last_winnable, first_lost = turning_point(verdicts)
    if last_winnable is None and 0 not in verdicts:
        # Many deals are lost from the start, and one search shows it.
        return 0
    lowest = last_winnable or 0
    unknown = [cursor for cursor in verdicts if lowest <= cursor < first_lost and cursor != last_winnable]
    gaps = [(max(unknown), first_lost), (lowest, min(unknown))] if unknown else [(lowest, first_lost)]
    return next(((low + high) // 2 for low, high in gaps if high - low > 1), None)
