"""The review's grades for the fair player's own moves, and for random moves in their place."""

import random
from collections import Counter

from core.coach.fair import Grade, finish, judge
from core.coach.fair.advice import fair_lines
from core.dealing import Deal
from core.rules import built_in, referee_for
from core.rules.play.view import SeenCards
from core.solver import Budget

DEALS = {"klondike": 5, "klondike-1": 3, "canfield": 3, "yukon": 2, "golf": 5, "tripeaks": 5, "spider-2": 1}


def grades(rules, number):
    """Counts for its own moves, and for another move at the start of each line."""
    referee, chooser, own, others = referee_for(rules), random.Random(number), Counter(), Counter()
    seen_cards = SeenCards(rules, referee.deal(Deal(number)))
    for line in fair_lines(rules, seen_cards.position, Budget()):
        if moves := [move for move in referee.legal_moves(seen_cards.position) if move != line[0]]:
            others[finish(judge(rules, seen_cards.view(), [chooser.choice(moves)])).grade] += 1
        for move in line:
            own[finish(judge(rules, seen_cards.view(), [move])).grade] += 1
            seen_cards.watch([move])
    return own, others


def run() -> None:
    headings = "".join(f"{whose + ': best':>15}{'fine':>6}{'mistake':>9}" for whose in ("its own", "random"))
    print(f"{'game':12}{'deals':>6}{headings}")
    for game, deals in DEALS.items():
        counts = [grades(built_in(game), number) for number in range(1, deals + 1)]
        totals = [sum(side, Counter()) for side in zip(*counts, strict=True)]
        row = "".join(f"{side[Grade.BEST]:15}{side[Grade.FINE]:6}{side[Grade.MISTAKE]:9}" for side in totals)
        print(f"{game:12}{deals:6}{row}", flush=True)
