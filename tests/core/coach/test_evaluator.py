"""The features that the coach counts, and the weights that ship with it."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from core.coach.fair import features
from core.coach.fair.candidates import candidates, evaluator_for
from core.coach.fair.methods import SHIPPED, Method, ever_hides_cards, method_for, method_text, shipped_method
from core.dealing import Deal
from core.lab.learning import has_weights, quick_wins
from core.lab.pools import local_pool
from core.notation import interpret_position
from core.rules import Catalogue, built_in, referee_for
from core.rules.play.view import SeenCards, with_blanks
from core.solver.engine.arrangement import Arrangement
from tests.support.catalogue import ALL_GAMES, representative_games

HIDING = [rules for rules in representative_games(-1) if has_weights(rules)]


def test_the_compiled_numbers_of_the_features_are_the_interpreted_ones():
    for listing in Path(features.__file__).with_suffix(".pxd").read_text().split("cdef enum:")[1:]:
        value = -1
        for name, given in re.findall(r"(\w+)(?: = (\w+))?", listing):
            value = int(given) if given else value + 1
            assert getattr(features, name) == value


def cost_of(rules, position, weights):
    return evaluator_for(rules, Method(weights=weights)).cost_of(Arrangement(position))


def test_the_counts_in_a_position_that_can_be_checked_by_eye():
    reading = interpret_position(
        """
        game: klondike-1
        foundation: AS
        tableau: (??) (??) 9H 8S 7D
        tableau: KC QD
        tableau: (??) 2S
        tableau: -
        tableau: (??) KH
        tableau: 5C
        tableau: -
        foundation: AH 2H 3H 4H 5H 6H 7H 8H
        foundation: AD 2D 3D 4D 5D 6D
        foundation: AC
        stock: ??x24
        """
    ).reading
    position, counts = with_blanks(reading.seen, 0), {}
    for feature, (name, _, _) in enumerate(features.FEATURES):
        only = [(1, 1) if other == feature else (0, 0) for other in range(features.COUNT)]
        counts[name] = cost_of(reading.rules, position, only)
    expected = {"card": 12, "face_down_card": 4, "face_down_cards_squared": 6, "space": 2, "break": 0}
    expected |= {"pile_in_order": 2, "run_on_face_down_card": 3, "card_without_parent_on_another": 1}
    expected |= {"wanted_card_on_top": 2, "card_in_stock": 24, "different_cards_that_fit": 10, "move_between_piles": 0}
    assert {name: counts[name] for name in expected} == expected


@pytest.mark.parametrize("rules", HIDING, ids=lambda rules: rules.id)
def test_the_look_ahead_reads_no_unseen_card_so_neither_do_play_outs_or_fitting(rules):
    seen_cards, method = SeenCards(rules, referee_for(rules).deal(Deal(5))), method_for(rules)
    differing = 0
    for _ in range(12):
        samples = [with_blanks(seen_cards.view(), seed) for seed in range(3)]
        assert len({cost_of(rules, sample, method.weights) for sample in samples}) == 1
        found = [candidates(rules, sample, evaluator_for(rules, method), 300, 1) for sample in samples]
        differing += len({lines[0].moves if lines else () for lines in found}) > 1
        if not found[0]:
            break
        seen_cards.watch(found[0][0].moves)
    # The keys of positions cover every card, so a chance clash in the table of keys can end a search elsewhere.
    assert differing <= 2


def test_every_game_with_weights_or_unseen_cards_has_a_file_as_bozo_learn_writes_it():
    fitted = [rules for rules in ALL_GAMES if rules.has_choices and (ever_hides_cards(rules) or has_weights(rules))]
    assert {path.stem for path in SHIPPED.glob("*.toml")} == {rules.id for rules in fitted}
    for path in SHIPPED.glob("*.toml"):
        assert method_text(shipped_method(built_in(path.stem))) == path.read_text()


def test_a_game_with_no_file_is_played_as_one_of_the_same_shape():
    wider = replace(built_in("golf"), piles=(4,) * 7)
    assert shipped_method(wider) == shipped_method(built_in("golf"))


@pytest.mark.parametrize("name", ["klondike, draw 2", "forty-thieves, 3 passes"])
def test_a_game_of_a_new_shape_wins_often_before_it_is_fitted(name):
    rules = Catalogue().find(name)
    with local_pool(1) as pool:
        assert quick_wins(rules, shipped_method(rules), 100, pool) > 25


@pytest.mark.parametrize("game", ["gargantua", "calculation", "terrace"])
@pytest.mark.slow
def test_the_shipped_weights_win_more_than_unfitted_ones(game):
    rules = built_in(game)
    with local_pool(1) as pool:
        assert quick_wins(rules, shipped_method(rules), 200, pool) > quick_wins(rules, Method(), 200, pool) + 10
