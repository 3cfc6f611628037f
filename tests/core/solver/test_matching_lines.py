"""What the matching spaces find in whole games, and the lines that they show."""

from dataclasses import replace
from itertools import pairwise

import pytest

from core.dealing import Deal
from core.rules import DISCARD, Area, Catalogue, Rules, Transfer, referee_for
from core.solver import ALL_SHORTCUTS, COMPILED, Budget, Verdict, solve
from core.solver.solver import rated_moves
from core.solver.spaces.matching.lower import DISCARD_AT_ONCE
from core.solver.spaces.matching.neighbour import BACKWARD
from core.solver.spaces.matching.pairing import ENDLESS_PASSES
from core.solver.spaces.registry import space_for
from tests.support.exhaustive import after_random_play, can_be_won
from tests.support.searches import searched

GAMES = {rules.id: rules for rules in Catalogue().games() if rules.family != "build"}


def wins(game, deals):
    referee = referee_for(GAMES[game])
    starts = [referee.deal(Deal(number)) for number in deals]
    found = [(start, solve(referee.rules, start, Budget(nodes=20_000)).moves) for start in starts]
    assert any(moves for _, moves in found)
    return [(start, moves) for start, moves in found if moves]


@pytest.mark.parametrize(
    "fields",
    [
        {"ranks": 5, "piles": (5, 5, 5, 4), "start": "ace-of-spades", "wrap": True},
        {"ranks": 5, "piles": (4, 4, 4, 4, 4), "wrap": True},
        {"ranks": 2, "piles": (2, 2, 3), "start": "card"},
        {"ranks": 4, "shape": "peaks", "rows": 5, "start": "card", "wrap": True},
    ],
)
def test_playing_backwards_wins_exactly_the_deals_that_can_be_won(fields):
    rules, answers = Rules(family="match", **fields), set()
    referee = referee_for(rules)
    for number in range(40):
        position = after_random_play(rules, number, number % 4)
        if (truth := can_be_won(rules, position, 500)) is None:
            continue
        search = searched(space_for(rules, ALL_SHORTCUTS), position, BACKWARD)
        assert (search.found, search.exhausted) == (truth, not truth), number
        if truth:
            moves = search.space.literal_moves(position, search.choices())
            assert referee.is_won(referee.replay(position, moves))
        answers.add(truth)
    assert answers == {True, False}


def test_endless_passes_refute_exactly_the_deals_that_more_passes_cannot_save():
    rules = Rules(family="match", ranks=4, remove="total", total=5, shape="peaks", rows=4, stock="waste")
    answers = set()
    for number in range(30):
        position = after_random_play(rules, number, number % 5)
        if (truth := can_be_won(replace(rules, passes="unlimited"), position, 300)) is not None:
            assert searched(space_for(rules, ALL_SHORTCUTS), position, ENDLESS_PASSES).exhausted == (not truth), number
            answers.add(truth)
    assert answers == {True, False}


@pytest.mark.parametrize("game", GAMES)
def test_every_rated_move_is_legal_and_there_is_one_whenever_the_rules_allow_a_move(game):
    rules = GAMES[game]
    referee = referee_for(rules)
    for number in range(6):
        position = after_random_play(rules, number, 5 * number)
        lines = rated_moves(rules, position)
        assert bool(lines) == bool(referee.legal_moves(position))
        assert all(referee.replay(position, line) != position for line in lines)


def test_a_card_goes_to_a_cell_only_to_play_the_one_beneath():
    parkings = 0
    for _, moves in wins("worm-hole", range(1, 9)):
        for move, following in pairwise(moves):
            if move.target.area is Area.CELL:
                assert (following.source, following.target.area) == (move.source, Area.FOUNDATION)
                parkings += 1
    assert parkings


def test_no_card_goes_from_space_to_space_in_aces_up():
    for _, moves in wins("aces-up", range(1, 21 if COMPILED else 6)):
        for move, following in pairwise(moves):
            if isinstance(move, Transfer) and isinstance(following, Transfer) and following.target != DISCARD:
                assert following.source != move.target


@pytest.mark.parametrize("number", [585, 651, 1312])
def test_aces_up_can_need_a_beaten_card_to_be_kept(number):
    rules = Rules(family="match", remove="lower", ranks=5, piles=(1, 1, 1, 1), stock="across")
    position = referee_for(rules).deal(Deal(number))
    assert searched(space_for(rules, ALL_SHORTCUTS), position, DISCARD_AT_ONCE).exhausted
    assert solve(rules, position, Budget(nodes=10**6)).verdict == Verdict.WINNABLE
