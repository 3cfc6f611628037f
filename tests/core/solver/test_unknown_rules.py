"""A rule that no space lists makes the solver slow, and never wrong. CI runs this interpreted too."""

from collections import Counter

import pytest

from core.dealing import Deal
from core.rules import Catalogue, built_in, referee_for, rules_from_dict, rules_to_dict
from core.rules.play.building import BuildReferee
from core.rules.play.safety import safety_of
from core.rules.play.supported_rules import BUILDING
from core.solver import ALL_SHORTCUTS, COMPILED, Budget, Shortcut, Verdict, solve
from core.solver.engine.space import Space
from core.solver.solver import first_descent, rated_moves
from core.solver.spaces.piles.shortcuts import enabled_shortcuts
from core.solver.spaces.registry import LITERAL, plain_strategy_for, strategy_for
from tests.support.building_rules import shrunk
from tests.support.exhaustive import can_be_won, compare_with_exhaustive
from tests.support.inventions import invented
from tests.support.random_games import random_rules

TINY = {
    "klondike": shrunk("klondike", 3, piles=(4, 5), take_back=False),
    "streets-and-alleys": shrunk("streets-and-alleys", 3, piles=(6, 6)),
    "yukon": shrunk("yukon", 3, piles=(5, 7), face_down=(3, 4), take_back=False),
}


@pytest.mark.parametrize("invention", ["a new field", "a new word"])
@pytest.mark.parametrize("game", TINY)
def test_verdicts_are_right_and_differ_from_the_known_games(game, invention):
    known = TINY[game]
    rules = invented(known, invention)
    assert strategy_for(rules, ALL_SHORTCUTS) is LITERAL
    answers, changed = Counter(), 0
    for number in range(1, 400, 2):
        position = referee_for(rules).deal(Deal(number))
        answers += compare_with_exhaustive(rules, [number], choices=[ALL_SHORTCUTS, Shortcut(0)], most_states=300)
        changed += {can_be_won(rules, position, 300), can_be_won(known, position, 300)} == {True, False}
        if answers[True] and answers[False] and changed:
            return
    pytest.fail(f"the rule changed {changed} verdicts, and these came up: {answers}")


def test_no_shortcut_claims_a_new_field_until_it_is_used():
    unused = invented(built_in("klondike"), "a new field at its default")
    assert strategy_for(unused, ALL_SHORTCUTS) is strategy_for(built_in("klondike"), ALL_SHORTCUTS)
    rules = invented(built_in("klondike"))
    assert safety_of(rules) is None
    assert not any(enabled_shortcuts(rules, ALL_SHORTCUTS))
    assert any(enabled_shortcuts(built_in("klondike"), ALL_SHORTCUTS))


@pytest.mark.parametrize(
    "tables",
    [
        {"tableau": {"build": "down alternate wrap"}},
        {"tableau": {"takes_from": ["tableau"]}},
        {"waste": {"gives_to": ["foundations"]}},
        {"waste": {"refill": ["stock"]}},
        {"foundations": {"takes_from": ["tableau"]}},
        {"extra": {"count": 1, "lift": "one"}},
    ],
)
def test_one_change_to_a_set_turns_off_the_specialist_and_the_safe_moves(tables):
    rules = rules_from_dict(rules_to_dict(built_in("klondike")) | {"pile": tables})
    assert strategy_for(rules, ALL_SHORTCUTS) is plain_strategy_for(rules) is not LITERAL
    assert safety_of(rules) is None
    assert not enabled_shortcuts(rules, ALL_SHORTCUTS).keeps_runs


def test_a_full_deck_is_won_and_gets_guesses():
    rules = invented(built_in("fortunes-favor"))
    referee = referee_for(rules)
    position = referee.deal(Deal(2))
    assert referee.is_won(referee.replay(position, solve(rules, position, Budget(nodes=100_000)).moves))
    assert {line[0] for line in rated_moves(rules, position)} <= set(referee.legal_moves(position))
    assert referee.replay(position, first_descent(rules, position)) != position


def test_full_memory_is_no_loss():
    rules = invented(built_in("forty-thieves"))
    result = solve(rules, referee_for(rules).deal(Deal(1)), Budget(memory_mb=1))
    assert (result.verdict, result.obstacle) == (Verdict.UNKNOWN, "its memory is full")


def test_an_interruption_of_the_referee_is_no_loss(monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    rules = invented(TINY["klondike"])
    monkeypatch.setattr(BuildReferee, "candidates", interrupted)
    with pytest.raises(KeyboardInterrupt):
        solve(rules, referee_for(rules).deal(Deal(1)), Budget())


def test_any_game_with_choices_has_a_compiled_space():
    games = [rules for rules in (*Catalogue().games(), *map(random_rules, range(300))) if rules.has_choices]
    assert LITERAL not in {strategy_for(rules, flags) for rules in games for flags in (ALL_SHORTCUTS, Shortcut(0))}


def test_a_misspelt_field_is_no_claim():
    with pytest.raises(TypeError, match="biuld"):
        assert built_in("klondike") in BUILDING.but(tableau_biuld=())


@pytest.mark.skipif(not COMPILED, reason="interpreted searches call any subclass")
def test_a_space_with_no_header_is_refused():
    class Headless(Space):
        def generate(self):
            return 1

    with pytest.raises(TypeError, match=r"Headless needs a \.pxd"):
        Headless(built_in("golf"), 0, 1)
