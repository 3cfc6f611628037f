"""Our own counts of the deals of a built-in game that were won."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import assets
from core.rules.game_files import built_in
from core.rules.record import Rules


class Measured(NamedTuple):
    deals: int
    won: int
    unknown: int = 0


@cache
def _table(name: str) -> dict[str, dict[str, int]]:
    return tomllib.loads(Path(assets.__file__).with_name(name).read_text(encoding="utf-8"))


def _counts_in(name: str, rules: Rules) -> Measured | None:
    counts = _table(name).get(rules.id)
    return Measured(**counts) if counts and built_in(rules.id) == rules else None


def measured_counts(rules: Rules) -> Measured | None:
    """The winnable deals, kept where no published rate fits the rules."""
    return _counts_in("measured-odds.toml", rules)


def fair_counts(rules: Rules) -> Measured | None:
    """How the fair player did."""
    return _counts_in("fair-odds.toml", rules)
