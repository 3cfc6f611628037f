from concurrent.futures import Future

import pytest

from core.coach import jobs
from core.solver.worker import Worker
from tests.support.coaching import Table
from tests.support.priority import solver_at_full_priority  # noqa: F401


@pytest.fixture
def asked(monkeypatch):
    """Runs each job in this process, which is quicker than starting another, and lists it with its arguments."""
    submitted = []

    def submit(worker, job, *arguments, on_progress=None):
        submitted.append((job, *arguments))
        future = Future()
        future.set_result(jobs.finish(job(*arguments)))
        return future

    monkeypatch.setattr(Worker, "submit", submit)
    yield submitted
    jobs.finish(jobs.forget())


@pytest.fixture
async def table_with_worker():
    """Opens tables whose jobs run in real processes, and closes those afterwards."""
    opened = []

    def open_table(*arguments, **settings):
        opened.append(Table(*arguments, **settings))
        return opened[-1]

    yield open_table
    for one in opened:
        one.coach.close()


@pytest.fixture
def table(asked, table_with_worker):
    return table_with_worker
