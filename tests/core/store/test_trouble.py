"""Damaged and newer databases, read-only folders and full disks."""

import random
import shutil
import sqlite3
import sys
from contextlib import closing
from unittest.mock import Mock

import pytest

from core.rules import DRAW, Catalogue
from core.store import Store, database, schema
from core.store.database import FILE_NAME
from core.store.folders import own_games_folder
from core.store.transactions import StorageError
from tests.support.disks import contents, full_disk, read_only
from tests.support.records import KLONDIKE, SMALL, deal, fill, finish, lose, move, play, query, win

PAGE = 4096


def use_everything(store):
    if attempt := store.resume():
        attempt.put_aside()
    store.statistics(), store.unjudged(3), store.last_rules()
    for entry in store.history(limit=1000)[::100]:
        store.finished_game(entry.id)
    win(store, 77)


def another_programs(path):
    path.unlink()
    query(path, "CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b"These are not the bytes of a database." * 200),
        lambda path: path.write_bytes(bytes(16) + path.read_bytes()[16:]),
        lambda path: path.write_bytes(path.read_bytes()[: 5 * PAGE]),
        lambda path: path.write_bytes(path.read_bytes()[:PAGE].ljust(path.stat().st_size, b"\xff")),
        lambda path: query(path, "DROP TABLE saves"),
        another_programs,
    ],
    ids=["text", "header", "cut short", "pages", "table gone", "another program's"],
)
def test_a_damaged_database_is_set_aside_and_the_player_told_where(bozo_home, damage):
    fill(bozo_home, 50)
    damage(bozo_home / FILE_NAME)
    damaged = (bozo_home / FILE_NAME).read_bytes()
    with Store() as store:
        use_everything(store)
        (aside,) = bozo_home.glob("damaged-*.sqlite3")
        assert str(aside) in store.take_warnings()[0]
    assert aside.read_bytes() == damaged
    with Store() as store:
        assert (store.tally_for(SMALL).won, store.take_warnings()) == (1, [])


def test_a_second_damaged_database_does_not_overwrite_the_first(bozo_home):
    bozo_home.mkdir()
    for text in ("first" * 100, "second" * 100):
        (bozo_home / FILE_NAME).write_text(text)
        Store().close()
    assert {path.read_text()[:5] for path in bozo_home.glob("damaged-*.sqlite3")} == {"first", "secon"}


def spoil_a_page_of_results(path):
    data = bytearray(path.read_bytes())
    page = data.index(b"100000500 random") // PAGE * PAGE
    data[page : page + PAGE] = bytes(PAGE)
    path.write_bytes(data)


def test_a_damaged_file_that_cannot_be_moved_is_left_whole_for_the_next_start(bozo_home, monkeypatch):
    """As on Windows, while another copy has it open."""
    fill(bozo_home, 1000)
    spoil_a_page_of_results(bozo_home / FILE_NAME)
    with monkeypatch.context() as patch, Store() as store:
        patch.setattr("pathlib.Path.replace", Mock(side_effect=PermissionError(13, "Sharing violation")))
        assert store.history(limit=1000) == []
        assert "cannot be replaced (sharing violation)" in store.take_warnings()[0]
    with Store() as store:
        assert 900 < len(store.history(limit=1000)) < 1000


@pytest.mark.skipif(sys.platform == "win32", reason="a file that another copy has open cannot be moved")
def test_damage_found_during_play_costs_only_the_results_on_the_bad_page(bozo_home):
    fill(bozo_home, 1000)
    spoil_a_page_of_results(bozo_home / FILE_NAME)
    with Store() as store, Store() as other:
        mine, theirs = move(deal(store, 1)), move(deal(other, 2))
        recovered = len(store.history(limit=1000))
        assert 900 < recovered < 1000
        assert store.take_warnings()[1].endswith(f"{recovered}.")
        finish(mine), finish(theirs)
    assert len(list(bozo_home.glob("damaged-*.sqlite3"))) == 1
    with Store() as store:
        assert (store.tally_for(SMALL).won, store.resume(), store.take_warnings()) == (2, None, [])


