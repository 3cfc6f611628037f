"""A store that writes in the background makes its caller wait for no lock, and loses nothing to one."""

import pytest

from core.store.db import database
from core.store.store import Store
from tests.support.disks import locked, stalled_disk
from tests.support.lab import eventually
from tests.support.records import KLONDIKE, SMALL, deal, finish, lose, move, win


@pytest.fixture
def endless_wait(monkeypatch):
    """A caller that waited for the lock would never come back."""
    monkeypatch.setattr(database, "BRIEF_LOCK_WAIT_SECONDS", 10**6)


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
        assert (store.totals_for(SMALL).result_kinds, store.take_warnings()) == ("cl", [])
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
        assert store.totals_for(SMALL).result_kinds == "cp"


@pytest.mark.usefixtures("endless_wait")
def test_two_copies_that_take_up_one_game_under_a_lock_each_keep_their_moves(bozo_home):
    with Store() as store:
        move(deal(store, 1, KLONDIKE))
    with Store(in_background=True) as first, Store(in_background=True) as second, locked(bozo_home):
        move(first.resume(), 1), move(second.resume(), 2)
    with Store() as store:
        assert sorted(save.moves for save in store.saved_games()) == [2, 3]
