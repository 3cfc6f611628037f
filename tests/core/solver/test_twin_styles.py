"""The styles of the twin space's long searches, which tiny deals never reach, against exhaustive search."""

from collections import Counter

import pytest

from core.dealing import Deal
from core.rules import built_in, referee_for
from core.solver import ALL_SHORTCUTS, COMPILED, Budget, Verdict, solve
from core.solver.engine.space import EXACT
from core.solver.spaces.registry import strategy_for
from core.solver.spaces.twins.pruned import SEND_HOME, TEST_UNCOVERING, WITH_GOALS
from core.solver.spaces.twins.strategy import TWINS, WHOLE_PILES, pruned_style
from tests.support.building_rules import FOR_TWINS, FOR_WHOLE_PILES, LIKE_KLONDIKE, random_rules
from tests.support.catalogue import EVERYTHING
from tests.support.exhaustive import ROUNDS, after_random_play
from tests.support.searches import real_verdict, searched, seeds, verdict_in

SHAPES = {
    "twins": FOR_TWINS | {"stock": ("waste", "waste", "none")},
    "klondike": LIKE_KLONDIKE | {"take_back": (True, True, False)},
    "free stock": LIKE_KLONDIKE | {"draw": 1, "passes": "unlimited", "take_back": True},
    "whole piles": FOR_WHOLE_PILES,
}
needs_speed = pytest.mark.skipif(not COMPILED, reason="too slow interpreted")


@needs_speed
@pytest.mark.parametrize("fuzz_round", ROUNDS)
@pytest.mark.parametrize("shape", SHAPES)
def test_no_style_changes_a_verdict(shape, fuzz_round):
    answers = Counter()
    for seed in seeds(fuzz_round, 250, 40):
        rules = random_rules(seed, 5 + seed % 3, **SHAPES[shape])
        strategy = strategy_for(rules, ALL_SHORTCUTS)
        if strategy in (TWINS, WHOLE_PILES):
            position = after_random_play(rules, seed, seed % 3 * (seed % 17))
            space, allowed = strategy.space(rules, ALL_SHORTCUTS), pruned_style(rules, ALL_SHORTCUTS)
            verdicts = {
                verdict_in(space, position, style & allowed) for style in (WITH_GOALS, SEND_HOME, TEST_UNCOVERING, -1)
            }
            verdicts.add(real_verdict(rules, position))
            assert not verdicts >= {Verdict.WINNABLE, Verdict.UNWINNABLE}, seed
            answers[real_verdict(rules, position)] += 1
    assert min(answers[Verdict.WINNABLE], answers[Verdict.UNWINNABLE]) > (10 if EVERYTHING else 2)


@needs_speed
@pytest.mark.parametrize("fuzz_round", ROUNDS)
@pytest.mark.parametrize("game", ["klondike", "klondike-1", "vegas", "canfield", "canfield-strict"])
def test_nor_on_whole_decks(game, fuzz_round):
    """Taking cards back seldom decides a small deal."""
    rules, answers = built_in(game), Counter()
    space = strategy_for(rules, ALL_SHORTCUTS).space(rules, ALL_SHORTCUTS)
    for number in seeds(fuzz_round, 100, 20):
        position = after_random_play(rules, number, number % 4 * 30)
        exact, pruned = (verdict_in(space, position, style) for style in (EXACT, pruned_style(rules, ALL_SHORTCUTS)))
        assert {exact, pruned} != {Verdict.WINNABLE, Verdict.UNWINNABLE}, number
        answers[exact, pruned] += 1
    assert answers[Verdict.WINNABLE, Verdict.WINNABLE] and answers[Verdict.UNWINNABLE, Verdict.UNWINNABLE]


@needs_speed
def test_the_uncovering_test_sees_at_once_a_loss_that_has_millions_of_states():
    rules = built_in("klondike")
    position, space = referee_for(rules).deal(Deal(500418)), TWINS.space(rules, ALL_SHORTCUTS)
    assert not searched(space, position, WITH_GOALS + SEND_HOME).exhausted
    assert searched(space, position, TEST_UNCOVERING).nodes == 0
    assert solve(rules, position, Budget(nodes=5000)).verdict is Verdict.UNWINNABLE
