"""The pieces from which reports are put together."""

from typing import NamedTuple

from rich.table import Table
from rich.text import Text

GAP = Text()


class ChartLook(NamedTuple):
    """The colour of our figures and of those that they are compared with, and how charts are drawn."""

    ours: str = "green"
    theirs: str = "yellow"
    chart_height: int = 10
    ascii_only: bool = False


def note(words: str) -> Text:
    return Text(words, "dim")


def legend(look: ChartLook, ours: str, theirs: str, glyphs: tuple[str, str] = ("●", "┄")) -> Text:
    first, second = ({"●": "o", "┄": "-", "█": "#"}[glyph] if look.ascii_only else glyph for glyph in glyphs)
    line = Text.assemble("     ", (first, look.ours), f" {ours}")
    return Text.assemble(line, "   ", (second, look.theirs), f" {theirs}") if theirs else line


def table_of(first: str, *figures: str) -> Table:
    """Names on the left and figures on the right. A narrow terminal folds a figure and never cuts it."""
    table = Table(box=None, pad_edge=False, collapse_padding=True, padding=(0, 0, 0, 2))
    table.add_column(first, overflow="fold")
    for name in figures:
        table.add_column(name, justify="right", overflow="fold")
    return table
