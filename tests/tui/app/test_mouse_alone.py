"""All that the keys do can be done by mouse."""

import re
from pathlib import Path

from textual import events

from core.store.settings import load_settings
from core.text.offers import Offer, offers_in
from tests.support.app import fork, mouse_events, parametrize_for_ci, playing
from tui.keys import COMMANDS


async def test_the_end_panel_closes_by_its_label_and_by_a_click_beside_it():
    async with playing(fork()) as player:
        await player.press("1")
        await player.click("esc Close")
        await player.sees("u undoes", but_not="esc Close")
        await player.click("undoes")
        await player.press("2", "2", "1")
        await player.sees("You won!")
        await player.send(*mouse_events(3, 5, events.MouseDown, events.MouseUp))
        await player.sees("n deals anew", but_not="You won!")
        await player.click("reviews")
        await player.sees("Won in 3 moves")


async def test_the_commands_that_messages_name_are_clicked_one_after_another():
    async with playing(fork()) as player:
        await player.click("Hint")
        await player.click("for others")
        await player.sees("Other move")
        await player.click("Winnable?")
        await player.click("shows how")
        await player.sees("Proven to win")
        await player.press("1", "w")
        await player.click("goes back")
        await player.sees("Move 1 lost it: 4♠ to 5♣. This wins: 6♥ to 5♣ (2).")


async def test_the_prompts_of_the_table_can_be_clicked():
    async with playing("pyramid@1") as player:
        await player.click("to draw")
        await player.sees("Moves 1")
        await player.press("e")
        await player.click("lets go")
        await player.sees(but_not="●")


def test_an_offer_is_found_by_the_players_own_key_and_only_by_that():
    keys = {name: command.key for name, command in COMMANDS.items()} | {"undo": "ctrl+u", "rewind": "("}
    text = "Lost. ctrl+u undoes, ( goes back, an deals anew."
    assert list(offers_in(text, keys.get)) == [(6, Offer.UNDO), (21, Offer.GO_BACK)]


def test_no_message_names_a_key_but_through_an_offer():
    sources = Path(__file__).parents[3].glob("tui/**/*.py")
    by_hand = re.compile(r"""\{[\w.]*key(_for)?\(['"]\w+['"]\)\} [a-z]""")
    assert [path.name for path in sources if by_hand.search(path.read_text(encoding="utf-8"))] == []


async def test_the_left_arrow_of_the_settings_steps_back():
    async with playing("golf@4") as player:
        await player.press(",")
        await player.click("←")
        await player.sees("Terminal colours")
        await player.click("→")
        await player.sees("Green felt")
    assert load_settings()[0].theme == "felt"


async def test_a_games_rules_are_read_without_starting_it():
    async with playing() as player:
        await player.click("tab All")
        await player.click("Aunt Mary")
        await player.click("Help")
        await player.click("Rules")
        await player.sees("Aunt Mary:", "Goal")
        assert player.app.play is None
        await player.click("Back")
        await player.click("Aunt Mary")
        await player.sees("Aunt Mary  Deal")


@parametrize_for_ci("size", [(80, 24), (100, 30), (120, 40)])
async def test_no_panel_cuts_through_the_rows_round_the_table(size):
    async with playing(fork(), size=size) as player:
        await player.press("2", "2", "1")
        for keys in ((), (",",), (",", "end", "enter"), ("?",), (":",), ("I",), ("P",)):
            await player.press(*keys)
            await player.sees()
            frame = player.app.screen.query_one(".frame").region
            assert frame.width == size[0] or (frame.y >= 1 and frame.bottom <= size[1] - 2), keys
            while player.app.screen is not player.app.play:
                await player.press("escape")
