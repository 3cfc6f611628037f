"""The commonest questions of an `Interaction`, for programs that hold a referee."""

from core.game.interaction import interaction_for
from core.game.ways import MoveSequence
from core.rules import Place, Position, Referee


def ways_to_move(
    referee: Referee, position: Position, source: Place, target: Place, count: int | None = None
) -> list[MoveSequence]:
    return interaction_for(referee).ways_to_move(position, source, target, count)


def legal_targets(referee: Referee, position: Position, source: Place, count: int | None = None) -> list[Place]:
    return interaction_for(referee).legal_targets(position, source, count)


def obvious_move(referee: Referee, position: Position, source: Place, count: int | None = None) -> MoveSequence | None:
    return interaction_for(referee).obvious_move(position, source, count)
