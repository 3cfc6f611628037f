"""Keeps a sitting's play when another file takes the record's place, as happens with tools that sync folders."""

import sqlite3
from collections.abc import Callable, Hashable, Mapping
from contextlib import closing, suppress
from pathlib import Path

from core.store import backup_folder
from core.store.merge import merge
from core.store.transactions import Change
from core.store.unwritten import record_of

_IDENTITY = "layout, finished, microsecond"


class ReplacementGuard:
    def __init__(self, path: Path, is_open: Callable[[int | None], bool]) -> None:
        self._path, self._is_open = path, is_open
        # The play that has been written, each change with the time that the file then bore.
        self._written: dict[Hashable, tuple[Change, int]] = {}
        # A file that is moved into place has another inode. One that is copied over the record lacks its last result.
        self._inode = 0
        self._last_result: tuple[int, ...] | None = None
        self._last_result_uncommitted: tuple[int, ...] | None = None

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
        query = f"SELECT {_IDENTITY} FROM results ORDER BY id DESC LIMIT 1"
        self._last_result_uncommitted = connection.execute(query).fetchone()

    def note_committed(self, play: Mapping[Hashable, Change]) -> None:
        with suppress(OSError):
            status = self._path.stat()
            self._inode, self._last_result = status.st_ino, self._last_result_uncommitted
            for subject, change in play.items():
                self._written.pop(subject, None)
                self._written[subject] = (change, status.st_mtime_ns)

    def _is_replaced(self, connection: sqlite3.Connection) -> bool:
        query = f"SELECT 1 FROM results WHERE ({_IDENTITY}) = (?, ?, ?)"
        is_result_gone = self._last_result and not connection.execute(query, self._last_result).fetchone()
        return bool(is_result_gone) or self._path.stat().st_ino != self._inode

    def _play_since_last_deletion(self) -> list[Change]:
        """What a reset or a restore has removed, in any window, must not come back. Each leaves a backup."""
        kinds = (backup_folder.BEFORE_RESET, backup_folder.BEFORE_RESTORE)
        made = [path.stat().st_mtime_ns for kind in kinds for path in backup_folder.listed(self._path.parent, kind)]
        return [change for change, written in self._written.values() if written > max(made, default=0)]
