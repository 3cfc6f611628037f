import pytest

from core.cards import format_card, make_card
from core.errors import IllegalMoveError
from core.game import cards_moved
from core.game.canonical import canonical_position
from core.game.interaction import interaction_for
from core.rules import DRAW, Removal, built_in, referee_for
from core.rules.model.moves import parse_place
from tests.support.catalogue import representative_games
from tests.support.exhaustive import after_random_play
from tests.support.layouts import sketch, written


def interaction(game):
    return interaction_for(referee_for(built_in(game)))


def sequences(game, position, source, target, count=None):
    return interaction(game).move_sequences(position, parse_place(source), parse_place(target), count)


@pytest.mark.parametrize("rules", representative_games(), ids=lambda rules: rules.id)
def test_every_legal_move_has_a_gesture_and_every_gesture_is_legal(rules):
    referee = referee_for(rules)
    for turns in (0, 9):
        position = after_random_play(rules, 1, turns)
        for move in set(referee.legal_moves(position)) - {DRAW}:
            source, target = move.places[:2] if isinstance(move, Removal) else (move.source, move.target)
            if interaction_for(referee).holds_no_cards:
                assert interaction_for(referee).play_obvious(position, source) == (move,)
                continue
            found = [
                referee.replay(position, moves)
                for moves in interaction_for(referee).move_sequences(position, source, target)
            ]
            assert canonical_position(rules, referee.apply(position, move)) in [
                canonical_position(rules, after) for after in found
            ]
            assert interaction_for(referee).legal_targets(position, source)


@pytest.mark.parametrize("cells", range(4))
@pytest.mark.parametrize("spaces", range(4))
def test_a_run_moves_as_far_as_cells_and_spaces_allow(cells, spaces):
    referee, longest = referee_for(built_in("freecell")), (cells + 1) * 2**spaces
    run = " ".join(format_card(make_card(rank, rank % 2)) for rank in range(13, 0, -1))
    position = sketch(run + "|" * (spaces + 1), cells="|".join([""] * cells + ["5C"]))
    found = sequences("freecell", position, "t1", "t2")
    assert sorted(map(cards_moved, found)) == list(range(1, min(longest, 13) + 1))
    for moves in found:
        after, count = referee.replay(position, moves), cards_moved(moves)
        assert after.tableau[:2] == (position.tableau[0][:-count], position.tableau[0][-count:])
        assert (after.cells, after.tableau[2:]) == (position.cells, position.tableau[2:])


@pytest.mark.parametrize(
    ("game", "position", "reason"),
    [
        ("freecell", sketch("9S 8H 7S | 10H", cells="2C|3C|4C|"), "the run has 3 cards.*only 2"),
        ("freecell", sketch("9S 2H 7S | 10H", cells="|||"), "not a run"),
        ("klondike", sketch("(9S) 5H 4S | 10H"), "does not go on 10H"),
        ("klondike", sketch("5H 4S |"), "only a king"),
        ("spider", sketch("9S 8H | 10H"), "only a run in one suit"),
        ("klondike", sketch("| 10H"), "no card"),
    ],
)
def test_the_refusal_is_about_the_move_that_was_meant(game, position, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        sequences(game, position, "t1", "t2")


def test_a_pile_stands_for_the_one_that_takes_the_card():
    position = sketch("2H | AS", "AC | AH ||", cells="5C |||")
    assert written(*sequences("freecell", position, "t1", "f1")) == "t1>f"
    assert written(*sequences("freecell", position, "t2", "f4")) == "t2>f4"
    assert written(*sequences("freecell", position, "t1", "c1")) == "t1>c2"
    lit = interaction("freecell").legal_targets(position, parse_place("t1"))
    assert written(lit) == "c2 c3 c4 f2"


def test_two_cards_of_a_set_of_three_offer_each_third():
    position = sketch("JS | QH | KC | KD |||||", home=None)
    assert [written(moves) for moves in sequences("elevens", position, "t1", "t2")] == ["t1+t2+t3", "t1+t2+t4"]


@pytest.mark.parametrize(
    ("game", "position", "expected"),
    [
        ("freecell", sketch("9S AH | 2S |", cells="|||"), "t1>f1"),
        ("freecell", sketch("9S 5H || 6S", cells="|||"), "t1>t3"),
        ("freecell", sketch("9S 5H | KS |", cells="|||"), "t1>t3"),
        ("freecell", sketch("5H | KS |", cells="|||"), "t1>c1"),
        ("spider", sketch("9S 5H | 6S | 6H"), "t1>t3"),
        ("klondike", sketch("(2C) KS QH |"), "t1>t2:2"),
        ("thirteens", sketch("KS | 5H ||||||||", home=None), "t1>d"),
        ("thirteens", sketch("8S | 5H ||||||||", home=None), "t1+t2"),
        ("bozo", sketch("8S | 5H | 6D | 2S", home=None), "t2+t3"),
    ],
)
def test_the_obvious_move(game, position, expected):
    assert written(interaction(game).play_obvious(position, parse_place("t1"))) == expected


def test_moving_a_whole_pile_to_a_space_is_not_obvious():
    with pytest.raises(IllegalMoveError, match="nowhere to go"):
        interaction("klondike").play_obvious(sketch("KS QH |"), parse_place("t1"))
