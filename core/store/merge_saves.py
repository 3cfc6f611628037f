"""The part of a merge that takes in saved games.

A game that was played on in two ways becomes two saves, with the ids ID and ID+2. Which is which can differ between
records, so all the saves and results whose ids begin alike are compared by their moves.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Set
from itertools import chain, count
from typing import Any, NamedTuple

from core.game.abandoned import shared_length
from core.store import codec
from core.store.counting import Origin
from core.store.saves import has_counted_result

_Row = dict[str, Any]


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

    row: _Row
    in_target: bool
    is_open: bool = False


def merge_saves(
    target: sqlite3.Connection,
    rows: sqlite3.Cursor,
    game_keys: Mapping[int, int],
    source_results: Set[int],
    highest_id: int,
    is_open: Callable[[int | None], bool],
) -> int:
    """Take in another record's saves, after its results. Returns how many were added or brought forward.

    `source_results` has the ids here of that record's results. Those above `highest_id` are new.
    """
    own = list(_named(target.execute("SELECT * FROM saves")))
    copies = [_SaveCopy(row, True, is_open(row["seat"])) for row in own if not row["unreadable"]]
    for row in _named(rows):
        if row["game"] in game_keys:
            row |= {"game": game_keys[row["game"]], "seat": None, "unreadable": 0}
            if _can_be_resumed(target, row):
                copies.append(_SaveCopy(row, False))
    games = defaultdict(list)
    for copy in copies:
        games[_first_id(copy.row["id"])].append(copy)
    results = _results_by_game(target, games, source_results, highest_id)
    unreadable = {row["id"] for row in own if row["unreadable"]}
    return sum(_merge_game(target, games[game], results[game], unreadable) for game in games)


def _named(rows: sqlite3.Cursor) -> Iterator[_Row]:
    names = [name for name, *_ in rows.description]
    return (dict(zip(names, row, strict=True)) for row in rows)


def _first_id(save_id: str) -> str:
    return save_id.partition("+")[0]


def _can_be_resumed(target: sqlite3.Connection, row: _Row) -> bool:
    """A spoilt save must not take the place of a sound one."""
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
    """The results that came from each game's saves, and the older ones that may have."""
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


def _merge_game(target: sqlite3.Connection, copies: list[_SaveCopy], results: list[_Result], reserved: Set[str]) -> int:
    """Replace the target's saves of one game, except those that are open, with the furthest that are unfinished."""
    closed = {copy.row["id"]: copy.row for copy in copies if copy.in_target and not copy.is_open}
    open_rows = [copy.row for copy in copies if copy.is_open]
    taken = {*reserved, *(row["id"] for row in open_rows), *(result.save for result in results)}
    wanted = {}
    for row in _unfinished(_furthest(copies), copies, results):
        if not any(_has_played(other, row) for other in open_rows):
            save_id = next(save_id for save_id in _possible_ids(row, closed) if save_id not in taken)
            taken.add(save_id)
            marks = " ".join(copy.row["marks"] for copy in copies if _has_played(row, copy.row))
            wanted[save_id] = row | {
                "id": save_id,
                "marks": codec.encode_marks(codec.decode_marks(marks)),
                "replay": row["replay"] or has_counted_result(target, row["layout"]),
            }
    target.executemany("DELETE FROM saves WHERE id = ?", [(save_id,) for save_id in closed.keys() - wanted.keys()])
    for row in wanted.values():
        target.execute(f"INSERT OR REPLACE INTO saves VALUES ({', '.join('?' * len(row))})", tuple(row.values()))
    return len(set(map(_play_in, wanted.values())) - set(map(_play_in, closed.values())))


def _possible_ids(row: _Row, closed: Mapping[str, _Row]) -> Iterator[str]:
    """Best first: the id that the save has in the target, the one that it has in the source, and then new ones."""
    yield from (save_id for save_id, other in closed.items() if _has_played(row, other))
    ids = chain([row["id"]], (f"{_first_id(row['id'])}+{number}" for number in count(2)))
    yield from (save_id for save_id in ids if save_id not in closed)


def _play_in(row: _Row) -> tuple[Any, ...]:
    return row["start"], row["turns"], row["cursor"], row["abandoned"], row["marks"]


def _has_played(row: _Row, other: _Row) -> bool:
    return codec.has_played(row["turns"], row["abandoned"], other["turns"], other["abandoned"])


def _furthest(copies: list[_SaveCopy]) -> list[_Row]:
    """One row for each way that the game has gone: the one that has played most, or of equals the latest."""
    furthest: list[_Row] = []
    for row, *_ in sorted(copies, key=lambda copy: (copy.row["saved"], copy.in_target), reverse=True):
        if not any(_has_played(other, row) for other in furthest):
            furthest = [*(other for other in furthest if not _has_played(row, other)), row]
    return furthest


def _unfinished(rows: list[_Row], copies: list[_SaveCopy], results: list[_Result]) -> list[_Row]:
    """Without those that the results came from."""
    for result in results:
        # A save that a record kept beside this result is another game, or another way that this one went.
        beside = [
            copy.row
            for copy in copies
            if (result.in_target if copy.in_target else result.in_source) and copy.row["id"] != result.save
        ]
        candidates = [row for row in rows if not any(_has_played(row, other) for other in beside)]
        ended = _continued_by(result, candidates) if result.save is None else _closest_to(result, candidates)
        rows = [row for row in rows if row not in ended]
    return rows


def _continued_by(result: _Result, rows: list[_Row]) -> list[_Row]:
    """An older result does not name its save, so only its moves and its date can show which that was."""
    return [row for row in rows if result.turns.startswith(row["turns"]) and row["saved"] < result.finished + 1]


def _closest_to(result: _Result, rows: list[_Row]) -> list[_Row]:
    """The save that the result came from, if any is left. Moves may have been undone since it was copied."""

    def likeness(row: _Row) -> tuple[int, bool]:
        return shared_length(row["turns"].splitlines(), result.turns.splitlines()), row["id"] == result.save

    return sorted(rows, key=likeness)[-1:]
