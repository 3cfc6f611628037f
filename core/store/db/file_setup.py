"""Makes the record's file fit for use: creates it, upgrades it or has it recovered."""

import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from core.store.db import backups, connections, recovery, schema
from core.store.db.connections import DamagedError, LockedError, StorageError, cause_of, connect, transaction
from core.store.db.locks import InstanceLock
from core.store.db.schema import as_damage, check, format_of
from core.store.files import make_folder, write_whole


class FileSetup:
    def __init__(self, warn: Callable[[str], None], lock: InstanceLock, on_progress: Callable[[str], None]) -> None:
        self.on_progress = on_progress
        self._warn, self._instance_lock = warn, lock
        self._is_backed_up = self._is_reporting = self._has_failed = False
        self._notice: Path | None = None

    def run(self, path: Path, may_be_damaged: bool, show_meanwhile: Callable[[sqlite3.Connection], None]) -> None:
        """The caller holds the record's lock.

        A recovery gives the rebuilt record to `show_meanwhile`, which reads from it until it is written, and closes it.
        """
        may_be_damaged |= recovery.resume(path)
        recovery.set_aside_foreign_logs(path)
        try:
            if not path.exists():
                self._create(path)
            # A connection that could write would change a newer release's file, by applying its log.
            with suppress(DamagedError, sqlite3.Error), closing(connections.open_untouched(path)) as untouched:
                format_of(untouched)
            try:
                self._open(path, may_be_damaged)
            except DamagedError:
                self._report("Recovering your record...")
                rebuilt = recovery.rebuild(path, self._report)
                show_meanwhile(rebuilt.connection)
                self._report("Recovering your record: writing the new file...")
                self._put_in_place(path, rebuilt)
            self._read_notice(recovery.notice_file(path))
        except (StorageError, sqlite3.Error, OSError):
            # It will be retried many times, so stop showing its progress until it succeeds.
            self._has_failed |= self._is_reporting
            raise
        finally:
            if self._is_reporting:
                self._is_reporting = False
                self.on_progress("")
        if self._has_failed:
            self._has_failed = False
            self.on_progress("")

    def _read_notice(self, notice: Path) -> None:
        with suppress(OSError):
            for line in notice.read_text("utf-8", "replace").splitlines():
                self._warn(line)
            self._notice = notice

    def note_warnings_taken(self) -> None:
        """The player has now been told of any recovery, so delete its notice."""
        notice, self._notice = self._notice, None
        if notice:
            with suppress(OSError):
                notice.unlink()

    def _report(self, text: str) -> None:
        if not self._has_failed:
            self._is_reporting = True
            self.on_progress(text)

    def _create(self, path: Path) -> None:
        """A new file appears complete, so an empty file always means damage."""
        make_folder(path.parent)
        with closing(schema.empty_database()) as empty:
            write_whole(path, partial(connections.write_copy, empty))
        if earlier := backups.listed(path.parent, backups.AUTOMATIC):
            self._warn(f"{path} was missing, so a new record has been begun.")
            self._warn(f'To have the old one back, run: bozo merge "{earlier[0]}"')

    def _open(self, path: Path, may_be_damaged: bool) -> None:
        with as_damage():
            recovery.leave_write_ahead_log(path)
        with closing(connect(path)) as connection:
            version = format_of(connection)
            if may_be_damaged:
                self._report("Checking your record...")
                check(connection)
            if version < schema.VERSION:
                self._upgrade(connection, path.parent)

    def _upgrade(self, connection: sqlite3.Connection, folder: Path) -> None:
        with as_damage():
            connections.make_durable(connection)
            # Taking the lock for a moment spares the slow work below while another program has it.
            with transaction(connection, "EXCLUSIVE"):
                owners = connection.execute("SELECT DISTINCT seat FROM saves").fetchall()
        if any(self._instance_lock.is_held_by_another(owner) for (owner,) in owners):
            # The upgrade would stop that copy from saving.
            raise LockedError("an older release is playing")
        self._report("Upgrading your record...")
        if not self._is_backed_up:
            with transaction(connection, "DEFERRED"):
                version = format_of(connection)
                copy = connections.copy_in_memory(connection)
            with closing(copy):
                check(copy)
                backups.keep(copy, folder, f"{backups.BEFORE_UPGRADE}-{version}")
            self._is_backed_up = True
        with transaction(connection, "EXCLUSIVE"):
            schema.upgrade(connection, schema.VERSION)

    def _put_in_place(self, path: Path, rebuilt: recovery.Rebuilt) -> None:
        try:
            recovery.put_in_place(path, rebuilt)
        except (OSError, sqlite3.Error) as error:
            if not self._has_failed:
                self._warn(f"{path} is damaged. It stays as it is until a new one can be written ({cause_of(error)}).")
                for line in rebuilt.account.splitlines():
                    self._warn(line)
            raise StorageError(f"the record is damaged; {cause_of(error)}") from error
