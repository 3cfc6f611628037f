import os
import random
import signal
from dataclasses import replace

from core.coach import jobs
from core.coach.records import HelpKind
from core.rules import parse_move
from core.solver import Budget, Verdict, solve
from core.store.store import Store
from tests.support.coaching import AMPLE, dealt, golf_fork
from tests.support.jobs import endless


async def test_yes_says_when_the_solver_saw_hidden_cards(table):
    at = table(dealt("klondike", 2))
    assert await at.press("winnable") == "Yes, it can be won. The solver sees face-down cards. h shows how."
    assert (at.badges[-1], at.attempt.marks) == ("Winnable", {HelpKind.VERDICT})
    at.open(dealt("freecell", "ms:1"))
    assert await at.press("winnable") == "Yes, it can be won. h shows how."


async def test_an_impossible_deal_is_no_and_has_no_way_back(table):
    at = table(dealt("freecell", "ms:11982"))
    at.play([parse_move("t1>c1")])
    assert (await at.press("winnable")).startswith("No: this deal could never be won.")
    assert at.badges[-1] == "Not winnable"
    assert (await at.press("rewind")).startswith("There is no way back")
    assert at.game.cursor == 1


async def test_going_back_shows_the_losing_move_beside_a_winning_one(table):
    at = table(golf_fork())
    at.play([parse_move("t1>f")])
    at.play([parse_move("t1>f")])
    assert await at.press("winnable") == "No longer: winnable at the deal. b goes back."
    assert at.badges[-1] == "No longer winnable"
    assert await at.press("rewind") == "Move 1 lost it: t1>f. This wins: t2>f."
    assert (at.game.cursor, at.pointed) == (0, (parse_move("t2>f"),))
    assert HelpKind.REWIND in at.attempt.marks
    assert await at.press("rewind") == "It can still be won from here."


async def test_winnable_until_agrees_with_solving_every_position(table):
    at, lost_midway = table(golf_fork()), 0
    for number in range(1, 9):
        at.open(dealt("tripeaks", number))
        game, chooser = at.game, random.Random(number)
        while legal := game.referee.legal_moves(game.position):
            at.play([chooser.choice(legal)])
        verdicts = [solve(game.rules, game.position_at(at), AMPLE, False).verdict for at in range(game.cursor + 1)]
        last = verdicts.count(Verdict.WINNABLE) - 1
        if 0 < last < game.cursor:
            lost_midway += 1
            answer = await at.press("winnable")
            assert answer.startswith(f"No longer: winnable until move {last}. b goes back.")
            assert answer.endswith("sees face-down cards.") == any(game.position.face_down)
            assert (await at.press("rewind")).startswith(f"Move {last + 1} lost it")
            assert game.cursor == last
    assert lost_midway > 3


async def test_undecided_positions_are_owned_up_to(table):
    at = table(dealt("freecell-2", 1), limits={"quick": Budget(nodes=1)})
    at.attempt.keep_verdict(0, Verdict.WINNABLE)
    for move in ("t1>c1", "t2>c2"):
        at.play([parse_move(move)])
    at.attempt.keep_verdict(2, Verdict.UNWINNABLE)
    assert "winnable at the deal, then unknown, lost by move" in await at.press("winnable")


async def test_an_undecided_search_offers_more_and_marks_nothing(table):
    at = table(dealt("spider", 1), limits={"thorough": Budget(nodes=10)})
    answers = [await at.press("winnable") for _ in range(2)]
    assert all(answer.startswith("Don't know yet") and "w keeps searching" in answer for answer in answers)
    assert not at.attempt.marks
    assert not at.attempt.verdicts


async def test_a_move_cancels_the_search_and_a_killed_solver_restarts(table_with_worker, monkeypatch):
    decide = jobs.decide
    monkeypatch.setattr(jobs, "decide", endless)
    at = table_with_worker(dealt("spider", 1))
    at.coach.winnable()
    await at.until_thinking()
    at.play([parse_move("draw")])
    assert "Searching" in await at.settled()
    assert at.badges[-1] == ""

    at.coach.winnable()
    await at.until_thinking()
    os.kill(at.coach.conversation.worker.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
    assert await at.settled() == "Don't know yet: the solver gave up, as it was stopped."
    monkeypatch.setattr(jobs, "decide", decide)
    at.open(golf_fork())
    assert (await at.press("winnable")).startswith("Yes")


async def test_live_verdicts_follow_moves_and_undo_needs_no_search(table):
    at = table(golf_fork(), live_verdict=True)
    await at.settled()
    assert at.badges[-1] == "Winnable"
    at.play([parse_move("t1>f")])
    await at.settled()
    assert at.badges[-1] == "No longer winnable"
    at.undo()
    assert (at.badges[-1], at.coach.conversation.task.is_running) == ("Winnable", False)
    at.play([parse_move("t2>f")])
    assert (at.badges[-1], at.coach.conversation.task.is_running) == ("Winnable", False)


async def test_turning_the_live_verdict_off_during_its_search_shows_and_marks_nothing(table):
    at = table(golf_fork(), live_verdict=True)
    at.settings = replace(at.settings, live_verdict=False)
    await at.press("settings_changed")
    assert (set(at.badges), at.attempt.marks) == ({""}, frozenset())


async def test_nothing_is_searched_or_marked_unasked(table_with_worker):
    at = table_with_worker(golf_fork())
    at.play([parse_move("t1>f")])
    await at.settled()
    assert (at.coach.conversation.worker.pid, set(at.badges), at.attempt.marks) == (None, {""}, frozenset())


async def test_verdicts_come_back_with_a_saved_game(table):
    with Store() as store:
        at = table(golf_fork(), store)
        at.play([parse_move("t1>f")])
        await at.press("winnable")
    with Store() as store:
        assert store.resume().verdicts == {0: Verdict.WINNABLE, 1: Verdict.UNWINNABLE}
