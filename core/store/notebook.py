"""The notes of reviews, found by a game's start and turns, so that it does not matter where the game came from."""

import sqlite3
from collections import deque
from typing import NamedTuple

from core.coach.notes import ReviewNotes
from core.game import Game
from core.game.abandoned import shared_length
from core.store import codec, grades
from core.store.database import Database
from core.store.writer import Writer

_RECENT_GAMES = 32


class _Noted(NamedTuple):
    layout: int
    turns: list[str]
    notes: ReviewNotes


def _noted(game: Game, notes: ReviewNotes) -> _Noted:
    turns = [codec.encode_turn(turn.moves) for turn in game.turns]
    return _Noted(codec.layout_number(game.rules, game.known_start()), turns, notes.up_to(len(turns)))


class ReviewCache:
    def __init__(self, database: Database, writer: Writer) -> None:
        # Goes up whenever a game's count of mistakes is written.
        self.games_graded = 0
        self._database, self._writer = database, writer
        # A game is often reviewed before it is given up, when it has no record to hold its notes.
        self._recent: deque[_Noted] = deque(maxlen=_RECENT_GAMES)

    def notes_on(self, game: Game) -> ReviewNotes:
        layout, turns, notes = _noted(game, ReviewNotes())
        for earlier in reversed(self._recent.copy()):
            if earlier.layout == layout:
                notes.take_in(earlier.notes.up_to(shared_length(turns, earlier.turns)))
        self._writer.catch_up()
        rows = self._database.read(lambda connection: grades.read_rows(connection, layout, "".join(turns)))
        notes.take_in(grades.notes_from(rows, game))
        return notes

    def keep(self, game: Game, notes: ReviewNotes) -> None:
        # The game may be played on while this waits to be written.
        latest, played = _noted(game, notes), game.copy()
        others = (earlier for earlier in self._recent if earlier[:2] != latest[:2])
        self._recent = deque([*others, latest], maxlen=_RECENT_GAMES)

        def write(connection: sqlite3.Connection) -> None:
            rows = grades.read_rows(connection, latest.layout, "".join(latest.turns))
            merged = latest.notes.up_to(len(played.turns))
            merged.take_in(grades.notes_from(rows, played))
            is_complete = merged.grades_all_of(played)
            for result_id, *_ in rows:
                grades.write(connection, result_id, merged, is_complete)
                self.games_graded += is_complete

        self._writer.ask(write)
