import io
import json
import sqlite3
from contextlib import closing
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.coach.records import HelpKind
from core.rules import built_in
from core.solver import Verdict
from core.store.db.connections import StorageError, connect
from core.store.db.database import FILE_NAME
from core.store.export import write_statistics
from core.store.store import Store
from core.store.tables.counting import ResultKind
from core.store.tables.results import Selection
from core.store.tables.statistics import Totals
from tests.support.disks import full_disk
from tests.support.records import KLONDIKE, SMALL, deal, fill, finish, ids_in_progress, lose, move, totals_by_id, win


@given(st.text(alphabet="".join(ResultKind), max_size=60))
def test_streaks_match_a_count_game_by_game(result_kinds):
    streak = best = 0
    for standing in result_kinds:
        streak = streak + 1 if standing in "cua" else 0 if standing in "wlh" else streak
        best = max(best, streak)
    assert (Totals(result_kinds).streak, Totals(result_kinds).best_streak) == (streak, best)


def test_an_assisted_win_sets_no_unassisted_record_and_the_old_figures_keep_their_meaning(store):
    for number, (seconds, mark) in enumerate([(50, None), (70, HelpKind.UNDO), (1, HelpKind.HINT), (90, None)]):
        attempt = deal(store, number)
        attempt.progress.seconds, attempt.progress.marks = seconds, frozenset([mark] if mark else [])
        finish(attempt)
    exported = io.StringIO()
    write_statistics(store, Selection(), "json", exported)
    figures = json.loads(exported.getvalue())
    names = ("streak", "best_streak", "best_seconds", "median_seconds")
    assert [figures[name] for name in names] == pytest.approx([4, 4, 1, 60], abs=10)
    assert [figures[f"unassisted_{name}"] for name in names] == pytest.approx([1, 2, 50, 70], abs=10)
    assert [figures[name] for name in ("streak", "unassisted_streak", "unassisted_best_streak")] == [4, 1, 2]
    own = [entry.moves for entry in store.history() if HelpKind.HINT not in entry.marks]
    assert figures["unassisted_best_moves"] == min(own)


@pytest.mark.parametrize(
    ("game", "ceiling"), [("simple-simon", 0.945), ("relaxed-spiderette", 0.8715), ("golf", 0.451)]
)
def test_the_ceiling_is_ours_where_the_published_rate_is_for_other_rules(store, game, ceiling):
    lose(store, 1, built_in(game))
    assert store.played_games()[0].ceiling == pytest.approx(ceiling, abs=0.001)


def test_the_trend_moves_a_window_over_the_games_that_count():
    assert Totals("cpwsci").trend(50) == (10, [1, 1 / 2, 2 / 3, 1 / 2])
    assert Totals("w" * 50 + "c" * 50).trend(3) == (20, [0, 0.5, 1])
    assert Totals("c" * 30).trend(1)[1] == [1]
    assert Totals("ps").trend(50)[1] == []


def test_the_figures_agree_with_the_history(bozo_home):
    fill(bozo_home, 300)
    with Store() as store:
        overall, by_game = store.statistics()
        history = store.history(limit=1000, newest_first=False)
        assert store.history(limit=3, offset=10) == history[::-1][10:13]
    for game, tally in [(None, overall), *by_game.items()]:
        entries = [entry for entry in history if game in (None, entry.game)]
        assert [standing in "cua" for standing in tally.result_kinds] == [entry.outcome == "won" for entry in entries]
        assert tally.best_seconds == min((entry.seconds for entry in entries if entry.outcome == "won"), default=None)


def test_starting_and_playing_read_no_more_of_a_long_record(tmp_path):
    def steps_taken(count):
        fill(tmp_path / str(count), count)
        steps = []

        def counting(path):
            connection = connect(path)
            connection.set_progress_handler(lambda: steps.append(1), 1)
            return connection

        with Store(tmp_path / str(count)) as store, patch("core.store.db.connections.connect", counting):
            store.resume(), store.played_games(), store.recent_games(), ids_in_progress(store)
            win(store, 1), lose(store, 2)
            store.record_verdict(store.unjudged()[0].id, Verdict.UNWINNABLE)
        return len(steps)

    assert steps_taken(3000) == steps_taken(30)


def test_resetting_one_game_keeps_the_others_the_saves_and_a_backup(store, tmp_path):
    win(store, 1), lose(store, 2), lose(store, 3, KLONDIKE)
    move(deal(store, 4)).put_aside()
    deleted, backup = store.reset(store.selection_for(SMALL))
    assert (deleted, set(totals_by_id(store)), ids_in_progress(store)) == (2, {"klondike"}, {"small"})
    assert store.reset()[1] != backup
    assert store.history() == []
    with closing(sqlite3.connect(store.folder / FILE_NAME)) as database:
        assert database.execute("SELECT count(*) FROM records").fetchone() == (0,)
    backup.rename(tmp_path / FILE_NAME)
    with Store(tmp_path) as restored:
        assert restored.statistics().overall.played == 3


def test_nothing_is_reset_without_a_backup(store):
    win(store, 1)
    with full_disk(), pytest.raises(StorageError, match="no backup"):
        store.reset()
    assert store.totals_for(SMALL).won == 1
    assert not list((store.folder / "backups").iterdir())
