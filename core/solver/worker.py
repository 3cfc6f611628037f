"""Runs long jobs in a process of their own, which can be killed and never outlives its parent.

It is a plain subprocess, because `multiprocessing` cannot start inside a Textual app. Requests go down its standard
input and replies come up its standard output. Both ends are this program, so the messages are pickles.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from enum import Enum, auto
from queue import SimpleQueue
from threading import RLock, Thread
from time import monotonic
from typing import IO, Any, NamedTuple, TypeAlias, TypeVar

LOWEST_PRIORITY = 19
# How much lower an ordinary worker's priority is than its parent's, so that a search never holds up the table.
_YIELDING = 10
_PROGRESS_SECONDS = 0.2

Value = TypeVar("Value")
Progress = TypeVar("Progress")
# Work that is done in slices. After each it yields a count of what it has done, and there it can be dropped.
Job: TypeAlias = Generator[int, None, Value]


class WorkerLostError(Exception):
    """The process ended before it answered. The next job starts another."""


class _Reply(Enum):
    PROGRESS = auto()
    DONE = auto()
    FAILED = auto()


# The number of a job, its function and the arguments. With no function, it only stops the current job.
_Request: TypeAlias = tuple[int, Callable[..., Generator[Any, None, Any]] | None, tuple[object, ...]]


class _Pending(NamedTuple):
    number: int
    future: Future[Any]
    on_progress: Callable[[Any], object] | None


class Worker:
    """One process that does one job at a time. It starts when it is first needed, and sleeps between jobs."""

    def __init__(self, low_priority: bool = False) -> None:
        self._low_priority = low_priority
        self._lock = RLock()
        self._process: subprocess.Popen[bytes] | None = None
        self._pending: _Pending | None = None
        self._jobs_begun = 0

    @property
    def pid(self) -> int | None:
        process = self._process
        return process.pid if process else None

    def submit(
        self,
        job: Callable[..., Generator[Progress, None, Value]],
        *arguments: object,
        on_progress: Callable[[Progress], object] | None = None,
    ) -> Future[Value]:
        """Run `job(*arguments)` in place of the current job, whose future is cancelled.

        Cancelling the future stops the job after its current slice. A few times a second, `on_progress` is called on
        another thread with what the job last yielded.
        """
        future: Future[Value] = Future()
        with self._lock:
            self._cancel_pending()
            self._jobs_begun += 1
            if self._process is None:
                try:
                    self._process = _spawn(self._low_priority)
                except OSError as error:
                    future.set_exception(WorkerLostError(f"it could not start: {error.strerror}"))
                    return future
                Thread(target=self._read_replies, args=(self._process,), name="solver replies", daemon=True).start()
            self._pending = _Pending(self._jobs_begun, future, on_progress)
            self._request((self._jobs_begun, job, arguments))
        future.add_done_callback(self._job_ended)
        return future

    def close(self) -> None:
        """Kill the process without waiting for it. A later job starts another."""
        with self._lock:
            process, self._process = self._process, None
            self._cancel_pending()
        if process:
            process.kill()

    def _cancel_pending(self) -> None:
        if self._pending:
            self._pending.future.cancel()

    def _job_ended(self, future: Future[Any]) -> None:
        with self._lock:
            if self._pending and self._pending.future is future:
                if future.cancelled():
                    self._request((self._pending.number, None, ()))
                self._pending = None

    def _request(self, request: _Request) -> None:
        # A broken pipe means that the process has died, which the reading thread is about to report.
        with suppress(OSError):
            if self._process and self._process.stdin:
                _send(self._process.stdin, request)

    def _read_replies(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdout
        reason, pending = "it was stopped", None
        for number, reply, value in _received(process.stdout):
            if reply is _Reply.FAILED:
                reason = value
                break
            self._deliver(number, reply, value)
        with self._lock:
            if self._process is process:
                pending, self._process = self._pending, None
        if pending:
            with suppress(InvalidStateError):
                pending.future.set_exception(WorkerLostError(reason))
        # Leaving the block closes the pipes and reaps the process.
        with suppress(OSError), process:
            process.kill()

    def _deliver(self, number: int, reply: _Reply, value: object) -> None:
        pending = self._pending
        if pending is None or pending.number != number:
            return
        if reply is _Reply.DONE:
            with suppress(InvalidStateError):
                pending.future.set_result(value)
        elif pending.on_progress:
            pending.on_progress(value)


def _spawn(low_priority: bool) -> subprocess.Popen[bytes]:
    """A process that imports exactly what this one does, outside the group that Ctrl+C interrupts."""
    command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]
    shared: dict[str, Any] = {
        "stdin": subprocess.PIPE,
        "stdout": subprocess.PIPE,
        "stderr": subprocess.DEVNULL,
        "env": {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
    }
    if sys.platform == "win32":
        priority = subprocess.IDLE_PRIORITY_CLASS if low_priority else subprocess.BELOW_NORMAL_PRIORITY_CLASS
        return subprocess.Popen(command, creationflags=subprocess.CREATE_NEW_PROCESS_GROUP | priority, **shared)
    process = subprocess.Popen(command, process_group=0, **shared)
    with suppress(OSError):
        niceness = LOWEST_PRIORITY if low_priority else os.getpriority(os.PRIO_PROCESS, 0) + _YIELDING
        os.setpriority(os.PRIO_PROCESS, process.pid, niceness)
    return process


def _send(stream: IO[bytes], message: object) -> None:
    stream.write(pickle.dumps(message))
    stream.flush()


def _received(stream: IO[bytes]) -> Iterator[Any]:
    """The messages on a stream, until its other end is gone."""
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            yield pickle.load(stream)


def serve() -> None:
    """The main loop of the worker's own process."""
    incoming, replies = _take_over_pipes()
    requests: SimpleQueue[_Request] = SimpleQueue()
    Thread(target=_listen, args=(incoming, requests), daemon=True).start()
    try:
        while True:
            number, job, arguments = requests.get()
            if job is not None:
                _work(number, job(*arguments), requests, replies)
    except Exception as error:
        reason = "it ran out of memory" if isinstance(error, MemoryError) else f"it failed with {error!r}"
        _send(replies, (number, _Reply.FAILED, reason))
    finally:
        # After a failure nothing in this process can be trusted; the parent starts another.
        os._exit(1)


def _listen(pipe: IO[bytes], requests: SimpleQueue[_Request]) -> None:
    """The pipe closes however the parent ends, even by SIGKILL, and this process ends with it."""
    try:
        for request in _received(pipe):
            requests.put(request)
    finally:
        os._exit(0)


def _work(number: int, job: Generator[Any, None, Any], requests: SimpleQueue[_Request], replies: IO[bytes]) -> None:
    """Run a job until it ends or another request arrives."""
    reported = monotonic()
    while requests.empty():
        try:
            progress = next(job)
        except StopIteration as end:
            _send(replies, (number, _Reply.DONE, end.value))
            return
        if monotonic() - reported >= _PROGRESS_SECONDS:
            _send(replies, (number, _Reply.PROGRESS, progress))
            reported = monotonic()


def _take_over_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Standard input and output, moved to where no library and no further child finds them.

    On Windows, a thread that waits on standard input blocks whatever else touches that pipe, as a starting Python does
    (python/cpython issue 78961). And the parent sees the output close only if no grandchild has inherited it.
    """
    # Never closed: on Windows that too would wait for the reading thread.
    incoming, outgoing = os.fdopen(os.dup(0), "rb", closefd=False), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for standard in (0, 1):
        os.dup2(nowhere, standard)
    os.close(nowhere)
    return incoming, outgoing
