"""What to do with a database file that cannot be used as it is."""

import os
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path, PurePath
from urllib.parse import quote

from core.store import schema

# What SQLite can raise over a damaged file: its own errors, and failures to decode the text in them.
DAMAGE_ERRORS = (sqlite3.Error, UnicodeDecodeError)


def lenient_text(data: bytes) -> str:
    """One bad byte then spoils one row, and not every query that reads it."""
    return data.decode(errors="replace")


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def reserve_name(folder: Path, stem: str, extension: str = "sqlite3") -> Path:
    """Create an empty file with the date in its name, which no other file or process has."""
    folder.mkdir(parents=True, exist_ok=True)
    stamp = time.strftime("%Y%m%d-%H%M%S")
    numbers = count(2)
    path = folder / f"{stem}-{stamp}.{extension}"
    while True:
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            path = folder / f"{stem}-{stamp}-{next(numbers)}.{extension}"
        else:
            return path


def write_whole(folder: Path, stem: str, extension: str, write: Callable[[Path], None]) -> Path:
    """A new file gets its name only once it is complete, so that a kill leaves none that merely looks it."""
    draft = reserve_name(folder, stem, "unfinished")
    try:
        write(draft)
        return draft.replace(reserve_name(folder, stem, extension))
    finally:
        draft.unlink(missing_ok=True)


def open_untouched(path: Path) -> sqlite3.Connection:
    """A connection that changes nothing and adds no file, so that it works in a read-only or full folder."""
    if beside(path, "-wal").exists() or beside(path, "-journal").exists():
        # The latest changes are in the log, or half made, which an immutable connection would not notice.
        for options in ("mode=ro", "mode=ro&readonly_shm=1"):
            with suppress(*DAMAGE_ERRORS):
                return _opened(path, options)
    return _opened(path, "immutable=1&mode=ro")


def uri_of(path: PurePath) -> str:
    """SQLite refuses a URI with a host, so the server of \\\\server\\share goes into the path."""
    return "file://" + quote(os.fsencode("/" * (not path.as_posix().startswith("/")) + path.as_posix()), safe="/:")


def _opened(path: Path, options: str) -> sqlite3.Connection:
    connection = sqlite3.connect(f"{uri_of(path)}?{options}", uri=True)
    try:
        connection.execute("PRAGMA user_version")
    except DAMAGE_ERRORS:
        connection.close()
        raise
    return connection


def is_from_newer_release(path: Path) -> bool:
    # Only the header is read: a newer release may have tables that this SQLite cannot parse.
    with suppress(*DAMAGE_ERRORS), closing(open_untouched(path)) as connection:
        application, version = (
            connection.execute(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
        )
        return bool(application == schema.APPLICATION_ID and version > schema.VERSION)
    return False


def copy_in_memory(path: Path) -> sqlite3.Connection:
    """The record so far, for a run that cannot write to it; empty if it cannot be read either."""
    with suppress(*DAMAGE_ERRORS, OSError), closing(open_untouched(path)) as source:
        if 0 < (schema.version_of(source) or 0) <= schema.VERSION:
            memory = schema.empty_database()
            memory.text_factory = lenient_text
            source.backup(memory)
            schema.bring_up(memory, schema.VERSION)
            return memory
    return schema.empty_database()


def is_sound(connection: sqlite3.Connection) -> bool:
    """Check the whole file, which is slow: only for an error that may or may not mean damage."""
    try:
        with closing(schema.empty_database(min(schema.version_of(connection) or 1, schema.VERSION))) as model:
            if schema.definition(connection) != schema.definition(model):
                return False
        for table in schema.columns(connection):
            if connection.execute(f"SELECT 1 FROM {table} WHERE {schema.mistyped(connection, table)}").fetchone():
                return False
        return bool(connection.execute("PRAGMA integrity_check(1)").fetchone()[0] == "ok")
    except DAMAGE_ERRORS:
        return False


def set_aside(path: Path, connection: sqlite3.Connection) -> Path:
    """Move a damaged database and its log to a new name, and close it."""
    aside = reserve_name(path.parent, "damaged")
    try:
        try:
            # SQLite leaves a file that has moved alone, where closing it first would write the log into it.
            path.replace(aside)
        except PermissionError:
            connection.close()  # Windows cannot move an open file.
            path.replace(aside)
    except OSError:
        aside.unlink()
        raise
    for ending in ("-wal", "-shm", "-journal"):
        with suppress(FileNotFoundError):
            beside(path, ending).replace(beside(aside, ending))
    connection.close()
    return aside


def back_up(path: Path, stem: str = "records") -> Path:
    """Copy a database that may be in use into the backups folder."""

    def copy(draft: Path) -> None:
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(draft)) as target:
            source.backup(target)

    return write_whole(path.parent / "backups", stem, "sqlite3", copy)
