"""The rules of a game, each told when a guided game first needs it."""

from core.game import Game
from core.game.interaction import interaction_for
from core.game.ways import MoveSequence
from core.rules import DRAW, Area, Position, describe_rules

# After this many turns, not counting draws, the player goes on alone.
_GUIDED_TURNS = 12

_OPENING = ("Goal", "Deal")
_OF_A_DRAW = ("Stock", "Draw", "Closing up")
_OF_ANY_PLAY = ("Play", "Compare", "After a discard", "Twos")
_OF_AREAS = {Area.FOUNDATION: "Foundations", Area.CELL: "Cells", Area.RESERVE: "Reserve"}


def is_still_guided(game: Game) -> bool:
    """Whether the guided part of a game still lasts."""
    return sum(turn.moves != (DRAW,) for turn in game.turns[: game.cursor]) < _GUIDED_TURNS


class Lessons:
    """Each paragraph of the rules is given out once."""

    def __init__(self, game: Game) -> None:
        self._referee = game.referee
        self._untold = {paragraph.partition(":")[0]: paragraph for paragraph in describe_rules(game.rules)}

    def opening(self) -> list[str]:
        # With no choices, the rules are all that there is to learn, and the first draw may bring a match.
        return self._tell(*_OPENING) if self._referee.rules.has_choices else self.rest()

    def before(self, position: Position, way: MoveSequence) -> list[str]:
        """What the player has yet to learn, to understand this move."""
        if way[0] == DRAW:
            return self._tell(*_OF_A_DRAW, *([] if position.stock else ["Redeal"]))
        sources, target = interaction_for(self._referee).ends_of(position, way)
        topics = [_OF_AREAS.get(place.area, "") for place in (*sources, *filter(None, [target]))]
        if target and target.area is Area.TABLEAU:
            is_gallery = (target.slot or 0) < self._referee.rules.gallery_size
            topics.append("Gallery" if is_gallery else "Piles" if position.pile(target) else "Spaces")
        return self._tell(*_OF_ANY_PLAY, *topics)

    def rest(self) -> list[str]:
        return self._tell(*self._untold)

    def _tell(self, *topics: str) -> list[str]:
        return [self._untold.pop(topic) for topic in topics if topic in self._untold]
