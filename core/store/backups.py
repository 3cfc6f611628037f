"""The files that a player names for a backup, a merge or a restore."""

import os
import sqlite3
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import Self

from core.errors import BadInputError, printable
from core.store import schema
from core.store.backup_folder import count_of_results
from core.store.checking import checked_copy, format_of
from core.store.connections import has_log, open_untouched, write_copy
from core.store.files import write_dated, write_whole
from core.store.saves import BEGUN
from core.store.transactions import DamagedError, NewerFormatError, StorageError, as_storage_errors, cause_of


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
    # Somebody who meant to merge must not lose the only copy of their old record.
    if (count_of_results(path) or 0) > copy.execute("SELECT count(*) FROM results").fetchone()[0]:
        raise BadInputError(
            f"{printable(path)} holds more games than your record; merge it first, or name another file"
        )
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
