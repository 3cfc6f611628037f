"""Real mouse events, judged by the moves that they make and the text on the screen."""

import random

import pytest
from textual import events
from textual.screen import Screen

from core.cards import format_cards, ordered_deck
from core.errors import IllegalMoveError
from core.rules import STOCK, Transfer, parse_move
from core.rules.model.moves import parse_place
from tests.support.gestures import (
    cell_of,
    click,
    drag_to,
    mouse,
    play_by_keys,
    play_by_mouse,
    press,
    screen_lines,
    screen_text,
    until,
)
from tests.support.table import GAME_IDS, LARGE, SMALL, dealt, scene_of, staged, table_for
from tui.table.input.hand import Hand
from tui.table.input.pointer import Pointer
from tui.table.layout import Part

RUN = ("2C|KS 9C 8H 7S", "10H", "8D")
RIGHT_BUTTON = 3


def at(pilot, place, depth=1):
    return cell_of(pilot.app.table, parse_place(place), depth)


async def test_a_click_holds_the_card_with_those_on_it_and_a_second_moves_them():
    async with table_for(staged("klondike", *RUN)) as pilot:
        await click(pilot, at(pilot, "t1", 3))
        screen = screen_text(pilot.app)
        assert screen.count("●") == 3 and "[2]" in screen and "[3]" not in screen
        await click(pilot, at(pilot, "t2"))
        assert pilot.app.played == ["t1>t2:3"]


async def test_a_slow_second_click_or_a_click_on_the_felt_lets_go():
    async with table_for(staged("klondike", *RUN)) as pilot:
        for second in (at(pilot, "t1"), (0, 20)):
            await click(pilot, at(pilot, "t1"))
            assert "●" in screen_text(pilot.app)
            await click(pilot, second)
            assert "●" not in screen_text(pilot.app)
        assert pilot.app.played == []


async def test_dragged_cards_follow_the_pointer_and_uncover_the_card_below():
    async with table_for(staged("klondike", *RUN)) as pilot:
        x, y = at(pilot, "t1", 3)
        await mouse(pilot, events.MouseDown, (x, y))
        for to_x, to_y in ((50, 12), (66, 14)):
            await mouse(pilot, events.MouseMove, (to_x, to_y))
            lines = screen_lines(pilot.app)
            assert [lines[to_y + row][to_x - 2 : to_x] for row in range(3)] == ["9♣", "8♥", "7♠"]
        screen = screen_text(pilot.app)
        assert screen.count("9♣") == 1 and screen.count("K♠") == 2 and "[2]" in screen
        await mouse(pilot, events.MouseUp, at(pilot, "t2"))
        assert pilot.app.played == ["t1>t2:3"]


async def test_a_drop_on_the_felt_needs_only_to_touch_a_pile_and_elsewhere_changes_nothing():
    async with table_for(staged("klondike", *RUN)) as pilot:
        before = screen_text(pilot.app)
        await drag_to(pilot, at(pilot, "t1"), (78, 0))
        await drag_to(pilot, at(pilot, "t1"), (at(pilot, "t2")[0] - 1, 9))
        assert screen_text(pilot.app) == before and pilot.app.refusals[0].startswith("7♠ does not go on 10♥")
        x, y = at(pilot, "t3")
        await drag_to(pilot, at(pilot, "t1"), (x + 4, y + 2))
        assert pilot.app.played == ["t1>t3"]


def outcome(gesture, *arguments):
    try:
        return gesture(*arguments)
    except IllegalMoveError as refusal:
        return str(refusal)


@pytest.mark.slow
@pytest.mark.parametrize(("size", "share"), [(SMALL, 0), ((120, 37), 1), (LARGE, 2)])
def test_in_every_game_the_pile_under_the_pointer_takes_a_dropped_card_or_refuses_it(size, share):
    assert checked_drops(GAME_IDS[share::3], size) > 1000


def test_the_pile_under_the_pointer_takes_a_dropped_card_or_refuses_it():
    assert checked_drops(["freecell", "fortress", "pyramid", "windmill", "royal-east"], SMALL) > 100


