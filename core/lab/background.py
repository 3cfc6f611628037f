"""Runs samples for a program that must stay responsive and cannot use multiprocessing, as a Textual app cannot.

The program starts this module as a plain subprocess, which runs the pool. The workers end when it does.
"""

import asyncio
import os
import pickle
import sys
from collections.abc import AsyncGenerator, Sequence
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen
from threading import Thread
from time import monotonic
from typing import IO

import core
from core.lab.experiment import Sample
from core.lab.pools import local_pool
from core.lab.runner import RunError, run
from core.solver.worker.pipes import take_over_pipes

_REPORT_SECONDS = 0.3


async def run_in_background(samples: Sequence[Sample], jobs: int | None = None) -> AsyncGenerator[None, None]:
    """Fill the samples, and yield whenever their tallies have changed. Closing or cancelling it stops the work."""
    # The folder of this very package comes first, whatever the current folder holds.
    home = Path(core.__file__).parents[1]
    try:
        process = Popen([sys.executable, "-m", __name__], stdin=PIPE, stdout=PIPE, stderr=DEVNULL, cwd=home)
    except OSError as error:
        raise RunError(f"the workers did not start: {error.strerror}") from None
    assert process.stdin is not None and process.stdout is not None
    try:
        await asyncio.to_thread(_send, process.stdin, (samples, jobs))
        while tallies := await asyncio.to_thread(pickle.load, process.stdout):
            for sample, tally in zip(samples, tallies, strict=True):
                sample.tally = tally
            yield
    except (OSError, EOFError, pickle.UnpicklingError):
        raise RunError("the workers stopped before the end") from None
    finally:
        process.kill()
        Thread(target=_reap, args=(process,), daemon=True).start()


def _reap(process: Popen[bytes]) -> None:
    with suppress(OSError), process:
        pass


def _send(stream: IO[bytes], message: object) -> None:
    pickle.dump(message, stream)
    stream.flush()


def _exit_with_parent(pipe: IO[bytes]) -> None:
    os.read(pipe.fileno(), 1)
    os._exit(0)


def _serve() -> None:
    """Reads the samples, writes their tallies as they grow, and writes an empty list at the end."""
    pipe, output = take_over_pipes()
    samples, jobs = pickle.load(pipe)
    Thread(target=_exit_with_parent, args=(pipe,), daemon=True).start()
    reported = [sample.tally for sample in samples]
    due = 0.0
    with local_pool(jobs) as pool:
        for _ in run(samples, pool):
            tallies = [sample.tally for sample in samples]
            if monotonic() >= due and tallies != reported:
                _send(output, tallies)
                reported, due = tallies, monotonic() + _REPORT_SECONDS
    _send(output, [sample.tally for sample in samples])
    _send(output, [])


if __name__ == "__main__":
    _serve()
