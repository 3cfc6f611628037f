"""Kills, and copies of the program that run at once."""

import os
import random
import sqlite3
import sys
import time
from contextlib import closing, suppress

import pytest

from core.store.db.database import FILE_NAME
from core.store.store import Store
from tests.support import players
from tests.support.catalogue import EVERYTHING
from tests.support.records import KLONDIKE, SMALL, deal, finish, move

needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="looks for processes in /proc")


def kept_in(folder):
    with Store(folder) as store:
        attempt = store.resume()
        state = len(store.statistics().overall.result_kinds), players.state_of(attempt and attempt.game)
        assert (store.resume(), store.take_warnings()) == (None, [])
    with closing(sqlite3.connect(folder / FILE_NAME)) as database:
        assert database.execute("PRAGMA integrity_check").fetchone() == ("ok",)
    return state


@needs_linux
@pytest.mark.slow
def test_kills_lose_at_most_the_last_move_and_leave_no_solver(bozo_home):
    dice = random.Random(100)
    context = players.processes()
    kept = (0, None)
    for kill in range(int(os.environ.get("BOZO_TEST_KILLS", 20 if EVERYTHING else 5))):
        ours, theirs = context.Pipe(duplex=False)
        # One kill in five waits until the solver is deep in a search; the others catch it starting up.
        player = context.Process(target=players.play_for_ever, args=(bozo_home, kill + 1, theirs, kill % 5 == 4))
        player.start()
        theirs.close()
        try:
            solver = ours.recv()
            assert players.is_running(solver)
            states = [kept, *(ours.recv() for _ in range((60, 0, 5, 1, 20, 0)[kill % 6]))]
            time.sleep(dice.random() / 200)
        finally:
            player.kill()
            player.join()
        with ours, suppress(EOFError, OSError):
            while True:
                states.append(ours.recv())
        kept = kept_in(bozo_home)
        assert kept in states[-2:]
        players.wait_until_gone([solver])
    assert kept[0] > kill // 5


@needs_linux
@pytest.mark.slow
def test_copies_running_at_once_lose_no_result_and_no_game(bozo_home):
    context = players.processes()
    first_deals = (100, 200, 300)
    games_each = 25 if EVERYTHING else 8
    start = context.Barrier(len(first_deals))
    copies = [context.Process(target=players.race, args=(bozo_home, first, games_each, start)) for first in first_deals]
    for copy in copies:
        copy.start()
    for copy in copies:
        copy.join()
    assert [copy.exitcode for copy in copies] == [0, 0, 0]
    with Store() as store:
        assert (store.totals_for(SMALL).won, store.totals_for(SMALL).lost) == (3 * games_each,) * 2
        games = [store.resume(KLONDIKE).game for _ in copies]
        assert sorted((game.deal.number, game.cursor) for game in games) == [
            (first, games_each) for first in first_deals
        ]


def test_a_game_is_resumed_by_one_copy_at_a_time(store):
    with Store() as other:
        attempt = deal(other, 1)
        deal(store, 2).abandon()
        assert store.resume() is None
        move(attempt)
    assert store.resume().game.cursor == 1


def test_a_deal_that_two_copies_win_counts_once(store):
    with Store() as other:
        attempts = [deal(store, 1), deal(other, 1)]
        assert [finish(attempt).practice for attempt in attempts] == [None, "replayed deal"]
    assert store.totals_for(SMALL).won == 1


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be deleted")
def test_without_its_lock_file_a_copy_still_overwrites_nothing(store):
    mine = move(deal(store, 1, KLONDIKE))
    with Store() as other:
        deal(other, 9).abandon()
        (store.folder / "running" / "1.lock").unlink()
        theirs = move(other.resume(), 5)
        move(mine), move(theirs)
    mine.put_aside()
    assert sorted(store.resume().game.cursor for _ in range(2)) == [2, 7]
