"""Picking the cards up after a game."""

from core.cards import Pile
from core.dealing import Shuffle, shuffle_deck
from core.rules import Position, Rules, referee_for


def gather(position: Position) -> Pile:
    """The deck that the cards of a position make, first card dealt first. docs/positions.md gives the procedure.

    Turning a face-up pile over brings its bottom card to the top; face-down cards are lifted as they lie.
    """
    piles = [
        *zip(position.tableau, position.face_down, strict=True),
        *((cell, 0) for cell in position.cells),
        *((reserve, max(len(reserve) - 1, 0)) for reserve in position.reserves),
    ]
    return (
        *(card for foundation in position.foundations for card in foundation),
        *position.discard,
        *position.waste,
        *position.stock,
        *(card for pile, hidden in piles for card in pile[hidden:]),
        *(card for pile, hidden in piles for card in reversed(pile[:hidden])),
    )


def hand_shuffled_start(rules: Rules, last: Position, shuffle: Shuffle, seed: int) -> Position:
    """The next deal, from the cards of the last game gathered and shuffled. That game must have the same deck."""
    deck = gather(last)
    if sorted(deck) != sorted(rules.deck):
        raise ValueError(f"the last game was not played with the deck of {rules.name}")
    return referee_for(rules).lay_out(shuffle_deck(deck, shuffle, seed))
