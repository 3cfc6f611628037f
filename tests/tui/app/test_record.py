"""What the screens do for the record, and say about it."""

import threading

import pytest

from core.coach.records import HelpKind
from core.game import Game
from core.rules import built_in
from core.store import export
from core.store.db import database, recovery
from core.store.db.database import FILE_NAME
from core.store.settings import load_settings
from core.store.store import Store
from core.store.tables.counting import Origin
from tests.support.app import dealt, fork, parametrize_for_ci, playing
from tests.support.coaching import PATIENT
from tests.support.disks import full_disk, locked, read_only, stalled_disk
from tests.support.gestures import until
from tests.support.records import KLONDIKE, deal, face_up, fill, lose, move
from tui.screens.play.next_game import NextGame
from tui.screens.shell.profile import Profile


async def test_every_saved_game_is_in_the_picker_and_a_begun_one_opens_first():
    with Store() as store:
        for number in (11, 12):
            move(deal(store, number, KLONDIKE), number - 9).put_aside()
        deal(store, 13, KLONDIKE)
    async with playing() as player:
        await player.sees("Deal 12", "as you left it")
        await player.press("g")
        await player.sees("In progress", "3 moves, 0:00, deal 12")
        await player.click("2 moves")
        await player.sees("deal 11")
        await player.click("Play")
        await player.sees("Deal 11", "Moves 2")
        await player.press("g", "down", "enter")
        await player.sees("Deal 12", "Moves 3")
        assert player.tally.played == 0


async def test_picking_the_game_of_an_untouched_deal_takes_up_the_begun_one():
    with Store() as store:
        move(deal(store, 11, KLONDIKE), 2)
    async with playing("klondike@12") as player:
        await player.press("g", *"klondike", "enter")
        await player.sees("Deal 11", "Moves 2")


@pytest.mark.slow
async def test_the_table_plays_on_under_a_lock_and_says_that_it_has_not_saved(bozo_home, monkeypatch):
    monkeypatch.setattr(database, "BRIEF_LOCK_WAIT_SECONDS", 0.01)
    async with playing(fork()) as player:
        with locked(bozo_home):
            await player.press("2", "u")
            await player.sees("Not saved  Hole 1", "Not saved yet (database is locked)")
            await player.press("2")
            await player.press("2", "1")
            await player.sees("Won with undo", but_not="You have won")
            await player.press("escape")
        await player.sees(but_not="Not saved")
        assert player.tally.won == 1


async def test_quitting_under_a_lock_asks_nothing_and_loses_nothing(bozo_home, monkeypatch):
    monkeypatch.setattr(database, "BRIEF_LOCK_WAIT_SECONDS", 0.01)
    Store().close()
    with locked(bozo_home, "EXCLUSIVE"):
        async with playing(fork()) as player:
            await player.sees("Not saved")
            await player.press("2", "2", "1")
            await player.sees("Won clean")
            await player.press("ctrl+c")
            assert player.app._exit
    with Store() as store:
        assert store.totals_for(built_in("golf")).won == 1


@parametrize_for_ci("key", ["q", "ctrl+q", "ctrl+c"])
@pytest.mark.parametrize("has_room_again", [False, True])
async def test_quitting_asks_first_where_play_can_be_kept_nowhere(key, has_room_again):
    async with playing(fork()) as player:
        store = player.app.profile.store
        with full_disk():
            player.game.play(player.game.referee.legal_moves(player.game.position)[-1:])
            player.app.play.attempt.save()
            await player.press(key, key)
            await player.sees("If you quit, it is lost")
            await player.press("n")
            await player.sees(but_not="If you quit")
            await player.press(key, "t")
            await player.sees("If you quit, it is lost")
            if not has_room_again:
                await player.press("y")
                store.close()
        if has_room_again:
            await player.press("t")
        assert (player.app._exit, store.has_lost_play) == (True, not has_room_again)


@parametrize_for_ci("game", ["golf@1", None], ids=["table", "list of games"])
async def test_a_recovery_during_play_shows_its_progress_and_its_outcome(bozo_home, monkeypatch, game):
    fill(bozo_home, 300)
    data = (bozo_home / FILE_NAME).read_bytes()
    (bozo_home / FILE_NAME).write_bytes(data[:-4096] + bytes(4096))
    finishing, put_in_place = threading.Event(), recovery.put_in_place
    monkeypatch.setattr(recovery, "put_in_place", lambda *arguments: finishing.wait(120) and put_in_place(*arguments))
    async with playing(game) as player:
        try:
            await player.sees("Recovering your record: writing")
            await player.press("escape")
            await player.sees("Recovering your record")
        finally:
            finishing.set()
        await player.sees("Results recovered", but_not="Recovering")


@parametrize_for_ci("winnable_only", [False, True])
async def test_a_pasted_position_is_kept_without_a_move(winnable_only):
    typed = face_up(dealt("klondike@5"))
    async with playing(typed):
        pass
    async with playing("klondike@6") as player:
        await player.press("n")
    async with playing(winnable_only=winnable_only) as player:
        await player.sees("as you left it")
        assert player.game.start == typed.start


