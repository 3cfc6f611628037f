"""Each mechanic beyond plain building, on tiny decks: perft, and every shortcut on and off against the referee."""

from collections import Counter

import pytest

from core.game.auto_play import automatic_moves
from core.rules import Rules, built_in, referee_for
from core.rules.spec.fields import FIELD_SPECS
from core.rules.spec.values import Either, OneOf
from core.solver import Shortcut
from core.solver.spaces.registry import plain_strategy_for, strategy_for
from tests.support.building_rules import shrunk
from tests.support.catalogue import EVERYTHING
from tests.support.exhaustive import (
    ROUNDS,
    after_random_play,
    can_be_won,
    compare_with_exhaustive,
    compare_with_plain_search,
)
from tests.support.perft import compare_lines
from tests.support.random_games import random_position, random_rules

SEEDS = 12 if EVERYTHING else 4
_BUILDING = {"family": "build", "decks": 1}
MECHANICS = {
    "foundations in any suit": _BUILDING | {"foundation_build": "any"},
    "suits that never matter": _BUILDING | {"foundation_build": "any", "build": "any", "take_back": False},
    "foundations in alternate colours": _BUILDING | {"foundation_build": "alternate"},
    "osmosis": _BUILDING | {"foundation_build": "osmosis", "start": "card"},
    "no building": _BUILDING | {"build": "none"},
    "a card that must be placed": _BUILDING | {"must_place": True, "build": "none", "stock": "waste"},
    "a cap": _BUILDING | {"cap": 3},
    "three suits": _BUILDING | {"suits": 3},
    "fellows": _BUILDING | {"start": "fellows"},
    "kings that swap": _BUILDING | {"sink_kings": "swap"},
    "play on the deal": _BUILDING | {"play_on_deal": True},
    "open reserves": _BUILDING | {"open_reserves": True, "reserves": (3,)},
    "a stock for the reserves": _BUILDING | {"stock": "reserves"},
    "refills from the stock": _BUILDING | {"refill": "stock", "stock": "across"},
    "endless redeals": _BUILDING | {"redeals": "unlimited", "stock": "none"},
    **{
        f"a redeal by {how}": _BUILDING | {"redeals": 1, "redeal": how, "stock": "none"}
        for how in ("columns", "rows", "sweeps", "shuffle")
    },
    "listed foundations": _BUILDING | {"ranks": 3, "foundations": ("2 to 3", "2S to 3", "2 to 3 x2", "A to A x4")},
    "foundations to choose from": _BUILDING | {"ranks": 3, "foundations": ("A to 3 x2", "3 down to A", "2 to 3 by 2")},
    "a gallery": _BUILDING | {"ranks": 3, "gallery": ("2 to 3",), "foundations": ("A to A x4",), "build": "none"},
    "groups": {"family": "match", "ranks": 4, "remove": "groups", "groups": ("A 3", "2 2")},
    "groups in suit": {"family": "match", "ranks": 4, "remove": "groups", "groups": ("A 2 3", "4"), "same_suit": True},
    "groups of different suits": {
        "family": "match",
        "ranks": 4,
        "remove": "groups",
        "groups": ("A 2 of different suits", "3 3 4 4 of different suits"),
    },
    "the top card or a whole pile": _BUILDING | {"lift": "top-or-pile"},
    "a grid": {"family": "match", "shape": "grid", "stock": "gaps", "columns": 3, "slots": 6, "close_up": "on-draw"},
    "a grid that closes": {"family": "match", "shape": "grid", "columns": 3, "slots": 6, "close_up": "at-once"},
    "fours": {"family": "match", "remove": "four", "stock": "across", "redeals": 1, "ranks": 2},
    "gaps": {"family": "gaps", "redeals": 0},
    "gaps with a shuffle": {"family": "gaps", "redeals": 1},
    "a short row": {"family": "row", "stock": "none", "row_cards": 6},
}
# Small relatives of the built-in games, in which the shortcuts that wait for a mechanic have the most to do.
RELATIVES = {
    "la-belle-lucie": shrunk("la-belle-lucie", 4, piles=(6, 5, 5), redeals=1),
    "cruel": shrunk("cruel", 5, piles=(6, 5, 5)),
    "indefatigable": shrunk("indefatigable", 4, piles=(6, 6), redeals=1),
    "grandfather": shrunk("grandfather", 3, piles=(5, 7), face_down=(3, 5), redeals=1, spaces="none"),
    "sir-tommy": shrunk("sir-tommy", 5, piles=(0,)),
    "lady-betty": shrunk("lady-betty", 3, piles=(0, 0)),
    "calculation": shrunk(
        "calculation", 5, piles=(0,), foundations=tuple(f"{'A234'[n]}C to 5 by {n + 1}" for n in range(4))
    ),
    "auld-lang-syne": shrunk("auld-lang-syne", 4, piles=(0, 0, 0)),
    "captive-queens": shrunk("captive-queens", 4, foundations=("2 down to A",) * 4 + ("3 to 4",) * 4, passes=1),
    "bristol": shrunk("bristol", 4, piles=(4,), reserves=(0, 0)),
    "osmosis": shrunk("osmosis", 4, reserves=(3, 3), passes=2),
    "shamrocks": shrunk("shamrocks", 3, piles=(4, 4, 4), cap=4, take_back=False),
    "american-toad": shrunk("american-toad", 4, piles=(1, 1), reserves=(14,)),
    "acme": shrunk("acme", 4, piles=(1,), reserves=(3,)),
}


