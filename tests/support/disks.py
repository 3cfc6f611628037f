"""Folders and disks that really refuse to be written, for the superuser too."""

import ctypes
import os
import sqlite3
import sys
import threading
from contextlib import closing, contextmanager

import pytest

from core.store.db.database import FILE_NAME
from core.store.tables import games

_CAPABILITY_VERSION = 0x20080522
_OVERRIDE_PERMISSIONS = 1 << 1


@contextmanager
def _bound_by_permissions():
    """Linux lets a thread lay down the superuser's right to ignore permissions, and take it up again."""
    if os.geteuid() != 0:
        yield
        return
    if sys.platform != "linux":
        pytest.skip("permissions do not bind the superuser")
    system = ctypes.CDLL(None)
    header, rights = (ctypes.c_uint32 * 2)(_CAPABILITY_VERSION, 0), (ctypes.c_uint32 * 6)()
    assert system.capget(header, rights) == 0
    effective = rights[0]
    rights[0] &= ~_OVERRIDE_PERMISSIONS
    assert system.capset(header, rights) == 0
    try:
        yield
    finally:
        rights[0] = effective
        assert system.capset(header, rights) == 0


@contextmanager
def read_only(folder):
    if sys.platform == "win32":
        pytest.skip("a folder's mode does not stop writing")
    folder.mkdir(parents=True, exist_ok=True)
    modes = {path: path.stat().st_mode for path in (folder, *folder.rglob("*"))}
    for path, mode in modes.items():
        path.chmod(mode & ~0o222)
    try:
        with _bound_by_permissions():
            with pytest.raises(PermissionError):
                (folder / "probe").touch()
            yield
    finally:
        for path, mode in modes.items():
            path.chmod(mode)


@contextmanager
def locked(folder, kind="IMMEDIATE"):
    """Another program is in the middle of a transaction."""
    with closing(sqlite3.connect(folder / FILE_NAME)) as other:
        other.execute(f"BEGIN {kind}")
        yield


@contextmanager
def full_disk(room=0):
    """The system refuses this process every byte that it writes to a file, beyond the first so many of each."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def stalled_disk(monkeypatch):
    """Writes hang half done until the block ends. Whoever waits for one inside the block fails the test."""
    freed, waits = threading.Event(), []

    def hanging(write):
        return lambda *arguments: waits.append(freed.wait(60)) or write(*arguments)

    monkeypatch.setattr(games, "note_played", hanging(games.note_played))
    monkeypatch.setattr(os, "fsync", hanging(os.fsync))
    try:
        yield
    finally:
        freed.set()
    assert all(waits)


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
