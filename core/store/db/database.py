"""Runs transactions on the record's file, and checks it for damage.

The file is open only during a transaction, so it can be copied or replaced at any other time.
"""

import sqlite3
import threading
import time
from collections.abc import Callable, Collection
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from core.store.db import backups, connections, schema
from core.store.db.connections import DamagedError, LockedError, StorageError, as_storage_errors, transaction
from core.store.db.file_setup import FileSetup
from core.store.db.locks import record_lock
from core.store.db.schema import as_damage, check, checked_copy, format_of
from core.store.files import remove_drafts
from core.store.tables import Answer, Change

FILE_NAME = "records.sqlite3"
LOCK_WAIT_SECONDS = 3.0
# For the full-screen application, which must stay responsive, and which retries by itself.
BRIEF_LOCK_WAIT_SECONDS = 0.5
_LONGEST_PAUSE_SECONDS = 0.05
# A record of up to this size, some 3,000 games, is checked and copied in less than a tenth of a second.
_SMALL_BYTES = 2_000_000
# A draft of this age was left by a kill, and is not being written by another copy.
_STALE_DRAFT_SECONDS = 3600
# How many of SQLite's steps a check takes before it looks whether it has been cancelled.
_STEPS_BETWEEN_LOOKS = 1_000_000
_ANY_PLAY = "SELECT 1 FROM results UNION ALL SELECT 1 FROM saves WHERE turns != ''"


class _NeedsSetupError(Exception):
    """The file has gone or is damaged, or one of an older format has taken its place."""


