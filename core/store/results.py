"""Finished games: the history, their moves and their verdicts."""

import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from core.coach.marks import Mark
from core.dealing import Deal
from core.game import Game, format_deal_id
from core.rules.model.words import Scoring
from core.solver.result import Verdict
from core.store import codec
from core.store.counting import LOSS_BY_VERDICT, LOSSES, Origin, Outcome, describe, practice_reason
from core.store.games import PlayedGame, played_games

# The order of results in time. Ids alone do not give it, since a merge adds old results under new ids.
OLDEST_FIRST = "finished, microsecond, id"
NEWEST_FIRST = ", ".join(f"{column} DESC" for column in OLDEST_FIRST.split(", "))
# The columns that make a result the same one in two records, and a query for the result that has these values.
IDENTITY = "layout, finished, microsecond, seconds"
WITH_IDENTITY = f"SELECT 1 FROM results WHERE ({IDENTITY}) = (?, ?, ?, ?)"
# The verdicts that each one takes the place of. A win is its own proof, so it overrules even "unwinnable".
WEAKER_VERDICTS = {
    Verdict.WINNABLE: (Verdict.UNKNOWN, Verdict.UNWINNABLE),
    Verdict.UNWINNABLE: (Verdict.UNKNOWN,),
}


def _compared_in_time(operator: str, result_id: int) -> str:
    """An SQL condition for the results that are earlier ("<") or later (">") than this one."""
    return f"({OLDEST_FIRST}) {operator} (SELECT {OLDEST_FIRST} FROM results WHERE id = {int(result_id)})"


class DealFilter(StrEnum):
    ALL = "all"
    ORDINARY = "ordinary"
    WINNABLE_ONLY = "winnable-only"


@dataclass(frozen=True)
class Selection:
    """Which results to look at: those of the games with these keys (None for all), and of these deals."""

    games: tuple[int, ...] | None = None
    deals: DealFilter = DealFilter.ALL
    # Only the results that came before the one with this id.
    before: int | None = None

    @property
    def condition(self) -> str:
        games = "1" if self.games is None else f"game IN ({', '.join(str(int(key)) for key in self.games)})"
        if self.before is not None:
            games += f" AND {_compared_in_time('<', self.before)}"
        if self.deals is DealFilter.ALL:
            return games
        return f"{games} AND origin {'=' if self.deals is DealFilter.WINNABLE_ONLY else '!='} '{Origin.WINNABLE_ONLY}'"


class HistoryLine(NamedTuple):
    """One line of the history."""

    id: int
    game: PlayedGame
    # In seconds since 1970.
    finished: int
    deal: Deal | None
    origin: Origin
    outcome: Outcome
    marks: frozenset[Mark]
    practice: str | None
    verdict: Verdict
    seconds: float
    moves: int
    cards_left: int
    # None until every turn has been graded.
    decisions: int | None = None
    mistakes: int | None = None
    scoring: Scoring = Scoring.NONE
    score: int | None = None

    @property
    def summary(self) -> str:
        return describe(self.outcome, self.marks, self.practice)

    @property
    def deal_id(self) -> str | None:
        rules = self.game.rules
        return format_deal_id(rules, self.deal) if rules and self.deal else None


def history(
    connection: sqlite3.Connection, selection: Selection, limit: int, offset: int, newest_first: bool
) -> list[HistoryLine]:
    order = NEWEST_FIRST if newest_first else OLDEST_FIRST
    return _entries(connection, selection, f"ORDER BY {order} LIMIT {int(limit)} OFFSET {int(offset)}")


def history_after(connection: sqlite3.Connection, selection: Selection, last_id: int, limit: int) -> list[HistoryLine]:
    """Oldest first, from the start if `last_id` is 0."""
    # Another copy may have reset that result since it was read. Its id is then all that is left to go by.
    exists = connection.execute("SELECT 1 FROM results WHERE id = ?", (last_id,)).fetchone()
    later = _compared_in_time(">", last_id) if exists else f"+id > {int(last_id)}"
    return _entries(connection, selection, f"AND {later} ORDER BY {OLDEST_FIRST} LIMIT {int(limit)}")


