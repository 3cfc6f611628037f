"""Creates and upgrades the tables, by the steps in `migrations`, and checks whether a database is a sound record."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from core.store.db import connections
from core.store.db.connections import DamagedError, NewerFormatError, transaction
from core.store.db.migrations import APPLICATION_ID, STEPS

VERSION = max(STEPS)
TABLES = ("games", "saves", "results", "records", "grades", "challenges", "puzzles", "favourites")

_DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
# Errors that may come from a damaged row or from a bug of ours. None stands for an error raised by Python.
_DOUBTFUL_CODES = (None, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_MISMATCH)


def upgrade(connection: sqlite3.Connection, version: int) -> None:
    """Take an empty or older database to this format. The caller opens any transaction."""
    for step in range(connection.execute("PRAGMA user_version").fetchone()[0] + 1, version + 1):
        STEPS[step](connection)
        connection.execute(f"PRAGMA user_version = {step}")


def empty_database(version: int | None = None) -> sqlite3.Connection:
    """The tables of a format, by default the latest, in memory."""
    connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    upgrade(connection, version or VERSION)
    return connection


def definition(connection: sqlite3.Connection) -> dict[str, list[tuple[Any, ...]]]:
    """SQLite's description of each column, by table. An older format lacks some tables, which have no columns."""
    return {table: connection.execute(f"PRAGMA table_info({table})").fetchall() for table in TABLES}


def mistyped(connection: sqlite3.Connection, table: str) -> str:
    """An SQL condition for the rows that hold a value of the wrong type, which SQLite itself allows."""
    kinds = connection.execute(f"PRAGMA table_info({table})")
    return " OR ".join(f"typeof({name}) NOT IN ('{kind.lower()}', 'null')" for _, name, kind, *_ in kinds)


def column_names(connection: sqlite3.Connection) -> dict[str, list[str]]:
    return {table: [name for _, name, *_ in found] for table, found in definition(connection).items() if found}


def insertion(table: str, names: list[str]) -> str:
    """A statement that adds a row unless it breaks a constraint."""
    return f"INSERT OR IGNORE INTO {table} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))})"


@contextmanager
def as_damage(if_confirmed_on: sqlite3.Connection | None = None) -> Iterator[None]:
    """Raise DamagedError in place of the errors that damage causes. Others, such as a lock or a full disk, pass.

    Give the connection if the work could also fail on a sound file. A doubtful error then leads to a check of it.
    """
    try:
        yield
    except (sqlite3.Error, ValueError, TypeError) as error:
        code = connections.code_of(error)
        if if_confirmed_on and code in _DOUBTFUL_CODES:
            check(if_confirmed_on)
        elif code in (*_DAMAGE_CODES, *_DOUBTFUL_CODES):
            raise DamagedError from error
        raise


def format_of(connection: sqlite3.Connection) -> int:
    """The record's format. It reads only the header, since a newer release's tables may not even parse here."""
    with as_damage():
        (application,) = connection.execute("PRAGMA application_id").fetchone()
        (version,) = connection.execute("PRAGMA user_version").fetchone()
    if application != APPLICATION_ID or version < 1:
        raise DamagedError
    if version > VERSION:
        raise NewerFormatError
    return int(version)


def check(connection: sqlite3.Connection, thoroughly: bool = True) -> None:
    """Read the whole file, and raise DamagedError if it is unsound.

    A thorough check also compares each index with its table and each value with its type, and takes far longer.
    """
    with as_damage(), closing(empty_database(format_of(connection))) as model:
        pragma = "PRAGMA integrity_check(1)" if thoroughly else "PRAGMA quick_check(1)"
        if definition(connection) != definition(model) or connection.execute(pragma).fetchone()[0] != "ok":
            raise DamagedError
        for table in column_names(model) if thoroughly else ():
            if connection.execute(f"SELECT 1 FROM {table} WHERE {mistyped(model, table)}").fetchone():
                raise DamagedError


def checked_copy(path: Path, thoroughly: bool = True) -> sqlite3.Connection:
    """A checked copy of a record, in memory and upgraded to the latest format. The file is not changed."""
    with as_damage(), closing(connections.open_untouched(path)) as source, transaction(source, "DEFERRED"):
        format_of(source)
        memory = connections.copy_in_memory(source)
    with connections.closed_on_error(memory), as_damage():
        check(memory, thoroughly)
        upgrade(memory, VERSION)
    return memory
