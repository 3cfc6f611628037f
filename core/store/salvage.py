"""Gets back what can still be read of a damaged database."""

import json
import re
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path

from core.rules import Catalogue, Rules, rules_to_dict
from core.rules.spec.fields import LONGEST_GAME_ID
from core.store import codec, schema
from core.store.checking import as_damage
from core.store.connections import connect
from core.store.folders import own_games_folder
from core.store.pages import Value, count_of_rows, pages_in_use, stray_rows
from core.store.transactions import DamagedError, transaction

_GAME_LINE = re.compile(rf"game: (\S{{1,{LONGEST_GAME_ID}}})\n")
_ROWS_BETWEEN_REPORTS = 5000
_TYPES = {"INTEGER": int | None, "REAL": int | float | None, "TEXT": str | None}
_STARTS_OF_GAME = """
SELECT start, layout FROM saves WHERE game = :key
UNION ALL SELECT start, layout FROM results JOIN records ON result = id WHERE game = :key
LIMIT 20
"""


def salvage(damaged: Path, report: Callable[[float], None]) -> sqlite3.Connection:
    """The rows that can be read, in memory and in the latest format. `report` is told the share that is done."""
    rescued = _readable_rows(damaged, report)
    _restore_games(rescued)
    rescued.execute("DELETE FROM records WHERE result NOT IN (SELECT id FROM results)")
    schema.bring_up(rescued, schema.VERSION)
    rescued.execute("DELETE FROM grades WHERE result NOT IN (SELECT id FROM results)")
    # The ids of lost results may be used again.
    rescued.execute("UPDATE puzzles SET result = NULL WHERE result NOT IN (SELECT id FROM results)")
    return rescued


def _readable_rows(damaged: Path, report: Callable[[float], None]) -> sqlite3.Connection:
    """A database in memory, in the format of the damaged one."""
    rescued, version = schema.empty_database(1), schema.VERSION
    pages = pages_in_use(damaged.read_bytes())
    # Each row is met twice: in its table, and on its page.
    expected = 2 * count_of_rows(pages) + 1
    with closing(connect(damaged)) as source:
        with suppress(DamagedError), as_damage():
            # This makes SQLite read a file that is shorter than its header says.
            source.execute("PRAGMA writable_schema = ON")
            stored = source.execute("PRAGMA user_version").fetchone()[0]
            version = stored if 0 < stored < version else version
        schema.bring_up(rescued, version)
        # Damage can hide rows from SQLite without an error, so the pages are searched even if every table was read.
        rows = chain(_table_rows(source, rescued), _stray_rows(pages, rescued))
        with transaction(rescued, "DEFERRED"):
            for number, (insertion, row) in enumerate(rows):
                with suppress(sqlite3.IntegrityError):
                    rescued.execute(insertion, row)
                if number % _ROWS_BETWEEN_REPORTS == 0:
                    report(min(number / expected, 1))
    for table in schema.columns(rescued):
        rescued.execute(f"DELETE FROM {table} WHERE {schema.mistyped(rescued, table)}")
    return rescued


def _table_rows(source: sqlite3.Connection, model: sqlite3.Connection) -> Iterator[tuple[str, Sequence[Value]]]:
    """Each row up to the first damage in its table, with the statement that inserts it."""
    for table, names in schema.columns(model).items():
        insertion = schema.insertion(table, names)
        with suppress(DamagedError), as_damage():
            yield from (
                (insertion, row) for row in source.execute(f"SELECT {', '.join(names)} FROM {table} NOT INDEXED")
            )


def _stray_rows(pages: dict[int, bytes], model: sqlite3.Connection) -> Iterator[tuple[str, Sequence[Value]]]:
    """A row is known for one of a table by the types of its values. One from before a column was added is shorter."""
    kinds_by_width = defaultdict(list)
    for table, width in _widths_in_any_format():
        columns = model.execute(f"PRAGMA table_info({table})").fetchall()[:width]
        if len(columns) == width:
            insertion = schema.insertion(table, [name for _, name, *_ in columns])
            kinds_by_width[width].append((insertion, [_TYPES[kind] for _, _, kind, *_ in columns]))
    for row_id, values in stray_rows(pages):
        # A row's id is not stored a second time as its key.
        row = [row_id, *values[1:]] if values[:1] == [None] else values
        yield from (
            (insertion, row) for insertion, types in kinds_by_width[len(row)] if all(map(isinstance, row, types))
        )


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
