"""Locks, full disks, read-only folders, newer releases, and files that are replaced under the program."""

import os
import secrets
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from core.solver import Verdict
from core.store.db import connections, database, schema, writer
from core.store.db.connections import StorageError, connect, make_durable, uri_of
from core.store.db.database import FILE_NAME
from core.store.store import Store
from tests.core.store.sampling import parametrize_sampled
from tests.support.disks import contents, full_disk, locked, read_only
from tests.support.lab import eventually
from tests.support.records import KLONDIKE, SMALL, deal, finish, ids_in_progress, lose, move, query, win


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.01)
    monkeypatch.setattr(database, "BRIEF_LOCK_WAIT_SECONDS", 0.01)
    monkeypatch.setattr(writer, "RETRY_SECONDS", 0.01)


def copy_files(source, folder, pattern=f"{FILE_NAME}*"):
    folder.mkdir(exist_ok=True)
    for path in source.glob(pattern):
        shutil.copy(path, folder)


@contextmanager
def with_a_change_in_the_log(folder, change="UPDATE results SET tries = 7"):
    """The files as a kill of a release up to format 5 leaves them."""
    with closing(sqlite3.connect(folder / FILE_NAME, isolation_level=None)) as connection:
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute(change)
        yield


def test_the_record_is_one_file_even_while_it_is_in_use(store):
    move(deal(store, 1))
    assert [path.name for path in store.folder.glob(f"{FILE_NAME}*")] == [FILE_NAME]
    assert query(store.folder / FILE_NAME, "PRAGMA journal_mode") == [("delete",)]


def test_every_change_is_synced_as_macos_needs(store, monkeypatch):
    monkeypatch.setattr(connections, "make_durable", make_durable)
    settings = []
    names = ("fullfsync", "checkpoint_fullfsync", "synchronous")
    store._writer.write(lambda connection: settings.extend(connection.execute(f"PRAGMA {n}").fetchone() for n in names))
    assert settings == [(1,), (1,), (3,)]


@pytest.mark.parametrize("killed", [False, True])
def test_a_newer_release_s_database_is_left_untouched_and_play_is_kept_for_it(bozo_home, tmp_path, killed):
    with Store() as store:
        win(store, 1)
    folder = tmp_path / "newer"
    with with_a_change_in_the_log(bozo_home, f"PRAGMA user_version = {schema.VERSION + 1}"):
        copy_files(bozo_home, folder, f"{FILE_NAME}*" if killed else "nothing")
    if not killed:
        copy_files(bozo_home, folder)
    # The -shm file holds no data: it is where readers, too, note their place in the log.
    before = {name: data for name, data in contents(folder).items() if name.suffix != ".sqlite3-shm"}
    with Store(folder) as older:
        assert "newer release" in older.take_warnings()[0]
        assert win(older, 2).summary == "Won clean"
        for refused in (older.reset, older.back_up, older.require_record):
            with pytest.raises(StorageError, match="newer release"):
                refused()
    assert before.items() <= contents(folder).items()
    query(folder / FILE_NAME, f"PRAGMA user_version = {schema.VERSION}")
    with Store(folder) as later:
        assert later.totals_for(SMALL).won == 2


def test_an_upgrade_by_a_newer_release_during_play_stops_the_writing(store):
    attempt = move(deal(store, 1))
    query(store.folder / FILE_NAME, f"PRAGMA user_version = {schema.VERSION + 1}")
    finish(attempt)
    assert "newer release" in store.take_warnings()[0]
    assert query(store.folder / FILE_NAME, "SELECT count(*) FROM results") == [(0,)]


@parametrize_sampled("killed", [False, True], one_in=2)
@pytest.mark.parametrize("trouble", [read_only, lambda _: full_disk()], ids=["read-only", "full"])
def test_where_nothing_can_be_written_the_record_is_still_read_and_play_goes_on(bozo_home, tmp_path, trouble, killed):
    with Store() as store:
        win(store, 1), move(deal(store, 2), 2)
    folder = tmp_path / "copy"
    copy_files(bozo_home, folder)
    if killed:
        with with_a_change_in_the_log(bozo_home):
            copy_files(bozo_home, folder)
    with trouble(folder), Store(folder) as stuck:
        attempt = stuck.resume()
        cursor, before = attempt.game.cursor, stuck.totals_for(SMALL).won
        finish(attempt)
        assert (cursor, before, stuck.totals_for(SMALL).won) == (2, 1, 2)
        assert [f"cannot be saved in {folder}" in warning for warning in stuck.take_warnings()] == [True]
        assert stuck.secure_play()
    assert stuck.has_lost_play
    with Store(folder) as later:
        assert (later.totals_for(SMALL).won, later.resume().game.cursor, later.take_warnings()) == (1, 2, [])


