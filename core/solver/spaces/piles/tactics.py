"""The quick searches of the generic space, which may miss a win: their styles, their scores, and their order.

The weights were fitted by random search to deals numbered from 500,000, for the fewest nodes to a win.
"""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from core.rules import Area, PileRules, Rules, piles_of
from core.rules.model.words import Lift
from core.solver.plan import Beam, BestFirst, Dive, Exhaust, Step
from core.solver.shortcuts import Shortcut
from core.solver.spaces.strategy import best_weights_without_stock
from core.solver.spaces.twins.strategy import EasierGames

# A style is the sum of some of these. Every card that can go home does so at once:
EAGER = 1
# A run that cannot be lifted whole moves as one step if the free cells and spaces allow it:
WHOLE_RUNS = 2
# Each draw is a move, and starts a new stage of a beam search:
STAGED = 4
# States that differ only by cards that build alike count as one:
SUIT_BLIND = 8
# The style's higher bits choose from WEIGHTS.
_NEXT_WEIGHTS = 16
# What each redeal that has been used adds to a score.
REDEAL_COST = 200


class Weights(NamedTuple):
    """What each feature of a position adds to its score."""

    card: int  # any card in a pile, cell or reserve
    broken: int  # a card that is not built on the one beneath
    disorder: int  # such a card above a lower one
    run: int  # a built card above a lower one
    block: int  # a card above a lower one of its suit
    pile: int  # a tableau pile that is not empty
    cell: int
    reserve: int
    burial: int  # a card above one that could go home
    stock: int
    waste: int
    hidden: int
    cramped: int  # no empty pile or cell at all
    tight: int  # only one
    high: int  # eighths, for each rank of a card in a cell
    low: int  # eighths, for each rank that the bottom card of a pile is below a king
    stranded: int  # a card above one of its parents, and not built
    move: int  # each move that led here


# The first five are for games without a stock, in the order that `best_weights_without_stock` counts them.
ACROSS, WASTE, LONG_STOCK, ROOMY = range(5, 9)
WEIGHTS = [
    Weights(50, 65, 23, 18, 6, 25, 46, 50, 26, 110, 120, 30, 52, 28, 4, 45, 9, 42),
    Weights(40, 30, 31, 10, 6, 21, 48, 32, 12, 80, 85, 20, 29, 15, 5, 20, 4, 33),
    Weights(40, 20, 25, 6, 10, 25, 18, 32, 15, 70, 75, 20, 28, 12, 3, 18, 4, 24),
    Weights(40, 62, 24, 2, 21, 76, 20, 19, 10, 90, 100, 20, 17, 12, 4, 18, 10, 54),
    Weights(40, 12, 17, 26, 18, 21, 21, 36, 26, 70, 75, 20, 17, 11, 6, 5, 2, 3),
    Weights(40, 40, 30, 10, 10, 16, 35, 36, 12, 89, 70, 27, 12, 6, 4, 17, 5, 9),
    Weights(40, 11, 8, 11, 3, 7, 35, 60, 7, 51, 81, 30, 2, 3, 4, 5, 3, 9),
    Weights(2, 30, 2, 4, 30, 80, 40, 40, 4, 10, 50, 30, 20, 10, 4, 40, 4, 0),
    Weights(10, 28, 16, 7, 11, 78, 40, 40, 10, 24, 76, 30, 33, 4, 4, 30, 8, 0),
]


def weights_for(style: int) -> Weights:
    return WEIGHTS[style // _NEXT_WEIGHTS]


class PlacingWeights(NamedTuple):
    """The same for a game in which each card must be placed. `PlacingSpace.rehearse` finds these features."""

    stuck: int  # a card of the piles that never goes home
    wait: int  # each card of the stock that comes before one of the piles goes
    held: int  # a card in a pile
    top: int  # taken off for each card that goes home before the top one of a pile


PLACING_WEIGHTS = [PlacingWeights(1200, 1, 32, 4), PlacingWeights(300, 2, 50, 4), PlacingWeights(230, 1, 22, 1)]


def placing_weights_for(style: int) -> PlacingWeights:
    return PLACING_WEIGHTS[style // _NEXT_WEIGHTS]


def placing_plan(rules: Rules, shortcuts: Shortcut) -> Iterator[Step]:
    width = 10
    for turn in count():
        yield Beam(width, 60, STAGED + turn % len(PLACING_WEIGHTS) * _NEXT_WEIGHTS, 20)
        yield Exhaust(100 * width)
        width += width // 2


def _best_weights(piles: PileRules) -> int:
    if piles.draw.onto or piles.stock.dealt:
        return ACROSS if piles.draw.deals_across else WASTE
    return best_weights_without_stock(piles)


def carries_runs(piles: PileRules) -> bool:
    """Whether a run that cannot be lifted whole can be moved in parts, by way of any of the empty cells and piles."""
    if not piles.tableau or Area.TABLEAU not in piles.alike or piles.refilled:
        return False
    pile = piles.tableau[0]
    has_parts = pile.lifts.singly or (pile.lift is Lift.SUIT_RUN and not piles.cells)
    return has_parts and pile.capacity is None and all(other.can_park(pile) for other in (pile, *piles.cells))


def _beam(rules: Rules, style: int, turn: int, nodes: int) -> Step:
    draw, width = piles_of(rules).draw, nodes // (400 if rules.decks == 1 else 50)
    if not draw.turns_to_waste or draw.passes not in (1, 2):
        weights = ACROSS if draw.deals_across else LONG_STOCK
        return Beam(width, 6, style + STAGED + weights * _NEXT_WEIGHTS, 8)
    # With a long stock and no second chance, nearly every win comes from a beam.
    width *= 2 if rules.decks > 1 and turn > 2 else 1
    weights = ROOMY if turn % 2 else LONG_STOCK
    return Beam(width, 5, style + STAGED + weights * _NEXT_WEIGHTS, 8 + 6 * turn, sameness=12)


def generic_plan(rules: Rules, shortcuts: Shortcut) -> Iterator[Step]:
    """A search that goes astray early stays astray, so many short ones with different weights beat one long one."""
    piles = piles_of(rules)
    style = SUIT_BLIND + (WHOLE_RUNS if carries_runs(piles) and piles.tableau[0].lifts.singly else 0)
    best = _best_weights(piles)
    others = [choice for choice in range(LONG_STOCK if best in (ACROSS, WASTE) else ACROSS) if choice != best]
    staged = (
        piles.draw.deals_round
        or (piles.redeal and piles.draw.passes)
        or (piles.draw.turns_to_waste and piles.draw.passes and (rules.decks > 1 or not piles.refills_from_waste))
    )
    yield BestFirst(2500, style + best * _NEXT_WEIGHTS, 0, WEIGHTS[best].move)
    easier, nodes = EasierGames(rules, shortcuts), 2000
    for turn in count():
        other = others[turn % len(others)]
        yield BestFirst(nodes, style + EAGER + other * _NEXT_WEIGHTS, 20, WEIGHTS[other].move)
        yield BestFirst(nodes, style + best * _NEXT_WEIGHTS, 60, WEIGHTS[best].move)
        yield Exhaust(nodes * min(turn + 1, 6))
        if staged:
            yield _beam(rules, style, turn, nodes)
        if turn % 2:
            yield Dive(2 * nodes, SUIT_BLIND + EAGER, 10)
        else:
            yield from easier.refutations(4 * nodes)
        nodes = nodes * 2 if turn else nodes + nodes // 2
