"""Two safety nets for play: for when the record cannot be written, and for when another file replaces it."""

import os
import sqlite3
from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from core.store.db import backups, schema
from core.store.db.connections import DamagedError, StorageError, as_storage_errors, transaction, write_copy
from core.store.db.database import Database
from core.store.db.locks import InstanceLock
from core.store.db.merge import merge
from core.store.files import dated_name, make_folder, move, write_whole
from core.store.tables import Change
from core.store.tables.results import IDENTITY, WITH_IDENTITY

_LAST_RESULT = f"SELECT {IDENTITY} FROM results ORDER BY id DESC LIMIT 1"
_LAST_ACTIVITY = """
SELECT coalesce(max(moment), 0) FROM (SELECT last_played AS moment FROM games UNION ALL SELECT changed FROM favourites)
"""


def record_of(play: Iterable[Change]) -> sqlite3.Connection:
    """A record in memory that holds this play and nothing else."""
    connection = schema.empty_database()
    with transaction(connection, "DEFERRED"):
        for change in play:
            change(connection)
    return connection


class UnwrittenPlay:
    """Keeps play that could not be written in a small record of its own, which the next start merges in.

    Each file's name starts with the instance number of the copy that wrote it.
    """

    def __init__(self, folder: Path, lock: InstanceLock, warn: Callable[[str], None]) -> None:
        self.folder = folder / "unwritten"
        self._instance_lock, self._warn = lock, warn
        self._own_file: Path | None = None
        self._taken_in: dict[Path, sqlite3.Connection] = {}

    def left_by_earlier_copies(self) -> list[Change]:
        """The changes that merge the files of copies that are no longer running."""
        is_running = self._instance_lock.is_held_by_another
        with suppress(OSError):
            for path in sorted(self.folder.glob("[0-9]*-*.sqlite3")):
                owner = path.name.partition("-")[0]
                if owner.isdecimal() and not is_running(int(owner)):
                    self._read(path)
        return [partial(merge, source, is_open=is_running) for source in self._taken_in.values()]

    def _read(self, path: Path) -> None:
        try:
            with as_storage_errors():
                self._taken_in[path] = schema.checked_copy(path)
        except DamagedError:
            aside = dated_name(self.folder.parent, "damaged")
            move(path, aside)
            self._warn(f"Some play that was waiting to be saved is damaged. It has been set aside as {aside}.")
        except StorageError as error:
            # Another copy may have just taken it in.
            if path.exists():
                self._warn(f"The play in {path} cannot be taken in yet ({error}).")

    def keep(self, play: Iterable[Change]) -> None:
        """Replace this copy's file, or raise StorageError."""
        with as_storage_errors(), closing(record_of(play)) as record:
            make_folder(self.folder)
            if self._own_file is None:
                self._own_file = self.folder / f"{self._instance_lock.acquire()}-{os.urandom(4).hex()}.sqlite3"
            write_whole(self._own_file, partial(write_copy, record))

    def clear(self) -> None:
        """Call once the record has all the play. A file that cannot be deleted is merged again, which does no harm."""
        for path in filter(None, [*self._taken_in, self._own_file]):
            with suppress(OSError):
                path.unlink()
        self._own_file = None
        self.close()

    def close(self) -> None:
        while self._taken_in:
            self._taken_in.popitem()[1].close()


class _LatestContents(NamedTuple):
    """The newest things in the record after a write. A file that lacks them is an older one, put in its place."""

    last_result: tuple[float, ...] | None = None
    last_activity: float = 0.0


class ReplacementGuard:
    """Remembers the play of this run, and merges it in again if a sync tool replaces the record with another file."""

    def __init__(self, database: Database, is_open: Callable[[int | None], bool]) -> None:
        # The play that has been written, by subject, each change with the file's modification time just after it.
        self.written: dict[Hashable, tuple[Change, int]] = {}
        self._database, self._path, self._is_open = database, database.path, is_open
        # A file that is moved into place has another inode. One that is copied over the record has not.
        self._inode = 0
        self._latest = _LatestContents()

    def write(self, changes: list[Change], remembered: Mapping[Hashable, Change]) -> None:
        """Make the changes, after putting back any earlier play that the file has lost, or raise StorageError."""
        latest = self._database.write(partial(self._restore_and_change, changes))
        with suppress(OSError):
            status = self._path.stat()
            self._inode, self._latest = status.st_ino, latest
            for subject, change in remembered.items():
                self.written.pop(subject, None)
                self.written[subject] = (change, status.st_mtime_ns)

    def _restore_and_change(self, changes: list[Change], connection: sqlite3.Connection) -> _LatestContents:
        if self.written and self._is_replaced(connection):
            with closing(record_of(self._play_since_last_deletion())) as earlier:
                merge(earlier, connection, self._is_open)
        for change in changes:
            change(connection)
        return _LatestContents(connection.execute(_LAST_RESULT).fetchone(), _last_activity(connection))

    def _is_replaced(self, connection: sqlite3.Connection) -> bool:
        last_result, last_activity = self._latest
        return (
            self._path.stat().st_ino != self._inode
            or _last_activity(connection) < last_activity
            or (last_result is not None and not connection.execute(WITH_IDENTITY, last_result).fetchone())
        )

    def _play_since_last_deletion(self) -> list[Change]:
        """Play that a reset or a restore has removed must not come back. The backups that those leave show when."""
        kinds = (backups.BEFORE_RESET, backups.BEFORE_RESTORE)
        made = [path.stat().st_mtime_ns for kind in kinds for path in backups.listed(self._path.parent, kind)]
        last_deletion = max(made, default=0)
        return [change for change, written in self.written.values() if written > last_deletion]


def _last_activity(connection: sqlite3.Connection) -> float:
    return float(connection.execute(_LAST_ACTIVITY).fetchone()[0])
