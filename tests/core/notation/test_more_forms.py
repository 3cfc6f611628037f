"""Other keys, other spellings of cards, lines that run on, and Klondike-Solver."""

import re
import textwrap
import unicodedata

import pytest

from core.cards import RANK_LABELS, RANK_NAMES, SUIT_LETTERS, SUIT_NAMES, format_card, parse_card, rank_of, suit_of
from core.errors import BadInputError
from core.notation import format_position, interpret_position, parse_position
from core.rules import built_in
from tests.support.exhaustive import after_random_play
from tests.support.foreign_deals import KLONDIKE_SOLVER, PYSOL_GOLF
from tests.support.foreign_deals import KLONDIKE_SOLVER_DIGITS as DIGITS
from tests.support.positions import EXAMPLE, edited
from tests.support.typing_up import bare, beside_tableau, dealt, piles_of, read_position, rows_of

KLONDIKE = built_in("klondike")
DEAL = dealt("klondike")
TEXT = format_position(KLONDIKE, DEAL)
STOCK = beside_tableau(KLONDIKE, DEAL)[0]
SPELLINGS = {
    "words": lambda rank, suit: f"{RANK_NAMES[rank].title()} of {SUIT_NAMES[suit]},",
    "a number and a word": lambda rank, suit: f"{RANK_LABELS[rank]} {SUIT_NAMES[suit].upper()}",
    "file names": lambda rank, suit: f"{RANK_NAMES[rank]}_of_{SUIT_NAMES[suit]}",
    "words, suit first": lambda rank, suit: f"{SUIT_NAMES[suit][:-1]} {RANK_NAMES[rank]}",
    "suit first": lambda rank, suit: SUIT_LETTERS[suit] + RANK_LABELS[rank],
    "sign first": lambda rank, suit: "♠♥♣♦"[suit] + RANK_LABELS[rank],
    "sign first, spaced": lambda rank, suit: f"{'♠♥♣♦'[suit]} {RANK_LABELS[rank]}",
    "numbers": lambda rank, suit: f"{rank}{SUIT_LETTERS[suit].lower()}",
    "numbers, suit first": lambda rank, suit: f"{SUIT_LETTERS[suit]}{rank}",
    "pictures": lambda rank, suit: unicodedata.lookup(f"PLAYING CARD {RANK_NAMES[rank]} OF {SUIT_NAMES[suit]}"),
}


def respelled(text, spell):
    return re.sub(r"\b(10|\w)[SHCD]\b", lambda found: spell(rank_of(card := parse_card(found[0])), suit_of(card)), text)


def with_keys(key, first=1):
    return bare([key.format(number), *pile] for number, pile in enumerate(piles_of(DEAL), first))


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_cards_are_read_in_every_spelling(spelling):
    for text in (TEXT, bare(piles_of(DEAL)) + STOCK, bare(rows_of(DEAL)) + STOCK):
        assert parse_position(respelled(text, SPELLINGS[spelling])) == (KLONDIKE, DEAL)


@pytest.mark.parametrize("spelling", ["suit first", "sign first", "pictures"])
def test_cards_need_no_spaces(spelling):
    assert parse_position(respelled(TEXT, SPELLINGS[spelling]).replace(" ", ""))[1] == DEAL


def test_the_picture_of_a_back_is_an_unseen_card():
    assert len(read_position(re.sub(r"\(\w+\)", "🂠", TEXT)).named.unseen) == 21


@pytest.mark.parametrize(
    "key",
    ["Pile {}:", "Column {}:", "{}:", "t{}:", "T{} =", "{}.", "{})", "Pile #{}:", "col{}\t", "pile {}", "- Pile {}:"],
)
@pytest.mark.parametrize("stock", ["stock", "Deck", "Talon", "Draw pile"])
def test_other_keys(key, stock):
    line = STOCK.replace("stock", stock) + "\n"
    assert parse_position(with_keys(key) + line) == parse_position(line + with_keys(key)) == (KLONDIKE, DEAL)


@pytest.mark.parametrize(
    "text",
    [
        "Tableau:\n" + with_keys("{}.") + STOCK.replace(": ", ":\n"),
        with_keys("Column {}\n") + STOCK,
        with_keys("Pile {}:") + STOCK.replace("stock", "Waste: empty\nFoundations: none\nStock (24 cards)"),
        bare(piles_of(DEAL)) + STOCK.removeprefix("stock:"),
        STOCK.removeprefix("stock:") + "\n\n" + bare(rows_of(DEAL)),
        "|1|2|3|4|5|6|7|\n" + "|:-:" * 7 + "|\n" + "".join(f"|{'|'.join(row)}|\n" for row in rows_of(DEAL)) + STOCK,
    ],
    ids=["sections", "key above", "counts and words", "bare stock last", "bare stock first", "markdown"],
)
def test_other_arrangements(text):
    assert parse_position(text) == (KLONDIKE, DEAL)


def test_piles_may_be_counted_from_0():
    assert parse_position(with_keys("{}:", first=0) + STOCK)[1] == DEAL
    position = dealt("bakers-dozen")
    text = bare([f"{number}:", *pile] for number, pile in enumerate(piles_of(position)))
    assert parse_position(text, built_in("bakers-dozen"))[1] == position


