"""A store that writes in the background makes its caller wait for no lock, and loses nothing to one."""

import sqlite3
from contextlib import closing, contextmanager

import pytest

from core.store import Store, database
from core.store.database import FILE_NAME
from tests.support.disks import stalled_disk
from tests.support.lab import eventually
from tests.support.records import KLONDIKE, SMALL, deal, finish, lose, move, win


@contextmanager
def locked(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@pytest.fixture
def endless_wait(monkeypatch):
    """A caller that waited for the lock would never come back."""
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 10**6)


@pytest.mark.usefixtures("endless_wait")
def test_play_goes_on_under_a_lock_and_is_written_once_it_goes(bozo_home):
    with Store() as store:
        move(deal(store, 1, KLONDIKE), 2)
    with Store(in_background=True) as store:
        with locked(bozo_home):
            move(store.resume(), 3).put_aside()
            win(store, 1), lose(store, 2)
            assert deal(store, 1).practice == "replayed deal"
            assert [(save.game_id, save.moves) for save in store.saved_games()] == [("klondike", 5)]
            move(store.resume(KLONDIKE))
            assert (store.history(), store.is_behind) == ([], True)
        eventually(lambda: not store.is_behind)
        assert (store.tally_for(SMALL).standings, store.take_warnings()) == ("cl", [])
    with Store() as store:
        assert [(save.game_id, save.moves) for save in store.saved_games()] == [("klondike", 6)]


def test_a_disk_that_hangs_holds_up_no_move_or_deal_and_a_replay_is_still_known(bozo_home, monkeypatch):
    with Store() as store:
        move(deal(store, 2))
    with Store(in_background=True) as store:
        attempt = deal(store, 1)
        with stalled_disk(monkeypatch):
            finish(attempt)
            win(store, 2)
            assert not store.catch_up()
    with Store() as store:
        assert store.tally_for(SMALL).standings == "cp"


def test_a_lock_that_lasts_is_shown_and_one_that_outlasts_the_program_is_reported(bozo_home, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.01)
    store = Store(in_background=True)
    with locked(bozo_home):
        win(store, 1)
        assert eventually(lambda: store.saving_trouble) == "database is locked"
        store.close()
    assert store.take_warnings() == [f"Your latest play could not be saved in {bozo_home} (database is locked)."]


@pytest.mark.usefixtures("endless_wait")
def test_two_copies_that_take_up_one_game_under_a_lock_each_keep_their_moves(bozo_home):
    with Store() as store:
        move(deal(store, 1, KLONDIKE))
    with Store(in_background=True) as first, Store(in_background=True) as second, locked(bozo_home):
        move(first.resume(), 1), move(second.resume(), 2)
    with Store() as store:
        assert sorted(save.moves for save in store.saved_games()) == [2, 3]
