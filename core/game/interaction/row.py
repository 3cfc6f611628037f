"""Clicks and keys in the row games and in Clock."""

from collections.abc import Container, Sequence

from core.cards import Card
from core.errors import IllegalMoveError
from core.game.interaction.base import Controls, Interaction
from core.game.shorthand import MoveSequence
from core.rules import DISCARD, DRAW, STOCK, Area, Move, Place, Position, Transfer
from core.rules.play.rows import ClockReferee, DiscardingReferee
from core.text.offers import Offer


class DiscardingInteraction(Interaction):
    referee: DiscardingReferee
    holds_no_cards = True

    def play_obvious(self, position: Position, place: Place, count: int | None = None) -> MoveSequence:
        if place == STOCK:
            return self.checked(position, DRAW)
        discard = self.referee.due_discard(position) or Transfer(Place(Area.TABLEAU, 0), DISCARD)
        # The row's own refusals explain the comparison better than "there is no pile" does.
        if reason := self.referee.card_refusal(position, discard):
            raise IllegalMoveError(reason)
        return (discard,)

    def watched(self, position: Position) -> tuple[Place, ...]:
        return tuple(Place(Area.TABLEAU, slot) for slot in self.referee.compared_slots(position) or ())

    def missed(self, position: Position) -> MoveSequence:
        # With a match showing, only the draw can be refused.
        due = self.referee.due_discard(position)
        return (due,) if due else ()

    def automatic_move(self, position: Position, left_alone: Container[Card]) -> Move | None:
        return self.referee.due_discard(position)

    def _how_to_play(self, draw_key: str, home_key: str) -> str:
        return f"Press {Offer.DRAW.on(draw_key)}. When the two marked cards match, press {home_key} to discard."

    def controls(self, home_key: str) -> Controls:
        return [(f"{home_key}, Enter", "discard for the match"), ("click", "the deck to draw, the row to discard")]


class StackingInteraction(Interaction):
    numbers_piles = True

    def _how_to_play(self, draw_key: str, home_key: str) -> str:
        return "Type a pile's two digits to move it left, or click it and its target."

    def controls(self, home_key: str) -> Controls:
        distances = " or ".join(map(str, self.piles.row.distances))
        return [
            ("two digits", "move the pile with that number"),
            (distances, "choose how far, when it can go both ways"),
        ]


class ClockInteraction(Interaction):
    """A click anywhere turns the next card."""

    referee: ClockReferee
    names_homes = False

    def draws_when_touched(self, position: Position, place: Place) -> bool:
        return True

    def watched(self, position: Position) -> tuple[Place, ...]:
        return (Place(Area.TABLEAU, self.referee.next_slot(position)),)

    def sources_and_target(self, position: Position, moves: Sequence[Move]) -> tuple[dict[Place, int], Place | None]:
        return dict.fromkeys(self.watched(position), 1), None

    def _how_to_play(self, draw_key: str, home_key: str) -> str:
        return f"Press {draw_key} or click to turn the next card."

    def controls(self, home_key: str) -> Controls:
        return [("Enter, click", "turn the next card")]
