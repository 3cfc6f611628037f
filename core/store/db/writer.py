"""A queue of changes to the record, written in order. Changes that fail stay in it, and are tried again."""

import sqlite3
import threading
from collections.abc import Callable, Hashable
from math import inf
from time import monotonic
from typing import NamedTuple

from core.store.db.connections import LockedError, StorageError
from core.store.db.database import Database
from core.store.db.locks import InstanceLock
from core.store.db.unwritten import ReplacementGuard, UnwrittenPlay
from core.store.tables import Answer, Arguments, Change

RETRY_SECONDS = 1.0
# A move waits this long for its write, so that it is saved before it is shown. On a slower disk it does not wait.
_MOVE_WAIT_SECONDS = 0.03
# A write that has taken this long has stalled, and reads stop waiting for it.
_STALL_SECONDS = 1.0
_POLL_SECONDS = 0.002
# A try that fails slowly, as a recovery on a full disk does, is followed by a pause this many times as long.
_REST_FACTOR = 20


class _Waiting(NamedTuple):
    change: Change
    is_play: bool


class Writer:
    """With `in_background` it has a thread of its own, which keeps retrying. Otherwise the caller does the writing."""

    def __init__(
        self, database: Database, lock: InstanceLock, warn: Callable[[str], None], in_background: bool
    ) -> None:
        # Why the last try failed, until all that was waiting has been written.
        self.trouble: StorageError | None = None
        # Why the waiting play could not be kept in the `unwritten` folder either, so that quitting would lose it.
        self.loss_risk: StorageError | None = None
        self.has_written_play = False
        self._database, self._warn = database, warn
        self._unwritten = UnwrittenPlay(database.path.parent, lock, warn)
        self._guard = ReplacementGuard(database, lock.is_held)
        self._has_warned = self._is_closing = self._has_new_work = self._is_working = False
        self._unwritten_play: list[Change] = []
        self._condition, self._writing_lock = threading.Condition(), threading.Lock()
        self._working_since, self._last_write_seconds, self._rest_until = inf, 0.0, 0.0
        self._bug: Exception | None = None
        self._thread: threading.Thread | None = None
        left_over = self._unwritten.left_by_earlier_copies()
        self._waiting: dict[Hashable, _Waiting] = {change: _Waiting(change, is_play=False) for change in left_over}
        if self._waiting:
            self._write_all()
        if in_background:
            self._thread = threading.Thread(target=self._work, name="record", daemon=True)
            self._thread.start()
            database.on_trouble = self._try_in_background

    def pending_subjects(self) -> list[Hashable]:
        """The subjects of the changes that have yet to be written."""
        with self._condition:
            return list(self._waiting)

    def read(self, query: Callable[[sqlite3.Connection, *Arguments], Answer], *arguments: *Arguments) -> Answer:
        """Call `query` with a connection and these arguments, after the queued changes have been tried."""
        self.catch_up()
        return self._database.read(lambda connection: query(connection, *arguments))

    def write(self, change: Change, subject: Hashable = None, is_play: bool = False) -> None:
        """Queue a change, in place of any queued change with the same subject.

        `is_play` marks something that the player has done, which goes to `unwritten` if the record cannot take it. So
        such a change must also work on an empty record, and do no harm if it is made twice. Others may be lost.
        """
        subject = subject or change
        with self._condition:
            if self._is_closing:
                return
            self._waiting.pop(subject, None)
            self._waiting[subject] = _Waiting(change, is_play)
            self._has_new_work = self._thread is not None
            self._condition.notify_all()
        bug, self._bug = self._bug, None
        if bug:
            raise bug
        if self._thread is None:
            self._write_all()
        elif self._last_write_seconds < _MOVE_WAIT_SECONDS:
            self._wait(_MOVE_WAIT_SECONDS)

    def catch_up(self) -> bool:
        """Wait until the queued changes have been tried or have met a lock. False if the disk has stalled."""
        return self._wait(_STALL_SECONDS)

    def write_now(self) -> None:
        """Try at once, on the caller's thread. Afterwards `loss_risk` says whether quitting would lose any play."""
        self._rest_until = 0.0
        self._write_all()

    def close(self) -> None:
        """Try once more, and say where anything that is left has gone."""
        with self._condition:
            was_closing, self._is_closing = self._is_closing, True
            self._condition.notify_all()
        if was_closing:
            return
        if self._thread:
            self._thread.join()
            self._thread = None
        if self._guard.written:
            # One more write lets the guard see whether the record has been replaced since the last.
            self._waiting[_do_nothing] = _Waiting(_do_nothing, is_play=False)
        self.write_now()
        if self.loss_risk:
            self._warn(f"Your latest play could not be saved in {self._database.path.parent} ({self.loss_risk}).")
        elif self._unwritten_play:
            self._warn(
                f"The record could not be written ({self.trouble}). Your latest play is kept in "
                f"{self._unwritten.folder}, and the next start takes it in."
            )
        self._waiting.clear()
        self._unwritten.close()

    def _try_in_background(self) -> None:
        if not self._waiting:
            self.write(_do_nothing)

    def _wait(self, seconds: float) -> bool:
        deadline = monotonic() + seconds
        with self._condition:
            while (self._has_new_work or self._is_working) and (self.trouble or not self._database.is_locked_out):
                if monotonic() > min(deadline, self._working_since + _STALL_SECONDS):
                    return False
                self._condition.wait(_POLL_SECONDS)
        return True

    def _work(self) -> None:
        while True:
            with self._condition:
                self._is_working, self._working_since = False, inf
                self._condition.notify_all()
                pause = RETRY_SECONDS if self._waiting else None
                self._condition.wait_for(lambda: self._has_new_work or self._is_closing, pause)
                if self._is_closing:
                    self._has_new_work = False
                    return
                self._has_new_work, self._is_working, self._working_since = False, True, monotonic()
            try:
                self._write_all()
            except Exception as bug:
                # Nobody watches this thread, so the next call of `write` raises the error.
                self._bug = bug

    def _write_all(self) -> None:
        with self._writing_lock:
            with self._condition:
                batch = dict(self._waiting)
            changes = [change for change, _ in batch.values()]
            play = {subject: change for subject, (change, is_play) in batch.items() if is_play}
            if batch and monotonic() >= self._rest_until and self._try(changes, play):
                self._note_written(batch)
            elif batch:
                self._keep_beside_the_record(list(play.values()))
                if not self._is_closing:
                    self._database.hold(changes)
                    self._warn_of_trouble()

    def _try(self, changes: list[Change], play: dict[Hashable, Change]) -> bool:
        started = monotonic()
        try:
            # Only the application's play is remembered. A script may play more games than would fit in memory.
            self._guard.write(changes, remembered=play if self._thread else {})
        except StorageError as error:
            self.trouble = error
            if self._thread and not isinstance(error, LockedError):
                self._rest_until = monotonic() + (monotonic() - started) * _REST_FACTOR
            return False
        self._last_write_seconds = monotonic() - started
        self.has_written_play |= bool(play)
        return True

    def _note_written(self, batch: dict[Hashable, _Waiting]) -> None:
        self._unwritten.clear()
        if self._has_warned:
            self._warn("Saving works again, and nothing was lost.")
        with self._condition:
            self.trouble, self.loss_risk, self._has_warned, self._unwritten_play = None, None, False, []
            self._waiting = {
                subject: later for subject, later in self._waiting.items() if later is not batch.get(subject)
            }

    def _keep_beside_the_record(self, play: list[Change]) -> None:
        try:
            if play != self._unwritten_play:
                self._unwritten.keep(play)
                self._unwritten_play, self.loss_risk = play, None
        except StorageError as error:
            self.loss_risk = error

    def _warn_of_trouble(self) -> None:
        # A lock usually passes soon, so the application shows it only on the status line.
        is_shown = self._thread and isinstance(self.trouble, LockedError)
        if (self.loss_risk or self._unwritten_play) and not (self._has_warned or is_shown):
            self._has_warned = True
            fate = "saving is tried again" if self.loss_risk else f"is kept in {self._unwritten.folder} meanwhile"
            self._warn(f"Games cannot be saved in {self._database.path} ({self.trouble}). Play goes on, and {fate}.")


def _do_nothing(connection: sqlite3.Connection) -> None:
    """Writing it shows whether the record can be written."""