@pytest.mark.parametrize("fuzz_round", ROUNDS)
@pytest.mark.parametrize("mechanic", MECHANICS)
def test_perft(mechanic, fuzz_round):
    lines = 0
    for seed in range(SEEDS * fuzz_round, SEEDS * (fuzz_round + 1)):
        rules = random_rules(seed, 6, **MECHANICS[mechanic])
        kind = strategy_for(rules, Shortcut(0)) if rules.family == "row" else plain_strategy_for(rules)
        for position in (random_position(rules, seed), after_random_play(rules, seed, seed % 3)):
            lines += compare_lines(kind.space(rules, Shortcut(0)), position, 30)
    assert lines >= 2 * SEEDS


@pytest.mark.parametrize("fuzz_round", ROUNDS)
@pytest.mark.parametrize("mechanic", MECHANICS)
def test_verdicts_with_each_shortcut_on_and_off(mechanic, fuzz_round):
    answers = Counter()
    for seed in range(40 * fuzz_round, 40 * fuzz_round + 40):
        rules = random_rules(seed, 3 if MECHANICS[mechanic]["family"] == "build" else 5, **MECHANICS[mechanic])
        answers += compare_with_exhaustive(rules, (seed,), 6, most_states=100)
        if answers[True] + answers[False] == (8 if EVERYTHING else 4):
            break
    assert answers[True] + answers[False] >= 4


@pytest.mark.parametrize("fuzz_round", ROUNDS)
@pytest.mark.parametrize("game", RELATIVES)
@pytest.mark.slow
def test_small_relatives_are_won_and_lost_as_with_no_shortcut(game, fuzz_round):
    deals = range(60 * fuzz_round, 60 * fuzz_round + 60)
    answers = compare_with_plain_search(RELATIVES[game], deals, 20_000)
    assert answers["winnable"] and answers["unwinnable"]
    assert compare_with_exhaustive(RELATIVES[game], deals[:4], most_states=300).total() == 4


@pytest.mark.parametrize("fuzz_round", ROUNDS)
@pytest.mark.slow
def test_auto_play_loses_no_win(fuzz_round):
    kept = 0
    building = [fixed for fixed in MECHANICS.values() if fixed["family"] == "build"]
    for seed, fixed in enumerate(building * 10, 1000 * fuzz_round):
        rules = random_rules(seed, 3, **fixed)
        referee, before = referee_for(rules), after_random_play(rules, seed, seed % 5)
        if automatic := automatic_moves(referee, before):
            after = can_be_won(rules, referee.replay(before, automatic), 150)
            assert after is not False or not can_be_won(rules, before, 600), (rules.rule_fields(), before)
            kept += bool(after)
    assert kept > 8


@pytest.mark.slow
def test_the_fuzzer_comes_to_every_field_and_every_word():
    seen = {item for seed in range(1200) for item in random_rules(seed).rule_fields().items()}
    for name, spec in FIELD_SPECS.items():
        if name in built_in("klondike").rule_fields() or len(spec.families) < 5:
            assert {value for field, value in seen if field == name} - {getattr(Rules, name)}, name
            kinds = (spec.kind.first, spec.kind.second) if isinstance(spec.kind, Either) else (spec.kind,)
            words = {(name, word) for kind in kinds if isinstance(kind, OneOf) for word in kind.choices}
            assert words <= seen