class Database:
    """Runs queries in transactions. While the file cannot be used, reads go to the fallback, a copy in memory."""

    def __init__(self, folder: Path, setup: FileSetup, warn: Callable[[str], None], waits_briefly: bool) -> None:
        self.path = folder.absolute() / FILE_NAME
        # Why the file could not be used last time. The next success clears it.
        self.trouble: StorageError | None = None
        # True while the current write is waiting for another program's lock.
        self.is_locked_out = False
        # Called when a read fails, so that the writer starts to retry in the background.
        self.on_trouble: Callable[[], None] = lambda: None
        # The screen's thread must stay free to show progress, so it calls this function instead of recovering itself.
        self._screen_thread: threading.Thread | None = None
        self._recover_elsewhere: Callable[[], None] = lambda: None
        self._setup, self._warn, self._waits_briefly = setup, warn, waits_briefly
        self._lock = threading.RLock()
        self._is_set_up = self._may_be_damaged = self._is_closed = False
        self._fallback: sqlite3.Connection | None = None
        self._fallback_is_empty = False
        # The unwritten changes that have been applied to the fallback.
        self._held: set[Change] = set()

    def close(self) -> None:
        """Later queries go to an empty database in memory, so a thread that is late does no harm."""
        with self._lock:
            self._is_closed = True
            self._replace_fallback(None)

    def leave_recovery_to(self, recover: Callable[[], None]) -> None:
        """From now on the calling thread does not wait for a recovery: it reads an empty record meanwhile."""
        self._screen_thread, self._recover_elsewhere = threading.current_thread(), recover

    # Reading

    def read(self, query: Callable[[sqlite3.Connection], Answer]) -> Answer:
        """The query's answer. If neither the file nor a copy of it can be read, warn and query an empty record."""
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
            return query(self._get_fallback())

    def read_file(self, query: Callable[[sqlite3.Connection], Answer]) -> Answer:
        """The answer from the file itself, or StorageError."""
        return self._retry_while_locked(partial(self._try_to_read, query))

    def read_if_free(self, query: Callable[[sqlite3.Connection], Answer]) -> Answer | None:
        """For a caller who will soon ask again: None, and no warning, if the file is in use or cannot be read."""
        if not self._lock.acquire(timeout=_LONGEST_PAUSE_SECONDS):
            return None
        try:
            with as_storage_errors():
                return self._run(query, writing=False) if self._is_set_up and not self._held else None
        except (StorageError, _NeedsSetupError):
            return None
        finally:
            self._lock.release()

    def require_record(self) -> None:
        """Raise StorageError if reads do not show the player's record."""
        self.read(format_of)
        if self._fallback and self._fallback_is_empty and self.trouble:
            raise StorageError(f"{self.path} cannot be read ({self.trouble})")

    def _try_to_read(self, query: Callable[[sqlite3.Connection], Answer]) -> Answer:
        is_screen = threading.current_thread() is self._screen_thread
        while not self._lock.acquire(timeout=_LONGEST_PAUSE_SECONDS):
            if is_screen and self._may_be_damaged and not self.trouble:
                raise DamagedError
        try:
            if self._is_set_up:
                with suppress(_NeedsSetupError):
                    answer = self._run(query, writing=False)
                    return answer if self._held else self._succeeded(answer)
            # An upgrade or a recovery that has failed is too slow to try again for every read.
            if self.trouble and not isinstance(self.trouble, LockedError):
                raise StorageError(self.trouble)
            if is_screen and self._may_be_damaged:
                raise DamagedError
            return self._run_exclusively(partial(self._run, query, writing=False))
        finally:
            self._lock.release()

    # Writing

    def write(self, change: Callable[[sqlite3.Connection], Answer]) -> Answer:
        """Make the whole change, or none of it and raise StorageError."""
        return self._write(partial(self._run, change, writing=True))

    def write_after_backup(self, kind: str, change: Callable[[sqlite3.Connection], Answer]) -> tuple[Answer, Path]:
        """As `write`, but first keep the record in the backups folder. No other copy can write in between."""

        def back_up_and_change(before: sqlite3.Connection, connection: sqlite3.Connection) -> tuple[Answer, Path]:
            backup = backups.keep(before, self.path.parent, kind)
            return change(connection), backup

        def attempt() -> tuple[Answer, Path]:
            with closing(self._run(connections.copy_in_memory, writing=False)) as before:
                return self._run(partial(back_up_and_change, before), writing=True)

        return self._write(attempt, LOCK_WAIT_SECONDS)

    def recover(self) -> None:
        """Check the file again and, if it is damaged, replace it."""
        self._is_set_up, self._may_be_damaged = False, True
        try:
            self._write(lambda: None, LOCK_WAIT_SECONDS)
        except StorageError as error:
            self._note_trouble(error)

    def hold(self, changes: Collection[Change]) -> None:
        """Apply changes that could not be written to the fallback, each once, so that reads show them."""
        with self._lock:
            fallback = self._get_fallback()
            for change in changes:
                if change not in self._held:
                    with suppress(sqlite3.Error), transaction(fallback, "DEFERRED"):
                        change(fallback)
            self._held = set(changes)

    def _write(self, work: Callable[[], Answer], seconds: float | None = None) -> Answer:
        def attempt() -> Answer:
            try:
                with self._lock, as_storage_errors():
                    return self._run_exclusively(work)
            except LockedError:
                self.is_locked_out = True
                raise

        try:
            return self._retry_while_locked(attempt, seconds)
        except StorageError as error:
            self.trouble = error
            raise
        finally:
            self.is_locked_out = False

    # Transactions

    def _retry_while_locked(self, attempt: Callable[[], Answer], seconds: float | None = None) -> Answer:
        """Retry for up to this long. By default, do not wait again if the last use of the file failed."""
        if seconds is None:
            seconds = 0 if self.trouble else BRIEF_LOCK_WAIT_SECONDS if self._waits_briefly else LOCK_WAIT_SECONDS
        deadline, pause = time.monotonic() + seconds, 0.001
        while True:
            try:
                with as_storage_errors():
                    return attempt()
            except LockedError:
                if time.monotonic() >= deadline:
                    raise
            time.sleep(pause)
            pause = min(pause * 1.2, _LONGEST_PAUSE_SECONDS)

    def _run_exclusively(self, work: Callable[[], Answer]) -> Answer:
        """Do the work under the record's lock, after creating, upgrading or recovering the file if that is needed."""
        if self._is_closed:
            raise StorageError("the record has been closed")
        with record_lock(self.path.parent):
            for _ in range(2):
                if not self._is_set_up:
                    self._setup.run(self.path, self._may_be_damaged, self._replace_fallback)
                    self._is_set_up, self._may_be_damaged = True, False
                with suppress(_NeedsSetupError):
                    return self._succeeded(work())
        raise StorageError("the record is damaged again, or keeps being replaced")

    def _run(self, work: Callable[[sqlite3.Connection], Answer], writing: bool) -> Answer:
        try:
            if self._is_closed or not self.path.exists():
                raise _NeedsSetupError
            with closing(connections.connect(self.path)) as connection, as_damage(if_confirmed_on=connection):
                # A newer format must be recognised before a setting makes SQLite parse its tables.
                format_of(connection)
                if writing:
                    connections.make_durable(connection)
                with transaction(connection, "EXCLUSIVE" if writing else "DEFERRED"):
                    if format_of(connection) < schema.VERSION:
                        raise _NeedsSetupError
                    return work(connection)
        except (_NeedsSetupError, DamagedError) as error:
            self._is_set_up = False
            self._may_be_damaged |= isinstance(error, DamagedError)
            raise _NeedsSetupError from error

    def _succeeded(self, answer: Answer) -> Answer:
        self.trouble = None
        self._replace_fallback(None)
        return answer

    def _note_trouble(self, error: StorageError) -> None:
        if not self._is_closed:
            self.trouble = self.trouble or error
            self.on_trouble()

    # The fallback

    def _get_fallback(self) -> sqlite3.Connection:
        if self._fallback is None:
            with suppress(StorageError, sqlite3.Error, OSError):
                self._replace_fallback(None if self._is_closed else checked_copy(self.path, thoroughly=False))
        if self._fallback is None:
            self._fallback, self._fallback_is_empty = schema.empty_database(), self.path.is_file()
            if self._fallback_is_empty and not self._is_closed:
                self._warn(f"{self.path} cannot be read for now ({self.trouble}), so your earlier games do not show.")
        return self._fallback

    def _replace_fallback(self, connection: sqlite3.Connection | None) -> None:
        if self._fallback:
            self._fallback.close()
        self._fallback, self._fallback_is_empty, self._held = connection, False, set()


