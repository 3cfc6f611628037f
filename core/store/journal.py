"""How a commit reaches the file: through SQLite's log, or through its older journal where the log cannot work.

The log needs memory that every copy of the program shares, and two machines with one home folder share none.
"""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

from core.store.transactions import code_of

_NO_SHARED_MEMORY = (
    sqlite3.SQLITE_IOERR_SHMOPEN,
    sqlite3.SQLITE_IOERR_SHMSIZE,
    sqlite3.SQLITE_IOERR_SHMMAP,
    sqlite3.SQLITE_IOERR_SHMLOCK,
    sqlite3.SQLITE_CANTOPEN,
)


def may_lack_shared_memory(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorcode", None) in _NO_SHARED_MEMORY


def uses_log(connection: sqlite3.Connection) -> bool:
    return bool(connection.execute("PRAGMA journal_mode").fetchone()[0] == "wal")


def use_log(connection: sqlite3.Connection, patience: float) -> None:
    # SQLite does not wait for this lock by itself, and two copies may both be making the first start.
    deadline = time.monotonic() + patience
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            if code_of(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.005)
    if uses_log(connection):
        # The first read is what asks for the shared memory.
        connection.execute("PRAGMA user_version")
        # A commit is then safe from a kill without waiting for the disk.
        connection.execute("PRAGMA synchronous = NORMAL")


def leave_log(path: Path) -> None:
    """Write the log into the file, and do without it. While another copy has it open, it stays."""
    with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as connection:
        try:
            # Alone with the file, SQLite can read its log without shared memory.
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            connection.execute("PRAGMA journal_mode = DELETE")
        except sqlite3.OperationalError as error:
            if code_of(error) != sqlite3.SQLITE_BUSY:
                raise
