"""How far from a win a position looks, for a search that knows nothing of its rules."""

from core.rules import Position, Referee


def guess_distance(referee: Referee, position: Position) -> int:
    """0 for a win, and for nothing else."""
    if referee.is_won(position):
        return 0
    names, blocking = referee.piles.names[position.base], 0
    for pile in position.tableau:
        lowest = 13
        for card in pile:
            blocking += names[card] % 13 > lowest
            lowest = min(lowest, names[card] % 13)
    waiting = len(position.stock) + len(position.waste) + sum(map(len, position.cells + position.reserves))
    return 1 + 8 * max(referee.cards_left(position), 0) + 6 * (blocking + sum(position.face_down)) + 4 * waiting
