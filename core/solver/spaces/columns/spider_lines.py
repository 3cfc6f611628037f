"""Turns the Spider space's moves into literal ones."""

from core.rules import Area, Move, Place, Position, Rules, Transfer, piles_of
from core.rules.model.words import Lift


def carry(rules: Rules, position: Position, source: int, target: int, count: int) -> list[Move]:
    """The moves that take a sequence across, one suit's run at a time, by way of the empty piles."""
    cards = position.tableau[source][-count:]
    runs = [1]
    for index in range(1, count):
        if cards[index] == cards[index - 1] - 1 or piles_of(rules).tableau[0].lift is Lift.RUN:
            runs[-1] += 1
        else:
            runs.append(1)
    spaces = [pile for pile, held in enumerate(position.tableau) if not held and pile != target]
    return _by_halves(runs, source, target, spaces)


def _by_halves(runs: list[int], source: int, target: int, spaces: list[int]) -> list[Move]:
    if len(runs) == 1:
        return [Transfer(Place(Area.TABLEAU, source), Place(Area.TABLEAU, target), runs[0])]
    parking, *others = spaces
    # Parked runs move twice, so park as few as will let the rest cross.
    staying = min(len(runs) - 1, 2 ** len(others))
    return [
        *_by_halves(runs[staying:], source, parking, others),
        *_by_halves(runs[:staying], source, target, others),
        *_by_halves(runs[staying:], parking, target, others),
    ]
