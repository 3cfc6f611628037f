"""Our own count of a built-in game's winnable deals, kept where no published rate fits its rules."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import assets
from core.rules.catalogue import built_in
from core.rules.record import Rules


class Measured(NamedTuple):
    deals: int
    won: int
    unknown: int


@cache
def _counts() -> dict[str, dict[str, int]]:
    return tomllib.loads(Path(assets.__file__).with_name("measured-odds.toml").read_text(encoding="utf-8"))


def measured_counts(rules: Rules) -> Measured | None:
    counts = _counts().get(rules.id)
    return Measured(**counts) if counts and built_in(rules.id) == rules else None
