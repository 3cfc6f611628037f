"""The figures on the status line follow the record, and a saved game keeps its own."""

import pytest

from core.rules import built_in
from core.store.store import Store
from tests.support.app import playing
from tests.support.records import BOZO, deal, finish, lose, win, winning_line

VEGAS, GOLF = built_in("vegas"), built_in("golf")


@pytest.fixture(autouse=True)
def quick_checks(monkeypatch):
    for screen in ("play", "statistics"):
        monkeypatch.setattr(f"tui.screens.{screen}.screen._RECORD_CHECK_SECONDS", 0.02)


@pytest.mark.parametrize(
    ("game", "elsewhere", "alone", "after"),
    [
        ("vegas@3", lambda store: lose(store, 1, VEGAS), "Bankroll -$52", "Bankroll -$104"),
        ("golf@3", lambda store: lose(store, 1, GOLF), "Hole 1 of 9", "Hole 2 of 9"),
        ("bozo@3", lambda store: finish(deal(store, 7, BOZO)), "Cards left", "To beat 42"),
    ],
    ids=["bankroll", "hole", "to beat"],
)
async def test_a_game_in_another_window_and_a_reset_show(game, elsewhere, alone, after):
    async with playing(game) as player:
        with Store() as other:
            await player.sees(alone, but_not=after)
            elsewhere(other)
            await player.sees(after)
            other.reset()
            await player.sees(alone, but_not=after)


async def test_a_finished_game_is_in_the_bankroll_once_until_it_is_reset():
    async with playing("vegas@2") as player:
        finish(player.app.play.attempt)
        with Store() as other:
            lose(other, 1, VEGAS)
            await player.sees("Bankroll $156")
            other.reset()
            await player.sees("Bankroll $0")


async def test_a_win_in_another_window_is_not_followed_by_a_first_win():
    async with playing("freecell@1") as player:
        with Store() as other:
            win(other, 2, player.game.rules)
        player.app.play.play(winning_line(player.game.rules, player.game.position))
        await player.sees("You have won 2 of 2", but_not="first win")


async def test_the_count_of_spotted_matches_is_kept_with_the_save():
    async with playing("bozo@7", spot_matches=True, auto_discard=False) as player:
        while not player.app.play.scoreboard.spotting.has_match:
            await player.press("space")
        await player.press("space")
        await player.sees("You missed one", "Spotted 0/1")
    async with playing(spot_matches=True, auto_discard=False) as player:
        await player.press(player.app.play.table.discard_key)
        await player.sees("Spotted 0/1")
        await player.press("f")
        await player.sees("You spotted 0 of the 1 that matched while you were spotting")


async def test_the_statistics_notice_a_game_in_another_window():
    with Store() as other:
        lose(other, 1, VEGAS)
        async with playing("vegas@3", size=(120, 40)) as player:
            await player.press("s")
            await player.sees("-$52", but_not="-$104")
            lose(other, 2, VEGAS)
            await player.sees("-$104")
