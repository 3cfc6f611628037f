"""The fair player from a deal to its end, with no undo."""

from collections.abc import Iterator

from core.coach.fair.advice import advise
from core.coach.fair.effort import finish
from core.game.ways import Way
from core.rules import Position, Rules
from core.rules.view import Onlooker
from core.solver import Budget


def fair_lines(rules: Rules, start: Position, budget: Budget) -> Iterator[Way]:
    """Each line shows an unseen card or wins, so they end."""
    onlooker = Onlooker(rules, start)
    while moves := finish(advise(rules, onlooker.view(), budget, shorten=False)).moves:
        onlooker.watch(moves)
        yield moves
