"""Opens and copies database files, runs transactions, and defines the errors that these raise."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

from core.store.files import with_ending

# The "logs" beside a database, in which SQLite keeps changes that are yet to be applied or must be rolled back.
LOG_ENDINGS = ("-wal", "-journal")
# Fields of a database's header, from sqlite.org/fileformat.html. The change counter is stored twice.
JOURNAL_MODE, CHANGE_COUNTER, _SECOND_CHANGE_COUNTER = slice(18, 20), slice(24, 28), slice(92, 96)
ROLLBACK_JOURNAL = b"\1\1"


class StorageError(Exception):
    """The database cannot be used; the message says why."""


class LockedError(StorageError):
    """Another program has locked the database."""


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


@contextmanager
def closed_on_error(connection: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    try:
        yield connection
    except BaseException:
        connection.close()
        raise


def lenient_text(data: bytes) -> str:
    """Decode stored text so that a bad byte spoils only its own value, and does not fail the whole query."""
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
    return any(with_ending(path.resolve(), ending).exists() for ending in LOG_ENDINGS)


def open_untouched(path: Path) -> sqlite3.Connection:
    """A connection that changes nothing and adds no file, so that it works in a read-only or full folder."""
    if has_log(path):
        # An immutable connection would ignore the log, and so miss the latest changes or see half of one.
        with suppress(sqlite3.Error):
            return _opened(path, "mode=ro")
        return _opened(path, "mode=ro&readonly_shm=1")
    return _opened(path, "mode=ro&immutable=1")


def _opened(path: Path, options: str) -> sqlite3.Connection:
    """SQLite opens a file only at the first statement. This runs one, so that any failure is raised here."""
    with closed_on_error(connect(path, options)) as connection:
        connection.execute("PRAGMA user_version")
    return connection


def copy_in_memory(source: sqlite3.Connection) -> sqlite3.Connection:
    """Call this inside a transaction that has already read something. Otherwise it may wait for a lock for ever."""
    memory = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    memory.text_factory = lenient_text
    with closed_on_error(memory):
        source.backup(memory)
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
        # Start the counter at random. If every copy started at 1, recovery could not tell whose a journal is.
        header[CHANGE_COUNTER] = header[_SECOND_CHANGE_COUNTER] = b"\0" + os.urandom(3)
        file.seek(0)
        file.write(header)
