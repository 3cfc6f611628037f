import csv
import json
from dataclasses import replace

import pytest

from core.solver import Budget, Verdict
from core.store.store import Store
from core.store.tables.counting import Origin
from tests.support.app import LIMITS, dealt, playing
from tests.support.disks import read_only
from tests.support.gestures import screen_lines
from tests.support.records import BOZO, FREECELL, KLONDIKE, SMALL, deal, fill, finish, lose, move, totals_by_id, win


@pytest.fixture
def record():
    """Two wins and a loss of a small game, and a loss of Klondike."""
    with Store() as store:
        lose(store, 1, KLONDIKE), win(store, 1, origin=Origin.WINNABLE_ONLY), lose(store, 2), win(store, 3)


def headlines(player):
    return screen_lines(player.app)[2].split()


async def test_with_no_games_it_says_so_and_every_key_is_harmless():
    async with playing("klondike@5") as player:
        await player.press("s")
        await player.sees("No finished games yet")
        await player.press("right", "f", "2", "down", "end", "enter", "3", "enter", "up", "tab", "r")
        await player.sees("nothing to reset")
        await player.press("enter", "escape")
        await player.sees("Moves 0")


async def test_games_filters_and_the_table_of_games(record):
    async with playing(rules=SMALL) as player:
        await player.press("s")
        await player.sees("◀ Small ▶", "on winnable deals", "Win rate, 10 games at a time")
        assert headlines(player) == ["3", "2", "1", "66.7%", "67-100%"]
        await player.press("f")
        await player.sees("Ordinary deals", "50-100%")
        await player.press("f", "f")
        await player.click("▶")
        await player.sees("◀ Klondike ▶", "81.9%", "game's ceiling")
        await player.click("2 Games")
        await player.sees("If winnable")
        await player.press("home", "enter")
        await player.sees("◀ All games ▶", "Streak", "Losses")
        assert headlines(player)[:4] == ["4", "2", "2", "50.0%"]


async def test_a_verdict_from_the_background_shows_while_the_screen_is_open(monkeypatch):
    monkeypatch.setattr("tui.screens.statistics.screen._RECORD_CHECK_SECONDS", 0.02)
    with Store() as store:
        attempt = store.start(dealt("freecell@ms:11982"))
        move(attempt).abandon()
    async with playing(
        "klondike@5", limits=replace(LIMITS, background_delay=0.2, background=Budget(nodes=5_000_000))
    ) as player:
        await player.press("s")
        await player.sees("impossible  1", "undecided   0")
        assert player.app.profile.store.history()[0].verdict is Verdict.UNWINNABLE


async def test_the_history_opens_a_review_and_replays_the_deal_for_practice(record):
    async with playing("freecell@5") as player:
        await player.press("s", "3")
        await player.sees("Won clean", "Lost, 52 left", "1/4")
        await player.press("end", "enter")
        await player.sees("Review", "klondike@1", but_not="Statistics")
        await player.press("r")
        await player.sees("Deal 1", "replayed deal")
        assert (player.game.rules, player.game.cursor) == (KLONDIKE, 0)


async def test_a_long_history_scrolls_to_its_first_game_at_any_size(bozo_home):
    fill(bozo_home, 1000)
    async with playing("yukon@5") as player:
        await player.press("s", "3", "end")
        await player.sees("1,000/1,000")
        assert "Bozo" in screen_lines(player.app)[-2]
        await player.resize(140, 45)
        await player.sees("1,000/1,000", "Win rate", "Finished")
        for size in ((50, 16), (20, 5)):
            await player.resize(*size)
            await player.press("1", "2", "right", "3", "pagedown")
        await player.resize(80, 24)
        await player.sees("Finished")


async def test_bozo_shows_cards_left_over_the_expected():
    with Store() as store:
        left = [len(finish(deal(store, number, BOZO)).game.position.tableau) for number in (1, 2)]
    async with playing("bozo@5") as player:
        await player.press("s")
        await player.sees("Cards left", "●", "█")
        assert headlines(player)[4:6] == [str(min(left)), f"{sum(left) / 2:.1f}"]
        assert 33 < float(headlines(player)[6]) < 36


async def test_reset_asks_first_and_names_the_backup(record, bozo_home):
    async with playing(rules=SMALL) as player:
        await player.press("s", "r")
        await player.sees("Delete the record of Small (3 games)?")
        await player.press("enter")
        await player.sees("Streak", but_not="Delete the record")
        assert player.tally.played == 3
        await player.press("r", "y")
        await player.sees("Deleted 3 games", "◀ All games ▶")
        assert set(totals_by_id(player.app.profile.store)) == {"klondike"}
        assert len(list(bozo_home.glob("backups/before-reset-*"))) == 1


async def test_export_writes_both_files(record, bozo_home):
    async with playing(rules=SMALL) as player:
        await player.press("s")
        for key in "cj":
            await player.press("e", key)
            await player.sees("Written:")
            await player.press("enter")
            await player.sees("Streak", but_not="Written:")
    (history,), (totals,) = bozo_home.glob("exports/history*.csv"), bozo_home.glob("exports/statistics*.json")
    rows = csv.DictReader(history.read_text("utf-8-sig").splitlines())
    assert [row["outcome"] for row in rows] == ["won", "lost", "won"]
    assert json.loads(totals.read_text())["won"] == 2


async def test_a_name_is_never_markup_and_ascii_is_ascii():
    named = replace(FREECELL, id="odd", name="[/b][red]x :cat:")
    with Store() as store:
        win(store, 1, named)
    async with playing(rules=named, ascii_only=True) as player:
        await player.press("s")
        await player.sees(named.name, "#####", "o")
        await player.press("3")
        await player.sees("Won clean")
        assert player.text.count(named.name) == 2
        await player.press("r")
        await player.sees(f"Delete the record of {named.name} (1 game)")


async def test_play_goes_on_in_a_read_only_folder_after_a_warning(record, bozo_home):
    with read_only(bozo_home):
        async with playing("klondike@5", auto_play=False) as player:
            await player.sees("Not saved")
            await player.press("space")
            await player.sees("cannot be saved")
            turns = player.game.cursor
            await player.press("enter", "space")
            await player.sees(f"Moves {turns + 1}", but_not="cannot be saved")
            await player.press("s", "r", "y")
            await player.sees("Nothing was deleted")


async def test_the_player_is_told_where_a_damaged_record_went(bozo_home):
    bozo_home.mkdir()
    (bozo_home / "records.sqlite3").write_text("damaged" * 100)
    async with playing("klondike@5") as player:
        await player.sees("was damaged")
        (aside,) = bozo_home.glob("damaged-*")
        assert str(aside) in "".join(line.strip("│ ") for line in screen_lines(player.app))
