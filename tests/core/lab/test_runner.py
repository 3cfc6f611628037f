import json
from concurrent.futures import BrokenExecutor, Executor, Future
from dataclasses import replace
from itertools import accumulate

import pytest

from core.dealing import Deal, Shuffle, parse_deal
from core.errors import BadInputError
from core.lab import run_experiment, runner
from core.lab.background import run_in_background
from core.lab.checkpoint import Checkpoint, CheckpointError
from core.lab.experiment import DealTally, Experiment, Sample
from core.lab.playing import play_range
from core.lab.pools import Pool
from core.lab.runner import RunError, run
from core.lab.studies import sweep_study
from core.rules import built_in
from core.solver import Budget
from tests.support.lab import fill_in_threads

CHAINS = Experiment(built_in("one-handed"), Deal(5, shuffle=Shuffle("riffle", 1)), gathered=True)
STARVED = Experiment(built_in("ali-baba"), budget=Budget(nodes=150))
NAMED_PILES = Experiment(built_in("terrace"), budget=Budget(nodes=10))
CLOCK = Experiment(built_in("clock"))


class Stalling(Executor):
    """Answers every range at once and at a second a deal, but for the first."""

    def __init__(self):
        self.futures = []

    def submit(self, function, experiment, offset, deals, seconds):
        self.futures.append(Future())
        if offset:
            self.futures[-1].set_result(DealTally(deals, cpu_seconds=deals))
        return self.futures[-1]


def test_wolters_first_thousand_trigon_deals():
    tally = run_experiment(Experiment(built_in("trigon"), parse_deal("politaire:0")), deals=1000)
    assert (tally.won, tally.unknown) == (177, 0)


@pytest.mark.parametrize(("deals", "cause"), [(0, "at least one deal"), (-3, "at least one deal"), (2**64, "deal")])
def test_an_impossible_number_of_deals_is_refused(deals, cause):
    with pytest.raises(BadInputError, match=cause):
        run_experiment(CLOCK, deals)


async def test_a_run_in_the_background_fills_the_samples():
    samples = [Sample(CLOCK, 500), Sample(CHAINS, 40)]
    assert [None async for _ in run_in_background(samples)]
    assert [sample.tally for sample in samples] == [run_experiment(CLOCK, 500), run_experiment(CHAINS, 40)]


@pytest.mark.parametrize(("experiment", "deals"), [(CHAINS, 510), (STARVED, 100), (CLOCK, 3001)])
def test_how_the_deals_are_split_changes_nothing(experiment, deals):
    whole = play_range(experiment, 0, deals)
    assert whole.deals == deals
    for threads in (1, 5):
        assert fill_in_threads([Sample(experiment, deals)], threads)[0].tally == whole


def test_a_slow_range_holds_back_the_estimate_and_bounds_what_waits(monkeypatch):
    monkeypatch.setattr(runner, "_POLL_SECONDS", 0)
    executor, sample = Stalling(), Sample(CLOCK, 10**9)
    steps = run([sample], Pool(executor, lambda: 1))
    for _ in range(1000):
        next(steps)
    assert sample.tally.deals == 0
    assert len(executor.futures) == 201
    executor.futures[0].set_result(DealTally(1, won=1))
    next(steps)
    assert (sample.tally.deals, sample.tally.won) == (201, 1)


def test_a_failure_in_a_worker_is_reported():
    executor = Stalling()
    steps = run([Sample(CLOCK, 10)], Pool(executor, lambda: 1))
    next(steps)
    executor.futures[0].set_exception(ModuleNotFoundError("No module named 'core'"))
    with pytest.raises(RunError, match="No module named 'core'"):
        next(steps)


def test_a_cpu_limit_ends_a_sample_at_a_whole_number_of_first_deals():
    (sample,) = fill_in_threads([Sample(CLOCK, 10**15)], cpu_seconds=0.05)
    assert sample.tally == play_range(CLOCK, 0, sample.tally.deals)
    assert sample.tally.deals > 0


@pytest.mark.parametrize("threads", [1, 4])
def test_a_cpu_limit_stops_a_deal_that_would_never_end(threads):
    endless = Experiment(built_in("forty-thieves"), Deal(3), budget=Budget())
    (sample,) = fill_in_threads([Sample(endless, 1)], threads, cpu_seconds=0.05)
    assert sample.tally == DealTally()


class Spending(Executor):
    """Deals cost what `cost` says, and a range stops when its allowance is spent."""

    def __init__(self, cost):
        self.cost, self.spent = cost, 0

    def submit(self, function, experiment, offset, deals, seconds):
        sums = list(accumulate(map(self.cost, range(offset, offset + deals))))
        tally = DealTally(sum(total <= seconds for total in sums), cpu_seconds=min(sums[-1], seconds))
        self.spent += tally.cpu_seconds
        future = Future()
        future.set_result(tally)
        return future


@pytest.mark.parametrize("workers", [1, 2, 16])
@pytest.mark.parametrize("limit", [1, 15, 200])
def test_all_the_workers_together_keep_to_the_cpu_limit_and_use_most_of_it(workers, limit):
    executor, sample = Spending(lambda deal: 9 if deal % 500 == 499 else 0.01), Sample(CLOCK, 10**9)
    for _ in run([sample], Pool(executor, lambda: workers), limit):
        pass
    assert limit / 2 <= executor.spent <= limit * 1.000001
    assert sample.tally.deals >= min(limit * 10, 499)


