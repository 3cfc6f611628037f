"""Grades a turn by what could be seen when it was made."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from core.coach.fair.advice import best_lines, comes_round
from core.coach.fair.candidates import Candidate, followed
from core.coach.fair.effort import in_time, scaled
from core.coach.fair.methods import method_for
from core.coach.fair.race import Race
from core.coach.fair.trials import CERTAIN
from core.coach.jobs import search
from core.game.likeness import likeness
from core.game.ways import Way
from core.rules import DRAW, Move, Position, Rules, View, referee_for
from core.rules.view import with_blanks
from core.solver import Budget, Solver, Verdict
from core.solver.worker.messages import Job

# A mistake is worse by this share of a win, with this many standard errors to spare.
_SMALLEST_MISTAKE = 0.04
_BEYOND_NOISE = 3
# A line that is worse by less than this is as good as the best.
_AS_GOOD = 0.005
# The samples that chose a line flatter it, so it is compared on others.
_FIRST_SEED = 1 << 32
_SAMPLES_AT_A_TIME = 32
_MOST_SAMPLES = 1024
_EXACT_EFFORT = 4


class Grade(StrEnum):
    BEST = "best"
    FINE = "fine"
    MISTAKE = "mistake"


class Judgement(NamedTuple):
    # None where there was nothing to decide.
    grade: Grade | None = None
    # The fair player's line, where the turn was not the start of it.
    better: Way = ()
    # How much worse the turn measured, from 0 to 1.
    loss: float = 0.0


def judge(rules: Rules, view: View, moves: Sequence[Move], budget: Budget = Budget()) -> Job[Judgement]:  # noqa: B008
    """Compares the fair player's line with the turn followed by the fair player's line from there."""
    referee, position, method = referee_for(rules), with_blanks(view, 0), method_for(rules)
    turn = followed(referee, position, moves)
    if len(referee.legal_moves(position)) < 2 or (set(moves) == {DRAW} and comes_round(referee, position)):
        return Judgement()
    effort, is_in_time = budget.nodes or scaled(method.effort), in_time(budget)
    if len(set(view.unseen)) <= 1:
        return (yield from _judge_exactly(rules, position, turn, Budget(budget.seconds, _EXACT_EFFORT * effort)))
    if referee.is_won(turn.after):
        return Judgement(Grade.BEST)
    lines = yield from best_lines(rules, view, position, budget)
    if not lines:
        return Judgement()
    best = lines[0]
    if best.moves[: len(turn.moves)] == turn.moves:
        return Judgement(Grade.BEST)
    onward = [] if turn.is_whole else (yield from best_lines(rules, view, turn.after, budget))
    rival = onward[0] if onward else turn
    if likeness(rules, rival.after) == likeness(rules, best.after):
        return Judgement(Grade.BEST)
    race = Race(rules, view, [best, rival], method, _FIRST_SEED)
    while not race.samples or (race.nodes < effort and race.samples < _MOST_SAMPLES and is_in_time()):
        yield from race.sample(_SAMPLES_AT_A_TIME)
    loss, error = (part / CERTAIN for part in race.runners[0].lead_over(race.runners[1]))
    if loss < _AS_GOOD:
        return Judgement(Grade.BEST)
    is_mistake = loss - _BEYOND_NOISE * error >= _SMALLEST_MISTAKE
    return Judgement(Grade.MISTAKE if is_mistake else Grade.FINE, best.moves, min(loss, 1.0))


def _judge_exactly(rules: Rules, position: Position, turn: Candidate, budget: Budget) -> Job[Judgement]:
    """With every card known, a turn keeps the win or throws it away. In a lost game there is nothing to decide."""
    after = Solver(rules, turn.after)
    yield from search(after, budget)
    if after.result(shorten=False).verdict is Verdict.WINNABLE:
        return Judgement(Grade.BEST)
    before = Solver(rules, position)
    yield from search(before, budget)
    if not (line := before.result().moves):
        return Judgement()
    is_lost = after.finding is Verdict.UNWINNABLE
    better = followed(referee_for(rules), position, line).moves
    return Judgement(Grade.MISTAKE, better, 1.0) if is_lost else Judgement(Grade.FINE)
