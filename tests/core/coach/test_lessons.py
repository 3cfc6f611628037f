import pytest

from core.coach.live.lessons import Lessons
from core.dealing import Deal
from core.game import Game
from core.rules import DRAW, built_in, describe_rules, parse_move
from tests.support.catalogue import ALL_GAMES
from tests.support.table import staged


def topics(paragraphs):
    return [paragraph.partition(":")[0] for paragraph in paragraphs]


def test_every_rule_of_every_game_is_told_once():
    for rules in ALL_GAMES:
        game = Game.dealt(rules, Deal(1))
        lessons = Lessons(game)
        told = lessons.opening()
        assert "Goal" in topics(told), rules.id
        for move in game.referee.legal_moves(game.start):
            told += lessons.before(game.start, (move,))
        assert sorted(told + lessons.rest()) == sorted(describe_rules(rules)), rules.id


def test_a_rule_comes_with_the_first_move_that_needs_it():
    game = Game.dealt(built_in("klondike"), Deal(1))
    lessons = Lessons(game)
    assert [topics(lessons.before(game.start, (DRAW,))) for _ in range(2)] == [["Stock"], []]


@pytest.mark.parametrize(
    ("game", "move", "expected"),
    [
        (staged("chessboard", "7D 3S", "2S"), "t1>t2", ["Base", "Wings"]),
        (staged("terrace", "7H"), "t1>f", ["Base", "Columns", "Foundations"]),
        (staged("royal-cotillion", reserves=["AS"]), "r1>f", ["Right wing", "Aces"]),
        (staged("windmill", foundations=["AC"], waste="KS"), "w>f2", ["Stock", "Corners"]),
    ],
)
def test_the_choice_of_a_base_and_each_set_of_piles_have_their_own_lessons(game, move, expected):
    assert topics(Lessons(game).before(game.start, (parse_move(move),))) == expected
