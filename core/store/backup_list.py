"""What a list of backups says about each file, without reading it all."""

import re
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from core.store.connections import open_untouched

_DATED_NAME = re.compile(r"([a-z-]+).*-(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)\d\d(?:-\d+)?")


class ListedBackup(NamedTuple):
    # The words that its name starts with, such as "automatic" or "before-reset".
    kind: str
    # As in "2031-02-09 18:05". It comes from the name, because copying a file changes its time.
    made: str
    # None if the file cannot be read.
    results: int | None


def describe(path: Path) -> ListedBackup:
    dated, results = _DATED_NAME.fullmatch(path.stem), None
    kind, made = (dated[1].rstrip("-"), dated.expand(r"\2-\3-\4 \5:\6")) if dated else ("", "")
    with suppress(sqlite3.Error, OSError), closing(open_untouched(path)) as connection:
        (results,) = connection.execute("SELECT count(*) FROM results").fetchone()
    return ListedBackup(kind, made, results)
