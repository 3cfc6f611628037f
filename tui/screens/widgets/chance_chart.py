"""A game from left to right: the player's chance as bars, over a line that marks verdicts, mistakes and one turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import ClassVar, NamedTuple

from rich.segment import Segment
from textual import events
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from core.solver import Verdict

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_VERDICT_LINES = {Verdict.WINNABLE: ("━", "good"), Verdict.UNKNOWN: ("┄", "quiet"), Verdict.UNWINNABLE: ("─", "bad")}
_SCALE_WIDTH = len(" 100% ┤")
_WIDEST_BAR = 8


class ChartPoint(NamedTuple):
    """One position of the game, and the turn played from it."""

    chance: float | None = None
    verdict: Verdict = Verdict.UNKNOWN
    is_mistake: bool = False
    lost_it: bool = False


def cursors_by_column(points: Sequence[ChartPoint], here: int, room: int) -> list[int]:
    """Where several positions share a column, the one that matters most stands for them."""
    count = len(points)
    width = min(room, count * _WIDEST_BAR)

    def weight(cursor: int) -> tuple[bool, ...]:
        point = points[cursor]
        return cursor == here, point.lost_it, point.is_mistake, cursor in (0, count - 1), point.chance is not None

    firsts = [column * count // width for column in range(width + 1)] if width > 0 else [0]
    return [max(range(first, max(after, first + 1)), key=weight) for first, after in pairwise(firsts)]


def _bar_cell(point: ChartPoint, is_here: bool, row: int, rows: int) -> tuple[str, str]:
    """Row 0 is the lowest."""
    if point.chance is None:
        return "·" if row == 0 else " ", "quiet"
    look = "here" if is_here else "bad" if point.is_mistake else "good" if point.chance else "quiet"
    filled = max(round(point.chance * rows * 8), 1) - 8 * row
    if filled <= 0 and is_here:
        return "┆", look
    return _EIGHTHS[min(max(filled, 0), 8)], look


def _mark(point: ChartPoint, is_here: bool) -> tuple[str, str]:
    if point.lost_it or point.is_mistake:
        return "✗" if point.lost_it else "▲", "here" if is_here else "bad"
    return ("●", "here") if is_here else _VERDICT_LINES[point.verdict]


class ChanceChart(Widget):
    """All of its rows but the last are bars."""

    ALLOW_SELECT = False
    COMPONENT_CLASSES: ClassVar[set[str]] = {"good", "bad", "here", "quiet"}
    DEFAULT_CSS = """
    ChanceChart { height: 4; }
    ChanceChart > .good { color: $success; }
    ChanceChart > .bad { color: $error; text-style: bold; }
    ChanceChart > .here { color: $accent; text-style: bold; }
    ChanceChart > .quiet { color: $foreground 60%; }
    """

    @dataclass
    class Picked(Message):
        cursor: int

    def __init__(self) -> None:
        super().__init__()
        self._points: Sequence[ChartPoint] = ()
        self._here = 0
        self._columns: list[int] = []

    def show(self, points: Sequence[ChartPoint], here: int) -> None:
        if (points, here) != (self._points, self._here):
            self._points, self._here = points, here
            self.on_resize()

    def on_resize(self) -> None:
        self._columns = cursors_by_column(self._points, self._here, self.size.width - _SCALE_WIDTH - 1)
        self.refresh()

    def on_click(self, event: events.Click) -> None:
        if self._columns:
            self.post_message(self.Picked(self._columns[min(max(event.x - _SCALE_WIDTH, 0), len(self._columns) - 1)]))

    def render_line(self, y: int) -> Strip:
        rows = self.size.height - 1
        row = rows - 1 - y
        cells = [(self._scale(row, rows), "quiet")]
        for cursor, columns in groupby(self._columns):
            point, is_here, width = self._points[cursor], cursor == self._here, len(list(columns))
            if row >= 0:
                glyph, look = _bar_cell(point, is_here, row, rows)
                middle, rest = (glyph, look), (" " if glyph == "┆" else glyph, look)
            else:
                middle, rest = _mark(point, is_here), _VERDICT_LINES[point.verdict]
            cells += [*[rest] * ((width - 1) // 2), middle, *[rest] * (width // 2)]
        segments = (
            Segment("".join(glyph for glyph, _ in run), self.get_component_rich_style(look))
            for look, run in groupby(cells, key=lambda cell: cell[1])
        )
        return Strip(segments).adjust_cell_length(self.size.width, self.rich_style)

    @staticmethod
    def _scale(row: int, rows: int) -> str:
        labels = {rows // 2: "50%"} if rows % 2 and rows > 3 else {}
        labels |= {0: "0%", rows - 1: "100%"}
        edge = "└" if row < 0 else "┤" if row in labels else "│"
        return f"{labels.get(row, '') if row >= 0 else '':>{_SCALE_WIDTH - 2}} {edge}"
