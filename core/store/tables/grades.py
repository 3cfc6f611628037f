"""The `grades` table: the notes of each finished game's review, and its figures once it is fully graded."""

import json
import sqlite3
from collections import deque
from collections.abc import Collection
from contextlib import suppress
from typing import Any, NamedTuple

from core.coach.records import HelpKind, ReviewResults
from core.coach.scorecard import TURNS_IN_A_PLAN, Grade, Judgement, MistakeKind
from core.game import Game
from core.game.history import shared_length
from core.rules import parse_move
from core.store import codec
from core.store.tables import RecordAccess, fetch_all
from core.store.tables.counting import LOSSES, WINS, Outcome
from core.store.tables.games import played_games
from core.store.tables.results import NEWEST_FIRST, OLDEST_FIRST, Selection

# The games that are graded: those that count, and in which Auto-solve made no move.
_OWN_GAMES = f"instr('{WINS + LOSSES}', standing) AND NOT instr(marks, '{HelpKind.AUTO_SOLVE}')"
# Each finished game that had this start and these turns.
_RECORDS_OF_GAME = """
SELECT id, verdicts, notes, helped, outcome FROM results
JOIN records ON records.result = id LEFT JOIN grades ON grades.result = id
WHERE layout = ? AND turns = ?
"""
_KEEP_NOTES = "INSERT INTO grades (result, notes) VALUES (?1, ?2) ON CONFLICT (result) DO UPDATE SET notes = ?2"
_KEEP_FIGURES = "UPDATE grades SET (decisions, mistakes, accuracy, kinds) = (?, ?, ?, ?) WHERE result = ?"
_RECENT_GAMES = 32


class GradedGame(NamedTuple):
    """`accuracy` and `kinds` are of the turns that had no help, and are None in a game that an older release graded."""

    game_key: int
    mistakes: int
    accuracy: float | None
    kinds: str | None

    @property
    def mistake_kinds(self) -> list[MistakeKind]:
        return [MistakeKind[name] for name in (self.kinds or "").split() if name in MistakeKind.__members__]


def encode_notes(notes: ReviewResults) -> str:
    """Without the verdicts, which have a column of their own in `records`."""
    turns = {
        at: [
            judged.grade,
            judged.loss,
            " ".join(map(str, judged.better)),
            judged.kind and judged.kind.name,
            judged.is_idle,
        ]
        for at, judged in notes.judgements.items()
    }
    return json.dumps({"chances": notes.chances, "judgements": turns}, separators=(",", ":"), sort_keys=True)


def decode_notes(text: str, game: Game) -> ReviewResults:
    """Raises one of `codec.DECODING_ERRORS` for notes that do not fit the game, or that an older release made."""
    stored, notes, end = json.loads(text), ReviewResults(), len(game.turns)
    for at, chance in stored["chances"].items():
        if not (0 <= int(at) <= end and 0 <= chance <= 1):
            raise ValueError("no such chance")
        notes.chances[int(at)] = chance
    for at, (grade, loss, line, kind, is_idle) in stored["judgements"].items():
        if not (0 <= int(at) < end and 0 <= loss <= 1):
            raise ValueError("no such turn")
        better = tuple(map(parse_move, line.split()))
        game.referee.replay(game.position_at(int(at)), better)
        notes.judgements[int(at)] = Judgement(
            None if grade is None else Grade(grade),
            loss,
            better,
            None if kind is None else MistakeKind[kind],
            bool(is_idle),
        )
    return notes


def notes_from(rows: list[tuple[Any, ...]], game: Game) -> ReviewResults:
    """Combine the notes in these rows. Any that cannot be read are left out, and so will be worked out again."""
    notes = ReviewResults()
    for _, verdicts, text, *_ in rows:
        with suppress(*codec.DECODING_ERRORS):
            notes.take_in(ReviewResults(codec.decode_verdicts(verdicts)))
        with suppress(*codec.DECODING_ERRORS):
            notes.take_in(decode_notes(text, game) if text else ReviewResults())
    return notes.up_to(len(game.turns))


