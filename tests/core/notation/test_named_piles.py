"""Position text of games of named piles."""

import random

import pytest

from core.dealing import Deal
from core.errors import BadInputError
from core.notation import format_position, interpret_position, parse_position
from core.notation.writing import format_table
from core.rules import built_in, referee_for
from tests.support.catalogue import EVERYTHING
from tests.support.positions import edited
from tests.support.random_games import random_named_rules
from tests.support.typing_up import bare, beside_tableau, dealt, piles_of, rows_of

GAMES = ["terrace", "windmill", "royal-cotillion", "chessboard"]
TERRACE, COTILLION = built_in("terrace"), built_in("royal-cotillion")


@pytest.mark.parametrize(
    "rules",
    [*map(built_in, GAMES), *map(random_named_rules, range(12 if EVERYTHING else 8))],
    ids=lambda rules: rules.id,
)
def test_each_position_of_random_play_reads_back(rules):
    referee, chooser = referee_for(rules), random.Random(1)
    position = referee.deal(Deal(1))
    for _ in range(16 if EVERYTHING else 6):
        for write in (format_position, format_table):
            assert parse_position(write(rules, position), rules)[1] == position
        if legal := referee.legal_moves(position):
            position = referee.apply(position, chooser.choice(legal))


@pytest.mark.parametrize("base", ["A", "7"])
def test_there_is_no_base_until_it_is_chosen(base):
    text = format_position(TERRACE, dealt("terrace"))
    assert "base" not in text + format_table(TERRACE, dealt("terrace"))
    with pytest.raises(BadInputError, match="line 13: Terrace has no base until a card is on a foundation"):
        parse_position(f"{text}base: {base}")


def test_the_four_opening_cards_may_be_typed_as_one_row():
    position = dealt("terrace")
    text = bare(rows_of(position)) + "\n".join(beside_tableau(TERRACE, position))
    assert parse_position(text, TERRACE)[1] == position


def test_a_waste_that_turns_itself_may_be_left_on_the_stock():
    rules, position = built_in("windmill"), dealt("windmill")
    unturned = position._replace(stock=position.waste + position.stock, waste=())
    assert parse_position(format_position(rules, unturned))[1] == position


def test_reserves_of_one_card_may_share_a_line():
    text = format_position(COTILLION, dealt("royal-cotillion"))
    first, key, rest = text.partition("reserve:")
    text = first + key + rest.replace("\nreserve:", "")
    assert parse_position(text)[1] == dealt("royal-cotillion")
    with pytest.raises(BadInputError, match="line 6: Royal Cotillion has 16 reserves"):
        parse_position(edited(text, "\nwaste:", ""))


@pytest.mark.parametrize("game", GAMES[:3])
def test_a_new_deal_is_recognised(game):
    text = format_position(built_in(game), dealt(game)).partition("\n")[2]
    assert parse_position(text) == (built_in(game), dealt(game))


def test_a_fortress_deal_is_not_taken_for_chessboard_unless_that_is_in_hand():
    text = bare(piles_of(dealt("fortress")))
    reading, (assumption,) = interpret_position(text)
    assert reading.rules.id == "fortress" and "For Chessboard, add a `game:` line" in assumption
    assert parse_position(text, fallback=built_in("chessboard"))[0].id == "chessboard"
