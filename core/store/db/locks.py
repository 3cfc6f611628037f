"""Locks between running copies of the program, kept as files in the `running` folder.

They are SQLite's file locks, which work on every platform, and which the system releases however a process ends.
"""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from core.store.db.connections import LockedError, cause_of, closed_on_error, code_of, connect
from core.store.files import make_folder

_MOST_INSTANCES = 100
# The instance number of a copy that could lock no file.
_NO_LOCK = 0


def _lock_path(folder: Path, name: object) -> Path:
    return folder / "running" / f"{name}.lock"


def _lock(path: Path) -> sqlite3.Connection:
    """The lock is held until the connection is closed."""
    make_folder(path.parent)
    with closed_on_error(connect(path, "mode=rwc")) as lock:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    return lock


@contextmanager
def record_lock(folder: Path) -> Iterator[None]:
    """Held for every change to the record, as SQLite's own lock does not cover creating or replacing the file."""
    with ExitStack() as held:
        try:
            held.enter_context(closing(_lock(_lock_path(folder, "record"))))
        except (OSError, sqlite3.Error) as error:
            # Where no lock can be made at all, the record may still be usable.
            if code_of(error) == sqlite3.SQLITE_BUSY:
                raise LockedError("another copy is writing") from error
        yield


class InstanceLock:
    """Gives each running copy an instance number: the lowest N for which it can lock `running/N.lock`.

    A copy writes its number on the saves that it has open. Another copy may take such a save once that lock is free.
    """

    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self._folder, self._warn = folder, warn
        self._has_warned = False
        self._lock: sqlite3.Connection | None = None
        self._number: int | None = None

    def acquire(self) -> int:
        """This copy's instance number. The first call takes the lock."""
        if self._number is None:
            self._number = next(filter(self._lock_file, range(1, _MOST_INSTANCES + 1)), _NO_LOCK)
        return self._number

    def _lock_file(self, number: int) -> bool:
        with suppress(OSError, sqlite3.Error):
            self._lock = _lock(_lock_path(self._folder, number))
        return self._lock is not None

    def is_held(self, number: int | None) -> bool:
        """Whether any copy, including this one, has this instance number."""
        return (number is not None and number == self._number) or self.is_held_by_another(number)

    def is_held_by_another(self, number: int | None) -> bool:
        """A lock that cannot be tested counts as held, as two copies must never play one game."""
        path = _lock_path(self._folder, number)
        if number is None or number == self._number or not os.path.exists(path):  # noqa: PTH110
            return False
        try:
            with closing(connect(path, "mode=ro")) as probe:
                probe.execute("PRAGMA user_version")
        except sqlite3.Error as error:
            # Nobody can lock a file that is no database.
            if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
                return False
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY and not self._has_warned:
                self._has_warned = True
                self._warn(
                    f"A saved game is left alone, as {path} cannot be read ({cause_of(error)}). "
                    "If no other copy is running, delete that."
                )
            return True
        return False

    def release(self) -> None:
        if self._lock:
            self._lock.close()
