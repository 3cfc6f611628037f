"""Changes to the record, made in the order in which they were asked for. Those that fail wait, and are tried again."""

import sqlite3
import threading
from collections.abc import Callable, Hashable
from functools import partial
from math import inf
from time import monotonic
from typing import NamedTuple

from core.store.database import Database
from core.store.locks import InstanceLock
from core.store.replacement import ReplacementGuard
from core.store.transactions import Change, LockedError, StorageError
from core.store.unwritten import UnwrittenPlay

RETRY_SECONDS = 1.0
# On a quick disk a move is then safe from a kill by the time that it is shown. On a slow one nobody waits.
_MOVE_PATIENCE_SECONDS = 0.03
# Nobody waits any more for a write that has taken this long.
_STALL_SECONDS = 1.0
_GLANCE_SECONDS = 0.002
# A try that fails slowly, as a recovery on a full disk does, is followed by a rest so many times as long.
_REST_FACTOR = 20


class _Waiting(NamedTuple):
    change: Change
    is_play: bool


class Writer:
    """In the background it has a thread of its own, which keeps trying. Otherwise the caller does the writing."""

    def __init__(
        self, database: Database, seat: InstanceLock, warn: Callable[[str], None], in_background: bool
    ) -> None:
        # Why the last try failed, until all that was waiting has been written.
        self.trouble: StorageError | None = None
        # Why the play that is waiting could not be kept beside the record either.
        self.danger: StorageError | None = None
        self.has_written_play = False
        self._database, self._warn = database, warn
        self._unwritten = UnwrittenPlay(database.path.parent, seat, warn)
        self._guard = ReplacementGuard(database.path, seat.is_taken)
        self._has_warned = self._is_closing = self._is_asked = self._is_working = False
        self._kept: list[Change] = []
        self._condition, self._writing_lock = threading.Condition(), threading.Lock()
        self._working_since, self._last_write_seconds, self._rest_until = inf, 0.0, 0.0
        self._fault: Exception | None = None
        self._thread: threading.Thread | None = None
        left_over = self._unwritten.left_by_earlier_copies()
        self._waiting: dict[Hashable, _Waiting] = {change: _Waiting(change, is_play=False) for change in left_over}
        if self._waiting:
            self._write_all()
        if in_background:
            self._thread = threading.Thread(target=self._work, name="record", daemon=True)
            self._thread.start()
            database.on_trouble = self._try_in_background

    def subjects(self) -> list[Hashable]:
        """What the changes that have yet to be written are about."""
        with self._condition:
            return list(self._waiting)

    def ask(self, change: Change, subject: Hashable = None) -> None:
        """Write something that can be worked out again, in place of any change that is waiting on the same subject."""
        self._add(subject or change, _Waiting(change, is_play=False))

    def keep(self, subject: Hashable, change: Change) -> None:
        """As `ask`, for something that the player has done. If the record cannot take it, it is kept beside that.

        So the change must work on an empty record too, and do no harm if it is made twice.
        """
        self._add(subject, _Waiting(change, is_play=True))

    def catch_up(self) -> bool:
        """Let what has been asked for be tried, unless a lock is in the way. False if a read would have to wait."""
        return self._wait(_STALL_SECONDS)

    def write_now(self) -> None:
        """Try at once, on the caller's thread. Afterwards `danger` says whether quitting would lose any play."""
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
        if self._guard.has_play:
            self._waiting[_do_nothing] = _Waiting(_do_nothing, is_play=False)
        self.write_now()
        if self.danger:
            self._warn(f"Your latest play could not be saved in {self._database.path.parent} ({self.danger}).")
        elif self._kept:
            self._warn(
                f"The record could not be written ({self.trouble}). Your latest play is kept in "
                f"{self._unwritten.folder}, and the next start takes it in."
            )
        self._waiting.clear()
        self._unwritten.close()

    def _add(self, subject: Hashable, waiting: _Waiting) -> None:
        with self._condition:
            if self._is_closing:
                return
            self._waiting.pop(subject, None)
            self._waiting[subject] = waiting
            self._is_asked = self._thread is not None
            self._condition.notify_all()
        fault, self._fault = self._fault, None
        if fault:
            raise fault
        if self._thread is None:
            self._write_all()
        elif self._last_write_seconds < _MOVE_PATIENCE_SECONDS:
            self._wait(_MOVE_PATIENCE_SECONDS)

    def _try_in_background(self) -> None:
        if not self._waiting:
            self.ask(_do_nothing)

    def _wait(self, seconds: float) -> bool:
        deadline = monotonic() + seconds
        with self._condition:
            while (self._is_asked or self._is_working) and (self.trouble or not self._database.is_locked_out):
                if monotonic() > min(deadline, self._working_since + _STALL_SECONDS):
                    return False
                self._condition.wait(_GLANCE_SECONDS)
        return True

    def _work(self) -> None:
        while True:
            with self._condition:
                self._is_working, self._working_since = False, inf
                self._condition.notify_all()
                pause = RETRY_SECONDS if self._waiting else None
                self._condition.wait_for(lambda: self._is_asked or self._is_closing, pause)
                if self._is_closing:
                    self._is_asked = False
                    return
                self._is_asked, self._is_working, self._working_since = False, True, monotonic()
            try:
                self._write_all()
            except Exception as fault:
                # A fault of ours must be seen, and nobody watches this thread.
                self._fault = fault

    def _write_all(self) -> None:
        with self._writing_lock:
            with self._condition:
                batch = dict(self._waiting)
            changes = [change for change, _ in batch.values()]
            play = {subject: change for subject, (change, is_play) in batch.items() if is_play}
            if batch and monotonic() >= self._rest_until and self._try(changes):
                self._note_written(batch, play)
            elif batch:
                self._keep_beside_the_record(list(play.values()))
                if not self._is_closing:
                    self._database.hold(changes)
                    self._warn_of_trouble()

    def _try(self, changes: list[Change]) -> bool:
        started = monotonic()
        try:
            self._database.write(partial(self._guard.write, changes))
        except StorageError as error:
            self.trouble = error
            if self._thread and not isinstance(error, LockedError):
                self._rest_until = monotonic() + (monotonic() - started) * _REST_FACTOR
            return False
        self._last_write_seconds = monotonic() - started
        return True

    def _note_written(self, batch: dict[Hashable, _Waiting], play: dict[Hashable, Change]) -> None:
        self.has_written_play |= bool(play)
        # A program that writes for itself may play any number of games, which must not all stay in memory.
        self._guard.note_committed(play if self._thread else {})
        self._unwritten.clear()
        if self._has_warned:
            self._warn("Saving works again, and nothing was lost.")
        with self._condition:
            self.trouble, self.danger, self._has_warned, self._kept = None, None, False, []
            self._waiting = {
                subject: later for subject, later in self._waiting.items() if later is not batch.get(subject)
            }

    def _keep_beside_the_record(self, play: list[Change]) -> None:
        try:
            if play != self._kept:
                self._unwritten.keep(play)
                self._kept, self.danger = play, None
        except StorageError as error:
            self.danger = error

    def _warn_of_trouble(self) -> None:
        # In the application a lock, which soon passes as a rule, is only shown on the status line.
        is_shown = self._thread and isinstance(self.trouble, LockedError)
        if (self.danger or self._kept) and not (self._has_warned or is_shown):
            self._has_warned = True
            fate = "saving is tried again" if self.danger else f"is kept in {self._unwritten.folder} meanwhile"
            self._warn(f"Games cannot be saved in {self._database.path} ({self.trouble}). Play goes on, and {fate}.")


def _do_nothing(connection: sqlite3.Connection) -> None:
    """Writing it shows whether the record can be written."""