class Maintenance:
    """Looks for damage that no query has met yet, and makes the automatic backups."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._threads: list[threading.Thread] = []
        self._is_stopping = False

    def run(self, is_awaited: bool = True) -> None:
        """Check the record, and back it up if that is due.

        If the user is waiting, a large record gets only SQLite's quick check, unless it is about to be backed up.
        """
        path = self._database.path
        try:
            with as_storage_errors():
                for folder in (path.parent, path.parent / "backups", path.parent / "unwritten"):
                    remove_drafts(folder, older_than=_STALE_DRAFT_SECONDS)
                is_small = self._is_small()
                is_due = backups.is_due(path, 0 if is_small else backups.DAY_SECONDS)
                # A copy is checked, so that the file stays free for saving.
                with closing(self._database.read_file(connections.copy_in_memory)) as copy:
                    copy.set_progress_handler(lambda: self._is_stopping, _STEPS_BETWEEN_LOOKS)
                    check(copy, thoroughly=is_small or is_due or not is_awaited)
                    if is_due and copy.execute(_ANY_PLAY).fetchone():
                        backups.keep(copy, path.parent, backups.AUTOMATIC)
        except DamagedError:
            self._database.recover()
        except StorageError:
            pass  # The next start tries again. Trouble that also stops reading or saving is reported there.

    def run_if_quick(self) -> None:
        with suppress(OSError):
            if self._is_small():
                self.run()

    def run_in_background(self) -> None:
        """Call once. From now on, a recovery that the calling thread would have to wait for also gets a thread."""
        self._database.leave_recovery_to(self._recover_in_background)
        self._start(lambda: self.run(is_awaited=False))

    def _recover_in_background(self) -> None:
        # The first thread is the check, and the others are recoveries.
        if not any(thread.is_alive() for thread in self._threads[1:]):
            self._start(self._database.recover)

    def back_up_now(self) -> None:
        """Call after deleting results on purpose. Otherwise a recovery would bring them back from the last backup."""
        with suppress(StorageError), closing(self._database.read_file(connections.copy_in_memory)) as copy:
            backups.keep(copy, self._database.path.parent, backups.AUTOMATIC)

    def stop(self) -> None:
        """Cancel any check, and wait for any recovery."""
        self._is_stopping = True
        while self._threads:
            self._threads.pop().join()
        self._is_stopping = False

    def _is_small(self) -> bool:
        return self._database.path.stat().st_size <= _SMALL_BYTES

    def _start(self, work: Callable[[], None]) -> None:
        self._threads.append(threading.Thread(target=work, name="maintenance", daemon=True))
        self._threads[-1].start()
