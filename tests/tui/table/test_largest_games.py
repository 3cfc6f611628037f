"""Games at the limits of a rules file are dealt, laid out, labelled and solved."""

import pytest

from core.dealing import Deal
from core.errors import RulesError
from core.game import Game
from core.notation import format_position, parse_position
from core.rules import Area, Rules, describe_rules, referee_for
from core.solver import Budget, Verdict, solve
from tests.support.table import SMALL, STILL, TableApp
from tui.table.input.labels import pile_labels
from tui.table.layout import Size, lay_out

LARGEST = {
    "three decks": Rules(decks=3, piles=(3,) * 10, build="any", lift="run", stock="waste", passes="unlimited"),
    "a long stock": Rules(decks=3, piles=(1,) * 13, build="any", lift="run", stock="waste", draw=3, passes=8, cells=4),
    "three-deck spider": Rules(
        decks=3, suits=1, piles=(4,) * 12, build="any", lift="suit-run", stock="across", suits_leave=True
    ),
    "sixteen reserves": Rules(piles=(4,) * 9, reserves=(1,) * 16, build="any"),
    "sixty piles": Rules(decks=2, piles=(2,) * 44 + (1,) * 16),
    "sixty piles to match": Rules(family="match", remove="pair", piles=(1,) * 52 + (0,) * 8),
    "thirty slots": Rules(family="match", remove="pair", shape="slots", slots=30, stock="gaps"),
}


@pytest.mark.parametrize("name", LARGEST)
def test_it_plays(name):
    rules = LARGEST[name]
    referee = referee_for(rules)
    position = referee.deal(Deal(1))
    assert parse_position(format_position(rules, position), rules)[1] == position
    assert f"{len(rules.deck)} cards" in describe_rules(rules)[1]
    assert solve(rules, position, Budget(nodes=2_000_000), shorten=False).verdict is Verdict.WINNABLE
    places = [place for area in (Area.TABLEAU, Area.CELL, Area.RESERVE) for place in position.places(area)]
    assert set(places) <= lay_out(rules, position, Size(200, 57)).boxes.keys()
    labels = pile_labels(rules, position)
    assert len({labels[place] for place in places} - {""}) == len(places)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"decks": 4}, "from 1 to 3"),
        ({"reserves": (1,) * 17}, "at most 16 items"),
        ({"piles": (1,) * 52 + (0,) * 5, "cells": 4}, "makes 61 places with the cells and reserves; the limit is 60"),
    ],
)
def test_one_more_is_refused(fields, message):
    with pytest.raises(RulesError, match=message):
        Rules(**fields)


@pytest.mark.parametrize(("window", "advice"), [(SMALL, "larger"), ((60, 21), "80x24")])
async def test_a_game_that_does_not_fit_asks_for_a_window_that_the_player_lacks(window, advice):
    app = TableApp(Game.dealt(LARGEST["sixty piles"], Deal(1)), STILL)
    async with app.run_test(size=window) as pilot:
        await pilot.pause()
        assert advice in " ".join(app.table.render_line(row).text for row in range(window[1]))
