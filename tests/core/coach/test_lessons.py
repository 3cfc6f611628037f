from core.coach.live.lessons import Lessons
from core.dealing import Deal
from core.game import Game
from core.rules import DRAW, built_in, describe_rules
from tests.support.catalogue import ALL_GAMES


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
