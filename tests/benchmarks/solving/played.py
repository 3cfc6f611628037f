"""Positions of the kind that a player asks about: after play that does not look ahead, and shortly before a win."""

from core.coach.deals.casual import casual_line
from core.coach.fair.advice import fair_lines
from core.rules import referee_for
from core.solver import Budget, solve
from tests.benchmarks.solving.cases import Case

SOURCES = ("casual early", "casual late", "fair early", "fair late", "taken back")
# Shares of a game. One that goes round in circles counts as this long for each deck.
EARLY, LATE, LONGEST_GAME = 0.2, 0.6, 150
MOVES_TAKEN_BACK = (24, 48)
# Far less than a hint takes, so that every game can be played many times.
FAIR_NODES = 5000
WINNING_NODES = 1_000_000


def _fair_line(rules, position):
    moves = []
    for line in fair_lines(rules, position, Budget(nodes=FAIR_NODES)):
        moves += line
    return moves


def after_play(rules, case, seed):
    """Pairs of a source and a case. A position that was taken back from a win is known to be winnable."""
    referee, start = referee_for(rules), case.position
    games = {"casual": casual_line(rules, start, seed), "fair": _fair_line(rules, start)}
    for player, moves in games.items():
        for stage, share in (("early", EARLY), ("late", LATE)):
            played = round(share * min(len(moves), LONGEST_GAME * rules.decks))
            yield f"{player} {stage}", Case(f"{case.name}, {player} {stage}", referee.replay(start, moves[:played]))
    games["solver"] = solve(rules, start, Budget(nodes=WINNING_NODES)).moves
    for player, moves in games.items():
        if referee.is_won(referee.replay(start, moves)):
            for back in MOVES_TAKEN_BACK:
                name = f"{case.name}, {back} before the {player} win"
                yield "taken back", Case(name, referee.replay(start, moves[:-back]), "winnable")
