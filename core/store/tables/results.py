"""The `results` and `records` tables: the outcome, score, verdict and moves of each finished game."""

import sqlite3
from collections.abc import Set
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from core.coach.records import HelpKind
from core.dealing import Deal
from core.game import Game, format_deal_id
from core.game.scoring import score_of
from core.rules import Rules
from core.rules.model.words import Scoring
from core.solver.result import Verdict
from core.store import codec
from core.store.tables import Change
from core.store.tables.counting import LOSS_BY_VERDICT, LOSSES, Origin, Outcome, describe, practice_reason
from core.store.tables.games import PlayedGame, find_key, played_games

# The order of results in time. Ids alone do not give it, since a merge adds old results under new ids.
OLDEST_FIRST = "finished, microsecond, id"
NEWEST_FIRST = ", ".join(f"{column} DESC" for column in OLDEST_FIRST.split(", "))
# Two records hold the same result if these columns are equal. The query finds the result with given values.
IDENTITY = "layout, finished, microsecond, seconds"
WITH_IDENTITY = f"SELECT 1 FROM results WHERE ({IDENTITY}) = (?, ?, ?, ?)"
# The verdicts that each verdict replaces. A win is its own proof, so it overrules even "unwinnable".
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
    marks: frozenset[HelpKind]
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
    # Of the turns that had no help.
    accuracy: float | None = None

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
    return _history_lines(connection, selection, f"ORDER BY {order} LIMIT {int(limit)} OFFSET {int(offset)}")


def history_after(connection: sqlite3.Connection, selection: Selection, last_id: int, limit: int) -> list[HistoryLine]:
    """The next results after the one with this id, oldest first. An id of 0 starts at the beginning."""
    # Another running copy may have deleted that result. Its time is then unknown, so compare ids instead.
    exists = connection.execute("SELECT 1 FROM results WHERE id = ?", (last_id,)).fetchone()
    later = _compared_in_time(">", last_id) if exists else f"+id > {int(last_id)}"
    return _history_lines(connection, selection, f"AND {later} ORDER BY {OLDEST_FIRST} LIMIT {int(limit)}")


def _history_lines(connection: sqlite3.Connection, selection: Selection, which: str) -> list[HistoryLine]:
    games = {game.key: game for game in played_games(connection, selection.games)}
    rows = connection.execute(
        "SELECT id, game, finished, deal, origin, outcome, marks, replay, verdict, seconds, moves, cards_left, "
        "decisions, mistakes, scoring, score, accuracy FROM results LEFT JOIN grades ON result = id "
        f"WHERE {selection.condition} {which}"
    )
    lines = []
    for result_id, key, finished, deal_text, origin, outcome, marks, replay, verdict, *rest in rows:
        *figures, scoring, score, accuracy = rest
        if key in games:
            deal, origin, marks = None, Origin(origin), codec.decode_marks(str(marks))
            with suppress(*codec.DECODING_ERRORS):
                deal = codec.decode_deal(deal_text)
            counting = (Outcome(outcome), marks, practice_reason(origin, replay, marks), Verdict(verdict))
            scoring = next((known for known in Scoring if known == scoring), Scoring.NONE)
            values = (result_id, games[key], finished, deal, origin, *counting, *figures, scoring, score, accuracy)
            lines.append(HistoryLine._make(values))
    return lines


def selection_for(connection: sqlite3.Connection, rules: Rules) -> Selection:
    key = find_key(connection, rules)
    return Selection(() if key is None else (key,))


def has_counted_result(connection: sqlite3.Connection, layout: int) -> bool:
    """Whether a game with this start has been finished, so that another one would be a replay."""
    return bool(connection.execute("SELECT 1 FROM results WHERE layout = ? AND NOT replay", (layout,)).fetchone())


def revision(connection: sqlite3.Connection, rules: Rules | None) -> tuple[int, ...]:
    """A value that changes whenever a result of this game, or of any, is added, deleted or given its score."""
    selection = selection_for(connection, rules) if rules else Selection()
    query = f"SELECT count(*), coalesce(max(id), 0), count(scoring) FROM results WHERE {selection.condition}"
    return tuple(connection.execute(query).fetchone())


def read_record(connection: sqlite3.Connection, result_id: int) -> tuple[Any, ...] | None:
    """The arguments for `codec.decode_game`."""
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
    """Results with no verdict. A start with cards that were never named cannot have one, and is left out."""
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


def final_score(game: Game, marks: Set[HelpKind], seconds: float) -> int | None:
    """None if Auto-solve made a move, since the score would not be the player's."""
    return None if HelpKind.AUTO_SOLVE in marks else score_of(game, seconds)


def unscored(connection: sqlite3.Connection, limit: int, game_key: int | None = None) -> list[tuple[Any, ...]]:
    """The newest results that were stored before the program kept scores, as rows for `work_out_scores`."""
    of_game = "" if game_key is None else f"AND +game = {int(game_key)}"
    # Ordered by id, because the upgrade to format 4 calls this before the `microsecond` column exists.
    return connection.execute(
        "SELECT results.id, rules, deal, start, turns, cursor, marks, seconds FROM results "
        "LEFT JOIN games ON key = game LEFT JOIN records ON result = results.id "
        f"WHERE scoring IS NULL {of_game} ORDER BY results.id DESC LIMIT {int(limit)}"
    ).fetchall()


def work_out_scores(rows: list[tuple[Any, ...]]) -> Change:
    """Replay these games, and return the change that stores their scores. One that cannot be read gets none."""
    scores: list[tuple[str, int | None, int]] = []
    for result_id, *record, marks, seconds in rows:
        scoring, score = Scoring.NONE, None
        with suppress(*codec.DECODING_ERRORS):
            if codec.decode_rules(record[0]).scored_by is not Scoring.NONE:
                game = codec.decode_game(*record)
                scoring, score = game.rules.scored_by, final_score(game, codec.decode_marks(marks), seconds)
        scores.append((scoring.value, score, result_id))
    return lambda connection: connection.executemany("UPDATE results SET scoring = ?, score = ? WHERE id = ?", scores)
