"""Gets back the rows that can still be read from a damaged database.

It reads each table through SQLite, and then searches the file's pages for rows that the damage has cut off from their
table. The layout of a page is described at sqlite.org/fileformat.html.
"""

import re
import sqlite3
import struct
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from itertools import chain
from pathlib import Path
from typing import TypeAlias

from core.rules import Rules
from core.rules.catalogue.fingerprint import fingerprint
from core.store import codec
from core.store.db import schema
from core.store.db.connections import DamagedError, connect, lenient_text, transaction
from core.store.tables.games import LOST_RULES, current_catalogue

# The first line of a stored start. The limit on the id's length is that of a rules file.
_GAME_LINE = re.compile(r"game: (\S{1,100})\n")
_ROWS_BETWEEN_REPORTS = 5000
_TYPES = {"INTEGER": int | None, "REAL": int | float | None, "TEXT": str | None}
_STARTS_OF_GAME = """
SELECT start, layout FROM saves WHERE game = :key
UNION ALL SELECT start, layout FROM results JOIN records ON result = id WHERE game = :key
LIMIT 20
"""
Value: TypeAlias = int | float | str | bytes | None
_USUAL_PAGE_SIZE = 4096
_TABLE_LEAF = 13
_INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
_CONSTANTS = {0: None, 8: 0, 9: 1}
_FLOAT, _FIRST_STRING = 7, 12


def salvage(damaged: Path, report: Callable[[float], None]) -> sqlite3.Connection:
    """The rows that can be read, in memory and in the latest format. `report` is told the share that is done."""
    rescued = _readable_rows(damaged, report)
    _restore_games(rescued)
    rescued.execute("DELETE FROM records WHERE result NOT IN (SELECT id FROM results)")
    schema.upgrade(rescued, schema.VERSION)
    rescued.execute("DELETE FROM grades WHERE result NOT IN (SELECT id FROM results)")
    # The ids of lost results may be used again.
    rescued.execute("UPDATE puzzles SET result = NULL WHERE result NOT IN (SELECT id FROM results)")
    return rescued


def _readable_rows(damaged: Path, report: Callable[[float], None]) -> sqlite3.Connection:
    """A database in memory, in the format of the damaged one."""
    rescued, version = schema.empty_database(1), schema.VERSION
    pages = _pages_in_use(damaged.read_bytes())
    # Each row is met twice: in its table, and on its page.
    expected = 2 * sum(len(_row_pointers(page)) for page in pages.values()) + 1
    with closing(connect(damaged)) as source:
        with suppress(DamagedError), schema.as_damage():
            # This makes SQLite read a file that is shorter than its header says.
            source.execute("PRAGMA writable_schema = ON")
            stored = source.execute("PRAGMA user_version").fetchone()[0]
            version = stored if 0 < stored < version else version
        schema.upgrade(rescued, version)
        # Damage can hide rows from SQLite without an error, so the pages are searched even if every table was read.
        rows = chain(_table_rows(source, rescued), _rows_from_pages(pages, rescued))
        with transaction(rescued, "DEFERRED"):
            for number, (insertion, row) in enumerate(rows):
                with suppress(sqlite3.IntegrityError):
                    rescued.execute(insertion, row)
                if number % _ROWS_BETWEEN_REPORTS == 0:
                    report(min(number / expected, 1))
    for table in schema.column_names(rescued):
        rescued.execute(f"DELETE FROM {table} WHERE {schema.mistyped(rescued, table)}")
    return rescued


def _table_rows(source: sqlite3.Connection, model: sqlite3.Connection) -> Iterator[tuple[str, Sequence[Value]]]:
    """Each row up to the first damage in its table, with the statement that inserts it."""
    for table, names in schema.column_names(model).items():
        insertion = schema.insertion(table, names)
        with suppress(DamagedError), schema.as_damage():
            for row in source.execute(f"SELECT {', '.join(names)} FROM {table} NOT INDEXED"):
                yield insertion, row


def _rows_from_pages(pages: dict[int, bytes], model: sqlite3.Connection) -> Iterator[tuple[str, Sequence[Value]]]:
    """Each row found on a page, with the statement that inserts it into a table whose column types it fits.

    A row that was written before a column was added is shorter, so the widths of all formats are tried.
    """
    tables_by_width = defaultdict(list)
    for table, width in _widths_in_any_format():
        columns = schema.definition(model)[table][:width]
        if len(columns) == width:
            insertion = schema.insertion(table, [name for _, name, *_ in columns])
            tables_by_width[width].append((insertion, [_TYPES[kind] for _, _, kind, *_ in columns]))
    for row_id, values in _raw_rows(pages):
        # SQLite stores an INTEGER PRIMARY KEY as null, since it is the same as the row id.
        row = [row_id, *values[1:]] if values[:1] == [None] else values
        for insertion, types in tables_by_width[len(row)]:
            if all(map(isinstance, row, types)):
                yield insertion, row


def _widths_in_any_format() -> set[tuple[str, int]]:
    """Each table's name, with each number of columns that it has had."""
    widths = set()
    with closing(schema.empty_database(1)) as model:
        for version in range(1, schema.VERSION + 1):
            schema.upgrade(model, version)
            widths |= {(table, len(names)) for table, names in schema.column_names(model).items()}
    return widths


