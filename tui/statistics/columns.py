"""The table of games and the history, a line at a time, so that a list of any length costs only what is shown."""

from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from rich.cells import cell_len, set_cell_size

from core.solver.result import Verdict
from core.store.tables.counting import Origin, Outcome, describe
from core.store.tables.games import PlayedGame
from core.store.tables.results import HistoryLine
from core.store.tables.statistics import Totals
from tui.statistics import figures

_GAP = "  "
_MOST_STRETCH = 16
_SHORTEST_NAME = 3
_VERDICTS = {Verdict.WINNABLE: "winnable", Verdict.UNWINNABLE: "impossible", Verdict.UNKNOWN: "undecided"}

_Row = TypeVar("_Row")


class Column(NamedTuple, Generic[_Row]):
    heading: str
    # Negative for a column of text, which is aligned to the left. Figures are aligned to the right.
    width: int
    value: Callable[[_Row], str]
    # The narrowest table that has room for this column.
    needs: int = 0


def fitted(text: str, width: int) -> str:
    """Padded or cut to the width. A closing note in brackets is spared, as it tells games of one name apart."""
    if cell_len(text) <= width:
        return set_cell_size(text, width)
    name, bracket, note = text.rpartition(" (")
    ending = f"..{bracket}{note}"
    if not (name and note.endswith(")")) or cell_len(ending) + _SHORTEST_NAME > width:
        name, ending = text, ".."
    return set_cell_size(set_cell_size(name, max(width - cell_len(ending), 0)) + ending, width)


class Columns(Generic[_Row]):
    """The columns that fit a width. The one headed Game takes up the slack."""

    def __init__(self, columns: Sequence[Column[_Row]], width: int, shows_scores: bool) -> None:
        wanted = [column for column in columns if shows_scores or "score" not in column.heading.lower()]
        shown = [column for column in wanted if column.needs <= width]
        slack = min(width + len(_GAP) - sum(abs(column.width) + len(_GAP) for column in shown), _MOST_STRETCH)
        self._columns = [
            column._replace(width=min(column.width - slack, -8)) if column.heading == "Game" else column
            for column in shown
        ]

    def heading(self) -> str:
        return self._joined([column.heading for column in self._columns])

    def line(self, row: _Row) -> str:
        return self._joined([column.value(row) for column in self._columns])

    def _joined(self, cells: list[str]) -> str:
        widths = (column.width for column in self._columns)
        padded = (
            cell.rjust(width) if width > 0 else fitted(cell, -width) for cell, width in zip(cells, widths, strict=True)
        )
        return _GAP.join(padded).rstrip()


class GameRow(NamedTuple):
    # None for all games together.
    game: PlayedGame | None
    tally: Totals

    @property
    def name(self) -> str:
        return self.game.name if self.game else "All games"


GAME_COLUMNS: tuple[Column[GameRow], ...] = (
    Column("Game", -16, lambda row: row.name),
    Column("Played", 7, lambda row: figures.whole(row.tally.played)),
    Column("Won", 6, lambda row: figures.whole(row.tally.won)),
    Column("Lost", 6, lambda row: figures.whole(row.tally.lost), needs=101),
    Column("Rate", 5, lambda row: figures.percent(row.tally.win_rate)),
    Column("Fair", 7, lambda row: figures.fair_rate(row.game), needs=52),
    Column("If winnable", 11, lambda row: figures.winnable_rate(row.tally), needs=65),
    Column("Ceiling", 7, lambda row: figures.ceiling(row.game), needs=93),
    Column("Accuracy", 8, lambda row: figures.whole(row.tally.accuracy), needs=84),
    Column("Streak", 6, lambda row: figures.whole(row.tally.unassisted.streak), needs=73),
    Column("Best time", 9, lambda row: figures.clock(row.tally.unassisted.best_seconds), needs=112),
    Column("Best score", 10, lambda row: figures.score(row.tally.scores.scoring, row.tally.scores.best), needs=124),
    Column("Auto-solved", 11, lambda row: figures.whole(row.tally.auto_solved), needs=137),
)


def _result(entry: HistoryLine) -> str:
    if entry.practice:
        return f"Practice: {entry.outcome.replace('auto-solved', 'auto')}"
    if entry.outcome is Outcome.LOST:
        return f"Lost, {entry.cards_left} left"
    return describe(entry.outcome, entry.marks, None)


def _deal(entry: HistoryLine) -> str:
    return entry.deal.id if entry.deal else "typed in" if entry.origin is Origin.TYPED_IN else "gathered"


HISTORY_COLUMNS: tuple[Column[HistoryLine], ...] = (
    Column("Finished", -10, lambda entry: figures.day(entry.finished)),
    Column("At", -5, lambda entry: figures.time_of_day(entry.finished), needs=124),
    Column("Game", -18, lambda entry: entry.game.name),
    Column("Deal", -12, _deal, needs=116),
    Column("Result", -14, _result),
    Column("Deal was", -10, lambda entry: _VERDICTS[entry.verdict], needs=53),
    Column("Time", 7, lambda entry: figures.clock(entry.seconds), needs=62),
    Column("Moves", 5, lambda entry: str(entry.moves), needs=69),
    Column("Score", 6, lambda entry: figures.score(entry.scoring, entry.score), needs=82),
    Column("Accuracy", 8, lambda entry: figures.whole(entry.accuracy), needs=92),
    Column("Mistakes", 8, lambda entry: figures.whole(entry.mistakes), needs=102),
)
