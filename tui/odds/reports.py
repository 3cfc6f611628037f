"""The win rate of one game, a sweep of shuffles and the literature, as Rich renderables."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil, floor, log10

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from core.errors import printable
from core.intervals import Interval
from core.lab.exact import no_discard_chance
from core.lab.experiment import CHAIN_DEALS, DealTally, Experiment, Sample
from core.lab.published import STRICT_CONFIDENCE, misses, published_table
from core.lab.rarity import deals_as_good, one_in
from core.lab.studies import distance_from_random, is_comparable
from core.rules import PileRules, Published, piles_of
from core.text.words import numbered
from tui.charts import ChartLook, Histogram, LineChart

_BLANK_LINE = Text()
_MISS = "MISS"
_FEWEST_WINS_TO_PLOT = 10
_ABOUT_THE_BLOG = (
    "This game comes from a blog, whose writer had a computer play it 100,000 times. His figures are far kinder than "
    "ours, so his program cannot have followed the rules that he wrote down. It seems to have counted only the cards "
    "drawn since the last match, and to have mixed up the suits. He did not publish it, but the last column shows that "
    "a program with those two slips gets almost exactly his figures."
)
_FAIR_NOTE = "The fair player sees only what a person would, starts with the stock unseen, and never undoes."
_CHAIN_NOTE = (
    "Gathered deals are not independent: each is shuffled from the cards of the one before. "
    f"They run in separate chains of {CHAIN_DEALS}, and intervals come from the spread between chains."
)


def _decimals(interval: Interval) -> int:
    """Enough decimals of a percentage to show two figures of the interval's width."""
    return max(1 - floor(log10((interval.high - interval.low) * 100)), 1)


def rate_text(tally: DealTally) -> str:
    """The win rate. A sample with no win shows a bound, since it cannot show that the rate is zero."""
    if not _has_verdict(tally):
        return "-"
    interval = tally.interval()
    if not tally.won:
        return f"< {_rounded_outwards(interval)[1]}%"
    return f"{tally.rate:.{_decimals(interval)}%}"


def interval_text(tally: DealTally, confidence: float = 0.95) -> str:
    low, high = _rounded_outwards(tally.interval(confidence))
    return f"{low} to {high}%" if tally.deals else "-"


def _rounded_outwards(interval: Interval) -> tuple[str, str]:
    decimals = _decimals(interval)
    low, high = floor(interval.low * 10 ** (decimals + 2)), ceil(interval.high * 10 ** (decimals + 2))
    return f"{low / 10**decimals:.{decimals}f}" if low else "0", f"{high / 10**decimals:.{decimals}f}"


def _estimate_sentence(tally: DealTally, verb: str) -> str:
    if not _has_verdict(tally):
        return "No deal is decided yet."
    if not tally.won and tally.interval().high < 0.1:
        bound = one_in(tally.interval().high, down=True)
        return f"No win seen: the rate is under 1 in {bound}, with 95% confidence."
    return f"{verb}: {rate_text(tally)} (95% interval {interval_text(tally)})"


def _published_text(published: Published, margin: bool = True) -> str:
    spread = f" (+/- {_figure(published.margin)})" if margin and published.margin else ""
    return f"{_figure(published.rate)}%{spread}"


def _figure(number: float) -> str:
    return f"{number:.5f}".rstrip("0").rstrip(".")


def _heading(experiment: Experiment, deals: int) -> str:
    shuffle = experiment.shuffle
    how = "fully shuffled"
    if shuffle.kind == "none":
        how = f"the {experiment.start} deck, not shuffled"
    elif shuffle.kind != "random":
        how = f"{numbered(shuffle.times, _shuffle_noun(shuffle.kind), commas=True)} of the {experiment.start} deck"
    sample = f"{numbered(deals, 'deal', commas=True)} from {experiment.first.id}"
    return f"{printable(experiment.rules.name)}: {sample}, {how}"


def _shuffle_noun(kind: str) -> str:
    return "riffle" if kind == "riffle" else "overhand shuffle"


