"""Our own counts of the deals of a built-in game that were won, and how much luck they show."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

import assets
from core.dealing import Deal
from core.rules.catalogue.game_files import built_in
from core.rules.catalogue.variants import main_game, named_variants
from core.rules.play.families import referee_for
from core.rules.play.view import hides_cards
from core.rules.spec.record import Rules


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


# By the least share of deals that good play wins without peeking.
_LUCK = ((0.9, "Skill"), (0.6, "Mostly skill"), (0.2, "Skill and luck"), (0.0, "Mostly luck"))
_MOST_DEALS = 0.75


def luck_in(rules: Rules) -> str:
    """The more deals are lost however well one plays, the more is luck. Nothing for a game that was not measured."""
    if not rules.has_choices:
        return "All luck"
    share = _share_won_fairly(rules)
    if share is None:
        return ""
    # Where most deals can be won, a poor share may say more of our fair player than of the game.
    if (_share_winnable(rules) or 0) >= _MOST_DEALS:
        share = max(share, _LUCK[-2][0])
    return next(words for least, words in _LUCK if share >= least)


def _share_won_fairly(rules: Rules) -> float | None:
    if fair := fair_counts(rules):
        return fair.won / fair.deals
    return None if hides_cards(rules, referee_for(rules).deal(Deal(1))) else _share_winnable(rules)


def _share_winnable(rules: Rules) -> float | None:
    if (counts := measured_counts(rules)) and counts.deals > counts.unknown:
        return counts.won / (counts.deals - counts.unknown)
    return rules.published.rate / 100 if rules.published else None
