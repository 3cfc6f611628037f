"""bozo odds"""

import argparse
import json
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from math import inf
from pathlib import Path
from time import monotonic

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from core.dealing import Shuffle, parse_deal, parse_shuffle
from core.errors import BadInputError, quoted
from core.lab.checkpoint import Checkpoint, CheckpointError
from core.lab.experiment import DEFAULT_NODES, QUICK_NODES, Experiment, Sample
from core.lab.pools import dask_pool, local_pool
from core.lab.runner import RunError, run, share_done
from core.lab.studies import USUAL_SWEEP, rate_study, sweep_study, usual_deals
from core.solver import Budget
from core.solver.result import DEFAULT_MEMORY_MB
from core.text.words import numbered
from tui.charts import ChartLook
from tui.cli import inputs, stopped_by
from tui.cli.output import NOT_DONE, complain
from tui.odds.records import rate_record, record, write_csv
from tui.odds.reports import interval_text, literature_report, rate_report, rate_text, sweep_report

_MOST_DEALS = 10**18
_LITERATURE_SECONDS = 10.0
_WIDEST = 100
_SAVE_SECONDS = 1.0
# Where standard error is a log and not a terminal, progress is a line this often.
_LOG_SECONDS = 30.0
_BAR_STEPS = 10**9


def add_odds_arguments(parser: argparse.ArgumentParser) -> None:
    count = inputs.whole_number(1, _MOST_DEALS)
    inputs.add_game(parser, optional=True)
    for_scripts = parser.add_mutually_exclusive_group()
    for_scripts.add_argument("--json", action="store_true", help="print JSON")
    for_scripts.add_argument("--csv", action="store_true", help="print CSV")

    add = parser.add_argument_group("the deals").add_argument
    add("--deals", metavar="N", type=count, help="default 1,000, or 1,000,000 for a game without choices")
    add("--first", metavar="ID", default="1", help="the first deal: 1 (the default), or such as ms:1 or pysol:1")
    add("--shuffle", metavar="HOW", help="random (the default), none, riffle:K or overhand:K")
    add("--start", metavar="DECK", default="ordered", help="ordered (the default), reversed or gathered")

    add = parser.add_argument_group("other experiments").add_argument
    add("--fair", action="store_true", help="follow the advice that does not peek, with no undo")
    add("--sweep", metavar="HOW", help="compare the results of 1 to K shuffles: riffle[:K] or overhand[:K]")
    add("--literature", action="store_true", help="compare every published rate, or that of GAME, with ours")

    add = parser.add_argument_group("limits for each deal").add_argument
    nodes = f"default {DEFAULT_NODES:,} ({QUICK_NODES:,} with --literature); the same counts on any machine"
    nodes += ". With --fair, for each decision"
    add("--nodes", metavar="N", type=count, help=nodes)
    add("--time-limit", metavar="SECONDS", type=inputs.seconds, help="in place of the default node limit")
    memory = "for each job; default %(default)s"
    add("--memory", metavar="MB", type=inputs.megabytes, default=DEFAULT_MEMORY_MB, help=memory)

    add = parser.add_argument_group("the run").add_argument
    add("--jobs", metavar="N", type=inputs.whole_number(1, 1024), help="processes to use; default one for each core")
    stop = f"stop each game or step after this long; {_LITERATURE_SECONDS:g} for --literature without --deals"
    add("--cpu-limit", metavar="SECONDS", type=inputs.seconds, help=stop)
    add("--checkpoint", metavar="FILE", type=Path, help="save progress here, and resume from it")
    add("--scheduler", metavar="ADDRESS", help="use the Dask cluster at this address")
    parser.epilog = """\
examples:
  bozo odds bozo                                  the 2005 experiment, three ways
  bozo odds golf --deals 10000 --json
  bozo odds klondike --fair --deals 100           how often can it be won without peeking?
  bozo odds canfield --shuffle riffle:3 --start gathered
  bozo odds trigon --sweep riffle:10              how much does shuffling matter?
  bozo odds --literature                          our rates beside the published ones
  bozo odds klondike --deals 1000000 --checkpoint klondike.json

Ctrl+C prints what is known so far."""


def run_odds(args: argparse.Namespace) -> int:
    samples = _samples(args)
    status = _play_samples(samples, args)
    _print(samples, args)
    return status


def _samples(args: argparse.Namespace) -> list[Sample]:
    start = args.start.strip().lower()
    if start not in ("ordered", "reversed", "gathered"):
        raise BadInputError(f"{quoted(args.start)} is not a deck to start from; use ordered, reversed or gathered")
    shuffle = "random" if args.shuffle is None else args.shuffle
    if args.sweep is not None:
        if args.shuffle is not None:
            raise BadInputError("--sweep chooses the shuffles, so it cannot go with --shuffle")
        shuffle = str(_swept_shuffle(args.sweep))
    gathered = start == "gathered"
    first = parse_deal(args.first, shuffle, "ordered" if gathered else start)
    usual_nodes = QUICK_NODES if args.literature else DEFAULT_NODES
    budget = Budget(args.time_limit, args.nodes or (None if args.time_limit else usual_nodes), args.memory)
    rules = inputs.optional_game(args)
    if args.literature:
        if args.fair:
            raise BadInputError("published rates are for a player who sees every card: --literature takes no --fair")
        if first.shuffle != Shuffle() or gathered:
            raise BadInputError("published rates are for random deals: --literature takes no shuffle or gathered deck")
        if rules and not rules.published:
            raise BadInputError(f"{rules.name} has no published win rate")
        games = [rules] if rules else [game for game in inputs.catalogue().games() if game.published]
        return [Sample(Experiment(game, first, budget=budget), args.deals or 1_000_000) for game in games]
    if rules is None:
        raise BadInputError("name a GAME, as in `bozo odds klondike`, or ask for --literature")
    study = rate_study if args.sweep is None else sweep_study
    fair = args.fair and rules.has_choices
    experiment = Experiment(rules, first, gathered, replace(budget, nodes=args.nodes) if fair else budget, fair=fair)
    return [Sample(each, args.deals or usual_deals(rules)) for each in study(experiment)]


