"""A way is the literal moves that one gesture stands for."""

from collections.abc import Sequence
from typing import TypeAlias

from core.rules import Move, PileRules, Position, Transfer

MoveSequence: TypeAlias = tuple[Move, ...]


def cards_moved(way: Sequence[Move]) -> int:
    """How many cards a way takes from the pile where it starts."""
    transfers = [move for move in way if isinstance(move, Transfer)]
    return sum(move.count for move in transfers if move.source == transfers[0].source) or 1


def is_idle(piles: PileRules, position: Position, way: MoveSequence) -> bool:
    """A whole pile to a space like its own, or a card from one cell to another."""
    first, last = way[0], way[-1]
    if not isinstance(first, Transfer) or not isinstance(last, Transfer) or first.source.area is not last.target.area:
        return False
    if not piles.at[first.source].plays_like(piles.at[last.target]) or not piles.at[last.target].takes.empty:
        return False
    return not position.pile(last.target) and cards_moved(way) == len(position.pile(first.source))
