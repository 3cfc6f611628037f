"""The highlights that point a move out."""

from collections.abc import Sequence

from core.game.interaction import interaction_for
from core.rules import Move, Place, Position, Referee
from tui.table.paint.look import Highlight
from tui.table.paint.painter import Highlighted


def highlights_for(referee: Referee, position: Position, way: Sequence[Move]) -> dict[Place, Highlighted]:
    if not way:
        return {}
    sources, target = interaction_for(referee).ends_of(position, way)
    highlights = {place: Highlighted(Highlight.HINT, count) for place, count in sources.items()}
    return highlights if target is None else {target: Highlighted(Highlight.TARGET), **highlights}
