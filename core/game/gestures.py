"""The commonest questions of an `Interaction`, for programs that hold a referee."""

from core.game.interaction import interaction_for
from core.game.shorthand import MoveSequence
from core.rules import Place, Position, Referee


def ways_to_move(
    referee: Referee, position: Position, source: Place, target: Place, count: int | None = None
) -> list[MoveSequence]:
    return interaction_for(referee).ways_to_move(position, source, target, count)
