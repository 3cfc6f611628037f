"""What a hint's line is for, and how the coach answers "Why not my move?"."""

import re
from itertools import pairwise

import pytest

from core.coach.reasons.plans import plan_of
from core.coach.records import HelpKind
from core.coach.tips import tips_for
from core.notation import parse_moves
from core.rules import DRAW, UNSEEN, built_in, observe
from core.solver import Budget
from tests.support.catalogue import ALL_GAMES
from tests.support.coaching import Table, dealt
from tests.support.table import staged


@pytest.mark.parametrize(
    ("game", "line", "purpose", "length"),
    [
        (staged("klondike", "5D", "6C", "9S|KH"), "t1>t2 t3>t1", "Turn a card in pile 3", 2),
        (
            staged("spider-1", "9S|8S 3S", "9S", "4S", *["KS"] * 6),
            "t1>t3 t1>t2",
            "Turn a card in pile 1 and build in suit",
            2,
        ),
        (
            staged("klondike", "9S|8H", "KS 9C 3D", "4S", "KH", "KD", "KC"),
            "t2>t3 t1>t2",
            "Turn a card in pile 1 and keep your space",
            2,
        ),
        # A winning line is cut where its first gains end.
        (
            staged("freecell", "AC 6S 9D", "7D", "10S", *["KS"] * 5),
            "t1>t3 t1>t2 t1>f t2>c1",
            "Empty pile 1 and get the AC home",
            3,
        ),
        (staged("golf", "3S 4S", foundations=["5C"], stock="9D"), "t1>f t1>f", "Win the game", 2),
        (
            staged("golf", "KS 3S 4S", foundations=["5C"], stock="9D"),
            "t1>f t1>f draw",
            "Clear 2 cards before you draw",
            2,
        ),
    ],
)
def test_a_plan_says_what_its_line_achieves(game, line, purpose, length):
    plan = plan_of(game.referee, observe(game).position, tuple(parse_moves(line)))
    assert (plan.purposes()[0], plan.length) == (purpose, length)


@pytest.fixture
def table(asked):
    tables = []
    yield lambda game, **options: tables.append(Table(game, **options)) or tables[-1]
    for opened in tables:
        opened.coach.close()


@pytest.mark.parametrize("name", ["spider-2", "freecell"])
async def test_a_plan_keeps_its_aim_and_counts_up_to_its_length(table, name):
    await (opened := table(dealt(name, 11), auto_play=False)).follow_hints(25)
    found = (
        re.match(r"(\w+ \w+).*?: (?:move (\d+) of (\d+)|(\d+) moves, this is the (\d+))", text) for text in opened.plans
    )
    counts = [(one[1], int(one[2] or one[5]), int(one[3] or one[4])) for one in found if one]
    assert any(number == length > 2 for _, number, length in counts)
    for (aim, number, length), following in pairwise(counts):
        assert following == (aim, number + 1, length) if number < length else following[1] == 1


async def test_a_preview_shows_no_unseen_card_leaves_the_game_alone_and_counts_as_help(table):
    opened = table(staged("klondike", "5D", "6C", "9S|KH", "QH|QD"))
    await opened.press("preview")
    assert [play.after.tableau[2] for play in opened.previewed.plays][-1] == (UNSEEN,)
    assert (opened.game.turns, opened.attempt.marks) == ([], {HelpKind.HINT})
    assert opened.attempt.progress.helped == set(range(len(opened.previewed.plays)))


async def asked_about(opened, held=""):
    opened.coach.why_not(tuple(parse_moves(held)) if held else ())
    return await opened.settled()


async def test_a_held_move_and_the_last_move_are_compared_with_the_coachs(table):
    opened = table(dealt("freecell", "ms:1"), limits={"grading": Budget()})
    assert await asked_about(opened) == "Pick up a card or make a move, and then ask."
    for move in parse_moves("t1>c1 t2>c2 t3>c3"):
        opened.play([move])
    held = await asked_about(opened, "t4>c4")
    assert held.startswith("T4>c4? That uses your last cell, which the 8S needs. Better: t2>c")
    opened.play(parse_moves("t4>c4"))
    assert (await asked_about(opened)).startswith(held)


async def test_the_coachs_own_move_and_one_as_good_are_said_to_be(table):
    opened = table(dealt("klondike", 3), limits={"grading": Budget()})
    opened.play([DRAW])
    assert (await asked_about(opened)).startswith("Draw is the coach's move too - ")
    assert opened.attempt.progress.helped == set()
    opened.undo()
    assert opened.attempt.progress.helped == {0}
    opened = table(staged("golf", "4S", "4H", "3D 5D", foundations=["5C"]))
    answers = {
        (await asked_about(opened, move)).partition(" is ")[2].partition(":")[0][:20] for move in ("t1>f", "t2>f")
    }
    assert answers == {"the coach's move too", "as good as the coach"}


def test_every_game_with_choices_has_three_or_four_tips():
    assert {(rules.has_choices, len(tips_for(rules))) for rules in ALL_GAMES} <= {(True, 3), (True, 4), (False, 0)}


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("klondike", "face-down"),
        ("freecell", "cells free"),
        ("spider", "Build in suit"),
        ("golf", "longest run"),
        ("canfield", "reserve"),
        ("forty-thieves", "Empty a pile"),
    ],
)
def test_the_usual_advice_is_among_the_first_two_tips(name, advice):
    assert advice in " ".join(tips_for(built_in(name))[:2])
