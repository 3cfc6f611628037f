"""The games for the tests that are too slow to take them all."""

import os

from core.rules import Catalogue, piles_of
from core.solver.spaces.registry import plain_strategy_for

ALL_GAMES = Catalogue().games()
# CI sets this. A test then takes every game, option and seed, and not a sample.
EVERYTHING = bool(os.environ.get("BOZO_ALL_GAMES"))
_ALL_KINDS = slice(None)


def _kind(rules):
    """What the table and the hints have to do differently."""
    piles = piles_of(rules)
    extras = (
        bool(piles.cells),
        len(piles.reserves) > 8,
        piles.needs_choice_of_foundation,
        piles.collects,
        piles.shuffles,
    )
    named = (bool(rules.pile), piles.deal.start == "opening-choice")
    return (
        plain_strategy_for(rules),
        rules.family,
        rules.remove,
        rules.shape,
        rules.stock,
        rules.build == "none",
        *extras,
        *named,
    )


def representative_games(pick=0, kinds=_ALL_KINDS):
    """One game of each kind, or in CI all. `pick` indexes those of a kind; two tests may share the `kinds` out."""
    if EVERYTHING:
        return ALL_GAMES
    alike = {}
    for rules in ALL_GAMES:
        alike.setdefault(_kind(rules), []).append(rules)
    return [games[pick] for games in alike.values()][kinds]
