"""The building spaces against exhaustive search of the literal rules, with each shortcut on and off."""

from collections import Counter

import pytest

from core.notation import parse_position
from core.solver import ALL_SHORTCUTS, COMPILED, Budget, Shortcut, Verdict, solve
from tests.support.building_rules import FOR_CELLS, FOR_TWINS, FOR_WHOLE_PILES, random_rules, shrunk
from tests.support.catalogue import EVERYTHING
from tests.support.columns import tiny_spider, tiny_yukon
from tests.support.exhaustive import (
    EACH_ON_AND_OFF,
    ROUNDS,
    compare_with_exhaustive,
    compare_with_plain_search,
)
from tests.support.searches import seeds

TINY = {
    "klondike": shrunk("klondike", 4, piles=(5, 6)),
    "klondike-1": shrunk("klondike-1", 4, piles=(3, 4, 6)),
    "trigon": shrunk("trigon", 4, piles=(2, 3, 4)),
    "easthaven": shrunk("easthaven", 4, piles=(3, 3, 3)),
    "thirty-six": shrunk("thirty-six", 4, piles=(6, 6)),
    "whitehead": shrunk("whitehead", 4, piles=(6, 7)),
    "thumb-and-pouch": shrunk("thumb-and-pouch", 4, piles=(7, 7)),
    "yukon": shrunk("yukon", 4, piles=(7, 9), face_down=(4, 5)),
    "russian": shrunk("russian", 4, piles=(4, 5, 7), face_down=(0, 2, 3)),
    "freecell": shrunk("freecell", 4, piles=(8, 8), cells=2),
    "seahaven-towers": shrunk("seahaven-towers", 4, piles=(5, 5, 5), cells=1, filled_cells=1),
    "canfield": shrunk("canfield", 4, piles=(1, 1), reserves=(7,)),
    "canfield-strict": shrunk("canfield-strict", 4, piles=(1, 1), reserves=(6,)),
    "storehouse": shrunk("storehouse", 5, piles=(1, 1), reserves=(7,), passes=2),
    "acme": shrunk("acme", 5, piles=(1, 1), reserves=(6,)),
    "ali-baba": shrunk("ali-baba", 4, piles=(3, 3, 3)),
    "forty-thieves": shrunk("forty-thieves", 2, piles=(4, 4)),
    "fortunes-favor": shrunk("fortunes-favor", 5, piles=(1, 1)),
    "streets-and-alleys": shrunk("streets-and-alleys", 4, piles=(6, 5, 5)),
    "fortress": shrunk("fortress", 4, piles=(4, 4, 4, 4)),
    "fan": shrunk("fan", 4, piles=(3, 3, 3, 3, 4)),
    "scotch-patience": shrunk("scotch-patience", 4, piles=(3, 3, 3, 3, 4)),
    "king-albert": shrunk("king-albert", 4, piles=(4, 5, 5), reserves=(1, 1)),
    "relaxed-spiderette": shrunk("relaxed-spiderette", 3, piles=(2, 3, 4)),
    "scorpion": shrunk("scorpion", 4, piles=(5, 5, 4), face_down=(2, 2, 0)),
}
BATCH = 6 if EVERYTHING else 1
FEW_CHOICES = [ALL_SHORTCUTS, ALL_SHORTCUTS & ~Shortcut.FIRST_PASSES, ALL_SHORTCUTS & ~Shortcut.SPECIALISTS]
SHAPES = {
    "any fields": lambda seed: random_rules(seed, 3 + seed % 2),
    "twins": lambda seed: random_rules(seed, 4, **FOR_TWINS),
    "whole piles": lambda seed: random_rules(seed, 4, **FOR_WHOLE_PILES),
    "cells": lambda seed: random_rules(seed, 4, **FOR_CELLS),
    "spider": tiny_spider,
    "yukon": lambda seed: tiny_yukon(seed, 4),
}
LARGER_SHAPES = {
    "any fields": lambda seed: random_rules(seed, 5 + seed % 2),
    "twins": lambda seed: random_rules(seed, 6 + seed % 3, **FOR_TWINS),
    "whole piles": lambda seed: random_rules(seed, 5 + seed % 3, **FOR_WHOLE_PILES),
    "cells": lambda seed: random_rules(seed, 5 + seed % 3, **FOR_CELLS),
    "free stock": lambda seed: random_rules(seed, 7, **FOR_TWINS, stock="waste", draw=1, passes="unlimited"),
    "colour": lambda seed: random_rules(seed, 6, build="colour", direction="down", suits_leave=False),
    "other suit": lambda seed: random_rules(seed, 6, build="other-suit", direction="down", suits_leave=False),
    "fans": lambda seed: random_rules(seed, 7, build="suit", lift="one", direction="down", cells=0, filled_cells=0),
    "spider": tiny_spider,
    "yukon": lambda seed: tiny_yukon(seed, 7),
}


@pytest.mark.parametrize("game", TINY)
def test_small_versions_of_the_games(game):
    answers = Counter()
    for first in range(1, 200, BATCH):
        answers += compare_with_exhaustive(TINY[game], range(first, first + BATCH), 12, most_states=600)
        if answers[True] and answers[False]:
            return
    pytest.fail(f"only one answer came up: {answers}")


@pytest.mark.parametrize("fuzz_round", ROUNDS)
@pytest.mark.parametrize("shape", SHAPES)
def test_random_fields_on_tiny_decks(shape, fuzz_round):
    answers = Counter()
    for seed in seeds(fuzz_round, 40, 10):
        answers += compare_with_exhaustive(SHAPES[shape](seed), (seed, seed + 1), 12, FEW_CHOICES, 300)
    assert answers[True] and answers[False]


@pytest.mark.skipif(not COMPILED, reason="the plain search is too slow interpreted")
@pytest.mark.parametrize("fuzz_round", ROUNDS)
@pytest.mark.parametrize("shape", LARGER_SHAPES)
def test_larger_decks_against_the_search_with_no_shortcut(shape, fuzz_round):
    """Some wrong shortcuts show only on decks too large for the literal rules to exhaust."""
    answers = Counter()
    for seed in seeds(fuzz_round, 40, 10):
        answers += compare_with_plain_search(LARGER_SHAPES[shape](seed), range(seed, seed + 4))
    assert min(answers[Verdict.WINNABLE], answers[Verdict.UNWINNABLE]) > 0


@pytest.mark.parametrize("shortcuts", EACH_ON_AND_OFF)
def test_a_run_may_have_to_be_split_before_a_deal(shortcuts):
    rules, position = parse_position(
        """
        foundation: AD 2D
        tableau: (3D) (2S) (3H) (6S) 5C
        tableau: (2H) (2C) (6H) (5S) 6D
        tableau: (AC) (4S) (AS) (5H) 4D
        stock: 6C 3C 3S 4C AH 4H 5D
        """,
        shrunk("easthaven", 6, piles=(3, 3, 3)),
    )
    assert solve(rules, position, Budget(), shortcuts=shortcuts).verdict is Verdict.WINNABLE
