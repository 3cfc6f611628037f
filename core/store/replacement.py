"""Keeps a sitting's play when another file takes the record's place, as happens with tools that sync folders."""

import sqlite3
from collections.abc import Callable, Hashable, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from core.store import backup_folder
from core.store.merge import merge
from core.store.results import IDENTITY, WITH_IDENTITY
from core.store.transactions import Change
from core.store.unwritten import record_of

_LAST_RESULT = f"SELECT {IDENTITY} FROM results ORDER BY id DESC LIMIT 1"
_LAST_ACTIVITY = """
SELECT coalesce(max(moment), 0) FROM (SELECT last_played AS moment FROM games UNION ALL SELECT changed FROM favourites)
"""


class _LatestContents(NamedTuple):
    """What a record held after a write. Other copies of the program add to it, but an older file lacks it."""

    last_result: tuple[float, ...] | None = None
    last_activity: float = 0.0


class ReplacementGuard:
    def __init__(self, path: Path, is_open: Callable[[int | None], bool]) -> None:
        self._path, self._is_open = path, is_open
        # The play that has been written, each change with the time that the file then bore.
        self._written: dict[Hashable, tuple[Change, int]] = {}
        # A file that is moved into place has another inode. One that is copied over the record has not.
        self._inode = 0
        self._latest = self._uncommitted_latest = _LatestContents()

    @property
    def has_play(self) -> bool:
        return bool(self._written)

    def write(self, changes: list[Change], connection: sqlite3.Connection) -> None:
        """Make the changes, after putting back any earlier play that the file has lost."""
        if self._written and self._is_replaced(connection):
            with closing(record_of(self._play_since_last_deletion())) as earlier:
                merge(earlier, connection, self._is_open)
        for change in changes:
            change(connection)
        self._uncommitted_latest = _LatestContents(
            connection.execute(_LAST_RESULT).fetchone(), _last_activity(connection)
        )

    def note_committed(self, play: Mapping[Hashable, Change]) -> None:
        with suppress(OSError):
            status = self._path.stat()
            self._inode, self._latest = status.st_ino, self._uncommitted_latest
            for subject, change in play.items():
                self._written.pop(subject, None)
                self._written[subject] = (change, status.st_mtime_ns)

    def _is_replaced(self, connection: sqlite3.Connection) -> bool:
        last_result, last_activity = self._latest
        return (
            self._path.stat().st_ino != self._inode
            or _last_activity(connection) < last_activity
            or (last_result is not None and not connection.execute(WITH_IDENTITY, last_result).fetchone())
        )

    def _play_since_last_deletion(self) -> list[Change]:
        """What a reset or a restore has removed, in any window, must not come back. Each leaves a backup."""
        kinds = (backup_folder.BEFORE_RESET, backup_folder.BEFORE_RESTORE)
        made = [path.stat().st_mtime_ns for kind in kinds for path in backup_folder.listed(self._path.parent, kind)]
        last_deletion = max(made, default=0)
        return [change for change, written in self._written.values() if written > last_deletion]


def _last_activity(connection: sqlite3.Connection) -> float:
    return float(connection.execute(_LAST_ACTIVITY).fetchone()[0])
