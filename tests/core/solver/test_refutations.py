"""An easier game runs only on hard deals, so tiny ones would never try it. Here it is searched directly."""

import random
from collections import Counter

import pytest

from core.rules import piles_of
from core.solver import ALL_SHORTCUTS, Verdict
from core.solver.spaces.cells.relaxed import RelaxedCellSpace
from core.solver.spaces.columns.relaxed_yukon import RelaxedYukonSpace
from core.solver.spaces.twins.board import easier_style
from core.solver.spaces.twins.strategy import EasierGames, pruned_style
from tests.support.building_rules import FOR_CELLS, FOR_WHOLE_PILES, random_rules, shrunk
from tests.support.catalogue import EVERYTHING
from tests.support.exhaustive import ROUNDS, after_random_play
from tests.support.searches import real_verdict, refutes, seeds

# So many wins and so many refuted losses show that a test has tried both.
ENOUGH = 50 if EVERYTHING else 8
WITH_A_STOCK = {"decks": 1, "suits": 4, "cells": 0, "filled_cells": 0, "stock": "waste", "suits_leave": False}


@pytest.mark.parametrize("fuzz_round", ROUNDS)
def test_counting_slots_refutes_no_winnable_yukon(fuzz_round):
    outcomes = Counter()
    for seed in seeds(fuzz_round, 400, 70):
        chooser = random.Random(seed)
        ranks = chooser.randint(4, 8)
        piles = [0] * chooser.randint(2, 5)
        for _ in range(4 * ranks):
            piles[chooser.randrange(len(piles))] += 1
        hidden = tuple(chooser.randrange(max(size - 2, 1)) for size in piles)
        start = {"start": "none", "take_back": chooser.random() < 0.6}
        rules = shrunk("yukon", ranks, piles=tuple(piles), face_down=hidden, **start)
        position = after_random_play(rules, seed, seed % 3 * chooser.randrange(20))
        verdict = real_verdict(rules, position)
        for counted in (2**ranks - 1, chooser.getrandbits(ranks), chooser.getrandbits(ranks)):
            refuted = refutes(RelaxedYukonSpace(rules, ALL_SHORTCUTS), position, counted)
            assert not (refuted and verdict is Verdict.WINNABLE), (seed, counted)
            outcomes[verdict, refuted] += 1
    assert min(outcomes[Verdict.WINNABLE, False], outcomes[Verdict.UNWINNABLE, True]) > ENOUGH


@pytest.mark.parametrize("fuzz_round", ROUNDS)
@pytest.mark.parametrize("shape", [WITH_A_STOCK, FOR_WHOLE_PILES], ids=["any", "whole piles"])
def test_setting_cards_apart_refutes_no_winnable_deal(shape, fuzz_round):
    outcomes = Counter()
    for seed in seeds(fuzz_round, 400, 70):
        rules = random_rules(seed, 6, **shape)
        position = after_random_play(rules, seed, seed % 3 * (seed % 17))
        if space := EasierGames(rules, ALL_SHORTCUTS).space:
            for kept in range(0, piles_of(rules).stock.dealt, 2):
                style = pruned_style(space.rules, ALL_SHORTCUTS) + easier_style(kept)
                verdict, refuted = real_verdict(rules, position), refutes(space, position, style)
                assert not (refuted and verdict is Verdict.WINNABLE), (seed, kept)
                outcomes[verdict, refuted] += 1
    assert min(outcomes[Verdict.WINNABLE, False], outcomes[Verdict.UNWINNABLE, True]) > ENOUGH * 2 // 5


@pytest.mark.parametrize("fuzz_round", ROUNDS)
def test_swapping_twins_refutes_no_winnable_deal(fuzz_round):
    outcomes = Counter()
    for seed in seeds(fuzz_round, 400, 70):
        rules = random_rules(seed, 5 + seed % 3, **FOR_CELLS | {"build": ("alternate", "any")})
        position = after_random_play(rules, seed, seed % 3 * (seed % 17))
        for swappable in (2**rules.ranks - 1, random.Random(seed).getrandbits(rules.ranks)):
            verdict = real_verdict(rules, position)
            refuted = refutes(RelaxedCellSpace(rules, ALL_SHORTCUTS), position, swappable)
            assert not (refuted and verdict is Verdict.WINNABLE), (seed, swappable)
            outcomes[verdict, refuted] += 1
    assert min(outcomes[Verdict.WINNABLE, False], outcomes[Verdict.UNWINNABLE, True]) > ENOUGH
