"""Turns the win that a search found into literal moves, and shortens it for a person to follow."""

from core.rules import Move, Position, referee_for
from core.rules.model.words import Family
from core.solver.engine.memory import Account, Allowance
from core.solver.engine.search import Search
from core.solver.engine.straighten import DEEPEST_LOOK, Straightener
from core.solver.lines.draws import with_fewer_draws
from core.solver.lines.ending import with_plain_ending
from core.solver.lines.needless import without_needless_moves
from core.solver.lines.stopovers import without_stopovers

# A look one move deeper is taken only if it is expected to cost fewer nodes than this.
_MOST_NODES_A_LOOK = 200_000


def literal_line(search: Search, position: Position) -> list[Move]:
    return _written_out(search, position, search.choices())


def short_line(search: Search, position: Position) -> list[Move]:
    rules = search.space.rules
    referee = referee_for(rules)
    if rules.family is Family.GAPS:
        return _written_out(search, position, _straightened(search, position))
    if rules.family is not Family.BUILD:
        # Nearly every move there takes a card away for good. In a row, places are renumbered as it closes up.
        moves = literal_line(search, position)
        return (
            without_needless_moves(referee, position, moves)
            if rules.family is Family.MATCH and not rules.redeals
            else moves
        )
    moves = without_stopovers(referee, position, _written_out(search, position, _straightened(search, position)))
    if referee.piles.stock_is_free:
        moves = with_fewer_draws(rules, position, moves)
    return without_needless_moves(referee, position, with_plain_ending(referee, position, moves))


def _written_out(search: Search, position: Position, choices: list[int]) -> list[Move]:
    space = search.space
    space.load(position, space.style)
    line = search.with_safe_moves(choices)
    space.load(position, space.style)
    return space.literal_moves(position, line)


def _straightened(search: Search, position: Position) -> list[int]:
    space, choices, depth = search.space, search.choices(), 1
    while choices and depth <= DEEPEST_LOOK:
        space.load(position, space.style)
        straightener = Straightener(space, Account(Allowance(2**62)), choices)
        straightener.note_line(choices)
        space.load(position, space.style)
        shorter = straightener.shortened(depth)
        if not shorter:
            break
        much_shorter = len(shorter) < 0.9 * len(choices)
        choices = shorter
        if not much_shorter:
            per_state = straightener.nodes // len(choices)
            branching = next(moves for moves in range(1, per_state + 2) if moves**depth >= per_state)
            if straightener.nodes * branching * space.slowness > _MOST_NODES_A_LOOK:
                break
            depth += 1
    return choices
