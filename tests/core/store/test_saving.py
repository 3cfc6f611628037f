import random
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from core.dealing import Deal, Shuffle
from core.folders import config_folder, data_folder, own_games_folder
from core.game import Game
from core.rules import Catalogue
from core.solver import Verdict
from core.store.db.database import FILE_NAME
from core.store.store import Store
from tests.support.catalogue import representative_games
from tests.support.records import KLONDIKE, SMALL, deal, lose, move, win


def whole(game):
    return game.rules, game.rules.name, game.deal, game.start, game.turns, game.cursor


def test_games_of_many_kinds_resume_exactly_with_their_undo_history():
    dice = random.Random(1)
    games = [
        Game.dealt(rules, Deal(7, shuffle=Shuffle("riffle", 5), start="reversed"))
        for rules in representative_games(kinds=slice(0, None, 2))
    ]
    with Store() as store:
        for game in games:
            attempt = store.start(game)
            while len(game.turns) < 12 and (moves := game.referee.legal_moves(game.position)):
                game.play([dice.choice(moves)], auto_play=True)
            game.undo()
            attempt.save()
    with Store() as store:
        for game in games:
            assert whole(store.resume(game.rules).game) == whole(game)
        assert (store.resume(), store.take_warnings()) == (None, [])


def test_a_position_from_the_middle_of_a_game_resumes_as_a_start(store):
    dice = random.Random(2)
    for rules in representative_games(kinds=slice(1, None, 2)):
        game = Game.dealt(rules, Deal(3))
        while len(game.turns) < 15 and (moves := game.referee.legal_moves(game.position)):
            game.play([dice.choice(moves)])
        store.start(Game(rules, game.position)).put_aside()
        resumed = store.resume(rules).game
        assert resumed.referee.legal_moves(resumed.start) == game.referee.legal_moves(game.position)
        assert (resumed.start.tableau, resumed.start.stock) == (game.position.tableau, game.position.stock)


@pytest.mark.parametrize("edit", ['parent = "spider"', None])
def test_a_save_survives_an_edit_or_removal_of_its_rules_file(store, edit):
    path = own_games_folder() / "mine.toml"
    path.parent.mkdir()
    path.write_text('parent = "klondike"\ndraw = 2')
    attempt = move(deal(store, 1, Catalogue(path.parent).find("mine")), 3)
    attempt.put_aside()
    path.write_text(edit) if edit else path.unlink()
    assert whole(store.resume().game) == whole(attempt.game)


def test_the_latest_game_comes_first(store):
    assert (store.resume(), store.played_games(), store.recent_games()) == (None, [], [])
    move(deal(store, 1, KLONDIKE)).put_aside()
    move(deal(store, 1)).put_aside()
    assert store.recent_games() == ["small", "klondike"]
    store.resume(KLONDIKE).put_aside()
    assert store.resume().game.rules == store.played_games()[0].rules == KLONDIKE


def test_a_new_deal_displaces_only_a_save_without_a_move(store):
    move(deal(store, 1)).put_aside()
    deal(store, 2).put_aside()
    deal(store, 3).put_aside()
    assert [store.resume().game.deal.number for _ in range(2)] == [1, 3]
    assert store.resume() is None


def test_a_begun_game_comes_before_an_untouched_deal_of_a_second_copy():
    with Store() as second, Store() as first:
        move(deal(first, 1))
        deal(second, 2), deal(second, 3, KLONDIKE)
    with Store() as store:
        store.resume(SMALL).put_aside()
        assert store.resume().game.deal.number == 1


def test_every_saved_game_is_listed_and_can_be_had_by_its_line_or_its_deal(store):
    for number in (1, 2, 3):
        move(deal(store, number, KLONDIKE), number).put_aside()
    saves = store.saved_games()
    assert [(save.name, save.deal.number, save.moves) for save in saves] == [("Klondike", n, n) for n in (3, 2, 1)]
    assert store.resume_saved(saves[1]).game.cursor == 2
    assert store.resume_saved(saves[1]) is None
    assert store.resume_deal(Game.dealt(KLONDIKE, Deal(1))).game.cursor == 1
    assert store.resume_deal(Game.dealt(KLONDIKE, Deal(4))) is None


def test_verdicts_are_kept_until_their_moves_are_replaced(store):
    attempt = move(deal(store, 1), 3)
    for cursor in range(4):
        attempt.keep_verdict(cursor, Verdict.WINNABLE if cursor < 3 else Verdict.UNWINNABLE)
    attempt.game.go_to(1)
    attempt.put_aside()
    attempt = store.resume()
    assert attempt.verdicts[3] is Verdict.UNWINNABLE
    assert move(attempt).verdicts == {0: Verdict.WINNABLE, 1: Verdict.WINNABLE}


def test_finished_games_keep_their_moves(store):
    games = [win(store, 1).game, lose(store, 2, KLONDIKE).game]
    kept = [store.finished_game(entry.id) for entry in store.history(newest_first=False)]
    assert list(map(whole, kept)) == list(map(whole, games))
    assert store.finished_game(99) is None


@pytest.mark.parametrize("damage", ["turns = 'f1>t9'", "start = 'nonsense'", "verdicts = '[1]'", "deal = 'x y z w'"])
def test_a_save_that_cannot_be_replayed_is_kept_and_reported_once(store, damage):
    move(deal(store, 1, KLONDIKE)).put_aside()
    move(deal(store, 2)).put_aside()
    with closing(sqlite3.connect(store.folder / FILE_NAME, isolation_level=None)) as database:
        database.execute(f"UPDATE saves SET {damage} WHERE deal LIKE '2 %'")
        assert store.resume().game.rules == KLONDIKE
        assert ["cannot be resumed" in warning for warning in store.take_warnings()] == [True]
        assert (store.resume(SMALL), store.take_warnings()) == (None, [])
        assert database.execute("SELECT count(*) FROM saves").fetchone() == (2,)


def test_folders(monkeypatch, bozo_home):
    assert (data_folder(), config_folder(), own_games_folder()) == (bozo_home, bozo_home, bozo_home / "games")
    monkeypatch.setenv("BOZO_HOME", "")
    assert data_folder().name == config_folder().name == "bozo-solitaire"


def test_a_folder_may_have_any_name(tmp_path):
    folder = tmp_path / "50% #1 é&mode=rw"
    with Store(folder) as first, Store(folder) as second:
        move(deal(first, 1))
        assert (second.resume(), first.take_warnings(), second.take_warnings()) == (None, [], [])


def test_settings_and_folders_do_not_load_sqlite():
    check = "import sys, core.store.settings; sys.exit('sqlite3' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
