"""The share of a game's deals that can be won, as every list and page gives it: ours, or else the published one."""

from math import ceil, floor

from core.rules import Rules
from core.rules.catalogue.measured import measured_counts

# An interval of fewer percentage points than this is shown as one figure.
_NARROW_RANGE = 1


def known_rate(rules: Rules) -> str:
    """As in "81.9%", or "93-96%" where our own sample is too small to say more. Empty if no rate is known."""
    if measured := _interval(rules):
        low, high = measured
        return _per_cent((low + high) / 2) if high - low < _NARROW_RANGE else f"{floor(low)}-{ceil(high)}%"
    return _per_cent(rules.published.rate) if rules.published else ""


def known_rate_in_full(rules: Rules) -> str:
    """The rate with its source, as a sentence or two. Empty if no rate is known."""
    published, counts = rules.published, measured_counts(rules)
    theirs = ""
    if published:
        note = f" ({published.note})" if published.note else ""
        theirs = f"{published.rate:.7g}% of deals{note}. Source: {published.source}"
    if counts is None:
        return theirs
    undecided = f", and left {counts.unknown:,} undecided" if counts.unknown else ""
    ours = f"{known_rate(rules)} of deals: our solver won {counts.won:,} of {counts.deals:,}{undecided}."
    return f"{ours} Published for other rules: {theirs}" if published else ours


def _interval(rules: Rules) -> tuple[float, float] | None:
    if measured_counts(rules) is None:
        return None
    from core.lab.published import measured_odds

    interval = measured_odds(rules)
    return interval and (100 * interval.low, 100 * interval.high)


def _per_cent(rate: float) -> str:
    if 0 < rate < 0.1:
        return "<0.1%"
    return ">99.9%" if 99.9 < rate < 100 else f"{rate:.1f}%"
