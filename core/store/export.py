"""Statistics and history as JSON and CSV. docs/statistics.md lists the fields, which scripts rely on."""

import csv
import json
import re
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import IO, Any

from core.rules.model.words import Scoring
from core.store.files import write_dated
from core.store.store import Store
from core.store.tables.counting import ResultKind, kind_of_win
from core.store.tables.games import PlayedGame
from core.store.tables.results import HistoryLine, Selection
from core.store.tables.statistics import ScoreRecord, Totals, UnassistedWins

HISTORY_FIELDS = (
    *("finished", "game", "name", "deal", "origin", "outcome", "win", "marks", "practice"),
    *("verdict", "seconds", "moves", "cards_left", "decisions", "mistakes", "scoring", "score", "accuracy"),
)
# Matches before text that a spreadsheet would run as a formula. Some also start a new cell after a semicolon.
_FORMULA_START = re.compile(r"(^|;)(?=[\s\"]*[=+\-@＝＋－＠])")

Row = dict[str, Any]


def _rounded(value: float | None, digits: int) -> float | None:
    return None if value is None else round(value, digits)


def _figures(totals: Totals, game: PlayedGame | None) -> Row:
    low, high = totals.winnable_win_rate or (None, None)
    return {
        "game": game and game.id,
        "name": game.name if game else "All games",
        "played": totals.played,
        "won": totals.won,
        "lost": totals.lost,
        "won_clean": totals.count(ResultKind.CLEAN),
        "won_with_undo": totals.count(ResultKind.WITH_UNDO),
        "won_assisted": totals.count(ResultKind.ASSISTED),
        "lost_winnable": totals.count(ResultKind.LOST_WINNABLE),
        "lost_impossible": totals.count(ResultKind.LOST_IMPOSSIBLE),
        "lost_undecided": totals.count(ResultKind.LOST_UNDECIDED),
        "auto_solved": totals.auto_solved,
        "practice": totals.practice,
        "win_rate": _rounded(totals.win_rate, 6),
        "winnable_win_rate_low": _rounded(low, 6),
        "winnable_win_rate_high": _rounded(high, 6),
        "ceiling": _rounded(game.ceiling if game else None, 12),
        **_streaks_and_bests(totals),
        **{f"unassisted_{name}": value for name, value in _streaks_and_bests(totals.unassisted).items()},
        "fair_win_rate": _rounded(game.fair_rate if game else None, 12),
        "graded": len(totals.mistakes),
        "mistakes": sum(totals.mistakes),
        "mistakes_per_game": _rounded(totals.mistakes_per_game, 6),
        **(_scores(totals.scores, *totals.other_scores) if game else _scores(ScoreRecord())),
        "accuracy": _rounded(totals.accuracy, 1),
        "commonest_mistake": next(iter(totals.commonest_mistakes), None),
    }


def _scores(scores: ScoreRecord, *others: ScoreRecord) -> Row:
    """The fields for the first scoring. The bankroll and the best match come from whichever scoring has them."""
    records = (scores, *others)
    return {
        "scoring": _scoring_name(scores.scoring),
        "best_score": scores.best,
        "bankroll": next((record.bankroll for record in records if record.bankroll is not None), None),
        "best_match": next((record.best_match for record in records if record.best_match is not None), None),
    }


def _scoring_name(scoring: Scoring) -> str | None:
    return None if scoring is Scoring.NONE else scoring.value


def _streaks_and_bests(records: Totals | UnassistedWins) -> Row:
    return {
        "streak": records.streak,
        "best_streak": records.best_streak,
        "best_seconds": _rounded(records.best_seconds, 3),
        "median_seconds": _rounded(records.median_seconds, 3),
        "best_moves": records.best_moves,
        "median_moves": records.median_moves,
    }


def write_statistics(store: Store, selection: Selection, form: str, stream: IO[str]) -> None:
    """`form` is "json" or "csv"."""
    overall, by_game = store.statistics(selection)
    total = _figures(overall, None)
    games = sorted(by_game, key=lambda game: (game.id, game.name))
    rows = [_figures(by_game[game], game) for game in games]
    if form == "csv":
        _write_csv(total, [*rows, total] if selection.games is None else rows, stream)
        return
    for game, row in zip(games, rows, strict=True):
        if others := by_game[game].other_scores:
            row["other_scores"] = [_scores(record) for record in others]
        if game.rules and not game.rules.has_choices:
            row["cards_left"] = store.cards_left(Selection((game.key,), selection.deals))
    of_one_game = ("game", "name", "ceiling", "fair_win_rate", *_scores(overall.scores))
    sums = {name: value for name, value in total.items() if name not in of_one_game}
    stream.write(json.dumps({**sums, "games": rows}, indent=2) + "\n")


def write_history(store: Store, selection: Selection, form: str, stream: IO[str]) -> None:
    """Every result, oldest first. `form` is "json" or "csv"."""
    rows = map(_history_row, store.whole_history(selection))
    if form == "csv":
        _write_csv(HISTORY_FIELDS, rows, stream)
        return
    stream.write("[")
    for number, row in enumerate(rows):
        stream.write(f"{',' if number else ''}\n  {json.dumps(row)}")
    stream.write("\n]\n")


def export_files(store: Store, selection: Selection, form: str) -> list[Path]:
    """Write the statistics and the history to new files in the exports folder."""

    def write_file(write: Callable[[Store, Selection, str, IO[str]], None], path: Path) -> None:
        # Without the byte-order mark, Excel misreads names that are not ASCII.
        with path.open("w", encoding="utf-8-sig" if form == "csv" else "utf-8") as stream:
            write(store, selection, form, stream)

    writers = {"statistics": write_statistics, "history": write_history}
    folder = store.folder / "exports"
    return [write_dated(folder, stem, form, partial(write_file, write)) for stem, write in writers.items()]


def _history_row(entry: HistoryLine) -> Row:
    values = (
        datetime.fromtimestamp(entry.finished, UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        entry.game.id,
        entry.game.name,
        entry.deal_id,
        entry.origin,
        entry.outcome,
        kind_of_win(entry.outcome, entry.marks),
        sorted(entry.marks),
        entry.practice,
        entry.verdict,
        entry.seconds,
        entry.moves,
        entry.cards_left,
        entry.decisions,
        entry.mistakes,
        _scoring_name(entry.scoring),
        entry.score,
        entry.accuracy,
    )
    return dict(zip(HISTORY_FIELDS, values, strict=True))


def _cell(value: object) -> object:
    if isinstance(value, list):
        return " ".join(value)
    return _FORMULA_START.sub(r"\1'", value) if isinstance(value, str) else value


def _write_csv(fields: Iterable[str], rows: Iterable[Row], stream: IO[str]) -> None:
    # A text stream turns this line ending into the platform's own.
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerow(fields)
    writer.writerows(map(_cell, row.values()) for row in rows)
