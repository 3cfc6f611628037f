"""The matching spaces against exhaustive search of the literal rules, with each shortcut on and off."""

import random
from collections import Counter

import pytest

from core.errors import RulesError
from core.rules import Rules
from core.solver import ALL_SHORTCUTS, COMPILED, Budget, Shortcut, Verdict, solve
from tests.support.catalogue import EVERYTHING
from tests.support.exhaustive import after_random_play, compare_with_exhaustive

FLAGS = [Shortcut.SYMMETRY, Shortcut.SAFE_MOVES, Shortcut.REACH_STOCK, Shortcut.DOMINANCE, Shortcut.DEAD_ENDS]
CHOICES = [ALL_SHORTCUTS, Shortcut(0), *FLAGS, *(ALL_SHORTCUTS & ~flag for flag in FLAGS)]
BATCH = 20 if EVERYTHING else 4

GOLF = {"family": "match", "ranks": 5, "piles": (5, 5, 5), "start": "card", "stock": "foundation"}
HOLE = {"family": "match", "ranks": 5, "piles": (5, 5, 5, 4), "start": "ace-of-spades", "wrap": True}
PYRAMID = {"family": "match", "ranks": 5, "remove": "total", "total": 5, "shape": "peaks", "rows": 4, "stock": "waste"}
SLOTS = {"family": "match", "ranks": 5, "remove": "pair", "shape": "slots", "slots": 4, "stock": "gaps"}
ACES = {"family": "match", "ranks": 3, "remove": "lower", "piles": (1, 1, 1, 1), "stock": "across"}
ACCORDION = {"family": "row", "ranks": 2, "distances": (1, 3), "suit_match": "stack", "rank_match": "stack"}
BOZO = {"family": "row", "ranks": 2, "stock": "row"}

GAMES = {
    "golf": GOLF,
    "king stops": GOLF | {"king_stops": True, "piles": (4, 4, 4)},
    "wrap, even ranks": GOLF | {"ranks": 4, "wrap": True, "piles": (6, 6)},
    "black hole": HOLE,
    "any card starts": HOLE | {"start": "none", "piles": (5, 5, 5, 5), "face_down": "covered"},
    "one cell": HOLE | {"cells": 1, "piles": (10, 9)},
    "two cells": HOLE | {"cells": 2, "piles": (19,)},
    "peaks": GOLF | {"ranks": 4, "piles": (), "shape": "peaks", "peaks": 2, "rows": 3, "face_down": "covered"},
    "one pass": PYRAMID,
    "two passes": PYRAMID | {"ranks": 4, "total": 5, "passes": 2},
    "unlimited passes": PYRAMID | {"ranks": 3, "total": 4, "passes": "unlimited"},
    "three high cards": PYRAMID | {"total": 3, "rows": 3},
    "pairs from piles": SLOTS | {"shape": "piles", "piles": (5, 5, 5, 5), "stock": "none"},
    "pairs": SLOTS,
    "totals": SLOTS | {"remove": "total", "total": 4},
    "passes mean nothing with gaps": SLOTS | {"passes": "unlimited"},
    "aces up": ACES,
    "aces up, uneven": ACES | {"piles": (2, 0, 1)},
    "accordion": ACCORDION,
    "other distances": ACCORDION | {"distances": (2, 1)},
    "one-handed": BOZO,
    "no recheck": BOZO | {"draw": 2, "top_up": "when-empty", "recheck": False},
    "clock": {"family": "clock", "ranks": 3},
}


@pytest.mark.parametrize("game", GAMES)
def test_verdicts_are_those_of_exhaustive_search(game):
    answers = Counter()
    for first in range(1, 200, BATCH):
        answers += compare_with_exhaustive(Rules(**GAMES[game]), range(first, first + BATCH), 6, CHOICES, 400)
        if answers[True] and answers[False]:
            return
    pytest.fail(f"only one answer came up: {answers}")


