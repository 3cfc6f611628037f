"""Takes the player's file through the migrations, safely beside a kill or another copy of the program."""

import sqlite3
from collections.abc import Callable
from pathlib import Path

from core.store import recovery, schema
from core.store.transactions import LockedError, StorageError, cause_of, transaction


class Upgrader:
    def __init__(self, path: Path, is_seat_taken: Callable[[int | None], bool]) -> None:
        # An upgrade stops a copy of the older release from saving, so it waits until that has left.
        self.spares_older_copy = True
        self._path, self._is_seat_taken = path, is_seat_taken
        self._is_backed_up = False

    def run(self, connection: sqlite3.Connection) -> None:
        """A step to a transaction, so that a kill leaves a whole format, and another copy finds the step done."""
        while (schema.version_of(connection) or 0) < schema.VERSION:
            with transaction(connection, "IMMEDIATE"):
                version = schema.version_of(connection) or 0
                if version < schema.VERSION:
                    self._prepare(connection, version)
                    schema.bring_up(connection, version + 1)

    def _prepare(self, connection: sqlite3.Connection, version: int) -> None:
        seats = connection.execute("SELECT DISTINCT seat FROM saves").fetchall()
        if self.spares_older_copy and any(self._is_seat_taken(seat) for (seat,) in seats):
            raise LockedError("an older release is playing")
        if not self._is_backed_up:
            try:
                recovery.back_up(self._path, f"format-{version}")
            except OSError as error:
                raise StorageError(f"it needs an upgrade, and no backup can be made: {cause_of(error)}") from error
            self._is_backed_up = True
