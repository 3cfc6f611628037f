"""Figures and short sentences that several reports share."""

from math import ceil, floor, log10

from core.errors import printable
from core.intervals import Interval
from core.lab.experiment import CHAIN_DEALS, DealTally, Experiment
from core.lab.rarity import one_in
from core.rules import Published
from core.text.words import numbered


def _decimals(interval: Interval) -> int:
    """Enough decimals of a percentage to show two figures of the interval's width."""
    return max(1 - floor(log10((interval.high - interval.low) * 100)), 1)


def rate_text(tally: DealTally) -> str:
    """The win rate. A sample with no win shows a bound, since it cannot show that the rate is zero."""
    if tally.deals == tally.unknown:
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


def estimate_sentence(tally: DealTally, verb: str = "Winnable") -> str:
    if tally.deals == tally.unknown:
        return "No deal is decided yet."
    if not tally.won and tally.interval().high < 0.1:
        bound = one_in(tally.interval().high, down=True)
        return f"No win seen: the rate is under 1 in {bound}, with 95% confidence."
    return f"{verb}: {rate_text(tally)} (95% interval {interval_text(tally)})"


def published_text(published: Published, margin: bool = True) -> str:
    spread = f" (+/- {_figure(published.margin)})" if margin and published.margin else ""
    return f"{_figure(published.rate)}%{spread}"


def _figure(number: float) -> str:
    return f"{number:.5f}".rstrip("0").rstrip(".")


def heading(experiment: Experiment, deals: int) -> str:
    shuffle = experiment.shuffle
    how = "fully shuffled"
    if shuffle.kind == "none":
        how = f"the {experiment.start} deck, not shuffled"
    elif shuffle.kind != "random":
        how = f"{numbered(shuffle.times, shuffle_noun(shuffle.kind), commas=True)} of the {experiment.start} deck"
    sample = f"{numbered(deals, 'deal', commas=True)} from {experiment.first.id}"
    return f"{printable(experiment.rules.name)}: {sample}, {how}"


def shuffle_noun(kind: str) -> str:
    return "riffle" if kind == "riffle" else "overhand shuffle"


def solver_note(experiment: Experiment) -> str:
    budget = experiment.budget
    limits = [numbered(budget.nodes, "node", commas=True)] if budget.nodes else []
    limits += [f"{budget.seconds:g} s"] if budget.seconds else []
    return (
        f"The solver sees every card and has {' or '.join(limits)} a deal. "
        "Unknown deals count as lost at the low end of an interval and as won at the high end."
    )


FAIR_NOTE = "The fair player sees only what a person would, starts with the stock unseen, and never undoes."
CHAIN_NOTE = (
    "Gathered deals are not independent: each is shuffled from the cards of the one before. "
    f"They run in separate chains of {CHAIN_DEALS}, and intervals come from the spread between chains."
)
