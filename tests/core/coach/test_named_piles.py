"""The coach in games whose sets of piles differ, with refills and with a base that the player chooses."""

import pytest

from core.cards import format_card, parse_cards
from core.coach.analysis import carried
from core.coach.deals.winnable import find_winnable_deal
from core.coach.fair import advise, finish
from core.coach.puzzles.finding import puzzle_from_loss
from core.coach.review import wording
from core.coach.review.game_review import GameReview
from core.coach.steps import foreseeable, split_step, stock_cycles
from core.dealing import Deal
from core.game import Game
from core.notation import parse_moves
from core.rules import DRAW, built_in, observe, referee_for, rules_from_dict
from core.solver import Budget, Verdict
from tests.support.catalogue import EVERYTHING
from tests.support.coaching import PATIENT, UNHURRIED, until_done
from tests.support.exhaustive import can_be_won
from tests.support.random_games import random_named_rules
from tests.support.table import staged

HASTY = {"quick": Budget(nodes=2000), "advice": Budget(nodes=300), "fallback_hint": Budget(nodes=60)}


def moves(text):
    return tuple(parse_moves(text))


def small_games(count):
    """Small enough to be searched to the end."""
    return [Game.dealt(random_named_rules(seed, 3), Deal(seed)) for seed in range(count * (3 if EVERYTHING else 1))]


@pytest.mark.parametrize(
    "name",
    [
        "windmill",
        *(pytest.param(name, marks=pytest.mark.slow) for name in ("terrace", "royal-cotillion", "chessboard")),
    ],
)
async def test_a_winnable_deal_is_won_by_the_hints_and_by_auto_solve(table, name):
    rules = built_in(name)
    found = finish(find_winnable_deal(rules, "any", Deal(1), UNHURRIED))
    at = table(Game.dealt(rules, found.deal))
    at.coach.conversation.analysis.lines.add(at.game.start, found.moves)
    assert (await at.press("winnable")).startswith("Yes")
    assert len(await at.follow_hints(most=60)) == 60
    await at.press("auto_solve")
    at.on_yes()
    await at.settled()
    assert at.game.is_won


@pytest.mark.slow
async def test_in_random_games_hints_end_and_verdicts_reviews_and_puzzles_are_true(table):
    at, lost = table(staged("golf"), limits=HASTY), 0
    for game in small_games(8):
        at.open(game)
        assert len(await at.follow_hints(most=300)) < 300
        review = GameReview(game, PATIENT, lambda: None)
        review.resume()
        await until_done(review.grading)
        await until_done(review.judging)
        for cursor, verdict in enumerate(review.verdicts()):
            review.game.go_to(cursor)
            assert wording.remarks(review, str, format_card).first
            truth = can_be_won(game.rules, game.position_at(cursor), 300)
            assert truth is None or verdict is Verdict.UNKNOWN or truth == (verdict is Verdict.WINNABLE)
        lost += review.final_verdict is Verdict.UNWINNABLE
        puzzle = finish(puzzle_from_loss(game))
        for answer in (*puzzle.right, *puzzle.wrong) if puzzle else ():
            after = game.referee.replay(puzzle.game.position, answer)
            assert can_be_won(game.rules, after, 3000) in (None, answer in puzzle.right)
    assert lost > 1


@pytest.mark.parametrize(
    ("game", "line"),
    [
        (staged("windmill", "2S", "3S", *["9D"] * 6, foundations=["AC"], waste="KS", stock="QD JD"), "t1>f1 t2>f1"),
        (staged("windmill", "2S", *["9D"] * 7, foundations=["AC"], waste="KS", stock="QD JD"), "w>f2 t1>f1"),
        (staged("terrace", "7H", "7D", waste="KS", stock="QD JD 3S 4S 5S 6S 2H 3H 4H 9D"), "t1>f t2>f"),
    ],
    ids=["a refill empties the waste", "a move empties the waste", "the choice of a base fills the columns"],
)
def test_a_line_stops_where_a_card_is_turned_for_the_player(game, line):
    assert foreseeable(game.referee, observe(game).position, moves(line)) == moves(line)[:1]


def test_a_line_stops_where_a_cell_is_refilled_from_the_stock():
    cells = {"area": "cell", "count": 1, "deal": 1, "refill": ["stock"]}
    rules = rules_from_dict({"name": "Refilled", "piles": [1, 1], "stock": "waste", "pile": {"cells": cells}})
    start = referee_for(rules).deal(Deal(1))
    game = Game(rules, start._replace(cells=(parse_cards("AS"),), tableau=(parse_cards("2S"), parse_cards("3S"))))
    assert foreseeable(game.referee, observe(game).position, moves("c1>f t1>f")) == moves("c1>f")


def test_the_base_is_chosen_before_a_free_stock_is_looked_through():
    fields = {"name": "Choice", "stock": "waste", "passes": "unlimited", "start": "opening-choice"}
    columns = {"deal": [1, 1], "build": "down alternate wrap"}
    game = Game.dealt(rules_from_dict(fields | {"pile": {"columns": columns}}), Deal(1))
    advice = finish(advise(game.rules, observe(game), Budget(nodes=300)))
    assert advice.moves[0] != DRAW
    assert game.referee.replay(game.start, advice.moves).foundations != game.start.foundations


def test_a_carried_line_keeps_its_choice_of_foundation():
    centre, corner = "AC 2C 3C 4C 5C 6C 7C", "KH QH JH 10H 9H"
    old, new = (staged("windmill", "8S", foundations=homes) for homes in ([centre, corner], [centre, "", corner]))
    for line, expected in (("t1>f2", "t1>f3"), ("t1>f", "t1>f1")):
        assert carried(old.referee, old.start, moves(line), new.start, must_win=False) == moves(expected)


def test_a_carried_line_uses_only_a_space_of_the_same_set():
    sets = {"up": {"deal": [26], "build": "up any"}, "down": {"deal": [13, 13], "build": "down any"}}
    referee = referee_for(rules_from_dict({"name": "Both ways", "pile": sets}))
    start, cards = referee.deal(Deal(1)), parse_cards("5S 6S")
    old, new = (start._replace(tableau=piles) for piles in (((), (), cards), ((), cards, ())))
    assert carried(referee, old, moves("t3>t2 t3>t2"), new, must_win=False) == moves("t2>t3 t2>t3")


def test_a_step_has_a_move_even_where_a_run_could_lead_to_a_like_position():
    game = staged("forty-thieves", "9S 8S 7S", "9S")
    assert split_step(game.referee, game.start, moves("t1>t3")).step == moves("t1>t3")


def test_drawing_is_not_free_while_an_empty_pile_waits_for_the_card():
    fields = {"name": "Waiting", "piles": [1, 1], "stock": "waste", "passes": "unlimited"}
    referee = referee_for(rules_from_dict(fields | {"pile": {"tableau": {"refill": ["waste"]}}}))
    start = referee.deal(Deal(1))
    assert stock_cycles(referee, start)
    assert not stock_cycles(referee, start._replace(tableau=(start.tableau[0], ())))
