"""Backups: the dated copies in the `backups` folder, and the files that a player names to back up, merge or restore."""

import os
import re
import sqlite3
import time
from contextlib import AbstractContextManager, closing, suppress
from functools import partial
from pathlib import Path

from core.errors import BadInputError, printable
from core.store.db import connections, schema
from core.store.db.connections import DamagedError, NewerFormatError, StorageError, cause_of, has_log, write_copy
from core.store.db.migrations import APPLICATION_ID
from core.store.files import write_dated, write_whole
from core.store.tables.counting import WORTH_KEEPING

# The kinds of backup, with which their names start.
AUTOMATIC, BEFORE_MERGE, BEFORE_RESET, BEFORE_RESTORE = "automatic", "before-merge", "before-reset", "before-restore"
BEFORE_UPGRADE, ON_REQUEST = "format", "records"
DAY_SECONDS = 24 * 60 * 60

_DATED_NAME = re.compile(r"([a-z]+(?:-[a-z]+)*).*-(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)(\d\d)(?:-\d+)?")
# Older backups of two kinds are deleted. `"YYYY-MM": 3` keeps the last backup of each of the latest three months.
_KEPT = {AUTOMATIC: {"YYYY-MM-DD": 3, "YYYY-MM": 3}, BEFORE_MERGE: {"YYYY-MM-DD HH:MM:SS": 3}}


def keep(copy: sqlite3.Connection, folder: Path, kind: str) -> Path:
    """Write a dated file in the backups folder, and delete the ones of its kind that are no longer needed."""
    try:
        path = write_dated(folder / "backups", kind, "sqlite3", partial(write_copy, copy))
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"no backup can be made in {folder / 'backups'}: {cause_of(error)}") from error
    if kind in _KEPT:
        _delete_old(listed(folder, kind), _KEPT[kind], path)
    return path


def _delete_old(newest_first: list[Path], periods: dict[str, int], latest: Path) -> None:
    # If the record has lost results, the fullest backup is the only one that has them.
    wanted = {latest, max(newest_first, key=lambda path: count_of_results(path) or 0, default=latest)}
    for period, count in periods.items():
        last_of_each = {date_of(path)[: len(period)]: path for path in reversed(newest_first)}
        wanted.update(list(last_of_each.values())[-count:])
    for path in set(newest_first) - wanted:
        with suppress(OSError):
            path.unlink()


def count_of_results(path: Path) -> int | None:
    """None if the file cannot be read."""
    with suppress(sqlite3.Error, OSError), closing(connections.open_untouched(path)) as backup:
        return int(backup.execute("SELECT count(*) FROM results").fetchone()[0])
    return None


def listed(folder: Path, kind: str = "*") -> list[Path]:
    """The dated files in the backups folder, newest first."""
    ages = {}
    with suppress(OSError):
        for path in (folder / "backups").glob(f"{kind}-*.sqlite3"):
            with suppress(OSError):
                ages[path] = (date_of(path), path.stat().st_mtime_ns, len(path.name), path.name)
    return sorted((path for path in ages if date_of(path)), key=ages.__getitem__, reverse=True)


def kind_of(path: Path) -> str:
    return found[1] if (found := _DATED_NAME.fullmatch(path.stem)) else ""


def date_of(path: Path) -> str:
    """As in "2031-02-09 18:05:00". It is read from the name, because copying a file changes its modification time."""
    return found.expand(r"\2-\3-\4 \5:\6:\7") if (found := _DATED_NAME.fullmatch(path.stem)) else ""


def is_due(record: Path, least_age: float) -> bool:
    """Whether the record has changed since the last automatic backup, and that backup is `least_age` seconds old."""
    made = [path.stat().st_mtime for path in listed(record.parent, AUTOMATIC)[:1]]
    return not made or (record.stat().st_mtime >= made[0] and abs(time.time() - made[0]) >= least_age)


