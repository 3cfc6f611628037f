import random
from dataclasses import replace

import pytest

from core.dealing import Deal
from core.game import Game, score_of
from core.game.scoring import ScoreSheet, score_text
from core.rules import DRAW, Area, Catalogue, Transfer, built_in, piles_of
from core.rules.catalogue.fingerprint import fingerprint
from core.rules.model.words import Scoring
from tests.support.records import winning_line


def dealt(name, number=1):
    return Game.dealt(Catalogue().find(name), Deal(number))


def won(name, number=1):
    game = dealt(name, number)
    for move in winning_line(game.rules, game.start):
        game.play([move])
    return game


def wander(game, dice, turns):
    """Random moves, each with the change that it made to the score."""
    for _ in range(turns):
        moves, before = game.referee.legal_moves(game.position), (game.position, score_of(game))
        if moves:
            game.play([move := dice.choice(moves)])
            yield move, *before


def test_each_event_of_standard_scoring():
    worth = {
        (Area.WASTE, Area.TABLEAU): 5,
        (Area.WASTE, Area.FOUNDATION): 10,
        (Area.TABLEAU, Area.FOUNDATION): 10,
        (Area.FOUNDATION, Area.TABLEAU): -15,
        (Area.TABLEAU, Area.TABLEAU): 0,
    }
    met = set()
    for number in range(8):
        game = dealt("klondike", number)
        for move, position, score in wander(game, random.Random(number), 120):
            if isinstance(move, Transfer):
                met.add(way := (move.source.area, move.target.area))
                turned = sum(position.face_down) - sum(game.position.face_down)
                assert score_of(game) == max(score + worth[way] + 5 * turned, 0)
    assert met == worth.keys()


@pytest.mark.parametrize(("name", "costs"), [("klondike", [0, 0, 0, 20, 40]), ("klondike-1", [100, 200])])
def test_what_turning_the_waste_over_costs(name, costs):
    game, lost = dealt(name, 2), []
    for move in winning_line(game.rules, game.start):
        if score_of(game) >= 45:
            break
        game.play([move])
    start, done = score_of(game), ScoreSheet(game).at(0).recycles
    while done + len(lost) < len(costs):
        is_recycle = not game.position.stock
        game.play([DRAW])
        lost += [start - score_of(game)] * is_recycle
    assert lost == [min(cost, start) for cost in costs[done:]] != []


def test_the_clock_costs_points_and_a_quick_win_has_a_bonus():
    timed, plain = won("klondike, timed", 2), score_of(won("klondike", 2), 5000)
    assert [score_of(timed, seconds) - plain for seconds in (9.9, 29, 30, 100.7)] == [0, -4, 23_333 - 6, 7000 - 20]
    timed.go_to(3)
    assert score_of(timed, 10_000) == 0


def test_vegas_stakes_52_and_pays_5_a_card():
    game = won("vegas", 2)
    assert score_of(game) == 208
    game.go_to(0)
    assert score_text(Scoring.VEGAS, score_of(game)) == "-$52"
    draws = [piles_of(built_in(game)).draw for game in ("vegas", "vegas-1")]
    assert [(draw.at_a_time, draw.passes) for draw in draws] == [(3, 3), (1, 1)]


def test_spider_starts_with_500():
    game = won("spider-1")
    assert score_of(game) == 500 - len(game.turns) + 800
    game.go_to(0)
    assert score_of(game) == 500


def test_a_streak_in_tripeaks_grows_and_a_draw_ends_it():
    game, expected, streak = won("tripeaks"), 0, 0
    sheet = ScoreSheet(game)
    for cursor, turn in enumerate(game.turns, 1):
        peaks = [sum(map(bool, game.position_at(at).tableau[:3])) for at in (cursor - 1, cursor)]
        streak = 0 if turn.moves == (DRAW,) else streak + 1
        expected = (
            expected + streak + {(3, 2): 15, (2, 1): 15, (1, 0): 30}.get(tuple(peaks), 0)
            if streak
            else max(expected - 5, 0)
        )
        game.go_to(cursor)
        assert sheet.at(0)[:2] == (expected, streak)
    assert 0 < expected <= 466


def test_golf_counts_the_cards_left_and_goes_under_with_the_stock():
    game = won("golf", 4)
    assert score_of(game) == -len(game.position.stock)
    game.go_to(0)
    assert score_of(game) == 35


@pytest.mark.parametrize("name", ["klondike", "vegas-1", "spider-2", "tripeaks"])
def test_a_sheet_that_has_seen_other_lines_agrees_with_a_fresh_one(name):
    game, dice = dealt(name), random.Random(3)
    sheet = ScoreSheet(game)
    for _ in range(40):
        list(wander(game, dice, dice.randrange(8)))
        assert sheet.at(1) == ScoreSheet(game).at(1)
        game.go_to(max(game.cursor - dice.randrange(5), 0))


def test_a_game_may_have_no_score():
    assert score_of(dealt("freecell")) is None


def test_scoring_is_no_part_of_the_fingerprint():
    klondike = built_in("klondike")
    assert fingerprint(replace(klondike, scoring=Scoring.VEGAS)) == fingerprint(klondike)
