"""What the tables of the record hold, and the queries on them. Opening and protecting the file is left to `db`."""

from collections.abc import Callable, Hashable
from sqlite3 import Connection
from typing import Any, Concatenate, ParamSpec, Protocol, TypeAlias, TypeVar

# A function that changes the record. Its caller opens the transaction.
Change: TypeAlias = Callable[[Connection], object]
Answer = TypeVar("Answer")
Arguments = ParamSpec("Arguments")


class RecordAccess(Protocol):
    """The methods of `db.writer.Writer` that the tables use. They cannot import it, because it imports them."""

    def read(
        self, query: Callable[Concatenate[Connection, Arguments], Answer], *args: Arguments.args, **kw: Arguments.kwargs
    ) -> Answer: ...

    def write(self, change: Change) -> None: ...

    def write_play(self, subject: Hashable, change: Change) -> None: ...


def fetch_all(connection: Connection, query: str, *values: object) -> list[tuple[Any, ...]]:
    return connection.execute(query, values).fetchall()
