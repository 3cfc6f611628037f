"""Copies of the whole record: those in the `backups` folder, and those that a player writes or brings."""

import os
import re
import sqlite3
import time
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Self

from core.errors import BadInputError, printable
from core.store import schema
from core.store.checking import checked_copy, format_of
from core.store.connections import has_log, open_untouched, write_copy
from core.store.files import write_dated, write_whole
from core.store.saves import BEGUN
from core.store.transactions import DamagedError, NewerFormatError, StorageError, as_storage_errors, cause_of

# The kinds of backup, with which their names start.
AUTOMATIC, BEFORE_MERGE, BEFORE_RESET, BEFORE_RESTORE = "automatic", "before-merge", "before-reset", "before-restore"
DAY_SECONDS = 24 * 60 * 60

_STAMP = re.compile(r"-(\d{8}-\d{6})(?:-\d+)?\.sqlite3$")
# Two kinds are thinned out. Of each period, given as a format of dates, the last backup of so many stays.
_KEPT = {AUTOMATIC: {"YYYYMMDD": 3, "YYYYMM": 3}, BEFORE_MERGE: {"YYYYMMDD-HHMMSS": 3}}


class Backup:
    """A record that has been read into memory, checked, and brought to the latest format."""

    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.path, self.connection = path, connection
        figures = f"SELECT count(*), max(finished), (SELECT count(*) FROM saves WHERE {BEGUN}) FROM results"
        row = connection.execute(figures).fetchone()
        self.results: int = row[0]
        # When its last game ended, in seconds since 1970.
        self.latest: int | None = row[1]
        self.saved_games: int = row[2]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.connection.close()


def read_backup(path: Path) -> Backup:
    """A backup, or a record of any released format. Any other file raises BadInputError."""
    try:
        with as_storage_errors():
            if not _has_our_header(path):
                raise BadInputError(f"{printable(path)} is not a backup or a record of Bozo Solitaire")
            return Backup(path, checked_copy(path))
    except NewerFormatError:
        problem = "was written by a newer release; upgrade Bozo Solitaire to use it"
    except DamagedError:
        problem = "is damaged or cut short"
    except StorageError as error:
        problem = f"cannot be read: {printable(error)}"
    raise BadInputError(f"{printable(path)} {problem}")


def _has_our_header(path: Path) -> bool:
    """The stat call comes first, because opening a named pipe would wait for a writer."""
    if "\0" in str(path) or not path.stat().st_size or not path.is_file():
        return False
    with path.open("rb") as file:
        # A record that was never closed may have all its pages in its log.
        return file.read(72)[68:] == schema.APPLICATION_ID.to_bytes(4) or has_log(path)


def write_backup(copy: sqlite3.Connection, path: Path, record: Path) -> Path:
    """Write to a file that the player has named, or to a dated one in their folder."""
    check_backup_path(path, record)
    if path.is_dir():
        return write_dated(path, "bozo-backup", "sqlite3", partial(write_copy, copy))
    write_whole(path, partial(write_copy, copy))
    return path


def check_backup_path(path: Path, record: Path) -> None:
    """Raise BadInputError unless this is a folder, a new name in one, or an earlier backup."""
    try:
        problem = None if path.is_dir() else _reason_to_spare(path, record)
        if not path.parent.is_dir():
            raise BadInputError(f"there is no folder {printable(path.parent)}")
    except OSError as error:
        problem = f"cannot be used: {cause_of(error)}"
    if problem:
        raise BadInputError(f"{printable(path)} {problem}; name another file")


def _reason_to_spare(path: Path, record: Path) -> str | None:
    if "\0" in str(path):
        return "is no file name"
    if os.path.realpath(path) == os.path.realpath(record) or (
        path.exists() and record.exists() and path.samefile(record)
    ):
        return "is the record itself"
    if has_log(path):
        return "is a database in use"
    if path.exists() and not (path.is_file() and (path.stat().st_size == 0 or _has_our_header(path))):
        return "exists, and is no backup"
    try:
        with suppress(DamagedError, sqlite3.Error), closing(open_untouched(path)) as connection:
            format_of(connection)
    except NewerFormatError:
        return "was written by a newer release"
    return None


def keep(copy: sqlite3.Connection, folder: Path, kind: str) -> Path:
    """Write a dated file in the backups folder, and delete the ones of its kind that are no longer needed."""
    try:
        path = write_dated(folder / "backups", kind, "sqlite3", partial(write_copy, copy))
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"no backup can be made in {folder / 'backups'}: {cause_of(error)}") from error
    if kind in _KEPT:
        _thin_out(listed(folder, kind), _KEPT[kind], path)
    return path


def _thin_out(newest_first: list[Path], periods: dict[str, int], latest: Path) -> None:
    # If the record has lost results, the fullest backup is the only one that has them.
    wanted = {latest, max(newest_first, key=_count_of_results, default=latest)}
    for period, count in periods.items():
        last_of_each = {_stamp(path)[: len(period)]: path for path in reversed(newest_first)}
        wanted.update(list(last_of_each.values())[-count:])
    for path in set(newest_first) - wanted:
        with suppress(OSError):
            path.unlink()


def _count_of_results(path: Path) -> int:
    with suppress(sqlite3.DatabaseError), closing(open_untouched(path)) as backup:
        return int(backup.execute("SELECT count(*) FROM results").fetchone()[0])
    return 0


def listed(folder: Path, kind: str = "*") -> list[Path]:
    """The dated files in the backups folder, newest first."""
    ages = {}
    with suppress(OSError):
        for path in (folder / "backups").glob(f"{kind}-*.sqlite3"):
            with suppress(OSError):
                ages[path] = (_stamp(path), path.stat().st_mtime_ns, len(path.name), path.name)
    return sorted((path for path in ages if _stamp(path)), key=ages.__getitem__, reverse=True)


def _stamp(path: Path) -> str:
    found = _STAMP.search(path.name)
    return found[1] if found else ""


def is_due(record: Path, least_age: float) -> bool:
    """Whether the record has changed since the last automatic backup, and that is at least so many seconds old."""
    made = [path.stat().st_mtime for path in listed(record.parent, AUTOMATIC)[:1]]
    return not made or (record.stat().st_mtime >= made[0] and abs(time.time() - made[0]) >= least_age)
