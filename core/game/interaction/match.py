"""Clicks and keys in the matching games."""

from core.game.interaction.base import Controls, Interaction
from core.game.shorthand import MoveSequence
from core.rules import ANY_FOUNDATION, DISCARD, DRAW, STOCK, Area, Move, Place, Position, Removal, Transfer
from core.rules.play.matching import FoursReferee, MatchReferee, PairingReferee
from core.rules.text.matching import sets_in_brief
from core.text.offers import Offer


class MatchInteraction(Interaction):
    referee: MatchReferee

    def lift_refusal(self, position: Position, place: Place, count: int) -> str | None:
        out_of_play = self.referee.source_refusal(position, place) if position.pile(place) else None
        return out_of_play or super().lift_refusal(position, place, count)


class NeighbourInteraction(MatchInteraction):
    def only_target(self, position: Position, place: Place) -> Place | None:
        return ANY_FOUNDATION if not position.cells or place.area is Area.CELL else None

    def homes(self, position: Position) -> list[Place]:
        return super().homes(position) if position.cells else []

    def play_obvious(self, position: Position, place: Place, count: int | None = None) -> MoveSequence:
        if position.cells or place == STOCK or self.lift_refusal(position, place, 1):
            return super().play_obvious(position, place, count)
        return self.checked(position, Transfer(place, ANY_FOUNDATION))

    def _how_to_play(self, draw_key: str, home_key: str) -> str:
        if self.piles.cells:
            return super()._how_to_play(draw_key, home_key)
        return "Press a card's key, or click it, to play it one rank up or down."

    def controls(self, home_key: str) -> Controls:
        return super().controls(home_key) if self.piles.cells else [("a card's key", "play it")]


class PairingInteraction(MatchInteraction):
    referee: PairingReferee
    verb_for_discarding, word_before_targets = "remove", "with"
    gathers_sets = True
    names_homes = False

    def draws_when_touched(self, position: Position, place: Place) -> bool:
        return place == STOCK and self.lift_refusal(position, STOCK, 1) is not None

    def only_target(self, position: Position, place: Place) -> Place | None:
        return None if self.referee.refusal(position, Transfer(place, DISCARD)) else DISCARD

    def next_finishing_move(self, position: Position) -> Move | None:
        if not self.piles.row_sizes or self.piles.overlaps or self.piles.grid_width:
            return super().next_finishing_move(position)
        # Nothing is covered, so one set is as good as another.
        return next(iter(self.referee.legal_moves(position)), None)

    def _how_to_play(self, draw_key: str, home_key: str) -> str:
        offer = Offer.CLOSE_UP if self.piles.closes_on_draw else Offer.DRAW
        drawing = f" Press {offer.on(draw_key)}." if self.piles.has_draw else ""
        sets = sets_in_brief(self.piles)
        if self.piles.grid_width:
            return f"Pick touching cards: {sets}.{drawing}"
        return f"Press or click {sets}.{drawing}"

    def controls(self, home_key: str) -> Controls:
        return [
            ("two cards' keys", "remove them together"),
            ("a key twice", "remove the card with its likeliest match"),
        ]

    def _sequences(self, position: Position, source: Place, target: Place, count: int | None) -> list[MoveSequence]:
        if source == STOCK and target.area in (Area.WASTE, Area.FOUNDATION, Area.STOCK):
            sets = self._sets_with(position, STOCK, target) if target.area is Area.WASTE else []
            return sets or [self.checked(position, DRAW)]
        if target.area in (Area.DISCARD, Area.FOUNDATION):
            return super()._sequences(position, source, target, count)
        return self._sets_with(position, source, target) or [self.checked(position, Removal((source, target)))]

    def _sets_with(self, position: Position, source: Place, target: Place) -> list[MoveSequence]:
        """The removals that take both cards. Naming one card twice finds the card that leaves alone."""
        if source == target:
            return [(Transfer(source, DISCARD),)] if self.only_target(position, source) else []
        moves = self.referee.legal_moves(position)
        return [(move,) for move in moves if isinstance(move, Removal) and {source, target} <= set(move.places)]


class FoursInteraction(MatchInteraction):
    """Perpetual Motion, in which a card has at most one move, so a single click makes it."""

    referee: FoursReferee
    verb_for_discarding = "remove"
    names_homes = False

    def only_target(self, position: Position, place: Place) -> Place | None:
        return DISCARD

    def _how_to_play(self, draw_key: str, home_key: str) -> str:
        return f"Press a card's key to move it left onto its rank. Press {Offer.DRAW.on(draw_key)}."

    def controls(self, home_key: str) -> Controls:
        return [("a card's key", "move it onto the leftmost of its rank, or remove all four")]

    def _sequences(self, position: Position, source: Place, target: Place, count: int | None) -> list[MoveSequence]:
        if source.area is Area.TABLEAU and self.referee.shows_four(position):
            return [(Removal(tuple(position.places(Area.TABLEAU))),)]
        if target == DISCARD and source.area is Area.TABLEAU and position.pile(source):
            target = self.referee.leftmost_alike(position, source)
        return super()._sequences(position, source, target, count)
