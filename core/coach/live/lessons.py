"""The rules of a game, each told when a guided game first needs it."""

from core.game import Game
from core.game.interaction import interaction_for
from core.game.shorthand import MoveSequence
from core.rules import DRAW, WASTE, Position, describe_rules
from core.rules.model.words import Family
from core.rules.text.building import topic_of

# After this many turns, not counting draws, the player goes on alone.
_GUIDED_TURNS = 12

# The headings of paragraphs in the rules text. Each named set of piles has one too.
_OPENING = ("Goal", "Deal")
_OF_A_DRAW = ("Stock", "Draw", "Closing up")
_OF_ANY_PLAY = ("Play", "Compare", "After a discard", "Twos")


def is_still_guided(game: Game) -> bool:
    return sum(turn.moves != (DRAW,) for turn in game.turns[: game.cursor]) < _GUIDED_TURNS


class Lessons:
    """Each paragraph of the rules is given out once."""

    def __init__(self, game: Game) -> None:
        self._referee, self._untold = game.referee, describe_rules(game.rules)

    def opening(self) -> list[str]:
        # With no choices, the rules are all that there is to learn, and the first draw may bring a match.
        return self._tell(*_OPENING) if self._referee.rules.has_choices else self.rest()

    def before(self, position: Position, moves: MoveSequence) -> list[str]:
        """What the player has yet to learn, to understand this move."""
        piles = self._referee.piles
        # Any card that the player sends home would set the base, so that is told before the first move of all.
        topics = ["Base"] if piles.awaits_base(position) else []
        if moves[0] == DRAW:
            return self._tell(*topics, *_OF_A_DRAW, *([] if position.stock else ["Redeal"]))
        sources, target = interaction_for(self._referee).sources_and_target(position, moves)
        # In a building game such a heading could only be that of a set of piles, as "Twos" is in Royal Cotillion.
        if self._referee.rules.family is not Family.BUILD:
            topics += _OF_ANY_PLAY
        for place in (*sources, *filter(None, [target])):
            rule = piles.at[place]
            if rule.name != "tableau":
                topics.append("Stock" if place == WASTE else topic_of(rule))
            elif place == target:
                topics.append("Piles" if position.pile(place) else "Spaces")
        return self._tell(*topics)

    def rest(self) -> list[str]:
        told, self._untold = self._untold, []
        return told

    def _tell(self, *topics: str) -> list[str]:
        told = [text for topic in dict.fromkeys(topics) for text in self._untold if text.startswith(f"{topic}:")]
        self._untold = [text for text in self._untold if text not in told]
        return told
