"""Changes that are made whole or not at all, and how they fail."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager


class StorageError(Exception):
    """The database cannot be changed; the message says why."""


class LockedError(StorageError):
    """Another program has the database for now."""


def code_of(error: Exception) -> int | None:
    """SQLite's code for the kind of error, without the detail that an extended code adds."""
    code = getattr(error, "sqlite_errorcode", None)
    return None if code is None else code & 0xFF


def cause_of(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()


@contextmanager
def transaction(connection: sqlite3.Connection, kind: str) -> Iterator[None]:
    connection.execute(f"BEGIN {kind}")
    try:
        yield
        connection.execute("COMMIT")
    finally:
        connection.rollback()