def _solver_note(experiment: Experiment) -> str:
    budget = experiment.budget
    limits = [numbered(budget.nodes, "position", commas=True)] if budget.nodes else []
    limits += [f"{budget.seconds:g} s"] if budget.seconds else []
    return (
        f"The solver sees every card and has {' or '.join(limits)} a deal. "
        "Unknown deals count as lost at the low end of an interval and as won at the high end."
    )


def _note(words: str) -> Text:
    return Text(words, "dim")


def _legend(look: ChartLook, ours: str, theirs: str, glyphs: tuple[str, str] = ("●", "┄")) -> Text:
    first, second = ({"●": "o", "┄": "-", "█": "#"}[glyph] if look.ascii_only else glyph for glyph in glyphs)
    line = Text.assemble("     ", (first, look.ours), f" {ours}")
    return Text.assemble(line, "   ", (second, look.theirs), f" {theirs}") if theirs else line


def _table_of(first: str, *figures: str) -> Table:
    """Names on the left and figures on the right. A narrow terminal folds a figure and never cuts it."""
    table = Table(box=None, pad_edge=False, collapse_padding=True, padding=(0, 0, 0, 2))
    table.add_column(first, overflow="fold")
    for name in figures:
        table.add_column(name, justify="right", overflow="fold")
    return table


def rate_report(samples: Sequence[Sample], look: ChartLook, history: Sequence[DealTally] = ()) -> RenderableType:
    """`history` holds earlier tallies of the first sample, to plot how the estimate has settled."""
    experiment, tally = samples[0].experiment, samples[0].tally
    rules = experiment.rules
    is_solved = rules.has_choices and not experiment.fair
    counts = f"Won {tally.won:,}, lost {tally.lost:,}" + (f", unknown {tally.unknown:,}" if is_solved else "")
    if experiment.fair and tally.deals:
        counts += f", at {tally.cpu_seconds / tally.deals:.2f} s a deal"
    parts: list[RenderableType] = [
        Text(_heading(experiment, tally.deals), "bold"),
        Text(_estimate_sentence(tally, "Winnable" if is_solved else "Wins"), f"bold {look.ours}"),
        Text(counts),
    ]
    if rules.published:
        how = ", with every card known" if experiment.fair else "" if is_comparable(experiment) else ", fully shuffled"
        line = f"Published{how}: {_published_text(rules.published)}"
        if is_comparable(experiment) and tally.deals:
            line += f", {'OUTSIDE' if misses(tally, rules.published) else 'inside'} our 99.9% interval"
        parts.append(Text(line, look.theirs))
    if tally.cards_left:
        parts += _cards_left_report(samples, look)
    elif history:
        title = "The share of deals that can be won" if is_solved else "The win rate"
        parts += [Text(f"{title}, as estimated so far", "bold"), *_settling_chart(experiment, history, look)]
    notes = list(_method_notes(experiment))
    if tally.chains:
        notes.append(_note(f"These {tally.deals:,} count as {tally.independent_deals():,.0f} independent deals."))
    if rules.published:
        remark = f" ({rules.published.note})" if rules.published.note else ""
        notes.append(_note(printable(f"Source: {rules.published.source}{remark}.")))
    return Group(*parts, *([_BLANK_LINE, *notes] if notes else []))


def _settling_chart(experiment: Experiment, history: Sequence[DealTally], look: ChartLook) -> Iterator[RenderableType]:
    published = experiment.rules.published
    labels = [f"{tally.deals:,}" for tally in history]
    yield _rates_chart(history, labels, published.rate / 100 if published else None, look)
    yield _legend(look, "the estimate and its interval, by deals played", "published" if published else "")


def _rates_chart(
    tallies: Sequence[DealTally], labels: Sequence[str], reference: float | None, look: ChartLook
) -> LineChart:
    rates, intervals = [tally.rate for tally in tallies], [tally.interval() for tally in tallies]
    return LineChart(look, rates, labels, intervals, reference)


