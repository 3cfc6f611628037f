"""Adds results up into win rates, streaks and scores. Nothing is stored, so a late verdict needs no repair."""

import sqlite3
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from core.coach.records import HelpKind
from core.coach.scorecard import MistakeKind
from core.game.scoring import HOLES, STAKE, ranks_losses
from core.rules import Rules, piles_of
from core.rules.model.words import Scoring
from core.store.tables.counting import LOSSES, STREAK_BREAKERS, UNASSISTED_WINS, WINS, ResultKind
from core.store.tables.games import PlayedGame, played_games
from core.store.tables.grades import GradedGame, graded_games
from core.store.tables.results import OLDEST_FIRST, DealFilter, Selection

# The results that count towards a Vegas bankroll or a Golf match. Using Auto-solve must not win the stake back.
_STAKED = WINS + LOSSES + ResultKind.HANDED_OVER
_SMALLEST_WINDOW = 10
# The kinds of mistake are counted in only the latest graded games, so that a cured habit drops out.
_RECENT_GRADED = 50
# These turn a string of results into "+" for each win, and "-" for each loss or " " for each end of a streak.
_ONLY_WINS = {kind.value: "+" if kind in WINS else None for kind in ResultKind}
_PLAYED = str.maketrans(_ONLY_WINS | dict.fromkeys(LOSSES, "-"))
_STREAKS = str.maketrans(_ONLY_WINS | dict.fromkeys(STREAK_BREAKERS, " "))
# The seconds, the moves and the `ResultKind` of a win.
_Win = tuple[float, int, str]


class ScoreRecord(NamedTuple):
    """The scores of one game under one way of scoring."""

    scoring: Scoring = Scoring.NONE
    # Among the games that had no help from the solver.
    best: int | None = None
    bankroll: int | None = None
    # In Golf: the score of each deal in the current or just finished match, and the best total of a whole match.
    holes: tuple[int, ...] = ()
    best_match: int | None = None


