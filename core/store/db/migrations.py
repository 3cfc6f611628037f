"""The steps from an empty database to the latest format. A released step never changes; a new format adds one."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from core import notation
from core.rules import Rules
from core.solver.result import Verdict
from core.store import codec
from core.store.tables.results import game_of, read_record, unscored, work_out_scores

APPLICATION_ID = int.from_bytes(b"Bozo")
_FIRST_FORMAT = f"""
CREATE TABLE games (
    key INTEGER PRIMARY KEY,
    id TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    name TEXT NOT NULL,
    rules TEXT NOT NULL,
    last_played REAL NOT NULL,
    UNIQUE (id, fingerprint)
);
CREATE TABLE saves (
    id TEXT NOT NULL PRIMARY KEY,
    game INTEGER NOT NULL,
    seat INTEGER,
    saved REAL NOT NULL,
    unreadable INTEGER NOT NULL DEFAULT 0,
    deal TEXT,
    layout INTEGER NOT NULL,
    origin TEXT NOT NULL,
    replay INTEGER NOT NULL,
    watched INTEGER NOT NULL,
    marks TEXT NOT NULL,
    seconds REAL NOT NULL,
    start TEXT NOT NULL,
    turns TEXT NOT NULL,
    cursor INTEGER NOT NULL,
    verdicts TEXT NOT NULL
);
CREATE TABLE results (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game INTEGER NOT NULL,
    finished INTEGER NOT NULL CHECK (finished BETWEEN 0 AND 99999999999),
    deal TEXT,
    layout INTEGER NOT NULL,
    origin TEXT NOT NULL CHECK (origin IN ('random', 'winnable-only', 'hand-shuffled', 'typed-in')),
    replay INTEGER NOT NULL,
    outcome TEXT NOT NULL CHECK (outcome IN ('won', 'lost', 'auto-solved')),
    marks TEXT NOT NULL,
    standing TEXT NOT NULL CHECK (length(standing) = 1),
    seconds REAL NOT NULL CHECK (seconds BETWEEN 0 AND 1e12),
    moves INTEGER NOT NULL CHECK (typeof(moves) = 'integer'),
    cards_left INTEGER NOT NULL CHECK (cards_left BETWEEN 0 AND 1000),
    played_out INTEGER NOT NULL,
    verdict TEXT NOT NULL CHECK (verdict IN ('winnable', 'unwinnable', 'unknown')),
    tries INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX results_by_game ON results (game, id, origin, standing, seconds, moves);
CREATE INDEX results_by_layout ON results (layout);
CREATE INDEX results_unjudged ON results (tries, id DESC) WHERE verdict = 'unknown';
CREATE TABLE records (
    result INTEGER PRIMARY KEY,
    start TEXT NOT NULL,
    turns TEXT NOT NULL,
    cursor INTEGER NOT NULL,
    verdicts TEXT NOT NULL
);
PRAGMA application_id = {APPLICATION_ID}
"""
_TYPED_RESULTS = """
SELECT results.id, layout, rules, start FROM results
JOIN games ON key = game JOIN records ON result = results.id WHERE origin = 'typed-in'
"""
_TYPED_SAVES = "SELECT saves.id, layout, rules, start FROM saves JOIN games ON key = game WHERE origin = 'typed-in'"
# It spares games that were won, played out or dealt as winnable, whose verdicts did not come from a later search.
_FORGET_VERDICT = """
UPDATE results SET verdict = 'unknown', tries = 0, standing = replace(replace(standing, 'w', 'l'), 'i', 'l')
WHERE NOT played_out AND origin != 'winnable-only'
"""
# The two counts are null until every turn is graded. The index lets the statistics skip the notes, which are long.
_THIRD_FORMAT = (
    "CREATE TABLE grades (result INTEGER PRIMARY KEY, decisions INTEGER CHECK (decisions >= 0), "
    "mistakes INTEGER CHECK (mistakes BETWEEN 0 AND decisions), notes TEXT NOT NULL);"
    "CREATE INDEX grades_counted ON grades (result, decisions, mistakes) WHERE mistakes IS NOT NULL"
)
_FOURTH_FORMAT = """
ALTER TABLE results ADD COLUMN scoring TEXT;
ALTER TABLE results ADD COLUMN score INTEGER CHECK (typeof(score) IN ('integer', 'null'));
CREATE INDEX results_by_score ON results (game, scoring, id, score, standing, marks, origin);
CREATE INDEX results_unscored ON results (id) WHERE scoring IS NULL;
CREATE TABLE challenges (
    day TEXT NOT NULL CHECK (day LIKE '____-__-__'),
    event TEXT NOT NULL,
    deal TEXT NOT NULL,
    layout INTEGER NOT NULL,
    won INTEGER,
    replay INTEGER,
    marks TEXT,
    seconds REAL CHECK (seconds BETWEEN 0 AND 1e12),
    moves INTEGER,
    score INTEGER CHECK (typeof(score) IN ('integer', 'null')),
    UNIQUE (day, event)
);
CREATE INDEX challenges_by_layout ON challenges (layout);
CREATE TABLE puzzles (
    id TEXT NOT NULL PRIMARY KEY,
    state TEXT NOT NULL CHECK (state IN ('open', 'solved', 'none')),
    misses INTEGER NOT NULL,
    result INTEGER UNIQUE,
    lost TEXT,
    due TEXT,
    rules TEXT,
    deal TEXT,
    start TEXT,
    turns TEXT
);
CREATE TABLE favourites (id TEXT NOT NULL UNIQUE)
"""
_FIFTH_FORMAT = """
ALTER TABLE saves ADD COLUMN scoring TEXT;
ALTER TABLE saves ADD COLUMN unlisted INTEGER NOT NULL DEFAULT 0;
ALTER TABLE saves ADD COLUMN spotting TEXT NOT NULL DEFAULT '{}'
"""
# For merging: results are ordered by date and name the save that they came from, and favourites have a date.
_SIXTH_FORMAT = """
ALTER TABLE results ADD COLUMN microsecond INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN save TEXT;
ALTER TABLE saves ADD COLUMN abandoned TEXT NOT NULL DEFAULT '';
ALTER TABLE favourites ADD COLUMN starred INTEGER NOT NULL DEFAULT 1;
ALTER TABLE favourites ADD COLUMN changed REAL NOT NULL DEFAULT 0.0;
DROP INDEX results_by_game;
CREATE INDEX results_by_game ON results (game, finished, microsecond, id, origin, standing, seconds, moves);
CREATE INDEX results_by_date ON results (finished, microsecond, id, game, origin, standing);
DROP INDEX results_by_score;
CREATE INDEX results_by_score ON results (game, scoring, finished, microsecond, id, score, standing, marks, origin);
DROP INDEX results_unjudged;
CREATE INDEX results_unjudged ON results (tries, finished DESC, microsecond DESC, id DESC) WHERE verdict = 'unknown'
"""
# Earlier formats do not say which turns had help, so in a game that had any, all are taken to have had it.
_ALL_TURNS = "'0-' || (length(turns) - length(replace(turns, char(10), '')))"
_NAMED_MOVES = "(instr(marks, 'hint') OR instr(marks, 'rewind') OR instr(marks, 'auto'))"
# `accuracy` and `kinds` leave out the helped turns. `kinds` is null until the game has been graded by its chances.
_SEVENTH_FORMAT = f"""
ALTER TABLE saves ADD COLUMN helped TEXT NOT NULL DEFAULT '';
ALTER TABLE saves ADD COLUMN bookmark TEXT;
ALTER TABLE records ADD COLUMN helped TEXT NOT NULL DEFAULT '';
UPDATE saves SET helped = {_ALL_TURNS} WHERE {_NAMED_MOVES};
UPDATE records SET helped = {_ALL_TURNS} WHERE result IN (SELECT id FROM results WHERE {_NAMED_MOVES});
ALTER TABLE grades ADD COLUMN accuracy REAL CHECK (accuracy BETWEEN 0 AND 100);
ALTER TABLE grades ADD COLUMN kinds TEXT;
DROP INDEX grades_counted;
CREATE INDEX grades_counted ON grades (result, decisions, mistakes, accuracy, kinds) WHERE mistakes IS NOT NULL
"""
# The tables that hold starts and turns, each with the condition for the rows of one game.
_PLAY_OF_A_GAME = {"saves": "game = ?", "records": "result IN (SELECT id FROM results WHERE game = ?)"}
# The first line of a start names its game.
_WITH_GAME_LINE = "start = 'game: ' || ? || substr(start, instr(start, char(10)))"
# The rules that these ids had until format 4 now go by the same id and name with this word in front.
_PREFIX_FOR_OLD_RULES = {"spiderette": "Relaxed", "will-o-the-wisp": "Open"}
# How many of each game's newest results are scored during the upgrade. The rest are scored later.
_SCORED_AT_ONCE = 100


def _run_statements(connection: sqlite3.Connection, script: str) -> None:
    """Unlike `executescript`, this does not commit the transaction."""
    for statement in script.split(";"):
        connection.execute(statement)


def _to_second_format(connection: sqlite3.Connection) -> None:
    """Format 1 identified a start by its cards alone, so a typed position could share a verdict with another start.

    Typed positions get new layout numbers, and those that shared a number are judged again.
    """
    results = _new_layouts(connection, _TYPED_RESULTS)
    for old in {old for old, new in results.values() if old != new}:
        sharing = connection.execute("SELECT id FROM results WHERE layout = ?", (old,))
        if len({results[row][1] if row in results else old for (row,) in sharing}) > 1:
            connection.execute(f"{_FORGET_VERDICT} AND layout = ?", (old,))
    for table, layouts in (("results", results), ("saves", _new_layouts(connection, _TYPED_SAVES))):
        changes = [(new, row) for row, (_, new) in layouts.items()]
        connection.executemany(f"UPDATE {table} SET layout = ? WHERE id = ?", changes)


def _new_layouts(connection: sqlite3.Connection, query: str) -> dict[int | str, tuple[int, int]]:
    """The old and the new number of each row that can be read."""
    layouts = {}
    for row, old, rules, start in connection.execute(query).fetchall():
        with suppress(*codec.DECODING_ERRORS):
            layouts[row] = (old, codec.layout_number(*notation.parse_position(start, codec.decode_rules(rules))))
    return layouts


def _to_fourth_format(connection: sqlite3.Connection) -> None:
    """Add scores, challenges, puzzles and favourites. A result's `scoring` is null until it has been scored."""
    _run_statements(connection, _FOURTH_FORMAT)
    for (key,) in connection.execute("SELECT key FROM games").fetchall():
        work_out_scores(unscored(connection, _SCORED_AT_ONCE, key))(connection)


def _to_fifth_format(connection: sqlite3.Connection) -> None:
    """Give each save its own scoring, forget verdicts that may be wrong, and move the records of two renamed games."""
    _run_statements(connection, _FIFTH_FORMAT)
    for key, rules in connection.execute("SELECT key, rules FROM games").fetchall():
        with suppress(*codec.DECODING_ERRORS):
            scoring = codec.decode_rules(rules).scored_by.value
            connection.execute("UPDATE saves SET scoring = ? WHERE game = ?", (scoring, key))
            # The solver could wrongly call such a game lost once its tableau was empty.
            if _is_like_klondike(json.loads(rules)):
                connection.execute(f"{_FORGET_VERDICT} AND game = ? AND verdict = 'unwinnable'", (key,))
                _forget_losses_at_each_turn(connection, key)
                _forget_grades_with_an_empty_tableau(connection, key)
    _move_renamed_games(connection)


def _is_like_klondike(stored: dict[str, Any]) -> bool:
    """`stored` is the JSON of a game's rules up to format 4, which spells out every field of the game's family."""
    basics = [stored.get(name) for name in ("family", "decks", "build", "stock")] == ["build", 1, "alternate", "waste"]
    return basics and stored["spaces"] in ("king", "none") and not (stored["cells"] or stored["reserves"])


def _forget_losses_at_each_turn(connection: sqlite3.Connection, key: int) -> None:
    for table, condition in _PLAY_OF_A_GAME.items():
        query = f"SELECT rowid, verdicts FROM {table} WHERE {condition} AND instr(verdicts, 'unwinnable')"
        for row, text in connection.execute(query, (key,)).fetchall():
            with suppress(*codec.DECODING_ERRORS):
                verdicts = codec.decode_verdicts(text).items()
                kept = {cursor: verdict for cursor, verdict in verdicts if verdict is not Verdict.UNWINNABLE}
                change = f"UPDATE {table} SET verdicts = ? WHERE rowid = ?"
                connection.execute(change, (codec.encode_verdicts(kept), row))


def _forget_grades_with_an_empty_tableau(connection: sqlite3.Connection, key: int) -> None:
    """Grading takes far longer than a verdict, so only the games that could have met the fault lose theirs."""
    query = "SELECT result FROM grades JOIN results ON id = result WHERE game = ?"
    for (result,) in connection.execute(query, (key,)).fetchall():
        game = game_of(read_record(connection, result))
        positions = map(game.position_at, range(len(game.turns) + 1)) if game else ()
        if any((position.stock or position.waste) and not any(position.tableau) for position in positions):
            connection.execute("DELETE FROM grades WHERE result = ?", (result,))


def _move_renamed_games(connection: sqlite3.Connection) -> None:
    """Two ids were given other rules. What was played under them goes to the games that keep the old rules."""
    for key, text in connection.execute("SELECT key, rules FROM games").fetchall():
        if new := _renamed(text):
            # If one of the player's own files already has the new id and the same rules, the two rows stay separate.
            change = "UPDATE OR IGNORE games SET id = ?, name = ?, rules = ? WHERE key = ?"
            if connection.execute(change, (new.id, new.name, codec.encode_rules(new), key)).rowcount:
                for table, condition in _PLAY_OF_A_GAME.items():
                    connection.execute(f"UPDATE {table} SET {_WITH_GAME_LINE} WHERE {condition}", (new.id, key))
    for row, text in connection.execute("SELECT rowid, rules FROM puzzles").fetchall():
        if new := _renamed(text):
            change = f"UPDATE puzzles SET rules = ?, {_WITH_GAME_LINE} WHERE rowid = ?"
            connection.execute(change, (codec.encode_rules(new), new.id, row))


def _renamed(rules_text: str) -> Rules | None:
    """The same rules under their new id and name, options included. None for any other game."""
    with suppress(*codec.DECODING_ERRORS):
        rules = codec.decode_rules(rules_text)
        if word := _PREFIX_FOR_OLD_RULES.get(rules.id.partition("+")[0]):
            return replace(rules, id=f"{word.lower()}-{rules.id}", name=f"{word} {rules.name}")
    return None


# The step to each format from the one before. It runs inside a transaction, and must not commit.
STEPS: dict[int, Callable[[sqlite3.Connection], None]] = {
    1: partial(_run_statements, script=_FIRST_FORMAT),
    2: _to_second_format,
    3: partial(_run_statements, script=_THIRD_FORMAT),
    4: _to_fourth_format,
    5: _to_fifth_format,
    6: partial(_run_statements, script=_SIXTH_FORMAT),
    7: partial(_run_statements, script=_SEVENTH_FORMAT),
}
