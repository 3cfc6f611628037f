import pytest

from core.coach.records import HelpKind
from core.game import daily_deal
from core.notation import format_position
from core.rules import built_in
from core.solver import Budget, solve
from core.store.store import Store
from core.store.tables.counting import Origin
from tests.support.app import dealt, playing
from tests.support.foreign_deals import KLONDIKE_SOLVER_DIGITS
from tests.support.typing_up import bare, beside_tableau, rows_of, spreadsheet

GOLF = dealt("golf@4")
GOLF_TEXT = format_position(GOLF.rules, GOLF.start)


async def test_a_new_deal_asks_only_when_it_makes_a_loss():
    async with playing("klondike@1") as player:
        await player.press("n")
        await player.sees("Moves 0", but_not="Deal 1 ")
        game = player.game
        await player.press("space", "R", "n")
        await player.sees("count as a loss")
        await player.press("right", "enter")
        assert (player.game, player.tally.played) == (game, 0)
        await player.press("n")
        await player.click("Yes")
        await player.sees("Moves 0", but_not="count as a loss")
        assert (player.game is game, player.tally.lost) == (False, 1)


async def test_the_daily_deal():
    async with playing("klondike@1") as player:
        await player.press("I", *"daily", "enter")
        await player.sees(f"Daily deal {daily_deal().id}")
        await player.press("space", "I", *"daily", "enter")
        await player.sees("already on the table")
        assert player.game.cursor == 1


async def test_a_deal_id_is_copied_typed_and_pasted():
    async with playing("klondike@7+riffle:3") as player:
        start = player.game.start
        await player.press("C")
        await player.sees("klondike@7+riffle:3")
        copied = player.app.clipboard
        await player.press("I", *"golf 4", "enter")
        await player.sees("Golf  Deal 4")
        await player.paste(copied + "\n")
        await player.sees("Deal by ID")
        await player.press("enter")
        await player.sees("Klondike  Deal 7+riffle:3")
        assert player.game.start == start


async def test_a_bad_deal_id_names_the_cause_and_stays_to_be_mended():
    async with playing("golf@4") as player:
        for typed, cause in {"klondyke@1": "klondike", "ms:1": "FreeCell", "[b]x[/]@1": "[b]x[/]"}.items():
            await player.press("I", *typed, "enter")
            await player.sees("Deal by ID", typed)
            assert cause.lower() in " ".join(player.text.split(typed, 1)[1].lower().split())
            await player.press("escape")
        assert player.game.deal.number == 4


async def test_a_position_pasted_on_the_table_is_played_and_judged():
    as_from_notepad = "\ufeff" + GOLF_TEXT.replace("\n", "\r").replace("H", "♥\ufe0f").replace(" ", "\t")
    async with playing("klondike@1") as player:
        await player.paste(as_from_notepad)
        await player.sees("Paste a position", "golf")
        await player.press("ctrl+s")
        await player.sees("Golf  Your position", "Yes, it can be won")
        assert player.game.start == GOLF.start
        await player.press("C")
        assert player.app.clipboard == GOLF_TEXT


async def test_a_pasted_spreadsheet_keeps_its_columns_and_says_how_it_was_read():
    async with playing("spider-2@1") as player:
        theirs = dealt("spider-2@pysol:12345678901234567890")
        await player.paste(spreadsheet([*rows_of(theirs.start), beside_tableau(theirs.rules, theirs.start)]))
        await player.press("ctrl+s")
        await player.sees("How the position was read", "it is the game in", "read as rows")
        await player.press("escape")
        await player.sees("Paste a position", but_not="How the position was read")
        await player.press("ctrl+s", "enter")
        await player.sees("Your position")
        assert (player.game.rules, player.game.start) == (theirs.rules, theirs.start)


async def test_the_paste_box_asks_which_game_and_then_which_way_round():
    garden = dealt("flower-garden@1")
    async with playing("golf@1") as player:
        await player.paste(bare(rows_of(garden.start)) + "\n".join(beside_tableau(garden.rules, garden.start)))
        await player.press("ctrl+s")
        await player.sees("Which game is it?", "Arizona")
        await player.click("Flower Garden")
        await player.sees("Piles or rows?")
        await player.press("down", "enter")
        await player.sees("Flower Garden  Your position")
        assert player.game.start == garden.start


async def test_a_deal_pasted_as_one_line_of_digits_is_a_position():
    async with playing("golf@1") as player:
        await player.paste(KLONDIKE_SOLVER_DIGITS)
        await player.press("ctrl+s", "enter")
        await player.sees("Klondike  Your position")
        assert player.game.start == dealt("klondike@2").start


async def test_the_largest_of_pysols_numbers_is_played_saved_and_resumed():
    async with playing("golf@1") as player:
        await player.press("I", *f"spider@pysol:{10**20}", "enter")
        await player.sees("Spider", "Moves 0")
        await player.press("space")
        await player.sees("Moves 1")
        position = player.game.position
    with Store() as store:
        game = store.resume().game
        assert (game.deal.id, game.position) == (f"pysol:{10**20}", position)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (GOLF_TEXT.replace("AS", "AH"), "AH"),
        ("tableau: [red]\x1b[2J\n", "Line 1"),
        ("AS " * 10_000, "too long"),
    ],
    ids=["duplicate", "markup", "huge"],
)
async def test_a_bad_position_says_what_is_wrong(text, cause):
    async with playing("golf@1") as player:
        await player.press("P")
        await player.paste(text)
        if cause != "too long":
            await player.press("ctrl+s")
        await player.sees("Paste a position", cause, but_not="\x1b")
        assert cause in str(player.app.screen.query_one(".problem").content)


async def test_reading_the_hidden_cards_in_the_paste_box_is_a_help():
    async with playing("klondike@1") as player:
        await player.press("P", "ctrl+t", "y")
        await player.sees("(7D) QC")
        assert HelpKind.HINT in player.app.play.attempt.marks


async def test_winnable_only_deals_can_be_won():
    async with playing(rules=built_in("golf-strict"), winnable_only=True) as player:
        for _ in range(2):
            await player.sees("This deal can be won", but_not="Dealing")
            assert player.app.play.attempt.progress.origin is Origin.WINNABLE_ONLY
            assert solve(player.game.rules, player.game.start, Budget()).verdict == "winnable"
            await player.press("space", "n", "y")


async def test_a_winnable_deal_of_bozo_is_won(monkeypatch):
    monkeypatch.setattr("core.coach.live.coach.random_deal", lambda: dealt("bozo@3288000").deal)
    async with playing(rules=built_in("bozo"), winnable_only=True) as player:
        await player.sees("Deal 3288672", "first of 673 tried", but_not="Dealing")
        await player.press("f")
        await player.sees("You won!", "Your first win")
        await player.click("Replay")
        await player.sees("Cards left 52", but_not="To beat")


async def test_a_hand_shuffled_deal_comes_from_the_last_game_and_resumes():
    async with playing("golf@4", hand_shuffle="riffle:3") as player:
        await player.press("n")
        await player.sees("Shuffled by hand", "3 riffle shuffles")
        await player.press("space")
        position = player.game.position
    async with playing() as player:
        await player.sees("Shuffled by hand", "Moves 1")
        assert player.game.position == position
