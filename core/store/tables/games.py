"""The `games` table, with a row for each id and set of rules that has been played, and the `favourites` table."""

import sqlite3
import time
from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from core.dealing import Deal
from core.errors import printable
from core.folders import own_games_folder
from core.game import Game
from core.rules import Catalogue, Rules, referee_for
from core.rules.catalogue.fingerprint import fingerprint
from core.rules.catalogue.measured import fair_counts, measured_counts
from core.rules.play.view import hides_cards
from core.store import codec
from core.store.tables import RecordAccess

# If a recovery cannot get a game's rules back, its fingerprint is this and its key. Such a row is a "placeholder".
LOST_RULES = "lost "
# Removing a star keeps its row, with the time of the change, so that a merge can tell which choice is the latest.
_UPSERT = "INSERT INTO favourites (id, starred, changed) VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET"
# A new choice is dated after the previous one, even if that was made on a computer whose clock is ahead.
_CHOOSE = f"""
{_UPSERT} starred = excluded.starred, changed = max(excluded.changed, changed + 1e-6)
WHERE starred != excluded.starred OR changed < excluded.changed
"""
_TAKE_IF_LATER = f"""
{_UPSERT} starred = excluded.starred, changed = excluded.changed
WHERE (changed, starred) < (excluded.changed, excluded.starred)
"""


class PlayedGame(NamedTuple):
    key: int
    id: str
    # With a note, such as "(other rules)", if another game has the same name.
    name: str
    rules_text: str
    fingerprint: str

    def is_record_of(self, rules: Rules) -> bool:
        return self.id == rules.id and self.fingerprint == fingerprint(rules)

    @property
    def rules(self) -> Rules | None:
        """The rules as they were when last played, or None if the stored text is damaged."""
        return codec.readable_rules(self.rules_text)

    @property
    def ceiling(self) -> float | None:
        """The share of deals that can be won: as our solver measured it, or else as published."""
        rules = self.rules
        if rules is None or rules.published is None:
            return None
        ours = measured_counts(rules)
        return ours.won / ours.deals if ours else rules.published.rate / 100

    @property
    def fair_rate(self) -> float | None:
        """The share of deals that the fair player wins. In a game with no hidden card or no choice, the ceiling."""
        rules = self.rules
        if rules is None:
            return None
        if not (rules.has_choices and _deals_unseen_cards(rules)):
            return self.ceiling
        counts = fair_counts(rules)
        return counts.won / counts.deals if counts else None


@lru_cache(maxsize=128)
def _deals_unseen_cards(rules: Rules) -> bool:
    return hides_cards(rules, referee_for(rules).deal(Deal(1)))


def current_catalogue() -> Catalogue:
    """The built-in games and the player's own, as their files are now."""
    return Catalogue(own_games_folder())


def with_current_layout(game: Game, catalogue: Catalogue | None = None) -> Game:
    """Give a stored game the table layout that its rules file has now, if the file still has the same rules."""
    current = (catalogue or current_catalogue()).with_id(game.rules.id)
    if current and current == game.rules and current.layout != game.rules.layout:
        game.rules = replace(game.rules, layout=current.layout)
    return game


def find_key(connection: sqlite3.Connection, rules: Rules) -> int | None:
    query = "SELECT key FROM games WHERE id = ? AND fingerprint = ?"
    found = connection.execute(query, (rules.id, fingerprint(rules))).fetchone()
    return found[0] if found else None


def note_played(connection: sqlite3.Connection, rules: Rules) -> int:
    """Make this the most recent game, and return its key."""
    # Always later than the last, whatever has happened to the system clock.
    latest = connection.execute("SELECT coalesce(max(last_played), 0) FROM games").fetchone()[0]
    labels = (rules.name, codec.encode_rules(rules), max(time.time(), latest + 1e-6))
    key = find_key(connection, rules)
    if key is not None:
        connection.execute("UPDATE games SET name = ?, rules = ?, last_played = ? WHERE key = ?", (*labels, key))
        return key
    row = (rules.id, fingerprint(rules), *labels)
    return connection.execute("INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid or 0


def recent_ids(connection: sqlite3.Connection) -> list[str]:
    rows = connection.execute("SELECT id FROM games GROUP BY id ORDER BY max(last_played) DESC")
    return [printable(game_id) for (game_id,) in rows]


def played_games(
    connection: sqlite3.Connection, keys: Container[int | None] | None = None, catalogue: Catalogue | None = None
) -> list[PlayedGame]:
    """The most recent first: all of them, or those with these keys."""
    query = "SELECT key, id, name, fingerprint, rules, last_played FROM games ORDER BY key"
    rows = connection.execute(query).fetchall()
    ids_with_name = Counter(name for _, name in {row[1:3] for row in rows})
    versions = defaultdict(list)
    for _, game_id, _, stored, *_ in rows:
        versions[game_id].append(stored)
    catalogue, games = catalogue or current_catalogue(), []
    for key, game_id, name, stored, rules_text, last_played in rows:
        if keys is None or key in keys:
            version = _version_notes(versions[game_id], catalogue.with_id(str(game_id))).get(stored)
            note = ", ".join(filter(None, [str(game_id) * (ids_with_name[name] > 1), version]))
            # A database can come from anywhere, and its names must not drive the terminal.
            shown = printable(f"{name} ({note})" if note else name)
            games.append((last_played, PlayedGame(key, printable(game_id), shown, rules_text, stored)))
    return [game for _, game in sorted(games, reverse=True)]


def _version_notes(fingerprints: list[str], current: Rules | None) -> dict[str, str]:
    """A note for each set of rules of one id, by fingerprint. The rules that are now in the catalogue need none."""
    others = [other for other in fingerprints if current is None or other != fingerprint(current)]
    if len(others) == 1:
        return {others[0]: "other rules"} if current else {}
    return {other: f"{'other rules' if current else 'rules'} {number}" for number, other in enumerate(others, 1)}


class FavouriteTable:
    def __init__(self, record: RecordAccess) -> None:
        self._record = record

    def ids(self) -> list[str]:
        return self._record.read(_starred)

    def choose(self, game_id: str, is_favourite: bool) -> None:
        row = (game_id, is_favourite, time.time())
        self._record.write(lambda connection: connection.execute(_CHOOSE, row), ("favourite", game_id), is_play=True)


def _starred(connection: sqlite3.Connection) -> list[str]:
    rows = connection.execute("SELECT id FROM favourites WHERE starred ORDER BY changed, rowid")
    return [str(game_id) for (game_id,) in rows]


def merge_favourites(connection: sqlite3.Connection, rows: Iterable[tuple[Any, ...]]) -> int:
    """Take in another record's rows: the latest choice wins. Returns how many stars were put on or taken off."""
    before = set(_starred(connection))
    connection.executemany(_TAKE_IF_LATER, rows)
    return len(before ^ set(_starred(connection)))
