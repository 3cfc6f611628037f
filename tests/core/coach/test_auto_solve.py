import asyncio

from core.rules import parse_move
from core.solver import Budget
from core.store import Mark, Outcome
from tests.support.coaching import dealt, golf_fork


async def test_it_asks_first_and_the_win_is_not_the_players(table):
    at = table(golf_fork())
    at.play([parse_move("t2>f")])
    await at.press("auto_solve")
    assert (len(at.questions), at.game.cursor, at.attempt.marks) == (1, 1, frozenset())
    at.on_yes()
    await at.settled()
    assert at.game.is_won
    assert at.attempt.outcome is Outcome.AUTO_SOLVED
    assert at.coach.auto_state == "off"


async def test_pause_step_take_over_and_hand_back(table):
    at = table(dealt("freecell", "ms:1"), limits={"pace": 3600}, auto_play=False)
    await at.press("auto_solve")
    at.on_yes()
    while not at.game.cursor:
        await asyncio.sleep(0.01)
    assert at.coach.auto_state == "playing"
    assert (await at.press("auto_solve")).startswith("Auto-solve is paused")
    await at.press("step")
    await at.press("step")
    assert (at.coach.auto_state, at.game.cursor) == ("paused", 3)
    at.undo()
    assert at.coach.auto_state == "off"
    await at.press("step")
    assert (at.game.cursor, len(at.questions)) == (3, 1)


async def test_a_lost_position_is_said_to_be_and_is_not_auto_solved(table):
    at = table(golf_fork())
    at.play([parse_move("t1>f")])
    await at.press("auto_solve")
    at.on_yes()
    assert await at.settled() == "It cannot be won from here. b goes back."
    assert (at.coach.auto_state, at.game.cursor) == ("off", 1)
    assert Mark.AUTO_SOLVE not in at.attempt.marks


async def test_a_lost_game_without_choices_asks_nothing(table):
    at = table(dealt("bozo", 1))
    assert (await at.press("auto_solve")).startswith("This deal could never be won. n deals anew.")
    assert not at.questions


async def test_searching_on_does_not_ask_twice(table):
    at = table(dealt("spider", 1), limits={"thorough": Budget(nodes=1)})
    await at.press("auto_solve")
    at.on_yes()
    assert (await at.settled()).startswith("No win found yet")
    assert (await at.press("auto_solve")).endswith("a keeps searching.")
    assert len(at.questions) == 1
