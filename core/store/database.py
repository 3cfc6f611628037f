"""The record's SQLite file. It is open only during a transaction, so it can be copied or replaced at any other time."""

import sqlite3
import threading
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from core.store import backup_folder, schema
from core.store.checking import DAMAGE_CODES, check, checked_copy, format_of, may_mean_damage
from core.store.connections import connect, copy_in_memory, make_durable
from core.store.locks import record_lock
from core.store.preparation import Preparation
from core.store.transactions import (
    Change,
    DamagedError,
    LockedError,
    StorageError,
    as_storage_errors,
    code_of,
    transaction,
)

FILE_NAME = "records.sqlite3"
LOCK_WAIT_SECONDS = 3.0
# For the application, whose screen must not stand still, and which tries again by itself.
BRIEF_LOCK_WAIT_SECONDS = 0.5
_LONGEST_PAUSE_SECONDS = 0.05

_Answer = TypeVar("_Answer")


class _UnpreparedError(Exception):
    """The file has gone or is damaged, or one of an older format has taken its place."""


class Database:
    """Runs queries in transactions. While the file cannot be read or written, a copy in memory stands in for it."""

    def __init__(
        self, folder: Path, preparation: Preparation, warn: Callable[[str], None], waits_briefly: bool
    ) -> None:
        self.path = folder.absolute() / FILE_NAME
        # Why the file could not be used, until it has been.
        self.trouble: StorageError | None = None
        # The change that is being tried has met a lock.
        self.is_locked_out = False
        # Called when a read finds trouble, so that somebody tries again.
        self.on_trouble: Callable[[], None] = lambda: None
        # The thread of a screen must stay free to show progress. It leaves recovery to this function.
        self._screen_thread: threading.Thread | None = None
        self._recover_elsewhere: Callable[[], None] = lambda: None
        self._preparation, self._warn, self._waits_briefly = preparation, warn, waits_briefly
        self._lock = threading.RLock()
        self._is_prepared = self._is_suspect = self._is_closed = False
        self._stand_in: sqlite3.Connection | None = None
        self._stand_in_is_empty = False
        # The unwritten changes that the stand-in holds.
        self._held: set[Change] = set()

    def close(self) -> None:
        """Later queries go to an empty database in memory, so a thread that is late does no harm."""
        with self._lock:
            self._is_closed = True
            self._replace_stand_in(None)

    def leave_recovery_to(self, recover: Callable[[], None]) -> None:
        """From now on the calling thread does not wait for a recovery: it reads an empty record meanwhile."""
        self._screen_thread, self._recover_elsewhere = threading.current_thread(), recover

    # Reading

    def read(self, query: Callable[[sqlite3.Connection], _Answer]) -> _Answer:
        """The query's answer. If not even a copy of the file can be had, that for an empty record, with a warning."""
        if not self._held:
            try:
                return self.read_file(query)
            except StorageError as error:
                if isinstance(error, DamagedError) and threading.current_thread() is self._screen_thread:
                    self._recover_elsewhere()
                    with closing(schema.empty_database()) as empty:
                        return query(empty)
                self._note_trouble(error)
        with self._lock:
            return query(self._get_stand_in())

    def read_file(self, query: Callable[[sqlite3.Connection], _Answer]) -> _Answer:
        """The answer from the file itself, or StorageError."""
        return self._patiently(partial(self._try_to_read, query))

    def read_if_free(self, query: Callable[[sqlite3.Connection], _Answer]) -> _Answer | None:
        """For a caller who will soon ask again: None, and no warning, if the file is in use or cannot be read."""
        if not self._lock.acquire(timeout=_LONGEST_PAUSE_SECONDS):
            return None
        try:
            with as_storage_errors():
                return self._run(query, writing=False) if self._is_prepared and not self._held else None
        except (StorageError, _UnpreparedError):
            return None
        finally:
            self._lock.release()

    def require_record(self) -> None:
        """Raise StorageError if reads do not show the player's record."""
        self.read(format_of)
        if self._stand_in and self._stand_in_is_empty and self.trouble:
            raise StorageError(f"{self.path} cannot be read ({self.trouble})")

    def snapshot(self) -> sqlite3.Connection:
        """A copy in memory of what reads show, for the caller to close."""
        self.require_record()
        return self.read(copy_in_memory)

    def _try_to_read(self, query: Callable[[sqlite3.Connection], _Answer]) -> _Answer:
        is_screen = threading.current_thread() is self._screen_thread
        while not self._lock.acquire(timeout=_LONGEST_PAUSE_SECONDS):
            if is_screen and self._is_suspect and not self.trouble:
                raise DamagedError
        try:
            if self._is_prepared:
                with suppress(_UnpreparedError):
                    answer = self._run(query, writing=False)
                    return answer if self._held else self._succeeded(answer)
            # An upgrade or a recovery that has failed is too slow to try again for every read.
            if self.trouble and not isinstance(self.trouble, LockedError):
                raise StorageError(self.trouble)
            if is_screen and self._is_suspect:
                raise DamagedError
            return self._run_exclusively(partial(self._run, query, writing=False))
        finally:
            self._lock.release()

    # Writing

    def write(self, change: Callable[[sqlite3.Connection], _Answer]) -> _Answer:
        """Make the whole change, or none of it and raise StorageError."""
        return self._write(partial(self._run, change, writing=True))

    def write_after_backup(self, kind: str, change: Callable[[sqlite3.Connection], _Answer]) -> tuple[_Answer, Path]:
        """As `write`, but first keep the record in the backups folder. No other copy can write in between."""

        def back_up_and_change(before: sqlite3.Connection, connection: sqlite3.Connection) -> tuple[_Answer, Path]:
            backup = backup_folder.keep(before, self.path.parent, kind)
            return change(connection), backup

        def attempt() -> tuple[_Answer, Path]:
            with closing(self._run(copy_in_memory, writing=False)) as before:
                return self._run(partial(back_up_and_change, before), writing=True)

        return self._write(attempt, LOCK_WAIT_SECONDS)

    def recover(self) -> None:
        """Check the file again and, if it is damaged, replace it."""
        self._is_prepared, self._is_suspect = False, True
        try:
            self._write(lambda: None, LOCK_WAIT_SECONDS)
        except StorageError as error:
            self._note_trouble(error)

    def hold(self, changes: Collection[Change]) -> None:
        """Let reads show these changes, which could not be written. Each is made in the stand-in once."""
        with self._lock:
            stand_in = self._get_stand_in()
            for change in changes:
                if change not in self._held:
                    with suppress(sqlite3.Error), transaction(stand_in, "DEFERRED"):
                        change(stand_in)
            self._held = set(changes)

    def _write(self, work: Callable[[], _Answer], patience: float | None = None) -> _Answer:
        def attempt() -> _Answer:
            try:
                with self._lock, as_storage_errors():
                    return self._run_exclusively(work)
            except LockedError:
                self.is_locked_out = True
                raise

        try:
            return self._patiently(attempt, patience)
        except StorageError as error:
            self.trouble = error
            raise
        finally:
            self.is_locked_out = False

    # Transactions

    def _patiently(self, attempt: Callable[[], _Answer], patience: float | None = None) -> _Answer:
        """Try until there is no lock in the way. One that has already been waited for in vain is not waited for."""
        if patience is None:
            patience = 0 if self.trouble else BRIEF_LOCK_WAIT_SECONDS if self._waits_briefly else LOCK_WAIT_SECONDS
        deadline, pause = time.monotonic() + patience, 0.001
        while True:
            try:
                with as_storage_errors():
                    return attempt()
            except LockedError:
                if time.monotonic() >= deadline:
                    raise
            time.sleep(pause)
            pause = min(pause * 1.2, _LONGEST_PAUSE_SECONDS)

    def _run_exclusively(self, work: Callable[[], _Answer]) -> _Answer:
        """With no other copy writing, and the file created, upgraded or recovered as needed."""
        if self._is_closed:
            raise StorageError("the record has been closed")
        with record_lock(self.path.parent):
            for _ in range(2):
                if not self._is_prepared:
                    self._preparation.run(self.path, self._is_suspect, self._replace_stand_in)
                    self._is_prepared, self._is_suspect = True, False
                with suppress(_UnpreparedError):
                    return self._succeeded(work())
        raise StorageError("the record is damaged again, or keeps being replaced")

    def _run(self, work: Callable[[sqlite3.Connection], _Answer], writing: bool) -> _Answer:
        try:
            if self._is_closed or not self.path.exists():
                raise _UnpreparedError
            with closing(connect(self.path)) as connection, self._watching_for_damage(connection):
                # A newer format must be recognised before a setting makes SQLite parse its tables.
                format_of(connection)
                if writing:
                    make_durable(connection)
                with transaction(connection, "EXCLUSIVE" if writing else "DEFERRED"):
                    if format_of(connection) < schema.VERSION:
                        raise _UnpreparedError
                    return work(connection)
        except (_UnpreparedError, DamagedError) as error:
            self._is_prepared = False
            self._is_suspect |= isinstance(error, DamagedError)
            raise _UnpreparedError from error

    @contextmanager
    def _watching_for_damage(self, connection: sqlite3.Connection) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, ValueError, TypeError) as error:
            if code_of(error) in DAMAGE_CODES:
                raise DamagedError from error
            if may_mean_damage(error):
                check(connection)
            raise

    def _succeeded(self, answer: _Answer) -> _Answer:
        self.trouble = None
        self._replace_stand_in(None)
        return answer

    def _note_trouble(self, error: StorageError) -> None:
        if not self._is_closed:
            self.trouble = self.trouble or error
            self.on_trouble()

    # The stand-in

    def _get_stand_in(self) -> sqlite3.Connection:
        if self._stand_in is None:
            with suppress(StorageError, sqlite3.Error, OSError):
                self._replace_stand_in(None if self._is_closed else checked_copy(self.path, thoroughly=False))
        if self._stand_in is None:
            self._stand_in, self._stand_in_is_empty = schema.empty_database(), self.path.is_file()
            if self._stand_in_is_empty and not self._is_closed:
                self._warn(f"{self.path} cannot be read for now ({self.trouble}), so your earlier games do not show.")
        return self._stand_in

    def _replace_stand_in(self, connection: sqlite3.Connection | None) -> None:
        if self._stand_in:
            self._stand_in.close()
        self._stand_in, self._stand_in_is_empty, self._held = connection, False, set()
