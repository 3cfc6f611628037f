"""Scores, and how well a player spots the matches of a row game.

A score is a pure function of the turns and the clock, so undo, saved games and the review all agree.
"""

from enum import StrEnum
from typing import NamedTuple

from core.game.history import Game, Turn, unchanged_turns
from core.rules import DRAW, Area, Move, Position, Rules, Transfer, piles_of
from core.rules.model.words import Scoring

STAKE, WINNINGS_A_CARD = 52, 5
HOLES, PAR = 9, 45

_STARTING_POINTS = {Scoring.VEGAS: -STAKE, Scoring.SPIDER: 500}
_FREE_RECYCLES = 3
_BONUS, _FEWEST_BONUS_SECONDS = 700_000, 30


class Score(NamedTuple):
    points: int
    # The cards played since the last draw, where that counts.
    streak: int = 0
    # How often the waste has been turned over, where that counts.
    recycles: int = 0


class ScoreSheet:
    """The score of a game as it goes on. Each turn is added up only once."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._turns: list[Turn] = []
        # The score at the deal, and after each of those turns.
        self._scores = [Score(_STARTING_POINTS.get(game.rules.scored_by, 0))]

    def at(self, seconds: float) -> Score | None:
        """At the game's cursor, with this much on the clock. None for a game that has no score."""
        game, scoring = self._game, self._game.rules.scored_by
        if scoring is Scoring.NONE:
            return None
        if scoring is Scoring.GOLF:
            return Score(-len(game.position.stock) if game.is_won else game.referee.cards_left(game.position))
        score = self._added_up(scoring)
        if scoring is Scoring.TIMED:
            return score._replace(points=_timed(score.points, int(seconds), game.is_won))
        return score

    def _added_up(self, scoring: Scoring) -> Score:
        game, step = self._game, _STEPS.get(scoring, _standard)
        shared = unchanged_turns(game.turns, self._turns)
        del self._turns[shared:], self._scores[shared + 1 :]
        for cursor in range(len(self._turns), game.cursor):
            score = self._scores[cursor]
            position, turn = game.position_at(cursor), game.turns[cursor]
            for number, move in enumerate(turn.moves, 1):
                after = turn.position if number == len(turn.moves) else game.referee.perform(position, move)
                score, position = step(score, game.rules, position, move, after), after
            self._turns.append(turn)
            self._scores.append(score)
        return self._scores[game.cursor]


def score_of(game: Game, seconds: float = 0.0) -> int | None:
    """The points, or dollars, at the game's cursor. None for a game that has no score."""
    score = ScoreSheet(game).at(seconds)
    return None if score is None else score.points


def score_text(scoring: Scoring, points: int) -> str:
    return f"{'-' * (points < 0)}${abs(points):,}" if scoring is Scoring.VEGAS else f"{points:,}"


def is_better(scoring: Scoring, points: int, than: int) -> bool:
    return points < than if scoring is Scoring.GOLF else points > than


def ranks_losses(scoring: Scoring) -> bool:
    """Whether a lost game can have the best score. In Spider, giving up at once would beat most wins."""
    return scoring in (Scoring.VEGAS, Scoring.STREAKS, Scoring.GOLF)


def charges_for_passes(rules: Rules) -> bool:
    """Whether turning the waste over can cost points."""
    return rules.scored_by in (Scoring.STANDARD, Scoring.TIMED)


def _sent_home(before: Position, after: Position) -> int:
    return sum(map(len, after.foundations)) - sum(map(len, before.foundations))


def _standard(score: Score, rules: Rules, before: Position, move: Move, after: Position) -> Score:
    sent_home, recycles = _sent_home(before, after), score.recycles
    points = (10 if sent_home > 0 else 15) * sent_home + 5 * (sum(before.face_down) - sum(after.face_down))
    if isinstance(move, Transfer) and (move.source.area, move.target.area) == (Area.WASTE, Area.TABLEAU):
        points += 5
    elif move == DRAW and not before.stock and before.waste:
        recycles += 1
        points -= 100 if piles_of(rules).draw.at_a_time == 1 else 20 * (recycles > _FREE_RECYCLES)
    return Score(max(score.points + points, 0), recycles=recycles)


def _timed(points: int, seconds: int, is_won: bool) -> int:
    bonus = _BONUS // seconds if is_won and seconds >= _FEWEST_BONUS_SECONDS else 0
    return max(points - 2 * (seconds // 10), 0) + bonus


def _vegas(score: Score, rules: Rules, before: Position, move: Move, after: Position) -> Score:
    return Score(score.points + WINNINGS_A_CARD * _sent_home(before, after))


def _spider(score: Score, rules: Rules, before: Position, move: Move, after: Position) -> Score:
    return Score(score.points - 1 + 100 * _sent_home(before, after) // rules.ranks)


def _streaks(score: Score, rules: Rules, before: Position, move: Move, after: Position) -> Score:
    if move == DRAW:
        return Score(max(score.points - 5, 0))
    if not _sent_home(before, after):
        return score
    # The top row has one card for each peak.
    peaks = piles_of(rules).row_sizes[0]
    peaks_before, peaks_left = (sum(map(bool, position.tableau[:peaks])) for position in (before, after))
    bonus = 0 if peaks_before == peaks_left else 15 if peaks_left else 30
    return Score(score.points + score.streak + 1 + bonus, score.streak + 1)


# The function that gives the score after a move, where that is not `_standard`.
_STEPS = {Scoring.VEGAS: _vegas, Scoring.SPIDER: _spider, Scoring.STREAKS: _streaks}


class SpottingAnswer(StrEnum):
    """What the player made of one comparison. The values are stored."""

    SPOTTED = "spotted"
    MISSED = "missed"
    IMAGINED = "imagined"
    PASSED = "passed"


class Spotting:
    """Each comparison counts once, by the player's first answer to it."""

    def __init__(self, game: Game, answers: dict[int, SpottingAnswer]) -> None:
        """New answers are added to `answers`. A row game has no choices, so a count of moves names a comparison."""
        self._game, self._answers = game, answers

    @property
    def has_match(self) -> bool:
        return any(move != DRAW for move in self._game.referee.legal_moves(self._game.position))

    def note(self, is_right: bool) -> None:
        """Record a draw or a discard that the player has tried, and whether the rules allowed it."""
        if self.has_match:
            answer = SpottingAnswer.SPOTTED if is_right else SpottingAnswer.MISSED
        else:
            answer = SpottingAnswer.PASSED if is_right else SpottingAnswer.IMAGINED
        self._answers.setdefault(self._game.move_count, answer)

    def count(self, *answers: SpottingAnswer) -> int:
        return sum(answer in answers for answer in self._answers.values())

    @property
    def matches(self) -> int:
        """How many matches the player was asked to spot."""
        return self.count(SpottingAnswer.SPOTTED, SpottingAnswer.MISSED)

    @property
    def unasked_matches(self) -> int:
        """How many matches were discarded with spotting off, or by Finish."""
        moves = (move for turn in self._game.turns[: self._game.cursor] for move in turn.moves)
        return sum(move != DRAW and number not in self._answers for number, move in enumerate(moves))
