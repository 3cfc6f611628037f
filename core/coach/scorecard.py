"""What a review finds: a grade for each turn, and an accuracy for the game. The store reads these too."""

from collections import Counter
from collections.abc import Collection, Iterable
from enum import StrEnum
from math import exp
from typing import NamedTuple

from core.game.shorthand import MoveSequence

# Each hundredth of the chance that is lost in an average decision takes about this many hundredths off the accuracy.
_STRICTNESS = 20
# No loss counts for more than this, so that one blunder does not outweigh a whole game.
_HEAVIEST_LOSS = 0.4
# A turn may be the start of a plan that pays off within this many more, so its grade depends on them.
TURNS_IN_A_PLAN = 12
# To deal anew with this chance of winning is to give up a good position.
GOOD_CHANCE = 0.5


class Grade(StrEnum):
    BEST = "best"
    FINE = "fine"
    MISTAKE = "mistake"


class MistakeKind(StrEnum):
    """The names are stored, and the values are printed."""

    BURIED = "buried a low card"
    BLOCKED = "blocked a needed card"
    WASTED_ROOM = "wasted a space or cell"
    HOME_TOO_SOON = "sent a card home too soon"
    WASTE_TOO_SOON = "played from the waste too soon"
    TAKEN_BACK = "took a card back from home"
    DREW_PAST = "drew past a play"
    MISSED_TURNING = "missed a card to turn"
    OUT_OF_SUIT = "built out of suit"
    WRONG_CARD = "took the wrong card"
    OTHER = "missed a better move"
    GAVE_UP = "gave up a good position"


class Judgement(NamedTuple):
    # None where there was nothing to decide.
    grade: Grade | None = None
    # The share of the chance of winning that the turn lost, from 0 to 1.
    loss: float = 0.0
    # For a mistake: the coach's line, and what went wrong.
    better: MoveSequence = ()
    kind: MistakeKind | None = None
    # It only moved cards about. Such turns would pad the accuracy, so they do not add to its number of decisions.
    is_idle: bool = False


def commonest(kinds: Iterable[MistakeKind], most: int = 3) -> str:
    """As in "drew past a play (4), buried a low card (1)"."""
    return ", ".join(f"{kind} ({count})" for kind, count in Counter(kinds).most_common(most))


def accuracy_of(judgements: Collection[Judgement]) -> float | None:
    """From 0 to 100, by the mean loss of a decision. None if there was no decision."""
    lost = sum(min(judgement.loss, _HEAVIEST_LOSS) for judgement in judgements)
    decisions = [judgement.is_idle for judgement in judgements if judgement.grade]
    return round(100 * exp(-_STRICTNESS * lost / max(decisions.count(False), 1)), 1) if decisions else None
