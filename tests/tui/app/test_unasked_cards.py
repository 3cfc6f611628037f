"""With real cards, a card that is typed when none is asked for does nothing, and the player is told."""

from itertools import product

import pytest

from core.cards import format_card
from tests.support.app import parametrize_for_ci, playing
from tests.support.gestures import until
from tests.support.real_cards import dealt_game, following

RANKS = (*"a23456789tjqk", "10")
CARDS = [*map("".join, product(RANKS, "shcd")), *map("".join, product("shcd", ("a", "7", "10", "j", "q")))]


@pytest.fixture(autouse=True)
def _no_time_limit(monkeypatch):
    monkeypatch.setattr("tui.screens.play.unasked_cards._WAIT_SECONDS", 3600)


def state(player):
    app, play = player.app, player.app.play
    table = (play.game.cursor, play.table.hand.source, set(play.attempt.marks))
    return app._exit, app.screen, app.profile.settings, table


@parametrize_for_ci(("game", "key_set"), [("klondike", "standard"), ("golf", "standard"), ("spider", "vi")])
async def test_no_card_quits_moves_or_starts_anything(game, key_set):
    async with playing(following(dealt_game(game)), key_set=key_set) as player:
        before, table = state(player), player.app.play.table
        for card in (*CARDS, *map(str.upper, CARDS[::3])):
            is_cursor_keys = key_set == "vi" and set(card) <= set("hjk")
            if not is_cursor_keys and not (game == "klondike" and card in moves_home(player.game)):
                await player.press(*card)
                assert state(player) == before, card
                assert f"so {card} did nothing" in player.app.play._message.text
        await player.press("Q", "left_shift", "H")
        await player.sees("No card is being asked for, so QH did nothing.")
        assert not table.is_mid_move


def moves_home(game):
    return [f"{number}d" for number, pile in enumerate(game.position.tableau, 1) if format_card(pile[-1])[0] == "A"]


async def test_a_rank_letter_gives_its_command_with_enter_and_a_suit_letter_after_a_wait(monkeypatch):
    async with playing(following(dealt_game("golf"))) as player:
        await player.press("q")
        await player.sees("Press Enter for Quit")
        await player.press("escape", "enter")
        await player.sees(but_not="Press Enter for Quit")
        monkeypatch.setattr("tui.screens.play.unasked_cards._WAIT_SECONDS", 0.01)
        await player.press("h")
        await player.sees("plays it")
        await player.press("j")
        await player.sees("Press Enter for Play the hint", "Moves 0")
        await player.press("enter")
        await player.sees("Moves 1")
        await player.press("ctrl+q")
        await until(lambda: player.app._exit)


async def test_the_keys_of_two_piles_still_move_and_the_next_card_goes_to_the_question():
    position = (
        "game: klondike-1\nfoundation: ??x11 QS\nfoundation: ??x11 QH\nfoundation: ??x11 QC\nfoundation: ??x9 10D\n"
        "tableau: ?? ?? KS\ntableau: JD\n" + "tableau: -\n" * 5 + "stock: ?? ??\n"
    )
    async with playing("golf@1", auto_play=False) as player:
        await player.paste(position)
        await player.press("ctrl+s")
        await player.sees("Real cards")
        await player.press(*"2d13kh")
        await player.sees("Named K♥", "Moves 2")


async def test_a_card_typed_in_a_pause_does_not_quit():
    async with playing(following(dealt_game("klondike"))) as player:
        await player.press(*"pqh")
        await player.sees("Paused", "qh did nothing")
