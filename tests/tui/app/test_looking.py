"""Looking at the cards: the fanned waste, the cards seen, finding one, their size and colours, and long messages."""

from core.rules import DRAW, WASTE, Area, Place
from core.store.settings import settings_path
from tests.support.app import dealt, playing, remember
from tests.support.table import painted_text, scene_of
from tui.table.layout import Part


def test_a_waste_that_may_be_looked_through_is_fanned_as_far_as_there_is_room():
    game = dealt("forty-thieves@9")
    game.play([DRAW] * 40)
    showing = [spot for spot in scene_of(game).spots if spot.place == WASTE and spot.part is not Part.NOTHING]
    assert [spot.card for spot in showing] == list(game.position.waste[-25:])
    assert {spot.folded for spot in showing} == {1} and "(40)" in painted_text(scene_of(game, (120, 37)), (120, 37))
    endless = dealt("klondike-1@9")
    endless.play([DRAW] * 10)
    assert sum(spot.place == WASTE and spot.part is not Part.NOTHING for spot in scene_of(endless).spots) == 1


async def test_the_cards_seen_are_listed_and_a_rank_or_a_card_is_marked():
    async with playing("klondike@7101") as player:
        await player.press("space", "space", "u", "E")
        await player.sees("K♣, 6♠, 8♠; 3", "Waste, from the top: 9♣, Q♠, 10♥.")
        await player.press("enter", "/", "2", "enter")
        await player.sees("2♥ in pile 7; 2♦ in pile 4; 2 not seen yet.")
        assert player.text.count("!") == 2 and not player.game.turns[2:]
        await player.press("4", "5")
        await player.sees("Moves 2")
        assert player.text.count("!") == 2
        await player.press("/", "6", "s")
        await player.sees("6♠ 2nd in the stock. Esc clears the marks.", but_not="!")
        await player.press("/", "k", "enter", "escape")
        await player.sees("Press one pile's key", but_not="!")


async def test_a_long_message_leaves_every_button_in_view():
    async with playing("klondike@7101") as player:
        await player.sees("Undo")
        buttons = player.lines[-1]
        player.app.play.say(f"Start {'word ' * 25}end. u undoes.")
        await player.sees("Start", "end.")
        assert player.lines[-1] == buttons and player.lines[-3].startswith(" Start")
        player.app.play.say("Short.")
        await player.sees("Short.", but_not="Start")


async def test_four_colours_can_be_set_for_one_game_and_the_cards_kept_small():
    remember(card_size="small")
    async with playing("klondike@7101", size=(120, 40)) as player:
        table = player.app.play.table
        await player.press(",", "down", "down", "right", "escape")
        await player.sees("Klondike", but_not="Four-colour")
        assert table._look.four_colour and table.scene.boxes[Place(Area.TABLEAU, 0)].size == (7, 5)
        for deal, is_four_colour in {"golf@1": False, "klondike+passes=2@1": True}.items():
            await player.press("I", *deal, "enter")
            await player.sees("Deal 1 ")
            assert table._look.four_colour == is_four_colour
    assert "[four_colour_in]\nklondike = true" in settings_path().read_text()