def test_a_folder_that_cannot_be_made(tmp_path):
    with read_only(tmp_path / "locked"), Store(tmp_path / "locked" / "home") as store:
        win(store, 1)
        assert store.totals_for(SMALL).won == 1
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
        assert (later.totals_for(SMALL).result_kinds, later.resume().game.cursor, later.resume()) == ("cl", 5, None)


@parametrize_sampled("earlier", ["none", "latest format", "fourth_format"], one_in=2)
@pytest.mark.parametrize(
    "trouble", [lambda folder: locked(folder, "EXCLUSIVE"), lambda _: full_disk()], ids=["lock", "full"]
)
def test_trouble_at_the_start_that_passes_is_tried_again_unasked(bozo_home, trouble, earlier):
    if earlier == "fourth_format":
        shutil.copytree(Path(__file__).with_name(earlier), bozo_home)
    elif earlier != "none":
        with Store() as store:
            lose(store, 1, KLONDIKE)
    bozo_home.mkdir(exist_ok=True)
    before = query(bozo_home / FILE_NAME, "SELECT count(*) FROM results")[0][0] if earlier != "none" else 0
    with trouble(bozo_home):
        store = Store(in_background=True)
        win(store, 1)
        eventually(lambda: store.saving_trouble)
    with store:
        eventually(lambda: not store.is_behind)
        assert query(bozo_home / FILE_NAME, "SELECT count(*) FROM results") == [(before + 1,)]
        assert store.saving_trouble is None
    assert not list(bozo_home.glob("unwritten/*"))


def test_a_record_under_an_exclusive_lock_is_still_shown(bozo_home):
    with Store() as store:
        win(store, 1)
    with locked(bozo_home, "EXCLUSIVE"), Store() as store:
        store.require_record()
        assert (store.totals_for(SMALL).won, store.take_warnings()) == (1, [])


@pytest.mark.parametrize("in_background", [False, True])
@parametrize_sampled("kind", ["IMMEDIATE", "EXCLUSIVE"], one_in=2)
def test_play_that_a_lock_keeps_out_is_taken_in_at_the_next_start(bozo_home, kind, in_background):
    with Store() as store:
        move(deal(store, 1)).put_aside()
        move(deal(store, 1, KLONDIKE), 2)
    with locked(bozo_home, kind):
        for number in (2, 3):
            with Store(in_background=in_background) as store:
                finish(store.resume(SMALL) or deal(store, 9)), lose(store, number)
                move(store.resume(KLONDIKE))
                store.favourites.choose("golf", True)
                assert store.secure_play() is None
            assert (store.has_lost_play, "next start takes it in" in store.take_warnings()[-1]) == (False, True)
    for _ in range(2):
        with Store() as store:
            assert (store.totals_for(SMALL).result_kinds, store.favourites.ids()) == ("clcl", ["golf"])
            assert ([save.moves for save in store.saved_games()], store.take_warnings()) == ([4], [])
    assert not list(bozo_home.glob("unwritten/*"))


def test_play_that_is_waiting_survives_a_kill_and_is_left_to_its_copy_until_then(bozo_home, tmp_path):
    with Store(in_background=True) as store:
        with locked(bozo_home):
            win(store, 1)
            store.secure_play()
            copy_files(bozo_home, tmp_path / "killed")
            copy_files(bozo_home / "unwritten", tmp_path / "killed" / "unwritten", "*")
            with Store() as other:
                assert other.history() == []
        eventually(lambda: not store.is_behind)
    with Store(tmp_path / "killed") as later:
        assert later.totals_for(SMALL).won == 1


def test_a_backup_that_is_copied_into_place_after_a_kill_is_whole(fill, bozo_home, tmp_path):
    """A log that is left from the old file must not be applied to the new one, and must be to its own."""
    fill(tmp_path / "long", 120)
    with Store() as store:
        win(store, 1)
    # Two backups must be told apart as well as two records.
    for folder in (bozo_home, tmp_path / "long"):
        with Store(folder) as store:
            store.back_up().replace(folder / FILE_NAME)
    with closing(connect(bozo_home / FILE_NAME)) as connection:
        # With no syncing the journal is valid at once, as it is in the middle of a commit.
        connection.executescript("PRAGMA synchronous = OFF; BEGIN; PRAGMA user_version = 6; DELETE FROM results")
        for name in ("journal", "own journal"):
            copy_files(bozo_home, tmp_path / name)
    with with_a_change_in_the_log(bozo_home):
        for name in ("log", "own log"):
            copy_files(bozo_home, tmp_path / name)
    for name in ("journal", "log"):
        shutil.copy(tmp_path / "long" / FILE_NAME, tmp_path / name)
        with Store(tmp_path / name) as store, Store(tmp_path / f"own {name}") as own:
            assert (len(store.history(limit=200)), store.take_warnings()) == (120, [])
            assert (len(own.history()), list(own.folder.glob("damaged-*"))) == (1, [])
    assert query(tmp_path / "own log" / FILE_NAME, "SELECT tries FROM results", "PRAGMA journal_mode") == [
        (7,),
        ("delete",),
    ]


