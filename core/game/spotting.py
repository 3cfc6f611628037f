"""How well a player spots the matches of a row game."""

from core.rules import Position, Referee
from core.rules.moves import DRAW


class Spotting:
    """Each comparison counts once, by the player's first answer to it."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._answered: set[Position] = set()
        self.spotted = self.missed = self.imagined = 0

    def has_match(self, position: Position) -> bool:
        return any(move != DRAW for move in self._referee.legal_moves(position))

    def note(self, position: Position, is_right: bool) -> None:
        """For a draw or a discard that the player has tried. The rules refuse the wrong one."""
        if position not in self._answered:
            self._answered.add(position)
            has_match = self.has_match(position)
            self.spotted += has_match and is_right
            self.missed += has_match and not is_right
            self.imagined += not has_match and not is_right

    @property
    def matches(self) -> int:
        return self.spotted + self.missed
