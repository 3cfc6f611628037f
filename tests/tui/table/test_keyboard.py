"""Real key presses, judged by the moves that they make and the text on the screen."""

import pytest

from core.game.interaction import interaction_for
from core.rules import Area, Place, built_in, parse_move, referee_for
from tests.support.gestures import press, screen_text
from tests.support.table import GAME_IDS, dealt, staged, table_for

RUN = ("2C|KS 9C 8H 7S", "10H", "8D")
CASES = {
    "the run's length is inferred": (staged("klondike", *RUN), "12", ["t1>t2:3"]),
    "or only its last card goes": (staged("klondike", *RUN), "13", ["t1>t3"]),
    "a space takes the longest run": (staged("spider", "2C|KS 9C 8C 7C"), "12", ["t1>t2:3"]),
    "down takes fewer": (staged("spider", "2C|KS 9C 8C 7C"), ["1", "down", "2"], ["t1>t2:2"]),
    "up takes more again": (staged("spider", "KS 9C 8C 7C"), ["1", "down", "down", "up", "2"], ["t1>t2:2"]),
    "the tenth pile is 0": (staged("spider", "KS 9C"), "10", ["t1>t10"]),
    "a run goes through the cells": (staged("freecell", "KS 9C 8H", "10H"), "12", ["t1>c1 t1>t2 c1>t2"]),
    "a cell has a letter": (staged("freecell", "KS 9C"), "1cc2", ["t1>c3", "c3>t2"]),
    "d sends home": (staged("klondike", waste="AH"), "ed", ["w>f"]),
    "twice makes the obvious move": (staged("klondike", *RUN), "11", ["t1>t2:3"]),
    "d finds the card to take back": (staged("klondike", "3S", "3H", foundations=["AC 2C", "AD 2D"]), "d1", ["f2>t1"]),
    "d again takes the next": (staged("klondike", "3S", foundations=["AH 2H", "AD 2D"]), "dd1", ["f2>t1"]),
    "escape lets go": (staged("klondike", *RUN), ["1", "escape", "3", "escape"], []),
    "the last of 18 fans": (staged("fan", "5S", *[""] * 16, "4S"), "i1", ["t18>t1"]),
    "one key plays in golf": (staged("golf", "9C 5S", "6D", foundations=["4H"]), "12", ["t1>f", "t2>f"]),
    "a king leaves at once": (staged("thirteens", "4C", "KS"), "2", ["t2>d"]),
    "two keys take a set of three": (staged("elevens", "JC", "QS", "KD"), "12", ["t1+t2+t3"]),
    "a third chooses the king": (staged("elevens", "JC", "QS", "KD", "KH"), "124", ["t1+t2+t4"]),
    "a pyramid's stock plays": (staged("pyramid", "6C", stock="7D 2C"), "1z", ["t1+s"]),
    "two digits move a pile": (staged("accordion", "2C", "5H", "9D", "KC"), "04", ["t4>t1"]),
    "a third says how far": (staged("accordion", "2C", "5H", "9C", "KC"), "043", ["t4>t1"]),
    "arrows and enter": (staged("klondike", *RUN), ["right", "enter", "right", "enter"], ["t1>t2:3"]),
    "enter twice": (staged("klondike", "AS"), ["right", "enter", "enter"], ["t1>f1"]),
    "up reaches the stock": (staged("klondike", "5S", stock="2C"), ["left", "up", "enter"], ["draw"]),
    "a block has a letter for each row": (staged("royal-cotillion", reserves=["9C"] * 6 + ["2H"]), "x3m6", ["r7>f6"]),
    "enter turns the clock": (dealt("clock"), ["enter", "space"], ["draw", "draw"]),
}


@pytest.mark.parametrize("case", CASES)
async def test_keys_make_the_move(case):
    game, keys, expected = CASES[case]
    async with table_for(game) as pilot:
        await press(pilot, *keys)
        assert (pilot.app.played, pilot.app.refusals) == (expected, [])


async def test_holding_a_run_marks_it_and_lights_its_targets():
    async with table_for(staged("klondike", *RUN, "5D")) as pilot:
        await press(pilot, "1")
        screen = screen_text(pilot.app)
        assert screen.count("●") == 3 and "9♣▔▔●" in screen and "10♥▔▼" in screen
        assert "[2]" in screen and "[3]" in screen and "[4]" not in screen
        assert pilot.app.prompts[-1] == "9♣…7♠ to 2 3?  ↑/↓ more or fewer cards.  Esc lets go."
        await press(pilot, "escape")
        assert "●" not in screen_text(pilot.app) and pilot.app.prompts[-1] == ""


