import os
import shutil
from functools import cache
from pathlib import Path

import pytest

from core.store.db import connections
from core.store.store import Store
from tests.support import records


@pytest.fixture(autouse=True)
def unsynced(monkeypatch):
    """Waiting for the disk would take most of these tests' time. Those in `faults` check the syncs."""
    monkeypatch.setattr(connections, "make_durable", lambda connection: connection.execute("PRAGMA synchronous = OFF"))
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)


@pytest.fixture(scope="session")
def fill(tmp_path_factory):
    """Like `records.fill`, but each size of record is made only once."""

    @cache
    def original(count):
        records.fill(folder := tmp_path_factory.mktemp("record"), count)
        return folder

    return lambda folder, count: shutil.copytree(original(count), folder, dirs_exist_ok=True)


@pytest.fixture
def store():
    with Store() as opened:
        yield opened


@pytest.fixture
def opened(request, bozo_home):
    """A store on a copy of the folder that the test's module names as its RECORD."""
    shutil.copytree(Path(__file__).with_name(request.module.RECORD), bozo_home)
    with Store() as store:
        yield store
        assert store.take_warnings() == []