def checked_drops(game_ids, size):
    """The card is held by each corner and dropped on the opposite one, so that most of it hangs over other piles."""

    def corners(x, y, width, height):
        return [(x, y), (x + width - 1, y), (x, y + height - 1), (x + width - 1, y + height - 1)]

    drops = 0
    for game in map(dealt, game_ids):
        scene, hand = scene_of(game, size), Hand(game.referee, game.position)
        tops = (spot for spot in scene.spots if spot.depth == 1 and spot.part is Part.WHOLE and spot.place != STOCK)
        spot = next((spot for spot in tops if hand.interaction.legal_targets(game.position, spot.place, 1)), None)
        for box in scene.boxes.values() if spot and game.rules.has_choices else ():
            for grip, cell in zip(corners(*spot.rect), corners(box.x, box.y, *box.size)[::-1], strict=True):
                if scene.spot_at(*grip) == spot and scene.place_at(*cell) == box.place != spot.place:
                    pointer = Pointer()
                    pointer.down(*grip, scene, is_second_click=False)
                    pointer.move(grip[0] + 2, grip[1], hand)
                    dropped = outcome(pointer.up, *cell, hand, scene)
                    hand.pick_up(spot.place, 1)
                    assert dropped == outcome(hand.play_onto, box.place), (game.rules.id, spot.place, box.place)
                    drops += 1
    return drops


@pytest.mark.parametrize("beside", [0, 1], ids=["on it", "just beside it"])
async def test_a_card_that_a_foundation_refuses_does_not_land_on_the_pile_below(beside):
    async with table_for(dealt("calculation", 13)) as pilot:
        table = pilot.app.table
        await press(pilot, "space")
        box = table.scene.boxes[parse_place("f2")]
        corner = (box.x + box.size.width - 1 + beside, box.y + box.size.height - 1)
        await drag_to(pilot, at(pilot, "w"), corner)
        assert pilot.app.played == ["draw"] and len(pilot.app.refusals) == 1


async def test_dragging_cards_that_are_no_run_says_why():
    async with table_for(staged("klondike", *RUN)) as pilot:
        await drag_to(pilot, at(pilot, "t1", 4), at(pilot, "t4"))
        assert (pilot.app.played, pilot.app.refusals) == ([], ["K♠ is covered: the cards from K♠ up are not a run"])


async def test_a_double_click_that_drifts_and_a_right_click_send_home():
    async with table_for(staged("klondike", "2S AS")) as pilot:
        x, y = at(pilot, "t1")
        for cell in ((x, y), (x + 1, y + 1)):
            await mouse(pilot, events.MouseDown, cell, time=0)
            await mouse(pilot, events.MouseUp, cell, time=0)
        await click(pilot, at(pilot, "t1"), RIGHT_BUTTON)
        assert pilot.app.played == ["t1>f1", "t1>f"]


async def test_a_double_click_plays_one_card_in_golf_and_draws_two():
    async with table_for(staged("golf", "6C 5S", foundations=["4H"], stock="2C 3C 9D")) as pilot:
        await click(pilot, at(pilot, "t1"), times=2)
        await click(pilot, cell_of(pilot.app.table, STOCK), times=2)
        assert pilot.app.played == ["t1>f", "draw", "draw"]


async def test_the_wheel_changes_how_many_cards_are_held():
    async with table_for(staged("spider", "KS 9C 8C 7C")) as pilot:
        await click(pilot, at(pilot, "t1"))
        await mouse(pilot, events.MouseScrollUp, at(pilot, "t1"))
        await click(pilot, at(pilot, "t2"))
        assert pilot.app.played == ["t1>t2:2"]


async def test_a_folded_run_shows_its_ends_and_can_still_be_split():
    column = "2C 3C 4C 5C 6C|KS QS JS 10S 9S 8S 7S 6S 5S 4S 3S 2S KH QH JH 10H 9H 8H 7H 6H 5H 4H 3H 2H"
    async with table_for(staged("spider", column, "JC")) as pilot:
        assert "K♠…" in screen_text(pilot.app)
        await play_by_mouse(pilot, Transfer(parse_place("t1"), parse_place("t2"), 9))
        assert pilot.app.played == ["t1>t2:9"]


async def test_any_card_of_a_yukon_pile_of_51_can_be_clicked():
    cards = [card for card in ordered_deck() if card != 8]
    random.Random(2).shuffle(cards)
    cards.remove(20)
    cards.insert(4, 20)
    async with table_for(staged("yukon", format_cards(cards), "9S")) as pilot:
        assert "+" in screen_text(pilot.app)
        await play_by_mouse(pilot, Transfer(parse_place("t1"), parse_place("t2"), 47), drag=True)
        assert pilot.app.played == ["t1>t2:47"]


