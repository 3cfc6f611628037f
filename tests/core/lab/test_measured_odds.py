from dataclasses import replace

import pytest

from core.lab.experiment import Experiment
from core.lab.playing import play_range
from core.lab.published import measured_odds
from core.rules import Catalogue, built_in
from core.rules.catalogue.measured import fair_counts


@pytest.mark.parametrize(
    ("game", "deals"), [("bozo", 10_000), ("one-handed", 20_000), ("russian", 200), ("scorpion", 100)]
)
def test_the_figures_on_record_agree_with_a_fresh_run_on_other_deals(game, deals):
    recorded = measured_odds(built_in(game))
    fresh = play_range(Experiment(built_in(game)), 10**12, deals).interval(0.999)
    assert fresh.low < recorded.low < recorded.high < fresh.high


def test_a_figure_is_only_for_the_rules_that_were_measured():
    assert measured_odds(replace(built_in("bozo"), draw=1)) is None
    assert measured_odds(built_in("klondike")) is None


def test_every_game_with_choices_has_the_fair_players_record_on_enough_deals():
    for rules in Catalogue().games():
        counts = fair_counts(rules)
        assert counts.deals >= 200 if rules.has_choices else counts is None, rules.id


@pytest.mark.slow
def test_the_fair_players_record_agrees_with_a_fresh_run_on_other_deals():
    recorded = fair_counts(built_in("elevens"))
    fresh = play_range(Experiment(built_in("elevens"), fair=True), 10**12, 100).interval(0.999)
    assert fresh.low < recorded.won / recorded.deals < fresh.high
