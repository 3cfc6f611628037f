from contextlib import suppress
from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.dealing import Deal, parse_deal
from core.errors import BadInputError
from core.game import daily_deal, format_deal_id, parse_deal_id
from core.rules import Catalogue, built_in
from tests.support.catalogue import EVERYTHING

CATALOGUE = Catalogue()


def read(text):
    return format_deal_id(*parse_deal_id(text, CATALOGUE, built_in("golf")))


@pytest.mark.parametrize("deal", [Deal(0), parse_deal("politaire:7"), parse_deal("9", "overhand:12", "reversed")])
def test_every_game_and_kind_of_deal_comes_back(deal):
    for rules in CATALOGUE.games():
        found, same_deal = parse_deal_id(format_deal_id(rules, deal), CATALOGUE)
        assert (found.id, same_deal) == (rules.id, deal)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("klondike@123+riffle:3+reversed", "klondike@123+riffle:3+reversed"),
        ("  Klondike #123\r\n", "klondike@123"),
        ("klondike-1 5", "klondike-1@5"),
        ("FreeCell MS:11,982", "freecell@ms:11982"),
        ("freecell:ms:4", "freecell@ms:4"),
        ("One in a Million 7 reversed, riffle 2", "bozo@7+riffle:2+reversed"),
        ("“spider-2@８”.", "spider-2@8"),
        ("\ufeffyukon @ 3\u200b", "yukon@3"),
        ("bozo play bozo --deal=5 --shuffle none", "bozo@5+none"),
        ("Klondike  Deal 12", "klondike@12"),
        ("Deal 12", "golf@12"),
        ("12", "golf@12"),
    ],
)
def test_an_id_is_read_as_people_write_it(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("klondike", "no deal number"),
        ("klondik@1", "klondike"),
        ("klondike@1x", "'1x' is not a deal number"),
        ("klondike@1+rifle:3", "'rifle:3' is not a shuffle"),
        ("klondike@1+none+riffle:3", "at most one shuffle"),
        ("klondike@ms:1", "laid out as FreeCell"),
        ("freecell@ms:1+reversed", "fixes its own shuffle"),
        ("klondike@" + "9" * 20, "out of range"),
        ("9" * 5000, "at most 200"),
        ("\x1b[2J", r"\\x1b"),
    ],
)
def test_a_bad_id_names_its_fault(text, cause):
    with pytest.raises(BadInputError, match=cause):
        read(text)


def test_a_bare_number_needs_a_game_and_a_game_from_a_file_knows_its_own_id():
    with pytest.raises(BadInputError, match="names no game"):
        parse_deal_id("12", CATALOGUE)
    own = replace(built_in("klondike"), id="mine", draw=2)
    assert parse_deal_id("mine@3", CATALOGUE, own) == (own, Deal(3))


def test_the_daily_deal_is_numbered_by_its_date():
    assert daily_deal(date(2031, 2, 9)) == Deal(20310209)
    assert read("yukon daily").startswith(f"yukon@{str(date.today().year)[:2]}")


PIECES = ["golf", "ms", "riffle", "daily", "reversed", "@", ":", "+", " ", ",", "#", "1", "007", "\0", "٣", "İ", "/"]


@settings(max_examples=100 if EVERYTHING else 30)
@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_is_read_or_refused(text):
    with suppress(BadInputError):
        assert read(read(text)) == read(text)