@pytest.mark.parametrize("is_reset", [False, True])
def test_an_older_release_s_log_takes_results_away_only_after_a_reset(fill, bozo_home, tmp_path, is_reset):
    """The backups of those releases ask for a log too, so their header does not tell them from the record."""
    fill(bozo_home, 120)
    killed = tmp_path / "killed"
    with with_a_change_in_the_log(bozo_home, "DELETE FROM results WHERE id > 1"):
        copy_files(bozo_home, killed)
    if is_reset:
        os.utime(killed / FILE_NAME, (1, 1))
        copy_files(bozo_home / "backups", killed / "backups", "*")
    with Store(killed) as store:
        assert len(store.history(limit=200)) == (1 if is_reset else 120)
    assert [path.name for path in killed.glob(f"{FILE_NAME}*")] == [FILE_NAME]


@pytest.mark.parametrize("plays_on", [False, True])
@pytest.mark.parametrize("replace", [os.replace, shutil.copyfile])
def test_a_record_that_a_sync_tool_replaces_gains_this_run_s_play(fill, bozo_home, tmp_path, replace, plays_on):
    fill(tmp_path / "long", 120)
    with Store(in_background=True) as store:
        win(store, 1)
        attempt = move(deal(store, 2, KLONDIKE))
        attempt.put_aside()
        eventually(lambda: not store.is_behind)
        replace(tmp_path / "long" / FILE_NAME, bozo_home / FILE_NAME)
        if plays_on:
            move(store.resume(KLONDIKE) or deal(store, 3)), win(store, 4)
    with Store() as store:
        assert len(store.history(limit=200)) == 121 + plays_on
        assert "klondike" in ids_in_progress(store)


def test_an_earlier_copy_that_overwrites_the_record_costs_no_favourite_or_saved_game(bozo_home):
    with Store(in_background=True) as store:
        earlier = store.back_up()
        store.favourites.choose("golf", True)
        move(deal(store, 2, KLONDIKE)).put_aside()
        eventually(lambda: not store.is_behind)
        shutil.copyfile(earlier, bozo_home / FILE_NAME)
    with Store() as store:
        assert (store.favourites.ids(), ids_in_progress(store)) == (["golf"], {"klondike"})


def test_results_that_another_window_has_reset_are_not_put_back(store):
    with Store(in_background=True) as playing:
        win(playing, 1)
        eventually(lambda: not playing.is_behind)
        store.reset()
        lose(playing, 2)
    assert store.totals_for(SMALL).result_kinds == "l"


def test_a_verdict_is_not_given_to_another_result_that_has_taken_its_id(bozo_home, tmp_path):
    with Store(tmp_path / "other") as other:
        lose(other, 2, KLONDIKE)
    with Store() as store:
        lose(store, 1, KLONDIKE)
        (unjudged,) = store.unjudged()
        shutil.copyfile(tmp_path / "other" / FILE_NAME, bozo_home / FILE_NAME)
        store.record_verdict(unjudged.id, Verdict.UNWINNABLE)
        assert [(line.deal.number, line.verdict) for line in store.history()] == [(2, Verdict.UNKNOWN)]


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\files\home\my games\1.lock"), "file:////files/home/my%20games/1.lock"),
        (PureWindowsPath(r"C:\Users\Zoë\50%#1"), "file:///C:/Users/Zo%C3%AB/50%25%231"),
        (PurePosixPath("/home/me/why?"), "file:///home/me/why%3F"),
    ],
)
def test_a_uri_has_no_host(path, uri):
    assert uri_of(path) == uri


@pytest.mark.skipif(os.name != "posix", reason="makes a link")
def test_an_older_record_opens_in_a_folder_that_cannot_share_memory(bozo_home):
    shutil.copytree(Path(__file__).with_name("fourth_format"), bozo_home)
    (bozo_home / f"{FILE_NAME}-shm").symlink_to("nowhere/at/all")
    with Store() as store:
        win(store, 2)
        assert (store.take_warnings(), store.is_behind) == ([], False)


def test_a_lock_that_cannot_be_tested_counts_as_held_and_is_reported(store, monkeypatch):
    move(deal(store, 1))
    monkeypatch.setattr("core.store.db.locks.connect", lambda path, options: connect(path / "inside", options))
    with Store() as other:
        assert (other.resume(), other.resume()) == (None, None)
        (warning,) = other.take_warnings()
        assert "1.lock cannot be read (unable to open" in warning


@pytest.mark.skipif("BOZO_TEST_SHARE" not in os.environ, reason="needs a folder such as \\\\server\\share")
def test_a_real_share():
    folder = Path(os.environ["BOZO_TEST_SHARE"], secrets.token_hex(4))
    with Store(folder) as store, Store(folder) as other:
        move(deal(store, 1))
        assert (other.resume(), other.take_warnings(), store.take_warnings()) == (None, [], [])
    with Store(folder) as later:
        assert later.resume().game.cursor == 1
