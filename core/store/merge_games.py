"""The part of a merge that matches up the rows of `games`."""

import sqlite3
from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from typing import Any, NamedTuple

from core.store import codec

# A result may have lost its row of `games`, and must not be taken for one of a new game.
_UNUSED_KEY = """
SELECT 1 + coalesce(max(key), 0) FROM (
    SELECT max(key) AS key FROM games UNION ALL SELECT max(game) FROM results UNION ALL SELECT max(game) FROM saves
)
"""
# Salvage gives a game whose rules are gone this and its key for a fingerprint, which means nothing in another record.
_LOST = "lost "


class _Game(NamedTuple):
    key: int
    id: str = "unknown"
    fingerprint: str = _LOST
    name: str = "unknown"
    rules: str = ""
    last_played: float = 0.0

    @property
    def is_placeholder(self) -> bool:
        return self.fingerprint.startswith(_LOST)

    @property
    def has_readable_rules(self) -> bool:
        with suppress(*codec.DECODING_ERRORS):
            codec.decode_rules(self.rules)
            return True
        return False


def merge_games(
    target: sqlite3.Connection, rows: Iterable[tuple[Any, ...]], shared: Mapping[int, Set[int]]
) -> dict[int, int]:
    """Take in another record's games, and return the key that each has here.

    `shared` has, for each of its games with results, the games here that have any of the same results. That is all
    that shows which game a placeholder stands for.
    """
    own = {row[0]: _Game._make(row) for row in target.execute("SELECT * FROM games")}
    incoming = {key: _Game(key) for key in shared} | {row[0]: _Game._make(row) for row in rows}
    keys: dict[int, int] = {}
    replaced: dict[int, int] = {}
    for key, game in incoming.items():
        same = shared.get(key, set())
        if not game.is_placeholder:
            keys[key] = _write_game(target, game)
            replaced |= {other: keys[key] for other in same if other in own and own[other].is_placeholder}
        elif key in shared:
            keys[key] = min(same & own.keys(), default=0) or _add_placeholder(target, game)
        replaced |= dict.fromkeys(same - own.keys(), keys[key])
    for old, new in replaced.items():
        target.execute("UPDATE results SET game = ? WHERE game = ?", (new, old))
        # Its saves could not be resumed without their rules, and now can.
        target.execute("UPDATE saves SET game = ?, unreadable = 0 WHERE game = ?", (new, old))
        target.execute("DELETE FROM games WHERE key = ?", (old,))
    return {key: replaced.get(new, new) for key, new in keys.items()}


def _write_game(target: sqlite3.Connection, game: _Game) -> int:
    """A game keeps the name and the rules with which it was last played, if they can be read."""
    row = target.execute("SELECT * FROM games WHERE id = ? AND fingerprint = ?", (game.id, game.fingerprint)).fetchone()
    versions = [_Game._make(row), game] if row else [game]
    best = max(versions, key=lambda version: (version.has_readable_rules, version.last_played))
    key = row[0] if row else target.execute(_UNUSED_KEY).fetchone()[0]
    return _store(target, best._replace(key=key, last_played=max(version.last_played for version in versions)))


def _add_placeholder(target: sqlite3.Connection, game: _Game) -> int:
    key = target.execute(_UNUSED_KEY).fetchone()[0]
    return _store(target, game._replace(key=key, fingerprint=f"{_LOST}{key}"))


def _store(target: sqlite3.Connection, game: _Game) -> int:
    target.execute("INSERT OR REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?)", game)
    return game.key
