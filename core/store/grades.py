"""The rows of `grades`: the notes of a finished game's review, and its count of mistakes once every turn is graded."""

import json
import sqlite3
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from core.coach.marks import Mark
from core.coach.notes import ReviewNotes
from core.game import Game
from core.rules import parse_move
from core.store import codec
from core.store.counting import LOSSES, WINS
from core.store.games import played_games
from core.store.results import NEWEST_FIRST, OLDEST_FIRST, Selection

# The games whose grades are the player's own: they count, and Auto-solve made none of their moves.
_OWN_GAMES = f"instr('{WINS + LOSSES}', standing) AND NOT instr(marks, '{Mark.AUTO_SOLVE}')"
_RECORDS_OF_GAME = """
SELECT id, verdicts, notes FROM results JOIN records ON records.result = id LEFT JOIN grades ON grades.result = id
WHERE layout = ? AND turns = ?
"""


def encode_notes(notes: ReviewNotes) -> str:
    """The verdicts are not in it: `records` has a column for them."""
    outlooks = {at: [seen.won, seen.lost, seen.undecided, int(seen.is_exact)] for at, seen in notes.outlooks.items()}
    turns = {
        at: [judged.grade, " ".join(map(str, judged.better)), judged.loss] if judged.grade else None
        for at, judged in notes.judgements.items()
    }
    return json.dumps({"outlooks": outlooks, "turns": turns}, separators=(",", ":"))


def decode_notes(text: str, game: Game) -> ReviewNotes:
    """Raises one of `codec.DECODING_ERRORS` for notes that do not fit the game."""
    from core.coach.fair import Grade, Judgement, Outlook

    stored, notes, end = json.loads(text), ReviewNotes(), len(game.turns)
    for at, (*counts, is_exact) in stored["outlooks"].items():
        if not (0 <= int(at) <= end and all(type(count) is int and count >= 0 for count in counts) and sum(counts)):
            raise ValueError("no such outlook")
        won, lost, undecided = counts
        notes.outlooks[int(at)] = Outlook(won, lost, undecided, bool(is_exact))
    for at, judged in stored["turns"].items():
        if not 0 <= int(at) < end:
            raise ValueError("no such turn")
        grade, line, loss = judged or (None, "", 0)
        better, position = tuple(map(parse_move, line.split())), game.position_at(int(at))
        for move in better:
            position = game.referee.apply(position, move)
        notes.judgements[int(at)] = Judgement(None if grade is None else Grade(grade), better, float(loss))
    return notes


def read_rows(connection: sqlite3.Connection, layout: int, turns: str) -> list[tuple[Any, ...]]:
    """The id, the verdicts and any notes of each finished game that had this start and these turns."""
    return connection.execute(_RECORDS_OF_GAME, (layout, turns)).fetchall()


def notes_from(rows: list[tuple[Any, ...]], game: Game) -> ReviewNotes:
    """What cannot be read is left out, and so is worked out again."""
    notes = ReviewNotes()
    for _, verdicts, text in rows:
        with suppress(*codec.DECODING_ERRORS):
            notes.take_in(ReviewNotes(codec.decode_verdicts(verdicts)))
        with suppress(*codec.DECODING_ERRORS):
            notes.take_in(decode_notes(text, game) if text else ReviewNotes())
    return notes.up_to(len(game.turns))


def write(connection: sqlite3.Connection, result_id: int, notes: ReviewNotes, is_complete: bool) -> None:
    counts = (notes.decisions, len(notes.mistakes)) if is_complete else (None, None)
    connection.execute("INSERT OR REPLACE INTO grades VALUES (?, ?, ?, ?)", (result_id, *counts, encode_notes(notes)))
    verdicts = codec.encode_verdicts(notes.verdicts)
    connection.execute("UPDATE records SET verdicts = ? WHERE result = ?", (verdicts, result_id))


def newest_ungraded(connection: sqlite3.Connection, passed_over: Collection[int]) -> int | None:
    keys = tuple(game.key for game in played_games(connection) if game.rules and game.rules.has_choices)
    rows = connection.execute(
        f"SELECT id FROM results WHERE +{Selection(keys).condition} AND {_OWN_GAMES} "
        "AND NOT EXISTS (SELECT 1 FROM grades WHERE result = id AND mistakes IS NOT NULL) "
        f"ORDER BY {NEWEST_FIRST} LIMIT ?",
        (len(passed_over) + 1,),
    ).fetchall()
    return next((result_id for (result_id,) in rows if result_id not in passed_over), None)


def mistakes_by_result(connection: sqlite3.Connection, selection: Selection) -> list[tuple[int, int]]:
    """The game's key and the mistakes in each of the player's own graded games that had a decision, oldest first."""
    return connection.execute(
        "SELECT game, mistakes FROM grades CROSS JOIN results ON id = result "
        f"WHERE mistakes IS NOT NULL AND decisions AND {selection.condition} AND {_OWN_GAMES} ORDER BY {OLDEST_FIRST}"
    ).fetchall()
