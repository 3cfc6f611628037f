from core.rules import parse_move
from core.store.settings import Settings
from tests.support.app import playing
from tests.support.coaching import PATIENT, golf_fork
from tui.screens.review import ReviewScreen


def played(*moves):
    game = golf_fork()
    for move in moves:
        game.play([parse_move(move)])
    return game


async def review(player, game):
    answers = []
    await player.app.push_screen(ReviewScreen(game, Settings(animations=False), PATIENT), answers.append)
    return answers


async def test_stepping_to_the_turning_point_and_replaying():
    game = played("t2>f", "t2>f", "t1>f", "t1>f")
    lost = played("t1>f", "t1>f", "t1>f")
    async with playing("golf@1") as player:
        answers = await review(player, lost)
        await player.sees("Move 0 of 3", "Move 1 lost it: 3♣ to 2♠", "This wins: A♥ to 2♠", "✗")
        await player.press("right")
        await player.sees("Move 1 of 3", "Lost. Next: 4♣ to 3♣")
        await player.press("end")
        await player.sees("The end. Cards left: 2. Winnable at the deal.")
        await player.click("Turning point")
        await player.sees("Move 0 of 3")
        await player.press("r")
        await player.sees("Golf", but_not="Review")
        assert [(answer.start, answer.turns) for answer in answers] == [(lost.start, [])]
        assert lost.cursor == 3

        game.restart()
        answers = await review(player, game)
        await player.sees("Move 0 of 4", "No move lost it", but_not="Turning point")
        await player.press("escape")
        await player.sees("Golf", but_not="Review")
        assert answers == [None]


async def test_a_won_game_is_winnable_throughout():
    async with playing("golf@1") as player:
        await review(player, played("t2>f", "t2>f", "t1>f", "t1>f", "t1>f"))
        await player.sees("Won in 5 moves.")
        await player.press("right", "right", "left")
        await player.sees("Move 1 of 5", "Winnable. Next: 2♥ to A♥")
