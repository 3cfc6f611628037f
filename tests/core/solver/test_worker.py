import os
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from core.solver.worker import Worker, WorkerLostError
from tests.support.jobs import echo, endless, exhaust_memory

LONG = 120
needs_proc = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


@pytest.fixture
def worker():
    worker = Worker()
    yield worker
    worker.close()


def state_of(pid):
    """R running, S asleep, Z dead."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0]
    except OSError:
        return "Z"


def wait_for_state(pid, state):
    deadline = time.monotonic() + LONG
    while state_of(pid) != state:
        assert time.monotonic() < deadline
        time.sleep(0.01)


def start_endless(worker):
    working = threading.Event()
    future = worker.submit(endless, on_progress=lambda count: working.set())
    assert working.wait(LONG)
    return future


def test_a_new_job_replaces_the_one_in_hand_in_the_same_process(worker):
    stale, pid = start_endless(worker), worker.pid
    assert worker.submit(echo, "next").result(LONG) == "next"
    assert stale.cancelled()
    assert worker.pid == pid


@needs_proc
def test_a_cancelled_job_leaves_the_process_asleep_and_closing_ends_it(worker):
    start_endless(worker).cancel()
    pid = worker.pid
    wait_for_state(pid, "S")
    worker.close()
    wait_for_state(pid, "Z")


def test_running_out_of_memory_is_reported_and_the_next_job_runs(worker):
    with pytest.raises(WorkerLostError, match="ran out of memory"):
        worker.submit(exhaust_memory).result(LONG)
    assert worker.submit(echo, 1).result(LONG) == 1


def test_a_process_that_cannot_start_is_reported(worker, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "no-python"))
    with pytest.raises(WorkerLostError, match="could not start"):
        worker.submit(echo, 1).result(LONG)


def test_a_folder_named_core_where_the_player_stands_is_not_imported(worker, monkeypatch, tmp_path):
    (tmp_path / "core.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [folder for folder in sys.path if Path(folder).is_absolute()])
    assert worker.submit(echo, 1).result(LONG) == 1


@pytest.mark.skipif(not hasattr(os, "getpriority"), reason="needs Unix priorities")
def test_background_work_has_the_lowest_priority():
    worker = Worker(low_priority=True)
    worker.submit(endless)
    priority = os.getpriority(os.PRIO_PROCESS, worker.pid)
    worker.close()
    assert priority == 19


@pytest.mark.skipif(not hasattr(os, "getpriority"), reason="needs Unix priorities")
def test_a_search_yields_to_the_table(worker):
    worker.submit(echo, 1).result(LONG)
    assert os.getpriority(os.PRIO_PROCESS, worker.pid) == min(os.getpriority(os.PRIO_PROCESS, 0) + 10, 19)


@needs_proc
def test_a_busy_worker_dies_when_its_parent_is_killed():
    script = """
import time
from core.solver.worker import Worker
from tests.support.jobs import endless
worker = Worker()
worker.submit(endless, on_progress=lambda count: print(worker.pid, flush=True))
time.sleep(600)
"""
    root = Path(__file__).parents[3]
    with subprocess.Popen([sys.executable, "-c", script], cwd=root, stdout=subprocess.PIPE) as parent:
        pid = int(parent.stdout.readline())
        assert state_of(pid) != "Z"
        parent.kill()
    wait_for_state(pid, "Z")
