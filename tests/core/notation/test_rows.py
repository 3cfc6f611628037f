"""A tableau typed in rows is read as that table, or asked about. It is never read as another."""

from collections import Counter

import pytest

from core.errors import AmbiguityError, BadInputError
from core.notation import interpret_position, parse_position
from core.notation.writing import format_table
from core.notation.written import GameLayout
from core.rules import built_in, referee_for
from tests.support.catalogue import ALL_GAMES, EVERYTHING, representative_games
from tests.support.exhaustive import after_random_play
from tests.support.typing_up import bare, beside_tableau, dealt, piles_of, rows_of, spreadsheet

PILED = [rules for rules in ALL_GAMES if (game := GameLayout(rules)).can_lie_in_rows and all(game.sizes)]
FREECELL, KLONDIKE = built_in("freecell"), built_in("klondike")
# Nothing is face down in these to tell piles from rows.
SQUARE = {"arizona", "flower-garden", "penguin", "thirty-six"}
TRIANGULAR = {"agnes-sorel", "king-albert", "saratoga", "whitehead"}


def joined(rows, line):
    return "".join(line(row) + "\n" for row in rows)


FORMS = {
    "bare": bare,
    "spreadsheet": spreadsheet,
    "ragged spreadsheet": lambda rows: joined(rows, lambda row: "\t".join(row).rstrip()),
    "with a margin and spacers": lambda rows: joined(rows, lambda row: ",," + ",,".join(row)),
    "numbered": lambda rows: spreadsheet([[str(number), *row] for number, row in enumerate(rows, 1)]),
    "quoted": lambda rows: joined(rows, lambda row: ",".join(f'"{word}"' for word in row)),
    "markdown": lambda rows: joined(rows, lambda row: f"| {' | '.join(row)} |"),
    "left in columns": lambda rows: joined(rows, lambda row: "".join(word.ljust(6) for word in row).rstrip()),
    "right in columns": lambda rows: joined(rows, lambda row: "".join(word.rjust(6) for word in row).rstrip()),
    "dashes": lambda rows: bare([[word or "-" for word in row] for row in rows]),
    "keyed": lambda rows: bare([[f"Row {number}:", *row] for number, row in enumerate(rows, 1)]),
    "blank lines": lambda rows: "\n" + bare(rows).replace("\n", "\n\n"),
}


def outcome(text, rules, position):
    try:
        return "read" if parse_position(text, rules)[1] == position else "misread"
    except AmbiguityError:
        assert parse_position(f"{text}layout: rows", rules)[1] == position, text
        return "asked"


@pytest.mark.parametrize("form", FORMS)
def test_a_new_deal(form):
    outcomes = {}
    for rules in (rules for rules in PILED[:: 1 if EVERYTHING else 9] if not referee_for(rules).piles.deal.plays_home):
        position = dealt(rules.id)
        if all(position.tableau):
            table = FORMS[form](rows_of(position))
            others = joined(beside_tableau(rules, position), str)
            outcomes[rules.id] = {outcome(text, rules, position) for text in (table + others, others + table)}
    square = SQUARE | TRIANGULAR if form in ("bare", "keyed", "blank lines") else SQUARE
    assert len(outcomes) > (100 if EVERYTHING else 10)
    assert {game: found for game, found in outcomes.items() if found != {"read"} and game not in square} == {}
    assert all("misread" not in found for found in outcomes.values())


@pytest.mark.parametrize("form", ["spreadsheet", "left in columns", "dashes", "bare"])
def test_a_game_in_progress_is_never_misread(form):
    outcomes = Counter()
    for game in ("freecell", "klondike", "spider", "yukon", "golf", "scorpion", "eight-off"):
        for seed in range(12 if EVERYTHING else 3):
            rules = built_in(game)
            position = after_random_play(rules, seed, 6 * seed)
            rows = rows_of(position)
            rows[0] = [word or "-" for word in rows[0]]
            try:
                outcomes[
                    outcome(joined(beside_tableau(rules, position), str) + FORMS[form](rows), rules, position)
                ] += 1
            except BadInputError as error:
                assert "write - for each place" in str(error)
                outcomes["refused"] += 1
    assert outcomes["misread"] == 0 and outcomes["read"] > outcomes.total() * (0.04 if form == "bare" else 0.9), (
        outcomes
    )


