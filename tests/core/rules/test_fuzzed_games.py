"""Whatever validation lets through is safe for the solver. CI also runs this on a build with bounds checks."""

from collections import Counter

import pytest

from core.notation import format_position, parse_position
from core.rules import check_position, describe_rules, referee_for, rules_from_dict, rules_to_dict
from core.solver import Budget, Verdict, solve
from core.solver.solver import first_descent, rated_moves
from tests.support.catalogue import representative_games
from tests.support.exhaustive import ROUNDS, can_be_won
from tests.support.random_games import random_position, random_rules

pytestmark = pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")


def seeds(fuzz_round, count):
    return range(fuzz_round * count, (fuzz_round + 1) * count)


def exercise(rules, position):
    """Every way into compiled code gives legal moves, and every position on the way passes the check."""
    context = (rules.rule_fields(), format_position(rules, position))
    referee = referee_for(rules)
    assert parse_position(format_position(rules, position), rules)[1] == position, context
    result = solve(rules, position, Budget(nodes=3000, memory_mb=8))
    if result.verdict is Verdict.WINNABLE:
        assert referee.is_won(referee.replay(position, result.moves)), context
    for line in [*rated_moves(rules, position)[:3], first_descent(rules, position)]:
        check_position(rules, referee.replay(position, line))
    return result.verdict


@pytest.mark.parametrize("fuzz_round", ROUNDS)
@pytest.mark.slow
def test_random_rules_and_positions_are_safe(fuzz_round):
    verdicts = Counter()
    for seed in seeds(fuzz_round, 200):
        rules = random_rules(seed)
        assert rules_from_dict(rules_to_dict(rules)) == rules
        assert describe_rules(rules)[0].startswith("Goal: ")
        verdicts[exercise(rules, random_position(rules, seed))] += 1
    assert min(verdicts[Verdict.WINNABLE], verdicts[Verdict.UNWINNABLE]) > 20


@pytest.mark.parametrize("fuzz_round", ROUNDS)
def test_odd_positions_of_the_built_in_games_are_safe(fuzz_round):
    for rules in representative_games():
        for seed in seeds(fuzz_round, 2):
            exercise(rules, random_position(rules, seed))


@pytest.mark.parametrize("fuzz_round", ROUNDS)
@pytest.mark.slow
def test_odd_positions_get_the_verdict_of_exhaustive_search(fuzz_round):
    truths = Counter()
    for seed in seeds(fuzz_round, 150):
        rules = random_rules(seed, most_ranks=4)
        position = random_position(rules, seed)
        truth = can_be_won(rules, position, most_states=150)
        truths[truth] += 1
        if truth is not None:
            verdict = solve(rules, position, Budget(nodes=2_000_000)).verdict
            expected = Verdict.WINNABLE if truth else Verdict.UNWINNABLE
            assert verdict is expected, (seed, rules.rule_fields(), format_position(rules, position))
    assert min(truths[True], truths[False]) > 15
