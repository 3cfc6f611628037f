"""Adds one record to another. Merging twice, or both ways, counts nothing twice."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from core.store import schema
from core.store.calendar import merge_challenges
from core.store.counting import Standing
from core.store.favourites import merge_favourites
from core.store.merge_games import merge_games
from core.store.merge_saves import merge_saves
from core.store.puzzle_book import merge_puzzles
from core.store.results import IDENTITY, NEWEST_FIRST, WEAKER_VERDICTS, settle_verdict
from core.store.saves import BEGUN

# A puzzle can outlast its loss, and must not be tied to another result that is given the same id.
_HIGHEST_ID = """
SELECT coalesce(max(id), 0) FROM (
    SELECT seq AS id FROM sqlite_sequence WHERE name = 'results'
    UNION ALL SELECT max(id) FROM results UNION ALL SELECT max(result) FROM puzzles
    UNION ALL SELECT max(result) FROM records UNION ALL SELECT max(result) FROM grades
)
"""
_FILL_IN_SCORE = """
UPDATE results SET scoring = :scoring, score = :score
WHERE id = :id AND score IS NULL AND (scoring IS NULL OR :score IS NOT NULL)
"""
_FILL_IN_RECORD = """
INSERT INTO records VALUES (?, ?, ?, ?, ?) ON CONFLICT (result) DO UPDATE SET verdicts = excluded.verdicts
WHERE length(verdicts) < length(excluded.verdicts) AND turns = excluded.turns
"""
_TAKE_FULLER_GRADES = """
INSERT INTO grades VALUES (?, ?, ?, ?) ON CONFLICT (result) DO UPDATE
SET (decisions, mistakes, notes) = (excluded.decisions, excluded.mistakes, excluded.notes)
WHERE (mistakes IS NOT NULL, length(notes), notes)
    < (excluded.mistakes IS NOT NULL, length(excluded.notes), excluded.notes)
