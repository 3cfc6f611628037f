"""How a finished game counts. docs/statistics.md states these rules for players. The values are stored."""

from collections.abc import Set
from enum import StrEnum

from core.coach.marks import Mark
from core.solver.result import Verdict


class Origin(StrEnum):
    """Where the deal came from."""

    RANDOM = "random"
    WINNABLE_ONLY = "winnable-only"
    HAND_SHUFFLED = "hand-shuffled"
    TYPED_IN = "typed-in"


# The same test as `Attempt.is_worth_keeping`, as an SQL condition on `saves`.
WORTH_KEEPING = f"(turns != '' OR origin = '{Origin.TYPED_IN}')"


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    AUTO_SOLVED = "auto-solved"


class Standing(StrEnum):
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


UNASSISTED_WINS = Standing.CLEAN + Standing.WITH_UNDO
WINS = UNASSISTED_WINS + Standing.ASSISTED
LOSSES = Standing.LOST_WINNABLE + Standing.LOST_IMPOSSIBLE + Standing.LOST_UNDECIDED
# Handing a game to Auto-solve is not a loss. It ends a streak, or a player could keep one for ever that way.
STREAK_BREAKERS = Standing.LOST_WINNABLE + Standing.LOST_UNDECIDED + Standing.HANDED_OVER

LOSS_BY_VERDICT = {
    Verdict.WINNABLE: Standing.LOST_WINNABLE,
    Verdict.UNWINNABLE: Standing.LOST_IMPOSSIBLE,
    Verdict.UNKNOWN: Standing.LOST_UNDECIDED,
}
_WIN_NAMES = {Standing.CLEAN: "clean", Standing.WITH_UNDO: "with undo", Standing.ASSISTED: "assisted"}


def outcome_of(won: bool, marks: Set[Mark], watched: bool) -> Outcome:
    """`watched` says that the solver made the first move."""
    if watched or (won and Mark.AUTO_SOLVE in marks):
        return Outcome.AUTO_SOLVED
    return Outcome.WON if won else Outcome.LOST


def practice_reason(origin: Origin, replay: bool, marks: Set[Mark]) -> str | None:
    """Why a game will not count, if it will not."""
    if Mark.GUIDE in marks:
        return "guided game"
    if replay:
        return "replayed deal"
    return "typed-in position" if origin is Origin.TYPED_IN else None


def result_kind(outcome: Outcome, marks: Set[Mark], watched: bool, verdict: Verdict, practice: bool) -> Standing:
    if practice:
        return Standing.PRACTICE
    if outcome is Outcome.AUTO_SOLVED:
        return Standing.WATCHED if watched else Standing.HANDED_OVER
    return _classify_win(marks) if outcome is Outcome.WON else LOSS_BY_VERDICT[verdict]


def _classify_win(marks: Set[Mark]) -> Standing:
    if marks - {Mark.UNDO}:
        return Standing.ASSISTED
    return Standing.WITH_UNDO if marks else Standing.CLEAN


def kind_of_win(outcome: Outcome | None, marks: Set[Mark]) -> str | None:
    return _WIN_NAMES[_classify_win(marks)] if outcome is Outcome.WON else None


def describe(outcome: Outcome | None, marks: Set[Mark], practice: str | None) -> str:
    """A result in a few words, as in "Won with undo"."""
    words = (outcome or "in progress").capitalize()
    if practice:
        return f"{words} (practice: {practice})"
    return f"{words} {kind_of_win(outcome, marks) or ''}".rstrip()
