import pytest

from core.dealing import Deal
from core.rules import built_in
from tests.support.app import fork, golf_ending, laid_out, playing
from tests.support.gestures import until

SUITS_TO_JACK = "".join(f"foundation: {' '.join(rank + suit for rank in 'A23456789TJ')}\n" for suit in "SHCD")
EIGHT_CARDS_LEFT = (
    f"game: klondike\n{SUITS_TO_JACK}tableau: KS QH\ntableau: KH QS\ntableau: KC QD\ntableau: KD QC\n"
    + "tableau: -\n" * 3
)


async def test_the_table_has_one_row_above_it_and_two_below():
    async with playing("klondike@1") as player:
        await player.sees("9♦")
        lines = player.lines
        assert lines[0].split() == ["Klondike", "Deal", "1", "Score", "0", "Moves", "0", "0:00"]
        assert all(label in lines[23] for label in ("u Undo", "? Help", "h Hint", "w Winnable?", "a Auto-solve"))
        assert player.app.play.table.region == (0, 1, 80, 21)


async def test_undo_redo_and_restart():
    async with playing("klondike@1") as player:
        await player.press("u")
        await player.sees("There is no move to undo.")
        await player.press("space", "space", "u")
        await player.sees("Moves 1")
        await player.press("r", "r")
        await player.sees("Moves 2", "There is no move to redo.")
        await player.press("R")
        await player.sees("Moves 0", "Back at the start")
        await player.press("ctrl+y")
        await player.sees("Moves 1")


async def test_an_illegal_move_says_why():
    async with playing("freecell@ms:1") as player:
        await player.press("1", "2")
        await player.sees("6♠", "Moves 0")
        assert "6♠" in player.lines[22]
        await player.press("escape", "space")
        await player.sees("no stock")


async def test_a_burst_of_keys_acts_as_if_typed_slowly():
    async with playing("golf@1") as player:
        await player.press("1", "u", "1", "space", "u", "g", *"freecell", "enter", "1", "1")
        await player.sees("FreeCell")
        assert player.game.cursor == 1
        await player.press("g", *"golf", "enter")
        assert [str(move) for turn in player.game.turns for move in turn.moves] == ["t1>f", "draw"]
        assert player.game.cursor == 1


async def test_auto_play_is_undone_with_the_move_that_caused_it():
    async with playing("freecell@ms:2", auto_play=True) as player:
        start = player.game.position
        await player.press("3", "z")
        assert player.game.move_count > 1
        await player.press("u")
        assert player.game.position == start


async def test_one_key_finishes_a_game_that_is_plainly_won():
    async with playing(laid_out(EIGHT_CARDS_LEFT, Deal(1)), auto_play=False) as player:
        await player.sees("f finishes the game")
        await player.press("f")
        await player.sees("You won!", "Won clean: 8 moves", "You have won 1 of 1")
        await player.press("escape", "u")
        await player.sees("The game is won. n deals anew", "Moves 8")
        await player.press("n", "f")
        await player.sees("not plainly won", "Moves 0")


async def test_the_end_panel_waits_for_the_celebration_which_a_key_cuts_short():
    async with playing(fork(), animations=True) as player:
        await player.press("2", "2", "1", "space")
        await player.sees("You won!")
        assert not player.app.play.table.is_animating
        await player.press("space")
        await player.sees("You won!")


async def test_a_dead_end_is_announced_and_can_be_undone():
    async with playing(fork()) as player:
        await player.press("1")
        await player.sees("No useful move is left", "2 cards left after 1 move")
        await player.click("u Undo")
        await player.sees("Moves 0", but_not="No useful")
        await player.press("2", "2", "1")
        await player.sees("Won with undo")


async def test_a_dead_end_is_given_up_without_a_question():
    async with playing(fork()) as player:
        await player.press("1", "n")
        await player.sees("Moves 0", but_not="No useful")
        assert (player.tally.played, player.tally.lost) == (1, 1)


async def test_no_dead_end_is_announced_while_the_stock_has_a_card():
    async with playing(golf_ending("4S", "5D 6H", stock="7C")) as player:
        await player.press("1")
        await player.sees("Moves 1", but_not="No useful")


async def test_a_replay_is_practice():
    async with playing(fork()) as player:
        await player.press("2", "2", "1", "R")
        await player.sees("practice", "Moves 0")
        await player.press("2", "2", "1")
        await player.sees("You won!", "You have won 1 of 1")


async def test_bozo_points_to_a_missed_match_and_ends_with_the_cards_left():
    async with playing("bozo@1") as player:
        await player.press("space", "space")
        await player.sees("Discard first: 9♦ and 4♦ match in suit", "Moves 1")
        await player.press("d")
        await player.sees("Cards left 50")
        await player.press("f")
        left = player.game.referee.cards_left(player.game.position)
        await player.sees(f"{left} cards left", "Better than", f"▲ {left}", but_not="match?")
        assert player.tally.played == 1


async def test_tens_in_a_long_row_do_not_run_into_their_neighbours():
    async with playing("bozo@7") as player:
        await player.press("f")
        await player.sees("42 cards left", "9▔3▔T▔Q", but_not="1010")


async def test_bozo_can_discard_by_itself():
    async with playing("bozo@1", auto_discard=True) as player:
        await player.press("space")
        await player.sees("Cards left 50")
        await player.press("u")
        await player.sees("Cards left 52", "Moves 0")


async def test_pause_hides_the_cards_and_stops_the_clock():
    async with playing("klondike@1") as player:
        await player.press("space", "p")
        await player.sees("The clock is stopped", but_not="9♦")
        attempt = player.app.play.attempt
        stopped = attempt.seconds
        await player.press("space", "u")
        assert (attempt.seconds, player.game.cursor) == (stopped, 1)
        await player.press("p")
        await player.sees("9♦")
        await until(lambda: attempt.seconds > stopped)


@pytest.mark.slow
async def test_the_clock_on_the_status_line_runs():
    async with playing("klondike@1") as player:
        await player.press("space")
        await player.sees("Moves 1", but_not="0:00")


async def test_a_tiny_window_says_so_and_loses_nothing():
    async with playing("klondike@1") as player:
        await player.press("space")
        await player.resize(30, 8)
        await player.sees("too small")
        attempt = player.app.play.attempt
        await until(lambda: attempt.seconds == attempt.seconds)
        await player.press("space", "u", "n", "1", "1")
        await player.resize(120, 40)
        await player.sees("9♦", "Moves 1", "s Statistics")


async def test_a_long_message_runs_on_and_leaves_the_buttons():
    async with playing("klondike@1") as player:
        player.app.play.say("word " * 19 + "last")
        await player.sees("word last")
        assert "a Auto-solve" in player.lines[23]


async def test_the_game_resumes_with_its_history():
    async with playing("klondike@1") as player:
        await player.press("space", "space", "space", "u", "q")
    for start in ({}, {"rules": built_in("klondike")}, {"game": "klondike@1"}):
        async with playing(**start) as player:
            await player.sees("Deal 1", "Moves 2", "as you left it")
            assert (len(player.game.turns), player.tally.played) == (3, 0)
