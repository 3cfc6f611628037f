"""Writes files so that they appear whole or not at all, even after a kill or a power cut.

Each is written under a temporary name, as a "draft", and then synced and renamed.
"""

import os
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count, takewhile
from pathlib import Path

UNFINISHED = ".unfinished"


def with_ending(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def dated_name(folder: Path, stem: str, extension: str = "sqlite3") -> Path:
    """An unused file name with the date and time in it."""
    stamp = time.strftime("%Y%m%d-%H%M%S")
    names = (folder / f"{stem}-{stamp}{f'-{number}' * (number > 1)}.{extension}" for number in count(1))
    return next(name for name in names if not (name.exists() or with_ending(name, UNFINISHED).exists()))


def write_dated(folder: Path, stem: str, extension: str, write: Callable[[Path], object]) -> Path:
    """Write a new file under a `dated_name`, and return its path."""
    make_folder(folder)
    while True:
        path = dated_name(folder, stem, extension)
        with suppress(FileExistsError):
            # Only one process can create the draft, so no other takes this name.
            with_ending(path, UNFINISHED).touch(exist_ok=False)
            break
    _finish(with_ending(path, UNFINISHED), path, write)
    return path


def write_whole(path: Path, write: Callable[[Path], object]) -> None:
    """Create or replace a file. It keeps its permissions, and a symbolic link stays a link."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}{UNFINISHED}")
    _finish(draft, target, write)


def _finish(draft: Path, path: Path, write: Callable[[Path], object]) -> None:
    try:
        write(draft)
        _sync(draft, os.O_RDWR)
        with suppress(FileNotFoundError):
            shutil.copymode(path, draft)
        move(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()


def remove_drafts(folder: Path, name: str = "", older_than: float = 0) -> None:
    """Delete the drafts that a kill has left, if they have this in their names and are this many seconds old."""
    with suppress(OSError):
        for draft in folder.glob(f"*{UNFINISHED}"):
            if name in draft.name and (not older_than or time.time() - draft.stat().st_mtime > older_than):
                draft.unlink()


def move(source: Path, target: Path) -> None:
    """Rename a file, and wait until the disk has the new name."""
    source.replace(target)
    _sync_folder(target.parent)


def make_folder(folder: Path) -> None:
    """Create a folder and those above it, if they are missing, and wait until the disk has them."""
    missing = list(takewhile(lambda one: not one.is_dir(), (folder, *folder.parents)))
    for one in reversed(missing):
        one.mkdir(exist_ok=True)
        _sync_folder(one.parent)


def _sync_folder(folder: Path) -> None:
    # Windows and some network file systems cannot sync a folder.
    with suppress(OSError):
        _sync(folder, os.O_RDONLY)


def _sync(path: Path, access: int) -> None:
    descriptor = os.open(path, access)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":
            import fcntl

            # There fsync leaves the data in the drive's own cache. Network file systems lack this call.
            with suppress(OSError):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)
