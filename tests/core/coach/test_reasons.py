import os
import random
import re
from collections import Counter

import pytest

from core.cards import parse_card
from core.coach.reasons import reason_for, reason_for_step
from core.coach.steps import StepAndRest, split_step
from core.dealing import Deal
from core.rules import Catalogue, observe, parse_move, referee_for
from core.rules.play.view import SeenCards
from core.solver.solver import first_descent
from tests.support.claims import CARD, Facts, checked_claim
from tests.support.table import staged

ROUNDS = int(os.environ.get("BOZO_FUZZ_ROUNDS", "1"))
STEPS = 30 * min(ROUNDS, 5)
# These are true, but tell a player little.
BARE = ("only changes its place", "moves on through the stock", "uncovers C", "builds up the S")


def steps_of_a_game(rules, number):
    """Each step of plausible play with its view, and beside it a move chosen at random."""
    referee, chooser = referee_for(rules), random.Random(number)
    position = referee.deal(Deal(number))
    seen_cards, line = SeenCards(rules, position), first_descent(rules, position, 40, number)
    for _ in range(STEPS):
        if not line:
            return
        view, split = seen_cards.view(), split_step(referee, position, line)
        yield position, view, split
        yield position, view, StepAndRest((chooser.choice(referee.legal_moves(position)),))
        seen_cards.watch(split.step)
        position, line = referee.replay(position, split.step), split.rest


def test_in_every_game_reasons_are_true_and_name_no_unseen_card():
    claims = Counter()
    for rules in Catalogue().games():
        for number in range(1, ROUNDS + 1):
            for position, view, split in steps_of_a_game(rules, number):
                reason = reason_for_step(rules, view, split)
                claim = checked_claim(reason, Facts(referee_for(rules), position, *split))
                assert set(map(parse_card, re.findall(CARD, reason))) <= set(view.position.cards()), reason
                claims[claim] += bool(split.rest)
    assert len(claims) > 55
    assert sum(claims[claim] for claim in BARE) < claims.total() / 5


@pytest.mark.parametrize(
    ("game", "line", "reason"),
    [
        (staged("klondike", "2S 3S 4S|5D", "6C", "9S|KH"), "t1>t2", "turns a card in the longest pile"),
        (staged("klondike", "5D", "6C", "9S|KH"), "t1>t2 t3>t1", "makes a space for the KH"),
        (
            staged("klondike", "KS QS|6H 5C", "6D", "9S|4D", foundations=["AC 2C 3C 4C"]),
            "t1>t2 t3>t2",
            "keeps the 5C for the 4D",
        ),
    ],
)
def test_a_reason_says_what_the_line_does_next(game, line, reason):
    first, *rest = map(parse_move, line.split())
    assert reason_for_step(game.rules, observe(game), StepAndRest((first,), tuple(rest))) == reason


def test_the_reason_for_a_whole_line_is_the_card_that_it_turns():
    game = staged("klondike", "5D", "6C", "9S|KH")
    line = [parse_move("t1>t2"), parse_move("t3>t1")]
    assert reason_for(game.rules, observe(game), line) == "turns a card in pile 3"
