"""Joins the worker's threads to the event loop."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from contextvars import copy_context
from typing import Any, TypeVar

from core.solver.worker import Job, Worker

Value = TypeVar("Value")


async def run_job(
    worker: Worker,
    job: Callable[..., Job[Value]],
    *arguments: object,
    on_progress: Callable[[int], object] | None = None,
) -> Value:
    """The job's result. Cancelling the task stops the job, and no progress is reported after that."""
    loop, context = asyncio.get_running_loop(), copy_context()

    def report(count: int) -> None:
        if on_progress and not result.done():
            on_progress(count)

    def hand_over(count: int) -> None:
        # The loop may have closed while the report was on its way.
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(report, count, context=context)

    result = asyncio.wrap_future(worker.submit(job, *arguments, on_progress=hand_over))
    return await result


class OneTask:
    """At most one task: starting another cancels it."""

    def __init__(self) -> None:
        self.current: asyncio.Task[None] | None = None

    @property
    def is_running(self) -> bool:
        return self.current is not None and not self.current.done()

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        self.cancel()
        self.current = asyncio.create_task(work)

    def cancel(self) -> None:
        if self.current:
            self.current.cancel()
        self.current = None