def _method_notes(experiment: Experiment) -> Iterator[Text]:
    if experiment.fair:
        yield _note(_FAIR_NOTE)
    elif experiment.rules.has_choices:
        yield _note(_solver_note(experiment))
    if experiment.gathered:
        yield _note(_CHAIN_NOTE)


def sweep_report(samples: Sequence[Sample], look: ChartLook) -> RenderableType:
    experiment, baseline = samples[0].experiment, samples[-1]
    rules, noun = experiment.rules, _shuffle_noun(experiment.shuffle.kind)
    table = _table_of("Shuffles", "Deals", "Won", "95% interval", "Unknown" if rules.has_choices else "Mean left")
    table.add_column("Distance", justify="right")
    for sample in samples:
        tally, distance = sample.tally, distance_from_random(sample.experiment)
        table.add_row(
            "random" if sample is baseline else f"{sample.experiment.shuffle.times:,}",
            f"{tally.deals:,}",
            rate_text(tally),
            interval_text(tally),
            f"{tally.unknown:,}" if rules.has_choices else f"{tally.mean_left:.2f}" if tally.deals else "-",
            "-" if distance is None else f"{distance:.3f}",
            style=look.theirs if sample is baseline else "",
        )
    plotted = "the win rate" if _has_wins_to_plot(samples) else "the mean number of cards left"
    return Group(
        Text(f"{printable(rules.name)}: {plotted} after {noun}s of the {experiment.start} deck", "bold"),
        *_sweep_chart(samples, look),
        table,
        _BLANK_LINE,
        _note(_distance_note(experiment)),
        *_method_notes(experiment),
    )


def _has_verdict(tally: DealTally) -> bool:
    return tally.deals > tally.unknown


def _has_wins_to_plot(samples: Sequence[Sample]) -> bool:
    """False if a game without choices won so rarely that the mean of cards left makes a better plot."""
    return not samples[-1].tally.cards_left or any(sample.tally.won >= _FEWEST_WINS_TO_PLOT for sample in samples)


def _sweep_chart(samples: Sequence[Sample], look: ChartLook) -> Iterator[RenderableType]:
    *shuffled, baseline = samples
    shuffled = [sample for sample in shuffled if _has_verdict(sample.tally)]
    tallies = [sample.tally for sample in shuffled]
    labels = [f"{sample.experiment.shuffle.times:,}" for sample in shuffled]
    if _has_wins_to_plot(samples):
        yield _rates_chart(tallies, labels, baseline.tally.rate if _has_verdict(baseline.tally) else None, look)
        yield _legend(look, "wins, by shuffles", "fully random")
    else:
        means, reference = [tally.mean_left for tally in tallies], baseline.tally.mean_left
        bounds = floor(min([*means, reference])), floor(max([*means, reference])) + 1
        yield LineChart(look, means, labels, reference=reference, bounds=bounds, of_counts=True)
        yield _legend(look, "cards left (too few wins to plot), by shuffles", "fully random")


def _distance_note(experiment: Experiment) -> str:
    if distance_from_random(experiment) is None:
        return "No exact distance from random is known for overhand shuffles."
    deck = experiment.rules.deck
    twins = " It takes equal cards as distinct, so here it is an upper bound." if len(set(deck)) < len(deck) else ""
    return (
        "Distance says how far the deck is from random: 1 is far, and 0 is fully shuffled. "
        f"It is the total variation distance, worked out exactly as by Bayer and Diaconis.{twins}"
    )


def literature_report(samples: Sequence[Sample], look: ChartLook) -> RenderableType:
    table = _table_of("Game", "Deals", "Unknown", "Ours", "99.9% interval", "Published", "")
    table.padding = (0, 0, 0, 1)
    missed, remarks = 0, []
    for sample in samples:
        rules, tally = sample.experiment.rules, sample.tally
        assert rules.published is not None
        miss = misses(tally, rules.published)
        missed += miss
        if miss and rules.published.note:
            remarks.append(Text(printable(f"{rules.id}: {rules.published.note}.")))
        table.add_row(
            Text(printable(rules.id)),
            f"{tally.deals:,}",
            f"{tally.unknown:,}",
            rate_text(tally),
            interval_text(tally, STRICT_CONFIDENCE),
            _published_text(rules.published, margin=False),
            _MISS if miss else "",
            style=f"bold {look.theirs}" if miss else "",
        )
    played = numbered(sum(sample.tally.deals > 0 for sample in samples), "game")
    return Group(
        table,
        _BLANK_LINE,
        Text(f"{played} compared; published rates outside our 99.9% interval: {missed or 'none'}.", "bold"),
        *remarks,
        _note(f"{_MISS} allows for the uncertainty of the published figure too. {_solver_note(samples[0].experiment)}"),
    )


