"""The puzzles that have been set, and when a missed one is due again. They touch no result."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date, timedelta
from typing import Any, NamedTuple

from core.coach.puzzles.keeping import DAYS_UNTIL_AGAIN, LostGame, SetPuzzle
from core.game import Game
from core.rules import rules_to_dict
from core.store import codec, results
from core.store.attempt import new_save_id
from core.store.counting import Standing
from core.store.shelf import ChangeQueue, Readable, Shelf

_NEXT_DUE = "SELECT * FROM puzzles WHERE state = 'open' AND due <= ? ORDER BY misses = 0, due, rowid"
# A puzzle from a loss has this for its id, by which it finds the loss in any record. It starts with the layout.
_ID_FROM_LOSS = "layout || ' ' || finished || ' ' || microsecond"
_LOSS_OF_PUZZLE = f"SELECT id FROM results WHERE layout = CAST(:id AS INTEGER) AND {_ID_FROM_LOSS} = :id"
_NEXT_LOSS = f"""
SELECT id, finished, {_ID_FROM_LOSS} FROM results
WHERE instr('{Standing.LOST_WINNABLE}{Standing.LOST_UNDECIDED}', standing)
AND id NOT IN (SELECT result FROM puzzles WHERE result IS NOT NULL) ORDER BY {results.NEWEST_FIRST} LIMIT ?
"""


class _Row(NamedTuple):
    """A row of `puzzles`. The state "none" is for a puzzle that was withdrawn, or a loss that held none."""

    id: str
    state: str
    misses: int = 0
    result: int | None = None
    lost: str | None = None
    due: str | None = None
    rules: str | None = None
    deal: str | None = None
    start: str | None = None
    turns: str | None = None


class PuzzleCounts(NamedTuple):
    solved: int
    # Missed, and now due again or still to come back.
    due: int
    waiting: int


class PuzzleBook(Shelf):
    def __init__(self, database: Readable, writer: ChangeQueue) -> None:
        super().__init__(database, writer)
        # What has been handed out is remembered, so that an answer can be kept while the record cannot be read.
        self._rows: dict[str, _Row] = {}
        self._ids_by_loss: dict[int, str] = {}

    def counts(self, today: date) -> PuzzleCounts:
        query = (
            "SELECT total(state = 'solved'), total(state = 'open' AND misses AND due <= :day), "
            "total(state = 'open' AND misses AND due > :day) FROM puzzles"
        )
        row = self.read(lambda connection: connection.execute(query, {"day": today.isoformat()}).fetchone())
        return PuzzleCounts(*map(int, row))

    def due(self, today: date) -> list[SetPuzzle]:
        """Those that were missed, and then those that were left without a try."""
        rows = self.read(lambda connection: connection.execute(_NEXT_DUE, (today.isoformat(),)).fetchall())
        found = []
        for row in map(_Row._make, rows):
            self._rows[row.id] = row
            with suppress(*codec.DECODING_ERRORS):
                turns = row.turns or ""
                game = codec.decode_game(row.rules or "", row.deal, row.start or "", turns, len(turns.splitlines()))
                lost_on = date.fromisoformat(row.lost) if row.lost else None
                found.append(SetPuzzle(row.id, game, lost_on, int(row.misses)))
        return found

    def losses(self, limit: int) -> list[LostGame]:
        """The newest lost games in which no puzzle has been looked for."""

        def query(connection: sqlite3.Connection) -> list[tuple[Any, ...]]:
            rows = connection.execute(_NEXT_LOSS, (limit,)).fetchall()
            return [(*row, results.read_record(connection, row[0])) for row in rows]

        found = []
        for result_id, finished, puzzle_id, record in self.read(query):
            self._ids_by_loss[result_id] = puzzle_id
            found.append(LostGame(result_id, results.game_of(record), date.fromtimestamp(finished)))
        return found

    def add(self, game: Game, loss: LostGame | None, today: date) -> SetPuzzle:
        """The game ends at the puzzle's position. The loss is one that `losses` gave."""
        row = _Row(
            self._ids_by_loss[loss.id] if loss else new_save_id(),
            "open",
            lost=loss.day.isoformat() if loss else None,
            due=today.isoformat(),
            rules=json.dumps(rules_to_dict(game.rules)),
            deal=codec.encode_deal(game.deal),
            start=codec.encode_start(game.rules, game.start, game.start),
            turns="".join(codec.encode_turn(turn.moves) for turn in game.turns),
        )
        self._keep(row)
        return SetPuzzle(row.id, game, loss.day if loss else None)

    def pass_over(self, loss: LostGame) -> None:
        row = _Row(self._ids_by_loss[loss.id], "none")
        self._writer.ask(lambda connection: _write(connection, row))

    def withdraw(self, puzzle_id: str) -> None:
        self._keep(self._rows[puzzle_id]._replace(state="none"))

    def note_solved(self, puzzle_id: str) -> None:
        self._keep(self._rows[puzzle_id]._replace(state="solved"))

    def note_missed(self, puzzle_id: str, today: date) -> None:
        row = self._rows[puzzle_id]
        self._keep(row._replace(misses=row.misses + 1, due=(today + timedelta(DAYS_UNTIL_AGAIN)).isoformat()))

    def _keep(self, row: _Row) -> None:
        self._rows[row.id] = row
        # A result's id means nothing in another database, where this may be written.
        self._writer.keep(("puzzle", row.id), lambda connection: _write(connection, row._replace(result=None)))


def merge_puzzles(
    connection: sqlite3.Connection, rows: Iterable[tuple[Any, ...]], result_ids: Mapping[int, int]
) -> int:
    """Take in another record's rows, given the ids that its results have here. Returns how many puzzles changed."""
    query = "SELECT state, misses, start, turns FROM puzzles WHERE start IS NOT NULL"
    before = Counter(connection.execute(query))
    for row in map(_Row._make, rows):
        _write(connection, row._replace(result=result_ids.get(row.result or 0)))
    return (Counter(connection.execute(query)) - before).total()


def _write(connection: sqlite3.Connection, row: _Row) -> None:
    """Combine a row with those of the same id or the same loss. Nothing that either has achieved is undone."""
    if row.result is None and (loss := connection.execute(_LOSS_OF_PUZZLE, {"id": row.id}).fetchone()):
        row = row._replace(result=loss[0])
    same, keys = "FROM puzzles WHERE id = ? OR result = ?", (row.id, row.result)
    stored = connection.execute(f"SELECT rowid, * {same}", keys).fetchall()
    rows = [row, *(_Row._make(values) for _, *values in stored)]
    most_missed = max(rows, key=lambda one: (one.misses, one.due or ""))
    combined = max(rows, key=_progress)._replace(
        id=min(one.id for one in rows),
        result=next((one.result for one in rows if one.result is not None), None),
        misses=most_missed.misses,
        due=most_missed.due,
    )
    if [combined] != rows[1:]:
        connection.execute(f"DELETE {same}", keys)
        connection.execute(
            f"INSERT INTO puzzles (rowid, {', '.join(_Row._fields)}) VALUES (?{', ?' * len(combined)})",
            (stored[0][0] if stored else None, *combined),
        )


def _progress(row: _Row) -> tuple[bool, bool, bool, str]:
    """Solved beats withdrawn, which beats open, which beats not set. The turns only make a tie go one way."""
    return row.state == "solved", row.start is not None, row.state == "none", row.turns or ""
