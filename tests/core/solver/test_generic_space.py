"""The generic space against the referee: the same lines of play, and the same verdicts."""

from collections import Counter

import pytest

from core.dealing import Deal
from core.rules import built_in, referee_for
from core.solver import ALL_SHORTCUTS, COMPILED, Budget, Shortcut, Verdict, solve
from core.solver.spaces.piles.strategy import GENERIC
from core.solver.spaces.registry import LITERAL, plain_strategy_for, strategy_for
from tests.support.catalogue import representative_games
from tests.support.exhaustive import ROUNDS, after_random_play, compare_with_exhaustive
from tests.support.perft import compare_lines
from tests.support.random_games import random_position, random_rules

NO_SHORTCUT = Shortcut(0)


def plainest_space(rules):
    """A row is not piles, so it is held to the referee in its own space. A game without choices needs none."""
    kind = strategy_for(rules, NO_SHORTCUT) if rules.family == "row" else plain_strategy_for(rules)
    assert (kind is not LITERAL) == rules.has_choices
    return kind.space(rules, NO_SHORTCUT)


@pytest.fixture
def only_generic(monkeypatch):
    def kind(rules, _):
        return GENERIC if plain_strategy_for(rules) is LITERAL else plain_strategy_for(rules)

    monkeypatch.setattr("core.solver.solver.strategy_for", kind)


@pytest.mark.parametrize("game", [rules.id for rules in representative_games()])
def test_perft_of_the_built_in_games(game):
    rules = built_in(game)
    space = plainest_space(rules)
    assert sum(compare_lines(space, after_random_play(rules, moves, moves)) for moves in (0, 9, 30, 70)) >= 4


@pytest.mark.parametrize("fuzz_round", ROUNDS)
@pytest.mark.slow
def test_perft_of_random_rules(fuzz_round):
    lines = Counter()
    for seed in range(200 * fuzz_round, 200 * fuzz_round + 200):
        rules = random_rules(seed, 13 if seed % 3 == 0 else 4)
        lines[rules.family] += compare_lines(plainest_space(rules), random_position(rules, seed), 60)
    assert min(lines["build"], lines["match"]) > 200


@pytest.mark.parametrize("fuzz_round", ROUNDS)
def test_verdicts_in_matching_games(fuzz_round, only_generic):
    answers = Counter()
    games = (random_rules(seed, 5) for seed in range(300 * fuzz_round, 300 * fuzz_round + 300))
    for seed, rules in enumerate(rules for rules in games if rules.family == "match"):
        answers += compare_with_exhaustive(rules, (seed,), 6, [ALL_SHORTCUTS, Shortcut.SYMMETRY, NO_SHORTCUT], 300)
    assert min(answers[True], answers[False]) > 10


@pytest.mark.skipif(not COMPILED, reason="it takes a million nodes")
@pytest.mark.parametrize("game", ["whitehead", "thumb-and-pouch", "easthaven", "freecell-2"])
def test_a_state_restored_with_its_suits_on_other_foundations_plays_alike(game):
    """Best-first and beam searches jump between such states. If they then played otherwise, a line would not replay."""
    rules = built_in(game)
    results = [solve(rules, referee_for(rules).deal(Deal(number)), Budget(nodes=30_000), False) for number in range(40)]
    assert [result.obstacle for result in results] == [""] * 40
    assert sum(result.verdict is Verdict.WINNABLE for result in results) > 15
