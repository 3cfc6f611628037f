import io
import re

import pytest

from core.cards import format_cards, parse_card, parse_cards
from core.dealing import parse_deal
from core.errors import BadInputError, PositionError
from core.notation import format_position, parse_moves, parse_position
from core.rules import built_in, check_position, referee_for
from core.text.reading import read_stream
from tests.support.catalogue import representative_games
from tests.support.exhaustive import after_random_play
from tests.support.positions import EXAMPLE, edited

SYMBOLS = {"S": "♠", "H": "♥", "C": "♣", "D": "♦"}


def ordered(game):
    rules = built_in(game)
    return format_position(rules, referee_for(rules).deal(parse_deal("1", "none")))


def with_suits(spell):
    return re.sub("(?<=[0-9AJQK])[SHCD]", lambda found: spell(found[0]), EXAMPLE)


def test_the_manuals_example():
    rules, position = parse_position(EXAMPLE)
    assert rules.id == "klondike"
    assert position.tableau[:3] == (parse_cards("KC"), parse_cards("6S 8C 7D"), ())
    assert position.face_down == (0, 1, 0, 3, 4, 5, 6)
    assert (position.stock[0], position.waste[-1]) == (parse_card("JD"), parse_card("10H"))
    assert format_position(rules, position) == re.sub(" +#.*", "", EXAMPLE)


@pytest.mark.parametrize("rules", representative_games(-1), ids=lambda rules: rules.id)
def test_text_gives_the_position_back_with_or_without_its_discards(rules):
    for moves in (0, 7, 70):
        position = after_random_play(rules, 3, moves)
        text = format_position(rules, position)
        assert parse_position(text) == (rules, position)
        brief = parse_position(re.sub("discard: .*\n", "", text))[1]
        assert brief._replace(discard=sorted(brief.discard)) == position._replace(discard=sorted(position.discard))


