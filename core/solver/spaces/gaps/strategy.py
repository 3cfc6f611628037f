"""The games that the gaps space takes, and the order of its searches."""

from collections.abc import Iterator
from itertools import count

from core.rules import Rules, piles_of
from core.rules.play import supported_rules
from core.solver.engine.space import EXACT
from core.solver.plan import Beam, BestFirst, Dive, Exhaust, Step
from core.solver.shortcuts import Shortcut
from core.solver.spaces.gaps.space import WEIGHTS, GapsSpace, style_of
from core.solver.spaces.strategy import Strategy

_WIDEST = 40_000


def _plan(rules: Rules, shortcuts: Shortcut) -> Iterator[Step]:
    """No score tells well which states will last, so the hard wins come from chance and from wide beams."""
    # Twos that move from row to row make far too many states to exhaust.
    width, share = 60, 15 if piles_of(rules).gaps.twos_move else 500
    for turn in count():
        weights = turn % len(WEIGHTS) if piles_of(rules).redeal else 1 + turn % 2
        yield Exhaust(share * width)
        yield BestFirst(4000 + 8 * width, style_of(weights, False), 100 if turn else 10)
        yield Beam(width, 15, style_of(weights, True), 10, sameness=3)
        for _ in range(2 + width // 200):
            yield Dive(2000, EXACT, 150)
        width = 4 * width if turn < 3 else min(width + width // 4, _WIDEST)


GAPS = Strategy((supported_rules.GAPS,), GapsSpace, _plan)
