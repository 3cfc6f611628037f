"""The `puzzles` table: the puzzles that have been set, and when a missed one is due again."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import date, timedelta
from functools import partial
from typing import Any, NamedTuple

from core.coach.records import DAYS_UNTIL_AGAIN, LostGame, SavedPuzzle
from core.game import Game
from core.store import codec
from core.store.tables import RecordAccess, fetch_all, replace_row, results
from core.store.tables.counting import ResultKind
from core.store.tables.games import current_catalogue, with_current_layout

_NEXT_DUE = "SELECT * FROM puzzles WHERE state = 'open' AND due <= ? ORDER BY misses = 0, due, rowid"
# The id of a puzzle that comes from a lost game. Unlike a result's id, it identifies that game in any record.
_ID_FROM_LOSS = "layout || ' ' || finished || ' ' || microsecond"
_LOSS_OF_PUZZLE = f"SELECT id FROM results WHERE layout = CAST(:id AS INTEGER) AND {_ID_FROM_LOSS} = :id"
_NEXT_LOSS = f"""
SELECT id, finished, {_ID_FROM_LOSS} FROM results
WHERE instr('{ResultKind.LOST_WINNABLE}{ResultKind.LOST_UNDECIDED}', standing)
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


class PuzzleTable:
    def __init__(self, record: RecordAccess) -> None:
        self._record = record
        # The rows that have been handed out, so that an answer can be stored even while the record cannot be read.
        self._rows: dict[str, _Row] = {}
        self._ids_by_loss: dict[int, str] = {}

    def counts(self, today: date) -> PuzzleCounts:
        query = (
            "SELECT total(state = 'solved'), total(state = 'open' AND misses AND due <= ?), "
            "total(state = 'open' AND misses AND due > ?) FROM puzzles"
        )
        (row,) = self._record.read(fetch_all, query, today.isoformat(), today.isoformat())
        return PuzzleCounts(*map(int, row))

    def due(self, today: date) -> list[SavedPuzzle]:
        """The puzzles to offer today: first those that were missed, then those that have not been tried."""
        found, catalogue = [], current_catalogue()
        for row in map(_Row._make, self._record.read(fetch_all, _NEXT_DUE, today.isoformat())):
            self._rows[row.id] = row
            with suppress(*codec.DECODING_ERRORS):
                turns = row.turns or ""
                game = codec.decode_game(row.rules or "", row.deal, row.start or "", turns, len(turns.splitlines()))
                lost_on = date.fromisoformat(row.lost) if row.lost else None
                found.append(SavedPuzzle(row.id, with_current_layout(game, catalogue), lost_on, int(row.misses)))
        return found

    def losses(self, limit: int) -> list[LostGame]:
        """The newest lost games in which no puzzle has been looked for."""

        def query(connection: sqlite3.Connection) -> list[tuple[Any, ...]]:
            rows = connection.execute(_NEXT_LOSS, (limit,)).fetchall()
            return [(*row, results.read_record(connection, row[0])) for row in rows]

        found, catalogue = [], current_catalogue()
        for result_id, finished, puzzle_id, record in self._record.read(query):
            self._ids_by_loss[result_id] = puzzle_id
            game = results.game_of(record)
            game = game and with_current_layout(game, catalogue)
            found.append(LostGame(result_id, game, date.fromtimestamp(finished)))
        return found

    def add(self, game: Game, loss: LostGame | None, today: date) -> SavedPuzzle:
        """Store a new puzzle, whose position is the end of `game`. `loss` is one that `losses` returned."""
        row = _Row(
            self._ids_by_loss[loss.id] if loss else codec.new_id(),
            "open",
            lost=loss.day.isoformat() if loss else None,
            due=today.isoformat(),
            rules=codec.encode_rules(game.rules),
            deal=codec.encode_deal(game.deal),
            start=codec.encode_start(game.rules, game.start, game.start),
            turns="".join(codec.encode_turn(turn.moves) for turn in game.turns),
        )
        self._keep(row)
        return SavedPuzzle(row.id, game, loss.day if loss else None)

    def pass_over(self, loss: LostGame) -> None:
        self._record.write(partial(_write, row=_Row(self._ids_by_loss[loss.id], "none")))

    def withdraw(self, puzzle_id: str) -> None:
        self._keep(self._rows[puzzle_id]._replace(state="none"))

    def note_solved(self, puzzle_id: str) -> None:
        self._keep(self._rows[puzzle_id]._replace(state="solved"))

    def note_missed(self, puzzle_id: str, today: date) -> None:
        row = self._rows[puzzle_id]
        self._keep(row._replace(misses=row.misses + 1, due=(today + timedelta(DAYS_UNTIL_AGAIN)).isoformat()))

    def _keep(self, row: _Row) -> None:
        self._rows[row.id] = row
        # This may be written to the file of unwritten play, where the result's id would mean nothing.
        self._record.write(partial(_write, row=row._replace(result=None)), ("puzzle", row.id), is_play=True)


def merge_puzzles(
    connection: sqlite3.Connection, rows: Iterable[tuple[Any, ...]], result_ids: Mapping[int, int]
) -> int:
    """Add another record's rows, given the ids that its results have here. Returns how many puzzles changed."""
    query = "SELECT state, misses, start, turns FROM puzzles WHERE start IS NOT NULL"
    before = Counter(connection.execute(query))
    for row in map(_Row._make, rows):
        _write(connection, row._replace(result=result_ids.get(row.result or 0)))
    return (Counter(connection.execute(query)) - before).total()


def _write(connection: sqlite3.Connection, row: _Row) -> None:
    """Store a row, combined with any that has the same id or loss. The furthest state and the most misses are kept."""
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
        replace_row(connection, "puzzles", {"rowid": stored[0][0] if stored else None, **combined._asdict()})


def _progress(row: _Row) -> tuple[bool, bool, bool, str]:
    """A sort key: solved, above withdrawn, above open, above no puzzle. The turns only break ties."""
    return row.state == "solved", row.start is not None, row.state == "none", row.turns or ""