def _restore_games(connection: sqlite3.Connection) -> None:
    """Give back its row of `games` to every result and save that has lost it."""
    lost = connection.execute(
        "SELECT game, max(moment) FROM (SELECT game, finished AS moment FROM results UNION ALL "
        "SELECT game, saved FROM saves) WHERE game NOT IN (SELECT key FROM games) GROUP BY game"
    ).fetchall()
    catalogue = current_catalogue()
    insert = "INSERT OR IGNORE INTO games VALUES (?, ?, ?, ?, ?, ?)"
    for key, last_played in lost:
        starts = connection.execute(_STARTS_OF_GAME, {"key": key}).fetchall()
        game_id = next((found[1] for start, _ in starts if (found := _GAME_LINE.match(start))), "unknown")
        rules = catalogue.with_id(game_id)
        if rules and _were_played_by(rules, starts):
            labels = (fingerprint(rules), rules.name, codec.encode_rules(rules))
            connection.execute(insert, (key, game_id, *labels, last_played))
        # Failing that, add a placeholder. The statistics do not need the rules.
        labels = (f"{LOST_RULES}{key}", rules.name if rules else game_id, "")
        connection.execute(insert, (key, game_id, *labels, last_played))


def _were_played_by(rules: Rules, starts: Iterable[tuple[str, int]]) -> bool:
    """Whether these starts were played by these rules. A layout number includes the rules' fingerprint, so it tells."""
    for start, layout in starts:
        with suppress(*codec.DECODING_ERRORS):
            position = codec.decode_start(rules, start).position
            if layout in (codec.layout_number(rules, position), codec.cards_number(rules, position)):
                return True
    return False


def _pages_in_use(data: bytes) -> dict[int, bytes]:
    """The file's pages by number, without the free ones, which may hold deleted rows."""
    size = int.from_bytes(data[16:18])
    if size < 512 or size & (size - 1):
        size = _USUAL_PAGE_SIZE
    starts = range(0, len(data) - size + 1, size)
    pages = {number: data[start : start + size] for number, start in enumerate(starts, 1)}
    for number in _free_pages(pages, int.from_bytes(data[32:36])):
        pages.pop(number, None)
    return pages


def _raw_rows(pages: dict[int, bytes]) -> Iterator[tuple[int, list[Value]]]:
    """The row id and the values of each row that can be read, of whatever table."""
    for page in pages.values():
        for pointer in _row_pointers(page):
            with suppress(ValueError, LookupError, struct.error):
                yield _cell(pages, page, int.from_bytes(page[pointer : pointer + 2]))


def _row_pointers(page: bytes) -> range:
    """The offsets of the page's two-byte pointers to its rows."""
    rows = int.from_bytes(page[3:5]) if page[0] == _TABLE_LEAF else 0
    return range(8, min(8 + 2 * rows, len(page)), 2)


def _free_pages(pages: dict[int, bytes], trunk: int) -> set[int]:
    free: set[int] = set()
    while trunk in pages and trunk not in free:
        page = pages[trunk]
        listed = page[8 : 8 + 4 * int.from_bytes(page[4:8])]
        free |= {trunk, *(int.from_bytes(listed[at : at + 4]) for at in range(0, len(listed), 4))}
        trunk = int.from_bytes(page[:4])
    return free


def _cell(pages: dict[int, bytes], page: bytes, at: int) -> tuple[int, list[Value]]:
    length, at = _varint(page, at)
    row_id, at = _varint(page, at)
    if length > len(pages) * len(page) or row_id >= 2**62:
        raise ValueError
    here = _length_on_page(length, len(page))
    record, following = page[at : at + here], page[at + here : at + here + 4]
    while len(record) < length:
        overflow = pages[int.from_bytes(following)]
        record, following = record + overflow[4:], overflow[:4]
    return row_id, _values(record[:length])


def _length_on_page(length: int, size: int) -> int:
    """How many of a row's bytes are on its own page. The rest are on overflow pages."""
    most, least = size - 35, (size - 12) * 32 // 255 - 23
    if length <= most:
        return length
    fitting = least + (length - least) % (size - 4)
    return fitting if fitting <= most else least


def _values(record: bytes) -> list[Value]:
    header_end, at = _varint(record, 0)
    values: list[Value] = []
    start = header_end
    while at < header_end:
        kind, at = _varint(record, at)
        if kind in _CONSTANTS:
            values.append(_CONSTANTS[kind])
            continue
        size = (kind - _FIRST_STRING) // 2 if kind >= _FIRST_STRING else 8 if kind == _FLOAT else _INTEGER_SIZES[kind]
        raw, start = record[start : start + size], start + size
        if kind >= _FIRST_STRING:
            values.append(lenient_text(raw) if kind % 2 else raw)
        else:
            values.append(struct.unpack(">d", raw)[0] if kind == _FLOAT else int.from_bytes(raw, signed=True))
    if start != len(record):
        raise ValueError
    return values


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """A number of up to nine bytes, and where it ends."""
    number = 0
    for index in range(at, at + 8):
        number = number << 7 | data[index] & 127
        if data[index] < 128:
            return number, index + 1
    return number << 8 | data[at + 8], at + 9
