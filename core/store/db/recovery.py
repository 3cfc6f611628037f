"""Replaces a damaged record with all that can be saved of it, and deals with the logs that a kill leaves behind.

The new file is complete, under another name, before the old one is moved. So after an interruption the next start
either finds the old file and begins again, or finds none and moves the new one in.
"""

import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from core.store.db import backups, connections
from core.store.db.connections import CHANGE_COUNTER, DamagedError, NewerFormatError, connect, transaction
from core.store.db.merge import merge
from core.store.db.schema import checked_copy
from core.store.files import dated_name, move, remove_drafts, with_ending, write_whole
from core.store.tables.results import IDENTITY

# Fields of a rollback journal's header, from sqlite.org/fileformat.html.
_PAGE_COUNT, _SECTOR_SIZE, _PAGE_SIZE = slice(16, 20), slice(20, 24), slice(24, 28)
_JOURNAL_MAGIC, _DATABASE_MAGIC = bytes.fromhex("d9d505f920a163d7"), b"SQLite format 3\0"


class Rebuilt(NamedTuple):
    """A recovered record, in memory."""

    connection: sqlite3.Connection
    # What was saved, in a sentence or two for the player.
    account: str


def rebuild(path: Path, report: Callable[[str], None]) -> Rebuilt:
    """The rows that can still be read, and whatever else the latest sound automatic backup holds."""
    from core.store.db.salvage import salvage

    connection = salvage(path, lambda share: report(f"Recovering your record: {share:.0%} read..."))
    source = ""
    for backup in backups.listed(path.parent, backups.AUTOMATIC):
        report("Recovering your record: comparing it with the latest backup...")
        with suppress(DamagedError, NewerFormatError), closing(checked_copy(backup)) as earlier:
            with transaction(connection, "DEFERRED"):
                _mend_altered_rows(earlier, connection)
                added = merge(earlier, connection).results
            if added:
                source = f"\nOf those results, {added:,} came from {backup}."
            break
    totals = backups.Backup(path, connection)
    account = f"Saved games recovered: {totals.saved_games:,}. Results recovered: {totals.results:,}.{source}"
    return Rebuilt(connection, account)


def _mend_altered_rows(backup: sqlite3.Connection, salvaged: sqlite3.Connection) -> None:
    """Repair the values by which a merge recognises a result or a save, or it would add the backup's row again.

    A row with one such value altered is still recognised by the others.
    """
    salvaged.executemany(
        "UPDATE OR IGNORE saves SET id = ? WHERE layout = ? AND saved = ?",
        backup.execute("SELECT id, layout, saved FROM saves"),
    )
    salvaged.executemany(
        f"UPDATE results SET ({IDENTITY}) = (?2, ?3, ?4, ?5) WHERE id = ?1 "
        "AND (layout = ?2) + (finished = ?3) + (microsecond = ?4) + (seconds = ?5) = 3",
        backup.execute(f"SELECT id, {IDENTITY} FROM results"),
    )


def _new_file(path: Path) -> Path:
    return with_ending(path.resolve(), ".recovered")


def notice_file(path: Path) -> Path:
    """The file that describes a recovery. It stays until the player has been told."""
    return path.with_name("recovery.txt")


def put_in_place(path: Path, rebuilt: Rebuilt) -> None:
    old, new = path.resolve(), _new_file(path)
    # Room may be short, and an earlier try may have left most of a copy.
    remove_drafts(new.parent, new.name)
    write_whole(new, partial(connections.write_copy, rebuilt.connection))
    with suppress(OSError):
        shutil.copymode(old, new)
    aside = dated_name(old.parent, "damaged")
    notice = f"The record of your games was damaged. It has been set aside as {aside}.\n{rebuilt.account}\n"
    write_whole(notice_file(path), lambda draft: draft.write_text(notice, "utf-8", "replace"))
    move(old, aside)
    resume(path)


