"""A histogram and a line chart of shares (0 to 1) or of counts, as Rich renderables that fit their width."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil, floor, gcd, log10
from typing import NamedTuple

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text


class ChartLook(NamedTuple):
    """The Rich styles of our figures and of those that they are compared with. A chart takes `height` + 2 lines."""

    ours: str = "green"
    theirs: str = "yellow"
    height: int = 10
    ascii_only: bool = False


class _Glyphs(NamedTuple):
    eighths: str
    point: str
    trail: str
    whisker: str
    level: str
    axis: str
    tick: str
    corner: str
    floor: str


_UNICODE = _Glyphs(" ▁▂▃▄▅▆▇█", "●", "·", "│", "┄", "│", "┤", "└", "─")
_ASCII = _Glyphs(" __..####", "o", ".", "|", "-", "|", "+", "+", "-")


class _Canvas:
    """A grid of characters with a scale on its left. Row 0 is the lowest."""

    def __init__(
        self, options: ConsoleOptions, look: ChartLook, scale: Mapping[int, float], of_counts: bool = False
    ) -> None:
        self.glyphs = _ASCII if look.ascii_only or options.ascii_only else _UNICODE
        span = max(scale.values()) - min(scale.values()) or max(scale.values()) or 1
        decimals = max(ceil(-log10(span * 10)), 0)
        self.scale = {row: f"{at:.3g}" if of_counts else f"{at:.{decimals}%}" for row, at in scale.items()}
        self.margin = max(map(len, self.scale.values()))
        self.width = max(options.max_width - self.margin - 2, 1)
        self.height = look.height
        self.cells: dict[tuple[int, int], tuple[str, str]] = {}

    def put(self, column: int, row: int, glyph: str, style: str) -> None:
        self.cells[column, min(max(row, 0), self.height - 1)] = glyph, style

    def lines(self, width: int, labels: Sequence[tuple[int, str]]) -> RenderResult:
        """The rows from the top, the axis, and under it every label that has room."""
        glyphs = self.glyphs
        for row in reversed(range(self.height)):
            line = Text(no_wrap=True, overflow="crop")
            edge = glyphs.tick if row in self.scale else glyphs.axis
            line.append(f"{self.scale.get(row, ''):>{self.margin}} {edge}", "dim")
            for column in range(width):
                line.append(*self.cells.get((column, row), (" ", "")))
            yield line
        indent = " " * (self.margin + 1)
        yield Text(indent + glyphs.corner + glyphs.floor * width, "dim", no_wrap=True, overflow="crop")
        written = ""
        for column, label in labels:
            start = max(min(column - (len(label) - 1) // 2, self.width - len(label)), 0)
            if label and (start > len(written) or not written):
                written = written.ljust(start) + label
        yield Text(f"{indent} {written}", "dim", no_wrap=True, overflow="crop")


@dataclass(frozen=True)
class Histogram:
    """Bars for `counts`, and dots for `expected`. Each is scaled to sum to 100%."""

    look: ChartLook
    counts: Mapping[int, float]
    expected: Mapping[int, float] | None = None

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        look, height = self.look, self.look.height
        series = [self.counts, self.expected or {}]
        values = [value for counts in series for value in counts] or [0]
        step = gcd(*values) or 1
        # Where there are more values than columns, neighbours share a bar.
        step *= ceil((max(values) // step + 1) / max(options.max_width - 7, 1))
        bins = max(values) // step + 1
        bars, dots = (_shares(counts, step, bins) for counts in series)
        top = max(*bars, *dots) or 1.0
        rows = {height - 1, (height - 1) // 2}
        canvas = _Canvas(options, look, {row: top * (row + 1) / height for row in rows})
        pitch = min(max(canvas.width // bins, 1), 5)
        thickness = pitch - 1 if pitch > 2 else pitch
        for index, (bar, dot) in enumerate(zip(bars, dots, strict=True)):
            eighths = max(round(bar / top * height * 8), bar > 0)
            for row in range(ceil(eighths / 8)):
                for column in range(index * pitch, index * pitch + thickness):
                    canvas.put(column, row, canvas.glyphs.eighths[min(eighths - 8 * row, 8)], look.ours)
            if dot * height >= top / 8:
                row = ceil(dot / top * height) - 1
                # Inside a bar, the dot is cut out of the bar's colour.
                style = f"{look.ours} reverse" if eighths >= 8 * (row + 1) else look.theirs
                canvas.put(index * pitch + (thickness - 1) // 2, row, canvas.glyphs.point, style)
        every = ceil(4 / pitch)
        yield from canvas.lines(bins * pitch, [(index * pitch, str(index * step)) for index in range(0, bins, every)])


def _shares(counts: Mapping[int, float], step: int, bins: int) -> list[float]:
    total = sum(counts.values()) or 1
    shares = [0.0] * bins
    for value, count in counts.items():
        shares[value // step] += count / total
    return shares


@dataclass(frozen=True)
class LineChart:
    """Evenly spaced `values` joined by a line.

    `labels` go under the points, `intervals` are whiskers through them and `reference` is a dashed level. The scale
    fits the data unless `bounds` fixes it, as it must for values that are counts and not shares.
    """

    look: ChartLook
    values: Sequence[float]
    labels: Sequence[str] = ()
    intervals: Sequence[tuple[float, float]] = ()
    reference: float | None = None
    bounds: tuple[float, float] | None = None
    of_counts: bool = False

    def _fitted_bounds(self) -> tuple[float, float]:
        shown = [*self.values, *(end for interval in self.intervals for end in interval)]
        shown += [] if self.reference is None else [self.reference]
        low, high = min(shown, default=0.0), max(shown, default=1.0)
        if low == high:
            return max(low - 0.05, 0.0), min(high + 0.05, 1.0)
        unit = 10.0 ** floor(log10((high - low) / 2))
        return floor(low / unit) * unit, min(ceil(high / unit) * unit, 1.0)

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        low, high = self.bounds or self._fitted_bounds()
        look, height = self.look, self.look.height
        scale = {row: low + (high - low) * row / (height - 1) for row in (0, (height - 1) // 2, height - 1)}
        canvas = _Canvas(options, look, scale, self.of_counts)
        glyphs = canvas.glyphs

        def row_of(share: float) -> int:
            return round((share - low) / (high - low) * (height - 1))

        # With more points than columns, the last of each column stands for it.
        count = len(self.values)
        points = {(2 * index + 1) * canvas.width // (2 * count): index for index in range(count)}
        if self.reference is not None:
            for column in range(canvas.width):
                canvas.put(column, row_of(self.reference), glyphs.level, look.theirs)
        for (left, before), (right, after) in pairwise(points.items()):
            slope = (self.values[after] - self.values[before]) / (right - left)
            for column in range(left + 1, right):
                canvas.put(column, row_of(self.values[before] + slope * (column - left)), glyphs.trail, look.ours)
        for column, index in points.items():
            if self.intervals:
                for row in range(row_of(self.intervals[index][0]), row_of(self.intervals[index][1]) + 1):
                    canvas.put(column, row, glyphs.whisker, look.ours)
            canvas.put(column, row_of(self.values[index]), glyphs.point, look.ours)
        labels = [(column, self.labels[index]) for column, index in points.items() if self.labels]
        yield from canvas.lines(canvas.width, labels)
