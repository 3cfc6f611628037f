"""One run of a scenario in a forked process, on a disk that fails at a chosen call."""

import ctypes
import os
import signal
import sys
import tempfile
import threading
import traceback
from contextlib import nullcontext
from enum import IntEnum
from itertools import islice
from typing import NamedTuple

from core.store.db.connections import StorageError
from core.store.store import Store
from tests.core.store.faults.scenarios import write_lock

DISK_CALLS = ("create", "mkdir", "write", "truncate", "sync", "rename", "delete")
_LONGEST_RUN_SECONDS = 60


class Fault(IntEnum):
    NONE = 0
    ERROR_ONCE = 1
    # This call fails and so does every later one, except those that delete.
    DISK_FULL = 2
    KILL = 3
    KILL_IN_MID_WRITE = 4


class Event(NamedTuple):
    """A call on the disk with its path, or something that the player saw."""

    kind: str
    subject: str
    # The new path of a rename, or the size of a write.
    detail: str


class Run(NamedTuple):
    fault: Fault
    point: int
    events: list[Event]
    was_killed: bool

    @property
    def calls(self):
        return [event for event in self.events if event.kind in DISK_CALLS]

    @property
    def steps_before_the_fault(self):
        places = [place for place, event in enumerate(self.events) if event.kind in DISK_CALLS]
        return sum(event.kind == "step" for event in self.events[: places[self.point - 1]])

    def subjects(self, kind):
        return [event.subject for event in self.events if event.kind == kind]


def watch(home, fault=Fault.NONE, point=0, log=-1):
    """With no log, the only effect is that syncs in this folder take no time."""
    ctypes.CDLL(None).watch(os.fsencode(home), fault, point, log)


def run(scenario, home, fault=Fault.NONE, point=0, steps=None):
    with tempfile.TemporaryFile("a+", buffering=1, encoding="utf-8") as log:

        def note(kind, subject=""):
            log.write(f"{kind}\t{subject!r}\t\n")

        if (child := os.fork()) == 0:
            try:
                signal.alarm(_LONGEST_RUN_SECONDS)
                threading.excepthook = sys.unraisablehook = lambda error: note("crash", _text_of(error.exc_value))
                watch(home, fault, point, log.fileno())
                _play(scenario, home, steps, note)
            except BaseException as error:
                note("crash", _text_of(error))
            finally:
                os._exit(0)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if status not in (0, -signal.SIGKILL):
            note("crash", f"exit status {status}")
        log.seek(0)
        return Run(fault, point, [Event(*line[:-1].split("\t")) for line in log], status == -signal.SIGKILL)


def _text_of(error):
    return "".join(traceback.format_exception(error)[-4:])


def _play(scenario, home, steps, note):
    def show_warnings():
        for warning in store.take_warnings():
            note("warning", warning)

    with write_lock(home) if scenario.is_locked else nullcontext():
        with Store(home, in_background=scenario.in_background) as store:
            show_warnings()
            try:
                for _ in islice(scenario.steps(store), steps):
                    while not (store.catch_up() or store.saving_trouble):
                        pass
                    note("step")
                    show_warnings()
            except StorageError as error:
                note("refusal" if scenario.may_refuse else "crash", _text_of(error))
        show_warnings()
        note("lost" if store.has_lost_play else "closed")
