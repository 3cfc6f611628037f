"""A home folder on another machine."""

import os
import secrets
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

from core.store import Store
from core.store.database import FILE_NAME
from core.store.network import is_mounted_remotely, is_on_network
from core.store.recovery import uri_of
from tests.support.records import SMALL, deal, move, query, win

LINUX = """\
/dev/sda1 / ext4 rw,relatime 0 0
auto /home autofs rw 0 0
files:/export/home /home nfs4 rw,vers=4.2 0 0
/dev/sdb1 /home/scratch xfs rw 0 0
//files/all /mnt/our\\040games cifs rw 0 0
"""
MACOS = """\
/dev/disk3s1s1 on / (apfs, sealed, local, read-only, journaled)
//me@files._smb._tcp.local/home on /Volumes/home (old) (smbfs, nodev, nosuid, mounted by me)
files:/export on /Network/Servers (nfs)
"""


@pytest.fixture
def remote(monkeypatch):
    monkeypatch.setattr("core.store.database.is_on_network", lambda folder: True)


def journal_of(folder):
    """Bytes 18 and 19 of the header are 2 for the log."""
    return {1: "journal", 2: "log"}[(folder / FILE_NAME).read_bytes()[18]]


@pytest.mark.parametrize(
    ("mounts", "remote", "local"),
    [
        (LINUX, ["/home/me/.local", "/mnt/our games/x"], ["/root", "/home/scratch/me", "/homeless"]),
        (MACOS, ["/Volumes/home (old)/me", "/Network/Servers"], ["/Users/me", "/Volumes/home"]),
    ],
    ids=["Linux", "macOS"],
)
def test_the_table_of_mounts_tells(mounts, remote, local):
    assert [folder for folder in remote + local if is_mounted_remotely(folder, mounts)] == remote


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\files\home\my games\1.lock"), "file:////files/home/my%20games/1.lock"),
        (PureWindowsPath(r"C:\Users\Zoë\50%#1"), "file:///C:/Users/Zo%C3%AB/50%25%231"),
        (PurePosixPath("/home/me/why?"), "file:///home/me/why%3F"),
    ],
)
def test_a_uri_has_no_host(path, uri):
    assert uri_of(path) == uri


def test_a_record_moves_to_the_network_and_back_whole(bozo_home, monkeypatch):
    for won, (is_remote, journal) in enumerate([(False, "log"), (True, "journal"), (True, "journal"), (False, "log")]):
        monkeypatch.setattr("core.store.database.is_on_network", lambda folder, answer=is_remote: answer)
        with Store() as store:
            win(store, won + 1)
            assert (store.tally_for(SMALL).won, store.take_warnings()) == (won + 1, [])
            assert (bozo_home / f"{FILE_NAME}-shm").exists() == (journal == "log")
        assert journal_of(bozo_home) == journal


def test_copies_on_the_network_lose_nothing(bozo_home, remote):
    def play(first):
        with Store() as store:
            for number in range(first, first + 10):
                win(store, number)
            return store.take_warnings()

    with ThreadPoolExecutor() as copies:
        assert list(copies.map(play, (100, 200))) == [[], []]
    assert query(bozo_home / FILE_NAME, "SELECT count(*) FROM results") == [(20,)]


def test_the_log_stays_while_another_copy_uses_it(store, monkeypatch):
    win(store, 1)
    monkeypatch.setattr("core.store.database.is_on_network", lambda folder: True)
    with Store() as other:
        win(other, 2)
        assert (store.tally_for(SMALL).won, other.take_warnings()) == (2, [])


@pytest.mark.skipif(os.name != "posix", reason="makes a link")
@pytest.mark.parametrize("is_new", [True, False])
def test_a_folder_that_cannot_share_memory_falls_back_by_itself(bozo_home, is_new):
    if not is_new:
        with Store() as store:
            win(store, 1)
    bozo_home.mkdir(exist_ok=True)
    (bozo_home / f"{FILE_NAME}-shm").symlink_to("nowhere/at/all")
    with Store() as store:
        win(store, 2)
        assert store.take_warnings() == []
    assert query(bozo_home / FILE_NAME, "SELECT count(*) FROM results") == [(2 - is_new,)]
    assert journal_of(bozo_home) == "journal"


def test_a_lock_that_cannot_be_tested_counts_as_held_and_is_reported(store, monkeypatch):
    move(deal(store, 1))
    monkeypatch.setattr("core.store.seats.uri_of", lambda path: f"file://files/home/{path.name}")
    with Store() as other:
        assert (other.resume(), other.resume()) == (None, None)
        (warning,) = other.take_warnings()
        assert "1.lock cannot be read (invalid uri authority" in warning


@pytest.mark.skipif("BOZO_TEST_SHARE" not in os.environ, reason="needs a folder such as \\\\server\\share")
def test_a_real_share(tmp_path):
    folder = Path(os.environ["BOZO_TEST_SHARE"], secrets.token_hex(4))
    with Store(folder) as store, Store(folder) as other:
        move(deal(store, 1))
        assert (other.resume(), other.take_warnings(), store.take_warnings()) == (None, [], [])
    with Store(folder) as later:
        assert later.resume().game.cursor == 1
    assert (journal_of(folder), is_on_network(folder), is_on_network(tmp_path)) == ("journal", True, False)
