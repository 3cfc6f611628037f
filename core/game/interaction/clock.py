"""Clock by hand: every touch turns the next card."""

from collections.abc import Sequence

from core.game.interaction.base import Controls, Interaction
from core.rules import DRAW, Area, Move, Place, Position
from core.rules.play.rows import ClockReferee


class ClockInteraction(Interaction):
    referee: ClockReferee

    def is_dealer(self, position: Position, place: Place) -> bool:
        return True

    def homes(self, position: Position) -> list[Place]:
        return []

    def watched(self, position: Position) -> tuple[Place, ...]:
        return (Place(Area.TABLEAU, self.referee.next_slot(position)),)

    def ends_of(self, position: Position, way: Sequence[Move]) -> tuple[dict[Place, int], Place | None]:
        return (dict.fromkeys(self.watched(position), 1), None) if way[0] == DRAW else super().ends_of(position, way)

    def prompt(self, draw_key: str, home_key: str) -> str:
        return f"Press {draw_key} or click to turn the next card."

    def controls(self, home_key: str) -> Controls:
        return [("Enter, click", "turn the next card")]
