"""Creates and upgrades the tables, and checks whether a database is a sound record.

The tables of format 1 never change. A new file starts with them and takes every step in `migrations`.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from core.store.db.connections import (
    DamagedError,
    NewerFormatError,
    closed_on_error,
    code_of,
    copy_in_memory,
    open_untouched,
    transaction,
)
from core.store.db.migrations import STEPS, run_statements

VERSION = max(STEPS)
APPLICATION_ID = int.from_bytes(b"Bozo")
TABLES = ("games", "saves", "results", "records", "grades", "challenges", "puzzles", "favourites")

_FIRST_FORMAT = """
CREATE TABLE games (
    key INTEGER PRIMARY KEY,
    id TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    name TEXT NOT NULL,
    rules TEXT NOT NULL,
    last_played REAL NOT NULL,
    UNIQUE (id, fingerprint)
);
CREATE TABLE saves (
    id TEXT NOT NULL PRIMARY KEY,
    game INTEGER NOT NULL,
    seat INTEGER,
    saved REAL NOT NULL,
    unreadable INTEGER NOT NULL DEFAULT 0,
    deal TEXT,
    layout INTEGER NOT NULL,
    origin TEXT NOT NULL,
    replay INTEGER NOT NULL,
    watched INTEGER NOT NULL,
    marks TEXT NOT NULL,
    seconds REAL NOT NULL,
    start TEXT NOT NULL,
    turns TEXT NOT NULL,
    cursor INTEGER NOT NULL,
    verdicts TEXT NOT NULL
);
CREATE TABLE results (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game INTEGER NOT NULL,
    finished INTEGER NOT NULL CHECK (finished BETWEEN 0 AND 99999999999),
    deal TEXT,
    layout INTEGER NOT NULL,
    origin TEXT NOT NULL CHECK (origin IN ('random', 'winnable-only', 'hand-shuffled', 'typed-in')),
    replay INTEGER NOT NULL,
    outcome TEXT NOT NULL CHECK (outcome IN ('won', 'lost', 'auto-solved')),
    marks TEXT NOT NULL,
    standing TEXT NOT NULL CHECK (length(standing) = 1),
    seconds REAL NOT NULL CHECK (seconds BETWEEN 0 AND 1e12),
    moves INTEGER NOT NULL CHECK (typeof(moves) = 'integer'),
    cards_left INTEGER NOT NULL CHECK (cards_left BETWEEN 0 AND 1000),
    played_out INTEGER NOT NULL,
    verdict TEXT NOT NULL CHECK (verdict IN ('winnable', 'unwinnable', 'unknown')),
    tries INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX results_by_game ON results (game, id, origin, standing, seconds, moves);
CREATE INDEX results_by_layout ON results (layout);
CREATE INDEX results_unjudged ON results (tries, id DESC) WHERE verdict = 'unknown';
CREATE TABLE records (
    result INTEGER PRIMARY KEY,
    start TEXT NOT NULL,
    turns TEXT NOT NULL,
    cursor INTEGER NOT NULL,
    verdicts TEXT NOT NULL
)
"""
DAMAGE_CODES = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
# Errors that may come from a damaged row or from a bug of ours. None stands for an error raised by Python.
_DOUBTFUL_CODES = (None, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_MISMATCH)


def upgrade(connection: sqlite3.Connection, version: int) -> None:
    """Take an empty or older database to this format. The caller opens any transaction."""
    if not connection.execute("PRAGMA user_version").fetchone()[0]:
        run_statements(connection, _FIRST_FORMAT)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute("PRAGMA user_version = 1")
    for step in range(connection.execute("PRAGMA user_version").fetchone()[0] + 1, version + 1):
        STEPS[step](connection)
        connection.execute(f"PRAGMA user_version = {step}")


def empty_database(version: int | None = None) -> sqlite3.Connection:
    """The tables of a format, by default the latest, in memory."""
    connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    upgrade(connection, version or VERSION)
    return connection


def definition(connection: sqlite3.Connection) -> list[list[tuple[object, ...]]]:
    return [connection.execute(f"PRAGMA table_info({table})").fetchall() for table in TABLES]


def mistyped(connection: sqlite3.Connection, table: str) -> str:
    """An SQL condition for the rows that hold a value of the wrong type, which SQLite itself allows."""
    kinds = connection.execute(f"PRAGMA table_info({table})")
    return " OR ".join(f"typeof({name}) NOT IN ('{kind.lower()}', 'null')" for _, name, kind, *_ in kinds)


def columns(connection: sqlite3.Connection) -> dict[str, list[str]]:
    """The names of the columns, by table. An older format lacks some tables."""
    names = {table: [row[1] for row in connection.execute(f"PRAGMA table_info({table})")] for table in TABLES}
    return {table: names[table] for table in TABLES if names[table]}


def insertion(table: str, names: list[str]) -> str:
    """A statement that adds a row unless it breaks a constraint."""
    return f"INSERT OR IGNORE INTO {table} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))})"


def replace_rows(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """Give the target the rows of the source, and no others. Both are in the same format."""
    for table, names in columns(source).items():
        target.execute(f"DELETE FROM {table}")
        target.executemany(insertion(table, names), source.execute(f"SELECT * FROM {table} ORDER BY rowid"))


def may_mean_damage(error: Exception) -> bool:
    """False for errors that say nothing about the file's contents, such as a lock or a full disk."""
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
    """The record's format. It reads only the header, since a newer release's tables may not even parse here."""
    with as_damage():
        application, version = (
            connection.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
        )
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
        pragma = "integrity_check" if thoroughly else "quick_check"
        if (
            definition(connection) != definition(model)
            or connection.execute(f"PRAGMA {pragma}(1)").fetchone()[0] != "ok"
        ):
            raise DamagedError
        for table in columns(model) if thoroughly else ():
            if connection.execute(f"SELECT 1 FROM {table} WHERE {mistyped(model, table)}").fetchone():
                raise DamagedError


def checked_copy(path: Path, thoroughly: bool = True) -> sqlite3.Connection:
    """A checked copy of a record, in memory and upgraded to the latest format. The file is not changed."""
    with as_damage(), closing(open_untouched(path)) as source, transaction(source, "DEFERRED"):
        format_of(source)
        memory = copy_in_memory(source)
    with closed_on_error(memory), as_damage():
        check(memory, thoroughly)
        upgrade(memory, VERSION)
    return memory
