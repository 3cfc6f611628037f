"""Results as JSON and CSV. Scripts rely on these keys, which the manual lists."""

import csv
from collections.abc import Sequence
from typing import IO, Any

from core.intervals import chi_square
from core.lab.exact import no_discard_chance
from core.lab.experiment import Sample
from core.lab.published import STRICT_CONFIDENCE, misses, published_table
from core.lab.studies import distance_from_random, is_comparable

_CSV_COLUMNS = (
    *("game", "deals", "won", "lost", "unknown", "low", "high", "first", "shuffle", "start", "distance"),
    *("published", "miss", "model", "mean_left", "sd_left"),
)


def record(sample: Sample) -> dict[str, Any]:
    experiment, tally = sample.experiment, sample.tally
    rules = experiment.rules
    values: dict[str, Any] = {
        "game": rules.id,
        "deals": tally.deals,
        "won": tally.won,
        "lost": tally.lost,
        "unknown": tally.unknown,
        **tally.interval()._asdict(),
        "complete": tally.deals == sample.wanted,
        "first": experiment.first.id,
        "shuffle": str(experiment.shuffle),
        "start": experiment.start,
        "distance": distance_from_random(experiment),
        "model": "reconstruction" if experiment.reconstruction else "fair" if experiment.fair else "rules",
        "published": round(rules.published.rate / 100, 14) if rules.published else None,
        "miss": misses(tally, rules.published) if rules.published and is_comparable(experiment) else None,
    }
    values["strict_low"], values["strict_high"] = tally.interval(STRICT_CONFIDENCE)
    if experiment.gathered:
        values["independent_deals"] = tally.independent_deals()
    if experiment.fair:
        values["seconds_a_deal"] = tally.cpu_seconds / tally.deals if tally.deals else None
    if rules.has_choices:
        return values | {"nodes": experiment.budget.nodes, "time_limit": experiment.budget.seconds}
    return values | {
        "cards_left": {str(left): deals for left, deals in sorted(tally.cards_left.items())},
        "mean_left": tally.mean_left if tally.deals else None,
        "sd_left": tally.sd_left if tally.deals else None,
    }


def rate_record(samples: Sequence[Sample]) -> dict[str, Any]:
    values, experiment = record(samples[0]), samples[0].experiment
    if is_comparable(experiment) and (chance := no_discard_chance(experiment.rules)):
        values["no_discard_chance"] = float(chance)
    if len(samples) > 1 and (post := published_table(experiment.rules)):
        values["published_cards_left"] = {str(left): deals for left, deals in post.cards_left.items()}
        values["reconstruction"] = record(samples[1])
        for target, sample in zip((values, values["reconstruction"]), samples, strict=True):
            seen = sample.tally.cards_left
            target["chi_square"] = chi_square(seen, post.cards_left)._asdict() if seen else None
    return values


def write_csv(samples: Sequence[Sample], stream: IO[str]) -> None:
    """A row for each sample. Game ids hold only letters, digits and hyphens, so no cell can be a formula."""
    scores = sorted({left for sample in samples for left in sample.tally.cards_left})
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow([*_CSV_COLUMNS, *(f"left_{left}" for left in scores)])
    for sample in samples:
        values, seen = record(sample), sample.tally.cards_left
        cells = [str(value).lower() if isinstance(value, bool) else value for value in map(values.get, _CSV_COLUMNS)]
        writer.writerow([*cells, *(seen[left] if seen else None for left in scores)])
