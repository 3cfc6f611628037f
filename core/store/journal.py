"""The logs that SQLite keeps beside the record.

The record uses the rollback journal, so that between commits it is one file, on any file system. Releases up to
format 5 used the write-ahead log. The layouts are those of sqlite.org/fileformat.html.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from core.store.backup_folder import count_of_results, listed
from core.store.connections import CHANGE_COUNTER, JOURNAL_MODE, ROLLBACK_JOURNAL, connect, has_log, make_durable
from core.store.files import beside, dated_name, move
from core.store.transactions import code_of

_PAGE_COUNT, _SECTOR_SIZE, _PAGE_SIZE = slice(16, 20), slice(20, 24), slice(24, 28)
_JOURNAL_MAGIC, _DATABASE_MAGIC = bytes.fromhex("d9d505f920a163d7"), b"SQLite format 3\0"


def leave_write_ahead_log(path: Path) -> None:
    """Write the log into the file, and do without it. While another program has the file open, it stays."""
    with closing(connect(path)) as connection:
        try:
            # Alone with the file, SQLite can read its log without shared memory.
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            make_durable(connection)
            connection.execute("PRAGMA journal_mode = DELETE")
        except sqlite3.OperationalError as error:
            if code_of(error) != sqlite3.SQLITE_BUSY:
                raise
        else:
            with suppress(OSError):
                beside(path.resolve(), "-shm").unlink()


def set_aside_foreign_logs(path: Path) -> None:
    """A kill can leave a log behind. If the file has since been replaced, SQLite would apply it to the wrong one."""
    path = path.resolve()
    if not has_log(path):
        return
    journal, header = _read(beside(path, "-journal")), _read(path, 100)
    is_foreign = {
        "-wal": not header or header[JOURNAL_MODE] == ROLLBACK_JOURNAL or _log_would_lose_results(path),
        # If the journal has changed meanwhile, another program is at work and the two were read at different times.
        "-journal": not (header and _could_be_journal_of(header, path.stat().st_size, journal))
        and journal == _read(beside(path, "-journal")),
    }
    aside = dated_name(path.parent, "damaged")
    for ending in filter(is_foreign.__getitem__, is_foreign):
        with suppress(FileNotFoundError):
            move(beside(path, ending), beside(aside, ending))


def _log_would_lose_results(path: Path) -> bool:
    """Nothing ties a write-ahead log to its file. But only a reset takes results away, and that leaves a backup."""
    with suppress(sqlite3.Error), closing(connect(path, "mode=ro&immutable=1")) as without_log:
        (results,) = without_log.execute("SELECT count(*) FROM results").fetchone()
        with_log = count_of_results(path)
        is_reset_since = any(backup.stat().st_mtime > path.stat().st_mtime for backup in listed(path.parent))
        return with_log is not None and with_log < results and not is_reset_since
    return False


def _read(path: Path, size: int = 4_000_000) -> bytes:
    with suppress(FileNotFoundError), path.open("rb") as file:
        return file.read(size)
    return b""


def _could_be_journal_of(header: bytes, size: int, journal: bytes) -> bool:
    """A journal holds the file's first page as it was, and a commit raises the change counter on that page by one."""
    sector_size, page_size = int.from_bytes(journal[_SECTOR_SIZE]), int.from_bytes(journal[_PAGE_SIZE])
    if not (journal.startswith(_JOURNAL_MAGIC) and header.startswith(_DATABASE_MAGIC)):
        return True
    # The record never shrinks.
    if size < int.from_bytes(journal[_PAGE_COUNT]) * page_size:
        return False
    # Each page stands between its number and a checksum.
    for start in range(sector_size, len(journal) - page_size, page_size + 8):
        if journal.startswith((1).to_bytes(4) + _DATABASE_MAGIC, start):
            before = journal[start + 4 : start + 104]
            return int.from_bytes(header[CHANGE_COUNTER]) - int.from_bytes(before[CHANGE_COUNTER]) in (0, 1)
    return True
