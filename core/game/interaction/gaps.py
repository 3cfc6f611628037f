"""Clicks and keys in Gaps. The player may start a move from either end: the gap, or the card."""

from core.cards import Pile, format_card, rank_of
from core.game.interaction.base import Controls, Interaction
from core.game.shorthand import MoveSequence
from core.rules import Area, Move, Place, Position, Transfer
from core.rules.play.gaps import GapsReferee
from core.text.offers import Offer


class GapsInteraction(Interaction):
    referee: GapsReferee
    names_homes = False

    def lift_refusal(self, position: Position, place: Place, count: int) -> str | None:
        if place.area is not Area.TABLEAU:
            return "move one card into a gap"
        if self._other_ends(position, place):
            return None
        if not (pile := position.pile(place)):
            if self.awaited(position, place):
                return "no card that fits there can move"
            return self.referee.what_gap_takes(position, place.slot or 0)
        if self.is_in_place(position, place):
            return f"{format_card(pile[0])} is in order already"
        wanted = "at the start of a row" if rank_of(pile[0]) == 2 else f"after {format_card(pile[0] - 1)}"
        return f"{format_card(pile[0])} needs a gap {wanted}"

    def only_target(self, position: Position, place: Place) -> Place | None:
        ends = self._other_ends(position, place)
        return ends[0] if len(ends) == 1 else None

    def legal_targets(self, position: Position, source: Place, count: int | None = None) -> list[Place]:
        return self._other_ends(position, source)

    def keyed_piles(self, position: Position) -> tuple[list[Place], list[Place]]:
        """The gaps, and the cards among which a gap has a choice."""
        gaps = [place for place in position.places(Area.TABLEAU) if not position.pile(place)]
        choices = (ends for gap in gaps if len(ends := self._other_ends(position, gap)) > 1)
        return gaps, sorted({place for ends in choices for place in ends})

    def awaited(self, position: Position, place: Place) -> Pile | None:
        return self.referee.fillers(position, place.slot or 0) if place.area is Area.TABLEAU else None

    def is_in_place(self, position: Position, place: Place) -> bool:
        row, column = divmod(place.slot or 0, self.rules.ranks)
        return place.area is Area.TABLEAU and column < self.referee.in_order(position, row)

    def _how_to_play(self, draw_key: str, home_key: str) -> str:
        redealing = f" Press {Offer.REDEAL.on(draw_key)}." if self.piles.redeal else ""
        return f"Press a gap's key to fill it, or click a gap or a card.{redealing}"

    def controls(self, home_key: str) -> Controls:
        return [("a gap's key", "fill it"), ("then a two's key", "choose which two starts a row")]

    def _other_ends(self, position: Position, place: Place) -> list[Place]:
        moves = [move for move in self.referee.legal_moves(position) if isinstance(move, Transfer)]
        return [
            move.target if move.source == place else move.source
            for move in moves
            if place in (move.source, move.target)
        ]

    def _sequences(self, position: Position, source: Place, target: Place, count: int | None) -> list[MoveSequence]:
        move: Move = Transfer(source, target) if position.pile(source) else Transfer(target, source)
        return [self.checked(position, move)]
