"""What scripts and stored games rely on. A change to a pinned entry needs an upgrade step in the changelog."""

import json
from pathlib import Path

import pytest

from core.dealing import Deal
from core.notation import format_position
from core.rules import Catalogue, built_in, referee_for
from core.rules.catalogue.fingerprint import fingerprint

DEALS = json.loads(Path(__file__).with_name("deals.json").read_text(encoding="utf-8"))


def test_every_game_is_pinned():
    assert DEALS.keys() == {rules.id for rules in Catalogue().games()}


@pytest.mark.parametrize("game", DEALS)
def test_a_game_keeps_its_fingerprint_and_its_deals(game):
    rules = built_in(game)
    dealt = format_position(rules, referee_for(rules).deal(Deal(1)))
    assert {"fingerprint": fingerprint(rules), "deal 1": dealt} == DEALS[game]
