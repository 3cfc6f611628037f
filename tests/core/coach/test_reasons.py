import os
import random
import re
from collections import Counter

import pytest

from core.cards import parse_card
from core.coach.reasons import reason_for, reason_for_step
from core.coach.steps import StepAndRest, split_step
from core.dealing import Deal
from core.rules import observe, parse_move, referee_for
from core.rules.play.view import SeenCards
from core.solver.solver import first_descent
from tests.support.catalogue import representative_games
from tests.support.claims import CARD, Facts, checked_claim
from tests.support.random_games import random_named_rules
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


def checked_claims(games):
    """How often each kind of reason was given for a step of a line. Each must be true, and name no unseen card."""
    claims = Counter()
    for rules in games:
        for number in range(1, ROUNDS + 1):
            for position, view, split in steps_of_a_game(rules, number):
                reason = reason_for_step(rules, view, split)
                claim = checked_claim(reason, Facts(referee_for(rules), position, *split))
                assert set(map(parse_card, re.findall(CARD, reason))) <= set(view.position.cards()), reason
                claims[claim] += bool(split.rest)
    return claims


def test_reasons_are_true_and_name_no_unseen_card():
    claims = checked_claims(representative_games())
    assert len(claims) > 55
    assert sum(claims[claim] for claim in BARE) < claims.total() / 5


def test_reasons_are_true_in_random_games_of_named_piles():
    assert len(checked_claims(map(random_named_rules, range(20 * ROUNDS)))) > 20


@pytest.mark.parametrize(
    ("game", "line", "reason"),
    [
        (staged("klondike", "2S 3S 4S|5D", "6C", "9S|KH"), "t1>t2", "turns a card in the longest pile"),
        (staged("klondike", "5D", "6C", "9S|KH", *["2S"] * 4), "t1>t2 t3>t1", "makes a space for the KH"),
        # The king had a space already.
        (staged("klondike", "5D", "6C", "9S|KH"), "t1>t2 t3>t1", "empties pile 1"),
        (staged("spider-1", "9S 5S", *["KS"] * 8, stock="2S " * 10), "t1>t10 draw", "fills a space, as a deal needs"),
        (
            staged("spider-1", "9S 5S", "8S 3S", "4S", *["KS"] * 6, stock="2S " * 10),
            "t1>t10 t2>t3 draw",
            "uncovers the 9S",
        ),
        (
            staged("klondike", "KS QS|6H 5C", "6D", "9S|4D", foundations=["AC 2C 3C 4C"]),
            "t1>t2 t3>t2",
            "keeps the 5C for the 4D",
        ),
        (staged("chessboard", "2S 7H", "3S 8H"), "t1>f", "makes seven the base, so the 8H can go home too"),
        (staged("chessboard", "2S 7H", "7D 3S"), "t1>f t2>t1 t2>f", "makes seven the base, and the 7D soon follows"),
        (staged("chessboard", "7D 3S", "2S"), "t1>t2 t1>f", "frees the 7D to set the base"),
        # Any card could go home here, but that would be no gain.
        (staged("chessboard", "7D 3S", "2S"), "t1>t2", "uncovers the 7D"),
        (
            staged("terrace", "7H", "2S", reserves=["KS 9C"]),
            "t1>f",
            "makes seven the base, so the 9C of the terrace is wanted early",
        ),
        (staged("terrace", "7H", "2S", reserves=["9C KS"]), "t1>f", "makes seven the base of every foundation"),
        (
            staged("windmill", "9S", "KS", foundations=["AC 2C 3C 4C 5C 6C 7C", "KH QH JH 10H 9H 8H"]),
            "f2>f1 t1>f1",
            "passes it on to the centre, for the 9S to follow",
        ),
        (
            staged("royal-cotillion", "5S", reserves=["AS"], waste="9D 4H"),
            "r1>f",
            "makes a space, which the waste fills",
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
