"""Whatever a rules file can say is described, laid out, painted and given keys."""

import pytest

from core.game.interaction import interaction_for
from core.rules import DRAW, describe_rules, referee_for
from tests.support.catalogue import EVERYTHING
from tests.support.exhaustive import ROUNDS, after_random_play
from tests.support.random_games import random_named_rules, random_rules
from tui.table.input.labels import pile_labels
from tui.table.input.rehearsal import keys_for
from tui.table.layout import Size, lay_out
from tui.table.paint.look import Look
from tui.table.paint.painter import Frame, Painter
from tui.table.wording import describe
from tui.themes import DEFAULT_THEME, palette


@pytest.mark.parametrize("fuzz_round", ROUNDS)
def test_random_rules_reach_the_table(fuzz_round):
    look, keyed = Look(palette(DEFAULT_THEME)), 0
    for seed in range(80 * fuzz_round, 80 * fuzz_round + (80 if EVERYTHING else 30)):
        rules = random_rules(seed) if seed % 4 else random_named_rules(seed, 13)
        referee, position = referee_for(rules), after_random_play(rules, seed, seed % 7)
        assert describe_rules(rules)[0].startswith("Goal") and interaction_for(referee).prompt("space", "d")
        scene, labels = lay_out(rules, position, Size(240, 90)), pile_labels(rules, position)
        assert scene and labels.keys() <= scene.boxes.keys(), rules.rule_fields()
        assert list(Painter(look, Frame(scene, labels)).stamps())
        keys = set(filter(None, labels.values()))
        assert not [key for key in keys if len(key) > 1 and key[0] in keys]
        for move in referee.legal_moves(position)[:3]:
            assert describe(look.name, referee, position, (move,))
            keyed += move != DRAW and bool(keys_for(referee, position, (move,), labels))
    assert keyed > (30 if EVERYTHING else 10)
