import re

import pytest

from core.lab import rarity
from core.lab.rarity import expected_cards_left, rarity_sentence
from core.rules import built_in

BOZO, ONE_HANDED = built_in("bozo"), built_in("one-handed")


def test_the_expected_distribution_has_the_known_mean():
    shares = expected_cards_left(ONE_HANDED)
    assert sum(shares.values()) == pytest.approx(1)
    assert sum(left * share for left, share in shares.items()) == pytest.approx(
        13.32, abs=30 / rarity.SAMPLE_DEALS**0.5
    )


def test_every_score_is_placed_the_same_way_round():
    assert re.fullmatch(r"Better than 9\d% of deals: about 1 in \d\d does as well\.", rarity_sentence(BOZO, 22))
    places = [float(re.match(r"Better than ([\d.]+)%", rarity_sentence(BOZO, left))[1]) for left in range(22, 48, 2)]
    assert places == sorted(places, reverse=True)
    assert 40 < places[6] < 60


def test_the_hand_with_no_discard_gets_its_exact_chance():
    assert rarity_sentence(BOZO, 52) == "Better than 0% of deals. Not one discard: that happens in 1 deal in 5,386."


def test_a_score_too_rare_for_the_sample_gets_a_bound_and_the_sample_size():
    bound = {100_000: "26,000", 1000: "260"}[rarity.SAMPLE_DEALS]
    seen = f"(0 of {rarity.SAMPLE_DEALS:,} tried)."
    assert rarity_sentence(BOZO, 0) == f"Better than nearly every deal: under 1 in {bound} does as well {seen}"


def test_a_game_with_choices_has_no_expected_score():
    with pytest.raises(ValueError, match="depend on the player"):
        expected_cards_left(built_in("golf"))
