"""How well a player spots the matches of a row game."""

from enum import StrEnum

from core.game.history import Game
from core.rules.model.moves import DRAW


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
        """For a draw or a discard that the player has tried. The rules refuse the wrong one."""
        if self.has_match:
            answer = SpottingAnswer.SPOTTED if is_right else SpottingAnswer.MISSED
        else:
            answer = SpottingAnswer.PASSED if is_right else SpottingAnswer.IMAGINED
        self._answers.setdefault(self._game.move_count, answer)

    def count(self, *answers: SpottingAnswer) -> int:
        return sum(answer in answers for answer in self._answers.values())

    @property
    def matches(self) -> int:
        """Those that the player was asked to spot."""
        return self.count(SpottingAnswer.SPOTTED, SpottingAnswer.MISSED)

    @property
    def unasked_matches(self) -> int:
        """Those that were discarded with spotting off, or by Finish."""
        moves = (move for turn in self._game.turns[: self._game.cursor] for move in turn.moves)
        return sum(move != DRAW and number not in self._answers for number, move in enumerate(moves))
