"""Cuts a line of moves into the steps that a player takes: one move, a run carried in one gesture, or several draws.

Several functions here play moves on the position of a `View`, in which each card that the player does not know is
UNSEEN. Play can go on there only until such a card comes face up.
"""

from collections.abc import Sequence
from itertools import accumulate, takewhile
from typing import NamedTuple

from core.cards import Card
from core.game.canonical import canonical_position
from core.game.interaction import interaction_for
from core.game.shorthand import MoveSequence, is_pointless
from core.rules import ANY_FOUNDATION, DRAW, STOCK, UNSEEN, WASTE, Area, Move, Position, Referee, Transfer, View
from core.rules.play.view import face_down_in, shows_unseen_card

_AREAS_IN_PLAY = tuple(area for area in Area if area is not Area.DISCARD)


class StepAndRest(NamedTuple):
    """One step of a line, and the moves that come after it."""

    step: MoveSequence
    rest: MoveSequence = ()


def shows_unseen(referee: Referee, position: Position) -> bool:
    """Whether an unseen card is face up. Except after a redeal, such a card is on top of its pile."""
    if referee.piles.redeal:
        return shows_unseen_card(referee.piles, position)
    return any(
        face_down_in(referee.piles, position, position.places(area)[slot]) < len(pile)
        for area in _AREAS_IN_PLAY
        for slot, pile in enumerate(position.piles(area))
        if pile and pile[-1] == UNSEEN
    )


def foreseeable(referee: Referee, position: Position, line: Sequence[Move]) -> MoveSequence:
    """As much of a line as can be played on a view: up to and including the first move that shows an unseen card."""
    for played, move in enumerate(line, 1):
        position = referee.perform(position, move)
        if shows_unseen(referee, position):
            return tuple(line[:played])
    return tuple(line)


def stock_is_endless(referee: Referee) -> bool:
    """Whether the player may go through the stock and the waste any number of times."""
    draw = referee.piles.draw
    return draw.turns_to_waste and draw.passes is None and not draw.waits_for_waste


def stock_cycles(referee: Referee, position: Position) -> bool:
    """Whether drawing again and again brings this very position back, so that looking at the stock costs nothing.

    It does not once a card has left a waste that is drawn in threes, as the next pass groups the cards differently.
    Nor does it while an empty pile waits to be refilled from the waste or the stock.
    """
    draw = referee.piles.draw
    is_in_step = not position.stock or len(position.waste) % draw.at_a_time == 0
    waiting = (rule for place, rule in referee.piles.refilled if not position.pile(place))
    takes_drawn_card = any(WASTE in rule.refilled_from or STOCK in rule.refilled_from for rule in waiting)
    return stock_is_endless(referee) and is_in_step and not takes_drawn_card and not referee.refusal(position, DRAW)


def with_stock_rewound(referee: Referee, view: View) -> View:
    """A key shared by the views that differ only in how far a stock that cycles has been turned."""
    position = view.position
    if not stock_cycles(referee, position):
        return view
    return view._replace(position=position._replace(stock=position.waste + position.stock, waste=()))


def split_step(referee: Referee, position: Position, line: Sequence[Move]) -> StepAndRest:
    """The first step of a line. On the position of a view, the line must be foreseeable."""
    length = 1
    if isinstance(line[0], Transfer):
        length = _run_length(referee, position, line)
    elif line[0] == DRAW and referee.rules.has_choices and referee.piles.draw.goes_to_one_pile:
        length = len(list(takewhile(lambda move: move == DRAW, line)))
    return StepAndRest(tuple(line[:length]), tuple(line[length:]))


def _run_length(referee: Referee, position: Position, line: Sequence[Move]) -> int:
    """How many of the single moves at the start of a line carry one run, as one gesture would."""
    runs, sources_and_target = _runs_by_outcome(referee, position, line[0]), interaction_for(referee).sources_and_target
    opening = takewhile(lambda move: isinstance(move, Transfer), line[: 2 * max(map(len, runs.values()), default=0)])
    reached = enumerate(accumulate(opening, referee.perform, initial=position))
    lengths = (length for length, later in reached if length > 1 and canonical_position(referee.rules, later) in runs)
    several_cards = (length for length in lengths if sum(sources_and_target(position, line[:length])[0].values()) > 1)
    return max(several_cards, default=1)


def _runs_by_outcome(referee: Referee, position: Position, first: Move) -> dict[Position, MoveSequence]:
    """The gestures that move a whole run from the pile where a move starts, by the position that each leads to."""
    runs = interaction_for(referee).carried_runs(position, first.source) if isinstance(first, Transfer) else []
    useful = (run for run in reversed(runs) if not is_pointless(referee.piles, position, run))
    return {canonical_position(referee.rules, referee.replay(position, run)): run for run in useful}


def gesture_for(referee: Referee, position: Position, step: MoveSequence) -> MoveSequence:
    """What to point at for a step: one draw, or the run as the table would carry it through cells and spaces."""
    if len(step) == 1 or step[0] == DRAW:
        return step[:1]
    outcome = canonical_position(referee.rules, referee.replay(position, step))
    return _runs_by_outcome(referee, position, step[0]).get(outcome, step)


def first_gesture(referee: Referee, position: Position, line: Sequence[Move]) -> MoveSequence:
    return gesture_for(referee, position, split_step(referee, position, line).step)


def until_auto_play(referee: Referee, position: Position, split: StepAndRest) -> StepAndRest:
    """Stops draws that go on into another pass where a card would go home by itself, as that changes their number."""
    step, rest = split
    if step[0] != DRAW or len(step) == 1 or not referee.piles.draw.turns_to_waste:
        return split
    reached = list(accumulate(step[:-1], referee.perform, initial=position))[1:]
    if not all(later.stock for later in reached):
        for length, later in enumerate(takewhile(lambda later: later.waste, reached), 1):
            if interaction_for(referee).automatic_move(later, ()) == Transfer(WASTE, ANY_FOUNDATION):
                return StepAndRest(step[:length], step[length:] + rest)
    return split


def card_drawn_to(referee: Referee, position: Position, split: StepAndRest) -> Card | None:
    """The card that some draws are for, unless it is unseen or the draws are not for one card."""
    if not referee.piles.draw.goes_to_one_pile or shows_unseen(referee, after := referee.replay(position, split.step)):
        return None
    following, sources_and_target = split.rest[:1], interaction_for(referee).sources_and_target
    from_stock = following and following != (DRAW,) and STOCK in sources_and_target(after, following)[0]
    pile = after.pile(STOCK if from_stock else referee.piles.draw.onto[0])
    return pile[-1] if pile else None
