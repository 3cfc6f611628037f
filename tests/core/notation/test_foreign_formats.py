import json

import pytest

from core.cards import format_card, format_cards
from core.dealing import Deal, parse_deal
from core.errors import BadInputError
from core.notation import parse_position
from core.rules import built_in, referee_for
from tests.support.foreign_deals import FC_SOLVE, LONELYBOT, PYSOL_GOLF, PYSOL_KLONDIKE, SOLVITAIRE_CANFIELD
from tests.support.positions import edited


def dealt(game, deal=Deal(1)):  # noqa: B008
    return referee_for(built_in(game)).deal(deal)


def words(cards):
    return [format_card(card) for card in cards]


def board(position):
    return "".join(format_cards(pile).replace("10", "T") + "\n" for pile in position.tableau)


def test_a_bare_board_is_freecell():
    position = dealt("freecell", parse_deal("ms:1"))
    assert parse_position(board(position)) == (built_in("freecell"), position)
    assert parse_position("FreeCell #1\n\n" + board(position).replace("A", "1").lower())[1] == position


def test_a_board_in_mid_game():
    rules, position = parse_position(FC_SOLVE)
    assert rules.id == "freecell"
    assert list(map(format_cards, position.foundations)) == ["AC", "AD", "", ""]
    assert list(map(format_cards, position.cells)) == ["8C", "3D", "4H", "JS"]


@pytest.mark.parametrize("empty_pile", [": \n", "\n", "-\n"])
def test_short_headers_gaps_and_empty_piles(empty_pile):
    text = edited(FC_SOLVE, "Foundations", "Founds", "C-A", "C-2", ": 2C\n", empty_pile, "Freecells:  8C", "FC: -")
    position = parse_position(edited(text, "9C 8H", "9C 8H 8C"))[1]
    assert (format_cards(position.foundations[0]), position.cells[0], position.tableau[4]) == ("AC 2C", (), ())


def test_pysol_and_lonelybot_agree_on_a_klondike_deal():
    rules, position = parse_position(PYSOL_KLONDIKE)
    assert (rules.id, position.face_down) == ("klondike", (0, 1, 2, 3, 4, 5, 6))
    assert format_cards(position.stock[:3]) == "10C 10S AD"
    assert parse_position(LONELYBOT) == (rules, position)
    assert parse_position(f"My deal\ngame: trigon\n```json\n{LONELYBOT}```") == (built_in("trigon"), position)


def test_a_golf_board_shows_only_the_top_of_its_play_pile():
    position = parse_position(edited(PYSOL_GOLF, "JH", "TC", "KH TC", "KH"), built_in("golf"))[1]
    assert format_cards(position.foundations[0]) == "JH 10C"


def test_solvitaire_as_it_prints_and_as_it_reads():
    rules, position = parse_position(SOLVITAIRE_CANFIELD, built_in("canfield"))
    assert (position.base, *words([position.stock[0], position.reserves[0][-1]])) == (11, "8H", "2C")
    deal = json.loads(SOLVITAIRE_CANFIELD)
    flat = json.dumps({**deal, "reserve": deal["reserve"][0], "foundations": ["11d"], "waste": []})
    assert parse_position(flat, rules)[1] == position._replace(foundations=position.foundations[::-1])


@pytest.mark.parametrize(
    ("game", "extras"),
    [
        ("beleaguered-castle", lambda position: {}),
        ("storehouse", lambda at: {"foundations": ["2S", "2H", "2C", "2D"], "reserve": words(at.reserves[0])}),
        ("king-albert", lambda at: {"reserve": [format_cards(pile) for pile in at.reserves]}),
        ("eight-off", lambda at: {"cells": [format_cards(pile) for pile in at.cells]}),
        ("black-hole", lambda position: {"hole": "AS"}),
    ],
)
def test_solvitaires_other_areas(game, extras):
    position = dealt(game)
    deal = {"tableau piles": list(map(words, position.tableau)), "stock": words(position.stock[::-1])}
    text = json.dumps({**deal, **extras(position)}).lower()
    assert parse_position(text, built_in(game))[1] == position


def test_solvitaires_accordion():
    position = dealt("accordion")
    text = json.dumps({"accordion": [format_cards(pile) for pile in position.tableau]})
    assert parse_position(text) == (built_in("accordion"), position)


def test_the_layout_picks_the_game_or_asks():
    assert parse_position(board(dealt("simple-simon")))[0].id == "simple-simon"
    assert parse_position(FC_SOLVE, fallback=built_in("bakers-game"))[0].id == "bakers-game"
    assert parse_position(FC_SOLVE, fallback=built_in("bozo"))[0].id == "freecell"
    with pytest.raises(BadInputError, match="this layout: golf, golf-strict, putt-putt; add a first line"):
        parse_position(PYSOL_GOLF)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (edited(FC_SOLVE, ": 2C", ": 2S"), r"line 7: duplicate card 2S, also on line 3; 2C is missing .*as FreeCell"),
        (edited(FC_SOLVE, "D-A", "D-2"), "line 4: duplicate card 2D, also on line 1"),
        (edited(FC_SOLVE, "Freecells", "Frecells"), "line 2: 'Frecells' is not a key; did you mean 'freecells'"),
        (board(dealt("freecell", parse_deal("ms:1"))).replace("JD", "JX"), "line 1: 'JX' is not a card"),
        (edited(LONELYBOT, '"9H"', '"9h"'), '"tableau piles" item 2: 9H is the top card'),
        (edited(LONELYBOT, '"7h"', '"##"', '"2d"', '"##"'), "2 cards are unseen .* `bozo advise`"),
        (edited(LONELYBOT, '"7h"', "7"), '"tableau piles" item 2: 7 is not a card'),
        (edited(LONELYBOT, '"9H"],', '"9H"]'), "not valid JSON: .* at line 4"),
        (edited(LONELYBOT, "waste", "wste"), "did you mean 'waste'"),
        ('{"stock": ' + "[" * 50_000, "the limit is 20 levels"),
    ],
    ids=lambda value: value[:30],
)
def test_faults(text, message):
    with pytest.raises(BadInputError, match=message):
        parse_position(text)
