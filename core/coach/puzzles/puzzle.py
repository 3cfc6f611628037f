"""Whether a position makes a puzzle, and what a try at it comes to."""

from collections.abc import Callable
from typing import NamedTuple
from zlib import crc32

from core.cards import Card, Pile, format_card
from core.coach.fair.furthest import furthest
from core.coach.jobs import decide, run_moves, single_moves, verdict_of
from core.coach.puzzles.choice import Difficulty, PuzzleChoice
from core.coach.reasons.mistakes import Fault, faults_of
from core.coach.reasons.trace import plays_of
from core.coach.scorecard import MistakeKind
from core.coach.steps import stock_cycles, with_stock_rewound
from core.game import Game
from core.game.canonical import canonical_position
from core.game.interaction import interaction_for
from core.game.shorthand import MoveSequence
from core.rules import DRAW, UNSEEN, WASTE, Position, Referee, Rules, View, sample
from core.rules.model.words import Family
from core.solver import Budget, Verdict
from core.solver.worker import Job

MOST_RIGHT = 3
# With cards unseen, a right move must win in this many times as many samples as any wrong one might.
SAMPLES, _TIMES_AS_MANY = 16, 4
# The puzzle lists cards that the table does not show, and a longer list would be no help.
_MOST_LISTED = 32
_A_TRY = Budget(nodes=10_000)
# A loss that takes the solver longer than this to prove is beyond a player to foresee.
_A_PLAIN_LOSS = Budget(nodes=300)
# The most steps that the best line after a wrong move may have. A puzzle with a longer one is not set.
_LONGEST_REFUTATION = {Difficulty.EASY: 2, Difficulty.MEDIUM: 6, Difficulty.HARD: 12}
# Drawing is the answer in most losses, and teaches little. Only one such position in this many is set.
_DRAWS_KEPT_ONE_IN = 16
_AMPLE = Budget(nodes=200_000)
_REFUTING = Budget(nodes=600)


class Puzzle(NamedTuple):
    """The game stands at the position to be solved. A right or wrong answer may begin with free draws."""

    game: Game
    view: View
    right: tuple[MoveSequence, ...]
    wrong: tuple[MoveSequence, ...]
    # A solution that starts with the first right answer.
    line: MoveSequence = ()
    difficulty: Difficulty = Difficulty.EASY
    # The task is to reach a goal within this many moves or, if it is 0, to keep the win.
    moves_to_goal: int = 0

    @property
    def turns_a_card(self) -> bool:
        return bool(self.moves_to_goal) and any(self.game.position.face_down)

    @property
    def kinds(self) -> set[MistakeKind]:
        """The kinds of mistake that the wrong answers are."""
        kinds = {faults_of_try(self, moves)[0].kind for moves in self.wrong}
        return kinds | {MistakeKind.MISSED_TURNING} if self.turns_a_card else kinds

    def mismatches(self, choice: PuzzleChoice) -> int:
        """How far it is from what the player asked for. A wrong game counts most, and then a wrong kind."""
        is_of_game, is_of_kind = choice.rules in (None, self.game.rules), not choice.kind or choice.kind in self.kinds
        return 4 * (not is_of_game) + 2 * (not is_of_kind) + (choice.difficulty not in (None, self.difficulty))

    def is_unchanged_by(self, position: Position) -> bool:
        """Whether moves have only gone round the stock, or shifted a card between like places."""
        return position_key(self.game.referee, position) == position_key(self.game.referee, self.game.position)


class PuzzleResult(NamedTuple):
    """The verdict after a try, and the best line that was found from there."""

    verdict: Verdict
    line: MoveSequence = ()


def position_key(referee: Referee, position: Position) -> Position:
    return canonical_position(referee.rules, with_stock_rewound(referee, View(position, ())).position)


def choices_from(referee: Referee, position: Position) -> list[MoveSequence]:
    """Each different thing that a player can do. Going round the stock is free, and so is no move by itself."""
    choices = single_moves(referee, position) + run_moves(referee, position)
    draws: MoveSequence = ()
    turned, sources_and_target = position, interaction_for(referee).sources_and_target
    while stock_cycles(referee, position) and (turned := referee.perform(turned, DRAW)) != position:
        draws += (DRAW,)
        choices += [
            (*draws, move) for move in referee.legal_moves(turned) if WASTE in sources_and_target(turned, (move,))[0]
        ]
    by_outcome = {position_key(referee, referee.replay(position, moves)): moves for moves in reversed(choices)}
    by_outcome.pop(position_key(referee, position), None)
    return list(by_outcome.values())[::-1]


