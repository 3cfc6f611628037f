"""Bozo's other goal: to keep every card."""

from core.dealing import Deal
from core.game import Game
from core.game.auto_play import forced_moves
from core.lab.experiment import Experiment
from core.lab.playing import play_range
from core.lab.rarity import rarity_sentence
from core.rules import Catalogue, built_in
from tests.support.app import playing
from tests.support.winnable import FIRST_DEALS

KEEP, BOZO = built_in("bozo-keep"), built_in("bozo")


def test_it_is_won_by_drawing_the_deck_with_no_discard_and_the_quick_play_out_agrees():
    first, wins = FIRST_DEALS["bozo-keep"] - 30, 0
    for number in range(first, first + 60):
        game = Game.dealt(KEEP, Deal(number))
        game.play(forced_moves(game.referee, game.position))
        assert game.is_won == (len(game.position.tableau) == 52)
        wins += game.is_won
    assert play_range(Experiment(KEEP, Deal(first)), 0, 60).won == wins == 1


def test_the_goal_is_an_option_and_more_cards_are_rarer():
    assert Catalogue().find("Bozo, keep them all") is KEEP and Catalogue().find("bozo-keep, discard").id == "bozo"
    assert rarity_sentence(KEEP, 52) == "Not one discard: that happens in 1 deal in 5,386."
    assert "Better than 99" in rarity_sentence(KEEP, 48) and "Better than 0" in rarity_sentence(BOZO, 50)


async def test_it_has_its_own_record_its_story_and_a_winning_deal_on_request():
    async with playing("bozo-keep@1") as player:
        await player.press("f")
        await player.sees("cards kept", "52: best")
        kept = len(player.game.position.tableau)
        await player.press("N")
        await player.sees("This deal can be won", f"To beat {kept}")
        await player.press("f")
        await player.sees("You won!", "1 deal in 5,386")
        assert (player.tally.played, player.app.profile.store.totals_for(BOZO).played) == (2, 0)
        await player.press("escape", "?", "tab")
        await player.sees("Story", "SplineGuy")


async def test_at_best_is_explained():
    async with playing("bozo@1") as player:
        await player.sees("At best 0", 'it cannot leave fewer cards than "At best"')