@pytest.mark.slow
async def test_a_stalled_disk_holds_up_no_end_panel_new_deal_or_setting(monkeypatch):
    async with playing(fork()) as player:
        with stalled_disk(monkeypatch):
            await player.press("2", "2", "1")
            await player.sees("Won clean", but_not="You have won")
            await player.press("n", "L")
            await player.sees("Moves 0", "Live verdict starts")
    with Store() as store:
        assert (store.totals_for(built_in("golf")).won, load_settings()[0].live_verdict) == (1, True)


def test_settings_that_cannot_be_saved_are_reported_once(bozo_home):
    profile = Profile()
    with read_only(bozo_home):
        profile.change(theme="light"), profile.change(theme="claret")
        profile.close()
    assert [warning[:24] for warning in profile.take_warnings()] == ["Settings cannot be saved"]


async def test_play_goes_on_during_an_export_whose_end_is_still_told(monkeypatch):
    finishing, export_files = threading.Event(), export.export_files
    monkeypatch.setattr(export, "export_files", lambda *arguments: finishing.wait(120) and export_files(*arguments))
    async with playing(fork()) as player:
        try:
            await player.press("s", "e", "c")
            await player.sees("You need not wait")
            await player.press("enter", "escape", "2")
            await player.sees("Moves 1")
        finally:
            finishing.set()
        await until(lambda: player.app._notifications)
        assert next(iter(player.app._notifications)).message.startswith("Written:")


@pytest.mark.parametrize(
    "keys", [("L", "L"), (",", *["down"] * 7, "enter", "enter", "escape")], ids=["key", "settings"]
)
async def test_the_live_verdict_switched_on_and_off_leaves_a_win_clean(keys):
    async with playing(fork()) as player:
        for key in keys:
            await player.press(key)
            await until(lambda: not player.app.play.coach.conversation.task.is_running)
        await player.press("2", "2", "1")
        await player.sees("Won clean")


@pytest.mark.parametrize(
    ("keys", "shown", "mark"),
    [(["V"], "Move 0 of 1", HelpKind.VERDICT), (["P", "ctrl+t"], "tableau: (", HelpKind.HINT)],
)
async def test_a_command_that_helps_in_passing_asks_first_and_only_once(keys, shown, mark):
    async with playing("klondike@1", auto_play=False) as player:
        attempt = player.app.play.attempt
        await player.press("space", *keys)
        await player.sees("win assisted?")
        await player.press("n", "escape")
        await player.sees("Moves 1", but_not=shown)
        assert not attempt.marks
        await player.press(*keys, "y")
        await player.sees(shown, but_not="win assisted?")
        assert attempt.marks == {mark}
        await player.press("escape", *keys)
        await player.sees(shown, but_not="win assisted?")


async def test_an_assisted_win_sets_no_best_time_on_the_screens():
    async with playing(fork()) as player:
        await player.press("h")
        await player.sees("Hint: ")
        await player.press("2", "2", "1")
        await player.sees("You have won 1 of 1.", but_not="best time")
        await player.press("s")
        await player.sees("unassisted", "best    0", "moves      -")


async def test_the_text_of_a_deal_without_an_id_is_shown_and_only_if_wanted():
    start = dealt("yukon@1")
    async with playing("golf@1") as player:
        play = player.app.play
        play.open(NextGame(play.profile.store.start(Game(start.rules, start.start), Origin.HAND_SHUFFLED)))
        await player.press("C", "n")
        assert not play.attempt.marks
        await player.press("C", "y")
        await player.sees("if your terminal allows", "game: yukon", "tableau: (")
        assert (play.attempt.marks, player.app.clipboard[:11]) == ({HelpKind.HINT}, "game: yukon")


@parametrize_for_ci(
    ("game", "ours", "theirs"),
    [
        ("simple-simon", "93-96%", "97."),
        ("relaxed-spiderette", "85-99%", "99.6"),
        ("open-will-o-the-wisp", "94-100%", "99.9"),
    ],
)
async def test_the_statistics_give_our_own_ceiling_where_the_published_one_is_for_other_rules(game, ours, theirs):
    with Store() as store:
        lose(store, 1, built_in(game))
    async with playing(f"{game}@2", size=(120, 40)) as player:
        await player.press("s")
        await player.sees("ceiling", but_not=theirs)
        # Where nothing is hidden, the fair player's rate is the ceiling too.
        assert player.text.count(ours) == (4 if game == "simple-simon" else 2)


async def test_after_going_back_the_review_still_shows_the_move_that_lost():
    async with playing(fork()) as player:
        await player.press("1", "b")
        await player.sees("lost it", "Moves 0")
        await player.press("V")
        await player.sees("Move 0 of 1", "Move 1 lost it", but_not="No move lost it")


async def test_no_way_back_is_promised_on_a_deal_that_never_had_one():
    async with playing("klondike@20261231", limits=PATIENT) as player:
        await player.press("space", "space", "w")
        await player.sees("could never be won", but_not="goes back")
        await player.press("a")
        await player.sees("This deal has no win, even by peeking. a plays as far as it can. n deals anew.")
