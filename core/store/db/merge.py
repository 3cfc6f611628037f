"""Adds one record, the source, to another, the target. Merging twice, or in both directions, counts nothing twice."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from itertools import chain, count
from typing import Any, NamedTuple

from core.game.history import shared_length
from core.store import codec
from core.store.db import schema
from core.store.tables import replace_row
from core.store.tables.challenges import merge_challenges
from core.store.tables.counting import WORTH_KEEPING, Origin, ResultKind
from core.store.tables.games import LOST_RULES, merge_favourites
from core.store.tables.puzzles import merge_puzzles
from core.store.tables.results import IDENTITY, NEWEST_FIRST, WEAKER_VERDICTS, has_counted_result, settle_verdict

# Other tables may still name a deleted result, so a new result must have an id above all of theirs too.
_HIGHEST_ID = """
SELECT coalesce(max(id), 0) FROM (
    SELECT seq AS id FROM sqlite_sequence WHERE name = 'results'
    UNION ALL SELECT max(id) FROM results UNION ALL SELECT max(result) FROM puzzles
    UNION ALL SELECT max(result) FROM records UNION ALL SELECT max(result) FROM grades
)
"""
_FILL_IN_SCORE = """
UPDATE results SET scoring = ?2, score = ?3 WHERE id = ?1 AND score IS NULL AND (scoring IS NULL OR ?3 IS NOT NULL)
"""
_FILL_IN_RECORD = """
INSERT INTO records VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (result) DO UPDATE SET verdicts = excluded.verdicts
WHERE length(verdicts) < length(excluded.verdicts) AND turns = excluded.turns
"""
_TAKE_FULLER_GRADES = """
INSERT INTO grades VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT (result) DO UPDATE
SET (decisions, mistakes, notes, accuracy, kinds) = (?2, ?3, ?4, ?5, ?6)
WHERE (kinds IS NOT NULL, mistakes IS NOT NULL, length(notes), notes) < (?6 IS NOT NULL, ?3 IS NOT NULL, length(?4), ?4)
"""
# If both records have a result for one deal, only the earlier counts. A tie is broken by the clock and not by the id,
# which depends on the direction of the merge.
_MAKE_LATER_PLAY_A_REPLAY = f"""
UPDATE results SET replay = 1, standing = '{ResultKind.PRACTICE}' WHERE id IN (
    SELECT CASE WHEN (new.finished, new.microsecond, new.seconds) < (old.finished, old.microsecond, old.seconds)
        THEN old.id ELSE new.id END
    FROM results AS new CROSS JOIN results AS old ON old.layout = new.layout
    WHERE new.id > :highest AND old.id <= :highest AND NOT new.replay AND NOT old.replay
)
"""
# After damage a result may name a key that `games` lacks. A new game must not be given that key.
_UNUSED_KEY = """
SELECT 1 + coalesce(max(key), 0) FROM (
    SELECT max(key) AS key FROM games UNION ALL SELECT max(game) FROM results UNION ALL SELECT max(game) FROM saves
)
"""
_SaveRow = dict[str, Any]


class MergeSummary(NamedTuple):
    """What a merge added or brought forward."""

    results: int = 0
    # Results that both records had.
    already_there: int = 0
    # Results, on either side, that became practice because the other side had played the deal first.
    replays: int = 0
    grades: int = 0
    saved_games: int = 0
    # Daily challenges that are now won.
    challenges: int = 0
    puzzles: int = 0
    favourites: int = 0


def merge(
    source: sqlite3.Connection, target: sqlite3.Connection, is_open: Callable[[int | None], bool] = lambda owner: False
) -> MergeSummary:
    """Both are in the latest format. The caller owns the target's transaction, and the source is not changed.

    `is_open` says whether the copy with this instance number is running. The saves that it owns are left as they are.
    """
    highest_id = target.execute(_HIGHEST_ID).fetchone()[0]
    ids, shared_games = _match_results(source, target, highest_id)
    game_keys = _merge_games(target, _sound_rows(source, "games"), shared_games)
    scores = source.execute("SELECT id, scoring, score FROM results WHERE scoring IS NOT NULL")
    target.executemany(_FILL_IN_SCORE, _renumbered(scores, {old: new for old, new in ids.items() if new <= highest_id}))
    added = _copy_results(source, target, {old: new for old, new in ids.items() if new > highest_id}, game_keys)
    target.executemany(_FILL_IN_RECORD, _renumbered(_sound_rows(source, "records"), ids))
    grades = target.executemany(_TAKE_FULLER_GRADES, _renumbered(_sound_rows(source, "grades"), ids)).rowcount
    replays = target.execute(_MAKE_LATER_PLAY_A_REPLAY, {"highest": highest_id}).rowcount
    _spread_verdicts(source, target)
    saves = _sound_rows(source, "saves", condition=WORTH_KEEPING)
    return MergeSummary(
        results=added,
        already_there=len(ids) - added,
        replays=replays,
        grades=grades,
        saved_games=_merge_saves(target, saves, game_keys, set(ids.values()), highest_id, is_open),
        challenges=merge_challenges(target, _sound_rows(source, "challenges")),
        puzzles=merge_puzzles(target, _sound_rows(source, "puzzles"), ids),
        favourites=merge_favourites(target, _sound_rows(source, "favourites")),
    )


def _sound_rows(source: sqlite3.Connection, table: str, columns: str = "*", condition: str = "1") -> sqlite3.Cursor:
    """The rows of a table, without any that holds a value of the wrong type and so would damage the target."""
    mistyped = schema.mistyped(source, table)
    return source.execute(f"SELECT {columns} FROM {table} WHERE {condition} AND NOT ({mistyped}) ORDER BY rowid")


def _renumbered(rows: sqlite3.Cursor, ids: Mapping[int, int]) -> Iterator[tuple[Any, ...]]:
    """The rows whose first column is one of these result ids, with that changed to its id in the target."""
    return ((ids[row[0]], *row[1:]) for row in rows if row[0] in ids)


def _match_results(
    source: sqlite3.Connection, target: sqlite3.Connection, highest_id: int
) -> tuple[dict[int, int], dict[int, set[int]]]:
    """Pair the source's results with the target's. Returns two mappings.

    The first gives each source result its id in the target, which is a new one if the target lacks it. The second gives
    each source game the target's games that share a result with it.
    """
    # Identical results are paired off one to one, in order.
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
    source: sqlite3.Connection, target: sqlite3.Connection, ids: Mapping[int, int], game_keys: Mapping[int, int]
) -> int:
    rows = source.execute("SELECT * FROM results ORDER BY id")
    return target.executemany(
        f"INSERT INTO results VALUES ({', '.join('?' * len(rows.description))})",
        ((ids[row[0]], game_keys[row[1]], *row[2:]) for row in rows if row[0] in ids),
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


class _GameRow(NamedTuple):
    key: int
    id: str = "unknown"
    fingerprint: str = LOST_RULES
    name: str = "unknown"
    rules: str = ""
    last_played: float = 0.0

    @property
    def is_placeholder(self) -> bool:
        return self.fingerprint.startswith(LOST_RULES)


def _merge_games(
    target: sqlite3.Connection, rows: Iterable[tuple[Any, ...]], shared: Mapping[int, Set[int]]
) -> dict[int, int]:
    """Add the source's games, and return the key that each has in the target.

    A placeholder (see `LOST_RULES`) has no fingerprint to match by. It is taken to be the game on the other side with
    which it shares a result, which is what `shared` tells.
    """
    own = {row[0]: _GameRow._make(row) for row in target.execute("SELECT * FROM games")}
    incoming = {key: _GameRow(key) for key in shared} | {row[0]: _GameRow._make(row) for row in rows}
    keys: dict[int, int] = {}
    replaced: dict[int, int] = {}
    for key, game in incoming.items():
        same = shared.get(key, set())
        if not game.is_placeholder:
            keys[key] = _write_game(target, game)
            replaced |= {other: keys[key] for other in same if other in own and own[other].is_placeholder}
        elif key in shared:
            keys[key] = min(same & own.keys(), default=0) or _add_placeholder(target, game)
        else:
            # It has only saves, and they cannot be resumed without their rules.
            continue
        replaced |= dict.fromkeys(same - own.keys(), keys[key])
    for old, new in replaced.items():
        target.execute("UPDATE results SET game = ? WHERE game = ?", (new, old))
        # Its saves could not be resumed without their rules, and now can.
        target.execute("UPDATE saves SET game = ?, unreadable = 0 WHERE game = ?", (new, old))
        target.execute("DELETE FROM games WHERE key = ?", (old,))
    return {key: replaced.get(new, new) for key, new in keys.items()}


def _write_game(target: sqlite3.Connection, game: _GameRow) -> int:
    """Add or update a game. It keeps the name and rules from whichever record played it last, if they can be read."""
    row = target.execute("SELECT * FROM games WHERE id = ? AND fingerprint = ?", (game.id, game.fingerprint)).fetchone()
    versions = [_GameRow._make(row), game] if row else [game]
    best = max(versions, key=lambda version: (codec.readable_rules(version.rules) is not None, version.last_played))
    key = row[0] if row else target.execute(_UNUSED_KEY).fetchone()[0]
    last_played = max(version.last_played for version in versions)
    return replace_row(target, "games", best._replace(key=key, last_played=last_played)._asdict())


def _add_placeholder(target: sqlite3.Connection, game: _GameRow) -> int:
    key = target.execute(_UNUSED_KEY).fetchone()[0]
    return replace_row(target, "games", game._replace(key=key, fingerprint=f"{LOST_RULES}{key}")._asdict())


class _Result(NamedTuple):
    # None for a result from before format 6.
    save: str | None
    finished: int
    turns: str
    # Which records had it before the merge.
    in_target: bool
    in_source: bool


class _SaveCopy(NamedTuple):
    """A save as one of the two records has it."""

    row: _SaveRow
    in_target: bool
    is_open: bool = False


def _merge_saves(
    target: sqlite3.Connection,
    rows: sqlite3.Cursor,
    game_keys: Mapping[int, int],
    source_results: Set[int],
    highest_id: int,
    is_open: Callable[[int | None], bool],
) -> int:
    """Add the source's saves, after its results. Returns how many were added or brought forward.

    A game that was continued differently on two computers becomes two saves, with the ids ID and ID+2. The records may
    disagree on which is which, so all saves and results with the same first id are compared by their moves.

    `source_results` has the ids that the source's results have in the target. Those above `highest_id` are new.
    """
    own = list(_as_dicts(target.execute("SELECT * FROM saves")))
    copies = [_SaveCopy(row, True, is_open(row["seat"])) for row in own if not row["unreadable"]]
    for row in _as_dicts(rows):
        if row["game"] in game_keys:
            row |= {"game": game_keys[row["game"]], "seat": None, "unreadable": 0}
            if _can_be_resumed(target, row):
                copies.append(_SaveCopy(row, False))
    games = defaultdict(list)
    for copy in copies:
        games[_first_id(copy.row["id"])].append(copy)
    results = _results_by_game(target, games, source_results, highest_id)
    unreadable = {row["id"] for row in own if row["unreadable"]}
    return sum(_merge_saves_of_game(target, games[game], results[game], unreadable) for game in games)


def _as_dicts(rows: sqlite3.Cursor) -> Iterator[_SaveRow]:
    return (dict(sqlite3.Row(rows, row)) for row in rows)


def _first_id(save_id: str) -> str:
    return save_id.partition("+")[0]


def _can_be_resumed(target: sqlite3.Connection, row: _SaveRow) -> bool:
    """Checked so that a damaged save never replaces a sound one."""
    (rules,) = target.execute("SELECT rules FROM games WHERE key = ?", (row["game"],)).fetchone()
    try:
        codec.decode_game(rules, *(row[name] for name in ("deal", "start", "turns", "cursor", "scoring", "abandoned")))
        codec.decode_verdicts(row["verdicts"])
        codec.decode_spotting(row["spotting"])
    except codec.DECODING_ERRORS:
        return False
    return row["origin"] in list(Origin)


def _results_by_game(
    target: sqlite3.Connection, games: Mapping[str, list[_SaveCopy]], source_results: Set[int], highest_id: int
) -> dict[str, list[_Result]]:
    """By first id: the results that came from the game's saves, and those from before format 6 that may have."""
    ids = defaultdict(list)
    for result_id, save in target.execute("SELECT id, save FROM results WHERE save IS NOT NULL"):
        if (game := _first_id(save)) in games:
            ids[game].append(result_id)
    for game, copies in games.items():
        for layout in {copy.row["layout"] for copy in copies}:
            older = target.execute("SELECT id FROM results WHERE layout = ? AND save IS NULL", (layout,))
            ids[game] += [result_id for (result_id,) in older]
    query = "SELECT save, finished, coalesce(turns, '') FROM results LEFT JOIN records ON result = id"

    def read(result_id: int) -> _Result:
        row = target.execute(f"{query} WHERE id = ?", (result_id,)).fetchone()
        return _Result._make((*row, result_id <= highest_id, result_id in source_results))

    return {game: list(map(read, ids[game])) for game in games}


