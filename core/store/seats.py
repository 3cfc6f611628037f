"""Which copies of the program are running.

Each copy takes a numbered seat by locking a file, and writes the number on the games that it has open. The system
releases the lock however the process ends. The locks are SQLite's, which work on every platform.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

MOST_SEATS = 100
# For a copy that could lock no file.
NO_SEAT = 0


class Presence:
    def __init__(self, folder: Path) -> None:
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
        if number is None or number == self.number:
            return False
        try:
            with closing(sqlite3.connect(f"{self._file(number).as_uri()}?mode=ro", timeout=0, uri=True)) as probe:
                probe.execute("PRAGMA user_version")
        except sqlite3.Error as error:
            return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
        return False

    def leave(self) -> None:
        if self._lock:
            self._lock.close()