def test_a_table_that_is_shown_reads_back():
    for rules in representative_games():
        for turns in (0, 30):
            position = after_random_play(rules, 3, turns)
            assert parse_position(format_table(rules, position)) == (rules, position)


def test_typed_piles_stay_piles_in_each_game_that_could_lie_in_rows():
    asked = set()
    for rules in PILED:
        position = dealt(rules.id)
        text = joined(beside_tableau(rules, position), str) + bare(pile or ["-"] for pile in piles_of(position))
        try:
            assert parse_position(text, rules)[1] == position
        except AmbiguityError:
            assert parse_position("layout: piles\n" + text, rules)[1] == position
            asked.add(rules.id)
    assert asked == SQUARE


def test_column_heads_or_a_programs_signs_settle_a_square_table():
    rules, position = built_in("thirty-six"), dealt("thirty-six")
    stock = beside_tableau(rules, position)[0]
    for heads in ("1 2 3 4 5 6", "Pile 1,Pile 2,Pile 3,Pile 4,Pile 5,Pile 6", "A\tB\tC\tD\tE\tF"):
        assert parse_position(f"{heads}\n{bare(rows_of(position))}{stock}", rules)[1] == position
    assert parse_position(f"{stock.replace('stock', 'Talon')}\n{bare(piles_of(position))}", rules)[1] == position


def test_rows_without_brackets_have_the_face_down_cards_that_are_dealt():
    position = dealt("klondike")
    text = spreadsheet(rows_of(position, brackets=False)) + beside_tableau(KLONDIKE, position)[0]
    reading, assumptions = interpret_position(text, KLONDIKE)
    assert reading.named.position == position and "deals face down were read so" in assumptions[1]


def test_piles_without_brackets_are_face_up_and_said_to_be():
    position = dealt("klondike")
    text = bare(piles_of(position, brackets=False)) + beside_tableau(KLONDIKE, position)[0]
    reading, (assumption,) = interpret_position(text, KLONDIKE)
    assert not any(reading.named.position.face_down) and "all were read as face up" in assumption


def test_rows_under_our_own_key_are_a_new_deal_or_nothing():
    position = dealt("freecell")
    assert parse_position(bare(["tableau:", *row] for row in rows_of(position)), FREECELL)[1] == position
    assert parse_position("Tableau:\n" + bare(rows_of(position)), FREECELL)[1] == position


@pytest.mark.parametrize("frame", ["{}", "{}\n\n", "# deal\n{}", "Title\n\n{}", "game: freecell\n{}# end\n"])
def test_an_empty_pile_is_never_invented(frame):
    first, second, *others = piles_of(dealt("freecell"))
    with pytest.raises(BadInputError, match="has 8 tableau piles, but the position has 7"):
        parse_position(frame.format(bare([*others, first + second])), FREECELL)


def test_a_blank_line_that_stands_for_a_pile_is_reported():
    first, second, *others = piles_of(dealt("freecell"))
    assumptions = interpret_position("Freecells:\n" + bare([*others, first + second, []]), FREECELL).assumptions
    assert assumptions == ("Each blank line was read as an empty pile: line 9.",)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda rows: rows[2].pop(), "line 3 has 7 cards, as a row of 8 piles"),
        (lambda rows: rows[0].pop(), "line 1 has 7 cards, as a row of 8 piles"),
        (lambda rows: rows[4].append("AS"), "line 5 has 9 cards, as a row of 8 piles"),
        (lambda rows: rows[1].__setitem__(4, rows[0][0]), "column 5: duplicate card .*, also on column 1"),
        (lambda rows: rows[1].__setitem__(4, "-"), "line 3: .* is in column 5, under an empty place"),
    ],
)
@pytest.mark.parametrize("rules", [FREECELL, None], ids=["named", "unnamed"])
def test_a_slip_in_a_row_is_told_as_one(change, message, rules):
    rows = rows_of(dealt("freecell"))
    change(rows)
    with pytest.raises(BadInputError, match=message):
        parse_position(bare(rows), rules)


def test_a_pyramid_needs_no_keys():
    rules, position = built_in("pyramid"), dealt("pyramid")
    rows = [line.partition(":")[2].center(40) for line in format_table(rules, position).splitlines()[1:8]]
    assert parse_position("\n".join([*rows, *beside_tableau(rules, position)]), rules)[1] == position
