"""Which copies of the program are running.

Each copy takes a numbered seat by locking a file, and writes the number on the games that it has open. The system
releases the lock however the process ends. The locks are SQLite's, which work on every platform.
"""

import os
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from core.store.recovery import uri_of
from core.store.transactions import cause_of

MOST_SEATS = 100
# For a copy that could lock no file.
NO_SEAT = 0


class Presence:
    def __init__(self, folder: Path, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._has_warned = False
        self._folder = folder.absolute() / "running"
        self._lock: sqlite3.Connection | None = None
        self.number = NO_SEAT

    def take(self) -> int:
        with suppress(OSError, sqlite3.Error):
            self._folder.mkdir(exist_ok=True)
            self.number = next((number for number in range(1, MOST_SEATS + 1) if self._lock_file(number)), NO_SEAT)
        return self.number

    def _file(self, number: int) -> Path:
        return self._folder / f"{number}.lock"

    def _lock_file(self, number: int) -> bool:
        lock = sqlite3.connect(self._file(number), timeout=0, isolation_level=None, check_same_thread=False)
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error:
            lock.close()
            return False
        self._lock = lock
        return True

    def is_taken_by_another(self, number: int | None) -> bool:
        """A lock that cannot be tested counts as held, as two copies must never play one game."""
        if number is None or number == self.number or not os.path.exists(self._file(number)):  # noqa: PTH110
            return False
        try:
            with closing(sqlite3.connect(f"{uri_of(self._file(number))}?mode=ro", timeout=0, uri=True)) as probe:
                probe.execute("PRAGMA user_version")
        except sqlite3.Error as error:
            # Nobody can lock a file that is no database.
            if error.sqlite_errorcode == sqlite3.SQLITE_NOTADB:
                return False
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY and not self._has_warned:
                self._has_warned = True
                self._warn(
                    f"A saved game is left alone, as {self._file(number)} cannot be read ({cause_of(error)}). "
                    "If no other copy is running, delete that."
                )
            return True
        return False

    def leave(self) -> None:
        if self._lock:
            self._lock.close()
