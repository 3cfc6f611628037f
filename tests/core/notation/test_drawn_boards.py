"""A board that is lined up or drawn with spaces is read rightly or refused, whatever its characters and headings."""

import random
from collections import Counter
from itertools import product, zip_longest

import pytest
from rich.cells import cell_len

from core.cards import format_card
from core.errors import AmbiguityError, BadInputError
from core.notation import format_position, interpret_position, parse_position
from core.rules import built_in
from tests.support.catalogue import EVERYTHING
from tests.support.exhaustive import after_random_play
from tests.support.typing_up import bare, beside_tableau, dealt, piles_of, rows_of, spreadsheet

FREECELL, KLONDIKE, PYRAMID = map(built_in, ("freecell", "klondike", "pyramid"))
SIGNS = dict(zip("SHCD", "♠♥♣♦", strict=True))
SPELLINGS = {
    "letters": str,
    "signs": lambda word: word.translate(str.maketrans(SIGNS)),
    "emoji": lambda word: word.translate({ord(letter): sign + "\ufe0f" for letter, sign in SIGNS.items()}),
    "full width": lambda word: "".join(chr(ord(letter) + 0xFEE0) for letter in word),
    "coloured": lambda word: word and f"\x1b[31m{word}\x1b[0m",
}
CANFIELD_BESIDE = """\
game: canfield
foundation: 9S 10S
foundation: 9H
reserve: (3C) (JS) (QC) (9D) (AH) (3D) (7C) (3S) (KD) (JH) 2H
waste: 8S 6D 2C 10C AC JD 6C QH 7H 10D 4D 8C 5C 4S 3H 2D 4H 4C AD JC 8D 9C 6S 5D KH 6H 10H
stock: 7D 5H 5S QS KC 8H
"""


def uncoloured(word):
    return word.replace("\x1b[31m", "").replace("\x1b[0m", "")


WIDTHS = {
    "code points": lambda word: len(uncoloured(word)),
    "narrow emoji": lambda word: cell_len(uncoloured(word).replace("\ufe0f", "")),
    "wide emoji": lambda word: cell_len(uncoloured(word).replace("\ufe0f", " ")),
}


def games_in_progress():
    for game, seed in product(("freecell", "klondike", "canfield", "golf", "yukon"), range(4) if EVERYTHING else [1]):
        rules = built_in(game)
        position = after_random_play(rules, seed, 7 + 9 * seed)
        rows = rows_of(position)
        rows[0] = [word or "-" for word in rows[0]]
        yield rules, position, rows


IN_PROGRESS = list(games_in_progress())


def outcome(table, rules, position):
    try:
        found = parse_position(table + "\n".join(beside_tableau(rules, position)), rules)[1]
    except BadInputError:
        return "refused"
    assert found == position, table
    return "read"


@pytest.mark.parametrize(("spelled", "measured"), list(product(SPELLINGS, WIDTHS)))
def test_padded_rows_are_never_misread(spelled, measured):
    spell, width, chance, outcomes = SPELLINGS[spelled], WIDTHS[measured], random.Random(1), Counter()
    for rules, position, rows in IN_PROGRESS:
        words = [list(map(spell, row)) for row in rows]
        cell = max(width(word) for row in words for word in row) + chance.choice((1, 2))
        form = chance.choice(("{word}{room}", "{room}{word}"))
        table = "".join(
            "".join(form.format(word=word, room=" " * (cell - width(word))) for word in row).rstrip() + "\n"
            for row in words
        )
        outcomes[outcome(table, rules, position)] += 1
    assert outcomes["read"] >= 0.6 * len(IN_PROGRESS), outcomes


@pytest.mark.parametrize("between", [" ", "  ", ", ", "\t"])
@pytest.mark.parametrize("heads", ["123456789", "ABCDEFGHI", [f"t{number}" for number in range(1, 10)]])
def test_headings_do_not_show_where_a_short_row_lies(heads, between):
    for rules, position, rows in IN_PROGRESS:
        lines = [heads[: len(rows[0])], *rows]
        table = "".join(between.join(filter(None, line)) + "\n" for line in lines)
        assert outcome(table, rules, position) == outcome(table.partition("\n")[2], rules, position)


@pytest.mark.parametrize(
    ("top", "second", "pile"),
    [
        ("7♠️ A♠️ K♠️ 2♠️", " " * 8 + "Q♦️", 2),
        ("7♠️ A♠️ K♠️ 2♠️", " " * 6 + "Q♦️", 2),
        ("７Ｓ\u3000ＡＳ\u3000ＫＳ\u3000２Ｓ", "\u3000" * 6 + "ＱＤ", 2),
        ("7S, AS, KS, 2S,", "        QD,", 2),
        ("7S    AS    KS    2S", " " * 11 + "QD", 2),
        # Between two piles, or under one or another by the terminal.
        ("7S    AS    KS    2S", " " * 15 + "QD", None),
        ("7♠️    A♠️    K♠️    2♠️", " " * 17 + "Q♦️", None),
        ("7S AS KS 2S", " " * 14 + "QD", None),
    ],
)
def test_a_card_goes_to_the_pile_under_which_it_plainly_stands(top, second, pile):
    text = f"{top}\n{second}\n{CANFIELD_BESIDE}"
    if pile is None:
        with pytest.raises(BadInputError, match="write - for each place"):
            parse_position(text)
    else:
        assert list(map(len, parse_position(text)[1].tableau)).index(2) == pile


