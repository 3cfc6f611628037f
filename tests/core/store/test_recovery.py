"""A damaged record is found, and replaced by all that can be saved of it."""

import random
import shutil
import sys
import threading
from unittest.mock import patch

import pytest

from core.folders import own_games_folder
from core.rules import DRAW, Catalogue
from core.store.db import schema
from core.store.db.database import FILE_NAME
from core.store.store import Store
from tests.core.store.sampling import parametrize_sampled
from tests.support.catalogue import EVERYTHING
from tests.support.disks import full_disk
from tests.support.lab import eventually
from tests.support.records import KLONDIKE, SMALL, deal, finish, lose, move, query, totals_by_id, win, winning_line

PAGE = 4096


def use_everything(store):
    if attempt := store.resume():
        attempt.put_aside()
    store.statistics(), store.unjudged(3), store.played_games()
    for entry in store.history(limit=1000)[::100]:
        store.finished_game(entry.id)
    win(store, 77)


def another_programs(path):
    path.unlink()
    query(path, "CREATE TABLE recipes (name)")


@parametrize_sampled(
    "damage",
    [
        lambda path: path.write_bytes(b"These are not the bytes of a database." * 200),
        lambda path: path.write_bytes(bytes(16) + path.read_bytes()[16:]),
        lambda path: path.write_bytes(path.read_bytes()[: 5 * PAGE]),
        lambda path: path.write_bytes(path.read_bytes()[:PAGE].ljust(path.stat().st_size, b"\xff")),
        lambda path: query(path, "DROP TABLE saves"),
        another_programs,
        lambda path: path.write_bytes(b""),
    ],
    ids=["text", "header", "cut short", "pages", "table gone", "another program's", "empty"],
    one_in=2,
)
def test_a_damaged_database_is_set_aside_and_the_player_told_where(fill, bozo_home, damage):
    fill(bozo_home, 50)
    damage(bozo_home / FILE_NAME)
    damaged = (bozo_home / FILE_NAME).read_bytes()
    with Store() as store:
        use_everything(store)
        (aside,) = bozo_home.glob("damaged-*.sqlite3")
        assert str(aside) in store.take_warnings()[0]
    assert aside.read_bytes() == damaged
    with Store() as store:
        assert (store.totals_for(SMALL).won, store.take_warnings()) == (1, [])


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


def test_a_damaged_file_that_cannot_be_moved_is_left_whole_for_the_next_start(fill, bozo_home):
    """As on Windows, while another copy has it open."""
    fill(bozo_home, 1000)
    spoil_a_page_of_results(bozo_home / FILE_NAME)
    with patch("pathlib.Path.replace", side_effect=PermissionError(13, "Sharing violation")), Store() as store:
        assert 900 < len(store.history(limit=1000)) < 1000
        assert "until a new one can be written (sharing violation)" in store.take_warnings()[0]
    with Store() as store:
        assert 900 < len(store.history(limit=1000)) < 1000
        assert "set aside" in store.take_warnings()[0]


def test_damage_found_during_play_costs_only_the_results_on_the_bad_page(fill, bozo_home):
    fill(bozo_home, 1000)
    with Store(in_background=True) as store, Store(in_background=True) as other:
        mine, theirs = move(deal(store, 1)), move(deal(other, 2))
        eventually(lambda: not (store.is_behind or other.is_behind))
        spoil_a_page_of_results(bozo_home / FILE_NAME)
        recovered = len(store.history(limit=1000))
        assert 900 < recovered < 1000
        assert store.take_warnings()[1].endswith(f"{recovered}.")
        finish(mine), finish(theirs)
    assert len(list(bozo_home.glob("damaged-*.sqlite3"))) == 1
    with Store() as store:
        assert (store.totals_for(SMALL).won, store.resume(), store.take_warnings()) == (2, None, [])


def zero_the_page_of_games(path):
    data = path.read_bytes()
    path.write_bytes(data[:PAGE] + bytes(PAGE) + data[2 * PAGE :])


