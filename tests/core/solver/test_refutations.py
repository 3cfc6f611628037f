"""An easier game runs only on hard deals, so tiny ones would never try it. Here it is searched directly."""

import random
from collections import Counter

import pytest

from core.solver import ALL_SHORTCUTS, Budget, Shortcut, Verdict, solve
from core.solver.engine.depth_first import DepthFirstSearch
from core.solver.engine.memory import Account, Allowance
from core.solver.engine.space import EXACT
from core.solver.spaces.columns.slots import SlotSpace
from core.solver.spaces.twins.kinds import easier_spaces
from tests.support.building_rules import random_rules, shrunk
from tests.support.exhaustive import ROUNDS, after_random_play

WITHOUT_REFUTATIONS = Shortcut.SYMMETRY


def refutes(space, position, style):
    space.load(position, style)
    search = DepthFirstSearch(space, Account(Allowance(2**26)))
    search.run(20_000)
    return search.exhausted


def real_verdict(rules, position):
    return solve(rules, position, Budget(nodes=20_000), False, WITHOUT_REFUTATIONS).verdict


@pytest.mark.parametrize("fuzz_round", ROUNDS)
def test_counting_slots_refutes_no_winnable_yukon(fuzz_round):
    outcomes = Counter()
    for seed in range(400 * fuzz_round, 400 * fuzz_round + 400):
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
            refuted = refutes(SlotSpace(rules), position, counted)
            assert not (refuted and verdict is Verdict.WINNABLE), (seed, counted)
            outcomes[verdict, refuted] += 1
    assert min(outcomes[Verdict.WINNABLE, False], outcomes[Verdict.UNWINNABLE, True]) > 50


@pytest.mark.parametrize("fuzz_round", ROUNDS)
def test_a_free_stock_refutes_no_winnable_deal(fuzz_round):
    outcomes = Counter()
    for seed in range(600 * fuzz_round, 600 * fuzz_round + 600):
        rules = random_rules(seed, 6, decks=1, suits=4, cells=0, filled_cells=0, stock="waste", suits_leave=False)
        position = after_random_play(rules, seed, seed % 3 * (seed % 17))
        if easier := next(easier_spaces(rules, ALL_SHORTCUTS), None):
            verdict, refuted = real_verdict(rules, position), refutes(easier, position, EXACT)
            assert not (refuted and verdict is Verdict.WINNABLE), seed
            outcomes[verdict, refuted] += 1
    assert min(outcomes[Verdict.WINNABLE, False], outcomes[Verdict.UNWINNABLE, True]) > 5
