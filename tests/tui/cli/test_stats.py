import csv
import io
import json
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from core.coach.records import HelpKind
from core.rules import built_in
from core.rules.catalogue.measured import Measured
from core.store.store import Store
from core.store.tables.counting import Origin
from tests.support.records import BOZO, FREECELL, KLONDIKE, SMALL, deal, fill, finish, lose, move, win
from tests.support.reviews import give_up_graded
from tui.cli import main


@pytest.fixture
def stats(capsys):
    def run(*arguments, status=0):
        assert main(["stats", *arguments]) == status
        captured = capsys.readouterr()
        return captured.err if status == 2 else captured.out

    return run


@pytest.fixture
def record():
    with Store() as store:
        win(store, 1, origin=Origin.WINNABLE_ONLY), lose(store, 2), lose(store, 3, KLONDIKE)
        helped = deal(store, 4)
        helped.mark(HelpKind.HINT)
        finish(helped), finish(deal(store, 1, BOZO))


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_an_empty_record(stats):
    assert stats() == stats("--history") == "No finished games yet.\n"
    assert stats("spider") == "No finished games of Spider yet.\n"
    assert (json.loads(stats("--json"))["played"], json.loads(stats("--history", "--json"))) == (0, [])
    assert "Nothing to reset" in stats("--reset")


def test_text(stats, record):
    lines = [line.split() for line in stats().splitlines()]
    assert lines[2][:4] == ["5", "2", "3", "40.0%"]
    assert ["Small", "3", "2", "66.7%", "-", "67-100%", "0"] in lines
    assert "Cards left" in stats("BOZO")
    assert "Won assisted" in stats("--history").splitlines()[2]


def test_json_and_csv_give_the_same_figures(stats, record):
    answer = json.loads(stats("--json"))
    bozo, klondike, small = answer["games"]
    assert (answer["played"], answer["won"], klondike["ceiling"], sum(bozo["cards_left"].values())) == (
        5,
        2,
        0.81945,
        1,
    )
    assert [small[name] for name in ("won_clean", "won_assisted", "lost_undecided", "win_rate")] == [1, 1, 1, 0.666667]
    table = rows(stats("--csv"))
    assert table[2] == {name: "" if value is None else str(value) for name, value in small.items()}
    assert (table[3]["name"], table[3]["played"]) == ("All games", "5")
    assert json.loads(stats("--json", "--deals", "ordinary"))["won"] == 1
    assert [row["game"] for row in rows(stats("klondike", "--csv"))] == ["klondike"]


def test_the_history_of_a_game_whose_file_is_gone(stats, record):
    history = json.loads(stats("small", "--history", "--json"))
    assert [(entry["deal"], entry["origin"], entry["win"], entry["marks"]) for entry in history] == [
        ("small@1", "winnable-only", "clean", []),
        ("small@2", "random", None, []),
        ("small@4", "random", "assisted", ["hint"]),
    ]


@pytest.mark.slow
def test_a_long_history_is_exported_whole(stats, bozo_home):
    fill(bozo_home, 5100)
    assert len({row["deal"] for row in rows(stats("--history", "--csv"))}) == 5100
    assert "latest 50 games" in stats("--history")


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "a;=1+1", '"=1'])
def test_a_name_is_never_a_formula(stats, name):
    with Store() as store:
        win(store, 1, replace(SMALL, name=name))
    for text in (stats("--csv"), stats("--csv", "--history")):
        assert rows(text)[0]["name"].replace("'", "") == name
        for delimiter in ",;":
            cells = [cell for row in csv.reader(io.StringIO(text), delimiter=delimiter) for cell in row]
            assert not [cell for cell in cells if cell.strip().startswith(tuple("=+-@"))]
    assert json.loads(stats("--json"))["games"][0]["name"] == name


def test_a_name_is_never_markup_or_an_escape(stats, bozo_home):
    with Store() as store:
        win(store, 1)
    with closing(sqlite3.connect(bozo_home / "records.sqlite3")) as database, database:
        database.execute("UPDATE games SET name = ?", ("[/b]:cat:\x1b[2J",))
    for arguments in ([], ["small"], ["--history"], ["--csv"]):
        assert r"[/b]:cat:\x1b[2J" in stats(*arguments)


@pytest.mark.parametrize(("answer", "status", "left"), [("\n", 1, 5), ("", 1, 5), ("Yes\n", 0, 4)])
def test_reset_asks(stats, record, monkeypatch, answer, status, left):
    keyboard = io.StringIO(answer)
    keyboard.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", keyboard)
    stats("klondike", "--reset", status=status)
    assert json.loads(stats("--json"))["played"] == left


def test_reset_without_a_terminal_needs_yes(stats, record, bozo_home):
    assert "--yes" in stats("--reset", status=2)
    said = stats("--reset", "--yes")
    assert said == f"Deleted 5 games. The backup is {next(bozo_home.glob('backups/before-reset-*'))}\n"
    assert stats() == "No finished games yet.\n"


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["klondyke"], "did you mean 'klondike'"),
        (["--json", "--csv"], "not allowed"),
        (["--reset", "--deals", "ordinary"], "--reset goes with"),
        (["--yes"], "--reset"),
    ],
)
def test_bad_input(stats, arguments, says):
    assert says in stats(*arguments, status=2)


def test_mistakes_and_the_fair_player_s_rate_are_added_after_the_old_fields(stats, monkeypatch):
    monkeypatch.setattr(
        "core.store.tables.games.fair_counts", lambda rules: Measured(200, 110, 0) if rules == KLONDIKE else None
    )
    with Store() as store:
        for number, mistakes in ((1, 3), (2, 0)):
            give_up_graded(store, move(deal(store, number, KLONDIKE), 4), mistakes)
        lose(store, 3, KLONDIKE), lose(store, 1, FREECELL), lose(store, 1, built_in("yukon"))
    freecell, klondike, yukon = json.loads(stats("--json"))["games"]
    assert list(klondike.items())[-10:-6] == [
        ("fair_win_rate", 0.55),
        ("graded", 2),
        ("mistakes", 3),
        ("mistakes_per_game", 1.5),
    ]
    assert (freecell["fair_win_rate"], yukon["fair_win_rate"], yukon["mistakes_per_game"]) == (
        freecell["ceiling"],
        None,
        None,
    )
    history = rows(stats("klondike", "--history", "--csv"))
    assert [(row["decisions"], row["mistakes"]) for row in history] == [("4", "3"), ("4", "0"), ("", "")]
    text = stats("klondike")
    assert text.splitlines()[2].split()[3:5] == ["0%", "55%"]
    assert "and fair player (dashes)" in text and "Accuracy: 58 in 2 graded" in text
