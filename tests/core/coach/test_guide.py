"""A guided game is said to be winnable, so its suggestions must win it."""

import pytest

from core.coach.deals.winnable import find_winnable_deal
from core.coach.fair import finish
from core.coach.jobs import Answer
from core.coach.live.lessons import is_still_guided
from core.dealing import Deal
from core.game import Game
from core.rules import DRAW, built_in, observe
from core.solver import Verdict
from tests.support.catalogue import EVERYTHING
from tests.support.coaching import UNHURRIED, dealt, golf_fork
from tests.support.reviews import toss_up


def guided(table, game):
    at = table(game)
    at.is_guided = True
    at.attempt.keep_verdict(0, Verdict.WINNABLE)
    return at


@pytest.mark.parametrize("deal", [757733936, 321978234])
async def test_the_guide_wins_golf_deals_that_fair_hints_lose(table, deal):
    at = guided(table, dealt("golf", deal))
    assert (await at.follow_hints())[0].startswith("Proven to win, by peeking: ")
    assert at.game.is_won


@pytest.mark.parametrize("name", ["klondike", "pyramid", *["freecell", "spider-1", "canfield", "gaps"] * EVERYTHING])
async def test_the_guide_and_the_hints_after_it_win_and_say_when_they_peek(table, name):
    rules = built_in(name)
    at = guided(table, Game.dealt(rules, finish(find_winnable_deal(rules, "any", Deal(1), UNHURRIED)).deal))
    while is_still_guided(at.game):
        how = "" if observe(at.game).is_open else ", by peeking"
        assert (await at.press("hint")).startswith(f"Proven to win{how}: ")
        at.play(at.pointed)
    at.is_guided = False
    await at.follow_hints()
    assert at.game.is_won


async def test_after_a_losing_move_the_guide_suggests_nothing_and_leads_back(table):
    at = guided(table, toss_up(""))
    assert (await at.press("hint")).startswith("Proven to win, by peeking: t1>f")
    at.play([DRAW])
    for command in ("play_hint", "hint"):
        message = await at.press(command)
        assert at.game.cursor == 1
    assert at.messages[-2] == "No move wins any more, even by peeking. b goes back. h lists the moves."
    assert message.startswith("Other move 1 of ")
    assert await at.press("rewind") == "Move 1 lost it: draw. This wins, by peeking: t1>f."
    assert (await at.press("play_hint")).startswith("Played, by peeking: t1>f")


async def test_off_the_line_the_guide_suggests_nothing_that_it_has_not_proved(table, monkeypatch):
    async def undecided(*_):
        return Answer(Verdict.UNKNOWN)

    at = guided(table, dealt("golf", 757733936))
    monkeypatch.setattr(at.coach.conversation.analysis, "decide", undecided)
    at.play([DRAW])
    assert await at.press("hint") == "No win was found from here in time. b goes back. h lists the moves."
    assert at.pointed is None


async def test_on_a_deal_that_was_never_winnable_the_guide_says_so_and_goes_on(table):
    lost = golf_fork()
    lost.play([next(move for move in lost.referee.legal_moves(lost.start) if str(move) == "t1>f")])
    at = table(Game(lost.rules, lost.position))
    at.is_guided = True
    assert (await at.press("hint")).startswith("No move wins. Hint: t1>f")
