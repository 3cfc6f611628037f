"""The files in fourth_format are what the fourth format wrote. Every release must open them: never write them anew."""

from datetime import date

from core.rules import built_in
from core.store.settings import Settings, load_settings

RECORD = "fourth_format"


def test_scores_and_a_guided_game_are_read(opened):
    scores = opened.totals_for(built_in("vegas")).scores
    assert (scores.best, scores.bankroll) == (208, 156)
    assert (opened.history()[0].practice, opened.totals_for(built_in("golf")).played) == ("guided game", 0)


def test_the_calendar_is_read(opened):
    dealt = {one.event: (deal.number, won and won.score) for one, (deal, won) in opened.challenges.dealt().items()}
    assert dealt == {"tripeaks": (20261229042, 31), "pyramid": (20261229006, None)}


def test_a_missed_puzzle_is_due_on_its_day(opened):
    assert opened.puzzles.counts(date(2026, 12, 31)) == (1, 0, 1)
    (kept,) = opened.puzzles.due(date(2027, 1, 1))
    assert (kept.game.deal.number, kept.game.cursor, kept.misses) == (1018, 17, 1)


def test_favourites_and_a_saved_variant_are_read(opened):
    game = opened.resume().game
    assert opened.favourites.ids() == [game.rules.id, "yukon"]
    assert (game.rules.id, game.rules.scored_by, game.cursor) == ("klondike+draw=2+scoring=timed", "timed", 12)


def test_the_settings_are_read(opened):
    assert load_settings() == (Settings(scores=False, spot_matches=True, keys={"puzzles": "ctrl+g"}), [])
