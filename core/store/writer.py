"""Changes to the database, made in the order in which they were asked for. One that fails waits, and is tried again."""

import sqlite3
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from math import inf
from time import monotonic
from typing import TypeAlias

from core.store.database import Database
from core.store.transactions import LockedError, StorageError

Change: TypeAlias = Callable[[sqlite3.Connection], object]

# A sound disk takes a millisecond, so a move is nearly always safe from a kill by the time that it is shown.
_MOVE_PATIENCE_SECONDS = 0.03
# Nobody waits any more for a write that has taken this long.
_STALL_SECONDS = 1.0
_GLANCE_SECONDS = 0.002


class Writer:
    """In the background it has a thread of its own, which sits out any lock. Otherwise the caller does the writing."""

    def __init__(self, database: Database, warn: Callable[[str], None], in_background: bool) -> None:
        # Why the last try failed, until all that was waiting has been written.
        self.trouble: StorageError | None = None
        self._database, self._warn = database, warn
        self._has_warned = self._is_closing = False
        self._waiting: dict[Hashable, Change] = {}
        self._waiting_lock, self._writing_lock = threading.Lock(), threading.Lock()
        self._thread = ThreadPoolExecutor(1, "record") if in_background else None
        self._round: Future[None] = Future()
        self._round.set_result(None)
        self._writing_since = inf

    def subjects(self) -> list[Hashable]:
        """What the changes that have yet to be written are about."""
        with self._waiting_lock:
            return list(self._waiting)

    def ask(self, change: Change, subject: Hashable = None) -> None:
        """A change takes the place of one that is waiting on the same subject."""
        with self._waiting_lock:
            self._waiting.pop(subject, None)
            self._waiting[subject or change] = change
        if self._thread is None:
            self._write_all()
            return
        # A round that is under way may be past its last look at what is waiting; one that has yet to start is not.
        if self._round.running() or self._round.done():
            before, self._round = self._round, self._thread.submit(self._write_all)
            if before.done():
                before.result()
        self._wait(_MOVE_PATIENCE_SECONDS)

    def keep(self, subject: Hashable, change: Change) -> None:
        """Write something that the player has done."""
        self.ask(change, subject)

    def catch_up(self) -> bool:
        """Let what has been asked for be written, unless a lock is in the way. False if a read would have to wait."""
        return self._wait(_STALL_SECONDS)

    def close(self) -> None:
        """Try once more, and say so if anything is left."""
        thread, self._thread, self._is_closing = self._thread, None, True
        if thread:
            thread.shutdown(cancel_futures=True)
        if not (thread and isinstance(self.trouble, LockedError)):
            self._write_all()
        if self._waiting:
            self._warn(f"Your latest play could not be saved in {self._database.path.parent} ({self.trouble}).")
        self._waiting.clear()

    def _wait(self, seconds: float) -> bool:
        deadline = monotonic() + seconds
        while not (self._round.done() or self._database.is_locked_out):
            if monotonic() > min(deadline, self._writing_since + _STALL_SECONDS):
                return False
            wait([self._round], _GLANCE_SECONDS)
        return True

    def _write_all(self) -> None:
        with self._writing_lock:
            while first := self._first():
                subject, change = first
                self._writing_since = monotonic()
                try:
                    self._database.write(change)
                except StorageError as error:
                    self.trouble = error
                    if self._thread and isinstance(error, LockedError):
                        continue
                    self._warn_of_trouble()
                    return
                finally:
                    self._writing_since = inf
                with self._waiting_lock:
                    if self._waiting.get(subject) is change:
                        del self._waiting[subject]
            if self._has_warned:
                self._warn("Saving works again, and nothing was lost.")
            self.trouble, self._has_warned = None, False

    def _first(self) -> tuple[Hashable, Change] | None:
        with self._waiting_lock:
            return next(iter(self._waiting.items()), None)

    def _warn_of_trouble(self) -> None:
        if not (self._has_warned or self._is_closing):
            self._has_warned = True
            folder = self._database.path.parent
            self._warn(f"Games cannot be saved in {folder} ({self.trouble}). Play goes on, and each move tries again.")
