"""The tables of the database. Those of the first format never change: a new file is made by upgrading them too."""

import sqlite3

from core.store.migrations import STEPS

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


def version_of(connection: sqlite3.Connection) -> int | None:
    """The format of one of our databases, 0 for an empty one, and None for another program's."""
    application, version, objects = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if application == APPLICATION_ID and version > 0:
        return int(version)
    return None if objects else 0


def bring_up(connection: sqlite3.Connection, version: int) -> None:
    """Take an empty or older database to this format. The caller sees to the transaction."""
    if version_of(connection) == 0:
        for statement in _FIRST_FORMAT.split(";"):
            connection.execute(statement)
        connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        connection.execute("PRAGMA user_version = 1")
    for step in range(connection.execute("PRAGMA user_version").fetchone()[0] + 1, version + 1):
        STEPS[step](connection)
        connection.execute(f"PRAGMA user_version = {step}")


def empty_database(version: int | None = None) -> sqlite3.Connection:
    """The tables of a format, by default the latest, in memory."""
    connection = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    bring_up(connection, version or VERSION)
    return connection


def definition(connection: sqlite3.Connection) -> list[list[tuple[object, ...]]]:
    return [connection.execute(f"PRAGMA table_info({table})").fetchall() for table in TABLES]


def mistyped(connection: sqlite3.Connection, table: str) -> str:
    """An SQL condition for the rows that hold a value of the wrong type, which SQLite itself allows."""
    kinds = connection.execute(f"PRAGMA table_info({table})")
    return " OR ".join(f"typeof({name}) NOT IN ('{kind.lower()}', 'null')" for _, name, kind, *_ in kinds)


def columns(connection: sqlite3.Connection) -> dict[str, list[str]]:
    """By table. An older format lacks some tables."""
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