SPELLINGS = {
    "lower case": EXAMPLE.lower(),
    "upper case": EXAMPLE.upper(),
    "T for ten": EXAMPLE.replace("10", "T"),
    "symbols": with_suits(SYMBOLS.get),
    "emoji": with_suits(lambda suit: SYMBOLS[suit] + "\ufe0f"),
    "hollow symbols after a space": with_suits(lambda suit: " " + dict(zip("SHCD", "♤♡♧♢", strict=True))[suit]),
    "symbols run together": re.sub("(?<=[♠♥♣♦]) ", "", with_suits(SYMBOLS.get)),
    "commas": re.sub(r"(?<=[SHCD)]) (?=\S)", ", ", EXAMPLE),
    "tabs": EXAMPLE.replace(" ", "\t"),
    "spreadsheet": EXAMPLE.replace(":", "").replace(" ", ",").replace("\n", ",,\n,,,\n"),
    "no-break spaces": EXAMPLE.replace(" ", "\xa0"),
    "wide colons and a dash": EXAMPLE.replace(":", "：").replace("-", "–"),
    "blank lines and comments": "# mine\n\n" + EXAMPLE.replace("\n", " # note: AS\n\n  "),
    "title": "Tuesday's deal: the hard one\n=====\n" + EXAMPLE,
    "title for the game": edited(EXAMPLE, "game: klondike", "Klondike #5"),
    "fenced": f"```\n{EXAMPLE}```",
    "coloured": edited(EXAMPLE, "KC", "\x1b[31mKC\x1b[0m"),
    "CRLF": EXAMPLE.replace("\n", "\r\n"),
    "CR": EXAMPLE.replace("\n", "\r"),
    "byte-order mark": "\ufeff" + EXAMPLE,
    "one pair of brackets": EXAMPLE.replace(") (", " "),
    "square brackets": EXAMPLE.replace("(", "[").replace(")", "]"),
    "numbered key": edited(EXAMPLE, "tableau: (6S)", "Tableau 2 : (6S)"),
    "bare empty pile": edited(EXAMPLE, "tableau: -", "tableau:"),
    "stock on two lines": edited(EXAMPLE, " 5S ", "\nstock: 5S "),
    "keys in another order": edited(EXAMPLE, "game: klondike\nfoundation: AS 2S\n", "")
    + "foundation: AS 2S\ngame: Patience",
    "a colon too many": edited(EXAMPLE, "tableau: KC", "tableau:: KC:"),
    "a title that starts like cards": "Castles\n" + EXAMPLE,
    "quoted lines": "".join(f'"{line}",""\n' for line in EXAMPLE.splitlines()),
    "a late pass": EXAMPLE + "pass: 9",
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_text_as_people_write_it(spelling):
    assert parse_position(SPELLINGS[spelling]) == parse_position(EXAMPLE)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_encodings(encoding):
    assert read_stream(io.BytesIO(SPELLINGS["emoji"].encode(encoding)), 1000) == SPELLINGS["emoji"]


def test_an_endless_stream_is_refused_after_one_read():
    class Endless:
        def read(self, size):
            return b"x" * size

    with pytest.raises(BadInputError, match="the limit is 1,000 characters"):
        read_stream(Endless(), 1000)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (edited(EXAMPLE, "QD", "8C"), "line 6: duplicate card 8C, also on line 4; QD is missing"),
        (edited(EXAMPLE, " QC", ""), "QC is missing"),
        (edited(ordered("freecell"), " 9S", ""), "9S is missing; line 3 is short of the 7 cards dealt there"),
        (edited(EXAMPLE, "KC", "KX"), "line 3: 'KX' is not a card"),
        (edited(EXAMPLE, "KC", "(KC)"), "line 3: KC is the top card of t1, so it cannot be face down"),
        (edited(EXAMPLE, "(6S) 8C", "6S (8C)"), "line 4: 8C is face down on top of a face-up card"),
        (edited(EXAMPLE, "(6S)", "(6S"), "line 4: a bracket is opened"),
        (edited(EXAMPLE, "tableau: -", ""), "line 9: Klondike has 7 tableau piles, but the position has 6"),
        (EXAMPLE + "tableau: -", "line 12: Klondike has 7 tableau piles, but the position has 8"),
        (edited(EXAMPLE, "2H", "2S", "AS 2S", "AS 2H"), "line 2: 2H cannot follow AS on a foundation"),
        (edited(EXAMPLE, "AS 2S", "2S", "KC", "KC AS"), "line 2: a foundation cannot start with 2S"),
        (edited(EXAMPLE, "AS 2S", "2S"), "line 2: a foundation cannot start with 2S: list all its cards"),
        (edited(EXAMPLE, "tableau: KC", "tableau: -", "waste:", "waste: KC"), "line 11: the stock and waste hold 25"),
        (edited(EXAMPLE, " QC", "\ncell: QC"), "line 12: Klondike has no cells, so QC has no place"),
        (edited(EXAMPLE, " QC", "\ndiscard: QC"), "line 12: Klondike has no discard pile"),
        (edited(EXAMPLE, "waste", "wast"), "line 10: 'wast' is not a key; did you mean 'waste'"),
        (edited(EXAMPLE, "game", "gane"), "line 1: 'gane' is not a key; did you mean 'game'"),
        (edited(EXAMPLE, "tableau: KC", "KC"), "has 6; .*line 3 has no key, so it was read as the rest of line 2"),
        (edited(EXAMPLE, "foundation: AS 2S", "AS 2S"), "line 2: 'AS 2S' needs a key"),
        (edited(EXAMPLE, "tableau: KC", "tableau 2: KC"), "line 3: tableau 2 is out of order"),
        (edited(EXAMPLE, "klondike", "klondyke"), "line 1: .*did you mean 'klondike'"),
        (edited(EXAMPLE, "game: klondike", ""), "does not say which game"),
        (EXAMPLE + "game: golf", "line 12: `game` was already given on line 1"),
        (EXAMPLE + "pass: 0", "line 12: the pass is a whole number from 1"),
        (EXAMPLE + "base: 5", "line 12: the foundations of Klondike cannot start from 5"),
        (ordered("pyramid") + "pass: 4", "there is no pass 4"),
        (edited(ordered("pyramid"), "AS", "-", "QC", "-"), "line 2: the card at t1 cannot be gone while 2S lies on it"),
        (edited(ordered("pyramid"), "2S 3S", "2S"), "line 3: this row of Pyramid has 2 places, not 1"),
        (edited(ordered("pyramid"), " QD", ""), "QD is missing"),
        (edited(ordered("pyramid"), " QD KD", "\ndiscard: KD"), "QD is missing"),
        (edited(ordered("aces-up"), " AH", ""), "AH is missing"),
        (edited(ordered("bozo"), " AH", ""), "AH is missing"),
        (edited(ordered("clock"), " (4S)", ""), "line 2: t1 cannot be down to 3 cards, with 4S turned"),
        (edited(ordered("eight-off"), "10D\ncell:", "10D"), "line 10: c1 holds at most 1 card, not 10D JD"),
        (edited(ordered("freecell"), "AS", "(AS)"), "line 2: AS is face down, but FreeCell has no face-down cards"),
        (edited(ordered("canfield"), " AH", " (AH)"), "line 7: AH is the top card of the reserve"),
        (edited(ordered("spider-1"), "AS", "AH"), "line 2: AH is not in the deck"),
        (edited(ordered("spider"), "2S", "AS"), "duplicate card AS, also on line 2, line 2"),
        ("game: bozo", "lists no cards"),
        ("", "lists no cards"),
        (EXAMPLE + " " * 64_000, "the limit is 64,000 characters"),
    ],
    ids=lambda value: "" if "\n" in value else value[:40],
)
def test_a_fault_is_named_with_its_line_and_card(text, message):
    with pytest.raises(BadInputError, match=message):
        parse_position(text)