def _merge_saves_of_game(
    target: sqlite3.Connection, copies: list[_SaveCopy], results: list[_Result], reserved: Set[str]
) -> int:
    """Replace the target's saves of one game with the furthest unfinished ones. Open saves stay as they are."""
    closed = {copy.row["id"]: copy.row for copy in copies if copy.in_target and not copy.is_open}
    open_rows = [copy.row for copy in copies if copy.is_open]
    taken = {*reserved, *(row["id"] for row in open_rows), *(result.save for result in results)}
    wanted = {}
    for row in _unfinished(_furthest(copies), copies, results):
        if not any(_has_played(other, row) for other in open_rows):
            save_id = next(save_id for save_id in _possible_ids(row, closed) if save_id not in taken)
            taken.add(save_id)
            contained = [copy.row for copy in copies if _has_played(row, copy.row)]
            marks, helped = (" ".join(other[column] for other in contained) for column in ("marks", "helped"))
            wanted[save_id] = row | {
                "id": save_id,
                "marks": codec.encode_marks(codec.decode_marks(marks)),
                "helped": codec.encode_cursors(codec.decode_cursors(helped)),
                "replay": row["replay"] or has_counted_result(target, row["layout"]),
            }
    target.executemany("DELETE FROM saves WHERE id = ?", [(save_id,) for save_id in closed.keys() - wanted.keys()])
    for row in wanted.values():
        replace_row(target, "saves", row)
    return len(set(map(_play_in, wanted.values())) - set(map(_play_in, closed.values())))


