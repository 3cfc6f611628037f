"""How a finished game counts. docs/statistics.md states these rules for players. The values are stored."""

from collections.abc import Set
from enum import StrEnum

from core.coach.records import HelpKind
from core.solver.result import Verdict


class Origin(StrEnum):
    """Where the deal came from."""

    RANDOM = "random"
    WINNABLE_ONLY = "winnable-only"
    HAND_SHUFFLED = "hand-shuffled"
    TYPED_IN = "typed-in"


# The same test as `GameAttempt.is_worth_keeping`, as an SQL condition on `saves`.
WORTH_KEEPING = f"(turns != '' OR origin = '{Origin.TYPED_IN}')"


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    AUTO_SOLVED = "auto-solved"


class ResultKind(StrEnum):
    """How a result counts in the statistics. Each is one letter, so that a series of results is a string."""

    CLEAN = "c"
    WITH_UNDO = "u"
    ASSISTED = "a"
    LOST_WINNABLE = "w"
    LOST_IMPOSSIBLE = "i"
    LOST_UNDECIDED = "l"
    # Auto-solve played from the first move, or took over a game that the player had begun.
    WATCHED = "s"
    HANDED_OVER = "h"
    PRACTICE = "p"


UNASSISTED_WINS = ResultKind.CLEAN + ResultKind.WITH_UNDO
WINS = UNASSISTED_WINS + ResultKind.ASSISTED
LOSSES = ResultKind.LOST_WINNABLE + ResultKind.LOST_IMPOSSIBLE + ResultKind.LOST_UNDECIDED
# Handing a game to Auto-solve is not a loss. It ends a streak, or a player could keep one for ever that way.
STREAK_BREAKERS = ResultKind.LOST_WINNABLE + ResultKind.LOST_UNDECIDED + ResultKind.HANDED_OVER

LOSS_BY_VERDICT = {
    Verdict.WINNABLE: ResultKind.LOST_WINNABLE,
    Verdict.UNWINNABLE: ResultKind.LOST_IMPOSSIBLE,
    Verdict.UNKNOWN: ResultKind.LOST_UNDECIDED,
}
_WIN_NAMES = {ResultKind.CLEAN: "clean", ResultKind.WITH_UNDO: "with undo", ResultKind.ASSISTED: "assisted"}


def outcome_of(won: bool, marks: Set[HelpKind], watched: bool) -> Outcome:
    """`watched` says that the solver made the first move."""
    if watched or (won and HelpKind.AUTO_SOLVE in marks):
        return Outcome.AUTO_SOLVED
    return Outcome.WON if won else Outcome.LOST


def practice_reason(origin: Origin, replay: bool, marks: Set[HelpKind]) -> str | None:
    """Why a game will not count, if it will not."""
    if HelpKind.GUIDE in marks:
        return "guided game"
    if replay:
        return "replayed deal"
    return "typed-in position" if origin is Origin.TYPED_IN else None


def result_kind(outcome: Outcome, marks: Set[HelpKind], watched: bool, verdict: Verdict, practice: bool) -> ResultKind:
    if practice:
        return ResultKind.PRACTICE
    if outcome is Outcome.AUTO_SOLVED:
        return ResultKind.WATCHED if watched else ResultKind.HANDED_OVER
    return _classify_win(marks) if outcome is Outcome.WON else LOSS_BY_VERDICT[verdict]


def _classify_win(marks: Set[HelpKind]) -> ResultKind:
    if marks - {HelpKind.UNDO}:
        return ResultKind.ASSISTED
    return ResultKind.WITH_UNDO if marks else ResultKind.CLEAN


def kind_of_win(outcome: Outcome | None, marks: Set[HelpKind]) -> str | None:
    return _WIN_NAMES[_classify_win(marks)] if outcome is Outcome.WON else None


def describe(outcome: Outcome | None, marks: Set[HelpKind], practice: str | None) -> str:
    """A result in a few words, as in "Won with undo"."""
    words = (outcome or "in progress").capitalize()
    if practice:
        return f"{words} (practice: {practice})"
    return f"{words} {kind_of_win(outcome, marks) or ''}".rstrip()
