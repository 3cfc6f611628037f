"""Writes the twin space's moves as literal ones."""

from core.cards import ACE, Card, rank_of
from core.rules import ANY_FOUNDATION, DRAW, WASTE, Area, Move, Place, Position
from core.solver.spaces.writing import transfer

_EMPTY = -1


class MoveList:
    """Takes cards as the tables name them. It follows the foundations, which the space knows only by suit."""

    def __init__(self, position: Position, names: tuple[Card, ...]) -> None:
        self.moves: list[Move] = []
        self._places = position.places(Area.TABLEAU) + position.places(Area.RESERVE)
        self._home_tops = [names[pile[-1]] if pile else _EMPTY for pile in position.foundations]

    def between(self, source: int, target: int, count: int) -> None:
        self.moves.append(transfer(self._places[source], self._places[target], count))

    def to_home(self, source: int, card: Card) -> None:
        self._send_home(self._places[source], card)

    def from_talon(self, draws: int, card: Card, target: int | None) -> None:
        """Turn to a card and play it to a pile, or home for no target."""
        self.moves += [DRAW] * draws
        if target is None:
            self._send_home(WASTE, card)
        else:
            self.moves.append(transfer(WASTE, self._places[target]))

    def from_home(self, card: Card, target: int) -> None:
        slot = self._home_tops.index(card)
        self._home_tops[slot] = _before(card)
        self.moves.append(transfer(Place(Area.FOUNDATION, slot), self._places[target]))

    def _send_home(self, source: Place, card: Card) -> None:
        self._home_tops[self._home_tops.index(_before(card))] = card
        self.moves.append(transfer(source, ANY_FOUNDATION))


def _before(card: Card) -> int:
    return _EMPTY if rank_of(card) == ACE else card - 1