def _score_records(connection: sqlite3.Connection, rules: Rules, condition: str) -> list[ScoreRecord]:
    """One for the scoring of these rules, then one for each other scoring that has results.

    `condition` is SQL that selects results of this game only.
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
        f"AND instr('{ranked}', standing) AND marks IN ('', '{HelpKind.UNDO}')"
    ).fetchone()[0]
    staked = f"{scored} AND instr('{_STAKED}', standing)"
    if scoring is Scoring.VEGAS:
        (bankroll,) = connection.execute(f"SELECT total(coalesce(score, {-STAKE})) {staked}").fetchone()
        return ScoreRecord(scoring, best, int(bankroll))
    if scoring is not Scoring.GOLF:
        return ScoreRecord(scoring, best)
    worst = sum(piles_of(rules).pile_sizes)
    rows = connection.execute(f"SELECT coalesce(score, ?) {staked} ORDER BY {OLDEST_FIRST}", (worst,))
    holes = [score for (score,) in rows]
    matches = [holes[first : first + HOLES] for first in range(0, len(holes), HOLES)]
    totals = [sum(match) for match in matches if len(match) == HOLES]
    return ScoreRecord(scoring, best, None, tuple(matches[-1]) if matches else (), min(totals, default=None))


class UnassistedWins(NamedTuple):
    """Streaks, times and moves of the wins that had no help from the solver."""

    streak: int = 0
    best_streak: int = 0
    best_seconds: float | None = None
    median_seconds: float | None = None
    best_moves: int | None = None
    median_moves: float | None = None


@dataclass(frozen=True)
class Totals:
    """The statistics of one game or of all. Rates are fractions, and a figure with no games behind it is None."""

    # One `ResultKind` for each result, oldest first.
    result_kinds: str = ""
    best_seconds: float | None = None
    median_seconds: float | None = None
    best_moves: int | None = None
    median_moves: float | None = None
    # The four figures above include assisted wins, and these do not.
    unassisted: UnassistedWins = UnassistedWins()  # noqa: RUF009
    # The mistakes in each game that has been graded, oldest first.
    mistakes: tuple[int, ...] = ()
    # The accuracy of each of those that had an unhelped decision, and a kind for each recent unhelped mistake.
    accuracies: tuple[float, ...] = ()
    mistake_kinds: tuple[MistakeKind, ...] = ()
    # Only in the statistics of a single game.
    scores: ScoreRecord = ScoreRecord()  # noqa: RUF009
    # Scores under any other scoring that the game has had, for example before its rules file was edited.
    other_scores: tuple[ScoreRecord, ...] = ()

    def scored_by(self, scoring: Scoring) -> "Totals":
        """The same statistics, with the figures for this way of scoring in `scores`."""
        if not self.result_kinds:
            return self
        records = {record.scoring: record for record in (self.scores, *self.other_scores)}
        wanted = records.pop(scoring, ScoreRecord(scoring))
        records.pop(Scoring.NONE, None)
        return replace(self, scores=wanted, other_scores=tuple(records.values()))

    def count(self, result_kinds: str) -> int:
        return sum(map(self.result_kinds.count, result_kinds))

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
        return self.count(ResultKind.WATCHED + ResultKind.HANDED_OVER)

    @property
    def practice(self) -> int:
        return self.count(ResultKind.PRACTICE)

    @property
    def win_rate(self) -> float | None:
        return self.won / self.played if self.played else None

    @property
    def winnable_win_rate(self) -> tuple[float, float] | None:
        """The win rate on winnable deals: if every undecided deal was winnable, and if none was."""
        won, undecided = self.won, self.count(ResultKind.LOST_UNDECIDED)
        winnable = won + self.count(ResultKind.LOST_WINNABLE)
        return (won / (winnable + undecided), won / winnable) if winnable else None

    @property
    def streak(self) -> int:
        return len(self.result_kinds.translate(_STREAKS).rpartition(" ")[2])

    @property
    def best_streak(self) -> int:
        return max(map(len, self.result_kinds.translate(_STREAKS).split()), default=0)

    def recent_form(self, games: int) -> list[bool]:
        """Whether each of the last games that counted was won, oldest first."""
        return [result == "+" for result in self.result_kinds.translate(_PLAYED)[-games:]]

    def trend(self, points: int) -> tuple[int, list[float]]:
        """The size of a moving window of games, and the win rate in it at up to `points` even steps, oldest first."""
        played = self.result_kinds.translate(_PLAYED)
        window, ends = _windows(len(played), points)
        return window, [played.count("+", max(end - window, 0), end) / min(end, window) for end in ends]

    @property
    def mistakes_per_game(self) -> float | None:
        return sum(self.mistakes) / len(self.mistakes) if self.mistakes else None

    @property
    def accuracy(self) -> float | None:
        return sum(self.accuracies) / len(self.accuracies) if self.accuracies else None

    @property
    def commonest_mistakes(self) -> list[MistakeKind]:
        return [kind for kind, _ in Counter(self.mistake_kinds).most_common()]

    def accuracy_trend(self, points: int) -> tuple[int, list[float]]:
        """Like `trend`, for the mean accuracy."""
        window, ends = _windows(len(self.accuracies), points)
        return window, [sum(self.accuracies[max(end - window, 0) : end]) / min(end, window) for end in ends]


def _windows(games: int, points: int) -> tuple[int, list[int]]:
    """The size of a moving window over this many games, and up to `points` places at which it ends."""
    window = max(_SMALLEST_WINDOW, games // 25 * 5)
    # Until the window has filled, one game would swing the rate from end to end.
    first = window if games >= 2 * window else 1
    steps = min(points, games - first + 1)
    return window, [games - (games - first) * step // max(steps - 1, 1) for step in reversed(range(steps))]


class Statistics(NamedTuple):
    overall: Totals
    # The games that have results, the most recently played first.
    by_game: dict[PlayedGame, Totals]

    def totals_for(self, rules: Rules) -> Totals:
        return next((totals for game, totals in self.by_game.items() if game.is_record_of(rules)), Totals())

    def under_other_rules(self, rules: Rules) -> Totals:
        """The wins and losses of the other games that have had this id."""
        others = (game for game in self.by_game if game.id == rules.id and not game.is_record_of(rules))
        return Totals("".join(self.by_game[game].result_kinds for game in others))


def _median(ordered: Sequence[float]) -> float:
    """The standard `statistics` module would add to the time that the program takes to start."""
    return (ordered[len(ordered) // 2] + ordered[(len(ordered) - 1) // 2]) / 2


def _best_and_median(wins: Sequence[_Win]) -> tuple[float | None, float | None, int | None, float | None]:
    if not wins:
        return None, None, None, None
    seconds, moves = sorted(win[0] for win in wins), sorted(win[1] for win in wins)
    return seconds[0], _median(seconds), moves[0], _median(moves)


def _add_up(result_kinds: str, wins: Sequence[_Win], graded: Sequence[GradedGame]) -> Totals:
    # An assisted win ends the unassisted streak. Otherwise a hint at the first sign of trouble would keep it alive.
    strict = Totals(result_kinds.replace(ResultKind.ASSISTED, ResultKind.HANDED_OVER))
    unassisted_wins = [win for win in wins if win[2] in UNASSISTED_WINS]
    unassisted = UnassistedWins(strict.streak, strict.best_streak, *_best_and_median(unassisted_wins))
    mistakes = tuple(game.mistakes for game in graded)
    accuracies = tuple(game.accuracy for game in graded if game.accuracy is not None)
    kinds = tuple(kind for game in graded[-_RECENT_GRADED:] for kind in game.mistake_kinds)
    return Totals(result_kinds, *_best_and_median(wins), unassisted, mistakes, accuracies, kinds)


def _result_kinds(connection: sqlite3.Connection, selection: Selection) -> str:
    # This is much quicker than fetching every row. SQLite's group_concat keeps the order of a subquery.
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
    all_wins: list[_Win] = []
    graded = graded_games(connection, selection)
    for game in played_games(connection, selection.games):
        one = replace(selection, games=(game.key,))
        if result_kinds := _result_kinds(connection, one):
            query = f"SELECT seconds, moves, standing FROM results WHERE {one.condition} AND instr(?, standing)"
            wins = connection.execute(query, (WINS,)).fetchall() if Totals(result_kinds).won else []
            totals = _add_up(result_kinds, wins, [one for one in graded if one.game_key == game.key])
            if rules := game.rules:
                scores, *others = _score_records(connection, rules, one.condition)
                totals = replace(totals, scores=scores, other_scores=tuple(others))
            by_game[game] = totals
            all_wins += wins
    if len(by_game) == 1:
        return Statistics(next(iter(by_game.values())), by_game)
    overall = _add_up(_result_kinds(connection, selection), all_wins, graded)
    return Statistics(overall, by_game)


def cards_left(connection: sqlite3.Connection, selection: Selection) -> dict[int, int]:
    """How many counted games that were played to the end left each number of cards."""
    rows = connection.execute(
        f"SELECT cards_left, count(*) FROM results WHERE {selection.condition} AND played_out "
        "AND instr(?, standing) GROUP BY cards_left ORDER BY cards_left",
        (WINS + LOSSES,),
    )
    return dict(rows)