class Backup(AbstractContextManager["Backup"]):
    """A record that has been read into memory, checked, and brought to the latest format."""

    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self.path, self.connection = path, connection
        figures = f"SELECT count(*), max(finished), (SELECT count(*) FROM saves WHERE {WORTH_KEEPING}) FROM results"
        row = connection.execute(figures).fetchone()
        self.results: int = row[0]
        # When its last game ended, in seconds since 1970.
        self.latest: int | None = row[1]
        self.saved_games: int = row[2]

    def replace_rows_of(self, target: sqlite3.Connection) -> None:
        """Give a record these rows and no others, with no save left open."""
        for table, names in schema.column_names(self.connection).items():
            target.execute(f"DELETE FROM {table}")
            rows = self.connection.execute(f"SELECT * FROM {table} ORDER BY rowid")
            target.executemany(schema.insertion(table, names), rows)
        target.execute("UPDATE saves SET seat = NULL")

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.connection.close()


def read_backup(path: Path) -> Backup:
    """A backup, or a record of any released format. Any other file raises BadInputError."""
    try:
        with connections.as_storage_errors():
            if not _has_our_header(path):
                raise BadInputError(f"{printable(path)} is not a backup or a record of Bozo Solitaire")
            return Backup(path, schema.checked_copy(path))
    except NewerFormatError:
        problem = "was written by a newer release; upgrade Bozo Solitaire to use it"
    except DamagedError:
        problem = "is damaged or cut short"
    except StorageError as error:
        problem = f"cannot be read: {printable(error)}"
    raise BadInputError(f"{printable(path)} {problem}")


def _has_our_header(path: Path) -> bool:
    """It checks the size and the kind of file first, because opening a named pipe would wait for a writer."""
    if "\0" in str(path) or not path.stat().st_size or not path.is_file():
        return False
    with path.open("rb") as file:
        # A record that was never closed may have all its pages in its log.
        return file.read(72)[68:] == APPLICATION_ID.to_bytes(4) or has_log(path)


def write_backup(copy: sqlite3.Connection, path: Path, record: Path) -> Path:
    """Write to a file that the player has named, or to a dated one in their folder."""
    check_backup_path(path, record)
    if path.is_dir():
        return write_dated(path, "bozo-backup", "sqlite3", partial(write_copy, copy))
    # Somebody who meant to merge must not lose the only copy of their old record.
    if (count_of_results(path) or 0) > copy.execute("SELECT count(*) FROM results").fetchone()[0]:
        problem = "holds more games than your record; merge it first, or name another file"
        raise BadInputError(f"{printable(path)} {problem}")
    write_whole(path, partial(write_copy, copy))
    return path


def check_backup_path(path: Path, record: Path) -> None:
    """Raise BadInputError unless this is a folder, a new name in one, or an earlier backup."""
    try:
        problem = None if path.is_dir() else _reason_not_to_overwrite(path, record)
        if not path.parent.is_dir():
            raise BadInputError(f"there is no folder {printable(path.parent)}")
    except OSError as error:
        problem = f"cannot be used: {cause_of(error)}"
    if problem:
        raise BadInputError(f"{printable(path)} {problem}; name another file")


def _reason_not_to_overwrite(path: Path, record: Path) -> str | None:
    """Why a backup must not be written to this file, if it must not."""
    if "\0" in str(path):
        return "is no file name"
    is_same_file = path.exists() and record.exists() and path.samefile(record)
    if is_same_file or os.path.realpath(path) == os.path.realpath(record):
        return "is the record itself"
    if has_log(path):
        return "is a database in use"
    if path.exists() and not (path.is_file() and (path.stat().st_size == 0 or _has_our_header(path))):
        return "exists, and is no backup"
    try:
        with suppress(DamagedError, sqlite3.Error), closing(connections.open_untouched(path)) as connection:
            schema.format_of(connection)
    except NewerFormatError:
        return "was written by a newer release"
    return None