@pytest.mark.parametrize(
    ("game", "keys", "reason"),
    [
        (staged("klondike", "7S", "8C"), "12", "7♠ does not go on 8♣: piles build down in alternate colours"),
        (staged("klondike", "7S"), "11", "that card has nowhere to go"),
        (staged("klondike", "7S"), "2", "there is no card there"),
        (staged("golf", "9C", foundations=["4H"]), "1", "9♣ is not one rank above or below 4♥"),
        (dealt("accordion"), "7", "no pile's number starts with 7: type two digits, as in 07"),
        (dealt("bozo"), "d", "nothing is compared until 4 cards are showing"),
    ],
)
async def test_an_illegal_move_says_why_and_lets_go(game, keys, reason):
    async with table_for(game) as pilot:
        await press(pilot, *keys)
        assert (pilot.app.played, pilot.app.refusals) == ([], [reason])
        assert "●" not in screen_text(pilot.app)


async def test_bozo_marks_the_pair_and_a_draw_points_at_a_missed_match():
    async with table_for(staged("bozo", "3D", "5H", "9C", "KS", "2H", stock="4C 6C")) as pilot:
        screen = screen_text(pilot.app)
        assert "match?" in screen and "5♥▔▔▔▔?" in screen and "2♥▔▔▔▔?" in screen and "★" not in screen
        await press(pilot, "space")
        screen = screen_text(pilot.app)
        assert pilot.app.refusals == ["discard first: 5♥ and 2♥ match in suit"]
        assert "same suit!" in screen and "9♣▔▔▔▔★" in screen and "K♠▔▔▔▔★" in screen
        await press(pilot, "d")
        screen = screen_text(pilot.app)
        assert pilot.app.played == ["t3+t4"] and "3 in the row" in screen and "d (2)" in screen


async def test_the_vi_set_and_the_players_own_keys_move_the_cursor():
    async with table_for(staged("klondike", *RUN), key_set="vi", keys={"select": "semicolon"}) as pilot:
        await press(pilot, "l")
        assert "7♠▔▔◀" in screen_text(pilot.app)
        await press(pilot, "l", "l", "h", "h", ";", "l", ";")
        assert pilot.app.played == ["t1>t2:3"]


async def test_other_keys_go_on_to_the_screen_and_labels_give_way_to_them():
    async with table_for(dealt("freecell")) as pilot:
        pilot.app.table.reserve_keys(["z"])
        await press(pilot, "z", "h", "escape", "1", "escape")
        assert pilot.app.other_keys == ["z", "h", "escape"]
        assert pilot.app.table.labels[Place(Area.CELL, 0)] == "x"
        assert screen_text(pilot.app).splitlines()[0].split()[:4] == ["x", "c", "v", "m"]


async def test_a_read_only_table_has_no_labels_and_takes_no_keys():
    async with table_for(staged("klondike", *RUN)) as pilot:
        pilot.app.table.read_only = True
        await press(pilot, "1", "2", "space")
        assert pilot.app.played == [] and "space" not in screen_text(pilot.app)
        assert pilot.app.table.describe([parse_move("t1>t3")]) == "7♠ to 8♦"
        pilot.app.table.read_only = False
        assert "space" in screen_text(pilot.app)


@pytest.mark.parametrize(
    ("game", "moves", "words"),
    [
        (staged("klondike", *RUN), "t1>t2:3", "9♣…7♠ to 10♥ (1 2)"),
        (staged("klondike", waste="AH"), "w>f", "A♥ home (e d)"),
        (staged("freecell", "KS 9C 8H", "10H"), "t1>c1 t1>t2 c1>t2", "9♣…8♥ to 10♥ (1 2)"),
        (staged("freecell", "AS 8H", "9C"), "t1>t2 t1>f", "8♥ to 9♣ (1 2)"),
        (staged("golf", "5S", foundations=["4H"]), "t1>f", "5♠ to 4♥ (1)"),
        (staged("elevens", "JC", "QS", "KD"), "t1+t2+t3", "remove J♣, Q♠ and K♦ (1 2)"),
        (staged("elevens", "JC", "QS", "KD", "KH"), "t1+t2+t4", "remove J♣, Q♠ and K♥ (1 2 4)"),
        (staged("bozo", "5H", "9C", "KS", "2H"), "t2+t3", "discard 9♣ and K♠ (d)"),
        (staged("accordion", "2C", "5H", "9C", "KC"), "t4>t1", "K♣ to 2♣ (04 3)"),
        (dealt("klondike"), "draw", "draw (space)"),
    ],
)
async def test_a_hint_is_marked_and_put_in_words_with_its_keys(game, moves, words):
    way = [parse_move(move) for move in moves.split()]
    async with table_for(game) as pilot:
        pilot.app.table.point_at(way)
        assert pilot.app.table.describe(way) == words and "★" in screen_text(pilot.app)
        pilot.app.table.point_at(None)
        assert "★" not in screen_text(pilot.app)


@pytest.mark.parametrize(("game", "ending"), [("elevens", "11, or J+Q+K."), ("thirteens", "13, or a king.")])
def test_the_prompt_names_the_cards_too_high_to_pair(game, ending):
    assert interaction_for(referee_for(built_in(game))).prompt("space", "d").endswith(ending)


def test_every_games_prompt_fits_the_message_row():
    assert max(len(interaction_for(referee_for(built_in(game_id))).prompt("space", "d")) for game_id in GAME_IDS) <= 78
