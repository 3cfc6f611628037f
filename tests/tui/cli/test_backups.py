import io
import json
import shlex
import shutil
from pathlib import Path

import pytest

from core.store.store import Store
from tests.support.disks import contents, read_only
from tests.support.records import KLONDIKE, deal, lose, move, query, win
from tui.cli import main

RELEASED = sorted(Path(__file__).parents[2].glob("core/store/*/records.sqlite3"))


@pytest.fixture
def bozo(capsys):
    def run(*arguments, status=0):
        assert main(list(map(str, arguments))) == status
        return capsys.readouterr()

    return run


@pytest.fixture
def laptop(tmp_path):
    """The record of another computer: two finished games and a saved one."""
    with Store(tmp_path / "laptop") as store:
        win(store, 1), lose(store, 2), move(deal(store, 3, KLONDIKE))
    return tmp_path / "laptop" / "records.sqlite3"


@pytest.fixture
def record():
    with Store() as store:
        lose(store, 9, KLONDIKE)


def deals(bozo):
    return [row["deal"] for row in json.loads(bozo("stats", "--history", "--json").out)]


def answer(monkeypatch, text):
    keyboard = io.StringIO(text)
    keyboard.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", keyboard)


def test_merge_says_what_came_in_and_then_that_nothing_is_new(bozo, laptop, record):
    assert bozo("merge", laptop).out == "Merged from records.sqlite3: 2 finished games and 1 saved game.\n"
    assert bozo("merge", laptop).out.startswith("There is nothing new in records.sqlite3.\n")
    assert deals(bozo) == ["small@1", "small@2", "klondike@9"]


def test_merge_says_when_a_deal_was_played_on_both(bozo, laptop):
    with Store() as store:
        win(store, 2)
    assert "1 game became practice" in bozo("merge", laptop).out


@pytest.mark.parametrize("fixture", RELEASED, ids=lambda path: path.parent.name)
def test_a_record_of_each_released_format_is_merged_and_left_as_it_was(bozo, record, tmp_path, fixture):
    path = shutil.copy(fixture, tmp_path / "old.sqlite3")
    ((count,),) = query(path, "SELECT count(*) FROM results")
    assert f": {count} finished game" in bozo("merge", path).out
    assert "nothing new" in bozo("merge", path).out
    assert len(deals(bozo)) == count + 1
    assert path.read_bytes() == fixture.read_bytes()


def test_a_backup_in_the_home_folder_undoes_a_reset(bozo, record, tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    assert str(tmp_path / "[b]mine") in bozo("backup", "~/[b]mine").out
    bozo("stats", "--reset", "--yes")
    assert bozo("restore", "~/[b]mine", "--yes").out.startswith("Restored 1 finished game")
    assert deals(bozo) == ["klondike@9"]


def test_backup_does_not_replace_another_kind_of_file(bozo, bozo_home, tmp_path):
    (letter := tmp_path / "letter.txt").write_text("Dear Ann")
    assert "letter.txt" in bozo("backup", letter, status=2).err
    assert letter.read_text() == "Dear Ann"
    assert "there is no folder" in bozo("backup", tmp_path / "usb" / "mine", status=2).err
    assert not bozo_home.exists()


def test_restore_says_what_both_hold_and_takes_no_for_an_answer(bozo, laptop, record, monkeypatch):
    answer(monkeypatch, "\n")
    question = bozo("restore", laptop, status=1).err
    assert "records.sqlite3 holds 2 finished games" in question and "and 1 saved game." in question
    assert "Your record now holds 1 finished game" in question
    assert deals(bozo) == ["klondike@9"]


def test_the_copy_that_restore_keeps_is_named_listed_and_undoes_it(bozo, laptop, record, bozo_home, monkeypatch):
    answer(monkeypatch, "y\n")
    said = bozo("restore", laptop).out
    assert deals(bozo) == ["small@1", "small@2"]
    (line,) = [line for line in bozo("restore").out.splitlines() if "before a restore" in line]
    assert " 1 game " in line
    kept = shlex.split(line)[-1]
    assert kept in said
    bozo("restore", kept, "--yes")
    assert deals(bozo) == ["klondike@9"]


def test_restore_without_a_terminal_or_a_file_does_nothing(bozo, laptop, bozo_home):
    assert "add --yes" in bozo("restore", laptop, status=2).err
    assert "name the FILE" in bozo("restore", "--yes", status=2).err
    assert not bozo_home.exists()


@pytest.mark.parametrize("command", [["merge"], ["restore", "--yes"]])
@pytest.mark.parametrize("fault", ["missing", "text", "newer", "cut short"])
def test_a_bad_file_gets_one_message_and_even_an_old_record_is_untouched(bozo, laptop, bozo_home, command, fault):
    shutil.copytree(RELEASED[0].parent, bozo_home)
    before = contents(bozo_home)
    if fault == "missing":
        laptop.unlink()
    elif fault == "newer":
        query(laptop, "PRAGMA user_version = 999")
    else:
        laptop.write_bytes(b"Dear Ann" if fault == "text" else laptop.read_bytes()[:9000])
    out, err = bozo(*command, laptop, status=2)
    assert (out, err.count("\n")) == ("", 1) and laptop.name in err
    assert contents(bozo_home) == before


def test_a_folder_that_cannot_be_written_exits_1(bozo, laptop, record, bozo_home):
    with read_only(bozo_home):
        assert "nothing was merged" in bozo("merge", laptop, status=1).err
        assert "nothing was restored" in bozo("restore", laptop, "--yes", status=1).err
        assert "no backup was made" in bozo("backup", status=1).err
    assert deals(bozo) == ["klondike@9"]


def test_a_record_that_cannot_be_read_is_never_printed_as_empty(bozo, record, bozo_home):
    query(bozo_home / "records.sqlite3", "PRAGMA user_version = 999")
    out, err = bozo("stats", "--json", status=1)
    assert out == "" and "newer" in err
