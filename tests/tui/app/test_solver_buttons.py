"""The solver's commands reach the screen. What they answer is tested with the coach."""

from dataclasses import replace

from core.cards import format_card
from tests.support.app import LIMITS, fork, playing
from tests.support.gestures import until
from tests.support.real_cards import dealt_game, following
from tui.keys import Keymap
from tui.screens.play.rows import message_rows
from tui.screens.widgets.bar import Span


async def test_the_hint_button_names_a_move_with_its_reason_and_the_win_is_assisted():
    async with playing(fork()) as player:
        await player.click("Hint")
        await player.sees("Hint: 6♥ to 5♣ (2) - frees the 5♦ to go next.")
        await player.press("2", "2", "1")
        await player.sees("Won assisted")


async def test_one_key_or_a_click_plays_the_hint():
    async with playing(fork()) as player:
        await player.press("h")
        await player.click("j plays it")
        await player.sees("Moves 1")
        await player.press("j")
        await player.sees("Moves 2")


async def test_the_outlook_and_fair_play_have_keys():
    async with playing("golf@4", limits=replace(LIMITS, pace=3600)) as player:
        await player.press("O")
        await player.sees("ways that the hidden cards could lie")
        await player.press("A", "y")
        await player.sees("Fair play: ", "Pause")


async def test_real_cards_get_no_verdict_and_auto_solve_waits_for_their_names():
    truth = dealt_game("klondike-1")
    async with playing(following(truth)) as player:
        await player.press("w")
        await player.sees("Some cards are still unnamed.")
        await player.press("a", "enter")
        await player.sees("which card?", "Moves 1")
        await player.press(*format_card(truth.start.stock[0]).lower())
        await until(lambda: player.game.cursor == 2)
        assert player.game.is_asking


def test_a_message_that_runs_on_keeps_a_key_with_its_words():
    message = Span(f"{'x' * 76}. O tries harder.")
    first, second = message_rows(message, Keymap("standard", {}), 80)
    assert ["".join(piece.text for piece in row) for row in (first, second)] == [f"{'x' * 76}.", "O tries harder."]


async def test_winnable_then_no_longer_then_back():
    async with playing(fork()) as player:
        await player.click("Winnable?")
        await player.sees("Yes, it can be won", "Winnable  Hole")
        await player.press("1", "w")
        await player.sees("No longer winnable")
        await player.press("b")
        await player.sees("Winnable  Hole", "4♠", "6♥")


async def test_auto_solve_asks_first_and_is_not_the_players_win():
    async with playing(fork()) as player:
        await player.click("Auto-solve")
        await player.sees("Let the solver play?")
        await player.press("n")
        await player.sees("Moves 0", but_not="Let the solver play?")
        await player.press("a", "y")
        await player.sees("Solved", "Auto-solved: 3 moves")
        assert (player.tally.won, player.tally.auto_solved) == (0, 1)


async def test_auto_solve_is_paused_stepped_and_taken_over():
    async with playing("golf@4", limits=replace(LIMITS, pace=3600)) as player:
        await player.press("a", "y")
        await player.sees("Moves 1", "Pause")
        await player.press("a")
        await player.sees("Resume")
        await player.press(".")
        await player.sees("Moves 2")
        await player.press("a")
        await player.sees("Moves 3", "Pause")
        await player.press("?", "escape")
        await player.sees("Resume")
        await player.press("u")
        await player.sees("Moves 2", "a Auto-solve")


async def test_the_live_verdict_follows_each_move():
    async with playing(fork()) as player:
        await player.press("L")
        await player.sees("starts with your next move", but_not="Winnable  Hole")
        await player.press("2")
        await player.sees("Winnable  Hole", "Moves 1")
        await player.press("L")
        await player.sees("Live verdict is off", but_not="Winnable  Hole")


async def test_the_end_panel_opens_the_review_which_can_replay_the_deal():
    async with playing(fork()) as player:
        await player.press("2", "2", "1")
        await player.click("Review")
        await player.sees("of 3")
        await player.press("r")
        await player.sees("practice", "Moves 0")


async def test_reviewing_a_game_in_play_is_a_help_and_leaves_it_where_it_was():
    async with playing(fork()) as player:
        await player.press("2", "V", "y")
        await player.sees("Move 0 of 1")
        await player.press("home", "escape", "2", "1")
        await player.sees("Won assisted")


async def test_statistics_and_odds_open_and_close():
    async with playing(fork()) as player:
        await player.press("2", "2", "1", "s")
        await player.sees("Statistics", "100%")
        await player.press("escape", "o")
        await player.sees("Odds", "45.1")
        await player.press("escape")
        await player.sees("Moves 3")
