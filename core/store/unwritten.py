"""Play that the record could not take. It waits in a small record of its own, which the next start merges in."""

import os
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from core.store import schema
from core.store.checking import checked_copy
from core.store.connections import write_copy
from core.store.files import dated_name, make_folder, move, write_whole
from core.store.locks import InstanceLock
from core.store.merge import merge
from core.store.transactions import Change, DamagedError, StorageError, as_storage_errors, transaction


def record_of(play: Iterable[Change]) -> sqlite3.Connection:
    """A record in memory that holds this play and nothing else."""
    connection = schema.empty_database()
    with transaction(connection, "DEFERRED"):
        for change in play:
            change(connection)
    return connection


class UnwrittenPlay:
    """Each file's name starts with the seat of the copy that wrote it."""

    def __init__(self, folder: Path, seat: InstanceLock, warn: Callable[[str], None]) -> None:
        self.folder = folder / "unwritten"
        self._seat, self._warn = seat, warn
        self._own_file: Path | None = None
        self._taken_in: dict[Path, sqlite3.Connection] = {}

    def left_by_earlier_copies(self) -> list[Change]:
        """The changes that bring that play into the record."""
        with suppress(OSError):
            for path in sorted(self.folder.glob("[0-9]*-*.sqlite3")):
                seat = path.name.partition("-")[0]
                if seat.isdecimal() and not self._seat.is_taken_by_another(int(seat)):
                    self._read(path)
        return [partial(self._merge, source) for source in self._taken_in.values()]

    def _read(self, path: Path) -> None:
        try:
            with as_storage_errors():
                self._taken_in[path] = checked_copy(path)
        except DamagedError:
            aside = dated_name(self.folder.parent, "damaged")
            move(path, aside)
            self._warn(f"Some play that was waiting to be saved is damaged. It has been set aside as {aside}.")
        except StorageError as error:
            # Another copy may have just taken it in.
            if path.exists():
                self._warn(f"The play in {path} cannot be taken in yet ({error}).")

    def _merge(self, source: sqlite3.Connection, target: sqlite3.Connection) -> None:
        merge(source, target, self._seat.is_taken_by_another)

    def keep(self, play: Iterable[Change]) -> None:
        """Replace this copy's file, or raise StorageError."""
        with as_storage_errors(), closing(record_of(play)) as record:
            make_folder(self.folder)
            self._own_file = self._own_file or self.folder / f"{self._seat.take()}-{os.urandom(4).hex()}.sqlite3"
            write_whole(self._own_file, partial(write_copy, record))

    def clear(self) -> None:
        """For when the record has all that was waiting. A file that cannot be deleted is merged again, harmlessly."""
        for path in filter(None, [*self._taken_in, self._own_file]):
            with suppress(OSError):
                path.unlink()
        self._own_file = None
        self.close()

    def close(self) -> None:
        while self._taken_in:
            self._taken_in.popitem()[1].close()
