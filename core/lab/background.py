"""Runs samples for a Textual app, which cannot use `multiprocessing` itself. A `Worker` holds the pool for it."""

import asyncio
from collections.abc import AsyncGenerator, Generator, Sequence
from queue import SimpleQueue

from core.lab.experiment import DealTally, Sample
from core.lab.pools import local_pool
from core.lab.runner import RunError, run
from core.solver.worker import Worker, WorkerLostError


async def run_in_background(samples: Sequence[Sample]) -> AsyncGenerator[None, None]:
    """Fill the samples, and yield whenever their tallies have changed. Closing or cancelling it stops the work."""
    # None follows the last report, however the job ends.
    reports: SimpleQueue[list[DealTally] | None] = SimpleQueue()
    worker = Worker()
    try:
        final = worker.submit(_fill, samples, on_progress=reports.put)
        final.add_done_callback(lambda _: reports.put(None))
        while True:
            report = await asyncio.to_thread(reports.get)
            if report != [sample.tally for sample in samples]:
                for sample, tally in zip(samples, report or final.result(), strict=True):
                    sample.tally = tally
                yield
            if report is None:
                return
    except WorkerLostError:
        raise RunError("the workers stopped before the end") from None
    finally:
        worker.close()


def _fill(samples: Sequence[Sample]) -> Generator[list[DealTally], None, list[DealTally]]:
    with local_pool() as pool:
        for _ in run(samples, pool):
            yield [sample.tally for sample in samples]
    return [sample.tally for sample in samples]
