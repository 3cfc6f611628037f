"""Ends a line where sending the cards home is quicker than what it goes on to do."""

from itertools import accumulate

from core.cards import rank_of, suit_of
from core.game.auto_play import plain_ending
from core.game.interaction import interaction_for
from core.rules import Move, Position, Referee


def with_plain_ending(referee: Referee, start: Position, line: list[Move]) -> list[Move]:
    best, interaction = line, interaction_for(referee)
    positions = list(accumulate(line, referee.perform, initial=start))
    for played in reversed(range(len(line))):
        position, room = positions[played], len(best) - played - 1
        # Where the line itself makes the plain move, this ending has been tried from the position after it.
        if not _may_end_within(referee, position, room) or interaction.plain_move(position) == line[played]:
            continue
        if ending := plain_ending(referee, position, room):
            best = [*line[:played], *ending]
    return best


def _may_end_within(referee: Referee, position: Position, moves: int) -> bool:
    """A quick look that spares most positions the trial."""
    rules, names = referee.rules, referee.piles.names[position.base]
    if referee.piles.collects:
        return not position.stock
    if referee.cards_left(position) > moves:
        return False
    if len(position.foundations) > rules.suits or not referee.piles.has_plain_foundations:
        return True
    for pile in position.tableau:
        lowest = [rules.ranks] * rules.suits
        for card in pile:
            height = rank_of(names[card])
            if height > lowest[suit_of(card)]:
                return False  # It lies on a card that must go home before it.
            lowest[suit_of(card)] = height
    return True