def test_a_game_in_progress_with_the_rows_of_a_deal_is_not_taken_for_one():
    first, second, *others = piles_of(dealt("klondike"))
    others[-1][-2] = others[-1][-2].strip("()")
    others[-2].append(others[-1].pop())
    text = bare(zip_longest(first, second, *others)) + beside_tableau(KLONDIKE, dealt("klondike"))[0]
    with pytest.raises(BadInputError, match="write - for each place"):
        parse_position(text, KLONDIKE)


def test_short_rows_that_are_laid_as_dealt_are_said_to_be():
    position = dealt("klondike")
    assumptions = interpret_position(bare(rows_of(position)) + beside_tableau(KLONDIKE, position)[0], KLONDIKE)[1]
    assert assumptions[-1] == "The short rows were laid on the piles that Klondike deals that long."


def test_a_mirrored_deal_in_a_spreadsheet_is_not_taken_for_the_usual_one():
    rules, position = built_in("whitehead"), dealt("whitehead")
    table = spreadsheet(row[::-1] for row in rows_of(position))
    with pytest.raises(BadInputError):
        parse_position(table + "layout: rows\n" + beside_tableau(rules, position)[0], rules)


def rows_and_stock(game, number):
    lines = format_position(built_in(game), dealt(game, number)).replace("(", "").replace(")", "").splitlines()
    rows = [line.split()[1:] for line in lines if line.startswith("tableau")]
    return rows, " ".join(map(format_card, dealt(game, number).stock))


DRAWINGS = {
    "centred": lambda row: "  ".join(row).center(40).rstrip(),
    "tight": lambda row: " " * (7 - len(row)) + " ".join(row),
    "to the right": lambda row: " ".join(row).rjust(30),
    "in cells": lambda row: "\t" * (7 - len(row)) + "\t\t".join(row),
    "with commas": lambda row: "," * (7 - len(row)) + ",,".join(row),
}


@pytest.mark.parametrize(
    ("drawing", "key"), list(product(DRAWINGS, ["", "stock: ", "Talon: "]))[:: 1 if EVERYTHING else 4]
)
def test_a_drawn_pyramid_is_no_other_game(drawing, key):
    rows, stock = rows_and_stock("pyramid", len(drawing))
    text = "".join(DRAWINGS[drawing](row) + "\n" for row in rows) + key + stock
    assert parse_position(text) == parse_position(text, fallback=KLONDIKE) == (PYRAMID, dealt("pyramid", len(drawing)))
    for rules in (KLONDIKE, FREECELL):
        with pytest.raises(BadInputError):
            parse_position(text, rules)
    assert len(parse_position(f"layout: piles\n{text}", KLONDIKE)[1].tableau) == 7


def test_a_pyramid_that_is_padded_with_dots_is_not_klondike():
    rows, stock = rows_and_stock("pyramid", 3)
    with pytest.raises(BadInputError):
        parse_position("".join(". " * (7 - len(row)) + " . ".join(row) + "\n" for row in rows) + f"stock: {stock}")


@pytest.mark.parametrize("key", ["", "tableau: ", "row: "])
def test_a_triangle_with_nothing_face_down_may_be_klondike_or_pyramid(key):
    rows, stock = rows_and_stock("pyramid", 3)
    with pytest.raises(AmbiguityError) as asked:
        parse_position("".join(f"{key}{' '.join(row)}\n" for row in rows) + f"stock: {stock}")
    assert list(asked.value.choices)[:2] == ["klondike", "pyramid"]


def test_columns_of_one_to_seven_cards_are_klondike():
    rows, stock = rows_and_stock("pyramid", 3)
    assert parse_position(bare(["column:", *row] for row in rows) + f"stock: {stock}")[0] == KLONDIKE


def test_a_deck_on_eight_lines_is_not_taken_for_freecell():
    position = dealt("golf")
    others = list(map(format_card, (*position.foundations[0], *position.stock)))
    with pytest.raises(AmbiguityError):
        parse_position(bare([*piles_of(position), others]))


def test_rows_that_leave_an_empty_pile_unmarked_are_not_taken_for_piles():
    cards = iter(map(format_card, FREECELL.deck))
    piles = [[next(cards) for _ in range(size)] for size in (8, 8, 8, 0, 7, 7, 7, 7)]
    rows = list(zip_longest(*piles, fillvalue=""))
    for text in (bare(rows), "".join("".join(word.ljust(4) for word in row) + "\n" for row in rows)):
        with pytest.raises(AmbiguityError):
            parse_position(text, FREECELL)


@pytest.mark.parametrize("rules", [None, KLONDIKE])
@pytest.mark.parametrize(
    "text",
    [
        "??x999\n" * 20,
        "??x150\n" * 9000,
        "stock: 999 x ??\n" * 50,
        "tableau: (??)*99\n" * 7,
        "".join(f"{number}: ??x999 -AS\n" for number in range(13)),
        "?? " * 1000,
        "AS 2H 3D\n" * 300,
    ],
    ids=range(7),
)
def test_too_many_cards_are_refused_before_any_game_is_tried(text, rules):
    with pytest.raises(BadInputError, match="too many cards"):
        interpret_position(text, rules)
