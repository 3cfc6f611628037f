"""Prints searches and fair advice, for comparing a compiled with an interpreted build."""

import sys
import zlib

from core.coach.fair import advise, finish
from core.coach.fair.advice import free_look
from core.rules import Catalogue, referee_for
from core.rules.play.view import SeenCards, with_blanks
from core.solver import COMPILED, Budget, solve
from tests.support.catalogue import representative_games
from tests.support.exhaustive import after_random_play
from tests.support.random_games import random_rules

NODES = 6000
RANDOM_GAMES = 150


def seen_after_a_look(rules):
    onlooker = SeenCards(rules, after_random_play(rules, 1, 0))
    while draws := free_look(referee_for(rules), with_blanks(onlooker.view(), 0)):
        onlooker.watch(draws)
    return onlooker.view()


def main(build):
    if build != ("compiled" if COMPILED else "interpreted"):
        raise SystemExit(f"this build is not {build}")
    cases = [(rules.id, rules, deal, moves) for rules in Catalogue().games() for deal, moves in ((1, 0), (2, 25))]
    cases += [(f"random-{seed}", random_rules(seed), seed, seed % 9) for seed in range(RANDOM_GAMES)]
    for name, rules, deal, moves in cases:
        result = solve(rules, after_random_play(rules, deal, moves), Budget(nodes=NODES))
        line = zlib.crc32(" ".join(map(str, result.moves)).encode())
        print(name, deal, result.verdict, *result.effort, len(result.moves), line)
    for rules in representative_games(0):
        view = seen_after_a_look(rules)
        if not view.is_open:
            advice = finish(advise(rules, view, Budget(nodes=NODES)))
            print(rules.id, "advice", [" ".join(map(str, moves)) for moves in (advice.moves, *advice.others)])


if __name__ == "__main__":
    main(sys.argv[1])
