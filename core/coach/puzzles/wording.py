"""What a puzzle asks, and says of a try."""

from core.coach.puzzles.puzzle import Puzzle
from core.coach.records import DAYS_UNTIL_AGAIN, SavedPuzzle
from core.game.shorthand import MoveSequence
from core.rules import Position
from core.text.words import day_text, numbered, sentence

_COMES_BACK = f" It comes back in {DAYS_UNTIL_AGAIN} days."


def source(saved: SavedPuzzle) -> str:
    origin = f"from your game of {day_text(saved.lost_on)}" if saved.lost_on else "from a fresh deal"
    return f"{origin}, missed before" if saved.misses else origin


def question(puzzle: Puzzle) -> str:
    right, moves = len(puzzle.right), len(puzzle.right) + len(puzzle.wrong)
    task = "one keeps the win. Play it." if right == 1 else f"{right} keep the win. Play one."
    return f"Of {moves} moves, only {task}{'' if puzzle.view.is_certain else ' The judge sees the unseen cards.'}"


def success(move: str, is_first_try: bool) -> str:
    return f"{sentence(move)} {'Solved' if is_first_try else 'Right'}: that keeps the win."


def answer(draws: int, move: str, is_first_try: bool) -> str:
    after = f"after {numbered(draws, 'draw')}, " if draws else ""
    return f"The answer: {after}{move}.{_COMES_BACK * is_first_try}"


def refutation(puzzle: Puzzle, move: str, position: Position, line: MoveSequence, is_first_try: bool) -> str:
    """`line` is the best that was found from the position, which the move led to."""
    referee = puzzle.game.referee
    left = numbered(referee.cards_left(referee.replay(position, line)), "card")
    known = "" if puzzle.view.is_certain else ", even with the unseen cards known"
    how = f"Watch: the best line found leaves {left}." if line else f"No way on was found from {left}."
    return f"{sentence(move)} No: now the game cannot be won{known}. {how}{_COMES_BACK * is_first_try}"
