"""Why a move is made, in a few words. A reason is worked out from a view and a line, so it knows no unseen card."""

from collections.abc import Callable, Sequence
from functools import reduce

from core.cards import Card, format_card
from core.coach.reasons.building import building_reasons
from core.coach.reasons.drawing import drawing_reasons
from core.coach.reasons.matching import fours_reasons, lower_reasons, neighbour_reasons, pairing_reasons
from core.coach.reasons.rows import gaps_reasons, stacking_reasons
from core.coach.reasons.trace import Trace, pile_name, play_of
from core.coach.steps import StepAndRest, foreseeable, split_step
from core.rules import Move, Rules, View, referee_for
from core.rules.model.words import Family, Remove

_MATCHING = {
    Remove.NEIGHBOUR: neighbour_reasons,
    Remove.TOTAL: pairing_reasons,
    Remove.PAIR: pairing_reasons,
    Remove.GROUPS: pairing_reasons,
    Remove.FOUR: fours_reasons,
    Remove.LOWER: lower_reasons,
}


def reason_for(rules: Rules, view: View, moves: Sequence[Move], names: Callable[[Card], str] = format_card) -> str:
    """What a whole line is for: the card that it ends by turning, or else the reason for its start."""
    if not moves:
        return "no useful move was found"
    referee = referee_for(rules)
    moves = foreseeable(referee, view.position, moves)
    split = split_step(referee, view.position, moves)
    if split.rest and rules.family is Family.BUILD:
        last = play_of(referee, reduce(referee.perform, moves[:-1], view.position), (moves[-1],))
        if last.turned and not last.is_draw:
            return f"turns a card in {pile_name(last.source)}"
    return reason_for_step(rules, view, split, names)


def reason_for_step(rules: Rules, view: View, split: StepAndRest, names: Callable[[Card], str] = format_card) -> str:
    """Why one step of a line is made. The rest of the line may run on through unseen cards."""
    if not rules.has_choices:
        return "the rules leave no choice"
    trace = Trace(referee_for(rules), view.position, split, names)
    if trace.play.is_draw:
        return next(drawing_reasons(trace))
    if trace.referee.is_won(trace.play.after):
        return "finishes the game"
    if trace.piles.matching:
        return next(_MATCHING[trace.piles.matching](trace))
    return next({Family.BUILD: building_reasons, Family.GAPS: gaps_reasons}.get(rules.family, stacking_reasons)(trace))
