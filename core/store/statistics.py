"""Results added up. Everything is worked out afresh from the results, so a late verdict needs no repair."""

import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from core.rules import Rules
from core.rules.model.words import Scoring
from core.store.counting import LOSSES, STREAK_BREAKERS, UNASSISTED_WINS, WINS, Standing
from core.store.games import PlayedGame, played_games
from core.store.grades import mistakes_by_result
from core.store.results import OLDEST_FIRST, DealFilter, Selection
from core.store.scores import ScoreRecord, score_records

SMALLEST_WINDOW = 10

_PLAYED = str.maketrans(
    {standing.value: "+" if standing in WINS else "-" if standing in LOSSES else None for standing in Standing}
)
_STREAKS = str.maketrans(
    {standing.value: "+" if standing in WINS else " " if standing in STREAK_BREAKERS else None for standing in Standing}
)


class Records(NamedTuple):
    """Streaks, times and moves of the wins that had no help from the solver."""

    streak: int = 0
    best_streak: int = 0
    best_seconds: float | None = None
    median_seconds: float | None = None
    best_moves: int | None = None
    median_moves: float | None = None


class Trend(NamedTuple):
    """Win rates over a moving window of games, oldest first."""

    window: int
    win_rates: list[float]


@dataclass(frozen=True)
class Tally:
    """The record of one game or of all. Rates are fractions; a figure that no game supports is None."""

    # One `Standing` for each result, oldest first.
    standings: str = ""
    best_seconds: float | None = None
    median_seconds: float | None = None
    best_moves: int | None = None
    median_moves: float | None = None
    # The figures above take in assisted wins.
    unassisted: Records = Records()  # noqa: RUF009
    # The mistakes in each game that has been graded, oldest first.
    mistakes: tuple[int, ...] = ()
    # Only in the record of one game.
    scores: ScoreRecord = ScoreRecord()  # noqa: RUF009
    # Under the other ways in which it has been scored, as before its rules file was edited.
    other_scores: tuple[ScoreRecord, ...] = ()

    def scored_by(self, scoring: Scoring) -> "Tally":
        """The same record, with the figures for this way of scoring in `scores`."""
        if not self.standings:
            return self
        records = {record.scoring: record for record in (self.scores, *self.other_scores)}
        wanted = records.pop(scoring, ScoreRecord(scoring))
        records.pop(Scoring.NONE, None)
        return replace(self, scores=wanted, other_scores=tuple(records.values()))

    def count(self, standings: str) -> int:
        return sum(map(self.standings.count, standings))

    @property
    def won(self) -> int:
        return self.count(WINS)

    @property
    def lost(self) -> int:
        return self.count(LOSSES)

    @property
    def played(self) -> int:
        return self.won + self.lost

    @property
    def auto_solved(self) -> int:
        return self.count(Standing.WATCHED + Standing.HANDED_OVER)

    @property
    def practice(self) -> int:
        return self.count(Standing.PRACTICE)

    @property
    def win_rate(self) -> float | None:
        return self.won / self.played if self.played else None

    @property
    def winnable_win_rate(self) -> tuple[float, float] | None:
        """The win rate on winnable deals: if every undecided deal was winnable, and if none was."""
        won, undecided = self.won, self.count(Standing.LOST_UNDECIDED)
        winnable = won + self.count(Standing.LOST_WINNABLE)
        return (won / (winnable + undecided), won / winnable) if winnable else None

    @property
    def streak(self) -> int:
        return len(self.standings.translate(_STREAKS).rpartition(" ")[2])

    @property
    def best_streak(self) -> int:
        return max(map(len, self.standings.translate(_STREAKS).split()), default=0)

    def trend(self, points: int) -> Trend:
        """At most `points` rates at even steps, the last being of the latest games."""
        played = self.standings.translate(_PLAYED)
        window, ends = _windows(len(played), points)
        return Trend(window, [played.count("+", max(end - window, 0), end) / min(end, window) for end in ends])

    @property
    def mistakes_per_game(self) -> float | None:
        return sum(self.mistakes) / len(self.mistakes) if self.mistakes else None

    def mistakes_trend(self, points: int) -> tuple[int, list[float]]:
        """As `trend`: the size of the window, and the mean number of mistakes a game in each."""
        window, ends = _windows(len(self.mistakes), points)
        return window, [sum(self.mistakes[max(end - window, 0) : end]) / min(end, window) for end in ends]


