"""A part of the record that has a table to itself."""

import sqlite3
from collections.abc import Callable
from typing import TypeVar

from core.store.database import Database
from core.store.writer import Change, Writer

_Answer = TypeVar("_Answer")


class Shelf:
    def __init__(self, database: Database, writer: Writer) -> None:
        self._database, self._writer = database, writer

    def read(self, query: Callable[[sqlite3.Connection], _Answer]) -> _Answer:
        self._writer.catch_up()
        return self._database.read(query)

    def write(self, change: Change) -> None:
        self._writer.ask(change)
