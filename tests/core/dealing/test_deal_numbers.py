"""Deal numbers are frozen: a failure here means that saved and shared deals would change."""

from hashlib import sha256

import pytest

from core.cards import format_cards, ordered_deck
from core.dealing import Deal, Shuffle, parse_deal
from core.errors import NotationError

DECKS = {
    ("0",): "KS 10C 9S 10D 3S JD KD QS 3C KH 6H AH JH 3D",
    ("1",): "9D 7D QC 4D AS 8C QD JC 6S 5C 7H JS 3H 7C",
    ("9223372036854775807",): "9C 6C 3D AH AD 4C 4D 6D 2S 6H 7D 4H 8C 8S",
    ("7", "riffle:3"): "8C 9C 9S AS 2S KH 10S 7D 5H 8D 10C JS 9D 10D",
    ("7", "overhand:4", "reversed"): "QD 10H 9H 8H 4C 3C 6C 5C JC JH 9D 10C 9C 8C",
    ("politaire:0",): "QC 10C QS 4H JS 2H 7H 7D 5D AH 2C 9D 6S 4D",
    ("politaire:999999",): "5D 6S 8C 7S 4D 7D 4S 10H 5C 2C 9H 2D KC 8H",
    ("ms:1",): "JD KD 2S 4C 3S 6D 6S 2D KC KS 5C 10D 8S 9C",
    ("ms:2147483647",): "9S JH 7S 5S 5D 5C 7D 2H 10C 6C AD QH JD 9C",
}
DIGESTS = {
    ("", "random"): "607d0228fac63e2a",
    ("", "riffle:2"): "c10ba046a62ac683",
    ("", "overhand:3"): "37d751ca97ec575e",
    ("politaire:", "random"): "5eae70e61f957e84",
    ("ms:", "random"): "bfb61d47cc02f32e",
}


@pytest.mark.parametrize("named", DECKS)
def test_a_number_means_the_same_deck_for_ever(named):
    deck = parse_deal(*named).arrange(ordered_deck())
    assert format_cards(deck[:14]) == DECKS[named]
    assert sorted(deck) == list(range(52))


@pytest.mark.parametrize(("prefix", "shuffle"), DIGESTS)
def test_the_first_300_decks_are_frozen_card_for_card(prefix, shuffle):
    decks = (bytes(parse_deal(f"{prefix}{number}", shuffle).arrange(ordered_deck())) for number in range(300))
    assert sha256(b"".join(decks)).hexdigest()[:16] == DIGESTS[prefix, shuffle]


def test_no_shuffle_leaves_the_start_deck():
    assert parse_deal("5", "none").arrange(ordered_deck()) == ordered_deck()
    assert format_cards(parse_deal("5", "none", "reversed").arrange(ordered_deck())[:2]) == "KD QD"


def test_deals_are_read_as_people_write_them():
    assert parse_deal("PySol:1234-5678-9012-3456-7890") == Deal(12345678901234567890, "pysol")
    assert parse_deal(" MS: #12 ") == Deal(12, "ms")
    assert parse_deal("3", "Riffle: 4", "Reversed") == Deal(3, "", Shuffle("riffle", 4), "reversed")


@pytest.mark.parametrize(
    ("named", "cause"),
    [
        (("x",), "not a deal number"),
        (("-1",), "not a deal number"),
        (("kpat:1",), "not a kind of deal number"),
        ((str(2**63),), "out of range; .* prefix: pysol: .*ms:, greenfelt: or politaire:"),
        ((f"ms:{2**33}",), "out of range"),
        ((f"pysol:{10**20 + 1}",), "out of range"),
        (("greenfelt:0",), "numbers run from 1"),
        (("1234-5678",), "not a deal number"),
        (("1", "faro:2"), "not a shuffle"),
        (("1", "riffle:100001"), "from 0 to 100000"),
        (("1", "random", "sorted"), "not a deck to start from"),
        (("ms:1", "riffle:2"), "fixes its own shuffle"),
    ],
)
def test_a_bad_deal_names_the_cause(named, cause):
    with pytest.raises(NotationError, match=cause):
        parse_deal(*named)
