import asyncio
import re

import pytest

from core.coach.records import HelpKind
from core.rules import parse_move
from core.solver import Budget
from core.store.tables.counting import Outcome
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


async def test_whatever_peeks_says_so(table):
    at = table(dealt("klondike", 2))
    await at.press("step")
    assert "sees face-down cards" in at.questions[0]
    at.on_yes()
    assert re.match(r"Peeking, \d+ to go: ", await at.settled())


async def test_a_lost_position_is_said_to_be_and_is_not_auto_solved(table):
    at = table(golf_fork())
    at.play([parse_move("t1>f")])
    await at.press("auto_solve")
    at.on_yes()
    assert await at.settled() == "No win from here. a plays as far as it can. b goes back."
    assert (at.coach.auto_state, at.game.cursor) == ("off", 1)
    assert HelpKind.AUTO_SOLVE not in at.attempt.marks


async def test_a_lost_deal_is_played_as_far_as_it_goes_on_a_second_press(table):
    at = table(dealt("golf", 1))
    await at.press("auto_solve")
    at.on_yes()
    assert await at.settled() == "This deal has no win, even by peeking. a plays as far as it can. n deals anew."
    ending = await at.press("auto_solve")
    left = at.game.referee.cards_left(at.game.position)
    assert ending == f"That is as far as it can find a way: {left} cards left. n deals anew."
    assert 0 < left < 15
    assert (at.coach.auto_state, len(at.questions), HelpKind.AUTO_SOLVE in at.attempt.marks) == ("off", 1, True)


@pytest.mark.parametrize("command", ["auto_solve", "auto_solve_fair"])
async def test_a_game_without_choices_is_played_out(table_with_worker, command):
    at = table_with_worker(dealt("bozo", 1))
    await at.press(command)
    at.on_yes()
    await at.settled()
    assert (at.attempt.is_over, at.game.is_won, at.coach.auto_state) == (True, False, "off")
    assert at.coach.conversation.worker.pid is None


async def test_fair_play_makes_the_moves_of_the_hints_with_their_reasons(table):
    at = table(hinted := dealt("golf", 1))
    await at.follow_hints()
    at.open(dealt("golf", 1))
    await at.press("auto_solve_fair")
    assert "plays fair" in at.questions[0]
    at.on_yes()
    assert (await at.settled()).startswith("Fair play finds no way on: ")
    assert at.game.turns == hinted.turns
    assert len([text for text in at.messages if re.match(r"Fair play: .+ - \w", text)]) == len(hinted.turns)
    assert (at.attempt.marks, at.coach.auto_state) == ({HelpKind.AUTO_SOLVE}, "off")


async def test_fair_play_stays_fair_when_it_is_paused_and_stepped(table):
    at = table(dealt("klondike", 2), limits={"pace": 3600})
    await at.press("auto_solve_fair")
    at.on_yes()
    while not at.game.cursor:
        await asyncio.sleep(0.01)
    assert (await at.press("auto_solve_fair")).startswith("Auto-solve is paused")
    assert (await at.press("step")).startswith("Fair play: ")
    assert (at.coach.auto_state, at.game.cursor, at.attempt.verdicts) == ("paused", 2, {})


async def test_a_fair_win_is_auto_solved(table):
    at = table(golf_fork())
    await at.press("auto_solve_fair")
    at.on_yes()
    await at.settled()
    assert (at.game.is_won, at.attempt.outcome, at.coach.auto_state) == (True, Outcome.AUTO_SOLVED, "off")


async def test_searching_on_does_not_ask_twice(table):
    at = table(dealt("spider", 1), limits={"thorough": Budget(nodes=1)})
    await at.press("auto_solve")
    at.on_yes()
    assert (await at.settled()).startswith("No win found yet")
    assert (await at.press("auto_solve")).endswith("a keeps searching.")
    assert len(at.questions) == 1
