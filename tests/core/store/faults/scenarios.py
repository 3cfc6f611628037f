"""What the player is doing when the disk fails. Each `yield` ends a step that is made whole or not at all."""

import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from core.store.db.backups import read_backup
from core.store.db.database import FILE_NAME
from core.store.store import Store
from tests.support.records import SMALL, deal, lose, move, query, win, winning_line

STORED = Path(__file__).parents[1]
OWN_BACKUP = "my-backup.sqlite3"


class Scenario(NamedTuple):
    # Fills the data folder, with no fault.
    prepare: Callable
    steps: Callable
    # The numbers of results and of saved games at the end, when nothing fails.
    ends_with: tuple[int, int]
    in_background: bool = False
    # Another program holds the write lock from start to finish.
    is_locked: bool = False
    # The step may raise StorageError.
    may_refuse: bool = False
    # The name of the backup that must hold the old record, once that has been changed.
    kept_as: str | None = None
    is_damaged: bool = False


@contextmanager
def write_lock(home):
    with closing(sqlite3.connect(home / FILE_NAME, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


# What is in the folder beforehand


def small_record(home):
    with Store(home) as store:
        win(store, 1)
        lose(store, 2)
        move(deal(store, 3))
        store.favourites.choose("golf", True)


def with_unwritten_play(home):
    small_record(home)
    with write_lock(home), Store(home) as store:
        list(play(store))


def with_another_record(home):
    """The other computer has two of the same results, has won the saved game, and has played on."""
    small_record(home)
    other = shutil.copytree(home, home.with_name("other-computer"))
    with Store(other) as store:
        list(play(store))
        store.back_up(home / OWN_BACKUP)
    with Store(home) as store:
        lose(store, 5)
        lose(store, 6)


def first_format(home):
    shutil.copytree(STORED / "first_format", home)


def fourth_format(home):
    shutil.copytree(STORED / "fourth_format", home)


def fourth_format_after_a_kill(home):
    """One of the results is only in the write-ahead log."""
    fourth_format(running := home.with_name("running-copy"))
    with closing(sqlite3.connect(running / FILE_NAME, isolation_level=None)) as connection:
        connection.execute("CREATE TEMP TABLE last AS SELECT * FROM results WHERE id = 4")
        connection.execute("DELETE FROM results WHERE id = 4")
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        connection.execute("INSERT INTO results SELECT * FROM last")
        shutil.copytree(running, home)


def zero_page(home, name):
    [(page,), (size,)] = query(
        home / FILE_NAME, f"SELECT rootpage FROM sqlite_master WHERE name = '{name}'", "PRAGMA page_size"
    )
    with (home / FILE_NAME).open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))


def damaged_with_no_backup(home):
    small_record(home)
    shutil.rmtree(home / "backups")
    zero_page(home, "saves")


def damaged_with_a_backup(home):
    """The saved game is only in the backup, and the latest result only in the record."""
    small_record(home)
    older = (home / "backups").rename(home / "older")
    with Store(home) as store:
        lose(store, 5)
    shutil.rmtree(home / "backups")
    older.rename(home / "backups")
    zero_page(home, "saves")


def emptied(home):
    small_record(home)
    (home / FILE_NAME).write_bytes(b"")


# What the player does


def just_start(store):
    return ()


def win_a_new_game(store):
    attempt = deal(store, 1)
    attempt.game.play(winning_line(SMALL, attempt.game.position))
    attempt.save()
    yield


def win_the_saved_game(store):
    """Its save must go as its result comes."""
    attempt = store.resume(SMALL)
    assert attempt, "the saved game was not resumed"
    attempt.win_by(winning_line(SMALL, attempt.game.position))
    yield


def play(store):
    yield from win_the_saved_game(store)
    store.favourites.choose("yukon", True)
    yield
    move(deal(store, 4))
    yield


def look_for_damage(store):
    store.look_for_damage(on_progress=lambda text: None)
    return ()


def merge(store):
    with read_backup(store.folder / OWN_BACKUP) as backup:
        store.merge(backup)
    yield


def restore(store):
    with read_backup(store.folder / OWN_BACKUP) as backup:
        store.restore(backup)
    yield


def back_up(store):
    store.back_up(store.folder / OWN_BACKUP)
    yield


def reset(store):
    store.reset()
    yield


SCENARIOS = {
    "first start": Scenario(Path.mkdir, win_a_new_game, (1, 0)),
    "save": Scenario(small_record, play, (3, 1)),
    "save in the background": Scenario(small_record, win_the_saved_game, (3, 0), in_background=True),
    "save under a lock": Scenario(small_record, play, (3, 1), is_locked=True),
    "taking in unwritten play": Scenario(with_unwritten_play, just_start, (3, 1)),
    "upgrade from format 1": Scenario(first_format, just_start, (8, 2), kept_as="format-1"),
    "upgrade from format 4": Scenario(fourth_format, just_start, (4, 1), kept_as="format-4"),
    "upgrade after a kill": Scenario(fourth_format_after_a_kill, just_start, (4, 1), kept_as="format-4"),
    "recovery with no backup": Scenario(damaged_with_no_backup, just_start, (2, 0), is_damaged=True),
    "recovery with a backup": Scenario(damaged_with_a_backup, just_start, (3, 1), is_damaged=True),
    "recovery in the background": Scenario(
        damaged_with_a_backup, look_for_damage, (3, 1), in_background=True, is_damaged=True
    ),
    "recovery of an empty file": Scenario(emptied, just_start, (2, 1), is_damaged=True),
    "merge": Scenario(with_another_record, merge, (5, 1), may_refuse=True, kept_as="before-merge"),
    "restore": Scenario(with_another_record, restore, (3, 1), may_refuse=True, kept_as="before-restore"),
    "backup over an earlier one": Scenario(with_another_record, back_up, (4, 1), may_refuse=True),
    "reset": Scenario(small_record, reset, (0, 1), may_refuse=True, kept_as="before-reset"),
}
