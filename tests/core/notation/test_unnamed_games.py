"""A text that names no game says which was assumed, or asks."""

import pytest

from core.errors import AmbiguityError, BadInputError
from core.notation import format_position, interpret_position
from core.rules import built_in, referee_for
from tests.support.catalogue import ALL_GAMES, EVERYTHING
from tests.support.exhaustive import after_random_play
from tests.support.foreign_deals import FC_SOLVE, LONELYBOT
from tests.support.typing_up import bare, dealt, piles_of, rows_of


def unnamed(game, position=None):
    return format_position(built_in(game), position or dealt(game)).partition("\n")[2]


def sizes(rules):
    return referee_for(rules).piles.pile_sizes


def assumed(text, in_hand=None):
    reading, assumptions = interpret_position(text, fallback=in_hand and built_in(in_hand))
    return reading.rules.id, assumptions[0]


@pytest.mark.parametrize(
    ("text", "game", "why"),
    [
        (unnamed("freecell"), "freecell", "FreeCell was assumed: it deals this layout. So do 10 other games"),
        (bare(rows_of(dealt("freecell"))), "freecell", "FreeCell was assumed: it deals this layout"),
        (LONELYBOT, "klondike", "Klondike (draw 3) was assumed: it deals this layout"),
        (FC_SOLVE, "freecell", "other solvers take such a board for it"),
        (bare(piles_of(dealt("simple-simon"))), "simple-simon", "no other game deals this layout"),
    ],
    ids=range(5),
)
def test_an_assumed_game_is_named_with_the_reason(text, game, why):
    found, assumption = assumed(text)
    assert found == game and assumption.startswith("No game is named, so") and why in assumption


def test_a_named_game_needs_no_assumption():
    assert interpret_position("game: freecell\n" + unnamed("freecell")).assumptions == ()


@pytest.mark.parametrize(
    ("text", "among"),
    [
        (bare(piles_of(dealt("bakers-dozen"))), {"bakers-dozen", "all-in-a-row", "spanish-patience"}),
        (bare(rows_of(dealt("bakers-dozen"))), {"bakers-dozen", "alina"}),
        (bare(piles_of(dealt("la-belle-lucie"))), {"la-belle-lucie", "shamrocks"}),
        (unnamed("spider"), {"spider", "black-widow"}),
        (unnamed("klondike", after_random_play(built_in("klondike"), 1, 40)), {"klondike", "klondike-1"}),
    ],
    ids=range(5),
)
def test_where_several_games_fit_it_asks(text, among):
    with pytest.raises(AmbiguityError, match="add a first line such as `game: ") as asked:
        interpret_position(text)
    assert asked.value.setting == "game" and among <= asked.value.choices.keys()


def test_a_new_deal_of_any_game_is_offered_or_taken_for_a_usual_one_that_is_dealt_alike():
    for rules in ALL_GAMES[:: 4 if EVERYTHING else 20]:
        try:
            found = built_in(assumed(unnamed(rules.id))[0])
            assert found == rules or (found.id in ("freecell", "klondike", "fortress") and sizes(found) == sizes(rules))
        except AmbiguityError as question:
            assert rules.id in question.choices


def test_the_game_in_hand_comes_first():
    assert assumed(bare(piles_of(dealt("bakers-dozen"))), "alina") == (
        *("alina", "No game is named, so Alina was assumed: it is the game in hand."),
    )
    assert assumed(bare(rows_of(dealt("freecell"))), "bakers-game")[0] == "bakers-game"
    assert assumed(LONELYBOT, "klondike-1")[0] == "klondike-1"


def test_a_new_deal_of_another_game_is_not_forced_on_the_game_in_hand():
    with pytest.raises(AmbiguityError) as asked:
        assumed(unnamed("yukon"), "klondike")
    assert list(asked.value.choices)[:3] == ["klondike", "russian", "yukon"]


@pytest.mark.parametrize("in_hand", ["eight-off", "yukon", "accordion", "bozo", "golf", "pyramid"])
def test_a_new_freecell_is_still_recognised_beside_another_game(in_hand):
    for text in (unnamed("freecell"), bare(rows_of(dealt("freecell")))):
        assert assumed(text, in_hand)[0] == "freecell"


def test_a_text_that_fits_nothing_is_not_blamed_on_freecell():
    with pytest.raises(BadInputError, match="does not say which game it is, and is no game's deal"):
        interpret_position("AS 2S\n3S 4S\n")
