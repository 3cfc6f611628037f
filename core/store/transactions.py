"""Changes that are made whole or not at all, and how they fail."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

Change: TypeAlias = Callable[[sqlite3.Connection], object]


class StorageError(Exception):
    """The database cannot be used; the message says why."""


class LockedError(StorageError):
    """Another program has the database for now."""


class DamagedError(StorageError):
    def __init__(self) -> None:
        super().__init__("the record is damaged")


class NewerFormatError(StorageError):
    def __init__(self) -> None:
        super().__init__("a newer release wrote the record; upgrade Bozo Solitaire to use it")


def code_of(error: Exception) -> int | None:
    """SQLite's code for the kind of error, without the detail that an extended code adds."""
    code = getattr(error, "sqlite_errorcode", None)
    return None if code is None else code & 0xFF


def cause_of(error: Exception) -> str:
    if isinstance(error, StorageError):
        return str(error)
    return str(getattr(error, "strerror", None) or error).lower()


@contextmanager
def as_storage_errors() -> Iterator[None]:
    """Raise StorageError in place of the errors of SQLite and of the system."""
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        kind = LockedError if code_of(error) == sqlite3.SQLITE_BUSY else StorageError
        raise kind(cause_of(error)) from error


@contextmanager
def transaction(connection: sqlite3.Connection, kind: str) -> Iterator[None]:
    connection.execute(f"BEGIN {kind}")
    try:
        yield
        connection.execute("COMMIT")
    finally:
        connection.rollback()
