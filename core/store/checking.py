"""Whether a database is a record that can be used."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from core.store import schema
from core.store.connections import copy_in_memory, open_untouched
from core.store.transactions import DamagedError, NewerFormatError, code_of, transaction

DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
# Errors that a damaged row or table can cause, and so can a fault of ours. None stands for those of Python.
_DOUBTFUL_CODES = (None, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_MISMATCH)


def may_mean_damage(error: Exception) -> bool:
    """A lock, a full disk or a failure to read says nothing about the file."""
    return code_of(error) in (*DAMAGE_CODES, *_DOUBTFUL_CODES)


@contextmanager
def as_damage() -> Iterator[None]:
    """For work that cannot fail on a sound file: raise DamagedError in place of the errors that damage causes."""
    try:
        yield
    except (sqlite3.Error, ValueError, TypeError) as error:
        if may_mean_damage(error):
            raise DamagedError from error
        raise


def format_of(connection: sqlite3.Connection) -> int:
    """Only the header is read, since a newer release may have tables that this SQLite cannot parse."""
    with as_damage():
        application, version = (
            connection.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
        )
    if application != schema.APPLICATION_ID or version < 1:
        raise DamagedError
    if version > schema.VERSION:
        raise NewerFormatError
    return int(version)


def check(connection: sqlite3.Connection, thoroughly: bool = True) -> None:
    """Read the whole file, and raise DamagedError if it is unsound.

    A thorough check also compares each index with its table and each value with its type, and takes far longer.
    """
    with as_damage(), closing(schema.empty_database(format_of(connection))) as model:
        pragma = "integrity_check" if thoroughly else "quick_check"
        if (
            schema.definition(connection) != schema.definition(model)
            or connection.execute(f"PRAGMA {pragma}(1)").fetchone()[0] != "ok"
        ):
            raise DamagedError
        for table in schema.columns(model) if thoroughly else ():
            if connection.execute(f"SELECT 1 FROM {table} WHERE {schema.mistyped(model, table)}").fetchone():
                raise DamagedError


def checked_copy(path: Path, thoroughly: bool = True) -> sqlite3.Connection:
    """A file's record in memory, sound and in the latest format. The file is not touched."""
    with as_damage(), closing(open_untouched(path)) as source, transaction(source, "DEFERRED"):
        format_of(source)
        memory = copy_in_memory(source)
    try:
        check(memory, thoroughly)
        with as_damage():
            schema.bring_up(memory, schema.VERSION)
    except BaseException:
        memory.close()
        raise
    return memory