def test_results_and_saves_outlive_the_rows_of_their_games(fill, bozo_home):
    fill(bozo_home, 2000)
    with Store() as store:
        move(deal(store, 2, KLONDIKE), 3)
        before = totals_by_id(store)
    zero_the_page_of_games(bozo_home / FILE_NAME)
    with Store() as store:
        assert totals_by_id(store) == before
        assert store.take_warnings()[1] == "Saved games recovered: 1. Results recovered: 2,000."
        assert store.totals_for(KLONDIKE) == before["klondike"]
        assert store.finished_game(2000).move_count == store.resume().game.cursor * 5


@parametrize_sampled("root", ["sqlite_master", "results", "records"], one_in=3)
def test_rows_outlive_the_page_that_leads_to_them_and_deleted_ones_stay_deleted(fill, bozo_home, root):
    fill(bozo_home, 600)
    path = bozo_home / FILE_NAME
    with Store() as store:
        # Its moves run on over several pages.
        attempt = deal(store, 2, KLONDIKE)
        for _ in range(2500):
            attempt.game.play([DRAW])
        attempt.abandon()
        move(deal(store, 3, KLONDIKE), 3)
        if root != "sqlite_master":
            query(path, "PRAGMA secure_delete = OFF", "DELETE FROM records WHERE result < 200")
            query(path, "PRAGMA secure_delete = OFF", "DELETE FROM results WHERE id < 200")
    shutil.rmtree(bozo_home / "backups")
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
        assert {game: tally.lost for game, tally in totals_by_id(store).items()} == {
            "kept": 1,
            "edited": 1,
            "removed": 1,
        }
        assert [store.totals_for(rules).lost for rules in Catalogue(own_games_folder()).own_games()] == [0, 1]
        use_everything(store)


@pytest.mark.slow
def test_no_random_damage_stops_play(fill, tmp_path):
    fill(tmp_path / "sound", 60)
    with Store(tmp_path / "sound") as store:
        move(deal(store, 1), 3)
    sound = (tmp_path / "sound" / FILE_NAME).read_bytes()
    dice = random.Random(8)
    for trial in range(60 if EVERYTHING else 8):
        data = bytearray(sound)
        for _ in range(dice.choice([3, 30, 300])):
            data[dice.randrange(100, len(data))] = dice.randrange(256)
        (tmp_path / str(trial)).mkdir()
        (tmp_path / str(trial) / FILE_NAME).write_bytes(data)
        with Store(tmp_path / str(trial)) as store:
            use_everything(store)
            assert store.totals_for(SMALL).won == 1


def flip_a_bit_in_the_root_of_results(path):
    """It lowers the page's count of three cells to two, so a query sees fewer rows and no error."""
    [(page,)] = query(path, "SELECT rootpage FROM sqlite_master WHERE name = 'results'")
    data = bytearray(path.read_bytes())
    assert data[(page - 1) * PAGE + 4] == 3
    data[(page - 1) * PAGE + 4] ^= 1
    path.write_bytes(data)


def test_damage_that_no_query_meets_is_found_at_the_start(fill, bozo_home):
    fill(bozo_home, 150)
    flip_a_bit_in_the_root_of_results(bozo_home / FILE_NAME)
    assert len(query(bozo_home / FILE_NAME, "SELECT * FROM results")) < 150
    with Store() as store:
        assert (len(store.history(limit=1000)), "was damaged" in store.take_warnings()[0]) == (150, True)


def test_the_application_s_store_looks_for_damage_on_a_thread_and_reports_progress(fill, bozo_home):
    fill(bozo_home, 150)
    flip_a_bit_in_the_root_of_results(bozo_home / FILE_NAME)
    reports = []
    with Store(in_background=True) as store:
        store.look_for_damage(lambda text: reports.append((text, threading.current_thread())))
        eventually(lambda: reports and reports[-1][0] == "")
        assert "Results recovered: 150." in store.take_warnings()[1]
        assert eventually(lambda: store.history(limit=1000))[149]
    assert any(text.startswith("Recovering") for text, _ in reports)
    assert threading.current_thread() not in {thread for _, thread in reports}


