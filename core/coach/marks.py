"""The kinds of help that a game's record shows. The values are stored."""

from enum import StrEnum


class Mark(StrEnum):
    """Help that the player took. A mark is never removed."""

    UNDO = "undo"
    HINT = "hint"
    VERDICT = "verdict"
    REWIND = "rewind"
    AUTO_SOLVE = "auto"
    GUIDE = "guide"