def _entries(connection: sqlite3.Connection, selection: Selection, which: str) -> list[HistoryLine]:
    games = {game.key: game for game in played_games(connection, selection.games)}
    rows = connection.execute(
        "SELECT id, game, finished, deal, origin, outcome, marks, replay, verdict, seconds, moves, cards_left, "
        "decisions, mistakes, scoring, score FROM results LEFT JOIN grades ON result = id "
        f"WHERE {selection.condition} {which}"
    )
    return [_entry(row, games[row[1]]) for row in rows if row[1] in games]


def _entry(row: tuple[Any, ...], game: PlayedGame) -> HistoryLine:
    result_id, _, finished, deal_text, origin, outcome, marks_text, replay, verdict, *figures, scoring, score = row
    marks = codec.decode_marks(str(marks_text))
    deal = None
    with suppress(*codec.DECODING_ERRORS):
        deal = codec.decode_deal(deal_text)
    return HistoryLine(
        result_id,
        game,
        finished,
        deal,
        Origin(origin),
        Outcome(outcome),
        marks,
        practice_reason(Origin(origin), replay, marks),
        Verdict(verdict),
        *figures,
    )._replace(scoring=next((known for known in Scoring if known == scoring), Scoring.NONE), score=score)


def revision(connection: sqlite3.Connection, selection: Selection) -> tuple[int, ...]:
    """Changes whenever one of these results is added, deleted or given its score. Ids are never used twice."""
    query = f"SELECT count(*), coalesce(max(id), 0), count(scoring) FROM results WHERE {selection.condition}"
    return tuple(connection.execute(query).fetchone())


def read_record(connection: sqlite3.Connection, result_id: int) -> tuple[Any, ...] | None:
    """The arguments of `codec.decode_game`."""
    row: tuple[Any, ...] | None = connection.execute(
        "SELECT rules, deal, start, turns, cursor, scoring FROM results "
        "JOIN games ON key = game JOIN records ON result = results.id WHERE results.id = ?",
        (result_id,),
    ).fetchone()
    return row


def game_of(record: tuple[Any, ...] | None) -> Game | None:
    """The game as it ended, or None if its moves cannot be read."""
    with suppress(*codec.DECODING_ERRORS):
        return codec.decode_game(*record) if record else None
    return None


def read_unjudged(connection: sqlite3.Connection, limit: int) -> list[tuple[int, str, str, int]]:
    """A start with cards that were never named has no verdict to find."""
    return connection.execute(
        "SELECT results.id AS id, rules, start, tries FROM results "
        "CROSS JOIN games ON key = game CROSS JOIN records ON result = results.id "
        f"WHERE verdict = 'unknown' AND NOT instr(start, '??') ORDER BY tries, {NEWEST_FIRST} LIMIT ?",
        (limit,),
    ).fetchall()


def record_verdict(connection: sqlite3.Connection, result_id: int, verdict: Verdict) -> None:
    for (layout,) in connection.execute("SELECT layout FROM results WHERE id = ?", (result_id,)).fetchall():
        connection.execute("UPDATE results SET tries = tries + 1 WHERE layout = ?", (layout,))
        settle_verdict(connection, layout, verdict)


def settle_verdict(connection: sqlite3.Connection, layout: int, verdict: Verdict) -> None:
    """Give a verdict to every result on this deal that has a weaker one."""
    connection.executemany(
        f"UPDATE results SET verdict = ?, standing = CASE WHEN instr('{LOSSES}', standing) THEN ? ELSE standing END "
        "WHERE layout = ? AND +verdict = ?",
        [(verdict, LOSS_BY_VERDICT[verdict], layout, weaker) for weaker in WEAKER_VERDICTS.get(verdict, ())],
    )


def delete(connection: sqlite3.Connection, selection: Selection) -> int:
    chosen = f"FROM results WHERE {selection.condition}"
    for table in ("records", "grades"):
        connection.execute(f"DELETE FROM {table} WHERE result IN (SELECT id {chosen})")
    return connection.execute(f"DELETE {chosen}").rowcount
