"""Automatic backups, and those that a player writes and restores."""

import os
import shutil
import time
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from unittest.mock import Mock

import pytest

from core.errors import BadInputError
from core.store.db import backups as backup_folder
from core.store.db import database, schema
from core.store.db.backups import read_backup
from core.store.db.connections import StorageError
from core.store.db.database import FILE_NAME
from core.store.store import Store
from tests.core.store.sampling import parametrize_sampled
from tests.support.disks import contents, full_disk
from tests.support.records import KLONDIKE, SMALL, deal, lose, move, query, win

FORMATS = [f"{number}_format" for number in ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")]


def results_in(path):
    with read_backup(path) as backup:
        return backup.results


def test_a_short_record_is_backed_up_after_every_run_that_changed_it(bozo_home):
    Store().close()
    assert backup_folder.listed(bozo_home) == []
    for number in (1, 2):
        with Store(in_background=True) as store:
            win(store, number)
        assert [results_in(path) for path in backup_folder.listed(bozo_home)][:1] == [number]
    os.utime(bozo_home / FILE_NAME, (1, 1))
    before = contents(bozo_home / "backups")
    Store().close()
    assert contents(bozo_home / "backups") == before


def test_a_long_record_is_backed_up_once_a_day(bozo_home, monkeypatch):
    monkeypatch.setattr(database, "_SMALL_BYTES", 0)
    for number in (1, 2, 3):
        with Store() as store:
            win(store, number)
    (backup,) = backup_folder.listed(bozo_home)
    assert results_in(backup) == 1
    os.utime(backup, (time.time() - backup_folder.DAY_SECONDS,) * 2)
    Store().close()
    assert results_in(backup_folder.listed(bozo_home)[0]) == 3


def test_old_automatic_backups_are_thinned_out_and_no_others(bozo_home, monkeypatch):
    (bozo_home / "backups").mkdir(parents=True)
    others = {"records-20200101-000000.sqlite3", "automatic-mine.sqlite3"}
    for name in others:
        (bozo_home / "backups" / name).touch()
    with closing(schema.empty_database()) as record:
        for days in range(0, 120, 10):
            for hour in (9, 21):
                stamp = f"{date(2030, 1, 1) + timedelta(days):%Y%m%d}-{hour:02}0000"
                monkeypatch.setattr("core.store.files.time", Mock(strftime=Mock(return_value=stamp)))
                backup_folder.keep(record, bozo_home, backup_folder.AUTOMATIC)
    days = ("0220", "0322", "0401", "0411", "0421")
    assert {path.name for path in (bozo_home / "backups").iterdir()} == others | {
        f"automatic-2030{day}-210000.sqlite3" for day in days
    }


@parametrize_sampled("name", FORMATS, one_in=5)
def test_a_record_of_any_format_can_be_restored_and_the_old_one_brought_back(store, tmp_path, name):
    fixture = Path(__file__).with_name(name)
    before = contents(fixture)
    with Store(shutil.copytree(fixture, tmp_path / "expected")) as expected:
        wanted = expected.statistics(), expected.history(), expected.saved_games(), expected.favourites.ids()
    lose(store, 77), move(deal(store, 78)).put_aside()
    mine = store.statistics(), store.history(), store.saved_games(), store.favourites.ids()
    path = fixture / FILE_NAME
    for state in (wanted, mine):
        with read_backup(path) as backup:
            path = store.restore(backup)
        saves = [save._replace(owner=None) for save in state[2]]
        assert (store.statistics(), store.history(), store.saved_games(), store.favourites.ids()) == (
            *state[:2],
            saves,
            state[3],
        )
    assert contents(fixture) == before


def test_the_game_on_the_table_outlasts_a_restore_without_being_doubled(store):
    attempt = move(deal(store, 1, KLONDIKE))
    path = store.back_up()
    move(attempt), win(store, 1)
    with read_backup(path) as backup:
        store.restore(backup)
    move(attempt).put_aside()
    assert ([save.moves for save in store.saved_games()], store.history()) == ([3], [])


def test_a_backup_replaces_only_an_earlier_backup_and_only_whole(store, tmp_path):
    win(store, 1)
    path = store.back_up(tmp_path / "mine")
    win(store, 2)
    with full_disk(room=5000), pytest.raises(StorageError):
        store.back_up(path)
    assert (results_in(path), results_in(store.back_up(path)), results_in(store.back_up(tmp_path))) == (1, 2, 2)
    (tmp_path / "notes.txt").write_text("my notes")
    query(path, f"PRAGMA user_version = {schema.VERSION + 1}")
    before = contents(tmp_path)
    refused = {"notes.txt": "no backup", "mine": "newer", store.folder / FILE_NAME: "itself", "no/such": "no folder"}
    for name, cause in refused.items():
        with pytest.raises(BadInputError, match=cause):
            store.back_up(tmp_path / name)
    assert contents(tmp_path) == before


def test_a_backup_is_not_replaced_by_a_record_with_fewer_games(store, tmp_path):
    win(store, 1)
    path = store.back_up(tmp_path / "old computer")
    with Store(tmp_path / "new computer") as empty, pytest.raises(BadInputError, match="merge it first"):
        empty.back_up(path)
    assert results_in(path) == 1


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (Path.unlink, "cannot be read"),
        (lambda path: path.write_text(""), "is not a backup"),
        (lambda path: path.write_text("game,won\n" * 100), "is not a backup"),
        (lambda path: (path.unlink(), path.mkdir()), "is not a backup"),
        (lambda path: (path.unlink(), query(path, "CREATE TABLE recipes (name)")), "is not a backup"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "damaged"),
        (lambda path: query(path, "DROP TABLE puzzles"), "damaged"),
        (lambda path: query(path, "UPDATE results SET marks = x'00'"), "damaged"),
        (lambda path: query(path, "PRAGMA user_version = 99"), "newer release"),
    ],
)
def test_a_file_that_is_no_sound_record_is_refused_with_the_cause(store, tmp_path, spoil, cause):
    win(store, 1, SMALL)
    spoil(store.back_up(tmp_path / "backup"))
    with pytest.raises(BadInputError, match=cause):
        read_backup(tmp_path / "backup")
