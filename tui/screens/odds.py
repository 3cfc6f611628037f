"""The laboratory for the game on the table: its win rate, and what shuffling by hand does to it."""

from contextlib import aclosing
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from textual import work
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.color import Color
from textual.containers import VerticalScroll
from textual.widgets import Static

from core.dealing import Deal, Shuffle
from core.lab.background import run_in_background
from core.lab.experiment import QUICK_NODES, DealTally, Experiment, Sample
from core.lab.runner import RunError, share_done
from core.lab.studies import USUAL_SWEEP, rate_study, sweep_study, usual_deals
from core.rules import Rules
from core.solver import Budget
from core.store.settings import Settings
from tui.charts import ChartLook
from tui.odds.reports import rate_report, sweep_report
from tui.screens.dialogs.panels import ClosableScreen
from tui.screens.widgets.bar import Bar, Span, link, two_way_link

_SHUFFLE_KINDS = ("random", "riffle", "overhand")
_STARTS = ("ordered", "reversed", "gathered")
_TIMES = (*range(1, 11), 15, 20, 50, 100, 200, 500, 1000)
_MOST_DEALS = 10**12
_PLOTTED_GROWTH = 20
_METER_CELLS = 12


@dataclass(frozen=True)
class _Question:
    """What to measure: the win rate after one shuffle, or a sweep over the number of times that it is done."""

    sweep: bool = False
    kind: str = "random"
    times: int = 3
    start: str = "ordered"

    @property
    def shuffle(self) -> Shuffle:
        if self.sweep:
            kind = "riffle" if self.kind == "random" else self.kind
            return Shuffle(kind, USUAL_SWEEP[kind])
        return Shuffle() if self.kind == "random" else Shuffle(self.kind, self.times)

    def samples(self, rules: Rules) -> list[Sample]:
        start = "ordered" if self.shuffle == Shuffle() else self.start
        gathered = start == "gathered"
        first = Deal(1, shuffle=self.shuffle, start="ordered" if gathered else start)
        study = sweep_study if self.sweep else rate_study
        experiments = study(Experiment(rules, first, gathered, Budget(nodes=QUICK_NODES)))
        return [Sample(experiment, usual_deals(rules)) for experiment in experiments]


def _next_of(value: str, choices: tuple[str, ...]) -> str:
    return choices[(choices.index(value) + 1) % len(choices)]


