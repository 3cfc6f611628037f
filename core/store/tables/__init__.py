"""What the tables of the record hold, and the queries on them. Opening and protecting the file is left to `db`."""

from collections.abc import Callable, Hashable, Mapping
from sqlite3 import Connection
from typing import Any, Protocol, TypeAlias, TypeVar, TypeVarTuple

# A function that changes the record. Its caller opens the transaction.
Change: TypeAlias = Callable[[Connection], object]
Answer = TypeVar("Answer")
Arguments = TypeVarTuple("Arguments")


class RecordAccess(Protocol):
    """The methods of `db.writer.Writer` that the tables use. They cannot import it, because it imports them."""

    def read(self, query: Callable[[Connection, *Arguments], Answer], *arguments: *Arguments) -> Answer: ...

    def write(self, change: Change, subject: Hashable = None, is_play: bool = False) -> None: ...


def fetch_all(connection: Connection, query: str, *values: object) -> list[tuple[Any, ...]]:
    return connection.execute(query, values).fetchall()


def replace_row(connection: Connection, table: str, row: Mapping[str, object]) -> int:
    """Store a row, given by column name, in place of any that has the same key. Returns its row id."""
    statement = f"INSERT OR REPLACE INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
    return connection.execute(statement, tuple(row.values())).lastrowid or 0
