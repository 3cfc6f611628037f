"""The games that have been played: one row for each id and set of rules."""

import json
import sqlite3
import time
from collections import Counter, defaultdict
from collections.abc import Container
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from core.dealing import Deal
from core.errors import printable
from core.rules import Catalogue, Rules, referee_for, rules_to_dict
from core.rules.catalogue.measured import fair_counts, measured_counts
from core.rules.play.view import hides_cards
from core.store import codec
from core.store.folders import own_games_folder


class PlayedGame(NamedTuple):
    key: int
    id: str
    # Told apart from other games of the same name, such as this one before its file was edited.
    name: str
    rules_text: str
    fingerprint: str

    def is_record_of(self, rules: Rules) -> bool:
        return self.id == rules.id and self.fingerprint == codec.fingerprint(rules)

    @property
    def rules(self) -> Rules | None:
        """As they were when last played. None if the record of them is damaged."""
        with suppress(*codec.DECODING_ERRORS):
            return codec.decode_rules(self.rules_text)
        return None

    @property
    def ceiling(self) -> float | None:
        """The published share of deals that can be won or, where that is for other rules, the share that we won."""
        rules = self.rules
        if rules is None or rules.published is None:
            return None
        ours = measured_counts(rules)
        return ours.won / ours.deals if ours else rules.published.rate / 100

    @property
    def fair_rate(self) -> float | None:
        """The share of deals that the fair player wins. With no card unseen, or no choice, that is the ceiling."""
        rules = self.rules
        if rules is None:
            return None
        if counts := fair_counts(rules):
            return counts.won / counts.deals
        return None if rules.has_choices and _deals_unseen_cards(rules) else self.ceiling


@lru_cache(maxsize=128)
def _deals_unseen_cards(rules: Rules) -> bool:
    return hides_cards(rules, referee_for(rules).deal(Deal(1)))


def find_key(connection: sqlite3.Connection, rules: Rules) -> int | None:
    found = connection.execute(
        "SELECT key FROM games WHERE id = ? AND fingerprint = ?", (rules.id, codec.fingerprint(rules))
    ).fetchone()
    return found[0] if found else None


def note_played(connection: sqlite3.Connection, rules: Rules) -> int:
    """Make this the most recent game, and return its key."""
    # Always later than the last, whatever has happened to the system clock.
    latest = connection.execute("SELECT coalesce(max(last_played), 0) FROM games").fetchone()[0]
    labels = (rules.name, json.dumps(rules_to_dict(rules)), max(time.time(), latest + 1e-6))
    key = find_key(connection, rules)
    if key is not None:
        connection.execute("UPDATE games SET name = ?, rules = ?, last_played = ? WHERE key = ?", (*labels, key))
        return key
    row = (rules.id, codec.fingerprint(rules), *labels)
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
    namesakes = Counter(name for _, name in {row[1:3] for row in rows})
    versions = defaultdict(list)
    for _, game_id, _, fingerprint, *_ in rows:
        versions[game_id].append(fingerprint)
    catalogue, games = catalogue or Catalogue(own_games_folder()), []
    for key, game_id, name, fingerprint, rules_text, last_played in rows:
        if keys is None or key in keys:
            version = _version_notes(versions[game_id], catalogue.with_id(str(game_id))).get(fingerprint)
            note = ", ".join(filter(None, [str(game_id) * (namesakes[name] > 1), version]))
            # A database can come from anywhere, and its names must not drive the terminal.
            shown = printable(f"{name} ({note})" if note else name)
            games.append((last_played, PlayedGame(key, printable(game_id), shown, rules_text, fingerprint)))
    return [game for _, game in sorted(games, reverse=True)]


def _version_notes(fingerprints: list[str], current: Rules | None) -> dict[str, str]:
    """What tells apart the sets of rules of one id. Those that the catalogue has now go by the plain name."""
    others = [other for other in fingerprints if current is None or other != codec.fingerprint(current)]
    if len(others) == 1:
        return {others[0]: "other rules"} if current else {}
    return {other: f"{'other rules' if current else 'rules'} {number}" for number, other in enumerate(others, 1)}