class OddsScreen(ClosableScreen[None]):
    DEFAULT_CSS = """
    OddsScreen VerticalScroll { height: 1fr; padding-left: 1; scrollbar-size-vertical: 1; scrollbar-gutter: stable; }
    OddsScreen VerticalScroll { align-horizontal: center; }
    OddsScreen #report { max-width: 110; }
    OddsScreen Bar { background: $surface; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,q,o", "close"),
        Binding("tab,shift+tab,left,right", "switch", priority=True),
        Binding("s", "shuffle"),
        Binding("plus,equals_sign", "times(1)"),
        Binding("minus", "times(-1)"),
        Binding("d", "deck"),
        Binding("m", "more"),
        Binding("j", "scroll(1)"),
        Binding("k", "scroll(-1)"),
    ]

    def __init__(self, rules: Rules, settings: Settings) -> None:
        super().__init__()
        self._rules = rules
        self._ascii_only = settings.ascii_only
        self._question = _Question()
        self._samples = self._question.samples(rules)
        self._history: list[DealTally] = []
        self._problem = ""
        self._report = Static(id="report")
        self._top, self._controls = Bar(), Bar()

    def compose(self) -> ComposeResult:
        yield from (self._top, VerticalScroll(self._report), self._controls)

    def on_mount(self) -> None:
        self._measure()

    def on_resize(self) -> None:
        self._show()

    @work(exclusive=True)
    async def _measure(self) -> None:
        """Textual cancels this when the question changes or the screen closes, which stops the processes."""
        self._problem = ""
        self._show()
        try:
            async with aclosing(run_in_background(self._samples)) as updates:
                async for _ in updates:
                    self._remember(self._samples[0].tally)
                    self._show()
        except RunError as error:
            self._problem = str(error)
            self._show()

    def _remember(self, tally: DealTally) -> None:
        """Keep the latest estimate for the plot, and earlier ones at growing intervals. The first, noisy ones go."""
        history = [earlier for earlier in self._history if earlier.deals * _PLOTTED_GROWTH >= tally.deals]
        if len(history) > 1 and history[-1].deals < history[-2].deals * 1.2:
            history.pop()
        if tally.deals and tally not in self._history:
            self._history = [*history, tally]

    def _show(self) -> None:
        sweep = self._question.sweep
        spare_rows = self.size.height - (18 if sweep else 14)
        look = ChartLook(self._colour("success"), self._colour("accent"), min(max(spare_rows, 6), 20), self._ascii_only)
        samples = self._samples
        self._report.update(sweep_report(samples, look) if sweep else rate_report(samples, look, self._history))
        tabs = [
            Span(f" {name} ", "chosen" if sweep == is_sweep else "button", None if sweep == is_sweep else "switch")
            for name, is_sweep in (("Win rate", False), ("Shuffle sweep", True))
        ]
        self._top.show([Span("Odds  ", "strong"), *tabs, Span(" tab", "key", "switch")], self._progress())
        scrolling = two_way_link("↑↓", "Scroll", "scroll(-5)", "scroll(5)")
        self._controls.show(self._buttons(), [*scrolling, *link("esc", "Back", "close")])

    def _colour(self, name: str) -> str:
        colour = Color.parse(self.app.get_css_variables()[name])
        return colour.hex6 if colour.ansi is None else f"color({colour.ansi})"

    def _progress(self) -> list[Span]:
        if self._problem:
            return [Span(f"{self._problem}  ", "bad"), *link("m", "Retry", "more")]
        done = share_done(self._samples)
        if done == 1:
            return [Span("Done  ", "good"), *link("m", "Ten times the deals", "more")]
        cells = int(done * _METER_CELLS)
        return [Span("█" * cells, "good"), Span("░" * (_METER_CELLS - cells), "quiet"), Span(f" {int(done * 100)}% ")]

    def _buttons(self) -> list[Span]:
        question, shuffle = self._question, self._question.shuffle
        spans = link("s", f"Shuffle: {shuffle.kind}", "shuffle")
        if shuffle.times and not question.sweep:
            spans += [Span("-", "key", "times(-1)"), Span(f" {shuffle.times} "), Span("+  ", "key", "times(1)")]
        return spans + (link("d", f"Deck: {question.start}", "deck") if shuffle.times else [])

    def _change_question(self, **changes: Any) -> None:
        self._question = replace(self._question, **changes)
        samples = self._question.samples(self._rules)
        if [sample.experiment for sample in samples] != [sample.experiment for sample in self._samples]:
            self._samples, self._history = samples, []
            self._measure()

    def action_switch(self) -> None:
        self._change_question(sweep=not self._question.sweep)
        self.query_one(VerticalScroll).scroll_home(animate=False)

    def action_shuffle(self) -> None:
        kinds = _SHUFFLE_KINDS[1:] if self._question.sweep else _SHUFFLE_KINDS
        self._change_question(kind=_next_of(self._question.shuffle.kind, kinds))

    def action_times(self, step: int) -> None:
        place = min(max(_TIMES.index(self._question.times) + step, 0), len(_TIMES) - 1)
        if self._question.shuffle.times and not self._question.sweep:
            self._change_question(times=_TIMES[place])

    def action_deck(self) -> None:
        if self._question.shuffle.times:
            self._change_question(start=_next_of(self._question.start, _STARTS))

    def action_more(self) -> None:
        if share_done(self._samples) == 1:
            for sample in self._samples:
                sample.wanted = min(sample.wanted * 10, _MOST_DEALS)
        elif not self._problem:
            return
        self._measure()

    def action_scroll(self, rows: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=rows, animate=False)
