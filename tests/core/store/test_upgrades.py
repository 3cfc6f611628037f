"""Older databases are upgraded in one transaction, after a backup, whatever else is going on."""

import os
import shutil
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from core.dealing import Deal
from core.game import Game
from core.rules import built_in
from core.solver import Verdict
from core.store import codec
from core.store.db import database, migrations, schema
from core.store.db.database import FILE_NAME
from core.store.db.locks import InstanceLock
from core.store.store import Store
from tests.support.disks import contents, full_disk, read_only
from tests.support.records import FREECELL, SMALL, deal, face_up, finish, first_rows, lose, move, query, win

YUKON = built_in("yukon")
FIRST_RESULTS = 8


@pytest.fixture
def old(bozo_home):
    shutil.copytree(Path(__file__).with_name("first_format"), bozo_home)
    return bozo_home / FILE_NAME


def version(path):
    return query(path, "PRAGMA user_version")[0][0]


def add_step(monkeypatch, step):
    monkeypatch.setitem(migrations.STEPS, schema.VERSION + 1, step)
    monkeypatch.setattr(schema, "VERSION", schema.VERSION + 1)


def add_column(connection):
    connection.execute("ALTER TABLE results ADD COLUMN luck INTEGER")


def test_an_upgrade_keeps_every_row_and_leaves_one_backup_of_the_old_file(old):
    before = first_rows(old)
    for _ in range(2):
        Store().close()
    (backup,) = old.parent.glob("backups/format-*")
    assert (version(backup), first_rows(backup)) == (1, before)
    assert (version(old), first_rows(old)) == (schema.VERSION, before)


def test_a_new_column_does_not_make_an_old_file_look_damaged(old, monkeypatch):
    add_step(monkeypatch, add_column)
    with Store() as store:
        win(store, 1)
        assert (len(store.history()), store.take_warnings()) == (FIRST_RESULTS + 1, [])
    with closing(sqlite3.connect(old)) as upgraded, closing(schema.empty_database()) as new:
        assert schema.definition(upgraded) == schema.definition(new)
    assert query(old, "SELECT count(luck) FROM results") == [(0,)]


def test_an_old_file_that_is_damaged_is_recovered_in_its_own_format(old, monkeypatch):
    add_step(monkeypatch, add_column)
    data = old.read_bytes()
    old.write_bytes(data[:4096] + bytes(4096) + data[8192:])
    with Store() as store:
        assert (len(store.history()), store.totals_for(FREECELL).won) == (FIRST_RESULTS, 2)


def test_an_upgrade_that_fails_is_taken_back_whole(old, monkeypatch):
    def fail(connection):
        connection.execute("DELETE FROM results")
        if connection.execute("PRAGMA database_list").fetchone()[2]:
            connection.execute("SELECT no_such_thing")

    before = first_rows(old)
    add_step(monkeypatch, fail)
    with Store() as store:
        win(store, 1)
        assert "no_such_thing" in store.take_warnings()[0]
    assert (version(old), first_rows(old)) == (1, before)
    assert len(list((old.parent / "backups").iterdir())) == 1


def die_in_the_first_step():
    def step(connection):
        if connection.execute("DELETE FROM results").rowcount:
            os.kill(os.getpid(), signal.SIGKILL)

    migrations.STEPS[2] = step
    Store()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*use of fork")
def test_a_kill_in_the_middle_of_a_step_loses_nothing(old):
    before = first_rows(old)
    if not (child := os.fork()):
        try:
            die_in_the_first_step()
        finally:
            os._exit(1)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL
    assert (version(old), first_rows(old)) == (1, before)
    Store().close()
    assert (version(old), first_rows(old)) == (schema.VERSION, before)


