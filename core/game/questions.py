"""Which cards of a game of real cards have turned up, and must be named."""

from typing import NamedTuple

from core.cards import SPADES, Card, Unnamed, make_card
from core.rules import DISCARD, WASTE, Area, Place, Position, Rules, piles_of
from core.rules.play.blanks import showing_blanks


class NumberedBlank(Unnamed):
    """One ?? of the start, followed through the moves."""

    number: int


def numbered_blank(rules: Rules, number: int) -> NumberedBlank:
    # It moves as a card of the highest rank, which cannot finish a suit, so the rules do nothing because of it.
    blank = NumberedBlank(make_card(rules.ranks, SPADES))
    blank.number = number
    return blank


class Question(NamedTuple):
    """What is the card in this place? `depth` is 1 for the top of the pile."""

    number: int
    place: Place
    depth: int
    # It has gone straight to the discards, as in Clock. The place is where it lay before the move.
    has_left: bool = False


def questions_at(rules: Rules, position: Position, before: Position) -> tuple[Question, ...]:
    """Cards from the stock come first, and otherwise they go pile by pile, from the bottom up.

    `before` is the position before the last move.
    """
    drawn = _numbers(before.stock) - _numbers(position.stock)
    fan = range(len(position.waste))[-(piles_of(rules).waste.fanned or 1) :]
    just_fanned = [(WASTE, height) for height in fan if _numbers(position.waste[height : height + 1]) & drawn]
    questions = []
    for place, height in dict.fromkeys([*just_fanned, *showing_blanks(rules, position)]):
        pile = position.pile(place)
        [number] = _numbers(pile[height : height + 1])
        if place == DISCARD:
            left = (place for place in before.places(Area.TABLEAU) if number in _numbers(before.pile(place)))
            questions.append(Question(number, next(left), 1, has_left=True))
        else:
            questions.append(Question(number, place, len(pile) - height))
    return tuple(sorted(questions, key=lambda question: question.number not in drawn))


def _numbers(cards: tuple[Card, ...]) -> set[int]:
    return {card.number for card in cards if isinstance(card, NumberedBlank)}
