"""The puzzles that have been set, and when a missed one is due again. They touch no result."""

import json
import sqlite3
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from core.coach.puzzles.keeping import DAYS_UNTIL_AGAIN, LostGame, SetPuzzle
from core.game import Game
from core.rules import rules_to_dict
from core.store import codec, results
from core.store.attempt import new_save_id
from core.store.counting import Standing
from core.store.shelf import Shelf

_NEXT_DUE = """
SELECT id, lost, misses, rules, deal, start, turns FROM puzzles
WHERE state = 'open' AND due <= ? ORDER BY misses = 0, due, rowid
"""
_NEXT_LOSS = f"""
SELECT id, finished FROM results WHERE instr('{Standing.LOST_WINNABLE}{Standing.LOST_UNDECIDED}', standing)
AND id NOT IN (SELECT result FROM puzzles WHERE result IS NOT NULL) ORDER BY id DESC LIMIT ?
"""


class PuzzleCounts(NamedTuple):
    solved: int
    # Missed, and now due again or still to come back.
    due: int
    waiting: int


class PuzzleBook(Shelf):
    def counts(self, today: date) -> PuzzleCounts:
        query = (
            "SELECT total(state = 'solved'), total(state = 'open' AND misses AND due <= :day), "
            "total(state = 'open' AND misses AND due > :day) FROM puzzles"
        )
        row = self.read(lambda connection: connection.execute(query, {"day": today.isoformat()}).fetchone())
        return PuzzleCounts(*map(int, row))

    def due(self, today: date) -> list[SetPuzzle]:
        """Those that were missed, and then those that were left without a try."""
        found = []
        for puzzle_id, lost, misses, rules, deal, start, turns in self.read(
            lambda connection: connection.execute(_NEXT_DUE, (today.isoformat(),)).fetchall()
        ):
            with suppress(*codec.DECODING_ERRORS):
                game = codec.decode_game(rules, deal, start, turns, len(turns.splitlines()))
                found.append(SetPuzzle(puzzle_id, game, date.fromisoformat(lost) if lost else None, int(misses)))
        return found

    def losses(self, limit: int) -> list[LostGame]:
        """The newest lost games in which no puzzle has been looked for."""

        def query(connection: sqlite3.Connection) -> list[tuple[int, int, tuple[object, ...] | None]]:
            rows = connection.execute(_NEXT_LOSS, (limit,)).fetchall()
            return [(result_id, finished, results.read_record(connection, result_id)) for result_id, finished in rows]

        return [
            LostGame(result_id, results.game_of(record), date.fromtimestamp(finished))
            for result_id, finished, record in self.read(query)
        ]

    def add(self, game: Game, loss: LostGame | None, today: date) -> SetPuzzle:
        """The game ends at the puzzle's position."""
        turns = "".join(codec.encode_turn(turn.moves) for turn in game.turns)
        record = (json.dumps(rules_to_dict(game.rules)), codec.encode_deal(game.deal))
        start = codec.encode_start(game.rules, game.start, game.start)
        puzzle = SetPuzzle(new_save_id(), game, loss.day if loss else None)
        source = (loss.id, loss.day.isoformat()) if loss else (None, None)
        row = (puzzle.id, *source, today.isoformat(), *record, start, turns)
        insert = "INSERT OR IGNORE INTO puzzles VALUES (?, 'open', 0, ?, ?, ?, ?, ?, ?, ?)"
        self.write(lambda connection: connection.execute(insert, row))
        return puzzle

    def pass_over(self, loss: LostGame) -> None:
        insert = "INSERT OR IGNORE INTO puzzles (id, state, misses, result) VALUES (?, 'none', 0, ?)"
        self.write(lambda connection: connection.execute(insert, (new_save_id(), loss.id)))

    def withdraw(self, puzzle_id: str) -> None:
        self._change(puzzle_id, "state = 'none'")

    def note_solved(self, puzzle_id: str) -> None:
        self._change(puzzle_id, "state = 'solved'")

    def note_missed(self, puzzle_id: str, today: date) -> None:
        self._change(puzzle_id, f"misses = misses + 1, due = '{today + timedelta(DAYS_UNTIL_AGAIN)}'")

    def _change(self, puzzle_id: str, assignments: str) -> None:
        self.write(
            lambda connection: connection.execute(f"UPDATE puzzles SET {assignments} WHERE id = ?", (puzzle_id,))
        )