def test_foundations_may_be_given_by_their_top_cards_beside_any_keys():
    assert parse_position(edited(EXAMPLE, "foundation: AS 2S", "Foundations: 2S")) == parse_position(EXAMPLE)


@pytest.mark.parametrize("width", [18, 30, 60])
@pytest.mark.parametrize("game", ["klondike", "spider", "canfield", "golf", "bozo", "accordion", "osmosis"])
def test_a_line_may_run_on(game, width):
    rules = built_in(game)
    for position in (dealt(game), after_random_play(rules, 1, 12)):
        lines = format_position(rules, position).splitlines()
        text = "\n".join(textwrap.fill(line, width, break_on_hyphens=False) for line in lines)
        assert parse_position(text) == (rules, position)


@pytest.mark.parametrize("lines", [piles_of, rows_of])
@pytest.mark.parametrize("key", ["stock", "Talon"])
def test_a_stock_may_run_on_beside_lines_without_keys(lines, key):
    stock, table = textwrap.fill(STOCK.replace("stock", key), 30) + "\n", bare(lines(DEAL))
    assert parse_position(stock + table) == parse_position(table + stock) == (KLONDIKE, DEAL)


def diagram(position):
    def line(number, pile, hidden=0):
        words = [format_card(card).replace("10", "T") for card in pile]
        return (
            f"{number:2}: "
            + "".join(f"{word} " for word in words[hidden:][::-1])
            + "".join(f"-{word}" for word in words[:hidden][::-1])
        )

    piles = [(position.waste,), *zip(position.tableau, position.face_down, strict=True), (position.stock[::-1],)]
    piles += [(pile,) for pile in position.foundations]
    return "\n".join(line(number, *pile) for number, pile in enumerate(piles)) + "\nMinimum Moves Needed: 88\n"


def test_klondike_solvers_layout():
    assert parse_position(KLONDIKE_SOLVER) == (KLONDIKE, DEAL)
    for position in (DEAL, *(after_random_play(KLONDIKE, seed, 60) for seed in range(8))):
        assert parse_position(diagram(position)) == (KLONDIKE, position)
    face_up = after_random_play(KLONDIKE, 1, 60)._replace(face_down=(0,) * 7)
    assert parse_position(diagram(face_up))[1] == face_up


def test_klondike_solvers_digits():
    assert parse_position(DIGITS) == parse_position(f"#My deal\n{textwrap.fill(DIGITS, 70)}") == (KLONDIKE, DEAL)
    assert parse_position(f"game: klondike-1\n{DIGITS}") == (built_in("klondike-1"), DEAL)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT.replace("JS", "B♠"), "line 3: 'B♠' is not a card; the ranks are A, 2 to 10, J, Q and K"),
        (TEXT.replace("QD", "D♦"), "line 5: 'D♦' is not a card"),
        (TEXT.replace("JS", "Jack of spods"), "line 3: 'Jack of spods' is not a card"),
        (TEXT.replace("JS", "\U0001f0ac"), "line 3: '\U0001f0ac' is not a card"),
        (TEXT.replace("JS", "Sıx of spades"), "line 3: 'Sıx of spades' is not a card"),
        (respelled(TEXT, lambda rank, _: RANK_LABELS[rank]), "line 2: '2' has no suit"),
        (respelled(bare(rows_of(dealt("freecell"))), lambda rank, _: RANK_LABELS[rank]), "line 1: '.*' has no suit"),
        (re.sub(r"\(\w+\)", "", TEXT), r"21 cards are missing: the face-down cards seem to be left out; write \?\?"),
        (bare([[pile[-1] for pile in piles_of(DEAL)]]) + STOCK, "face-down cards seem to be left out.*as Klondike"),
        (TEXT.replace(STOCK, ""), "24 cards are missing: the stock seems to be left out"),
        (with_keys("Pile {}:").replace("Pile 3", "Pile 4"), "line 3: pile 4 is out of order: pile 3 is next"),
        (with_keys("Pile {}:").replace("Pile 3", "Pyle 3"), "line 3: 'Pyle 3' is not a key; did you mean 'pile'"),
        ("game: klondike\ndeck: " + " ".join(map(format_card, range(52))), "a whole deck and no piles"),
        ("game: freecell\n" + " ".join(map(format_card, range(52))), "a whole deck and no piles"),
        (" ".join(map(format_card, range(52))), "does not say which game it is, and is no game's deal"),
        (TEXT + "layout: sideways", "line 10: the layout is rows or piles, not 'sideways'"),
        (DIGITS[:-3], "has 156 digits, three for each card, not 153"),
        ("025" + DIGITS[3:], "card 1, '025', is not a card"),
        ("051" + DIGITS[3:], "duplicate card 5C"),
        (diagram(DEAL) * 2, "line 15: Klondike-Solver's layout has the lines 0 to 12, once each"),
    ],
    ids=lambda value: "" if len(value) > 100 else value[:40],
)
def test_a_message_quotes_what_was_typed_and_names_the_cause(text, message):
    with pytest.raises(BadInputError, match=message):
        parse_position(text)


def test_a_stock_that_is_taken_to_be_played_is_reported():
    text = PYSOL_GOLF.partition("\n")[2]
    (assumption,) = interpret_position(text, built_in("golf")).assumptions
    assert "No stock is listed, so the 16 cards" in assumption
