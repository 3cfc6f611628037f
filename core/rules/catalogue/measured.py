"""Our measurements of the built-in games: the deals won, how much luck that shows, and the length of a win."""

import tomllib
from functools import cache
from math import inf
from pathlib import Path
from typing import Any, NamedTuple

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
    # Beside the fair player's wins, those of the casual player on the same deals.
    casual: int = 0


@cache
def _table(name: str) -> dict[str, Any]:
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


def usual_length(rules: Rules) -> int | None:
    """The moves in a typical win. A variant that has not been measured is taken to be as long as its game."""
    main, table = main_game(rules), _table("game-lengths.toml")
    return table.get(rules.id, table.get(main.id)) if main else None


# By the least share of the casual player's losses that the fair player turns into wins.
_LUCK = ((0.9, "Skill"), (0.6, "Mostly skill"), (0.15, "Skill and luck"), (-inf, "Mostly luck"))
# With every card showing, the only luck is whether the deal can be won. So these go by the share that is won.
_LUCK_OF_THE_DEAL = ((0.75, "Skill"), (0.5, "Mostly skill"), (0.1, "Skill and luck"), (0.0, "Few deals win"))


# From the most skill to the least.
LUCK_LABELS = (*(words for _, words in _LUCK), _LUCK_OF_THE_DEAL[-1][1], "All luck")


def luck_in(rules: Rules) -> str:
    """How much of the result is luck. Nothing for a game that was not measured."""
    if not rules.has_choices:
        return LUCK_LABELS[-1]
    if not (counts := fair_counts(rules)):
        return ""
    if hides_cards(rules, referee_for(rules).deal(Deal(1))):
        # One is added to each count, so that a game which both players always win is one of skill.
        scale, share = _LUCK, (counts.won - counts.casual + 1) / (counts.deals - counts.casual + 1)
    else:
        scale, share = _LUCK_OF_THE_DEAL, counts.won / counts.deals
    return next(words for least, words in scale if share >= least)
