"""Locks between copies of the program, in the `running` folder.

The system releases them however a process ends. They are SQLite's, which work on every platform.
"""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from core.store.connections import connect
from core.store.files import make_folder
from core.store.transactions import LockedError, cause_of, code_of

MOST_SEATS = 100
# For a copy that could lock no file.
NO_SEAT = 0


def _lock_path(folder: Path, name: object) -> Path:
    return folder / "running" / f"{name}.lock"


def _lock(path: Path) -> sqlite3.Connection:
    """The lock is held until the connection is closed."""
    make_folder(path.parent)
    lock = connect(path, "mode=rwc")
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error:
        lock.close()
        raise
    return lock


@contextmanager
def record_lock(folder: Path) -> Iterator[None]:
    """Held for every change to the record, as SQLite's own lock does not cover creating or replacing the file."""
    lock = None
    try:
        lock = _lock(_lock_path(folder, "record"))
    except (OSError, sqlite3.Error) as error:
        # Where no lock can be made at all, the record may still be usable.
        if code_of(error) == sqlite3.SQLITE_BUSY:
            raise LockedError("another copy is writing") from error
    try:
        yield
    finally:
        if lock:
            lock.close()


class InstanceLock:
    """Each copy takes a numbered seat by locking a file, and writes the number on the games that it has open."""

    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self._folder, self._warn = folder, warn
        self._has_warned = self._has_tried = False
        self._lock: sqlite3.Connection | None = None
        self.number = NO_SEAT

    def take(self) -> int:
        """The same number each time."""
        if not self._has_tried:
            self._has_tried = True
            self.number = next((number for number in range(1, MOST_SEATS + 1) if self._lock_file(number)), NO_SEAT)
        return self.number

    def _lock_file(self, number: int) -> bool:
        with suppress(OSError, sqlite3.Error):
            self._lock = _lock(_lock_path(self._folder, number))
        return self._lock is not None

    def is_taken(self, number: int | None) -> bool:
        """By any copy, this one included."""
        return (self._has_tried and number == self.number) or self.is_taken_by_another(number)

    def is_taken_by_another(self, number: int | None) -> bool:
        """A lock that cannot be tested counts as held, as two copies must never play one game."""
        path = _lock_path(self._folder, number)
        if number is None or number == self.number or not os.path.exists(path):  # noqa: PTH110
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

    def leave(self) -> None:
        if self._lock:
            self._lock.close()
