"""Grades a turn by what could be seen when it was made."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from core.coach.fair.advice import best_lines
from core.coach.fair.candidates import Candidate, until_card_shows
from core.coach.fair.comparison import Comparison
from core.coach.fair.methods import method_for
from core.coach.fair.trials import CERTAIN
from core.coach.jobs import in_time, scaled, search, verdict_of
from core.coach.steps import stock_cycles
from core.game.canonical import canonical_position
from core.game.shorthand import MoveSequence
from core.rules import DRAW, Move, Position, Rules, View, referee_for
from core.rules.play.view import with_blanks
from core.solver import Budget, Verdict
from core.solver.solver import Solver
from core.solver.worker import Job

# A mistake measures at least 5% of a win worse, and is still 2% worse with 2.5 standard errors taken off.
_SMALLEST_MISTAKE, _SURE_LOSS, _STANDARD_ERRORS = 0.05, 0.02, 2.5
# A line that is worse by less than this is as good as the best.
_AS_GOOD = 0.005
# The samples that chose a line flatter it, so it is compared on others.
_FIRST_SEED = 1 << 32
_MOST_SAMPLES = 1024
# A grade takes three searches, which share the effort: the best line, the turn's line, and their comparison.
_TIMES_LESS_EFFORT = 3
_EXACT_EFFORT = 12


class Grade(StrEnum):
    BEST = "best"
    FINE = "fine"
    MISTAKE = "mistake"


class Judgement(NamedTuple):
    # None where there was nothing to decide.
    grade: Grade | None = None
    # The fair player's line, where the turn was not the start of it.
    better: MoveSequence = ()
    # How much worse the turn measured, from 0 to 1.
    loss: float = 0.0


def judge(rules: Rules, view: View, moves: Sequence[Move], budget: Budget = Budget()) -> Job[Judgement]:  # noqa: B008
    """Compares the fair player's line with the turn followed by the fair player's line from there."""
    referee, position, method = referee_for(rules), with_blanks(view, 0), method_for(rules)
    turn = until_card_shows(referee, position, moves)
    if len(referee.legal_moves(position)) < 2 or (set(moves) == {DRAW} and stock_cycles(referee, position)):
        return Judgement()
    effort, is_in_time = budget.nodes or scaled(method.effort // _TIMES_LESS_EFFORT), in_time(budget)
    budget = replace(budget, nodes=effort)
    if view.is_certain:
        return (yield from _judge_exactly(rules, position, turn, Budget(budget.seconds, _EXACT_EFFORT * effort)))
    if referee.is_won(turn.after):
        return Judgement(Grade.BEST)
    lines = yield from best_lines(rules, view, position, budget, method)
    if not lines:
        return Judgement()
    best = lines[0]
    if best.moves[: len(turn.moves)] == turn.moves:
        return Judgement(Grade.BEST)
    onward = [] if turn.is_complete else (yield from best_lines(rules, view, turn.after, budget, method))
    rival = onward[0] if onward else turn
    if canonical_position(rules, rival.after) == canonical_position(rules, best.after):
        return Judgement(Grade.BEST)
    comparison = Comparison(rules, view, [best, rival], method, _FIRST_SEED)
    yield from comparison.sample(_MOST_SAMPLES, lambda: comparison.nodes < effort and is_in_time())
    loss, error = (part / CERTAIN for part in comparison.lines[0].lead_over(comparison.lines[1]))
    if loss < _AS_GOOD:
        return Judgement(Grade.BEST)
    is_mistake = loss >= _SMALLEST_MISTAKE and loss - _STANDARD_ERRORS * error >= _SURE_LOSS
    return Judgement(Grade.MISTAKE if is_mistake else Grade.FINE, best.moves, min(loss, 1.0))


def _judge_exactly(rules: Rules, position: Position, turn: Candidate, budget: Budget) -> Job[Judgement]:
    """With every card known, a turn keeps the win or throws it away. In a lost game there is nothing to decide."""
    after = yield from verdict_of(rules, turn.after, budget)
    if after is Verdict.WINNABLE:
        return Judgement(Grade.BEST)
    before = yield from search(Solver(rules, position), budget)
    if not (line := before.result().moves):
        return Judgement()
    better = until_card_shows(referee_for(rules), position, line).moves
    return Judgement(Grade.MISTAKE, better, 1.0) if after is Verdict.UNWINNABLE else Judgement(Grade.FINE)