def zero_the_page_of_games(path):
    data = path.read_bytes()
    path.write_bytes(data[:PAGE] + bytes(PAGE) + data[2 * PAGE :])


def test_results_and_saves_outlive_the_rows_of_their_games(bozo_home):
    fill(bozo_home, 2000)
    with Store() as store:
        move(deal(store, 2, KLONDIKE), 3)
        before = store.tallies()
    zero_the_page_of_games(bozo_home / FILE_NAME)
    with Store() as store:
        assert store.tallies() == before
        assert store.take_warnings()[1] == "Saved games recovered: 1. Results recovered: 2,000."
        assert store.tally_for(KLONDIKE) == before["klondike"]
        assert store.finished_game(2000).move_count == store.resume().game.cursor * 5


@pytest.mark.parametrize("root", ["sqlite_master", "results", "records"])
def test_rows_outlive_the_page_that_leads_to_them_and_deleted_ones_stay_deleted(bozo_home, root):
    fill(bozo_home, 600)
    path = bozo_home / FILE_NAME
    with Store() as store:
        # Its moves run on over several pages.
        play(deal(store, 2, KLONDIKE), [DRAW] * 2500).abandon()
        move(deal(store, 3, KLONDIKE), 3)
        if root != "sqlite_master":
            query(path, "PRAGMA secure_delete = OFF", "DELETE FROM records WHERE result < 200")
            query(path, "PRAGMA secure_delete = OFF", "DELETE FROM results WHERE id < 200")
    before = [query(path, f"SELECT * FROM {table}") for table in schema.TABLES]
    [(page,)] = query(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{root}'") or [(1,)]
    data = path.read_bytes()
    path.write_bytes(data[: (page - 1) * PAGE] + bytes(PAGE) + data[page * PAGE :])
    with Store() as store:
        assert store.finished_game(store.history()[0].id).move_count == 2500
        assert store.take_warnings()[1].endswith(f"{len(before[2])}.")
    assert [query(path, f"SELECT * FROM {table}") for table in schema.TABLES] == before


def test_results_keep_a_record_of_their_own_when_their_rules_are_lost_too(bozo_home):
    own_games_folder().mkdir(parents=True)
    for name in ("kept", "edited", "removed"):
        (own_games_folder() / f"{name}.toml").write_text('parent = "klondike"\ndraw = 2')
    with Store() as store:
        for rules in Catalogue(own_games_folder()).own_games():
            lose(store, len(rules.id), rules)
    (own_games_folder() / "removed.toml").unlink()
    (own_games_folder() / "edited.toml").write_text('parent = "klondike"\ndraw = 4')
    zero_the_page_of_games(bozo_home / FILE_NAME)
    with Store() as store:
        assert {game: tally.lost for game, tally in store.tallies().items()} == {"kept": 1, "edited": 1, "removed": 1}
        assert [store.tally_for(rules).lost for rules in Catalogue(own_games_folder()).own_games()] == [0, 1]
        use_everything(store)


def test_no_random_damage_stops_play(tmp_path):
    fill(tmp_path / "sound", 60)
    with Store(tmp_path / "sound") as store:
        move(deal(store, 1), 3)
    sound = (tmp_path / "sound" / FILE_NAME).read_bytes()
    dice = random.Random(8)
    for trial in range(60):
        data = bytearray(sound)
        for _ in range(dice.choice([3, 30, 300])):
            data[dice.randrange(100, len(data))] = dice.randrange(256)
        (tmp_path / str(trial)).mkdir()
        (tmp_path / str(trial) / FILE_NAME).write_bytes(data)
        with Store(tmp_path / str(trial)) as store:
            use_everything(store)
            assert store.tally_for(SMALL).won == 1


def copy_as_if_killed(store, folder):
    """The files as they are while open, with the latest changes still in the log."""
    folder.mkdir()
    for path in store.folder.glob(f"{FILE_NAME}*"):
        shutil.copy(path, folder)


@pytest.mark.parametrize("killed", [False, True])
def test_a_newer_release_s_database_is_left_untouched(store, tmp_path, killed):
    win(store, 1)
    query(store.folder / FILE_NAME, f"PRAGMA user_version = {schema.VERSION + 1}")
    if not killed:
        store.close()
    copy_as_if_killed(store, tmp_path / "newer")

    def kept():
        # The -shm file holds no data: it is where readers, too, note their place in the log.
        return {
            name: data
            for name, data in contents(tmp_path / "newer").items()
            if name.suffix not in (".sqlite3-shm", ".lock")
        }

    before = kept()
    with Store(tmp_path / "newer") as older:
        assert "newer release" in older.take_warnings()[0]
        assert win(older, 2).summary == "Won clean"
        with pytest.raises(StorageError):
            older.reset()
    assert kept() == before


def test_an_upgrade_by_a_newer_release_during_play_stops_the_writing(store):
    attempt = move(deal(store, 1))
    query(store.folder / FILE_NAME, f"PRAGMA user_version = {schema.VERSION + 1}")
    finish(attempt)
    assert "newer release" in store.take_warnings()[0]
    assert query(store.folder / FILE_NAME, "SELECT count(*) FROM results") == [(0,)]


@pytest.mark.parametrize("killed", [False, True])
@pytest.mark.parametrize("trouble", [read_only, lambda _: full_disk()], ids=["read-only", "full"])
def test_where_nothing_can_be_written_the_record_is_still_read_and_play_goes_on(store, tmp_path, trouble, killed):
    win(store, 1), move(deal(store, 2), 2)
    if not killed:
        store.close()
    folder = tmp_path / "copy"
    copy_as_if_killed(store, folder)
    with trouble(folder), Store(folder) as stuck:
        attempt = stuck.resume()
        cursor, before = attempt.game.cursor, stuck.tally_for(SMALL).won
        finish(attempt)
        warnings = stuck.take_warnings()
    assert (cursor, before, attempt.summary) == (2, 1, "Won clean")
    assert [f"cannot be saved in {folder}" in warning for warning in warnings] == [True]
    with Store(folder) as later:
        assert (later.tally_for(SMALL).won, later.resume().game.cursor, later.take_warnings()) == (1, 2, [])


def test_a_folder_that_cannot_be_made(tmp_path):
    with read_only(tmp_path / "locked"), Store(tmp_path / "locked" / "home") as store:
        win(store, 1)
        assert store.tally_for(SMALL).won == 1
        assert ["permission denied" in warning for warning in store.take_warnings()] == [True]


def test_a_disk_that_fills_during_play_loses_nothing_once_there_is_room(store):
    attempt = move(deal(store, 1))
    with full_disk():
        finish(attempt), lose(store, 2)
        move(deal(store, 3, KLONDIKE), 4).put_aside()
        resumed = store.resume(KLONDIKE)
        warnings = store.take_warnings()
    assert ["cannot be saved" in warning for warning in warnings] == [True]
    move(resumed)
    assert store.take_warnings() == ["Saving works again, and nothing was lost."]
    store.close()
    with Store() as later:
        assert (later.tally_for(SMALL).standings, later.resume().game.cursor, later.resume()) == ("cl", 5, None)


def test_a_database_that_another_program_has_locked(monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.001)
    with Store() as store, closing(sqlite3.connect(store.folder / FILE_NAME)) as other:
        other.execute("BEGIN IMMEDIATE")
        win(store, 1)
        assert "locked" in store.take_warnings()[0]
        other.rollback()
    with Store() as store:
        assert store.tally_for(SMALL).won == 1
