"""One game's record, or all games', as a Rich renderable: headline figures, luck against skill, and charts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.table import Table
from rich.text import Text

from core.coach.scorecard import commonest
from core.rules import piles_of
from core.store.store import Store
from core.store.tables.counting import ResultKind
from core.store.tables.games import PlayedGame
from core.store.tables.results import DealFilter, Selection
from core.store.tables.statistics import Totals
from tui.charts import ChartLook, Histogram, LineChart
from tui.statistics import figures
from tui.statistics.columns import GameRow

# The height of a summary, less the height of its charts' plotting area.
FIXED_LINES = 14


class SummaryLook(NamedTuple):
    """Rich styles, and whether to keep to ASCII."""

    good: str = "green"
    bad: str = "red"
    accent: str = "yellow"
    quiet: str = "dim"
    ascii_only: bool = False
    shows_scores: bool = True


class Record(NamedTuple):
    """What a summary shows."""

    tally: Totals
    # The game whose winnable share (its ceiling) and fair win rate these results can be compared with, if any.
    rated_game: PlayedGame | None
    # When the first and the last game finished.
    span: Sequence[int]
    # For a game without choices: how many games left each number of cards, and the expected share of each.
    cards_left: Mapping[int, int] | None = None
    expected_left: Mapping[int, float] | None = None
    keeps_cards: bool = False

    @property
    def ceiling(self) -> float | None:
        return self.rated_game.ceiling if self.rated_game else None

    @property
    def fair_rate(self) -> float | None:
        return self.rated_game.fair_rate if self.rated_game else None


def read_record(store: Store, row: GameRow, deals: DealFilter) -> Record:
    game = row.game
    selection = Selection((game.key,) if game else None, deals)
    span = [entry.finished for newest in (False, True) for entry in store.history(selection, 1, newest_first=newest)]
    # Those rates are for random deals, so they do not apply to winnable-only ones.
    record = Record(row.tally, game if deals is not DealFilter.WINNABLE_ONLY else None, span)
    rules = game.rules if game else None
    if rules is None or rules.has_choices:
        return record
    from core.lab.rarity import expected_cards_left

    scores, keeps_cards = store.cards_left(selection), piles_of(rules).row.keeps_cards
    return record._replace(cards_left=scores, expected_left=expected_cards_left(rules), keeps_cards=keeps_cards)


def _mean(counts: Mapping[int, float] | None) -> str:
    if not counts:
        return figures.NOTHING
    return figures.mean(sum(value * count for value, count in counts.items()) / sum(counts.values()))


def _line(*parts: Text | str | tuple[str, str]) -> Text:
    return Text.assemble(*parts, no_wrap=True, overflow="crop")


def _side_by_side(blocks: list[list[Text]], width: int) -> list[Text]:
    """Blocks of lines spread evenly over the width, or in two tiers if they do not fit."""
    sizes = [max(line.cell_len for line in block) for block in blocks]
    spare, count = width - sum(sizes), len(blocks)
    if spare < count and count > 1:
        return _side_by_side(blocks[: count // 2], width) + _side_by_side(blocks[count // 2 :], width)
    lines = [_line() for _ in range(max(map(len, blocks)))]
    for index, block in enumerate(blocks):
        left = sum(sizes[:index]) + spare * (2 * index + 1) // (2 * count)
        for line, part in zip(lines, block, strict=False):
            line.append(" " * (left - line.cell_len)).append(part)
    return lines


def _two_charts(left: RenderableType, right: RenderableType, *ratios: int) -> Table:
    both = Table.grid(padding=(0, 2), expand=True)
    for ratio in ratios:
        both.add_column(ratio=ratio)
    both.add_row(left, right)
    return both


def _title(name: str, captions: Sequence[str], width: int, style: str) -> Text:
    """A chart's name, followed by the first of the captions that fits the width."""
    return _line((name, "bold"), (next((caption for caption in captions if len(name + caption) <= width), ""), style))