def random_layout(pick, cards):
    piles = [0] * pick.randint(1, 6)
    for _ in range(cards):
        piles[pick.randrange(len(piles))] += 1
    return {"piles": tuple(piles), "face_down": pick.choice(["none", "covered"])}


def random_fields(pick, kind):
    ranks = pick.randint(2, 3 if kind in ("lower", "stack") else 5)
    fields = {"family": "match", "ranks": ranks, "remove": kind}
    if kind in ("stack", "row"):
        effects = ["stack", "stack", "stack", "nothing"] if kind == "stack" else ["between", "all", "nothing"]
        return {
            "family": "row",
            "ranks": min(ranks, 3),
            "stock": "row" if kind == "row" else "none",
            "distances": tuple(pick.sample(range(1, 5), pick.randint(1, 3))),
            "suit_match": pick.choice(effects),
            "rank_match": pick.choice(effects),
            "draw": pick.randint(1, 3),
            "top_up": pick.choice(["always", "when-empty"]),
            "recheck": pick.random() < 0.5,
        }
    stocks = {"neighbour": ["foundation"], "lower": ["across"]}.get(kind, ["waste", "waste", "gaps"])
    fields["stock"] = pick.choice(["none", *stocks, *stocks])
    if kind == "neighbour":
        fields |= {"start": pick.choice(["none", "card", "ace-of-spades"]), "cells": pick.choice([0, 0, 1, 2])}
        fields |= {"wrap": pick.random() < 0.5, "king_stops": pick.random() < 0.3}
    elif kind != "lower":
        fields |= {"total": pick.randint(ranks - 2, ranks + 1), "passes": pick.choice([1, 1, 2, 3, "unlimited"])}
    if fields["stock"] == "gaps":
        return fields | {"shape": "slots", "slots": pick.randint(2, 6)}
    if kind != "lower" and pick.random() < 0.4:
        return fields | {"shape": "peaks", "peaks": pick.randint(1, 3), "rows": pick.randint(2, 5)}
    cards = 4 * ranks - (fields.get("start", "none") != "none")
    return fields | random_layout(pick, cards if fields["stock"] == "none" else pick.randint(0, cards))


def random_rules(pick, kind):
    while True:
        try:
            return Rules(**random_fields(pick, kind))
        except RulesError:
            continue


@pytest.mark.parametrize("kind", ["neighbour", "total", "pair", "lower", "stack", "row"])
def test_random_combinations_of_fields(kind):
    pick, answers = random.Random(kind), Counter()
    for game in range(30 if EVERYTHING else 12):
        answers += compare_with_exhaustive(random_rules(pick, kind), [2 * game, 2 * game + 1], 8, CHOICES, 300)
    assert answers[True] and answers[False]


LARGER = {
    "aces up": ACES | {"ranks": 5},
    "aces up, short last deal": ACES | {"ranks": 5, "piles": (2, 0, 1, 0)},
    "golf": GOLF | {"ranks": 9, "piles": (5, 5, 5, 5, 5)},
    "black hole": HOLE | {"ranks": 7, "piles": (4, 4, 4, 3, 3, 3, 3, 3)},
    "worm hole": HOLE | {"ranks": 8, "piles": (7, 6, 6, 6, 6), "cells": 1},
    "pyramid": PYRAMID | {"ranks": 7, "total": 7, "rows": 5, "passes": 2},
}


@pytest.mark.skipif(not COMPILED, reason="too slow interpreted")
@pytest.mark.parametrize("game", LARGER)
def test_shortcuts_change_no_verdict_on_decks_too_large_for_the_literal_rules(game):
    rules, verdicts = Rules(**LARGER[game]), set()
    for number in range(100 if EVERYTHING else 40):
        position = after_random_play(rules, number, number % 3)
        plain = solve(rules, position, Budget(nodes=200_000), False, Shortcut(0)).verdict
        if plain != Verdict.UNKNOWN:
            assert solve(rules, position, Budget(nodes=2_000_000), False).verdict == plain, number
            verdicts.add(plain)
    assert len(verdicts) == 2
