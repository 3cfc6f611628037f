"""Replaces a damaged record with all that can be saved of it.

The new file is complete, under another name, before the old one moves. So after an interruption the next start
either finds the old one, and begins again, or finds none, and moves the new one in.
"""

import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from core.store import backup_folder, backups, journal
from core.store.checking import checked_copy
from core.store.connections import write_copy
from core.store.files import beside, dated_name, move, remove_drafts, write_whole
from core.store.merge import merge
from core.store.results import IDENTITY
from core.store.salvage import salvage
from core.store.transactions import DamagedError, NewerFormatError, transaction


class Rebuilt(NamedTuple):
    """A record in memory."""

    connection: sqlite3.Connection
    # What was saved, in a sentence or two for the player.
    account: str


def rebuild(path: Path, report: Callable[[str], None]) -> Rebuilt:
    """The rows that can still be read, and whatever else the latest sound automatic backup holds."""
    connection = salvage(path, lambda share: report(f"Recovering your record: {share:.0%} read..."))
    source = ""
    for backup in backup_folder.listed(path.parent, backup_folder.AUTOMATIC):
        report("Recovering your record: comparing it with the latest backup...")
        with suppress(DamagedError, NewerFormatError), closing(checked_copy(backup)) as earlier:
            with transaction(connection, "DEFERRED"):
                _mend_altered_rows(earlier, connection)
                added = merge(earlier, connection).results
            if added:
                source = f"\nOf those results, {added:,} came from {backup}."
            break
    totals = backups.Backup(path, connection)
    return Rebuilt(
        connection, f"Saved games recovered: {totals.saved_games:,}. Results recovered: {totals.results:,}.{source}"
    )


def _mend_altered_rows(backup: sqlite3.Connection, salvaged: sqlite3.Connection) -> None:
    """Damage may have altered a value by which a merge knows a result or a save. The other values still tell."""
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
    return beside(path.resolve(), ".recovered")


def notice_file(path: Path) -> Path:
    """It tells of a recovery, and stays until the player has been told."""
    return path.with_name("recovery.txt")


def put_in_place(path: Path, rebuilt: Rebuilt) -> None:
    old, new = path.resolve(), _new_file(path)
    # Room may be short, and an earlier try may have left most of a copy.
    remove_drafts(new.parent, new.name)
    write_whole(new, partial(write_copy, rebuilt.connection))
    with suppress(OSError):
        shutil.copymode(old, new)
    aside = dated_name(old.parent, "damaged")
    notice = f"The record of your games was damaged. It has been set aside as {aside}.\n{rebuilt.account}\n"
    write_whole(notice_file(path), lambda draft: draft.write_text(notice, "utf-8", "replace"))
    move(old, aside)
    resume(path)


def resume(path: Path) -> bool:
    """Finish a recovery that had moved the old file. True if one had not got so far, and must begin again."""
    new = _new_file(path)
    if not new.exists():
        return False
    if path.exists():
        notice_file(path).unlink(missing_ok=True)
        new.unlink()
        return True
    journal.set_aside_foreign_logs(path)
    move(new, path.resolve())
    return False
