"""Our own counts of the deals of a built-in game that were won."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import assets
from core.rules.game_files import built_in
from core.rules.record import Rules
from core.rules.variants import main_game, named_variants


class Measured(NamedTuple):
    deals: int
    won: int
    unknown: int = 0


@cache
def _table(name: str) -> dict[str, dict[str, int]]:
    return tomllib.loads(Path(assets.__file__).with_name(name).read_text(encoding="utf-8"))


def _counts_in(name: str, rules: Rules) -> Measured | None:
    """A variant has the counts of the built-in game that differs only in its scoring."""
    table, ids = _table(name), [rules.id]
    if "+" in rules.id and (main := main_game(rules)):
        ids = [game.id for game in (main, *named_variants(main))]
    return next((Measured(**table[game]) for game in ids if game in table and built_in(game) == rules), None)


def measured_counts(rules: Rules) -> Measured | None:
    """The winnable deals, kept where no published rate fits the rules."""
    return _counts_in("measured-odds.toml", rules)


def fair_counts(rules: Rules) -> Measured | None:
    """How the fair player did."""
    return _counts_in("fair-odds.toml", rules)
