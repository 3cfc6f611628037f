"""A real scheduler and two workers on loopback. BOZO_REQUIRE_DASK=1 turns a missing Dask from a skip into a failure."""

import json
import os
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest

from core.errors import BadInputError
from core.lab import pools
from core.lab.experiment import Experiment, Sample
from core.lab.runner import RunError, run
from core.rules import built_in
from core.solver import Budget
from tests.support.lab import PATIENCE_SECONDS, ROOT, eventually
from tui.cli import main

distributed = __import__("distributed") if os.environ.get("BOZO_REQUIRE_DASK") else pytest.importorskip("distributed")


@pytest.fixture
def start_node(tmp_path):
    def start(*arguments, folder=ROOT):
        """A scheduler gives a task up at the first worker that it loses."""
        command = [sys.executable, "-P", ROOT / "tests/support/dask_node.py", *arguments]
        settings = {"DASK_TEMPORARY_DIRECTORY": str(tmp_path), "DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "0"}
        node = subprocess.Popen(command, cwd=folder, env=os.environ | settings, stdout=subprocess.PIPE, text=True)
        nodes.enter_context(node)
        nodes.callback(node.kill)
        address = node.stdout.readline().strip()
        assert address.startswith("tcp://127.0.0.1:")
        return node, address

    with ExitStack() as nodes:
        yield start


@pytest.mark.slow
def test_a_cluster_that_loses_a_worker_in_mid_run_gives_the_local_counts(start_node, capsys, monkeypatch, tmp_path):
    monkeypatch.setattr(pools, "_CONNECT_SECONDS", PATIENCE_SECONDS)
    # The scheduler lacks the package, and one worker has three threads.
    _, scheduler = start_node(folder=tmp_path)
    doomed, doomed_address = start_node(scheduler)
    start_node(scheduler, "3")
    sample = Sample(Experiment(built_in("ali-baba"), budget=Budget(nodes=200)), 600)
    killed_at = None
    with pools.dask_pool(scheduler) as pool, distributed.Client(scheduler, timeout=PATIENCE_SECONDS) as watcher:
        eventually(lambda: len(watcher.nthreads()) == 2)
        assert pool.workers() == 2
        assert "4 threads can use only 2 cores" in pool.advice
        submit = pool.executor.submit

        def submit_and_kill(*arguments):
            """Kills the worker as a range is handed out, so that the run is certainly under way."""
            nonlocal killed_at
            future = submit(*arguments)
            if killed_at is None and sample.tally.deals >= 30:
                doomed.kill()
                killed_at = sample.tally.deals
            return future

        pool.executor.submit = submit_and_kill
        for _ in run([sample], pool):
            pass
        eventually(lambda: doomed_address not in watcher.nthreads())
    assert 30 <= killed_at < 600

    command = ["odds", "ali-baba", "--deals", "600", "--nodes", "200", "--json"]
    assert main([*command, "--jobs", "1"]) == 0
    local = json.loads(capsys.readouterr().out)
    assert (sample.tally.won, sample.tally.lost, sample.tally.unknown) == (
        local["won"],
        local["lost"],
        local["unknown"],
    )
    assert min(local["won"], local["lost"], local["unknown"]) > 0
    assert main([*command, "--scheduler", scheduler]) == 0
    assert json.loads(capsys.readouterr().out) == local

    with pools.dask_pool(scheduler) as pool:
        given_up = pool.executor.submit(os._exit, 1).exception(PATIENCE_SECONDS)
        assert isinstance(given_up, distributed.KilledWorker) and pool.is_lost_worker(given_up)


@pytest.mark.slow
@pytest.mark.parametrize("has_package", [True, False], ids=["another release", "none"])
def test_a_worker_without_this_release_is_named_and_counts_nothing(start_node, monkeypatch, tmp_path, has_package):
    monkeypatch.setattr(pools, "_CONNECT_SECONDS", PATIENCE_SECONDS)
    _, scheduler = start_node()
    if has_package:
        shutil.copytree(ROOT / "core", tmp_path / "core", ignore=shutil.ignore_patterns("*.c", "*.so"))
        with (tmp_path / "core/cards.py").open("a") as source:
            source.write("# The same version number, and other source.\n")
    sample = Sample(Experiment(built_in("clock")), 100)
    with pools.dask_pool(scheduler) as pool:
        assert "no workers yet" in pool.advice
        running = run([sample], pool)
        next(running)
        _, worker = start_node(scheduler, folder=tmp_path)
        with pytest.raises(RunError, match=f"another release .* at {worker};"):
            list(running)
    assert sample.tally.deals == 0
    with pytest.raises(BadInputError, match=f"another release .* at {worker};"), pools.dask_pool(scheduler):
        pass


def test_a_scheduler_that_does_not_answer_is_named(monkeypatch):
    monkeypatch.setattr(pools, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with (
            pytest.raises(BadInputError, match=f"cannot reach a Dask scheduler at '{address}'"),
            pools.dask_pool(address),
        ):
            pass