def test_a_given_game_overrides_the_text_and_a_fallback_does_not():
    easy = built_in("klondike-1")
    assert parse_position(EXAMPLE, easy)[0] is easy
    assert parse_position(EXAMPLE, fallback=easy)[0].id == "klondike"
    assert parse_position(edited(EXAMPLE, "game: klondike", ""), fallback=easy)[0] is easy


def test_what_the_rules_do_by_themselves_is_done_on_reading():
    text = edited(ordered("canfield"), "tableau: 2H", "tableau: -", "tableau: 3H", "tableau: 3H 2H")
    assert format_cards(parse_position(text)[1].tableau[0]) == "AH"


def test_a_finished_suit_is_read_from_either_end():
    suits = [" ".join(rank + suit for rank in "A23456789TJQK") for suit in "SHCD"]
    piles = "".join(f"tableau: {suit}\n" for suit in suits[1:]) + "tableau: -\n" * 7
    downwards = " ".join(suits[0].split()[::-1])
    texts = [f"game: simple-simon\nfoundation: {suit}\n{piles}" for suit in (suits[0], downwards)]
    assert {parse_position(text)[1].foundations[0] for text in texts} == {parse_cards(suits[0])}


def test_empty_foundations_need_a_base_where_it_is_dealt():
    text = edited(ordered("canfield"), "foundation: AS\n", "", "tableau: 2H", "tableau: 2H AS")
    with pytest.raises(PositionError, match="base: 7"):
        parse_position(text)
    rules, position = parse_position(text + "base: q")
    assert position.base == 12
    assert format_position(rules, position).endswith("base: Q\n")


@pytest.mark.parametrize(
    "change",
    [
        {"face_down": (0,) * 6},
        {"face_down": (-1, 1, 0, 3, 4, 5, 6)},
        {"face_down": (0, 1, 1, 3, 4, 5, 6)},
        {"waste": (6, 52)},
        {"waste": (6, 22.0)},
        {"waste": (6, 6)},
        {"waste": ()},
        {"foundations": ((0, 1),)},
        {"cells": ((),)},
        {"reserves": ((),)},
        {"pass_number": 2},
        {"base": 0},
        {"compared": True},
    ],
    ids=str,
)
def test_the_guard_refuses_positions_that_no_text_could_give(change):
    rules, position = parse_position(EXAMPLE)
    check_position(rules, position)
    with pytest.raises(PositionError):
        check_position(rules, position._replace(**change))


def test_the_guard_refuses_an_unfilled_gap():
    rules, position = parse_position(ordered("canfield"))
    first, second, *others = position.tableau
    with pytest.raises(PositionError, match="refilled"):
        check_position(rules, position._replace(tableau=((), second + first, *others)))


@pytest.mark.parametrize(
    "text",
    [
        "t3>t5:4\nt1+w\ndraw\n",
        "T3 > T5 : 4, w + t1; DRAW  # done",
        "\ufeff1. t3->t5:4\r\n2) t1+w\r\n\r\n3.draw",
        "t3→t5:4\tt1+w draw",
        '["t3>t5:4", "t1+w", "draw"]',
        '{"id": 1, "moves": ["t3>t5:4", "t1+w", "draw"]}',
        "Golf, deal 3: winnable\nMoves:\n  t3>t5:4 t1+w\n  draw",
    ],
)
def test_move_lists(text):
    assert list(map(str, parse_moves(text))) == ["t3>t5:4", "t1+w", "draw"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("draw\n\ndraw t3-t5", "line 3, move 3: 't3-t5' is not a move"),
        ("t0>f", "line 1, move 1: 't0' is not a pile"),
        ('["draw", 5]', "JSON moves are a list"),
        ("[" * 99, "the limit is 20 levels"),
    ],
)
def test_a_bad_move_list(text, message):
    with pytest.raises(BadInputError, match=message):
        parse_moves(text)
