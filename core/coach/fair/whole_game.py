"""The fair player from a deal to its end, with no undo."""

from collections.abc import Iterator
from dataclasses import replace
from time import monotonic

from core.coach.fair.advice import advise
from core.coach.fair.effort import finish
from core.game.ways import MoveSequence
from core.rules import Position, Rules
from core.rules.play.view import SeenCards
from core.solver import Budget

_LEAST_SECONDS = 0.001


def fair_lines(rules: Rules, start: Position, budget: Budget) -> Iterator[MoveSequence]:
    """Each line shows an unseen card or wins, so they end. The nodes are for each line, and the time is for all."""
    onlooker, started = SeenCards(rules, start), monotonic()
    while True:
        view, share = onlooker.view(), budget
        if budget.seconds:
            left = max(started + budget.seconds - monotonic(), _LEAST_SECONDS)
            share = replace(budget, seconds=left / (len(view.unseen) + 1))
        if not (moves := finish(advise(rules, view, share, shorten=False)).moves):
            return
        onlooker.watch(moves)
        yield moves
