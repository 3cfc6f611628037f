"""Grades a turn by how much of the chance of winning it lost, given what could be seen when it was made."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from core.coach.fair.advice import advise, best_lines
from core.coach.fair.candidates import Candidate, candidates, evaluator_for, until_card_shows
from core.coach.fair.chances import Batch, play_outs
from core.coach.fair.comparison import Difference
from core.coach.fair.methods import method_for
from core.coach.jobs import finish, scaled
from core.coach.reasons.mistakes import faults_of
from core.coach.reasons.plans import first_stage
from core.coach.scorecard import TURNS_IN_A_PLAN, Grade, Judgement, MistakeKind
from core.coach.steps import first_gesture, stock_cycles
from core.dealing import Deal
from core.game.auto_play import automatic_moves
from core.game.canonical import canonical_position
from core.game.shorthand import MoveSequence
from core.rules import DRAW, Position, Referee, Rules, View, referee_for
from core.rules.play.view import with_blanks
from core.solver import Budget, Result, Verdict, solve
from core.solver.worker import Job

# A mistake loses at least this share of the chance, and at least this many times the error of that figure.
_SMALLEST_MISTAKE, _STANDARD_ERRORS = 0.03, 2
# To throw away a win costs at least this, even if the quick player would never have found it.
_LEAST_LOSS_OF_A_WIN = 0.2
# The quick player never tires, so by its measure a turn that has to be undone again loses nothing. It is given this.
_WASTED_TURN = 0.015
# A turn that loses less than this is as good as the best.
_AS_GOOD = 0.01
# A position is taken to be worth at least this, or a trifle would be a large share of a hopeless one.
_LEAST_WORTH = 250
# However well the play-outs have agreed so far, the error allows for one pair that differs by this much.
_SURPRISE = 0.5
# A lost game that ends further from a win, by this share of the cards to be cleared, counts as the whole chance lost.
_WHOLE_DISTANCE = 0.3
# The positions that a comparison searches before it may stop, and at most.
_FEWEST_NODES, _MOST_NODES, _MOST_BATCHES = 120_000, 700_000, 48
_FEWEST_BATCHES, _BATCHES_FOR_A_PLAN = 4, 2
# With no card unseen: for a verdict, and for the look ahead that finds a better line.
_VERDICT_NODES, _LOOK_NODES = 20_000, 2000


class PlayedTurn(NamedTuple):
    view: View
    moves: MoveSequence
    # The turns that followed. Those before the next unseen card show what the player had in mind.
    later: tuple[MoveSequence, ...] = ()
    # What was known just after the last new card showed, which is where a hint's line would have begun.
    earlier_view: View | None = None


def judge(rules: Rules, played: PlayedTurn, budget: Budget = Budget()) -> Job[Judgement]:  # noqa: B008
    view, moves, later, earlier_view = played
    referee, position = referee_for(rules), with_blanks(view, 0)
    if len(referee.legal_moves(position)) < 2 or (set(moves) == {DRAW} and stock_cycles(referee, position)):
        return Judgement()
    judging, turn = _Judging(rules, view, position, budget), until_card_shows(referee, position, moves)
    if referee.is_won(turn.after):
        return Judgement(Grade.BEST)
    loss = yield from judging.loss_of(turn.after)
    if win := judging.win_thrown_away(turn):
        return mistake_of(referee, view.position, moves, win, max(_sure_part(loss), _LEAST_LOSS_OF_A_WIN))
    plan = _plan_of(referee, turn, later)
    if _sure_part(loss) >= _AS_GOOD and (reached := judging.best_of(plan)) is not turn.after:
        loss = min(loss, (yield from judging.loss_of(reached)), key=_sure_part)
    share, is_mistake = _sure_part(loss), loss.mean >= max(_SMALLEST_MISTAKE, _STANDARD_ERRORS * loss.error)
    if takes_back_in_vain := _takes_back_in_vain(referee, position, plan):
        share, is_mistake = max(share, _SMALLEST_MISTAKE), True
    if share < _AS_GOOD and position in plan:
        return Judgement(Grade.FINE, _WASTED_TURN, is_idle=True)
    if share < _AS_GOOD:
        return Judgement(Grade.BEST, is_idle=not (turn.is_complete or _clears(referee, position, turn.after)))
    if not is_mistake or not (better := (yield from judging.better_line())):
        return Judgement(Grade.FINE, share)
    # The coach looks much further than the quick player, so where the two disagree the coach is believed.
    hinted = _hinted_positions(rules, earlier_view, budget) if earlier_view else set()
    follows_hints = hinted >= {_settled(referee, position), _settled(referee, turn.after)} and not takes_back_in_vain
    if follows_hints or judging.begins(better, turn):
        return Judgement(Grade.BEST)
    return mistake_of(referee, view.position, moves, better, share)


def mistake_of(
    referee: Referee, position: Position, moves: MoveSequence, better: MoveSequence, loss: float = _LEAST_LOSS_OF_A_WIN
) -> Judgement:
    """`position` is that of a view. Of a long winning line, only the start is kept."""
    if not better:
        return Judgement(Grade.MISTAKE, loss, (), MistakeKind.OTHER)
    kept = tuple(move for play in first_stage(referee, position, better) for move in play.moves)
    return Judgement(Grade.MISTAKE, loss, kept, faults_of(referee, position, moves, kept)[0].kind)


def _plan_of(referee: Referee, turn: Candidate, later: Sequence[MoveSequence]) -> list[Position]:
    """The position after the turn, and those that the player went on to with no new card to help."""
    reached = [turn.after]
    for moves in later[:TURNS_IN_A_PLAN]:
        if not turn.is_complete:
            turn = until_card_shows(referee, turn.after, moves)
            reached.append(turn.after)
    return reached


def _takes_back_in_vain(referee: Referee, before: Position, plan: list[Position]) -> bool:
    """Whether a card came off a foundation, and the next turns built nothing on it. It could be meant for a deal."""
    after = plan[0]
    if len(plan) < 2 or sum(map(len, after.foundations)) >= sum(map(len, before.foundations)):
        return False
    grown = [slot for slot, pile in enumerate(after.tableau) if len(pile) > len(before.tableau[slot])]
    is_built_on = any(len(later.tableau[slot]) > len(after.tableau[slot]) for later in plan for slot in grown)
    return not is_built_on and not referee.piles.draw.deals_round


def _clears(referee: Referee, before: Position, after: Position) -> bool:
    """Whether a card has left the game, or the piles from which cards only ever leave."""

    def waiting(position: Position) -> int:
        return len(position.stock) + len(position.waste) + sum(map(len, position.reserves))

    return referee.cards_left(after) < referee.cards_left(before) or waiting(after) < waiting(before)


@lru_cache(maxsize=4)
def _cards_to_clear(rules: Rules) -> int:
    referee = referee_for(rules)
    return max(referee.cards_left(referee.deal(Deal(1))), 1)


@lru_cache(maxsize=4)
def _hinted_positions(rules: Rules, view: View, budget: Budget) -> set[Position]:
    referee, moves = referee_for(rules), finish(advise(rules, view, budget)).moves
    return {
        _settled(referee, position) for position in accumulate(moves, referee.perform, initial=with_blanks(view, 0))
    }


def _settled(referee: Referee, position: Position) -> Position:
    """The same for two positions that differ only in the order of like piles, or by auto-play."""
    return canonical_position(referee.rules, referee.replay(position, automatic_moves(referee, position)))


def _loss_between(here: Batch, there: Batch, cards_to_clear: int) -> Difference:
    """Where both play-outs of a sample are lost, how near each came still counts. So a bad deal can be played well."""
    whole = max(fmean(here.worths), _LEAST_WORTH)
    losses = [
        (other_distance - distance) / (_WHOLE_DISTANCE * cards_to_clear)
        if distance and other_distance
        else (worth - other) / whole
        for worth, other, distance, other_distance in zip(
            here.worths, there.worths, here.distances, there.distances, strict=True
        )
    ]
    return Difference.over(losses, _SURPRISE)


def _sure_part(loss: Difference) -> float:
    """The loss, shrunk the more the less it stands out from its error. Otherwise mere noise would add up."""
    return round(min(loss.mean - loss.error**2 / loss.mean, 1.0), 3) if loss.mean > loss.error else 0.0


def _is_settled(loss: Difference, share_spent: float) -> bool:
    """Whether it is plainly a mistake, or too small to be shown to be one with the effort that is left."""
    least_to_show = max(_SMALLEST_MISTAKE, _STANDARD_ERRORS * loss.error * sqrt(share_spent))
    is_plain = loss.mean - 2 * _STANDARD_ERRORS * loss.error > _SMALLEST_MISTAKE / 2
    return is_plain or loss.mean + loss.error / 2 < least_to_show


@lru_cache(maxsize=16)
def _solved(rules: Rules, position: Position) -> Result:
    return solve(rules, position, Budget(nodes=scaled(_VERDICT_NODES)))


class _Judging:
    """The position from which a turn was made, with blanks for its unseen cards."""

    def __init__(self, rules: Rules, view: View, position: Position, budget: Budget) -> None:
        self._rules, self._view, self._position, self._budget = rules, view, position, budget
        self._referee, self._method = referee_for(rules), method_for(rules)

    def batch(self, position: Position, number: int) -> Batch:
        return play_outs(self._rules, self._method, self._view.unseen, position, number)

    def win_thrown_away(self, turn: Candidate) -> MoveSequence:
        """With no card unseen: a winning line, if the turn is proved to have left none."""
        if not self._view.is_certain or self.batch(turn.after, 0).wins:
            return ()
        if _solved(self._rules, turn.after).verdict is not Verdict.UNWINNABLE:
            return ()
        return until_card_shows(self._referee, self._position, _solved(self._rules, self._position).moves).moves

    def loss_of(self, after: Position) -> Job[Difference]:
        """How much worse the quick player does from there than from here, as a share. It stops once that is clear."""
        here, there, nodes = Batch([], [], 0, 0), Batch([], [], 0, 0), 0
        for number in range(_MOST_BATCHES):
            batches = self.batch(self._position, number), self.batch(after, number)
            pairs = min(len(batch.worths) for batch in batches)
            for so_far, batch in zip((here, there), batches, strict=True):
                so_far.worths.extend(batch.worths[:pairs])
                so_far.distances.extend(batch.distances[:pairs])
                yield (nodes := nodes + batch.nodes)
            loss = _loss_between(here, there, _cards_to_clear(self._rules))
            share_spent = max(nodes / (self._budget.nodes or scaled(_MOST_NODES)), (number + 1) / _MOST_BATCHES)
            may_stop = number + 1 >= _FEWEST_BATCHES or nodes >= _FEWEST_NODES
            if share_spent >= 1 or (may_stop and _is_settled(loss, share_spent)):
                break
        return loss

    def best_of(self, positions: list[Position]) -> Position:
        def worth(position: Position) -> float:
            return fmean(
                worth for number in range(_BATCHES_FOR_A_PLAN) for worth in self.batch(position, number).worths
            )

        return max(positions, key=worth)

    def better_line(self) -> Job[MoveSequence]:
        """With every card known any win would do for the solver, so the look ahead's is preferred, as more natural."""
        rules, position = self._rules, self._position
        if not self._view.is_certain:
            lines = yield from best_lines(rules, self._view, position, self._budget, self._method)
            return lines[0].moves if lines else ()
        lines = candidates(rules, position, evaluator_for(rules, self._method), scaled(_LOOK_NODES), 1)
        if lines and self._referee.is_won(lines[0].after):
            return lines[0].moves
        win = until_card_shows(self._referee, position, _solved(rules, position).moves).moves
        return win or (lines[0].moves if lines else ())

    def begins(self, line: MoveSequence, turn: Candidate) -> bool:
        """Whether the line starts by doing what the turn did."""
        starts = line[: len(turn.moves)], first_gesture(self._referee, self._position, line)
        outcomes = (canonical_position(self._rules, self._referee.replay(self._position, start)) for start in starts)
        return canonical_position(self._rules, turn.after) in outcomes
