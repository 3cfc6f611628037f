"""Cuts a line into the steps that a player takes: one move, a run carried in one gesture, or a run of draws."""

from collections.abc import Sequence
from itertools import accumulate, takewhile
from typing import NamedTuple

from core.cards import Card
from core.game.interaction import interaction_for
from core.game.likeness import likeness
from core.game.ways import Way
from core.rules import DRAW, STOCK, UNSEEN, Area, Move, Position, Referee, Transfer
from core.rules.view import face_down_in


class Leg(NamedTuple):
    """One step of a line, and the moves that come after it."""

    way: Way
    rest: tuple[Move, ...] = ()


def shows_unseen(referee: Referee, position: Position) -> bool:
    """Whether a move made on a view has brought an unseen card to light. It is then on top of its pile."""
    piles = referee.piles
    return any(
        pile and pile[-1] == UNSEEN and face_down_in(piles, position, place) < len(pile)
        for area in (Area.TABLEAU, Area.WASTE, Area.RESERVE, Area.FOUNDATION, Area.STOCK)
        for place, pile in zip(position.places(area), position.piles(area), strict=True)
    )


def foreseeable(referee: Referee, position: Position, line: Sequence[Move]) -> tuple[Move, ...]:
    """As much of a line as can be played on a view: up to and including the first move that shows an unseen card."""
    for played, move in enumerate(line, 1):
        position = referee.perform(position, move)
        if shows_unseen(referee, position):
            return tuple(line[:played])
    return tuple(line)


def first_leg(referee: Referee, position: Position, line: Sequence[Move]) -> Leg:
    """On the position of a view, the line must be foreseeable."""
    length = 1
    if isinstance(line[0], Transfer):
        length = _run_length(referee, position, line[0], line)
    elif line[0] == DRAW and referee.rules.has_choices and not referee.piles.draw.deals_across:
        length = len(list(takewhile(lambda move: move == DRAW, line)))
    return Leg(tuple(line[:length]), tuple(line[length:]))


def _run_length(referee: Referee, position: Position, first: Transfer, line: Sequence[Move]) -> int:
    """How many of the single moves at the start of a line one gesture can stand for."""
    rules, runs = referee.rules, interaction_for(referee).whole_runs(position, first.source)
    if not runs:
        return 1
    ends = {likeness(rules, referee.replay(position, way)) for way in runs}
    opening = takewhile(lambda move: isinstance(move, Transfer), line[: 2 * max(map(len, runs))])
    reached = enumerate(accumulate(opening, referee.perform, initial=position))
    return max((length for length, later in reached if likeness(rules, later) in ends), default=1) or 1


def card_drawn_to(referee: Referee, position: Position, leg: Leg) -> Card | None:
    """The card that a run of draws is for, unless it is unseen or the draws are not for one card."""
    onto = referee.piles.draw.onto
    if referee.piles.draw.deals_across or not onto:
        return None
    after, following = referee.replay(position, leg.way), leg.rest[:1]
    from_stock = following and STOCK in interaction_for(referee).ends_of(after, following)[0] and following != (DRAW,)
    pile = after.pile(STOCK if from_stock else onto[0])
    return pile[-1] if pile and pile[-1] != UNSEEN else None
