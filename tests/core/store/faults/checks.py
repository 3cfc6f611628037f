"""What must be true after a fault. Pytest does not rewrite these assertions, so each has a message."""

import sqlite3
from contextlib import closing
from typing import NamedTuple

from core.store.db import schema
from core.store.db.database import FILE_NAME
from core.store.store import Store
from tests.core.store.faults.runs import Fault
from tests.core.store.faults.scenarios import OWN_BACKUP, back_up


class Contents(NamedTuple):
    """The rows of a record, without the dates and ids that differ from run to run."""

    results: list
    saves: list
    favourites: list
    challenges: list
    puzzles: list

    def __str__(self):
        return ", ".join(f"{len(rows)} {name}" for name, rows in self._asdict().items())


_QUERIES = Contents(
    "SELECT games.id, layout, outcome, standing, replay, moves, start, turns, cursor "
    "FROM results LEFT JOIN games ON key = game LEFT JOIN records ON result = results.id",
    "SELECT games.id, layout, replay, unreadable, start, turns, cursor "
    "FROM saves LEFT JOIN games ON key = game WHERE turns != ''",
    "SELECT id FROM favourites WHERE starred",
    "SELECT * FROM challenges",
    "SELECT * FROM puzzles",
)


def contents_of(path):
    """Of the file alone, as it would be if the player copied it: any journal beside it is ignored."""
    with (
        closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as file,
        closing(sqlite3.connect(":memory:")) as copy,
    ):
        assert file.execute("PRAGMA application_id").fetchone() == (schema.APPLICATION_ID,), f"{path.name} is no record"
        assert file.execute("PRAGMA integrity_check").fetchall() == [("ok",)], f"{path.name} is damaged"
        is_old = schema.format_of(file) < schema.VERSION
        if is_old:
            file.backup(copy)
            schema.upgrade(copy, schema.VERSION)
        return Contents(*(sorted((copy if is_old else file).execute(query), key=repr) for query in _QUERIES))


def next_start(home):
    """The record and the warnings after a start with no fault."""
    with Store(home) as store:
        warnings = store.take_warnings()
    return contents_of(home / FILE_NAME), warnings


def check_run(scenario, run, home, prepared, stages):
    """`stages` are the contents of the record before the first step and after each, when nothing fails."""
    assert not run.subjects("crash"), run.subjects("crash")[0]
    assert run.was_killed == (run.fault in (Fault.KILL, Fault.KILL_IN_MID_WRITE)), "the fault did not work"
    # These come first, as the next start deletes some.
    earlier = [path.read_bytes() for path in prepared.glob("backups/*.sqlite3")]
    for path in home.glob("backups/*.sqlite3"):
        assert path.read_bytes() in earlier or contents_of(path) in stages, f"{path.name} is not a true copy"
    found, warnings = next_start(home)

    done = run.steps_before_the_fault
    if run.was_killed or run.subjects("refusal"):
        allowed = stages[done : done + 2]
    elif run.subjects("lost"):
        assert run.fault is Fault.DISK_FULL, "play was lost to an error that passed"
        allowed = stages[done:]
    else:
        allowed = stages[-1:]
    assert found in allowed, f"the record has {found}, and should have {allowed[-1]}"
    assert not list(home.glob("unwritten/*.sqlite3")), "unwritten play was left to be taken in again"

    if scenario.kept_as and (found != stages[0] or not scenario.may_refuse):
        kept = map(contents_of, home.glob(f"backups/{scenario.kept_as}-*.sqlite3"))
        assert stages[0] in kept, "the old record was not kept"
    if scenario.steps is back_up:
        allowed = [found] if run.subjects("step") else [found, contents_of(prepared / OWN_BACKUP)]
        assert contents_of(home / OWN_BACKUP) in allowed, "the backup is neither the old one nor the new"

    # A write-ahead log that could not be deleted after its checkpoint is set aside too, which does no harm.
    set_aside = [path.read_bytes() for path in home.glob("damaged-*") if not path.name.endswith("-wal")]
    if scenario.is_damaged:
        assert set_aside == [(prepared / FILE_NAME).read_bytes()], "the damaged file was not kept once, unchanged"
        assert any("set aside" in text for text in run.subjects("warning") + warnings), "the player was not told"
    else:
        assert not set_aside, "a sound file was taken for a damaged one"
        assert not warnings, f"the next start warns: {warnings}"
