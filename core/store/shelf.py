"""A part of the record that has a table to itself."""

import sqlite3
from collections.abc import Callable, Hashable
from typing import Protocol, TypeVar

from core.store.transactions import Change

_Answer = TypeVar("_Answer")


# Database and Writer merge records, and merging uses these tables' modules, so neither can be imported here.
class Readable(Protocol):
    def read(self, query: Callable[[sqlite3.Connection], _Answer]) -> _Answer: ...


class ChangeQueue(Protocol):
    def ask(self, change: Change) -> None: ...

    def keep(self, subject: Hashable, change: Change) -> None: ...

    def catch_up(self) -> bool: ...


class Shelf:
    def __init__(self, database: Readable, writer: ChangeQueue) -> None:
        self._database, self._writer = database, writer

    def read(self, query: Callable[[sqlite3.Connection], _Answer]) -> _Answer:
        self._writer.catch_up()
        return self._database.read(query)
