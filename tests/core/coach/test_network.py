"""The network that judges positions in games like Spider."""

from array import array
from dataclasses import replace

import pytest

from core.coach.fair import features
from core.coach.fair.candidates import candidates, evaluator_for
from core.coach.fair.methods import SHIPPED, shipped_method, suits_network
from core.coach.fair.network import Trainer, untrained_network
from core.coach.fair.network_inputs import INPUTS
from core.dealing import Deal
from core.lab.learning import quick_wins
from core.lab.pools import local_pool
from core.rules import Catalogue, built_in, referee_for
from core.rules.play.view import SeenCards, with_blanks
from core.solver.engine.arrangement import Arrangement
from tests.support.catalogue import ALL_GAMES

SUITED = [rules for rules in ALL_GAMES if suits_network(rules)]


def inputs_of(evaluator, position):
    evaluator.cost_of(Arrangement(position))
    return evaluator.network_inputs()


def test_every_game_that_can_use_a_network_has_one():
    assert {path.stem for path in SHIPPED.glob("*.network")} == {rules.id for rules in SUITED} > {"spider"}


def test_a_new_game_borrows_a_network_only_if_it_can_use_one():
    assert shipped_method(replace(built_in("spider"), piles=(6,) * 8)).network
    assert not shipped_method(Catalogue().find("klondike, draw 2")).network


@pytest.mark.parametrize("rules", SUITED, ids=lambda rules: rules.id)
def test_the_inputs_are_in_range_and_the_same_however_the_unseen_cards_lie(rules):
    assert INPUTS <= 1 << features.INPUT_BITS
    seen_cards = SeenCards(rules, referee_for(rules).deal(Deal(3)))
    evaluator = evaluator_for(rules, shipped_method(rules))
    for _ in range(30):
        one, other = (with_blanks(seen_cards.view(), seed) for seed in range(2))
        inputs = inputs_of(evaluator, one)
        assert inputs == inputs_of(evaluator, other)
        assert max(item % (1 << features.INPUT_BITS) for item in inputs) < INPUTS
        if seen_cards.view().is_certain or not (lines := candidates(rules, one, evaluator, 200, 1)):
            break
        seen_cards.watch(lines[0].moves)


def test_training_learns_what_no_sum_of_weights_could():
    """A position is good if its one pile has exactly one of two inputs."""
    pile = features.FIRST_PILE_GROUP << features.INPUT_BITS
    cases = {(): 0.1, (1,): 0.9, (2,): 0.9, (1, 2): 0.1}
    examples = [(array("H", [pile, *(pile | one for one in inputs)]), chance) for inputs, chance in cases.items()]
    trainer = Trainer(untrained_network())
    for _ in range(300):
        for inputs, chance in examples:
            trainer.show(inputs, chance)
        trainer.step(0.01, 0.1)
    stored = Trainer(trainer.result())
    assert max(abs(stored.show(inputs, chance)) for inputs, chance in examples) < 0.05


@pytest.mark.slow
def test_a_shipped_network_wins_more_than_the_weights_alone():
    rules = built_in("spiderette")
    method = shipped_method(rules)
    with local_pool(1) as pool:
        assert quick_wins(rules, method, 400, pool) > quick_wins(rules, method._replace(network=b""), 400, pool)