@pytest.mark.parametrize("damage", [spoil_a_page_of_results, lambda path: path.write_bytes(b"")], ids=["page", "empty"])
def test_the_latest_sound_backup_gives_back_what_the_damage_took(fill, bozo_home, damage):
    fill(bozo_home, 1000)
    with Store() as store:
        move(deal(store, 2, KLONDIKE), 3)
        before = store.statistics()
    (bozo_home / "backups" / "automatic-29990101-000000.sqlite3").write_text("not a database")
    damage(bozo_home / FILE_NAME)
    with Store() as store:
        assert (store.statistics(), store.resume().game.cursor) == (before, 3)
        assert "came from" in store.take_warnings()[2]


def test_a_recovery_brings_back_no_result_that_was_reset(bozo_home):
    with Store() as store:
        win(store, 1), lose(store, 2, KLONDIKE)
    with Store() as store:
        store.reset(store.selection_for(SMALL))
    (bozo_home / FILE_NAME).write_bytes(b"")
    with Store() as store:
        assert list(totals_by_id(store)) == ["klondike"]


def test_without_room_the_damaged_file_stays_and_what_can_be_read_is_shown(fill, bozo_home):
    fill(bozo_home, 1000)
    spoil_a_page_of_results(bozo_home / FILE_NAME)
    damaged = (bozo_home / FILE_NAME).read_bytes()
    with full_disk(room=len(damaged) // 2), Store() as store:
        # Each write tries the recovery again, so make them few.
        attempt = deal(store, 1)
        attempt.game.play(winning_line(SMALL, attempt.game.start))
        attempt.save()
        shown = len(store.history(limit=2000))
        assert (shown > 900, "is damaged" in store.take_warnings()[0]) == (True, True)
    assert (bozo_home / FILE_NAME).read_bytes() == damaged
    with Store() as store:
        assert (len(store.history(limit=2000)), store.totals_for(SMALL).won) == (shown, 1)


def test_a_recovery_is_told_until_the_player_has_seen_it(fill, bozo_home):
    fill(bozo_home, 1000)
    spoil_a_page_of_results(bozo_home / FILE_NAME)
    Store().close()
    for is_told in (True, False):
        with Store() as store:
            assert any("Results recovered" in warning for warning in store.take_warnings()) == is_told


@pytest.mark.skipif(sys.platform == "win32", reason="makes a link")
def test_a_recovered_record_is_still_behind_its_link_and_has_its_mode(fill, bozo_home, tmp_path):
    fill(bozo_home, 1000)
    real = (bozo_home / FILE_NAME).rename(tmp_path / "synced.sqlite3")
    (bozo_home / FILE_NAME).symlink_to(real)
    real.chmod(0o600)
    spoil_a_page_of_results(real)
    Store().close()
    assert ((bozo_home / FILE_NAME).is_symlink(), real.stat().st_mode & 0o777) == (True, 0o600)
    assert query(real, "PRAGMA integrity_check") == [("ok",)]


def test_a_record_that_has_gone_is_begun_anew_and_its_backup_named(bozo_home):
    with Store() as store:
        win(store, 1), win(store, 3)
    (bozo_home / FILE_NAME).unlink()
    with Store() as store:
        (backup,) = store.backups()
        assert (store.history(), str(backup) in store.take_warnings()[1]) == ([], True)
        lose(store, 2)
    assert backup.exists()


def test_a_save_whose_id_was_altered_is_not_recovered_twice(bozo_home):
    with Store() as store:
        save_id = move(deal(store, 1)).progress.id
    data = (bozo_home / FILE_NAME).read_bytes()
    (bozo_home / FILE_NAME).write_bytes(data.replace(save_id.encode(), b"x" + save_id[1:].encode(), 1))
    with Store() as store:
        assert "was damaged" in store.take_warnings()[0]
        assert [save.id for save in store.saved_games()] == [save_id]


def test_a_result_whose_figures_were_altered_is_not_recovered_twice(bozo_home):
    with Store() as store:
        win(store, 1), win(store, 2)
    before = query(bozo_home / FILE_NAME, "SELECT * FROM results")
    data = (bozo_home / FILE_NAME).read_bytes()
    layout = before[0][4]
    altered = (layout ^ 1).to_bytes(8, signed=True)
    (bozo_home / FILE_NAME).write_bytes(data.replace(layout.to_bytes(8, signed=True), altered, 1))
    with Store() as store:
        assert "was damaged" in store.take_warnings()[0]
    assert query(bozo_home / FILE_NAME, "SELECT * FROM results") == before
