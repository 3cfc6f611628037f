"""Win rates on record: those that others have published, whether a run agrees with them, and our own."""

import tomllib
from functools import cache
from math import hypot
from pathlib import Path
from typing import NamedTuple

import assets
from core.intervals import Interval, wilson, z_score
from core.lab.experiment import DealTally
from core.rules import Published, Rules, built_in
from core.rules.catalogue.measured import measured_counts

STRICT_CONFIDENCE = 0.999


class PublishedTable(NamedTuple):
    source: str
    cards_left: dict[int, int]


@cache
def published_table(rules: Rules) -> PublishedTable | None:
    """The published distribution of cards left, for rules that play like a game that has one."""
    for path in Path(assets.__file__).with_name("published").glob("*.toml"):
        values = tomllib.loads(path.read_text(encoding="utf-8"))
        if built_in(values["game"]) == rules:
            return PublishedTable(values["source"], {int(left): deals for left, deals in values["cards_left"].items()})
    return None


def measured_odds(rules: Rules) -> Interval | None:
    """The 95% interval from our own run of a built-in game, kept where no published rate fits its rules."""
    counts = measured_counts(rules)
    return DealTally(counts.deals, counts.won, counts.unknown).interval() if counts else None


def published_interval(published: Published, confidence: float = 0.95) -> Interval:
    rate = published.rate / 100
    if published.deals:
        return wilson(rate, published.deals, confidence)
    margin = published.margin / 100 * z_score(confidence) / z_score(0.95)
    return Interval(rate - margin, rate + margin)


def misses(tally: DealTally, published: Published) -> bool:
    """Whether the published rate lies outside our 99.9% interval, allowing for its own uncertainty.

    The two uncertainties add in quadrature, as in Newcombe's interval for a difference.
    """
    if not tally.deals:
        return False
    rate = published.rate / 100
    ours, theirs = tally.interval(STRICT_CONFIDENCE), published_interval(published, STRICT_CONFIDENCE)
    least, most = tally.rate, (tally.won + tally.unknown) / tally.deals
    too_high = least - rate > hypot(least - ours.low, theirs.high - rate)
    too_low = rate - most > hypot(ours.high - most, rate - theirs.low)
    return too_high or too_low
