"""Gets back what can still be read of a damaged database."""

import json
import re
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from pathlib import Path

from core.rules import Catalogue, Rules, rules_to_dict
from core.rules.fields import LONGEST_GAME_ID
from core.store import codec, schema
from core.store.checking import as_damage
from core.store.connections import connect
from core.store.folders import own_games_folder
from core.store.pages import stray_rows
from core.store.transactions import DamagedError

_GAME_LINE = re.compile(rf"game: (\S{{1,{LONGEST_GAME_ID}}})\n")
_ROWS_BETWEEN_REPORTS = 5000
_TYPES = {"INTEGER": int | None, "REAL": int | float | None, "TEXT": str | None}
_STARTS_OF_GAME = """
SELECT start, layout FROM saves WHERE game = :key
UNION ALL SELECT start, layout FROM results JOIN records ON result = id WHERE game = :key
LIMIT 20
"""


def salvage(damaged: Path, report: Callable[[int], None]) -> sqlite3.Connection:
    """The rows that can be read, in memory and in the latest format. `report` is told how many have been so far."""
    rescued = _readable_rows(damaged, report)
    _restore_games(rescued)
    rescued.execute("DELETE FROM records WHERE result NOT IN (SELECT id FROM results)")
    schema.bring_up(rescued, schema.VERSION)
    rescued.execute("DELETE FROM grades WHERE result NOT IN (SELECT id FROM results)")
    # The ids of lost results may be used again.
    rescued.execute("UPDATE puzzles SET result = NULL WHERE result NOT IN (SELECT id FROM results)")
    return rescued


def _readable_rows(damaged: Path, report: Callable[[int], None]) -> sqlite3.Connection:
    """A database in memory, in the format of the damaged one."""
    rescued, version, copied = schema.empty_database(1), schema.VERSION, set()
    with suppress(DamagedError), as_damage(), closing(connect(damaged)) as source:
        # This makes SQLite read a file that is shorter than its header says.
        source.execute("PRAGMA writable_schema = ON")
        version = min(source.execute("PRAGMA user_version").fetchone()[0] or version, version)
        schema.bring_up(rescued, version)
        copied = {table for table in schema.columns(rescued) if _copy_table(source, rescued, table, report)}
    schema.bring_up(rescued, version)
    if broken := [table for table in schema.columns(rescued) if table not in copied]:
        _gather_stray_rows(damaged.read_bytes(), rescued, broken)
    for table in schema.columns(rescued):
        rescued.execute(f"DELETE FROM {table} WHERE {schema.mistyped(rescued, table)}")
    return rescued


def _copy_table(
    source: sqlite3.Connection, target: sqlite3.Connection, table: str, report: Callable[[int], None]
) -> bool:
    """Whether it is sound, and so could be copied whole."""
    names = schema.columns(target)[table]
    insertion = schema.insertion(table, names)
    with suppress(DamagedError), as_damage():
        for row in source.execute(f"SELECT {', '.join(names)} FROM {table} NOT INDEXED"):
            with suppress(sqlite3.IntegrityError):
                target.execute(insertion, row)
            if target.total_changes % _ROWS_BETWEEN_REPORTS == 0:
                report(target.total_changes)
        return True
    return False


def _gather_stray_rows(data: bytes, target: sqlite3.Connection, tables: list[str]) -> None:
    """A row is known for one of a table by the types of its values. One from before a column was added is shorter."""
    layouts = {table: target.execute(f"PRAGMA table_info({table})").fetchall() for table in tables}
    widths = _widths_in_any_format()
    for row_id, values in stray_rows(data):
        # A row's id is not stored a second time as its key.
        row = [row_id, *values[1:]] if values[:1] == [None] else values
        for table, layout in layouts.items():
            columns = [(name, _TYPES[kind]) for _, name, kind, *_ in layout[: len(row)]]
            has_width = (table, len(row)) in widths and len(row) == len(columns)
            if has_width and all(map(isinstance, row, (types for _, types in columns))):
                target.execute(schema.insertion(table, [name for name, _ in columns]), row)


def _widths_in_any_format() -> set[tuple[str, int]]:
    """Each table's name, with each number of columns that it has had."""
    widths = set()
    with closing(schema.empty_database(1)) as model:
        for version in range(1, schema.VERSION + 1):
            schema.bring_up(model, version)
            widths |= {(table, len(names)) for table, names in schema.columns(model).items()}
    return widths


def _restore_games(connection: sqlite3.Connection) -> None:
    """Give back its row of `games` to every result and save that has lost it."""
    lost = connection.execute(
        "SELECT game, max(moment) FROM (SELECT game, finished AS moment FROM results UNION ALL "
        "SELECT game, saved FROM saves) WHERE game NOT IN (SELECT key FROM games) GROUP BY game"
    ).fetchall()
    catalogue = Catalogue(own_games_folder())
    insert = "INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?, ?, ?)"
    for key, last_played in lost:
        starts = connection.execute(_STARTS_OF_GAME, {"key": key}).fetchall()
        game_id = next((found[1] for start, _ in starts if (found := _GAME_LINE.match(start))), "unknown")
        rules = catalogue.with_id(game_id)
        if rules and _were_played_by(rules, starts):
            labels = (codec.fingerprint(rules), rules.name, json.dumps(rules_to_dict(rules)))
            connection.execute(insert, (key, game_id, *labels, last_played))
        # Rules whose file has changed or gone cannot be had, but the figures need none.
        connection.execute(insert, (key, game_id, f"lost {key}", rules.name if rules else game_id, "", last_played))


def _were_played_by(rules: Rules, starts: Iterable[tuple[str, int]]) -> bool:
    """A layout's number is made from its rules too, so it shows whether these are the same."""
    for start, layout in starts:
        with suppress(*codec.DECODING_ERRORS):
            position = codec.decode_start(rules, start).position
            if layout in (codec.layout_number(rules, position), codec.cards_number(rules, position)):
                return True
    return False