@dataclass(frozen=True)
class Summary:
    record: Record
    look: SummaryLook
    chart_height: int

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        width = options.max_width
        glyphs = "#+=x?." if self.look.ascii_only or options.ascii_only else "█▓▒▓▒░"
        yield from self._headlines(width)
        yield _line()
        yield self._bar(width, glyphs)
        yield _line()
        yield from self._details(width, glyphs)
        has_charts = self.record.tally.played and self.chart_height >= 3
        other_scores = figures.other_scores(self.record.tally) if self.look.shows_scores else ""
        if other_scores:
            yield Text(other_scores.center(width).rstrip(), "bold")
        if self.record.tally.mistake_kinds or (has_charts and not other_scores):
            yield self._commonest_mistakes(width)
        if has_charts:
            yield self._charts(width)

    def _commonest_mistakes(self, width: int) -> Text:
        if not (kinds := self.record.tally.mistake_kinds):
            return _line()
        lists = [f" {commonest(kinds, most)}" for most in (3, 2, 1)]
        line = _title("Commonest mistakes:", lists, width, "")
        line.align("center", width)
        line.rstrip()
        return line

    def _headlines(self, width: int) -> list[Text]:
        record, tally, look = self.record, self.record.tally, self.look
        tiles = [
            ("played", figures.whole(tally.played), ""),
            ("won", figures.whole(tally.won), look.good),
            ("lost", figures.whole(tally.lost), look.bad),
            ("win rate", figures.percent(tally.win_rate), ""),
        ]
        if record.cards_left is None:
            if record.fair_rate is not None:
                tiles.append(("fair player", figures.fair_rate(record.rated_game), ""))
            tiles.append(("on winnable deals", figures.winnable_rate(tally), look.accent))
            if record.ceiling is not None:
                tiles.append(("game's ceiling", figures.ceiling(record.rated_game), ""))
        else:
            best = (max if record.keeps_cards else min)(record.cards_left, default=None)
            tiles += [
                ("most kept" if record.keeps_cards else "fewest left", figures.whole(best), look.accent),
                ("mean left", _mean(record.cards_left), ""),
                ("expected", _mean(record.expected_left), ""),
            ]
        sizes = [max(len(label), len(value)) for label, value, _ in tiles]
        blocks = [
            [_line((value.center(size), f"bold {style}")), _line((label.center(size), look.quiet))]
            for (label, value, style), size in zip(tiles, sizes, strict=True)
        ]
        return _side_by_side(blocks, width)

    def _result_kinds(self, glyphs: str) -> list[tuple[str, int, tuple[str, str]]]:
        """The three kinds of win and the three of loss, each as a label, a count, and a swatch (glyph and style)."""
        look = self.look
        result_kinds = (
            ("clean", ResultKind.CLEAN, look.good),
            ("with undo", ResultKind.WITH_UNDO, look.good),
            ("assisted", ResultKind.ASSISTED, look.good),
            ("winnable", ResultKind.LOST_WINNABLE, look.bad),
            ("undecided", ResultKind.LOST_UNDECIDED, look.accent),
            ("impossible", ResultKind.LOST_IMPOSSIBLE, look.quiet),
        )
        return [
            (label, self.record.tally.count(kind), (glyph, style))
            for (label, kind, style), glyph in zip(result_kinds, glyphs, strict=True)
        ]

    def _bar(self, width: int, glyphs: str) -> Text:
        played = self.record.tally.played or 1
        bar = _line()
        so_far = 0
        for _, count, (glyph, style) in self._result_kinds(glyphs):
            so_far += count
            bar.append(glyph * (round(so_far * width / played) - len(bar)), style)
        return bar

    def _details(self, width: int, glyphs: str) -> list[Text]:
        tally, records = self.record.tally, self.record.tally.unassisted
        result_kinds = [
            (_line(swatch, " ", label), figures.whole(count)) for label, count, swatch in self._result_kinds(glyphs)
        ]
        blocks = [
            self._block(("Wins", ""), *result_kinds[:3]),
            self._block(("Losses", ""), *result_kinds[3:]),
            self._block(
                ("Streak", ""), ("now", figures.whole(records.streak)), ("best", figures.whole(records.best_streak))
            ),
            self._block(
                ("To win", "best", "median"),
                ("time", figures.clock(records.best_seconds), figures.clock(records.median_seconds)),
                ("moves", figures.whole(records.best_moves), figures.whole(records.median_moves)),
            ),
        ]
        for block in blocks[2:]:
            block.append(_line(("unassisted", self.look.quiet)))
        apart = f"Counted apart: {tally.auto_solved:,} auto-solved, {tally.practice:,} for practice"
        scores = figures.scores(tally.scores) if self.look.shows_scores else ""
        last = _line((f"{scores}   " if scores else "", "bold"), (apart, self.look.quiet))
        if last.cell_len > width:
            last = _line((f"{scores}   ", "bold"), (f"Apart: {tally.auto_solved + tally.practice:,}", self.look.quiet))
        last.align("center", width)
        last.rstrip()
        return [*_side_by_side(blocks, width), last]

    def _block(self, heading: tuple[str, ...], *rows: tuple[Text | str, ...]) -> list[Text]:
        """Lines of a label and figures, under a heading."""
        cells = [[_line((heading[0], "bold")), *(_line((name, self.look.quiet)) for name in heading[1:])]]
        cells += [[_line(cell) for cell in row] for row in rows]
        for index, column in enumerate(zip(*cells, strict=True)):
            size = max(cell.cell_len for cell in column)
            for cell in column:
                cell.align("right" if index else "left", size)
        return [_line("  ").join(row) for row in cells]

    def _charts(self, width: int) -> RenderableType:
        if self.record.tally.accuracies:
            half = (width - 2) // 2
            return _two_charts(self._trend(half), self._accuracy(half), 1, 1)
        if self.record.cards_left is None:
            return self._trend(width)
        if not self.record.tally.won:
            return self._histogram()
        return _two_charts(self._histogram(), self._trend(width * 2 // 5 - 2), 3, 2)

    def _chart_look(self, style: str) -> ChartLook:
        return ChartLook(style, self.look.accent, self.chart_height, self.look.ascii_only)

    def _histogram(self) -> RenderableType:
        chart = Histogram(self._chart_look(self.look.good), self.record.cards_left or {}, self.record.expected_left)
        return Group(_line(("Cards left", "bold"), (" (bars), and as expected (dots)", self.look.quiet)), chart)

    def _trend(self, width: int) -> RenderableType:
        record, look = self.record, self.look
        window, rates = record.tally.trend(max(width - 6, 1))
        labels = [""] * len(rates)
        if record.span and len(rates) > 1:
            labels[0], labels[-1] = figures.day(record.span[0]), figures.day(record.span[-1])
        is_fair = record.fair_rate is not None and record.cards_left is None
        mark, name = (record.fair_rate, "fair player") if is_fair else (record.ceiling, "ceiling")
        captions = [f", {window:,} games at a time"]
        if mark is not None:
            captions[:0] = [f"{captions[0]}, and the {name} (dashes)", f", and {name} (dashes)"]
        bounds = (0, 1) if record.cards_left is None else None
        chart = LineChart(self._chart_look(look.good), rates, labels, reference=mark, bounds=bounds)
        return Group(_title("Win rate", captions, width, look.quiet), chart)

    def _accuracy(self, width: int) -> RenderableType:
        tally, look = self.record.tally, self.look
        window, means = tally.accuracy_trend(max(width - 6, 1))
        labels = [""] * len(means)
        if len(means) > 1:
            labels[0], labels[-1] = "earlier", "latest"
        overall = f": {figures.whole(tally.accuracy)} in {len(tally.accuracies):,} graded"
        chart = LineChart(self._chart_look(look.accent), means, labels, bounds=(0, 100), of_counts=True)
        captions = [f"{overall}, unhelped moves; {window:,} games at a time", f"{overall}, unhelped", overall]
        return Group(_title("Accuracy", captions, width, look.quiet), chart)
