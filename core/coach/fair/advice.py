"""The fair player's next line, and a whole game of such lines."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import repeat
from time import monotonic

from core.cards import Blank
from core.coach.fair.candidates import Candidate, candidates, evaluator_for, until_card_shows
from core.coach.fair.comparison import Comparison, most_lines
from core.coach.fair.methods import Method, look_nodes, method_for, quick_nodes
from core.coach.jobs import Advice, finish, in_time, scaled, search
from core.coach.steps import stock_cycles
from core.coach.tidying import before_draw_over_safe_card, tidy_win, with_draws_put_off, without_loops
from core.game.auto_play import automatic_moves
from core.game.shorthand import MoveSequence
from core.rules import DRAW, Position, Referee, Rules, View, referee_for
from core.rules.play.view import SeenCards, with_blanks
from core.solver import Budget, Verdict
from core.solver.shortening import without_stopovers
from core.solver.solver import Solver
from core.solver.worker import Job

# With every card known, a search may take this many times the effort of a decision, and at least this many nodes.
_EXACT_EFFORT, _FEWEST_EXACT_NODES = 8, 700_000
_LEAST_SECONDS = 0.001


def advise(
    rules: Rules,
    view: View,
    budget: Budget = Budget(),  # noqa: B008
    shorten: bool = True,
    method: Method | None = None,
) -> Job[Advice]:
    """Without `budget.seconds`, the answer depends on nothing but the view and the nodes."""
    referee, position = referee_for(rules), with_blanks(view, 0)
    if referee.is_won(position):
        return Advice()
    safe = _safe_line(referee, position)
    if not safe.is_complete and (look := free_look(referee, safe.after)):
        return Advice(safe.moves + look, is_free_look=not safe.moves)
    lines = yield from best_lines(rules, view, position, budget, method or method_for(rules), shorten)
    sequences = [_tidied(referee, position, line.moves) if shorten else line.moves for line in lines]
    return Advice(sequences[0], tuple(sequences[1:])) if sequences else Advice()


def _tidied(referee: Referee, position: Position, moves: MoveSequence) -> MoveSequence:
    """The search keeps the first way that it finds to each position, which need not be the shortest."""
    moves = without_loops(referee, position, moves)
    if referee.is_won(referee.replay(position, moves)):
        return tidy_win(referee, position, moves)
    direct = without_stopovers(referee, position, moves)
    line = until_card_shows(referee, position, with_draws_put_off(referee, position, direct))
    is_as_good = line.is_complete and before_draw_over_safe_card(referee, position, line.moves) == line.moves
    return line.moves if is_as_good else moves


def _safe_line(referee: Referee, position: Position) -> Candidate:
    """The moves that cannot lose a win, which need no thought."""
    return until_card_shows(referee, position, automatic_moves(referee, position))


def _with_safe_moves(referee: Referee, position: Position, line: Candidate) -> Candidate:
    """Where a line would draw over a card that can safely go home, it plays that card and stops."""
    start = before_draw_over_safe_card(referee, position, line.moves)
    if start == line.moves:
        return line
    safe = _safe_line(referee, referee.replay(position, start))
    return safe._replace(moves=start + safe.moves)


def free_look(referee: Referee, position: Position) -> MoveSequence:
    """The draws that show the next unseen card, if they will bring this position back."""
    undealt = position.stock + position.waste
    if not stock_cycles(referee, position) or Blank not in map(type, undealt):
        return ()
    return until_card_shows(referee, position, repeat(DRAW, len(undealt) + 1)).moves


def best_lines(
    rules: Rules, view: View, position: Position, budget: Budget, method: Method, shorten: bool = False
) -> Job[list[Candidate]]:
    """The candidates, best first. The best is carried on until it is complete.

    `position` is the view with blanks, or where some moves that showed no blank have led from it.
    """
    referee = referee_for(rules)
    if not rules.has_choices:
        return _forced_line(referee, position)
    effort, is_in_time = budget.nodes or scaled(method.effort), in_time(budget)
    if view.is_certain:
        solver = Solver(rules, position, budget.memory_mb)
        nodes = _EXACT_EFFORT * effort if budget.nodes else max(_EXACT_EFFORT * effort, scaled(_FEWEST_EXACT_NODES))
        yield from search(solver, Budget(budget.seconds, nodes))
        result = solver.result(shorten)
        if result.moves:
            return [until_card_shows(referee, position, result.moves)]
        if view.is_open and result.verdict is Verdict.UNWINNABLE:
            return []
    evaluator = evaluator_for(rules, method)
    most = 1 if view.is_open else most_lines(rules, method.trial)
    line, others, reached = _safe_line(referee, position), None, set()
    # A line may stop short: at the best position that was found, or at a card that is face down but known.
    while not line.is_complete:
        nodes = look_nodes(rules, effort) if is_in_time() else quick_nodes(rules)
        if line.after in reached or not (lines := candidates(rules, line.after, evaluator, nodes, most)):
            return []
        reached.add(line.after)
        if len(lines) > 1:
            lines = yield from Comparison(rules, view, lines, method).run(effort, is_in_time)
        lines[0] = _with_safe_moves(referee, line.after, lines[0])
        line, *rest = (one._replace(moves=line.moves + one.moves) for one in lines)
        others = rest if others is None else others
        yield len(reached)
    return [line, *(others or ())]


def _forced_line(referee: Referee, position: Position) -> list[Candidate]:
    line = Candidate((), position, False)
    while not line.is_complete and (moves := referee.legal_moves(line.after)):
        step = until_card_shows(referee, line.after, moves[:1])
        line = step._replace(moves=line.moves + step.moves)
    return [line] if line.is_complete else []


def fair_lines(rules: Rules, start: Position, budget: Budget, method: Method | None = None) -> Iterator[MoveSequence]:
    """A game from its deal to its end, with no undo. The budget's nodes are for each line, and its time is for all."""
    seen_cards, started, method = SeenCards(rules, start), monotonic(), method or method_for(rules)
    while True:
        view, share = seen_cards.view(), budget
        if budget.seconds:
            left = max(started + budget.seconds - monotonic(), _LEAST_SECONDS)
            share = replace(budget, seconds=left / (len(view.unseen) + 1))
        if not (moves := finish(advise(rules, view, share, False, method)).moves):
            return
        seen_cards.watch(moves)
        yield moves
