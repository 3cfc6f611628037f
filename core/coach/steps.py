"""Cuts a line into the steps that a player takes: one move, a run carried in one gesture, or a run of draws."""

from collections.abc import Sequence
from itertools import accumulate, takewhile
from typing import NamedTuple

from core.cards import Card
from core.game.interaction import interaction_for
from core.game.likeness import likeness
from core.game.ways import MoveSequence, is_idle
from core.rules import ANY_FOUNDATION, DRAW, STOCK, UNSEEN, WASTE, Area, Move, Position, Referee, Transfer
from core.rules.play.view import face_down_in, shows_unseen_card


class StepAndRest(NamedTuple):
    """One step of a line, and the moves that come after it."""

    way: MoveSequence
    rest: tuple[Move, ...] = ()


def shows_unseen(referee: Referee, position: Position) -> bool:
    """Whether a move made on a view has brought an unseen card to light. But for a redeal, it is on top of its pile."""
    if referee.piles.redeal:
        return shows_unseen_card(referee.piles, position)
    for area in (Area.TABLEAU, Area.WASTE, Area.RESERVE, Area.FOUNDATION, Area.STOCK):
        for slot, pile in enumerate(position.piles(area)):
            if (
                pile
                and pile[-1] == UNSEEN
                and face_down_in(referee.piles, position, position.places(area)[slot]) < len(pile)
            ):
                return True
    return False


def foreseeable(referee: Referee, position: Position, line: Sequence[Move]) -> tuple[Move, ...]:
    """As much of a line as can be played on a view: up to and including the first move that shows an unseen card."""
    for played, move in enumerate(line, 1):
        position = referee.perform(position, move)
        if shows_unseen(referee, position):
            return tuple(line[:played])
    return tuple(line)


def without_loops(referee: Referee, position: Position, line: Sequence[Move]) -> MoveSequence:
    """Without the stretches that only lead back to where they began. The last move always stays."""
    kept: list[Move] = []
    reached = [position]
    for move in line[:-1]:
        position = referee.perform(position, move)
        if position in reached:
            length = reached.index(position)
            del kept[length:], reached[length + 1 :]
        else:
            kept.append(move)
            reached.append(position)
    return (*kept, *line[-1:])


def first_leg(referee: Referee, position: Position, line: Sequence[Move]) -> StepAndRest:
    """On the position of a view, the line must be foreseeable."""
    length = 1
    if isinstance(line[0], Transfer):
        length = _run_length(referee, position, line)
    elif line[0] == DRAW and referee.rules.has_choices and referee.piles.draw.goes_to_one_pile:
        length = len(list(takewhile(lambda move: move == DRAW, line)))
    return StepAndRest(tuple(line[:length]), tuple(line[length:]))


def _run_length(referee: Referee, position: Position, line: Sequence[Move]) -> int:
    """How many of the single moves at the start of a line one gesture can stand for."""
    runs = _runs_by_outcome(referee, position, line[0])
    opening = takewhile(lambda move: isinstance(move, Transfer), line[: 2 * max(map(len, runs.values()), default=0)])
    reached = enumerate(accumulate(opening, referee.perform, initial=position))
    return max((length for length, later in reached if likeness(referee.rules, later) in runs), default=1)


def _runs_by_outcome(referee: Referee, position: Position, first: Move) -> dict[Position, MoveSequence]:
    ways = interaction_for(referee).whole_runs(position, first.source) if isinstance(first, Transfer) else []
    useful = (way for way in reversed(ways) if not is_idle(referee.piles, position, way))
    return {likeness(referee.rules, referee.replay(position, way)): way for way in useful}


def gesture_for(referee: Referee, position: Position, way: MoveSequence) -> MoveSequence:
    """A step as the table would make it, which may carry a run through other cells and spaces than the line does."""
    if len(way) == 1:
        return way
    outcome = likeness(referee.rules, referee.replay(position, way))
    return _runs_by_outcome(referee, position, way[0]).get(outcome, way)


def until_auto_play(referee: Referee, position: Position, leg: StepAndRest) -> StepAndRest:
    """Draws that go on into another pass stop where a card would go home by itself, as that changes their number."""
    if leg.way[0] != DRAW or len(leg.way) == 1 or not referee.piles.draw.turns_to_waste:
        return leg
    reached = list(accumulate(leg.way[:-1], referee.perform, initial=position))
    if all(later.stock for later in reached[1:]):
        return leg
    for length, later in enumerate(takewhile(lambda later: later.waste, reached[1:]), 1):
        if interaction_for(referee).automatic_move(later, ()) == Transfer(WASTE, ANY_FOUNDATION):
            return StepAndRest(leg.way[:length], leg.way[length:] + leg.rest)
    return leg


def card_drawn_to(referee: Referee, position: Position, leg: StepAndRest) -> Card | None:
    """The card that a run of draws is for, unless it is unseen or the draws are not for one card."""
    onto = referee.piles.draw.onto
    if not referee.piles.draw.goes_to_one_pile:
        return None
    after, following = referee.replay(position, leg.way), leg.rest[:1]
    if shows_unseen(referee, after):
        return None
    from_stock = following and STOCK in interaction_for(referee).ends_of(after, following)[0] and following != (DRAW,)
    pile = after.pile(STOCK if from_stock else onto[0])
    return pile[-1] if pile else None
