import threading

import pytest
from textual import events

from core.store import export
from core.store.store import Store
from tests.support.app import mouse_events, playing
from tests.support.gestures import PATIENCE_SECONDS, until
from tests.support.records import KLONDIKE, SMALL, fill, lose, win
from tui.screens.statistics.screen import StatisticsScreen


@pytest.fixture
def laptop(tmp_path):
    """A backup from another computer, with a name that a terminal quotes and that looks like markup."""
    with Store(tmp_path / "laptop") as store:
        lose(store, 7, KLONDIKE), win(store, 1), win(store, 2)
        return store.back_up(tmp_path / "my [b]laptop")


@pytest.fixture
def record():
    """Small has the key here that Klondike has on the laptop."""
    with Store() as store:
        lose(store, 9)


def held_back(monkeypatch, owner, name):
    """Make a function wait, once it has been called, for the event that is returned."""
    function, go_on = getattr(owner, name), threading.Event()
    monkeypatch.setattr(owner, name, lambda *arguments: go_on.wait(PATIENCE_SECONDS) and function(*arguments))
    return go_on


async def test_a_dropped_file_is_merged_into_an_empty_record_after_a_wrong_path_is_corrected(laptop):
    async with playing("golf@4") as player:
        await player.press("s", "b", "m", "enter")
        await player.sees("Name a file first")
        await player.paste(f"'{laptop}x' ")
        await player.press("enter")
        await player.sees("enter Merge", "laptopx' ", but_not="Name a file first")
        await player.press("left", "left", "backspace", "enter")
        await player.sees("Merged from my [b]laptop: 3 finished games.")
        await player.press("enter", "3")
        await player.sees("1/3", "Klondike")


async def test_back_up_reset_and_restore_by_mouse(record):
    async with playing(rules=SMALL) as player:
        await player.press("s")
        for label in ("b Backups", "b Back up", "enter Back up"):
            await player.click(label)
        await player.sees("Your record is backed up in")
        for label in ("OK", "r Reset", "y Delete"):
            await player.click(label)
        await player.sees("Deleted 1 game")
        for label in ("OK", "b Backups", "r Restore", "on request", "enter Restore"):
            await player.click(label)
        await player.sees("holds 1 finished game", "Your record now holds no finished games")
        await player.click("y Replace")
        await player.sees("Restored 1 finished game", "is kept in")
        await player.click("OK")
        await player.sees("Streak", but_not="No finished games")


async def test_restore_goes_ahead_only_on_a_yes_and_then_shows_the_same_game(laptop, record):
    async with playing(rules=SMALL) as player:
        await player.press("s", "3", "b", "r")
        await player.paste("half a pa")
        await player.paste(str(laptop))
        await player.press("enter")
        await player.sees("my [b]laptop holds 3 finished games")
        await player.press("enter")
        await player.sees("enter Restore", "my [b]laptop", "1/1")
        await player.press("enter")
        await player.sees("y Replace")
        await player.press("y")
        await player.sees("Restored 3 finished games")
        await player.press("enter")
        await player.sees("◀ Small ▶", "1/2", "Won clean", but_not="Lost")


async def test_backup_asks_before_it_replaces_a_file(laptop, record):
    with Store() as store:
        lose(store, 10), lose(store, 11)
    before = laptop.read_bytes()
    async with playing(rules=SMALL) as player:
        await player.press("s", "b", "b")
        await player.paste(str(laptop))
        await player.press("enter")
        await player.sees("my [b]laptop exists already")
        await player.press("escape", "enter")
        await player.sees("y Replace")
        assert laptop.read_bytes() == before
        await player.press("y")
        await player.sees("is backed up in")
    assert laptop.read_bytes() != before


async def test_during_a_merge_the_panel_stays_and_the_screen_does_not_read(laptop, bozo_home, monkeypatch):
    fill(bozo_home, 230)
    go_on = held_back(monkeypatch, Store, "merge")
    async with playing("yukon@4") as player:
        await player.press("s", "3", *["pagedown"] * 9, "b", "m")
        await player.paste(str(laptop))
        await player.press("enter")
        await player.sees("Merging")
        reads = []
        with monkeypatch.context() as patches:
            for name in ("revision", "history", "statistics"):
                patches.setattr(Store, name, lambda *_, name=name: reads.append(name))
            await player.press("escape", "enter", "q")
            await player.send(*mouse_events(1, 1, events.MouseDown, events.MouseUp))
            await player.resize(100, 70)
            next(
                screen for screen in player.app.screen_stack if isinstance(screen, StatisticsScreen)
            )._reload_if_stale()
            await player.sees("Merging")
        go_on.set()
        await player.sees("Merged from", "1/233", "Streak")
        assert reads == []


async def test_a_restore_waits_for_an_export(laptop, record, bozo_home, monkeypatch):
    go_on = held_back(monkeypatch, export, "export_files")
    async with playing(rules=SMALL) as player:
        await player.press("s", "e", "c", "enter", "b", "r")
        await player.paste(str(laptop))
        await player.press("enter")
        await player.sees("Reading the file")
        go_on.set()
        await player.sees("y Replace")
        (history,) = bozo_home.glob("exports/history*.csv")
        assert "small@9" in history.read_text("utf-8-sig")


async def test_every_button_and_the_refusal_of_a_long_path_fit_80_by_24(record):
    async with playing(rules=SMALL) as player:
        for _ in range(8):
            player.app.profile.store.back_up()
        await player.press("s", "3", "f")
        await player.sees("f Ordinary deals", "e Export", "b Backups", "r Reset", "enter Review", "esc Back", "1/1")
        await player.press("b", "m")
        await player.paste("/folder" * 100 + "/[/b]")
        await player.press("enter")
        await until(lambda: player.text.count("[/b]") == 2)
        await player.sees("enter Merge", "Your backups")
