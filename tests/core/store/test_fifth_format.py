"""The files in fifth_format are what the fifth format wrote. Every release must open them: never write them anew."""

from core.rules import built_in
from core.store.settings import Settings, load_settings

RECORD = "fifth_format"


def test_results_under_the_corrected_rules_are_read(opened):
    assert [opened.totals_for(built_in(game)).won for game in ("american-toad", "gay-gordons")] == [1, 1]
    assert [opened.finished_game(line.id).is_won for line in opened.history()] == [False, True, True]


def test_a_save_has_its_own_scoring(opened):
    (save,) = (save for save in opened.saved_games() if save.game_id == "mine")
    attempt = opened.resume_saved(save)
    assert (attempt.game.rules.scored_by, attempt.game.cursor, attempt.progress.unlisted) == ("vegas", 3, True)
    assert opened.history()[0].scoring == "standard"


def test_spotted_matches_are_read(opened):
    assert opened.resume(built_in("bozo")).progress.spotting == {0: "passed", 1: "imagined", 2: "spotted", 3: "missed"}


def test_the_settings_are_read(opened):
    assert load_settings() == (Settings(four_colour=True, spot_matches=True, keys={"hint": "ctrl+alt+x"}), [])
