from dataclasses import replace
from fractions import Fraction
from itertools import permutations

import pytest

from core.dealing.shuffler import Shuffler
from core.lab.exact import no_discard_chance, riffle_distance, rising_sequence_law
from core.rules import built_in
from core.solver.playouts import playout_for

BOZO = built_in("bozo")


def test_the_chance_that_bozo_discards_nothing():
    assert float(no_discard_chance(BOZO)) == pytest.approx(0.000185683708955516, rel=1e-14)


@pytest.mark.parametrize(
    "changes", [{}, {"suit_match": "nothing"}, {"rank_match": "nothing"}, {"draw": 4}, {"distances": (6,), "draw": 3}]
)
def test_the_chance_equals_a_count_of_every_order_of_a_tiny_deck(changes):
    rules = replace(BOZO, ranks=2, **changes)
    playout = playout_for(rules, Shuffler(bytes(rules.deck), "none", 0))
    # By symmetry the first card can be fixed.
    decks = [bytes((rules.deck[0], *rest)) for rest in permutations(rules.deck[1:])]
    untouched = sum(playout.play_deck(deck)[0] == 8 for deck in decks)
    assert no_discard_chance(rules) == Fraction(untouched, len(decks))


@pytest.mark.parametrize("game", ["one-handed", "clock", "accordion", "klondike"])
def test_no_figure_is_given_where_the_formula_does_not_hold(game):
    assert no_discard_chance(built_in(game)) is None


def test_the_distance_from_random_is_bayer_and_diaconis():
    published = [1, 1, 1, 1, 0.924, 0.614, 0.334, 0.167, 0.085, 0.043]
    assert [round(riffle_distance(52, riffles), 3) for riffles in range(1, 11)] == published
    assert riffle_distance(52, 73) / riffle_distance(52, 71) == pytest.approx(0.25)
    assert riffle_distance(104, 100_000) == 0


def test_one_riffle_of_three_cards_by_hand():
    assert rising_sequence_law(3, 1) == [Fraction(1, 2), Fraction(1, 2), 0]
    assert sum(rising_sequence_law(52, 6)) == 1
