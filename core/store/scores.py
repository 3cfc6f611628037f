"""The scores of finished games: the best one, Vegas's bankroll and Golf's matches."""

import sqlite3
from collections.abc import Set
from contextlib import suppress
from typing import Any, NamedTuple

from core.coach.marks import Mark
from core.game import Game
from core.game.scoring import HOLES, STAKE, ranks_losses, score_of
from core.rules import Rules
from core.rules.model.words import Scoring
from core.store import codec
from core.store.counting import LOSSES, UNASSISTED_WINS, WINS, Standing
from core.store.results import OLDEST_FIRST

# The games on which a stake rides. Handing one to Auto-solve must not be a way to get it back.
_STAKED = WINS + LOSSES + Standing.HANDED_OVER
_RECORDS = """
SELECT results.id, rules, deal, start, turns, cursor, marks, seconds FROM results
LEFT JOIN games ON key = game LEFT JOIN records ON result = results.id WHERE scoring IS NULL
"""


class ScoreRecord(NamedTuple):
    """Of one game, under one way of scoring."""

    scoring: Scoring = Scoring.NONE
    # Of the games that had no help from the solver.
    best: int | None = None
    bankroll: int | None = None
    # The holes of the match in hand, or of the one that has just been finished, and the best total of a whole one.
    holes: tuple[int, ...] = ()
    best_match: int | None = None


def final_score(game: Game, marks: Set[Mark], seconds: float) -> int | None:
    """A game in which Auto-solve made a move has none: it is not the player's."""
    return None if Mark.AUTO_SOLVE in marks else score_of(game, seconds)


def score_records(connection: sqlite3.Connection, rules: Rules, condition: str) -> list[ScoreRecord]:
    """Under the scoring of these rules, and then under each other one that has results.

    `condition` picks results of that game alone.
    """
    query = f"SELECT 1 FROM results WHERE {condition} AND scoring = ?"
    others = [other for other in rules.scorings if other not in (rules.scored_by, Scoring.NONE)]
    used = [other for other in others if connection.execute(query, (other.value,)).fetchone()]
    return [_score_record(connection, rules, scoring, condition) for scoring in (rules.scored_by, *used)]


def _score_record(connection: sqlite3.Connection, rules: Rules, scoring: Scoring, condition: str) -> ScoreRecord:
    if scoring is Scoring.NONE:
        return ScoreRecord()
    scored = f"FROM results WHERE {condition} AND scoring = '{scoring}'"
    ranked = UNASSISTED_WINS + LOSSES * ranks_losses(scoring)
    best = connection.execute(
        f"SELECT {'min' if scoring is Scoring.GOLF else 'max'}(score) {scored} "
        f"AND instr('{ranked}', standing) AND marks IN ('', '{Mark.UNDO}')"
    ).fetchone()[0]
    staked = f"{scored} AND instr('{_STAKED}', standing)"
    if scoring is Scoring.VEGAS:
        return ScoreRecord(
            scoring, best, int(connection.execute(f"SELECT total(coalesce(score, {-STAKE})) {staked}").fetchone()[0])
        )
    if scoring is not Scoring.GOLF:
        return ScoreRecord(scoring, best)
    rows = connection.execute(f"SELECT coalesce(score, ?) {staked} ORDER BY {OLDEST_FIRST}", (sum(rules.pile_sizes),))
    holes = [score for (score,) in rows]
    matches = [holes[first : first + HOLES] for first in range(0, len(holes), HOLES)]
    totals = [sum(match) for match in matches if len(match) == HOLES]
    return ScoreRecord(scoring, best, None, tuple(matches[-1]) if matches else (), min(totals, default=None))


def unscored(connection: sqlite3.Connection, limit: int, game_key: int | None = None) -> list[tuple[Any, ...]]:
    """The newest results that were kept before there were scores, as `worked_out` takes them."""
    # By id, since the upgrade to format 4 calls this before the columns of the order in time exist.
    of_game = "" if game_key is None else f"AND +game = {int(game_key)}"
    return connection.execute(f"{_RECORDS} {of_game} ORDER BY results.id DESC LIMIT ?", (limit,)).fetchall()


def worked_out(rows: list[tuple[Any, ...]]) -> list[tuple[str, int | None, int]]:
    """For `write`. A game whose moves cannot be read has no score."""
    scores: list[tuple[str, int | None, int]] = []
    for result_id, *record, marks, seconds in rows:
        scoring, score = Scoring.NONE, None
        with suppress(*codec.DECODING_ERRORS):
            if codec.decode_rules(record[0]).scored_by is not Scoring.NONE:
                game = codec.decode_game(*record)
                scoring, score = game.rules.scored_by, final_score(game, codec.decode_marks(marks), seconds)
        scores.append((scoring.value, score, result_id))
    return scores


def write(connection: sqlite3.Connection, scores: list[tuple[str, int | None, int]]) -> None:
    connection.executemany("UPDATE results SET scoring = ?, score = ? WHERE id = ?", scores)
