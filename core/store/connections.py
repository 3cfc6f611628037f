"""Ways to open and copy a database file."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

from core.store.files import beside

# The endings of the files in which SQLite keeps changes that are not yet in the database, or must be taken back.
LOG_ENDINGS = ("-wal", "-journal")
# Places in a file's header, from sqlite.org/fileformat.html. The change counter stands in it twice.
JOURNAL_MODE, CHANGE_COUNTER, _SECOND_CHANGE_COUNTER = slice(18, 20), slice(24, 28), slice(92, 96)
ROLLBACK_JOURNAL = b"\1\1"


def lenient_text(data: bytes) -> str:
    """One bad byte then spoils one row, and not every query that reads it."""
    return data.decode(errors="replace")


def uri_of(path: PurePath) -> str:
    """SQLite refuses a URI with a host, so the server of \\\\server\\share goes into the path."""
    return "file://" + quote(os.fsencode("/" * (not path.as_posix().startswith("/")) + path.as_posix()), safe="/:")


def connect(path: Path, options: str = "mode=rw") -> sqlite3.Connection:
    """A connection that waits for no lock. Unless the options say so, it does not create a missing file."""
    uri = f"{uri_of(path.absolute())}?{options}"
    connection = sqlite3.connect(uri, timeout=0, isolation_level=None, check_same_thread=False, uri=True)
    connection.text_factory = lenient_text
    return connection


def make_durable(connection: sqlite3.Connection) -> None:
    """Have each commit survive a power cut. On macOS that takes `fullfsync`, which other systems ignore."""
    for setting in ("fullfsync = ON", "checkpoint_fullfsync = ON", "synchronous = EXTRA"):
        connection.execute(f"PRAGMA {setting}")


def has_log(path: Path) -> bool:
    return any(beside(path.resolve(), ending).exists() for ending in LOG_ENDINGS)


def open_untouched(path: Path) -> sqlite3.Connection:
    """A connection that changes nothing and adds no file, so that it works in a read-only or full folder."""
    if has_log(path):
        # The latest changes are in the log, or half made, which an immutable connection would not notice.
        with suppress(sqlite3.Error):
            return _opened(path, "mode=ro")
        return _opened(path, "mode=ro&readonly_shm=1")
    return _opened(path, "mode=ro&immutable=1")


def _opened(path: Path, options: str) -> sqlite3.Connection:
    connection = connect(path, options)
    try:
        connection.execute("PRAGMA user_version")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def copy_in_memory(source: sqlite3.Connection) -> sqlite3.Connection:
    """Call this in a transaction that has read something, or Python would wait for a lock without end."""
    memory = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    memory.text_factory = lenient_text
    try:
        source.backup(memory)
    except BaseException:
        memory.close()
        raise
    return memory


def write_copy(source: sqlite3.Connection, draft: Path) -> None:
    """Write a database to a new or empty file. The caller syncs it, and deletes it after a failure."""
    with closing(connect(draft, "mode=rwc")) as target:
        target.execute("PRAGMA journal_mode = OFF")
        target.execute("PRAGMA synchronous = OFF")
        source.backup(target)
    with draft.open("r+b") as file:
        header = bytearray(file.read(100))
        # The header was copied too, and may ask for a write-ahead log.
        header[JOURNAL_MODE] = ROLLBACK_JOURNAL
        # Every copy would count from 1, and then one's journal could be taken for another's.
        header[CHANGE_COUNTER] = header[_SECOND_CHANGE_COUNTER] = b"\0" + os.urandom(3)
        file.seek(0)
        file.write(header)
