"""PySolFC's, FreeCell Pro's and Green Felt's numbers. The vectors are from `pysol_cards`, PySolFC and lonelybot."""

import json
from hashlib import sha256

import pytest

from core.cards import format_cards, ordered_deck
from core.dealing import Deal, parse_deal
from core.errors import BadInputError
from core.game import format_deal_id, parse_deal_id
from core.lab.experiment import Experiment
from core.lab.playing import play_range
from core.notation import format_position, parse_position
from core.rules import Catalogue, built_in, check_position, referee_for, rules_to_dict
from core.solver import Budget, Verdict, solve
from core.store.codec import decode_game
from tests.support.foreign_deals import PYSOL_GOLF, PYSOL_KLONDIKE


def dealt(game, number):
    return referee_for(built_in(game)).deal(parse_deal(number))


@pytest.mark.parametrize(
    ("number", "first", "last"),
    [
        ("pysol:1", "JD 2D 9H JC 5D 7H 7C 5H", "6H"),
        ("pysol:31999", "JD JH AD QH KH 6S 6D JC", "3S"),
        ("pysol:32000", "7S 4D JS 8D 6D 3H 3D 10H", "AS"),
        ("pysol:12345678901234567890", "AH 9D 7H 3D 4S JC 9S 6C", "10H"),
        ("ms:32000", "QD 8D QS 4H 2C JC 2D 10H", "AH"),
        ("ms:2147483648", "QH QC 2H 6S 2S 3D KS 8C", "AC"),
        ("ms:4294967295", "JS 9C JH 2D QC 8H 7D 6S", "3C"),
        ("ms:4294967296", "10S 5S 2S 10D 3C AD JC 6D", "QH"),
        ("ms:8589934591", "10C 2S JS 5S 4D 6H 3H 7C", "4S"),
    ],
)
def test_each_range_has_its_generator(number, first, last):
    piles = dealt("freecell", number).tableau
    assert (format_cards(pile[0] for pile in piles), format_cards(piles[3][-1:])) == (first, last)


@pytest.mark.parametrize(
    ("game", "first", "last", "stock"),
    [
        ("klondike", "3C", "3D 4C 8C JS AH 7H 8H", "6D QS 6S"),
        ("freecell", "3D 6C AS 10S QC 8D 4D", "KC JS 9H 4S 7S AD", ""),
        ("spider", "6H 7D 7H 9C 2D 6D", "9S QH 7C 5C 8S 2D", "10D QS 3C"),
        ("golf", "3D KC 2S 8H 6D", "4C 10H 7H 3C KH", "KS 7D"),
        ("black-hole", "3D AH 5D", "4H KH QD", ""),
        ("yukon", "JC", "6H 8S 2S 4H QH 7H KD QC 5H JH QD", ""),
    ],
)
def test_each_game_is_dealt_in_pysols_order(game, first, last, stock):
    position = dealt(game, "pysol:123456")
    found = (position.tableau[0], position.tableau[-1], position.stock[: len(stock.split())])
    assert tuple(map(format_cards, found)) == (first, last, stock)


@pytest.mark.parametrize("game", ["canister", "american-canister", "british-canister"])
def test_the_canisters_have_their_long_piles_in_the_middle(game):
    assert list(map(format_cards, dealt(game, "pysol:123456").tableau)) == [
        "3D 6C AS 10S QC 8D",
        "2D 10C 4H JD 10D 2H",
        "2C 8S AH KD KH 5S 4D",
        "9C 8C QH 3C 5D 9S 5C",
        "AC 9D 7H 6D KS JH 7C",
        "6H 10H 8H QS 7D JC QD",
        "4C 2S 3S 6S 5H 3H",
        "KC JS 9H 4S 7S AD",
    ]
    assert dealt("freecell-0", "pysol:123456").tableau == dealt("freecell", "pysol:123456").tableau


def test_a_game_that_was_stored_with_the_cards_of_an_earlier_release_keeps_them():
    rules, played = built_in("canister"), dealt("freecell", "pysol:123456")._replace(cells=())
    game = decode_game(json.dumps(rules_to_dict(rules)), "pysol:123456", format_position(rules, played), "t8>f1\n", 1)
    assert game.cursor == 1 and game.unplayed_copy().position == played != dealt("canister", "pysol:123456")


def test_a_number_gives_the_board_that_pysol_prints():
    assert dealt("klondike", "pysol:24") == parse_position(PYSOL_KLONDIKE)[1]
    assert dealt("golf", "pysol:24") == parse_position(PYSOL_GOLF, built_in("golf"))[1]


@pytest.mark.parametrize("game", ["spider", "spider-1", "spider-2"])
def test_spiders_long_piles_stay_where_pysol_has_them(game):
    assert dealt(game, "pysol:7").face_down == (5, 4, 4, 5, 4, 4, 5, 4, 4, 5)


def test_green_felt():
    position = dealt("klondike", "greenfelt:7")
    assert list(map(format_cards, (*position.tableau[:2], position.stock[:3]))) == ["3D", "8H 10S", "9S 2C 7S"]
    assert sorted(Deal(2**32 - 1, "greenfelt").arrange(ordered_deck())) == list(range(52))


@pytest.mark.parametrize(
    ("scheme", "games", "digest"), [("pysol", 45, "bcfed8a16bd574a7"), ("greenfelt", 9, "b5228c06a3c0d04c")]
)
def test_a_game_is_refused_or_dealt_the_same_for_ever(scheme, games, digest):
    texts = []
    for rules in sorted(Catalogue().games(), key=lambda rules: rules.id):
        try:
            positions = [referee_for(rules).deal(Deal(number, scheme)) for number in (5, 4_000_000_000)]
        except BadInputError as error:
            assert f"{scheme}: deals need a game laid out as Klondike" in str(error)
            continue
        for position in positions:
            check_position(rules, position)
            texts.append(format_position(rules, position))
    assert (len(texts) // 2, sha256("".join(texts).encode()).hexdigest()[:16]) == (games, digest)


@pytest.mark.parametrize("typed", ["yukon@pysol:12345678901234567890", "Yukon pysol: 1234-5678-9012-3456-7890"])
def test_a_deal_id_takes_the_prefix(typed):
    assert format_deal_id(*parse_deal_id(typed, Catalogue())) == "yukon@pysol:12345678901234567890"


def test_the_laboratory_plays_the_same_deals():
    rules, budget = built_in("golf-strict"), Budget(nodes=10**6)
    for number in range(1, 13):
        is_won = solve(rules, dealt("golf-strict", f"pysol:{number}"), budget).verdict is Verdict.WINNABLE
        assert play_range(Experiment(rules, Deal(number, "pysol"), budget=budget), 0, 1).won == is_won
