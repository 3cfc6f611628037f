"""The files in second_format are what the second release wrote. Every release must open them: never write them anew."""

from core.dealing import Deal
from core.game import Game
from core.rules import built_in
from core.store.settings import Settings, load_settings
from tests.support.records import FREECELL, deal, face_up

YUKON = built_in("yukon")

RECORD = "second_format"


def test_the_results_are_all_there_and_replay(opened):
    history = opened.history(newest_first=False)
    assert [(entry.deal_id, entry.summary, entry.verdict) for entry in history] == [
        ("freecell@2", "Won clean", "winnable"),
        ("freecell@3", "Won assisted", "winnable"),
        ("yukon@10", "Lost", "unwinnable"),
        (None, "Won (practice: typed-in position)", "winnable"),
    ]
    assert [opened.finished_game(entry.id).move_count for entry in history] == [entry.moves for entry in history]
    tally = opened.totals_for(FREECELL)
    assert (round(tally.best_seconds), round(tally.unassisted.best_seconds)) == (30, 200)


def test_deals_and_typed_positions_are_still_known(opened):
    assert [deal(opened, number, YUKON).practice for number in (10, 11)] == ["replayed deal", None]
    assert opened.resume_deal(face_up(Game.dealt(YUKON, Deal(11)))).game.cursor == 1


def test_the_saved_games_and_the_settings_are_read(opened):
    assert [(game.deal.number, game.cursor) for game in (opened.resume().game for _ in range(2))] == [(6, 3), (5, 2)]
    assert load_settings() == (Settings(theme="claret", live_verdict=True, keys={"hint": "ctrl+g"}), [])
