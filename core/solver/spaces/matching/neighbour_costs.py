"""What a position of Golf or its kin costs to a player who does not know the order of the stock."""

from typing import NamedTuple


class NeighbourWeights(NamedTuple):
    card: int
    # For each card that lies over each other one.
    burial: int
    concealed: int
    # For each card in sight, shared out among the cards that it could still go on.
    scarcity: int
    # For a stock of which no card would let one be played.
    idle_stock: int
    # Gains: for a card that can follow one that covers it, and for a card that nothing covers.
    link: int
    open_card: int


# By whether cards lie face down.
WEIGHTS = {False: NeighbourWeights(100, 10, 0, 200, 50, 30, 10), True: NeighbourWeights(-39, 59, 61, 482, 243, 65, 84)}
