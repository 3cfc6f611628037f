"""What a puzzle asks, and says of a try."""

from collections.abc import Callable

from core.cards import Card
from core.coach.puzzles.choice import PuzzleChoice
from core.coach.puzzles.puzzle import Puzzle, faults_of_try
from core.coach.reasons import reason_for_step
from core.coach.reasons.plans import plan_of
from core.coach.reasons.trace import plays_of
from core.coach.records import DAYS_UNTIL_AGAIN, SavedPuzzle
from core.coach.scorecard import MistakeKind
from core.coach.steps import StepAndRest, foreseeable, stock_is_endless
from core.game.shorthand import MoveSequence
from core.rules import DRAW
from core.text.words import counted, day_text, numbered, sentence

Names = Callable[[Card], str]

_COMES_BACK = f" It comes back in {DAYS_UNTIL_AGAIN} days."
NONE_FOUND = "No puzzle was found in this game: few of its positions have a short answer."


def source(saved: SavedPuzzle, puzzle: Puzzle, choice: PuzzleChoice) -> str:
    origin = f"from your game of {day_text(saved.lost_on)}" if saved.lost_on else "from a fresh deal"
    notes = [", missed before"] * bool(saved.misses) + [", the nearest found"] * bool(puzzle.mismatches(choice))
    return f"{puzzle.difficulty}, {origin}{''.join(notes)}"


def question(puzzle: Puzzle) -> str:
    right, moves = len(puzzle.right), len(puzzle.right) + len(puzzle.wrong)
    if puzzle.moves_to_goal:
        starts = "one starts the way. Play it." if right == 1 else f"{right} start the way. Play one."
        free = ", not counting draws" * stock_is_endless(puzzle.game.referee)
        goal = "Turn a face-down card" if puzzle.turns_a_card else "Get a card home"
        return f"{goal} in {puzzle.moves_to_goal} moves{free}. Of {moves} moves, only {starts}"
    task = "one keeps the win. Play it." if right == 1 else f"{right} keep the win. Play one."
    return f"Of {moves} moves, only {task}{'' if puzzle.view.is_certain else ' The judge sees the unseen cards.'}"


def free_draws(moves: MoveSequence) -> int:
    """How many draws an answer begins with, before its move."""
    return moves[:-1].count(DRAW)


def _explanation(puzzle: Puzzle, moves: MoveSequence, onward: MoveSequence, names: Names) -> str:
    """What a right answer does, and what that leads to. `onward` is the rest of a win."""
    referee, draws = puzzle.game.referee, free_draws(moves)
    view = puzzle.view._replace(position=referee.replay(puzzle.view.position, moves[:draws]))
    step = moves[draws:]
    line = foreseeable(referee, view.position, step + onward)
    reason = reason_for_step(referee.rules, view, StepAndRest(step, line[len(step) :]), names)
    plan = plan_of(referee, view.position, line, names)
    length = sum(not play.is_draw for play in plan.plays)
    aim = f" In {length} moves you {' and '.join(plan.aims[:2])}." if length > 1 else ""
    return f" - {reason}.{aim}"


def success(
    puzzle: Puzzle, move: str, moves: MoveSequence, onward: MoveSequence, names: Names, is_first_try: bool
) -> str:
    explanation = _explanation(puzzle, moves, onward, names)
    ending = "Watch." if puzzle.moves_to_goal else "That keeps the win."
    return f"{'Solved' if is_first_try else 'Right'}: {move}{explanation} {ending}"


def answer(puzzle: Puzzle, move: str, names: Names, is_first_try: bool) -> str:
    moves = puzzle.right[0]
    after = f"after {numbered(draws, 'draw')}, " if (draws := free_draws(moves)) else ""
    explanation = _explanation(puzzle, moves, puzzle.line[len(moves) :], names)
    return f"The answer: {after}{move}{explanation}{_COMES_BACK * is_first_try}"


def refutation(
    puzzle: Puzzle, move: str, moves: MoveSequence, line: MoveSequence, names: Names, is_first_try: bool
) -> str:
    """`line` is the best that was found after the moves."""
    referee, faults = puzzle.game.referee, faults_of_try(puzzle, moves, names)
    no = f"{sentence(move)} No: that {faults[0].words}."
    if puzzle.moves_to_goal:
        no = f"{sentence(move)} No." if faults[0].kind in (MistakeKind.MISSED_TURNING, MistakeKind.OTHER) else no
        rest = counted(puzzle.moves_to_goal - 1, "more move")
        goal = "be turned" if puzzle.turns_a_card else "go home"
        return f"{no} No card can now {goal} in {rest}.{_COMES_BACK * is_first_try}"
    position = referee.replay(puzzle.game.position, moves)
    left = numbered(referee.cards_left(referee.replay(position, line)), "card")
    known = "" if puzzle.view.is_certain else ", even with the unseen cards known"
    steps = counted(len(list(plays_of(referee, position, line))), "more move")
    how = f"Watch: the best found is {steps}, leaving {left}." if line else f"Nothing gets further than {left} left."
    return f"{no} Now it cannot be won{known}. {how}{_COMES_BACK * is_first_try}"
