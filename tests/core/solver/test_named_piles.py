"""Games of named piles against the referee: the same lines of play, and the same verdicts with every shortcut."""

from collections import Counter

import pytest

from core.dealing import Deal
from core.game.auto_play import automatic_moves
from core.rules import built_in, piles_of, referee_for, rules_from_dict, rules_to_dict
from core.rules.play.safety import safety_of
from core.solver import ALL_SHORTCUTS, Budget, Shortcut, solve
from core.solver.spaces.registry import LITERAL, plain_strategy_for, strategy_for
from tests.support.catalogue import EVERYTHING
from tests.support.exhaustive import (
    ROUNDS,
    after_random_play,
    can_be_won,
    compare_with_exhaustive,
    compare_with_plain_search,
)
from tests.support.perft import compare_lines
from tests.support.random_games import random_named_rules, random_position


def seeds(fuzz_round):
    count = 300 if EVERYTHING else 80
    return range(fuzz_round * count, (fuzz_round + 1) * count)


@pytest.mark.parametrize("fuzz_round", ROUNDS)
def test_perft(fuzz_round):
    lines = 0
    for seed in seeds(fuzz_round):
        rules = random_named_rules(seed, 3 + seed % 5)
        assert plain_strategy_for(rules) is not LITERAL
        for position in (after_random_play(rules, seed, seed % 15), random_position(rules, seed)):
            lines += compare_lines(plain_strategy_for(rules).space(rules, Shortcut(0)), position, 40)
    assert lines > 1000


@pytest.mark.parametrize("fuzz_round", ROUNDS)
def test_verdicts_are_those_of_exhaustive_search(fuzz_round):
    answers = Counter()
    for seed in seeds(fuzz_round):
        answers += compare_with_exhaustive(random_named_rules(seed, 3), (seed // 2,), 6, [ALL_SHORTCUTS], 150)
    assert min(answers[True], answers[False]) > 5


@pytest.mark.parametrize("fuzz_round", ROUNDS)
@pytest.mark.slow
def test_larger_games_are_won_and_lost_as_with_no_shortcut(fuzz_round):
    answers = Counter()
    for seed in seeds(fuzz_round):
        answers += compare_with_plain_search(random_named_rules(seed, 4 + seed % 3), range(seed, seed + 3), 10_000)
    assert min(answers["winnable"], answers["unwinnable"]) > 20


@pytest.mark.parametrize("fuzz_round", ROUNDS)
def test_auto_play_loses_no_win(fuzz_round):
    played = 0
    for seed in seeds(fuzz_round):
        rules = random_named_rules(seed, 3)
        referee, before = referee_for(rules), after_random_play(rules, seed, seed % 5)
        if automatic := automatic_moves(referee, before):
            after = can_be_won(rules, referee.replay(before, automatic), 150)
            assert after is not False or not can_be_won(rules, before, 600), (rules.rule_fields(), before)
            played += 1
    assert played


def test_no_card_goes_home_at_once_if_the_refill_would_empty_a_reserve_that_must_be_dealt_to():
    fields = {"ranks": 3, "piles": [0, 0, 5], "reserves": [3], "start": "card", "build": "suit", "refill": "reserve"}
    dealing = {"stock": "across", "deal_to_spaces": False, "pile": {"stock": {"deals_to": ["reserves"]}}}
    rules = rules_from_dict(fields | dealing)
    assert safety_of(rules) is None
    assert compare_with_exhaustive(rules, range(1200, 1220), 6, [ALL_SHORTCUTS], 300)[True]


@pytest.mark.parametrize("game", ["terrace", "chessboard"])
def test_a_search_that_jumps_between_bases_gives_lines_that_replay(game):
    rules = built_in(game)
    results = [solve(rules, referee_for(rules).deal(Deal(number)), Budget(nodes=20_000), False) for number in range(12)]
    assert [result.obstacle for result in results] == [""] * 12
    assert any(result.verdict == "winnable" for result in results)


@pytest.mark.parametrize("game", ["klondike", "freecell", "spider-1", "yukon", "canfield-strict", "forty-thieves"])
def test_a_game_is_searched_alike_whether_its_piles_are_named_or_not(game):
    short = built_in(game)
    named = rules_from_dict(
        rules_to_dict(short)
        | {
            "piles": [],
            "layout": [],
            "face_down": "none",
            "pile": {"columns": {"deal": short.piles, "face_down": short.face_down}},
        }
    )
    assert {rule.name for rule in piles_of(named).tableau} == {"columns"}
    assert strategy_for(named, ALL_SHORTCUTS) is strategy_for(short, ALL_SHORTCUTS)
    position = referee_for(named).deal(Deal(3))
    assert position == referee_for(short).deal(Deal(3))
    one, other = (solve(rules, position, Budget(nodes=20_000), False) for rules in (short, named))
    assert (one.verdict, one.effort.nodes) == (other.verdict, other.effort.nodes)
