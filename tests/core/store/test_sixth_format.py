"""The files in sixth_format are what the sixth format wrote. Every release must open them: never write them anew."""

from core.rules import UNSEEN, built_in
from core.rules.play.view import observe
from core.store.settings import Settings, load_settings
from core.store.tables.counting import Origin

RECORD = "sixth_format"


def test_results_of_the_same_second_keep_their_order(opened):
    assert [(line.game.id, line.outcome) for line in opened.history()] == [("klondike", "lost"), ("freecell", "won")]


def test_the_cards_that_were_seen_before_a_restart_are_known(opened):
    game = opened.resume(built_in("golf")).game
    assert (game.cursor, observe(game).position.stock.count(UNSEEN)) == (1, 1)


def test_a_typed_position_without_a_move_is_in_progress(opened):
    attempt = opened.resume(built_in("yukon"))
    assert (attempt.progress.origin, attempt.begun) == (Origin.TYPED_IN, False)


def test_favourites_and_settings_are_read(opened):
    assert (opened.favourites.ids(), load_settings()) == (["golf"], (Settings(theme="light", suit_letters=True), []))