"""
# A tie goes to the shorter game, since ids depend on the direction of the merge.
_MAKE_LATER_PLAY_A_REPLAY = f"""
UPDATE results SET replay = 1, standing = '{Standing.PRACTICE}' WHERE id IN (
    SELECT CASE WHEN (new.finished, new.microsecond, new.seconds) < (old.finished, old.microsecond, old.seconds)
        THEN old.id ELSE new.id END
    FROM results AS new CROSS JOIN results AS old ON old.layout = new.layout
    WHERE new.id > :highest AND old.id <= :highest AND NOT new.replay AND NOT old.replay
)
"""


class MergeSummary(NamedTuple):
    """What a merge added or brought forward."""

    results: int = 0
    # Results that both records had.
    already_there: int = 0
    # Results, on either side, that became practice because the other side had played the deal first.
    replays: int = 0
    grades: int = 0
    saved_games: int = 0
    # Ticks gained.
    challenges: int = 0
    puzzles: int = 0
    favourites: int = 0


def merge(
    source: sqlite3.Connection, target: sqlite3.Connection, is_open: Callable[[int | None], bool] = lambda seat: False
) -> MergeSummary:
    """Both are in the latest format. The caller owns the target's transaction, and the source is not changed.

    `is_open` says whether a save with this seat is on the table of a running copy. Such a save is left as it is.
    """
    highest_id = target.execute(_HIGHEST_ID).fetchone()[0]
    ids, shared_games = _match_results(source, target, highest_id)
    game_keys = merge_games(target, _sound_rows(source, "games"), shared_games)
    added = _copy_results(source, target, ids, game_keys, highest_id)
    target.executemany(_FILL_IN_RECORD, _of_results(source, "records", ids))
    grades = target.executemany(_TAKE_FULLER_GRADES, _of_results(source, "grades", ids)).rowcount
    replays = target.execute(_MAKE_LATER_PLAY_A_REPLAY, {"highest": highest_id}).rowcount
    _spread_verdicts(source, target)
    saves = _sound_rows(source, "saves", condition=BEGUN)
    return MergeSummary(
        results=added,
        already_there=len(ids) - added,
        replays=replays,
        grades=grades,
        saved_games=merge_saves(target, saves, game_keys, set(ids.values()), highest_id, is_open),
        challenges=merge_challenges(target, _sound_rows(source, "challenges")),
        puzzles=merge_puzzles(target, _sound_rows(source, "puzzles"), ids),
        favourites=merge_favourites(target, _sound_rows(source, "favourites")),
    )


def _sound_rows(source: sqlite3.Connection, table: str, columns: str = "*", condition: str = "1") -> sqlite3.Cursor:
    """A value of the wrong type would make the target a damaged record, so its row is left behind."""
    mistyped = schema.mistyped(source, table)
    return source.execute(f"SELECT {columns} FROM {table} WHERE {condition} AND NOT ({mistyped}) ORDER BY rowid")


def _of_results(source: sqlite3.Connection, table: str, ids: Mapping[int, int]) -> Iterator[tuple[Any, ...]]:
    """The rows of a table whose key is a result, with the id that this has in the target."""
    return ((ids[row[0]], *row[1:]) for row in _sound_rows(source, table) if row[0] in ids)


def _match_results(
    source: sqlite3.Connection, target: sqlite3.Connection, highest_id: int
) -> tuple[dict[int, int], dict[int, set[int]]]:
    """The id that each of the source's results has in the target, or is to have.

    Also, for the key of each of the source's games that has results, the target's games that have any of the same.
    """
    # Each of the target's results stands for one of the source's at most, the first for the first.
    unmatched = defaultdict(list)
    period = source.execute("SELECT min(finished), max(finished) FROM results").fetchone()
    query = f"SELECT id, game, {IDENTITY} FROM results WHERE finished BETWEEN ? AND ? ORDER BY {NEWEST_FIRST}"
    for row in target.execute(query, period):
        unmatched[row[2:]].append(row[:2])
    ids: dict[int, int] = {}
    shared_games: dict[int, set[int]] = defaultdict(set)
    for row in _sound_rows(source, "results", f"id, game, {IDENTITY}"):
        same_games = shared_games[row[1]]
        if same := unmatched.get(row[2:]):
            ids[row[0]], game = same.pop()
            same_games.add(game)
        else:
            ids[row[0]] = highest_id = highest_id + 1
    return ids, shared_games


def _copy_results(
    source: sqlite3.Connection,
    target: sqlite3.Connection,
    ids: Mapping[int, int],
    game_keys: Mapping[int, int],
    highest_id: int,
) -> int:
    """Add those that the target lacks, and return how many. The others gain any score that they lack."""
    scores = source.execute("SELECT id, scoring, score FROM results WHERE scoring IS NOT NULL")
    target.executemany(
        _FILL_IN_SCORE,
        (
            {"id": ids[old_id], "scoring": scoring, "score": score}
            for old_id, scoring, score in scores
            if old_id in ids and ids[old_id] <= highest_id
        ),
    )
    rows = source.execute("SELECT * FROM results ORDER BY id")
    return target.executemany(
        f"INSERT INTO results VALUES ({', '.join('?' * len(rows.description))})",
        ((ids[row[0]], game_keys[row[1]], *row[2:]) for row in rows if ids.get(row[0], 0) > highest_id),
    ).rowcount


def _spread_verdicts(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """Give every result the strongest verdict that either record has for its layout."""
    layouts = defaultdict(set)
    for layout, verdict in target.execute("SELECT layout, verdict FROM results"):
        layouts[verdict].add(layout)
    for verdict, weaker in WEAKER_VERDICTS.items():
        proved = source.execute("SELECT layout FROM results WHERE verdict = ?", (verdict,))
        lacking = set().union(*(layouts[other] for other in weaker))
        for layout in lacking & layouts[verdict].union(layout for (layout,) in proved):
            settle_verdict(target, layout, verdict)