def _swept_shuffle(text: str) -> Shuffle:
    kind = text.strip().lower()
    if kind in USUAL_SWEEP:
        return Shuffle(kind, USUAL_SWEEP[kind])
    if not kind.startswith(tuple(USUAL_SWEEP)) or not (shuffle := parse_shuffle(text)).times:
        raise BadInputError(f"cannot sweep {quoted(text)}; use riffle or overhand, with :K to go from 1 to K shuffles")
    return shuffle


def _print(samples: Sequence[Sample], args: argparse.Namespace) -> None:
    several = args.literature or args.sweep is not None
    if args.json:
        print(json.dumps([*map(record, samples)] if several else rate_record(samples)))
    elif args.csv:
        write_csv(samples, sys.stdout)
    else:
        console = Console(highlight=False)
        console.width = min(console.width, _WIDEST)
        report = literature_report if args.literature else sweep_report if several else rate_report
        with console.capture() as captured:
            console.print(report(samples, ChartLook(ascii_only=console.options.ascii_only)))
        print("\n".join(line.rstrip() for line in captured.get().splitlines()))


def _play_samples(samples: Sequence[Sample], args: argparse.Namespace) -> int:
    """Play the samples as far as they go, and return the exit status."""
    saver = _CheckpointSaver(Checkpoint(args.checkpoint, samples)) if args.checkpoint else None
    if resumed := _deals_played(samples):
        complain(f"resuming from {args.checkpoint}, which holds {_deals_text(resumed)}")
    cpu_limit = args.cpu_limit or (_LITERATURE_SECONDS if args.literature and not args.deals else inf)
    status, reason = 0, ""
    pool_in_use = local_pool(args.jobs) if args.scheduler is None else dask_pool(args.scheduler, args.jobs)
    with pool_in_use as pool, _noting_signals() as signals, _ProgressBar(samples, cpu_limit) as progress:
        if pool.advice:
            complain(pool.advice)
        try:
            for _ in run(samples, pool, cpu_limit):
                progress.show()
                if saver:
                    saver.save_if_due()
                if signals:
                    break
        except RunError as error:
            status, reason = NOT_DONE, str(error)
        if saver:
            saver.save()
    if signals:
        status, reason = stopped_by(signals[0]), "interrupted"
    if reason:
        complain(f"{reason}; the result covers {_deals_text(_deals_played(samples))}")
    return status


def _deals_played(samples: Sequence[Sample]) -> int:
    return sum(sample.tally.deals for sample in samples if not sample.experiment.reconstruction)


def _deals_text(count: int) -> str:
    return numbered(count, "deal", commas=True)


@contextmanager
def _noting_signals() -> Iterator[list[int]]:
    """SIGINT and SIGTERM are added to a list instead of raised, so that neither leaves a tally half updated."""
    noted: list[int] = []
    numbers = (signal.SIGINT, signal.SIGTERM)
    before = {number: signal.signal(number, lambda number, _: noted.append(number)) for number in numbers}
    try:
        yield noted
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


class _CheckpointSaver:
    """Resumes from a checkpoint and keeps it current. A failed save is an error at the start, and later a warning."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        if dropped := checkpoint.resume():
            cause = "the coach has changed" if checkpoint.samples[0].experiment.fair else "a fault has been fixed"
            complain(f"{_deals_text(dropped)} in {checkpoint.path} will be played again, as {cause}")
        checkpoint.save()
        self.checkpoint = checkpoint
        self.saved_at = monotonic()
        self.failing = False

    def save_if_due(self) -> None:
        if monotonic() - self.saved_at >= _SAVE_SECONDS:
            self.save()

    def save(self) -> None:
        try:
            self.checkpoint.save()
            self.failing = False
        except CheckpointError as error:
            if not self.failing:
                complain(error)
            self.failing = True
        self.saved_at = monotonic()


class _ProgressBar(Progress):
    def __init__(self, samples: Sequence[Sample], cpu_limit: float) -> None:
        console = Console(stderr=True)
        columns = (BarColumn(20), TaskProgressColumn(), TimeRemainingColumn(), TextColumn("{task.description}"))
        super().__init__(
            *columns, console=console, transient=True, refresh_per_second=5, disable=not console.is_interactive
        )
        self.samples, self.cpu_limit = samples, cpu_limit
        self.bar = self.add_task("", total=_BAR_STEPS, completed=int(share_done(samples, cpu_limit) * _BAR_STEPS))
        self.logged_at = monotonic()

    def show(self) -> None:
        done, tally = share_done(self.samples, self.cpu_limit), self.samples[0].tally
        words = _deals_text(_deals_played(self.samples))
        if tally.deals == _deals_played(self.samples) > 0:
            words += f": {rate_text(tally)} ({interval_text(tally)})"
        self.update(self.bar, completed=done * _BAR_STEPS, description=words)
        if self.disable and monotonic() - self.logged_at >= _LOG_SECONDS:
            complain(f"{done:.0%} done, {words}")
            self.logged_at = monotonic()
