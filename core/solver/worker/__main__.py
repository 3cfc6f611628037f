"""The worker's side: requests on standard input, replies on standard output."""

import os
import threading
from queue import SimpleQueue
from time import monotonic
from typing import IO, Any

from core.solver.worker.messages import Job, News, Reply, Request, receive, send
from core.solver.worker.pipes import take_over_pipes

PROGRESS_SECONDS = 0.2


def listen(pipe: IO[bytes], requests: SimpleQueue[Request]) -> None:
    """The pipe closes however the parent ends, even by SIGKILL, and this process ends with it."""
    try:
        for request in receive(pipe):
            requests.put(request)
    finally:
        os._exit(0)


def work(ticket: int, job: Job[Any], requests: SimpleQueue[Request], replies: IO[bytes]) -> None:
    reported = monotonic()
    while requests.empty():
        try:
            progress = next(job)
        except StopIteration as end:
            send(replies, Reply(ticket, News.DONE, end.value))
            return
        if monotonic() - reported >= PROGRESS_SECONDS:
            send(replies, Reply(ticket, News.PROGRESS, progress))
            reported = monotonic()


def serve() -> None:
    pipe, replies = take_over_pipes()
    requests: SimpleQueue[Request] = SimpleQueue()
    threading.Thread(target=listen, args=(pipe, requests), daemon=True).start()
    try:
        while True:
            ticket, job, arguments = requests.get()
            if job is not None:
                work(ticket, job(*arguments), requests, replies)
    except Exception as error:
        reason = "it ran out of memory" if isinstance(error, MemoryError) else f"it failed with {error!r}"
        send(replies, Reply(ticket, News.FAILED, reason))
    finally:
        # After a failure nothing in this process can be trusted; the parent starts another.
        os._exit(1)


if __name__ == "__main__":
    serve()
