"""Hands ranges of deals to an executor, and adds up what comes back in the order of the deals."""

from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from math import inf
from typing import NamedTuple

from core.errors import BadInputError
from core.lab.experiment import DealTally, Sample
from core.lab.playing import play_range
from core.lab.pools import Pool

_RANGE_SECONDS = 0.25
# A large cluster needs longer ranges, or handing them out becomes the bottleneck.
_SECONDS_TO_HAND_OUT = 0.02
# For each worker, how many finished ranges may wait behind a slow one. This is what keeps memory flat.
_MOST_WAITING = 200
# Under a limit of processor time, a range gets at least this much of it, or every hard deal would be cut off.
_LEAST_ALLOWANCE_SECONDS = 2.0
# Each worker has a second range waiting, so that it is never idle.
_RANGES_PER_WORKER = 2
_POLL_SECONDS = 0.1
# Deals that have seen this many workers die are most likely the cause.
_MOST_WORKERS_LOST = 3


class RunError(Exception):
    """The workers failed. The tallies so far are still right."""


class Range(NamedTuple):
    """Consecutive deals for one worker, starting `offset` after the first of the experiment."""

    offset: int
    deals: int
    # The processor time that it may take. The allowances of a sample never add up to more than its limit.
    allowance: float = inf
    # It has been tried, and its allowance was too little.
    was_cut: bool = False
    workers_lost: int = 0


class RangeQueue:
    """Cuts one sample into ranges that take about the same time, and puts their tallies back in order."""

    def __init__(self, sample: Sample, cpu_seconds: float) -> None:
        self.sample = sample
        self._limit = cpu_seconds
        self._handed_out = self._timed_deals = sample.tally.deals
        self._timed_seconds = sample.tally.cpu_seconds
        self._running: list[Range] = []
        self._to_repeat: list[Range] = []
        self._waiting: dict[int, DealTally] = {}

    @property
    def committed_seconds(self) -> float:
        """An estimate of the processor time for all the deals handed out so far."""
        return self._handed_out * (self._timed_seconds / self._timed_deals if self._timed_deals else _RANGE_SECONDS)

    @property
    def _spare_seconds(self) -> float:
        if self._limit == inf:
            return inf
        return self._limit - self._timed_seconds - sum(running.allowance for running in self._running)

    def has_range(self, workers: int) -> bool:
        repeat = min(self._to_repeat, default=None)
        if repeat and repeat.was_cut:
            return not self._running and self._spare_seconds > repeat.allowance
        has_deals = self._handed_out < self.sample.wanted and len(self._waiting) < _MOST_WAITING * workers
        return bool(repeat or has_deals) and self._spare_seconds > (_LEAST_ALLOWANCE_SECONDS if self._running else 0)

    def next_range(self, workers: int) -> Range:
        spare = self._spare_seconds
        share = max(spare / (_RANGES_PER_WORKER * workers), min(spare, _LEAST_ALLOWANCE_SECONDS))
        if self._to_repeat:
            self._to_repeat.remove(chosen := min(self._to_repeat))
        else:
            chosen = self._fresh_range(workers, share)
        self._running.append(chosen._replace(allowance=spare if chosen.was_cut else share, was_cut=False))
        return self._running[-1]

    def _fresh_range(self, workers: int, allowance: float) -> Range:
        chain_length, left = self.sample.experiment.chain_length, self.sample.wanted - self._handed_out
        seconds = min(max(_RANGE_SECONDS, workers * _SECONDS_TO_HAND_OUT), allowance)
        # A range has no more deals than have been timed so far, because a few easy deals say little about the rest.
        size = int(self._timed_deals * min(seconds / (self._timed_seconds or seconds), 1))
        size = min(max(min(size, left // workers) // chain_length, 1) * chain_length, left)
        self._handed_out += size
        return Range(self._handed_out - size, size)

    def receive(self, played: Range, tally: DealTally) -> None:
        self._running.remove(played)
        self._timed_deals += tally.deals
        self._timed_seconds += tally.cpu_seconds
        if tally.deals < played.deals:
            rest = Range(played.offset + tally.deals, played.deals - tally.deals, played.allowance, was_cut=True)
            self._to_repeat.append(rest)
        # Easy deals finish first, so counting them out of order would bias the running estimate.
        self._waiting[played.offset] = self._waiting.get(played.offset, DealTally()) + tally
        while self.sample.tally.deals in self._waiting:
            self.sample.tally += self._waiting.pop(self.sample.tally.deals)

    def repeat(self, lost: Range) -> None:
        """Play a range again, as its worker has died."""
        if lost.workers_lost == _MOST_WORKERS_LOST:
            first = self.sample.experiment.deal(lost.offset).id
            raise RunError(
                f"a worker died each of {_MOST_WORKERS_LOST + 1} times that the deals from {first} were played, "
                "perhaps for want of memory"
            )
        self._running.remove(lost)
        self._to_repeat.append(lost._replace(workers_lost=lost.workers_lost + 1))


def run(samples: Sequence[Sample], pool: Pool, cpu_seconds: float = inf) -> Iterator[None]:
    """Fill the samples side by side, each until it is full or has had `cpu_seconds`.

    Yields several times a second. The caller may read the tallies then, or stop.
    """
    queues = [RangeQueue(sample, cpu_seconds) for sample in samples]
    running: dict[Future[DealTally], tuple[RangeQueue, Range]] = {}
    while True:
        try:
            _hand_out(queues, running, pool)
            if not running:
                return
            for future in wait(running, _POLL_SECONDS, FIRST_COMPLETED).done:
                queue, played = running.pop(future)
                if (failure := future.exception()) and pool.is_lost_worker(failure):
                    queue.repeat(played)
                else:
                    queue.receive(played, future.result())
        except RunError:
            raise
        except BadInputError as error:
            raise RunError(str(error)) from None
        except (Exception, CancelledError) as error:
            raise RunError(f"the workers failed: {type(error).__name__}: {error}") from error
        yield


def share_done(samples: Sequence[Sample], cpu_seconds: float = inf) -> float:
    """How far a run has come, from 0 to 1."""
    shares = [max(sample.tally.deals / sample.wanted, sample.tally.cpu_seconds / cpu_seconds) for sample in samples]
    return sum(min(share, 1.0) for share in shares) / len(shares)


def _hand_out(queues: list[RangeQueue], running: dict[Future[DealTally], tuple[RangeQueue, Range]], pool: Pool) -> None:
    workers = pool.workers()
    while len(running) < _RANGES_PER_WORKER * workers:
        ready = [queue for queue in queues if queue.has_range(workers)]
        if not ready:
            return
        queue = min(ready, key=lambda queue: queue.committed_seconds)
        chosen = queue.next_range(workers)
        arguments = queue.sample.experiment, chosen.offset, chosen.deals, chosen.allowance
        running[pool.executor.submit(play_range, *arguments)] = queue, chosen
