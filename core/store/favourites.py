"""The games that the player has starred, by id. A star that is taken off keeps its row, so that a merge can see it."""

import sqlite3
import time
from collections.abc import Iterable
from typing import Any

from core.store.shelf import Shelf

_UPSERT = "INSERT INTO favourites (id, starred, changed) VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET"
# A choice made now is later than the last, even if that was made on a computer whose clock is ahead.
_CHOOSE = f"""
{_UPSERT} starred = excluded.starred, changed = max(excluded.changed, changed + 1e-6)
WHERE starred != excluded.starred OR changed < excluded.changed
"""
_TAKE_IF_LATER = f"""
{_UPSERT} starred = excluded.starred, changed = excluded.changed
WHERE (changed, starred) < (excluded.changed, excluded.starred)
"""


class Favourites(Shelf):
    def ids(self) -> list[str]:
        return self.read(_starred)

    def choose(self, game_id: str, is_favourite: bool) -> None:
        row = (game_id, is_favourite, time.time())
        self._writer.keep(("favourite", game_id), lambda connection: connection.execute(_CHOOSE, row))


def _starred(connection: sqlite3.Connection) -> list[str]:
    rows = connection.execute("SELECT id FROM favourites WHERE starred ORDER BY changed, rowid")
    return [str(game_id) for (game_id,) in rows]


def merge_favourites(connection: sqlite3.Connection, rows: Iterable[tuple[Any, ...]]) -> int:
    """Take in another record's rows: the latest choice wins. Returns how many stars were put on or taken off."""
    before = set(_starred(connection))
    connection.executemany(_TAKE_IF_LATER, rows)
    return len(before ^ set(_starred(connection)))
