"""The `layout` field: what its words stand for, and what is said of a wrong one."""

import re
from dataclasses import replace

import pytest

from core.errors import RulesError
from core.rules import Catalogue, built_in, piles_of
from core.rules.spec.files import derive
from core.rules.spec.layout import layout_of

KLONDIKE = built_in("klondike")
BAR = "stock waste foundations"


def sketch(rules, *rows):
    """By panel and row. Groups are parted by a slash, and a spread follows its pile as one letter."""

    def text(item):
        return f"{item.place or '.'}{item.spread[0].upper() * (item.spread != 'squared')}"

    panels = layout_of(replace(rules, layout=rows)).written[0].panels
    return [[" / ".join(" ".join(map(text, group)) for group in row.groups) for row in panel] for panel in panels]


def test_a_name_stands_for_all_the_piles_of_a_set():
    assert sketch(built_in("terrace"), "terrace", BAR, "columns") == [
        ["r1R", "s w / f1 f2 f3 f4 f5 f6 f7 f8", "t1D t2D t3D t4D t5D t6D t7D t8D t9D"]
    ]


def test_mentions_share_the_piles_that_no_number_names():
    assert sketch(KLONDIKE, "tableau:left | stock . waste", "tableau[4]:squared | foundations[4-1]", "tableau |") == [
        ["t1L t2L t3L", "t4", "t5D t6D t7D"],
        ["s . wR", "f4 f3 f2 f1"],
    ]


def test_a_grid_keeps_the_shape_that_its_rules_give_it():
    rows = sketch(built_in("monte-carlo"), "stock discard", "tableau")[0]
    assert rows[:2] == ["s d", "t1 t2 t3 t4 t5"] and len(rows) == 6


@pytest.mark.parametrize(
    ("game_id", "rows", "problem"),
    [
        (
            "klondike",
            [BAR, "tablaeu"],
            "not a set of piles in this game; did you mean 'tableau'?",
        ),
        ("klondike", [BAR, "tableau xyz"], "it has tableau, foundations, stock, waste"),
        ("klondike", [BAR], "has no place for tableau"),
        ("klondike", [" "], "has no place for tableau"),
        ("klondike", [BAR, "tableau[1-3] tableau[5-7]"], "has no place for tableau[4]"),
        ("klondike", [BAR, "tableau[1-4] tableau[4-7]"], "places tableau[4] twice"),
        ("klondike", [BAR, "tableau stock"], "places a pile of 'stock' twice"),
        ("klondike", [BAR, "tableau", "tableau"], "cannot share 7 piles of 'tableau' equally among 2 places"),
        ("klondike", [BAR, "tableau[0-7]"], "the piles of 'tableau' are numbered from 1 to 7"),
        ("klondike", [BAR, "tableau[8]"], "are numbered from 1 to 7"),
        ("klondike", [BAR, "tableau[1,2]"], "cannot read 'tableau[1,2]'"),
        ("klondike", [BAR, "tableau:up"], "a direction must be down, right, left or squared"),
        ("klondike", ["stock:down waste foundations", "tableau"], "the stock is always squared"),
        ("klondike", ["stock | waste foundations", "tableau"], "as many '|' in row 2 as in row 1"),
        ("la-belle-lucie", ["foundations", "tableau"], "has no place for stock"),
        ("pyramid", ["stock waste tableau discard"], "must give 'tableau' one row to itself"),
        ("gaps", ["stock discard", "tableau"], "names 'discard'"),
        ("clock", ["tableau"], "does not apply to the clock family"),
    ],
)
def test_a_wrong_layout_is_refused_with_the_cause(game_id, rows, problem):
    with pytest.raises(RulesError, match=f"^field 'layout' .*{re.escape(problem)}"):
        replace(built_in(game_id), layout=tuple(rows))


def test_a_child_keeps_the_layout_only_while_it_places_every_pile():
    parent = built_in("beleaguered-castle")
    assert derive({"spaces": "king"}, parent).layout == parent.layout
    assert derive({"cells": 1}, parent).layout == derive({"layout": []}, parent).layout == ()


def test_in_every_game_each_arrangement_places_the_same_piles_once():
    for rules in Catalogue().games():
        layout, found = layout_of(rules), set()
        for panels, left, right, _ in layout.written + layout.defaults:
            items = (*left, *right, *(item for panel in panels for row in panel for item in row.items))
            places = [item.place for item in items if item.place]
            assert len(set(places)) == len(places), rules.id
            found.add(frozenset(places))
        assert len(found) == 1 and found.pop() <= piles_of(rules).at.keys(), rules.id