def resume(path: Path) -> bool:
    """Finish a recovery that was interrupted after it moved the old file. True if one must begin again instead."""
    new = _new_file(path)
    if not new.exists():
        return False
    if path.exists():
        notice_file(path).unlink(missing_ok=True)
        new.unlink()
        return True
    set_aside_foreign_logs(path)
    move(new, path.resolve())
    return False


def leave_write_ahead_log(path: Path) -> None:
    """Change a file from the write-ahead log, which formats up to 5 used, to the rollback journal.

    The record is then a single file between commits. Nothing changes while another program has the file open.
    """
    with closing(connect(path)) as connection:
        try:
            # Alone with the file, SQLite can read its log without shared memory.
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            connections.make_durable(connection)
            connection.execute("PRAGMA journal_mode = DELETE")
        except sqlite3.OperationalError as error:
            if connections.code_of(error) != sqlite3.SQLITE_BUSY:
                raise
        else:
            with suppress(OSError):
                with_ending(path.resolve(), "-shm").unlink()


def set_aside_foreign_logs(path: Path) -> None:
    """Rename any log that a kill left for a file that has since been replaced, or SQLite would apply it to this one."""
    path = path.resolve()
    if not connections.has_log(path):
        return
    journal, header = _read(with_ending(path, "-journal")), _read(path, 100)
    foreign = []
    if not header or header[connections.JOURNAL_MODE] == connections.ROLLBACK_JOURNAL or _log_would_lose_results(path):
        foreign.append("-wal")
    journal_fits = header and _could_be_journal_of(header, path.stat().st_size, journal)
    # If the journal has changed meanwhile, another program is at work and the two were read at different times.
    if not journal_fits and journal == _read(with_ending(path, "-journal")):
        foreign.append("-journal")
    aside = dated_name(path.parent, "damaged")
    for ending in foreign:
        with suppress(FileNotFoundError):
            move(with_ending(path, ending), with_ending(aside, ending))


def _log_would_lose_results(path: Path) -> bool:
    """A write-ahead log does not name its file, so it is judged by its effect.

    Only a reset removes results, and that leaves a backup. A log that removes some, with no new backup, is foreign.
    """
    with suppress(sqlite3.Error), closing(connect(path, "mode=ro&immutable=1")) as without_log:
        (results,) = without_log.execute("SELECT count(*) FROM results").fetchone()
        with_log = backups.count_of_results(path)
        is_reset_since = any(backup.stat().st_mtime > path.stat().st_mtime for backup in backups.listed(path.parent))
        return with_log is not None and with_log < results and not is_reset_since
    return False


def _read(path: Path, size: int = 4_000_000) -> bytes:
    with suppress(FileNotFoundError), path.open("rb") as file:
        return file.read(size)
    return b""


def _could_be_journal_of(header: bytes, size: int, journal: bytes) -> bool:
    """Whether this rollback journal may belong to the database with this header and size.

    A journal holds the first page as it was before the commit, and a commit adds one to the change counter on that
    page. So a journal whose counter is 7 can belong only to a file whose counter is 7 or 8.
    """
    sector_size, page_size = int.from_bytes(journal[_SECTOR_SIZE]), int.from_bytes(journal[_PAGE_SIZE])
    if not (journal.startswith(_JOURNAL_MAGIC) and header.startswith(_DATABASE_MAGIC)):
        return True
    # The record never shrinks.
    if size < int.from_bytes(journal[_PAGE_COUNT]) * page_size:
        return False
    # Each entry is a page number, the page and a checksum.
    for start in range(sector_size, len(journal) - page_size, page_size + 8):
        if journal.startswith((1).to_bytes(4) + _DATABASE_MAGIC, start):
            before = journal[start + 4 : start + 104]
            return int.from_bytes(header[CHANGE_COUNTER]) - int.from_bytes(before[CHANGE_COUNTER]) in (0, 1)
    return True