def unshown_cards(rules: Rules, view: View) -> dict[str, Pile]:
    """What the player knew that the table does not show, under headings. The stock is in the order of drawing."""
    position = view.position
    lists = {
        "Stock": position.stock if set(position.stock) - {UNSEEN} else (),
        "Waste": position.waste if len(position.waste) > 1 else (),
        # Foundations in suit tell which cards have gone, and a heap of discards does not.
        "Unseen": view.unseen if rules.family is Family.MATCH else (),
    }
    return {heading: cards for heading, cards in lists.items() if cards}


def is_worth_asking(game: Game, view: View) -> bool:
    referee, position = game.referee, game.position
    has_free_look = UNSEEN in view.position.stock + view.position.waste and stock_cycles(referee, position)
    return (
        not (view.awaits_shuffle or has_free_look)
        and sum(map(len, unshown_cards(game.rules, view).values())) <= _MOST_LISTED
        and interaction_for(referee).automatic_move(position, ()) is None
    )


def examine(game: Game, view: View) -> Job[Puzzle | None]:
    """The puzzle at the game's cursor, if there is one. `view` is what the player knows there."""
    rules, referee, position = game.rules, game.referee, game.position
    choices = choices_from(referee, position) if is_worth_asking(game, view) else []
    right, wrong = list[MoveSequence](), list[MoveSequence]()
    for moves in choices:
        verdict = yield from verdict_of(rules, referee.replay(position, moves), _A_PLAIN_LOSS)
        (wrong if verdict is Verdict.UNWINNABLE else right).append(moves)
        if len(right) > min(len(choices) // 2, MOST_RIGHT):
            return None
    if not right or ((DRAW,) in right and crc32(bytes(position.cards())) % _DRAWS_KEPT_ONE_IN):
        return None
    longest = 0
    for moves in wrong:
        after = referee.replay(position, moves)
        longest = max(longest, len(list(plays_of(referee, after, (yield from _refutation(rules, after))))))
        if longest > _LONGEST_REFUTATION[Difficulty.HARD]:
            return None
    for moves in reversed(right):
        answer = yield from decide(rules, referee.replay(position, moves), _A_TRY)
        if answer.verdict is not Verdict.WINNABLE:
            return None
    difficulty = next(level for level, steps in _LONGEST_REFUTATION.items() if longest <= steps)
    puzzle = Puzzle(game, view, tuple(right), tuple(wrong), right[0] + answer.moves, difficulty)
    return puzzle if view.is_certain or (yield from _holds_however_cards_lie(puzzle)) else None


def faults_of_try(puzzle: Puzzle, moves: MoveSequence, names: Callable[[Card], str] = format_card) -> list[Fault]:
    """What is wrong with an answer. Its free draws are made first, and the right line draws on from there."""
    referee, position, line = puzzle.game.referee, puzzle.view.position, puzzle.line
    while len(moves) > 1 and moves[0] == DRAW:
        start, position, moves = position, referee.perform(position, DRAW), moves[1:]
        line = line[1:] if line[0] == DRAW else (*_draws_between(referee, position, start), *line)
    return faults_of(referee, position, moves, line, names)


def _draws_between(referee: Referee, position: Position, goal: Position) -> MoveSequence:
    """In a stock that comes round again."""
    draws: MoveSequence = ()
    while position != goal:
        draws, position = (*draws, DRAW), referee.perform(position, DRAW)
    return draws


def _refutation(rules: Rules, position: Position) -> Job[MoveSequence]:
    return furthest(rules, View(position, ()), _REFUTING)


def _holds_however_cards_lie(puzzle: Puzzle) -> Job[bool]:
    """Whether each right move wins half of some samples, and several times as many as a wrong one could."""
    rules, referee = puzzle.game.rules, puzzle.game.referee
    samples = [sample(puzzle.view, seed) for seed in range(SAMPLES)]

    def count(moves: MoveSequence, *verdicts: Verdict) -> Job[int]:
        found = 0
        for position in samples:
            found += (yield from verdict_of(rules, referee.replay(position, moves), _A_TRY)) in verdicts
        return found

    fewest_wins = SAMPLES
    for moves in puzzle.right:
        fewest_wins = min(fewest_wins, (yield from count(moves, Verdict.WINNABLE)))
        if 2 * fewest_wins < SAMPLES:
            return False
    for moves in puzzle.wrong:
        if _TIMES_AS_MANY * (yield from count(moves, Verdict.WINNABLE, Verdict.UNKNOWN)) > fewest_wins:
            return False
    return True


def judge_try(rules: Rules, position: Position) -> Job[PuzzleResult]:
    """Judge the position that the player's try has led to."""
    answer = yield from decide(rules, position, _AMPLE)
    is_lost = answer.verdict is Verdict.UNWINNABLE
    return PuzzleResult(answer.verdict, (yield from _refutation(rules, position)) if is_lost else answer.moves)
