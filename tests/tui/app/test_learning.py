"""Previews, second opinions, bookmarks, tips and the choice of puzzles, as a player meets them."""

from core.coach.records import HelpKind
from core.rules import DRAW
from core.store.store import Store
from tests.support.app import playing
from tests.support.records import KLONDIKE, deal, play
from tests.support.reviews import give_up_graded


async def test_a_plan_is_previewed_and_taken_back():
    async with playing("freecell@5", auto_play=False) as player:
        await player.press("k")
        await player.sees("Preview  Get 2 cards home", "Next: ")
        await player.press(*["right"] * 9)
        await player.sees("That is the whole plan.")
        await player.click("Take it all back")
        await player.sees("this is the 1st", "Hint: ", but_not="Preview")
        assert (player.game.turns, player.app.play.attempt.marks) == ([], {HelpKind.HINT})


async def test_a_held_card_is_asked_about_and_stays_held():
    async with playing("freecell@ms:1") as player:
        await player.press("1", "W")
        await player.sees("6♠ to a cell")
        await player.press("z")
        await player.sees("Moves 1")


async def test_a_bookmark_outlives_an_undo_other_moves_and_the_program():
    async with playing("golf@2") as player:
        await player.press("G")
        await player.sees("This game has no bookmark. B sets one.")
        await player.press("space", "space", "B")
        await player.sees("The bookmark is at move 2.")
        marked = player.game.position
        await player.press("u", "u", "j")
        await player.sees("Played")
    async with playing("golf@2") as player:
        await player.press("G")
        await player.sees("Back at the bookmark, move 2.")
        assert player.game.position == marked and HelpKind.UNDO in player.app.play.attempt.marks


async def test_the_statistics_offer_puzzles_on_the_commonest_mistake():
    with Store() as store:
        give_up_graded(store, play(deal(store, 3, KLONDIKE), [DRAW] * 4), 2)
    async with playing("klondike@1") as player:
        await player.press("s")
        await player.sees("Commonest mistakes: drew past a play (2)")
        await player.click("Puzzles")
        await player.sees("Puzzle")
        await player.press("g")
        await player.sees("Choose puzzles", "Klondike", "Drew past a play")
        await player.press("up", "right")
        await player.sees("Easy")