def _cards_left_report(samples: Sequence[Sample], look: ChartLook) -> Iterator[RenderableType]:
    """For a game without choices. `blog` has the figures of the post that first described the game, if there is one."""
    experiment, tally = samples[0].experiment, samples[0].tally
    blog, piles = published_table(experiment.rules) if len(samples) > 1 else None, piles_of(experiment.rules)
    yield Text(f"Cards left: {tally.mean_left:.2f} on average, give or take {tally.sd_left:.2f} (standard deviation)")
    if is_comparable(experiment) and (chance := no_discard_chance(experiment.rules)):
        yield Text(f"No discard at all: 1 deal in {round(1 / chance):,} (worked out exactly: {float(chance):.15g})")
    yield Text("The share of deals by cards left", "bold")
    yield Histogram(look, tally.cards_left, blog and blog.cards_left)
    if not blog:
        yield _legend(look, "deals by cards left", "", ("█", "●"))
        yield from (_BLANK_LINE, _shares_table(piles, {"Share": tally}, with_counts=True))
        return
    yield _legend(look, "our deals", "the figures of the blog that describes the game", ("█", "●"))
    theirs = DealTally(sum(blog.cards_left.values()), blog.cards_left[0], cards_left=Counter(blog.cards_left))
    columns = {"Our deals": tally, "The blog": theirs, "With its slips": samples[1].tally}
    for part in (_summary_table(columns, theirs), Text(_ABOUT_THE_BLOG), _shares_table(piles, columns)):
        yield from (part, _BLANK_LINE)
    yield _note(f"Source: {blog.source}.")


def _summary_table(columns: dict[str, DealTally], published: DealTally) -> Table:
    def overlap(tally: DealTally) -> str:
        shares = (min(tally.cards_left[left] / tally.deals, deals / published.deals) for left, deals in theirs)
        return "" if tally is published else f"{sum(shares):.0%}"

    theirs, table = published.cards_left.items(), _table_of("", *columns)
    rows = {
        "Wins": rate_text,
        "Cards left, on average": lambda tally: f"{tally.mean_left:.2f}",
        "Overlap with the blog's chart": overlap,
    }
    for name, cell in rows.items():
        table.add_row(name, *(cell(tally) if tally.deals else "-" for tally in columns.values()))
    return table


def _shares_table(piles: PileRules, columns: dict[str, DealTally], with_counts: bool = False) -> Table:
    """The best score comes first. Its rarity is that among the deals of the first column."""
    table = _table_of("Cards left", "This or better", *columns, *["Deals"] * with_counts)
    ours = next(iter(columns.values()))
    scores = {piles.cards_left_by_win, *(left for tally in columns.values() for left in tally.cards_left)}
    for left in sorted(scores, key=piles.short_of_goal):
        share = deals_as_good(piles, ours.cards_left, left) / ours.deals
        rarity = "none seen" if not share else f"1 in {one_in(share)}" if share <= 0.1 else f"{floor(share * 100)}%"
        counts = [f"{ours.cards_left[left]:,}"] * with_counts
        table.add_row(str(left), rarity, *(_share_text(tally, left) for tally in columns.values()), *counts)
    return table


def _share_text(tally: DealTally, left: int) -> str:
    if not tally.cards_left[left]:
        return "none seen"
    share = tally.cards_left[left] / tally.deals
    return f"{share:.3%}" if share >= 0.00001 else "< 0.001%"