class Dying(Executor):
    def __init__(self, deaths):
        self.deaths = deaths

    def submit(self, function, experiment, offset, deals, seconds):
        future = Future()
        if offset <= 7 < offset + deals and self.deaths:
            self.deaths -= 1
            future.set_exception(BrokenExecutor())
        else:
            future.set_result(function(experiment, offset, deals))
        return future


def test_the_range_of_a_dead_worker_is_played_again_but_not_for_ever():
    sample = Sample(CLOCK, 100)
    list(run([sample], Pool(Dying(3), lambda: 2)))
    assert sample.tally == play_range(CLOCK, 0, 100)
    with pytest.raises(RunError, match="a worker died each of 4 times"):
        list(run([Sample(CLOCK, 100)], Pool(Dying(4), lambda: 2)))


def test_a_long_sweep_takes_spaced_steps_and_ends_with_random_deals():
    *steps, last = sweep_study(Experiment(CLOCK.rules, Deal(1, shuffle=Shuffle("overhand", 1000)), gathered=True))
    assert [step.shuffle.times for step in steps] == [1, 2, 4, 7, 12, 23, 43, 81, 152, 285, 534, 1000]
    assert all(step.gathered for step in steps)
    assert last == CLOCK


@pytest.mark.parametrize(("experiment", "kept"), [(CHAINS, 40), (STARVED, 50), (CLOCK, 50), (NAMED_PILES, 50)])
def test_a_resumed_run_equals_an_unbroken_one(tmp_path, experiment, kept):
    sample = Sample(experiment, 50)
    checkpoint = Checkpoint(tmp_path / "run", [sample])
    for deals in (40, 50):
        sample.tally = play_range(experiment, 0, deals)
        checkpoint.save()
    longer = [Sample(experiment, 90)]
    Checkpoint(tmp_path / "run", longer).resume()
    assert longer[0].tally.deals == kept
    assert fill_in_threads(longer)[0].tally == play_range(experiment, 0, 90)


FIRST_FORMAT = {
    "bozo_odds_checkpoint": 1,
    "samples": [
        {
            "experiment": {
                **{"rules": {"family": "clock"}, "first": "1", "shuffle": "random"},
                **{"start": "ordered", "reconstruction": False},
            },
            "tally": {"deals": 9, "won": 2, "unknown": 0, "cards_left": [[0, 2], [5, 7]], "chains": [], "cpu_ms": 3},
        }
    ],
}


def test_a_checkpoint_in_the_first_format_resumes(tmp_path):
    (tmp_path / "run").write_text(json.dumps(FIRST_FORMAT))
    sample = Sample(CLOCK, 9)
    Checkpoint(tmp_path / "run", [sample]).resume()
    assert (sample.tally.won, sample.tally.cards_left) == (2, {0: 2, 5: 7})


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"first": "1"', '"first": "2"', "another run: it differs in first"),
        ('"clock"', '"row"', "another run: it differs in rules"),
        ('checkpoint": 1', 'checkpoint": 2', "newer release"),
        (
            '9, "won": 2, "unknown": 0, "cards_left": [[0, 2]',
            '19, "won": 12, "unknown": 0, "cards_left": [[0, 12]',
            "holds 19",
        ),
        ('"won": 2', '"won": 12', "damaged"),
        ('"won": 2', '"won": 2.0', "damaged"),
        ("[5, 7]", "[5, 8]", "damaged"),
        ("[5, 7]", "[500, 7]", "damaged"),
        ("[5, 7]", "5", "damaged"),
        ("[[0, 2], [5, 7]]", "[]", "damaged"),
        ('"chains": []', '"chains": [[9, 2, 0, 1]]', "damaged"),
        ("}]}", "", "damaged"),
        ('{"bozo', "[" * 100_000, "damaged"),
    ],
    ids=lambda value: value[:20],
)
def test_a_checkpoint_that_does_not_fit_is_refused(tmp_path, old, new, cause):
    (tmp_path / "run").write_text(json.dumps(FIRST_FORMAT).replace(old, new))
    with pytest.raises(CheckpointError, match=cause):
        Checkpoint(tmp_path / "run", [Sample(CLOCK, 10)]).resume()


@pytest.mark.parametrize(
    ("rules", "first", "is_kept"),
    [
        (replace(built_in("klondike"), piles=(0,) * 7, face_down="none"), Deal(1), False),
        (built_in("canister"), Deal(1, "pysol"), False),
        (built_in("canister"), Deal(1), True),
        (built_in("klondike"), Deal(1, "pysol"), True),
        (built_in("osmosis"), Deal(1), True),
    ],
    ids=range(5),
)
def test_counts_that_a_fixed_fault_may_have_spoilt_are_dropped_once(tmp_path, rules, first, is_kept):
    def resumed():
        sample = Sample(Experiment(rules, first), 9)
        return Checkpoint(tmp_path / "run", [sample]).resume(), sample.tally.deals

    Checkpoint(tmp_path / "run", [Sample(Experiment(rules, first), 9, DealTally(5, 2))]).save()
    assert resumed() == (0, 5)
    (tmp_path / "run").write_text((tmp_path / "run").read_text().replace(', "revision": 2', ""))
    assert resumed() == ((0, 5) if is_kept else (5, 0))
