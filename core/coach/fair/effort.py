"""Work is counted in nodes, so that an answer is the same on every machine."""

from collections.abc import Callable
from math import inf
from time import monotonic
from typing import TypeVar

from core.solver import COMPILED, Budget
from core.solver.worker.messages import Job

Value = TypeVar("Value")

_INTERPRETED_SLOWNESS = 40


def scaled(nodes: int) -> int:
    """The usual effort for this build."""
    return nodes if COMPILED else max(nodes // _INTERPRETED_SLOWNESS, 1)


def in_time(budget: Budget) -> Callable[[], bool]:
    """Says whether the budget's time, counted from now, has yet to run out."""
    deadline = monotonic() + (budget.seconds or inf)
    return lambda: monotonic() < deadline


def finish(job: Job[Value]) -> Value:
    """Run a job here and now."""
    try:
        while True:
            next(job)
    except StopIteration as end:
        value: Value = end.value
        return value