async def test_in_bozo_the_deck_draws_and_the_row_discards():
    async with table_for(staged("bozo", stock="5H 9C KS 5D 2C")) as pilot:
        await click(pilot, cell_of(pilot.app.table, STOCK))
        await click(pilot, at(pilot, "t4"))
        assert pilot.app.played == ["draw", "t1+t2+t3+t4"]


async def test_a_covered_card_of_the_pyramid_says_so():
    async with table_for(dealt("pyramid")) as pilot:
        await click(pilot, at(pilot, "t1"))
        assert pilot.app.refusals == ["that card is covered"]


@pytest.mark.parametrize(
    ("game", "place", "depth", "refusal"),
    [
        (staged("freecell", "5D AD JS 4H 6C", "7H"), "t1", 4, "A♦ is covered: cards move one at a time"),
        (staged("klondike", "2C|AS"), "t1", 2, "that card is covered, and face down"),
        (staged("klondike", waste="9C 5H AS"), "w", 2, "5♥ is covered: only the top card of that pile plays"),
        (staged("golf", "9C 5S", foundations=["4H"]), "t1", 2, "9♣ is covered: only the top card of a pile plays"),
    ],
)
async def test_no_kind_of_click_on_a_buried_card_takes_the_top_one(game, place, depth, refusal):
    async with table_for(game) as pilot:
        for button, times in ((1, 1), (1, 2), (RIGHT_BUTTON, 1)):
            await click(pilot, at(pilot, place, depth), button, times)
            assert (pilot.app.played, pilot.app.table.hand.source, pilot.app.refusals[-1]) == ([], None, refusal)


async def test_a_fold_of_buried_cards_opens_though_nothing_is_picked_up():
    column = "2C 3C 4C 5C 6C|KS QS JS 10S 9S 8S 7S 6S 5S 4S 3S 2S KH QH JH 10H 9H 8H 7H 6H 5H 4H 3H 2H"
    async with table_for(staged("spider", column)) as pilot:
        assert "K♠…" in screen_text(pilot.app)
        await click(pilot, at(pilot, "t1", 24))
        assert "K♠…" not in screen_text(pilot.app) and "●" not in screen_text(pilot.app)


@pytest.mark.parametrize(("double_clicked", "played"), [("t2", ["t2>f2"]), ("t1", ["t1>t3"]), ("f1", [])])
async def test_with_a_card_held_a_double_click_plays_the_card_under_it(double_clicked, played):
    async with table_for(staged("klondike", "2C|7S", "AH", "8D", "3D", foundations=["AS 2S"])) as pilot:
        await click(pilot, at(pilot, "t1"))
        await click(pilot, at(pilot, double_clicked), times=2)
        assert pilot.app.played == played


async def test_a_drag_ends_when_another_screen_takes_the_mouse():
    async with table_for(staged("klondike", *RUN)) as pilot:
        before = screen_text(pilot.app)
        await mouse(pilot, events.MouseDown, at(pilot, "t1"))
        await mouse(pilot, events.MouseMove, (60, 14))
        assert screen_text(pilot.app) != before
        await pilot.app.push_screen(Screen())
        await pilot.app.pop_screen()
        await mouse(pilot, events.MouseMove, (50, 12))
        await until(lambda: screen_text(pilot.app) == before)


@pytest.mark.parametrize("gesture", ["labels", "arrows", "clicks", "drag", "double click"])
async def test_a_card_goes_from_one_foundation_to_another(gesture):
    game, move = staged("windmill", foundations=["AC 2C 3C 4C 5C 6C 7C 8C 9C 10C JC", "KS QH"]), parse_move("f2>f1")
    async with table_for(game) as pilot:
        if gesture == "double click":
            await click(pilot, at(pilot, "f2"), times=2)
        elif gesture in ("labels", "arrows"):
            await play_by_keys(pilot, move, arrows=gesture == "arrows")
        else:
            await play_by_mouse(pilot, move, drag=gesture == "drag")
        assert (pilot.app.played, pilot.app.refusals) == (["f2>f1"], [])
