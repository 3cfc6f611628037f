"""One double click does one thing, and quick clicks all count where they are meant."""

import pytest
from textual import events

from core.rules import STOCK
from core.store.settings import load_settings
from core.store.store import Store
from tests.support.app import mouse_events, parametrize_for_ci, playing
from tests.support.gestures import cell_of
from tests.support.records import KLONDIKE, lose
from tests.support.table import staged

DOUBLE, TRIPLE = (0, 0.15), (0, 0.15, 0.3)


async def click_at_times(player, where, times, button=1):
    """`where` is a text on the screen or a pile."""
    await player.sees(where if isinstance(where, str) else "")
    table = player.app.play and player.app.play.table
    x, y = player.find(where) if isinstance(where, str) else table.region.offset + cell_of(table, where)
    start = 100 * next(player._seconds)
    for time in times:
        click = mouse_events(x, y, events.MouseDown, events.MouseUp, button=button)
        for event in click:
            event.time = start + time
        await player.send(*click)
        await player.sees()


@parametrize_for_ci("times", [DOUBLE, TRIPLE, (0, 0.3, 0.6, 0.9)])
async def test_clear_back_and_open_in_the_list_of_games_go_one_step(times):
    async with playing() as player:
        await player.press("tab", *"golf")
        await click_at_times(player, "Clear", times)
        await player.sees("esc Back", "Type to search")
        await click_at_times(player, "Back", times)
        await player.sees("esc Quit", "Start with")
        await player.click("games...")
        await click_at_times(player, "Open", times)
        await player.sees("esc Back", "You won")
        assert player.app.play is None and not player.app._exit


async def test_a_double_click_on_a_row_opens_it_whether_or_not_it_was_highlighted():
    async with playing() as player:
        await click_at_times(player, "games...", TRIPLE)
        await player.sees("esc Back", "You won")
        await player.press("escape")
        await player.click("games...")
        await click_at_times(player, "games...", TRIPLE)
        await player.sees("esc Back", "You won")
        await click_at_times(player, "Aunt Mary", DOUBLE)
        await player.sees("Aunt Mary  Deal")


async def test_star_removes_one_favourite():
    with Store() as store:
        for game in ("yukon", "canfield"):
            store.favourites.choose(game, True)
    async with playing() as player:
        await player.click("Yukon")
        await click_at_times(player, "* Star", TRIPLE)
        await player.sees("Canfield", but_not="★ Yukon")
        assert player.app.profile.store.favourites.ids() == ["canfield"]


async def test_a_setting_changes_once_for_each_double_click():
    async with playing("golf@4") as player:
        await player.press(",")
        await click_at_times(player, "→", DOUBLE)
        await click_at_times(player, "Four-colour deck", TRIPLE)
        await click_at_times(player, "Theme", (0, 0.15, 0.55, 0.7))
    assert (load_settings()[0].theme, load_settings()[0].four_colour) == ("light", True)


@pytest.mark.parametrize(
    ("game", "where", "times", "button", "turns"),
    [
        ("gaps@1", STOCK, TRIPLE, 1, 1),
        ("gaps@1", STOCK, DOUBLE, 3, 1),
        ("gaps@1", "to redeal", DOUBLE, 1, 1),
        ("spider@1", STOCK, DOUBLE, 1, 1),
        ("klondike@1", STOCK, [click / 5 for click in range(10)], 1, 10),
        ("clock@1", "Draw", TRIPLE, 1, 3),
    ],
)
async def test_draws_repeat_but_deals_and_redeals_do_not(game, where, times, button, turns):
    async with playing(game, auto_play=False) as player:
        await click_at_times(player, where, times, button)
        assert player.game.cursor == turns


async def test_a_limited_pass_is_neither_spent_nor_begun_by_the_rest_of_a_double_click():
    async with playing(staged("blind-alleys", "9C", stock="2C", waste="KD 5S"), auto_play=False) as player:
        await click_at_times(player, STOCK, DOUBLE)
        assert player.game.cursor == 1
        await click_at_times(player, STOCK, DOUBLE)
        assert player.game.cursor == 2


async def test_every_quick_click_on_undo_and_redo_counts():
    async with playing("golf@4", size=(120, 30)) as player:
        await player.press(*["space"] * 4)
        await click_at_times(player, "Undo", TRIPLE)
        assert player.game.cursor == 1
        await click_at_times(player, "Redo", DOUBLE)
        assert player.game.cursor == 3


@pytest.mark.parametrize(("times", "button", "turns"), [(DOUBLE, 1, 1), (DOUBLE, 3, 1), ((0, 0.1, 0.3, 0.4), 1, 2)])
async def test_each_double_click_on_a_card_sends_one_home(times, button, turns):
    async with playing(staged("klondike", "3S 2S AS", "9H", "8C"), auto_play=False) as player:
        await click_at_times(player, "A♠", times, button)
        assert player.game.cursor == turns


async def test_a_double_click_opens_a_row_of_the_statistics_and_nothing_in_the_next_list():
    with Store() as store:
        lose(store, 1, KLONDIKE)
    async with playing("golf@4", size=(100, 40)) as player:
        await player.press("s")
        await click_at_times(player, "Klondike", TRIPLE)
        await player.sees("enter Review")
