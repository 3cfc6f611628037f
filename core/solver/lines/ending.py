"""Ends a line where sending the cards home is quicker than what it goes on to do."""

from itertools import accumulate

from core.cards import suit_of
from core.game.auto_play import plain_ending, plain_move
from core.rules import Move, Position
from core.rules.families.build import BuildReferee


def with_plain_ending(referee: BuildReferee, start: Position, line: list[Move]) -> list[Move]:
    best = line
    positions = list(accumulate(line, referee.perform, initial=start))
    for played in reversed(range(len(line))):
        position, room = positions[played], len(best) - played - 1
        # Where the line itself makes the plain move, this ending has been tried from the position after it.
        if not _may_end_within(referee, position, room) or plain_move(referee, position) == line[played]:
            continue
        if ending := plain_ending(referee, position, room):
            best = [*line[:played], *ending]
    return best


def _may_end_within(referee: BuildReferee, position: Position, moves: int) -> bool:
    """A quick look that spares most positions the trial."""
    rules = referee.rules
    if rules.suits_leave:
        return not position.stock
    if referee.cards_left(position) > moves:
        return False
    if rules.foundation_count > rules.suits:
        return True
    for pile in position.tableau:
        lowest = [rules.ranks] * rules.suits
        for card in pile:
            height = referee.height(position, card)
            if height > lowest[suit_of(card)]:
                return False  # It lies on a card that must go home before it.
            lowest[suit_of(card)] = height
    return True
