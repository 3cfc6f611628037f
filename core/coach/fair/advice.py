"""The fair player's next line."""

from itertools import repeat
from typing import NamedTuple

from core.cards import Blank
from core.coach.fair.candidates import Candidate, candidates, followed
from core.coach.fair.effort import in_time, scaled
from core.coach.fair.methods import method_for
from core.coach.fair.race import Race
from core.coach.jobs import search
from core.coach.steps import without_loops
from core.game.ways import MoveSequence
from core.rules import DRAW, Position, Referee, Rules, View, referee_for
from core.rules.play.view import with_blanks
from core.solver import Budget, Solver
from core.solver.worker.messages import Job

# With every card known, a search may take this many times the effort of a decision.
_EXACT_EFFORT = 8
_LEAST_LOOK = 50


class Advice(NamedTuple):
    # Up to and including the first move that shows an unseen card, or to the win; empty if neither is found.
    moves: MoveSequence = ()
    # The other lines that were weighed, best first.
    others: tuple[MoveSequence, ...] = ()
    # The line only goes through the stock, which costs nothing.
    is_free_look: bool = False


def advise(rules: Rules, view: View, budget: Budget = Budget(), shorten: bool = True) -> Job[Advice]:  # noqa: B008
    """Without `budget.seconds`, the answer depends on nothing but the view and the nodes."""
    referee, position = referee_for(rules), with_blanks(view, 0)
    if referee.is_won(position):
        return Advice()
    if look := free_look(referee, position):
        return Advice(look, is_free_look=True)
    lines = yield from best_lines(rules, view, position, budget, shorten)
    ways = [without_loops(referee, position, line.moves) if shorten else line.moves for line in lines]
    return Advice(ways[0], tuple(ways[1:])) if ways else Advice()


def free_look(referee: Referee, position: Position) -> MoveSequence:
    """The draws that show the next unseen card, if they cost nothing."""
    talon = position.stock + position.waste
    if not comes_round(referee, position) or Blank not in map(type, talon):
        return ()
    return followed(referee, position, repeat(DRAW, len(talon) + 1)).moves


def comes_round(referee: Referee, position: Position) -> bool:
    """Whether drawing on and on brings this very position back."""
    draw = referee.piles.draw
    is_in_step = not position.stock or len(position.waste) % draw.at_a_time == 0
    return draw.turns_to_waste and draw.passes is None and is_in_step


def best_lines(
    rules: Rules, view: View, position: Position, budget: Budget, shorten: bool = False
) -> Job[list[Candidate]]:
    """From the view with blanks, or from a position to which moves that showed none have led. The first is whole."""
    referee, method = referee_for(rules), method_for(rules)
    if not rules.has_choices:
        return _forced_line(referee, position)
    effort, is_in_time = budget.nodes or scaled(method.effort), in_time(budget)
    if view.is_certain:
        solver = Solver(rules, position, budget.memory_mb)
        yield from search(solver, Budget(budget.seconds, _EXACT_EFFORT * effort))
        if moves := solver.result(shorten).moves:
            return [followed(referee, position, moves)]
        if view.is_open:
            return []
    played: MoveSequence = ()
    ranked: list[Candidate] = []
    look_nodes = max(min(method.search.nodes * effort // method.effort, 10 * method.search.nodes), _LEAST_LOOK)
    while field := candidates(rules, position, method, look_nodes):
        if len(field) > 1:
            field = yield from Race(rules, view, field, method).run(effort, is_in_time)
        ranked = ranked or field
        played, position = played + field[0].moves, field[0].after
        # A line may stop at a card that is face down but known, or that lay under a run.
        if field[0].is_whole:
            return [Candidate(played, position, True), *ranked[1:]]
    return []


def _forced_line(referee: Referee, position: Position) -> list[Candidate]:
    line = Candidate((), position, False)
    while not line.is_whole and (moves := referee.legal_moves(line.after)):
        step = followed(referee, line.after, moves[:1])
        line = step._replace(moves=line.moves + step.moves)
    return [line] if line.is_whole else []