def newest_ungraded(connection: sqlite3.Connection, passed_over: Collection[int]) -> int | None:
    keys = tuple(game.key for game in played_games(connection) if game.rules and game.rules.has_choices)
    rows = connection.execute(
        f"SELECT id FROM results WHERE +{Selection(keys).condition} AND {_OWN_GAMES} "
        "AND NOT EXISTS (SELECT 1 FROM grades WHERE result = id AND mistakes IS NOT NULL AND kinds IS NOT NULL) "
        f"ORDER BY {NEWEST_FIRST} LIMIT ?",
        (len(passed_over) + 1,),
    ).fetchall()
    return next((result_id for (result_id,) in rows if result_id not in passed_over), None)


def graded_games(connection: sqlite3.Connection, selection: Selection) -> list[GradedGame]:
    """The player's own graded games that had a decision, oldest first."""
    rows = connection.execute(
        "SELECT game, mistakes, accuracy, kinds FROM grades CROSS JOIN results ON id = result "
        f"WHERE mistakes IS NOT NULL AND decisions AND {selection.condition} AND {_OWN_GAMES} ORDER BY {OLDEST_FIRST}"
    )
    return list(map(GradedGame._make, rows))


class _RecentNotes(NamedTuple):
    layout: int
    turns: list[str]
    notes: ReviewResults


def _recent_notes(game: Game, notes: ReviewResults) -> _RecentNotes:
    turns = [codec.encode_turn(turn.moves) for turn in game.turns]
    return _RecentNotes(codec.layout_number_of(game), turns, notes.up_to(len(turns)))


class ReviewCache:
    """Finds a review's notes by the game's start and turns, so that it does not matter where the game came from."""

    def __init__(self, record: RecordAccess) -> None:
        # Goes up whenever a game's count of mistakes is written.
        self.games_graded = 0
        self._record = record
        # A game in progress has no result to hold its notes, so those of the latest games also stay in memory.
        self._recent: deque[_RecentNotes] = deque(maxlen=_RECENT_GAMES)

    def load_review(self, game: Game) -> ReviewResults:
        layout, turns, notes = _recent_notes(game, ReviewResults())
        for earlier in reversed(self._recent.copy()):
            if earlier.layout == layout:
                margin = 0 if earlier.turns == turns else TURNS_IN_A_PLAN
                notes.take_in(earlier.notes.up_to(shared_length(turns, earlier.turns), margin))
        notes.take_in(notes_from(self._record.read(fetch_all, _RECORDS_OF_GAME, layout, "".join(turns)), game))
        return notes

    def keep(self, game: Game, notes: ReviewResults) -> None:
        # Copied, because the player may make more moves while this waits to be written.
        latest, played = _recent_notes(game, notes), game.copy()
        others = (earlier for earlier in self._recent if earlier[:2] != latest[:2])
        self._recent = deque([*others, latest], maxlen=_RECENT_GAMES)

        def write(connection: sqlite3.Connection) -> None:
            rows = fetch_all(connection, _RECORDS_OF_GAME, latest.layout, "".join(latest.turns))
            merged = latest.notes.up_to(len(played.turns))
            merged.take_in(notes_from(rows, played))
            text, verdicts = encode_notes(merged), codec.encode_verdicts(merged.verdicts)
            for result_id, _, _, helped_text, outcome in rows:
                connection.execute(_KEEP_NOTES, (result_id, text))
                connection.execute("UPDATE records SET verdicts = ? WHERE result = ?", (verdicts, result_id))
                if merged.grades_all_of(played):
                    helped = codec.decode_cursors(helped_text)
                    kinds = merged.kinds(helped, len(played.turns) if outcome == Outcome.LOST else None)
                    figures = merged.decisions, len(merged.mistakes), merged.accuracy(helped)
                    connection.execute(_KEEP_FIGURES, (*figures, " ".join(kind.name for kind in kinds), result_id))
                    self.games_graded += 1

        self._record.write(write)
