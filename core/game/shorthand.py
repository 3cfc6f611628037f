"""One gesture can stand for several moves: where cards lift singly, a run is carried by way of cells and spaces."""

from collections.abc import Sequence
from typing import TypeAlias

from core.rules import Area, Move, PileRules, Place, Position, Transfer

# The literal moves that one gesture stands for.
MoveSequence: TypeAlias = tuple[Move, ...]


def cards_moved(moves: Sequence[Move]) -> int:
    """How many cards the moves take from the pile where they start."""
    transfers = [move for move in moves if isinstance(move, Transfer)]
    return sum(move.count for move in transfers if move.source == transfers[0].source) or 1


def is_pointless(piles: PileRules, position: Position, moves: MoveSequence) -> bool:
    """Whether the moves only shift a whole pile to an empty place with the same rule, as from one cell to another."""
    first, last = moves[0], moves[-1]
    if not isinstance(first, Transfer) or not isinstance(last, Transfer) or first.source.area is not last.target.area:
        return False
    if not piles.at[first.source].plays_like(piles.at[last.target]) or not piles.at[last.target].takes.empty:
        return False
    return not position.pile(last.target) and cards_moved(moves) == len(position.pile(first.source))


def free_places(piles: PileRules, position: Position, target: Place) -> tuple[list[Place], list[Place]]:
    """The empty places where cards can wait on their way to `target`: those for one card, and those for a run.

    Only a space that plays like the target is sure to hold part of the run. Any other is used as a cell is.
    """
    cells, spaces, rule = list[Place](), list[Place](), piles.at[target]
    for place in position.places(Area.CELL) + position.places(Area.TABLEAU):
        if not position.pile(place) and place != target and piles.at[place].can_park(rule):
            (spaces if piles.at[place].plays_like(rule) else cells).append(place)
    return cells, spaces


def longest_run(cells: list[Place], spaces: list[Place]) -> int:
    return (len(cells) + 1) << len(spaces)


def single_moves(source: Place, target: Place, count: int, cells: list[Place], spaces: list[Place]) -> list[Transfer]:
    """One-card moves that carry a run of at most `longest_run` cards, and leave the cells and spaces free again."""
    if count <= len(cells) + len(spaces) + 1:
        waiting = [*cells, *spaces][: count - 1]
        out = [Transfer(source, place) for place in waiting]
        return [*out, Transfer(source, target), *[Transfer(place, target) for place in reversed(waiting)]]
    space, *others = spaces
    # The upper part is carried twice, so it is kept as small as the lower part allows.
    upper = max(count - longest_run(cells, others), min(count // 2, len(cells) + len(spaces)))
    return [
        *single_moves(source, space, upper, cells, others),
        *single_moves(source, target, count - upper, cells, others),
        *single_moves(space, target, upper, cells, others),
    ]
