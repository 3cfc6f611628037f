"""Where ranges of deals are played: in local processes, or on a Dask cluster."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from importlib import import_module
from multiprocessing.connection import Connection
from threading import Thread
from typing import Any, NamedTuple, TypeVar

from core.errors import BadInputError, quoted
from core.lab.cluster import Cluster

_CONNECT_SECONDS = 10
_MOST_ON_WINDOWS = 61
_SPAWN = multiprocessing.get_context("spawn")

_Value = TypeVar("_Value")


class Pool(NamedTuple):
    executor: Executor
    # How many ranges it can play at once just now.
    workers: Callable[[], int]
    # Whether a range failed only because its worker died, so that it is worth playing again.
    is_lost_worker: Callable[[BaseException], bool] = lambda error: isinstance(error, BrokenExecutor)
    # Advice to show the user, if the pool is set up badly.
    advice: str = ""


class _LocalExecutor(Executor):
    """A pool of processes that replaces itself. A `ProcessPoolExecutor` is useless once any of its own has died."""

    def __init__(self, count: int, lifeline: Connection) -> None:
        self._count, self._lifeline = count, lifeline
        self._start()

    def _start(self) -> None:
        self._processes = ProcessPoolExecutor(self._count, _SPAWN, _start_worker, (self._lifeline,))
        # Ctrl+C reaches the whole process group. Workers inherit the mask, so it cannot catch one starting up.
        with _interrupts_held_back():
            for _ in range(self._count):
                self._processes.submit(int)

    def submit(self, function: Callable[..., _Value], /, *arguments: Any, **named: Any) -> Future[_Value]:
        try:
            return self._processes.submit(function, *arguments, **named)
        except BrokenExecutor:
            self._processes.shutdown()
            self._start()
            return self._processes.submit(function, *arguments, **named)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._processes.shutdown(wait, cancel_futures=cancel_futures)


@contextmanager
def local_pool(jobs: int | None = None) -> Iterator[Pool]:
    """A process for each core. They end at once when the block is left or this process dies, even in mid-deal."""
    count = jobs or (len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1)
    if os.name == "nt":
        count = min(count, _MOST_ON_WINDOWS)
    # Nothing is ever sent down this pipe. Each worker waits on it, and exits when our end closes.
    lifeline, held_end = _SPAWN.Pipe(duplex=False)
    with lifeline, _LocalExecutor(count, lifeline) as executor, held_end:
        yield Pool(executor, lambda: count)


@contextmanager
def _interrupts_held_back() -> Iterator[None]:
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker(lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_exit_when_cut, args=(lifeline,), daemon=True).start()


def _exit_when_cut(lifeline: Connection) -> None:
    with suppress(EOFError, OSError):
        lifeline.recv()
    os._exit(0)


@contextmanager
def dask_pool(address: str, jobs: int | None = None) -> Iterator[Pool]:
    """An existing cluster. Workers may join and leave at any time."""
    if not address.strip():
        raise BadInputError("--scheduler needs an address, such as tcp://127.0.0.1:8786")
    try:
        distributed = import_module("distributed")
    except ImportError:
        raise BadInputError("--scheduler needs Dask: install bozo-solitaire with its 'dask' extra") from None
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BadInputError(f"cannot reach a Dask scheduler at {quoted(address)}: {error}") from None

    with client:
        cluster = Cluster(client)
        yield Pool(cluster, lambda: jobs or cluster.cores(), cluster.is_lost_worker, cluster.check())
