"""The dated copies of the record in the `backups` folder."""

import re
import sqlite3
import time
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from core.store.connections import open_untouched, write_copy
from core.store.files import write_dated
from core.store.transactions import StorageError, cause_of

# The kinds of backup, with which their names start.
AUTOMATIC, BEFORE_MERGE, BEFORE_RESET, BEFORE_RESTORE = "automatic", "before-merge", "before-reset", "before-restore"
BEFORE_UPGRADE, ON_REQUEST = "format", "records"
DAY_SECONDS = 24 * 60 * 60

_DATED_NAME = re.compile(r"([a-z]+(?:-[a-z]+)*).*-(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)(\d\d)(?:-\d+)?")
# Two kinds are thinned out. The last backup stays of each of so many periods, which are given as forms of a date.
_KEPT = {AUTOMATIC: {"YYYY-MM-DD": 3, "YYYY-MM": 3}, BEFORE_MERGE: {"YYYY-MM-DD HH:MM:SS": 3}}


def keep(copy: sqlite3.Connection, folder: Path, kind: str) -> Path:
    """Write a dated file in the backups folder, and delete the ones of its kind that are no longer needed."""
    try:
        path = write_dated(folder / "backups", kind, "sqlite3", partial(write_copy, copy))
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"no backup can be made in {folder / 'backups'}: {cause_of(error)}") from error
    if kind in _KEPT:
        _thin_out(listed(folder, kind), _KEPT[kind], path)
    return path


def _thin_out(newest_first: list[Path], periods: dict[str, int], latest: Path) -> None:
    # If the record has lost results, the fullest backup is the only one that has them.
    wanted = {latest, max(newest_first, key=lambda path: count_of_results(path) or 0, default=latest)}
    for period, count in periods.items():
        last_of_each = {date_of(path)[: len(period)]: path for path in reversed(newest_first)}
        wanted.update(list(last_of_each.values())[-count:])
    for path in set(newest_first) - wanted:
        with suppress(OSError):
            path.unlink()


def count_of_results(path: Path) -> int | None:
    """None if the file cannot be read."""
    with suppress(sqlite3.Error, OSError), closing(open_untouched(path)) as backup:
        return int(backup.execute("SELECT count(*) FROM results").fetchone()[0])
    return None


def listed(folder: Path, kind: str = "*") -> list[Path]:
    """The dated files in the backups folder, newest first."""
    ages = {}
    with suppress(OSError):
        for path in (folder / "backups").glob(f"{kind}-*.sqlite3"):
            with suppress(OSError):
                ages[path] = (date_of(path), path.stat().st_mtime_ns, len(path.name), path.name)
    return sorted((path for path in ages if date_of(path)), key=ages.__getitem__, reverse=True)


def kind_of(path: Path) -> str:
    return found[1] if (found := _DATED_NAME.fullmatch(path.stem)) else ""


def date_of(path: Path) -> str:
    """As in "2031-02-09 18:05:00". It comes from the name, because copying a file changes its time."""
    return found.expand(r"\2-\3-\4 \5:\6:\7") if (found := _DATED_NAME.fullmatch(path.stem)) else ""


def is_due(record: Path, least_age: float) -> bool:
    """Whether the record has changed since the last automatic backup, and that is at least so many seconds old."""
    made = [path.stat().st_mtime for path in listed(record.parent, AUTOMATIC)[:1]]
    return not made or (record.stat().st_mtime >= made[0] and abs(time.time() - made[0]) >= least_age)
