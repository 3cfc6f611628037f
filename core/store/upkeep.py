"""Looks for damage that no query has met yet, and keeps the automatic backups."""

import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing, suppress

from core.store import backup_folder
from core.store.checking import check
from core.store.connections import copy_in_memory
from core.store.database import Database
from core.store.files import remove_drafts
from core.store.transactions import DamagedError, StorageError, as_storage_errors

# A record of up to this size, some 3,000 games, is checked and copied in less than a tenth of a second.
_SMALL_BYTES = 2_000_000
# A draft of this age was left by a kill, and is not being written by another copy.
_STALE_DRAFT_SECONDS = 3600
_STEPS_BETWEEN_LOOKS = 1_000_000


class Upkeep:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._threads: list[threading.Thread] = []
        self._is_stopping = False

    def run(self, is_awaited: bool = True) -> None:
        """Somebody who is waiting gets a quick check of a large record, unless a backup of it is due."""
        path = self._database.path
        try:
            with as_storage_errors():
                for folder in (path.parent, path.parent / "backups", path.parent / "unwritten"):
                    remove_drafts(folder, older_than=_STALE_DRAFT_SECONDS)
                is_small = self._is_small()
                is_due = backup_folder.is_due(path, 0 if is_small else backup_folder.DAY_SECONDS)
                # A copy is checked, so that the file stays free for saving.
                with closing(self._database.read_file(copy_in_memory)) as copy:
                    copy.set_progress_handler(lambda: self._is_stopping, _STEPS_BETWEEN_LOOKS)
                    check(copy, thoroughly=is_small or is_due or not is_awaited)
                    if is_due and _holds_play(copy):
                        self._back_up(copy)
        except DamagedError:
            self._database.recover()
        except StorageError:
            pass  # Reading or saving meets the same trouble, and reports it.

    def run_if_quick(self) -> None:
        with suppress(OSError):
            if self._is_small():
                self.run()

    def run_in_background(self) -> None:
        self._start(lambda: self.run(is_awaited=False))

    def recover_in_background(self) -> None:
        if not any(thread.is_alive() for thread in self._threads[1:]):
            self._start(self._database.recover)

    def back_up_now(self) -> None:
        """After results have been deleted on purpose. A recovery would bring them back from the last backup."""
        with suppress(StorageError), closing(self._database.read_file(copy_in_memory)) as copy:
            self._back_up(copy)

    def stop(self) -> None:
        """A check is called off, and a recovery is waited for."""
        self._is_stopping = True
        while self._threads:
            self._threads.pop().join()
        self._is_stopping = False

    def _is_small(self) -> bool:
        return self._database.path.stat().st_size <= _SMALL_BYTES

    def _back_up(self, copy: sqlite3.Connection) -> None:
        # The next start tries again, and a disk that stays full is reported when play cannot be saved.
        with suppress(StorageError):
            backup_folder.keep(copy, self._database.path.parent, backup_folder.AUTOMATIC)

    def _start(self, work: Callable[[], None]) -> None:
        self._threads.append(threading.Thread(target=work, name="upkeep", daemon=True))
        self._threads[-1].start()


def _holds_play(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("SELECT 1 FROM results UNION ALL SELECT 1 FROM saves WHERE turns != ''").fetchone())