def _possible_ids(row: _SaveRow, closed: Mapping[str, _SaveRow]) -> Iterator[str]:
    """Best first: the id that the save has in the target, the one that it has in the source, and then new ones."""
    yield from (save_id for save_id, other in closed.items() if _has_played(row, other))
    ids = chain([row["id"]], (f"{_first_id(row['id'])}+{number}" for number in count(2)))
    yield from (save_id for save_id in ids if save_id not in closed)


def _play_in(row: _SaveRow) -> tuple[Any, ...]:
    return row["start"], row["turns"], row["cursor"], row["abandoned"], row["marks"]


def _has_played(row: _SaveRow, other: _SaveRow) -> bool:
    return codec.has_played(row["turns"], row["abandoned"], other["turns"], other["abandoned"])


def _furthest(copies: list[_SaveCopy]) -> list[_SaveRow]:
    """Drop each save whose play is all contained in another. Of two with the same play, keep the later."""
    furthest: list[_SaveRow] = []
    for row, *_ in sorted(copies, key=lambda copy: (copy.row["saved"], copy.in_target), reverse=True):
        if not any(_has_played(other, row) for other in furthest):
            furthest = [*(other for other in furthest if not _has_played(row, other)), row]
    return furthest


def _unfinished(rows: list[_SaveRow], copies: list[_SaveCopy], results: list[_Result]) -> list[_SaveRow]:
    """These saves, without the ones that have since been finished and become one of the results."""
    for result in results:
        # If one record has both this result and a save with another id, the result did not come from that save.
        kept_with_it = [
            copy.row
            for copy in copies
            if (result.in_target if copy.in_target else result.in_source) and copy.row["id"] != result.save
        ]
        candidates = [row for row in rows if not any(_has_played(row, other) for other in kept_with_it)]
        ended = _continued_by(result, candidates) if result.save is None else _closest_to(result, candidates)
        rows = [row for row in rows if row not in ended]
    return rows


def _continued_by(result: _Result, rows: list[_SaveRow]) -> list[_SaveRow]:
    """A result from before format 6 does not name its save, so go by its moves and its date."""
    return [row for row in rows if result.turns.startswith(row["turns"]) and row["saved"] < result.finished + 1]


def _closest_to(result: _Result, rows: list[_SaveRow]) -> list[_SaveRow]:
    """The save that shares most turns with the result. It may not share all, as the player may have undone some."""

    def closeness(row: _SaveRow) -> tuple[int, bool]:
        return shared_length(row["turns"].splitlines(), result.turns.splitlines()), row["id"] == result.save

    return sorted(rows, key=closeness)[-1:]
