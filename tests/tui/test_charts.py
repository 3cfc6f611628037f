import io

import pytest
from rich.console import Console

from tui.charts import ChartLook, Histogram, LineChart


def drawn(chart, width=40):
    console = Console(file=io.StringIO(), width=width, color_system=None)
    console.print(chart)
    return [line.rstrip() for line in console.file.getvalue().splitlines()]


def test_bars_are_as_tall_as_their_shares_with_dots_for_the_expected():
    assert drawn(Histogram(ChartLook(height=4), {0: 1, 2: 4, 4: 3}, {0: 1, 2: 0, 4: 1}), 22) == [
        "50% ┤ ●   ████  ●",
        "    │     ████ ████",
        "25% ┤     ████ ████",
        "    │████ ████ ████",
        "    └───────────────",
        "     0    2    4",
    ]


def test_a_line_passes_through_its_points_with_whiskers_and_a_level():
    chart = LineChart(ChartLook(height=5, ascii_only=True), [0, 1], ["a", "b"], [(0, 0.25), (1, 1)], 0.75, (0, 1))
    assert drawn(chart, 14) == [
        "100% +      o",
        "     |-----.--",
        " 50% +    .",
        "     |  |.",
        "  0% +  o",
        "     +--------",
        "        a   b",
    ]


@pytest.mark.parametrize("width", [1, 9, 30, 200])
@pytest.mark.parametrize("values", [[], [0], [1, 1], [1e-7, 2e-7], [step / 500 for step in range(500)]])
def test_any_data_fits_any_width(values, width):
    labels = [str(value) for value in values]
    look = ChartLook(height=8, ascii_only=True)
    for chart in (LineChart(look, values, labels), Histogram(look, dict(enumerate(values)))):
        lines = drawn(chart, width)
        assert len(lines) == 10
        assert all(len(line) <= width and line.isascii() for line in lines)
