"""The files in third_format are what the third format wrote. Every release must open them: never write them anew."""

from core.cards import parse_cards
from core.rules import UNSEEN
from core.store.settings import Settings, load_settings
from tests.support.records import KLONDIKE
from tests.support.reviews import notes_with

RECORD = "third_format"


def test_a_count_of_mistakes_stands_until_the_game_has_been_graded_by_its_chances(opened):
    whole = opened.finished_game(1)
    opened.save_review(whole, notes_with(whole, 1).up_to(1))
    assert (opened.totals_for(KLONDIKE).mistakes, opened.totals_for(KLONDIKE).accuracy) == ((2,), None)
    assert (opened.ungraded().id, opened.ungraded({2}).id) == (2, 1)
    opened.save_review(whole, notes_with(whole, 1))
    assert (opened.totals_for(KLONDIKE).mistakes, opened.ungraded({2})) == ((1,), None)


def test_games_of_real_cards_keep_their_names_and_their_open_question(opened):
    assert len(opened.finished_game(3).unnamed) == 15
    game = opened.resume().game
    assert [pile[-1] for pile in game.shown.tableau] == list(parse_cards("2C JS KD QD JH 6D KH"))
    assert (game.shown.waste, len(game.questions)) == ((*parse_cards("10S"), UNSEEN, UNSEEN), 2)


def test_the_settings_are_read(opened):
    assert load_settings() == (Settings(theme="light", proven_hints=True, keys={"outlook": "ctrl+o"}), [])