def test_while_another_copy_upgrades_the_record_is_read_and_the_step_is_not_made_twice(old, monkeypatch):
    with closing(sqlite3.connect(old, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        with Store(in_background=True) as store:
            attempt = move(store.resume())
            assert len(store.history()) == FIRST_RESULTS
            schema.upgrade(other, schema.VERSION)
            monkeypatch.setitem(migrations.STEPS, 2, lambda connection: connection.execute("DELETE FROM results"))
            other.execute("COMMIT")
    assert not list(old.parent.glob("backups/format-*"))
    with Store() as store:
        assert (len(store.history()), store.resume().game.turns) == (FIRST_RESULTS, attempt.game.turns)
        assert len(store.saved_games()) == 2


def test_an_older_release_that_is_playing_goes_on_saving_until_it_leaves(old, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.01)
    older = InstanceLock(old.parent, print)
    query(old, f"UPDATE saves SET seat = {older.acquire()}")
    with Store() as store:
        win(store, 1)
        assert "an older release is playing" in store.take_warnings()[0]
        assert (version(old), len(store.history())) == (1, FIRST_RESULTS + 1)
        older.release()
        lose(store, 2)
        assert (version(old), store.totals_for(SMALL).result_kinds) == (schema.VERSION, "cl")


def test_what_waited_for_an_older_release_is_saved_on_leaving(old):
    older = InstanceLock(old.parent, print)
    query(old, f"UPDATE saves SET seat = {older.acquire()}")
    with Store(in_background=True) as store:
        win(store, 1)
        assert version(old) == 1
    older.release()
    with Store() as store:
        assert store.totals_for(SMALL).won == 1


@pytest.mark.parametrize("trouble", [read_only, lambda _: full_disk()], ids=["read-only", "full"])
def test_an_old_file_that_cannot_be_written_is_shown_and_left_as_it_is(old, trouble):
    before = contents(old.parent)[Path(FILE_NAME)]
    with trouble(old.parent), Store() as store:
        assert (len(store.history()), store.resume().game.cursor) == (FIRST_RESULTS, 2)
        assert "cannot be saved" in store.take_warnings()[0]
    assert old.read_bytes() == before


def test_there_is_no_upgrade_without_a_backup(old):
    (old.parent / "backups").write_text("a file in the way")
    with Store() as store:
        win(store, 1)
        assert "no backup can be made" in store.take_warnings()[0]
        assert len(store.history()) == FIRST_RESULTS + 1
    assert version(old) == 1


def test_a_typed_copy_with_its_cards_face_up_is_another_deal(store):
    real = lose(store, 10, YUKON).game
    finish(store.start(face_up(real)))
    assert [entry.verdict for entry in store.history()] == [Verdict.WINNABLE, Verdict.UNKNOWN]


def test_a_start_is_known_by_all_that_decides_its_play():
    klondike, clock = built_in("klondike"), built_in("clock")
    start, hours = Game.dealt(klondike, Deal(1)).start, Game.dealt(clock, Deal(1)).start
    changes = [{}, {"pass_number": 2}, {"face_down": (0,) * 7}, {"base": 5}, {"compared": True}]
    numbers = [codec.layout_number(klondike, start._replace(**change)) for change in changes]
    numbers += [codec.layout_number(clock, hours._replace(discard=turned)) for turned in ((0, 1), (1, 0))]
    assert len(set(numbers)) == len(numbers)


def test_a_verdict_that_the_first_format_gave_to_the_wrong_deal_is_withdrawn(bozo_home, monkeypatch):
    with monkeypatch.context() as first_release:
        first_release.setattr(codec, "layout_number", codec.cards_number)
        with Store() as store:
            real = lose(store, 10, YUKON).game
            finish(store.start(face_up(real)))
            move(store.start(face_up(Game.dealt(YUKON, Deal(11)))))
            lose(store, 12, YUKON)
            store.record_verdict(store.history()[0].id, Verdict.WINNABLE)
            assert store.totals_for(YUKON).result_kinds == "wpw"
    rows = first_rows(bozo_home / FILE_NAME)
    with closing(schema.empty_database(1)) as first, closing(sqlite3.connect(bozo_home / FILE_NAME)) as file:
        for (table, names), table_rows in zip(schema.column_names(first).items(), rows, strict=True):
            first.executemany(schema.insertion(table, names), table_rows)
        first.backup(file)
    with Store() as store:
        assert store.totals_for(YUKON).result_kinds == "lpw"
        assert [unjudged.start for unjudged in store.unjudged(5)] == [real.start]
        practice = [deal(store, number, YUKON).practice for number in (10, 11, 12)]
        assert practice == ["replayed deal", None, "replayed deal"]
        assert store.resume_deal(face_up(Game.dealt(YUKON, Deal(11)))).begun
