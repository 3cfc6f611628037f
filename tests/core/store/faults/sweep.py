"""Runs a scenario once for each fault at each of its calls on the disk.

As a program, which needs faulty_disk.c preloaded, it answers each line of JSON on its input with a line of JSON.
"""

import gc
import json
import shutil
import sqlite3
import sys
from itertools import islice
from pathlib import Path

from core.store.db import database
from tests.core.store.faults import checks
from tests.core.store.faults.power_cuts import unsafe_calls
from tests.core.store.faults.runs import Fault, run, watch
from tests.core.store.faults.scenarios import SCENARIOS


def faults_at(calls):
    for point, call in enumerate(calls, 1):
        yield point, Fault.ERROR_ONCE
        yield point, Fault.KILL
        if call.kind != "delete":
            yield point, Fault.DISK_FULL
        # SQLite writes each page's number and checksum by themselves, and those are too short to be torn.
        if call.kind == "write" and int(call.detail) > 4:
            yield point, Fault.KILL_IN_MID_WRITE


def sweep(name, folder, stride):
    scenario, home, prepared = SCENARIOS[name], Path(folder, "home"), Path(folder, "prepared")
    watch(folder)
    scenario.prepare(home)
    home.rename(prepared)

    def run_afresh(*fault, **options):
        shutil.rmtree(home, ignore_errors=True)
        shutil.copytree(prepared, home)
        return run(scenario, home, *fault, **options)

    sound = run_afresh()
    assert sound.subjects("closed"), sound.events[-3:]
    stages = [checks.next_start(home)[0]]
    for steps in reversed(range(len(sound.subjects("step")))):
        run_afresh(steps=steps)
        stages.insert(0, checks.next_start(home)[0])
    assert (len(stages[-1].results), len(stages[-1].saves)) == scenario.ends_with, str(stages[-1])

    failures, runs = list(unsafe_calls(sound.calls)), 0
    for point, fault in islice(faults_at(sound.calls), stride // 2, None, stride):
        faulty = run_afresh(fault, point)
        # A run can have fewer calls: a thread may write two changes at once, and backups are thinned out by date.
        if len(faulty.calls) < point:
            continue
        runs += 1
        try:
            checks.check_run(scenario, faulty, home, prepared, stages)
        except (AssertionError, sqlite3.Error) as error:
            kind, path, _ = faulty.calls[point - 1]
            failures.append(f"{fault.name} at call {point} ({kind} {Path(path).name}): {error}")
    return {"points": len(sound.calls), "runs": runs, "failures": failures}


if __name__ == "__main__":
    database.LOCK_WAIT_SECONDS = 0
    gc.freeze()
    for line in sys.stdin:
        print(json.dumps(sweep(**json.loads(line))), flush=True)
