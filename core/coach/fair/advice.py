"""The fair player's next line, and a whole game of such lines."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import repeat
from time import monotonic

from core.cards import Blank
from core.coach.fair.candidates import Candidate, candidates, until_card_shows
from core.coach.fair.comparison import Comparison
from core.coach.fair.methods import method_for
from core.coach.jobs import Advice, finish, in_time, scaled, search
from core.coach.steps import stock_cycles, without_loops
from core.game.shorthand import MoveSequence
from core.rules import DRAW, Position, Referee, Rules, View, referee_for
from core.rules.play.view import SeenCards, with_blanks
from core.solver import Budget
from core.solver.solver import Solver
from core.solver.worker import Job

# With every card known, a search may take this many times the effort of a decision.
_EXACT_EFFORT = 8
_FEWEST_LOOK_NODES = 50
_LEAST_SECONDS = 0.001


def advise(rules: Rules, view: View, budget: Budget = Budget(), shorten: bool = True) -> Job[Advice]:  # noqa: B008
    """Without `budget.seconds`, the answer depends on nothing but the view and the nodes."""
    referee, position = referee_for(rules), with_blanks(view, 0)
    if referee.is_won(position):
        return Advice()
    if look := free_look(referee, position):
        return Advice(look, is_free_look=True)
    lines = yield from best_lines(rules, view, position, budget, shorten)
    sequences = [without_loops(referee, position, line.moves) if shorten else line.moves for line in lines]
    return Advice(sequences[0], tuple(sequences[1:])) if sequences else Advice()


def free_look(referee: Referee, position: Position) -> MoveSequence:
    """The draws that show the next unseen card, if they cost nothing."""
    undealt = position.stock + position.waste
    if not stock_cycles(referee, position) or Blank not in map(type, undealt):
        return ()
    return until_card_shows(referee, position, repeat(DRAW, len(undealt) + 1)).moves


def best_lines(
    rules: Rules, view: View, position: Position, budget: Budget, shorten: bool = False
) -> Job[list[Candidate]]:
    """The candidates, best first. The best is carried on until it is complete.

    `position` is the view with blanks, or where some moves that showed no blank have led from it.
    """
    referee, method = referee_for(rules), method_for(rules)
    if not rules.has_choices:
        return _forced_line(referee, position)
    effort, is_in_time = budget.nodes or scaled(method.effort), in_time(budget)
    if view.is_certain:
        solver = Solver(rules, position, budget.memory_mb)
        yield from search(solver, Budget(budget.seconds, _EXACT_EFFORT * effort))
        if moves := solver.result(shorten).moves:
            return [until_card_shows(referee, position, moves)]
        if view.is_open:
            return []
    played: MoveSequence = ()
    ranked: list[Candidate] = []
    look_nodes = max(min(method.search.nodes * effort // method.effort, 10 * method.search.nodes), _FEWEST_LOOK_NODES)
    while lines := candidates(rules, position, method, look_nodes):
        if len(lines) > 1:
            lines = yield from Comparison(rules, view, lines, method).run(effort, is_in_time)
        ranked = ranked or lines
        played, position = played + lines[0].moves, lines[0].after
        # A line may stop at a card that is face down but known, or that lay under a run.
        if lines[0].is_complete:
            return [Candidate(played, position, True), *ranked[1:]]
    return []


def _forced_line(referee: Referee, position: Position) -> list[Candidate]:
    line = Candidate((), position, False)
    while not line.is_complete and (moves := referee.legal_moves(line.after)):
        step = until_card_shows(referee, line.after, moves[:1])
        line = step._replace(moves=line.moves + step.moves)
    return [line] if line.is_complete else []


def fair_lines(rules: Rules, start: Position, budget: Budget) -> Iterator[MoveSequence]:
    """A game from its deal to its end, with no undo. The budget's nodes are for each line, and its time is for all."""
    seen_cards, started = SeenCards(rules, start), monotonic()
    while True:
        view, share = seen_cards.view(), budget
        if budget.seconds:
            left = max(started + budget.seconds - monotonic(), _LEAST_SECONDS)
            share = replace(budget, seconds=left / (len(view.unseen) + 1))
        if not (moves := finish(advise(rules, view, share, shorten=False)).moves):
            return
        seen_cards.watch(moves)
        yield moves
