"""Gaps gives up only where exhaustive search of the literal rules finds no win."""

from collections import Counter

import pytest

from core.cards import SUIT_NAMES
from core.rules import Rules, referee_for
from core.solver import ALL_SHORTCUTS, Shortcut
from core.solver.engine.space import EXACT
from core.solver.spaces.gaps.space import GapsSpace
from tests.support.catalogue import EVERYTHING
from tests.support.exhaustive import ROUNDS, after_random_play, can_be_won
from tests.support.searches import seeds

GAMES = {"any two": {}, "twos move": {"twos_move": True}, "a suit to a row": {"row_suits": tuple(SUIT_NAMES)}}


def gives_up(rules, position, shortcuts=ALL_SHORTCUTS):
    space = GapsSpace(rules, shortcuts)
    space.load(position, EXACT)
    return not space.rated_moves()


@pytest.mark.parametrize("fuzz_round", ROUNDS)
@pytest.mark.parametrize("game", GAMES)
def test_no_winnable_position_is_given_up(game, fuzz_round):
    answers = Counter()
    for seed in seeds(fuzz_round, 1000, 250):
        rules = Rules(family="gaps", ranks=3 + seed % 5, redeals=0, **GAMES[game])
        position = after_random_play(rules, seed, seed % 13)
        if referee_for(rules).legal_moves(position) and gives_up(rules, position):
            assert not gives_up(rules, position, ALL_SHORTCUTS & ~Shortcut.DEAD_ENDS)
            answers[can_be_won(rules, position)] += 1
    assert not answers[True]
    assert answers[False] > (30 if EVERYTHING else 5)


def test_nothing_is_given_up_while_a_redeal_is_left():
    last, before = (Rules(family="gaps", ranks=6, redeals=redeals) for redeals in (0, 1))
    stuck = [position for seed in range(200) if gives_up(last, position := after_random_play(last, seed, 6))]
    assert stuck
    assert not any(gives_up(before, position) for position in stuck)