def _windows(games: int, points: int) -> tuple[int, list[int]]:
    """The size of a moving window over so many games, and where at most `points` of them end."""
    window = max(SMALLEST_WINDOW, games // 25 * 5)
    # Until the window has filled, one game would swing the rate from end to end.
    first = window if games >= 2 * window else 1
    steps = min(points, games - first + 1)
    return window, [games - (games - first) * step // max(steps - 1, 1) for step in reversed(range(steps))]


class Statistics(NamedTuple):
    overall: Tally
    # The games that have results, the most recently played first.
    by_game: dict[PlayedGame, Tally]

    def tally_for(self, rules: Rules) -> Tally:
        return next((tally for game, tally in self.by_game.items() if game.is_record_of(rules)), Tally())

    def under_other_rules(self, rules: Rules) -> Tally:
        """The wins and losses of the other games that have had this id."""
        others = (tally for game, tally in self.by_game.items() if game.id == rules.id and not game.is_record_of(rules))
        return Tally("".join(tally.standings for tally in others))


def _median(ordered: Sequence[float]) -> float:
    return (ordered[len(ordered) // 2] + ordered[(len(ordered) - 1) // 2]) / 2


def _bests(wins: Sequence[tuple[float, int, str]]) -> tuple[float | None, float | None, int | None, float | None]:
    if not wins:
        return None, None, None, None
    seconds, moves = sorted(win[0] for win in wins), sorted(win[1] for win in wins)
    return seconds[0], _median(seconds), moves[0], _median(moves)


def _tally(standings: str, wins: Sequence[tuple[float, int, str]], mistakes: Iterable[int]) -> Tally:
    """`wins` has the seconds, the moves and the standing of each."""
    # An assisted win ends this streak, or a hint at the first sign of trouble would keep it for ever.
    strict = Tally(standings.replace(Standing.ASSISTED, Standing.HANDED_OVER))
    unassisted = _bests([win for win in wins if win[2] in UNASSISTED_WINS])
    return Tally(standings, *_bests(wins), Records(strict.streak, strict.best_streak, *unassisted), tuple(mistakes))


def _standings(connection: sqlite3.Connection, selection: Selection) -> str:
    # Joined by SQLite, which keeps a subquery's order for group_concat: fetching every row is much slower.
    ordered = f"SELECT standing FROM results WHERE {selection.condition} ORDER BY {OLDEST_FIRST}"
    return connection.execute(f"SELECT group_concat(standing, '') FROM ({ordered})").fetchone()[0] or ""


def games_with_results(connection: sqlite3.Connection, deals: DealFilter) -> list[PlayedGame]:
    """The most recent first."""
    return [
        game
        for game in played_games(connection)
        if connection.execute(f"SELECT 1 FROM results WHERE {Selection((game.key,), deals).condition}").fetchone()
    ]


def gather(connection: sqlite3.Connection, selection: Selection) -> Statistics:
    by_game = {}
    all_wins: list[tuple[float, int, str]] = []
    graded = mistakes_by_result(connection, selection)
    for game in played_games(connection, selection.games):
        one = replace(selection, games=(game.key,))
        if standings := _standings(connection, one):
            query = f"SELECT seconds, moves, standing FROM results WHERE {one.condition} AND instr(?, standing)"
            wins = connection.execute(query, (WINS,)).fetchall() if Tally(standings).won else []
            tally = _tally(standings, wins, (mistakes for key, mistakes in graded if key == game.key))
            if rules := game.rules:
                scores, *others = score_records(connection, rules, one.condition)
                tally = replace(tally, scores=scores, other_scores=tuple(others))
            by_game[game] = tally
            all_wins += wins
    if len(by_game) == 1:
        return Statistics(next(iter(by_game.values())), by_game)
    return Statistics(
        _tally(_standings(connection, selection), all_wins, (mistakes for _, mistakes in graded)), by_game
    )


def cards_left(connection: sqlite3.Connection, selection: Selection) -> dict[int, int]:
    """How many counted games that were played to the end left each number of cards."""
    rows = connection.execute(
        f"SELECT cards_left, count(*) FROM results WHERE {selection.condition} AND played_out "
        "AND instr(?, standing) GROUP BY cards_left ORDER BY cards_left",
        (WINS + LOSSES,),
    )
    return dict(rows)
