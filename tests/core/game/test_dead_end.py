import random

import pytest

from core.dealing import Deal
from core.game import has_useful_move
from core.rules import built_in, referee_for
from tests.support.building_rules import random_rules
from tests.support.catalogue import EVERYTHING, representative_games
from tests.support.layouts import sketch


@pytest.mark.parametrize(
    ("game", "position", "useful"),
    [
        ("klondike", sketch("(2C) 8S 7H | (3C) 8C", stock="2D 3D 4D"), False),
        ("klondike", sketch("(2C) 8S 7H | (3C) 8C", stock="2D 3D 6C"), True),
        ("klondike", sketch("(2C) 8S 7H | (3C) 8C", stock="2D 6C 4D"), False),
        ("klondike-1", sketch("(2C) 8S 7H | (3C) 8C", stock="2D 6C 4D"), True),
        # Shifting the 2 frees the 3 of spades, and a card taken back gives the 2 of clubs a place.
        ("klondike", sketch("(9C) 3S 2H | (8C) 3C", "AS 2S |||"), True),
        ("klondike", sketch("(9C) 2C | (8C) 4S", "AH 2H 3H |||"), True),
        ("klondike", sketch("KS 7H |"), False),
        ("thirty-six", sketch("9S | KH", stock="2D"), True),
        ("freecell", sketch("AS 9H | AH 9S", cells="KS | KH | KD | KC"), False),
        ("freecell", sketch("AS 9H | AH 9S", cells="KS | KH | KD |"), True),
        ("golf", sketch("9S", "2S", stock="KH"), True),
        ("golf", sketch("9S", "2S"), False),
        ("worm-hole", sketch("3C 9S", "2S", cells=""), True),
        ("worm-hole", sketch("5C 9S", "2S", cells=""), False),
        ("aces-up", sketch("2S AH | AS ||", home=None), True),
        ("aces-up", sketch("2S | AH ||", home=None), False),
    ],
)
def test_shifting_cards_to_and_fro_is_not_useful(game, position, useful):
    assert has_useful_move(referee_for(built_in(game)), position) is useful


def can_ever_gain(referee, start):
    """Whether any line at all clears a card or turns one up."""
    seen, waiting = {start}, [start]
    while waiting and len(seen) < 300:
        position = waiting.pop()
        if referee.cards_left(position) < referee.cards_left(start) or sum(position.face_down) < sum(start.face_down):
            return True
        children = {referee.apply(position, move) for move in referee.legal_moves(position)} - seen
        seen |= children
        waiting += children
    return False


def test_no_false_alarm_in_any_family():
    matching = [rules for rules in representative_games() if rules.family != "build"]
    alarms_with_moves_left = 0
    for seed, rules in enumerate([*matching, *(random_rules(seed, 5) for seed in range(100 if EVERYTHING else 50))]):
        referee, chooser = referee_for(rules), random.Random(seed)
        position = referee.deal(Deal(seed))
        for _ in range(25 if rules.family == "build" else 150):
            legal = referee.legal_moves(position)
            if not has_useful_move(referee, position):
                assert not legal or not can_ever_gain(referee, position), (rules, position)
                alarms_with_moves_left += bool(legal)
                break
            position = referee.apply(position, chooser.choice(legal))
    assert alarms_with_moves_left > (10 if EVERYTHING else 3)
